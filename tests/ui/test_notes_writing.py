"""The editor: its keys, what it inserts, and texts from before Markdown."""

import json
import random
import re
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.links import Prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.markup.blocks import Kind, lines_of, words
from fragments_desktop.markup.players import for_players
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.ui.widgets.prose.inks import inks
from fragments_desktop.ui.writing.marking import span
from tests.images import filled
from tests.ui.note_steps import point_of

FORMAT_1 = Path(__file__).parents[1] / "data" / "campaign-v1.json"


@pytest.fixture
def writing(launch):
    def writing(text=""):
        bell = Note(id="b", title="Bell", text="## Clapper")
        gm = launch(Campaign(notes=(Note(id="a", title="Arrival", text=text), bell)))
        gm.go("notes", "a")
        gm.press("Ctrl+E")
        return gm

    return writing


def text(gm):
    return gm.campaign.notes[0].text


def typed(gm, *parts):
    """Words, and in a list keys."""
    for part in parts:
        gm.press(*part) if isinstance(part, list) else gm.type(part)
    return text(gm)


def insert(gm, what):
    gm.choose_from_menu(what, gm.find("Insert").menu())


def players_see(gm):
    blocks = for_players(Prose(text(gm)).blocks(gm.campaign))
    return " ".join(map(words, lines_of(blocks)))


@pytest.mark.parametrize(
    ("parts", "wanted"),
    [
        (("- a", ["Return"], "b", ["Return", "Return"], "c"), "- a\n- b\n\nc"),
        (("9. a", ["Return"], "b", ["Return", "Tab"], "c"), "9. a\n10. b\n    1. c"),
        (("- a", ["Return", "Tab", "Shift+Backtab"], "b"), "- a\n- b"),
        (("a", ["Ctrl+L", "Ctrl+L", "Return"], "b"), "- [x] a\n- [ ] b"),
        (("> a", ["Return", "Return"], "b", ["Return"] * 3, "c"), "> a\n> \n> b\n\nc"),
        ((["Ctrl+B"], "a", ["Ctrl+B"], " b", ["Shift+Left", "Ctrl+I"]), "**a** *b*"),
        (("🐉 word", ["Left", "Ctrl+B", "Ctrl+I", "Ctrl+B"]), "🐉 *word*"),
        (("a\u00a0b", ["Shift+Return"], "c"), "a\u00a0b\nc"),
        (("See [[be", ["Return"], "."), "See [[Bell]]."),
        ((["Ctrl+Shift+K"], "bell#cl", ["Tab"], "."), "[[bell#Clapper]]."),
        (("[[be", ["Escape", "Return"]), "[[be\n"),
    ],
)
def test_keys(writing, parts, wanted):
    assert typed(writing(), *parts) == wanted


def test_ctrl_e_keeps_the_place_and_makes_no_encounter(writing):
    gm = writing("%% " + "remark\n" * 40 + "%%\n\n" + "\n\n".join(f"Line {n}." for n in range(300)))

    def top():
        view = gm.find("Text")
        return view.cursorRect(view.document().find("Line 200.")).top()

    gm.find("Text").verticalScrollBar().setValue(0)
    point_of(gm.find("Text"), "Line 200.")
    bar = gm.find("Text").verticalScrollBar()
    bar.setValue(bar.value() + top() - 3)
    for is_read in (True, False):
        gm.press("Ctrl+E")
        assert gm.find("Text").isReadOnly() == is_read
        assert -20 < top() < 50
    assert not gm.campaign.encounters


@pytest.mark.parametrize("what", ["Table", "Roll Table", "Read-Aloud Box", "Heading", "List"])
def test_nothing_that_is_put_into_a_secret_cuts_it_short(writing, what):
    gm = writing("Open\n\n> [!secret]\n> One\n> Two")
    point_of(gm.find("Text"), "> One")
    insert(gm, what)
    assert "One" in text(gm)
    assert players_see(gm) == "Open"


@pytest.mark.parametrize(
    ("line", "keys"),
    [("> Two", "Return"), ("> Two", "Shift+Return"), ("> Two", "Ctrl+V"), ("> [!", "Ctrl+L")],
)
def test_no_key_at_the_start_of_a_line_cuts_a_secret_short(writing, line, keys):
    gm = writing("Open\n\n> [!secret]\n> One\n> Two\n>\n> Three")
    point_of(gm.find("Text"), line)
    QApplication.clipboard().setText("Four\n\nFive")
    gm.press(keys)
    assert players_see(gm) == "Open"


def test_lines_pasted_over_a_selection_stay_in_its_secret(writing):
    gm = writing("Open\n\n> [!secret]\n> One\nTwo")
    point_of(gm.find("Text"), "One")
    QApplication.clipboard().setText("Four\n\nFive")
    gm.press("Ctrl+Shift+End", "Ctrl+V")
    assert (players_see(gm), text(gm)[-6:]) == ("Open", "> Five")


