"""What differs between systems and keyboards."""

import sys

import pytest
from PIL import Image
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QKeyEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.recovery import orphans
from fragments_desktop.ui.files.session import session_of
from fragments_desktop.ui.key_places import by_place
from fragments_desktop.ui.theme import font
from tests.cases import cases_campaign, creature
from tests.engine.table import pc
from tests.saving import save_campaign
from tests.ui.fight_steps import now
from tests.ui.files_steps import crash, rename, started

Held = Qt.KeyboardModifier
# A key's place, as Windows, X11 and macOS number it.
PLACES = {
    "2": (0x03, 11, 0x13),
    "0": (0x0B, 19, 0x1D),
    "Q": (0x10, 24, 0x0C),
    "P": (0x19, 33, 0x23),
    "A": (0x1E, 38, 0x00),
    "J": (0x24, 44, 0x26),
    "K": (0x25, 45, 0x28),
    "C": (0x2E, 54, 0x08),
    "N": (0x31, 57, 0x2D),
    "M": (0x32, 58, 0x2E),
}


def key(place, text, held=Held.NoModifier):
    windows, x11, mac = PLACES[place]
    scan_code = {"win32": windows, "darwin": 0}.get(sys.platform, x11)
    return QKeyEvent(QEvent.Type.KeyPress, ord(text.upper()), held, scan_code, mac, 0, text)


def strike(gm, *press):
    QApplication.sendEvent(QApplication.focusWidget(), key(*press))
    gm.settle()


@pytest.fixture
def table(fight_with):
    return fight_with(pc("Ann", fights="Sword: melee 1d8"), creature("Wolf"))


@pytest.mark.parametrize("system", ["win32", "linux", "darwin"])
def test_a_key_is_named_by_its_place_only_where_its_layout_has_no_name_of_ours(system):
    alt_gr = Held.ControlModifier | Held.AltModifier
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "platform", system)
        named = [by_place(key(place, "ж", Held.ControlModifier)) for place in PLACES]
        french = [key("Q", "a"), key("2", "é"), key("0", "@", alt_gr), key("Q", "ґ", alt_gr)]
        left_alone = [by_place(each) for each in french]
    assert [(chr(each.key()), each.text()) for each in named] == [(p, "ж") for p in PLACES]
    assert left_alone == [None] * 4


def test_a_russian_layout_works_the_fight(table):
    strike(table, "Q", "й")
    assert table.find("Damage dice")
    table.press("Escape")
    first = now(table).turn
    strike(table, "N", "т")
    assert now(table).turn != first
    strike(table, "C", "с")
    assert "Condition" in table.dialog.windowTitle()
    strike(table, "N", "т")
    assert QApplication.focusWidget().text() == "т"
    table.dialog.reject()


def test_a_russian_letter_that_is_no_command_begins_the_typed_line(table):
    strike(table, "P", "з")
    assert table.find("Damage, healing or condition").text() == "з"


def test_a_french_layout_changes_screens_without_shift(gm):
    strike(gm, "2", "é", Held.ControlModifier)
    assert gm.screen.key == "encounters"


def test_no_shortcut_in_the_menu_bar_is_a_key_for_typing(gm):
    """On macOS it would fire wherever the focus is, whatever its context."""
    for name, action in gm.workspace.actions.items():
        for keys in action.shortcuts():
            chord = keys[0]
            harmless = chord.key() >= Qt.Key.Key_F1 or chord.key() == Qt.Key.Key_Insert
            assert harmless or chord.keyboardModifiers() & (
                Held.ControlModifier | Held.AltModifier
            ), name
            assert action.shortcutContext() == Qt.ShortcutContext.WindowShortcut, name


def test_the_systems_own_font_for_lists_does_not_replace_ours(gm):
    QApplication.setFont(QFont("Segoe UI", 9), "QAbstractItemView")
    QApplication.sendEvent(gm.window, QEvent(QEvent.Type.ThemeChange))
    assert QApplication.font("QAbstractItemView").pixelSize() == font().pixelSize()


