import pytest
from PySide6.QtCore import QPoint

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.common.limits import MAX_TEXT
from fragments_desktop.ui.notes.tree import FOLDER, NOTES
from fragments_desktop.ui.widgets import drags
from tests.programs import python

PAGES = (
    Note(id="a", title="Arrival", text="The ferry is late."),
    Note(id="b", title="Bell", text="🐉 Zoë rings it.\nThen ZOE runs to the ferry."),
    Note(id="c", title="Crypt <b>", text=""),
)


@pytest.fixture
def gm(launch):
    gm = launch(Campaign(notes=PAGES))
    gm.go("notes")
    return gm


def order(gm):
    return "".join(note.id for note in gm.campaign.notes)


def test_a_note_is_made_and_written_by_keyboard_from_any_screen(launch):
    gm = launch(Campaign())
    gm.go("notes")
    assert "No notes yet" in gm.texts()
    gm.go("library")
    gm.press("Ctrl+Shift+T")
    gm.type("Łucja")
    gm.press("Return")
    gm.type("Owes <b>10</b> Gold")
    assert [(n.title, n.text) for n in gm.campaign.notes] == [("Łucja", "Owes <b>10</b> Gold")]


def test_undo_takes_back_a_line_at_a_time(gm):
    gm.go("notes", "c")
    gm.fill("Text", "One", then="Return")
    gm.type("Two")
    gm.go("notes", "a")
    gm.press("Ctrl+Z")
    assert (gm.find("Title").text(), gm.find("Text").toPlainText()) == ("Crypt <b>", "One")
    assert gm.campaign.notes[2].text == "One"


@pytest.mark.parametrize("keys", [("Ctrl+A", "Del"), ("Backspace",) * 3, ("Home", "Del", "Del")])
def test_undo_brings_back_words_that_were_typed_and_then_erased(gm, keys):
    gm.go("notes", "c")
    gm.fill("Text", "The miller lies", then="")
    for key in keys:
        gm.press(key)
    gm.press("Ctrl+Z")
    assert gm.campaign.notes[2].text == "The miller lies"


def test_search_finds_titles_and_text_and_marks_each_match(gm):
    gm.fill("Search notes", "crypt", then="")
    assert gm.rows("List of notes") == ["Crypt <b>"]
    gm.fill("Search notes", "zoe ferry", then="")
    assert gm.rows("List of notes") == ["Bell"]
    text = gm.find("Text")
    marks = text.extraSelections()
    assert [mark.cursor.selectedText() for mark in marks] == ["Zoë", "ZOE", "ferry"]
    gm.press("Return")
    assert text.textCursor().selectedText() == "ZOE"
    assert not gm.window.isWindowModified()


def test_a_note_stays_open_when_its_last_match_is_edited_away(gm):
    gm.fill("Search notes", "late", then="Ctrl+E")
    gm.fill("Text", "On time.", then="")
    assert gm.campaign.notes[0].text == "On time."


def test_notes_are_reordered_by_keys_and_drops(gm):
    gm.press("Alt+Down", "Alt+Down", "Alt+Down")
    assert order(gm) == "bca"
    gm.press("Alt+Up")
    assert order(gm) == "bac"
    assert gm.drop("List of notes", drags.pack(NOTES, ["c"]), QPoint(20, 4))
    assert order(gm) == "cba"
    gm.drop("List of notes", drags.pack(NOTES, ["c", "b"]))
    assert gm.rows("List of notes") == ["Arrival", "Crypt <b>", "Bell"]


def test_a_deleted_note_gives_way_to_the_next_and_comes_back_in_place(gm):
    gm.pick("List of notes", "Bell")
    gm.press("Del")
    assert (order(gm), gm.find("Title").text()) == ("ac", "Crypt <b>")
    gm.click("Undo")
    assert (order(gm), gm.find("Title").text()) == ("abc", "Bell")


def test_a_duplicate_gets_a_free_title(gm):
    gm.press("Ctrl+D")
    assert (gm.campaign.notes[-1].title, gm.campaign.notes[-1].text) == ("Arrival 2", PAGES[0].text)


def test_a_blank_title_and_too_long_a_text_change_nothing(gm):
    gm.fill("Title", " ", then="Ctrl+E")
    gm.find("Text").insertPlainText("word " * (MAX_TEXT // 5))
    assert "200,000 characters" in gm.notice
    assert gm.campaign.notes == PAGES
    assert (gm.find("Title").text(), gm.find("Text").toPlainText()) == ("Arrival", PAGES[0].text)


def paths(gm):
    return [note.path for note in gm.campaign.notes]


def add_folder(gm, name):
    gm.click("New folder")
    gm.fill("Folder name", name, then="Return")


def test_notes_and_folders_are_filed_by_drops_and_keys(gm):
    add_folder(gm, "Act 1")
    add_folder(gm, "Town")
    tree = gm.find("List of notes")

    def on(name):
        return tree.visualRect(tree.model().index(gm.rows(tree).index(name), 0)).center()

    gm.drop(tree, drags.pack(NOTES, ["b"]), on("Town"))
    gm.drop(tree, drags.pack(NOTES, [FOLDER + "Town"]), on("Act 1"))
    assert paths(gm)[-1] == "Act 1/Town/Bell"
    gm.drop(tree, drags.pack(NOTES, [FOLDER + "Act 1"]), on("Town"))
    assert gm.notice == "A folder cannot go inside itself."
    gm.pick(tree, "Bell")
    gm.press("Left", "Left")
    assert gm.rows(tree) == ["Arrival", "Crypt <b>", "Act 1", "Town"]
    gm.press("F2")
    gm.fill("Folder name", "Village", then="Return")
    assert paths(gm)[-1] == "Act 1/Village/Bell"
    gm.pick(tree, "Arrival")
    gm.press("M")
    gm.choose_from_menu("Act 1")
    assert "Act 1/Arrival" in paths(gm)


def test_a_search_finds_folders_and_a_deleted_folder_comes_back_whole(gm):
    add_folder(gm, "Fen")
    gm.click("New note")
    gm.fill("Search notes", "fen", then="")
    assert gm.rows("List of notes") == ["New note"]
    gm.press("Escape")
    before = gm.campaign
    gm.pick("List of notes", "Fen")
    gm.press("Del")
    assert (gm.notice, gm.campaign.notes) == ("Deleted the folder Fen, with 1 note.", PAGES)
    gm.click("Undo")
    assert gm.campaign == before


def test_a_title_that_is_taken_is_refused(gm):
    gm.fill("Title", "bell")
    assert "already a note" in gm.notice
    assert gm.find("Title").text() == "Arrival"


def test_start_up_loads_neither_this_screen_nor_the_parser_nor_the_engine():
    script = """if True:
        import sys
        from fragments_desktop.campaign.starter import sample_campaign
        from tests.benchmarks.window import window_on
        with window_on(sample_campaign()) as gm:
            gm.settle()
            ours = {f"fragments_desktop.{name}" for name in ("ui.notes.screen", "engine.battle")}
            print({"markdown_it", *ours} & set(sys.modules))
    """
    done = python("-c", script)
    assert done.stdout == "set()\n", done.stderr