def test_a_secret_keeps_what_is_typed_and_pasted_in_it(writing):
    gm = writing("Open\nAlso open")
    gm.press("End")
    insert(gm, "Secret")
    QApplication.clipboard().setText("Two\r\n\r\n# Three")
    typed(gm, "One", ["Return", "Ctrl+V"])
    assert players_see(gm) == "Open Also open"
    document, box_of = gm.find("Text").document(), gm.find("Text").highlighter.box_of
    boxes = [box_of(document.find(each).block()) for each in ("Open", "Three", "Also")]
    assert boxes == [None, Kind.SECRET, None]


def is_purple(editor, words):
    found = editor.document().find(words)
    at = found.selectionStart() - found.block().position()
    looks = (f.format for f in found.block().layout().formats() if 0 <= at - f.start < f.length)
    return any(look.foreground().color().name() == inks().secret for look in looks)


def test_a_key_shades_and_bares_lines_before_it_and_far_after_it(writing):
    gm = writing("---\nvillain: Maud\n--\n" + "Filler\n" * 300 + "The end")
    editor = gm.find("Text")
    assert not is_purple(editor, "Maud")
    typed(gm, ["Down", "Down", "End"], "-", ["Return"], "%%")
    assert is_purple(editor, "Maud")
    point_of(editor, "The end")
    assert is_purple(editor, "The end")
    assert not players_see(gm)
    gm.press("Ctrl+Z")
    point_of(editor, "The end")
    assert not is_purple(editor, "The end")
    assert players_see(gm).endswith("The end")


def test_what_is_in_sight_is_shaded_after_any_run_of_edits(writing):
    gm, luck = writing("\n".join(f"Line{n}." for n in range(90))), random.Random(1)
    editor = gm.find("Text")
    for _ in range(120):
        start = luck.randrange(len(text(gm)) + 1)
        editor.setTextCursor(span(editor.textCursor(), start, start + luck.choice((0, 0, 0, 25))))
        piece = luck.choice(("%%", "<!--", "-->", "\n> [!secret]\n", "\n\n", "\n```\n", ""))
        editor.insertPlainText(piece) if piece else gm.press("Ctrl+Z")
        bar = editor.verticalScrollBar()
        bar.setValue(luck.randint(0, bar.maximum()))
        line = editor.cursorForPosition(editor.viewport().rect().center()).block().text()
        if re.fullmatch(r"Line\d+\.", line) and text(gm).count(line) == 1:
            assert is_purple(editor, line) != (line in players_see(gm)), text(gm)


def test_pictures_come_by_paste_drop_and_file_each_in_one_step(writing, tmp_path):
    gm = writing("Look")
    for name in ("green", "blue"):
        (tmp_path / f"{name}.png").write_bytes(filled(name))
    QApplication.clipboard().setImage(QImage.fromData(filled()))
    gm.press("End", "Ctrl+V")
    insert(gm, "Picture…")
    gm.answer_file(tmp_path / "green.png")
    gm.press("Ctrl+E")
    before, data = gm.campaign, QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "blue.png")])
    assert gm.drop("Text", data)
    assert text(gm) == "Look\n\n![[Pasted picture.png]]\n\n![[green.png]]\n\n![[blue.png]]"
    assert len(gm.find("Text").typeset.plates) == 3
    gm.press("Ctrl+Z")
    assert gm.campaign == before
    (tmp_path / "blue.png").write_bytes(filled()[:60])
    gm.drop("Text", data)
    assert "“blue.png” was not added" in gm.notice
    assert gm.campaign == before


def test_format_1_text_reads_and_edits_as_typed_until_it_is_made_markdown(launch, tmp_path):
    old, tree = "*Stars*  and [[this]]\n\n\n    %% 2d6\n- dash", json.loads(FORMAT_1.read_bytes())
    tree["campaign"]["notes"][0]["text"] = tree["campaign"]["encounters"][0]["notes"] = old
    (path := tmp_path / "old.fragments").write_text(json.dumps(tree), encoding="utf-8")
    gm = launch(load_campaign(path))
    gm.go("encounters", gm.campaign.encounters[0].id)
    gm.settle()
    assert gm.find("Encounter notes").toPlainText() == old
    gm.go("notes", gm.campaign.notes[0].id)
    gm.settle()
    assert gm.find("Text").toPlainText() == old
    assert typed(gm, ["Ctrl+E", "Ctrl+End", "Return"], "x", ["Ctrl+E"]) == old + "\nx"
    gm.click("Use Markdown")
    assert gm.find("Text").toPlainText().startswith("Stars  and this")
    gm.press("Ctrl+Z")
    assert gm.find("Text").toPlainText() == old + "\nx"
