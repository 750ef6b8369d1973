"""Showing a note or a picture on the player view."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.links import Prose
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import attached, put_note, remove_notes
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.starter import new_campaign
from tests.cases import changed
from tests.images import filled
from tests.printing.pages import numbered
from tests.ui.handout_steps import read

NOTE = Note(id="n", title="Letter", text="Come at dusk. %%It is a trap.%% Bring the bell.")


def write(gm, text):
    gm.workspace.edit("Type", lambda campaign: put_note(campaign, replace(NOTE, text=text)))
    gm.settle()


def middle(gm):
    return gm.players.grab().toImage().pixelColor(gm.players.rect().center()).name()


@pytest.fixture
def gm(sample):
    write(sample, NOTE.text)
    sample.go("notes", "n")
    return sample


def test_a_note_goes_up_with_one_key_and_down_with_one(gm):
    gm.press("F6")
    assert read(gm) == "Letter Come at dusk. Bring the bell."
    assert "The players see “Letter”" in gm.texts()
    gm.press("F8")
    assert read(gm) is None
    assert gm.players.isVisible()
    assert "The players see" not in gm.texts()


@pytest.mark.parametrize(
    "secret", ["\n\n> [!secret] Rook lies", " %%Rook lies%%", " <!-- Rook -->"]
)
def test_no_key_of_a_secret_that_is_being_typed_shows(gm, secret):
    gm.run("players.show")
    before = read(gm)
    for length in range(1, len(secret) + 1):
        write(gm, NOTE.text + secret[:length])
        assert before.startswith(read(gm))
    assert read(gm) == before


def test_what_is_hidden_goes_at_once_and_new_words_wait_for_the_gm(gm):
    gm.run("players.show")
    write(gm, "Come at dusk. %%Bring the bell.%%")
    assert read(gm) == "Letter Come at dusk."
    write(gm, "Come at dusk. It is a trap.")
    assert read(gm) == "Letter Come at dusk."
    gm.click("Show the changes")
    assert read(gm) == "Letter Come at dusk. It is a trap."


@pytest.mark.parametrize("how", ["delete", "load", "close"])
def test_it_comes_down_with_its_note_its_campaign_or_the_window(gm, how):
    gm.run("players.show")
    {
        "delete": lambda: gm.workspace.edit("Delete", lambda c: remove_notes(c, ["n"])),
        "load": lambda: gm.workspace.document.load(new_campaign()),
        "close": lambda: (gm.players.close(), gm.players.present()),
    }[how]()
    assert read(gm) is None


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (NOTE.text, "Come at dusk. Bring the bell."),
        ("Come to room #12. #forgery", "Come to room #12."),
        ("---\nwriter: Rook\n---\nCome.", "Come."),
        ("#3 of *five*, in room #12", "#3 of *five*, in room #12"),
    ],
)
def test_a_plain_text_hides_what_any_other_does(gm, typed, shown):
    note = replace(NOTE, text=typed, plain=True)
    gm.workspace.edit("Type", lambda campaign: put_note(campaign, note))
    gm.press("F6")
    assert read(gm) == f"Letter {shown}"
    assert Prose.of(note).gist(gm.campaign.library) == typed


def test_a_note_that_is_all_secret_is_refused(gm):
    write(gm, "> [!secret]\n> All of it.")
    gm.run("players.show")
    assert ("nothing in it" in gm.notice, gm.players) == (True, None)


def test_a_long_one_is_scrolled_from_the_gms_window(gm):
    write(gm, "\n\n".join(numbered(f"p{n}w", 5) for n in range(40)))
    gm.run("players.show")
    down = gm.workspace.actions["players.down"]
    gm.qtbot.waitUntil(down.isEnabled)
    for _ in range(10):
        gm.press("F7")
    assert (down.isEnabled(), "from “p" in gm.texts()) == (False, True)
    gm.click("Scroll the handout up")
    assert down.isEnabled()


def test_a_secret_picture_is_shown_only_when_it_is_chosen(gm):
    gm.workspace.edit("Attach", lambda c: attached(c, "red.png", Picture.of(filled("red")))[0])
    write(gm, "> [!secret]\n> ![[red.png]]")
    gm.workspace.run("players.show_picture")
    menu = QApplication.activePopupWidget()
    assert ([action.text() for action in menu.actions()], gm.players) == (
        ["red.png (secret)"],
        None,
    )
    menu.actions()[0].trigger()
    menu.close()
    assert middle(gm) == "#ff0000"


def test_a_portrait_and_a_file_cover_a_fight_until_they_are_taken_down(sample, tmp_path):
    sample.workspace.edit("Paint", lambda c: changed(c, "Pip", portrait=filled("blue")))
    sample.go("encounters")
    sample.run("combat.start")
    sample.go("creatures", sample.creature("Pip").id)
    sample.run("players.show")
    assert middle(sample) == "#0000ff"
    for data, color in ((b"words", "#0000ff"), (filled("red"), "#ff0000")):
        (path := tmp_path / "a.png").write_bytes(data)
        sample.run("players.show_file")
        sample.answer_file(path)
        assert middle(sample) == color
    assert "Cannot show “a.png”" in sample.notice
    sample.click("Take it down")
    assert (read(sample), bool(sample.players.shown.view.order)) == (None, True)