def test_a_menu_that_was_left_with_the_systems_font_opens_in_ours(gm):
    menu = QMenu(gm.window)
    menu.setFont(QFont("Segoe UI", 9))
    menu.ensurePolished()
    assert (menu.font().family(), menu.font().pixelSize()) == (font().family(), font().pixelSize())


class Manager:
    """Only Qt can make a QSessionManager."""

    def __init__(self, may_ask):
        self.allowsInteraction = lambda: may_ask
        self.cancelled = False

    def cancel(self):
        self.cancelled = True


@pytest.fixture
def saved(launch, tmp_path):
    save_campaign(cases_campaign(), tmp_path / "a.fragments")
    return started(launch, tmp_path / "a.fragments")


def log_out(gm, may_ask=True):
    session_of(gm.workspace).leaving.before_logging_out(manager := Manager(may_ask))
    gm.settle()
    return not manager.cancelled


def test_logging_out_waits_for_unsaved_work_and_asks_once(saved, tmp_path):
    assert log_out(saved)
    assert saved.dialog is None
    rename(saved, "Later")
    assert not log_out(saved)
    assert not log_out(saved)
    saved.click("Save")
    assert load_campaign(tmp_path / "a.fragments").name == "Later"


def test_a_log_out_that_allows_no_question_leaves_the_last_edit_to_recover(saved):
    rename(saved, "Later")
    assert log_out(saved, may_ask=False)
    assert saved.dialog is None
    session_of(saved.workspace).net.stop = lambda keep_unsaved: None  # Killed: it writes no more.
    session_of(saved.workspace).net._recovery.abandon()
    crash(saved)
    assert [each.load().name for each in orphans(saved.workspace.data_folder)] == ["Later"]


@pytest.mark.parametrize(
    ("typed", "made"),
    [("Vol. 2", "Vol. 2.fragments"), ("v1.5", "v1.5.fragments"), ("old.JSON", "old.JSON")],
)
def test_a_name_with_a_dot_gets_its_suffix(saved, tmp_path, typed, made):
    saved.run("file.save_as")
    saved.answer_file(tmp_path / typed)
    assert saved.workspace.document.path == tmp_path / made


def test_the_added_suffix_never_replaces_a_file_unasked(saved, tmp_path):
    (other := tmp_path / "Vol. 2.fragments").write_text("Another campaign")
    saved.run("file.save_as")
    saved.answer_file(tmp_path / "Vol. 2")
    saved.press("Return")
    assert isinstance(saved.dialog, QFileDialog)
    assert other.read_text() == "Another campaign"
    saved.answer_file(tmp_path / "Vol. 2")
    saved.click("Replace it")
    assert load_campaign(other) == saved.campaign


def test_a_jfif_picture_is_offered_as_a_portrait_and_taken_as_a_map(gm, tmp_path):
    Image.new("RGB", (700, 700)).save(picture := tmp_path / "Hall 10x10.jfif", "JPEG")
    gm.click("Portrait")
    assert "*.jfif" in gm.dialog.nameFilters()[0]
    gm.dialog.reject()
    gm.workspace.open_file(picture)
    assert [each.name for each in gm.campaign.maps] == ["Hall 10x10"]


@pytest.mark.parametrize(
    ("name", "brands", "cause"),
    [
        ("IMG_1.HEIC", b"heic\0\0\0\0mif1heic", "is a HEIC picture"),
        ("renamed.jpg", b"mif1\0\0\0\0mif1heic", "is a HEIC picture"),
        ("web.avif", b"avif\0\0\0\0avifmif1", "is an AVIF picture"),
    ],
)
def test_a_phones_picture_is_refused_by_its_kind(gm, tmp_path, name, brands, cause):
    (picture := tmp_path / name).write_bytes(b"\0\0\0\x18ftyp" + brands + bytes(99))
    gm.click("Portrait")
    gm.answer_file(picture)
    assert cause in gm.notice
    gm.workspace.open_file(picture)
    said = gm.texts()
    assert "as a map" in said
    assert f"{cause}, which Fragments cannot read. Convert it to JPEG or PNG." in said
    if gm.dialog:
        gm.dialog.reject()
