"""Links, dice and tick boxes in the reading view, wherever it is."""

from functools import partial

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fragments_desktop.campaign.links import Prose
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.campaign.writing import written
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.prose.view import ProseView
from fragments_desktop.ui.widgets.showing import Showing
from fragments_desktop.ui.writing import verdicts
from fragments_desktop.ui.writing.preview import Popover
from tests.ui.forecast_steps import forecast
from tests.ui.handout_steps import read
from tests.ui.note_steps import click_on, point_of

FILLER = "\n\n".join(f"Paragraph {n}." for n in range(120))
WOLVES = "Wolves on the causeway"


@pytest.fixture
def reading(launch, few_fights, monkeypatch):
    monkeypatch.setattr(verdicts, "FIGHTS", 60)

    def reading(text):
        notes = (
            Note(id="a", title="Arrival", text=text),
            Note(id="b", title="Bell", text=f"It rings.\n\n{FILLER}\n\n## Clapper\n\n{FILLER}"),
        )
        sample = sample_campaign()
        encounters = tuple(replace(each, map="") for each in sample.encounters)
        gm = launch(replace(sample, notes=notes, encounters=encounters, nights=()))
        gm.go("notes", "a")
        return gm

    return reading


def top_line(view):
    return view.cursorForPosition(view.viewport().rect().topLeft()).block().text()


def test_back_and_forward_return_to_the_same_place(reading):
    gm = reading(f"{FILLER}\n\nSee [[Bell#Clapper|the clapper]].")
    view = gm.find("Text")
    point_of(view, "the clapper")
    left_at = top_line(view)
    click_on(gm, "the clapper")
    assert gm.find("Title").text() == "Bell"
    assert 0 <= view.cursorRect(view.document().find("Clapper")).top() < 40
    assert "Arrival" in gm.find("Mentioned in").text()
    gm.press("Alt+Left")
    assert (gm.find("Title").text(), top_line(view)) == ("Arrival", left_at)
    QTest.mouseClick(gm.window.windowHandle(), Qt.MouseButton.ForwardButton)
    assert gm.find("Title").text() == "Bell"


@pytest.mark.parametrize(
    ("link", "screen"),
    [
        ("Pip", "creatures"),
        (WOLVES, "encounters"),
        ("map:The causeway", "maps"),
        ("Healing Potion", "library"),
    ],
)
def test_each_kind_is_previewed_reached_mentioned_and_left(reading, qtbot, link, screen):
    gm = reading(f"| What |\n|---|\n| [[{link}|this one]] |")
    before, view = gm.campaign, gm.find("Text")
    QTest.mouseMove(view.viewport())
    QTest.mouseMove(view.viewport(), point_of(view, "this one"))
    qtbot.waitUntil(lambda: any(w.isVisible() for w in gm.window.findChildren(Popover)))
    click_on(gm, "this one")
    assert gm.screen.key == screen
    assert "Arrival" in gm.find("Mentioned in").text()
    gm.press("Alt+Left")
    assert (gm.screen.key, gm.campaign) == ("notes", before)


def test_a_broken_link_offers_its_note_and_a_rename_keeps_it(reading):
    gm = reading("To [[Places/The Mill]].")
    assert gm.find("Text").typeset.page.broken
    click_on(gm, "The Mill")
    gm.click("Make that note")
    gm.type("Flour")
    assert (gm.campaign.notes[-1].path, gm.campaign.notes[-1].text) == ("Places/The Mill", "Flour")
    gm.fill("Title", "The Ruin")
    gm.go("notes", "a")
    assert gm.find("Text").toPlainText() == "To The Ruin."
    assert not gm.find("Text").typeset.page.broken


def test_boxes_are_ticked_by_a_click_and_by_keys(reading):
    gm = reading("%% two\nlines %%\n- [ ] Key\n- [ ] Door")
    gm.find("Text").setFocus()
    gm.press("Tab", "Return", "Tab", "Return")
    assert gm.campaign.notes[0].text.endswith("- [x] Key\n- [x] Door")
    click_on(gm, "\u2003\tDoor")
    assert gm.campaign.notes[0].text.endswith("- [x] Key\n- [ ] Door")
    assert not gm.find("Text").textCursor().hasSelection()


def test_dice_checks_and_tables_roll_into_the_tray(reading):
    gm = reading("Take 2d6+1. Sneak DC 18.\n\n| d4 | Who |\n|-|-|\n| 0 | Bats |\n| 1-4 | Rats |")
    click_on(gm, "2d6")
    assert "2d6+1" in gm.find("Rolls").toPlainText()
    click_on(gm, "Sneak")
    gm.choose_from_menu("Pip")
    assert gm.find("Rolls").toPlainText().count("against DC 18") == 1
    click_on(gm, "Sneak")
    gm.choose_from_menu("The whole party")
    assert gm.find("Rolls").toPlainText().count("against DC 18") == 5
    click_on(gm, "d4")
    assert "Rats" in gm.find("Rolls").toPlainText()
    table = gm.find("Text").typeset.tables[0]
    shades = [table.cellAt(row, 1).format().background().color().name() for row in (1, 2)]
    assert shades[0] != shades[1] == colors().accent


def test_an_encounter_shows_its_panels_verdict_and_starts(reading, qtbot):
    gm = reading(f"[[{WOLVES}]]")
    view = gm.find("Text")
    qtbot.waitUntil(lambda: not {"…", "?"} & set(view.toPlainText()))
    said = view.toPlainText()
    gm.go("encounters")
    assert f" {forecast(gm).verdict} " in said
    gm.go("notes")
    click_on(gm, "Start")
    assert (gm.screen.key, gm.campaign.fights[0].name) == ("combat", WOLVES)
    gm.go("notes")
    click_on(gm, "Resume")
    assert (gm.screen.key, len(gm.campaign.fights)) == ("combat", 1)


def test_links_in_a_fight_open_beside_it(reading):
    gm = reading("- [ ] Howl. See [[Bog Troll]].")
    wolves = gm.campaign.encounters[0]
    gm.workspace.edit("Notes", partial(written, holder=wolves, text="[[Arrival]]", plain=False))
    gm.go("encounters", wolves.id)
    gm.run("combat.start")
    click_on(gm, "Arrival", "Fight notes")
    click_on(gm, "\u2003", "Open note")
    assert gm.campaign.notes[0].text.startswith("- [x]")
    gm.press("Ctrl+Z")
    click_on(gm, "Howl", "Open note")
    gm.type("12")
    assert gm.campaign.notes[0].text == "- [ ] Howl. See [[Bog Troll]]."
    click_on(gm, "Bog Troll", "Open note")
    assert "Max HP" in gm.find("Preview", ProseView).toPlainText()
    gm.fill("Open beside the fight", "bell", then="Return")
    assert gm.find("Open note").toPlainText().startswith("It rings.")
    gm.click("Back to the fight’s notes")
    assert (gm.screen.key, gm.find("Fight notes").toPlainText()) == ("combat", "Arrival")


def test_gm_notes_are_written_read_and_found(reading):
    gm = reading("Nothing")
    gm.go("creatures", gm.creature("Marsh Wolf").id, "gm_notes")
    gm.qtbot.waitUntil(lambda: "GM notes" in gm.texts())
    gm.find("GM notes").setFocus()
    gm.press("Ctrl+E")
    gm.fill("GM notes", "Fears the **xylophone**")
    assert Prose.of(gm.creature("Marsh Wolf")).text == "Fears the **xylophone**"
    assert gm.find("GM notes").toPlainText() == "Fears the xylophone"
    gm.go("encounters")
    gm.pick("Bestiary", "Marsh Wolf")
    assert gm.find("Stat block").toPlainText().endswith("GM notes\nFears the xylophone")
    gm.press("Ctrl+K")
    gm.type("xylophone")
    assert gm.rows("Results") == ["Marsh Wolf"]
    gm.press("Escape")


def test_only_the_gm_is_told_a_missing_pictures_name(reading):
    gm = reading("Look: ![[traitor.png]]")
    gm.press("F6")
    assert gm.find("Text").toPlainText().endswith("Missing picture: traitor.png")
    assert read(gm) == "Arrival Look: Missing picture"


def test_marks_are_not_counted_as_words(reading):
    gm = reading("> [!secret]\n> - [ ] **Ring** [[Bell]]\n\n| a | b |\n|---|---|")
    assert "4 words" in gm.texts()


def test_players_are_shown_the_note_or_one_picture(reading):
    gm = reading(f"Hello %% psst %%\n\n![[{sample_campaign().attachments[0].name}]]")
    view = gm.find("Text")
    gm.click("Show to players")
    assert read(gm) == "Arrival Hello"
    view.customContextMenuRequested.emit(view.viewport().rect().center())
    gm.choose_from_menu("Show This Picture to Players")
    shown = Showing.of(gm.workspace).handout
    assert (shown.title, [*shown.pictures.values()]) == ("", [view.typeset.plates[0].picture])
