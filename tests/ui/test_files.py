import errno
import os

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.storage.backups import Reason, all_backups
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.editing import edit_file
from fragments_desktop.storage.locks import LockedError
from tests.saving import save_campaign
from tests.storage.everything import everything
from tests.ui.files_steps import rename, started

CAMPAIGN = everything()


@pytest.fixture
def gm(launch, path):
    return started(launch, path)


def backed_up(gm, reason):
    def found():
        backups = all_backups(gm.workspace.data_folder)
        return [backup.load().name for backup in backups if backup.reason is reason]

    gm.qtbot.waitUntil(lambda: bool(found()))
    return found()


def test_the_first_start_leads_to_the_sample_with_one_key(launch):
    gm = started(launch)
    assert gm.screen.key == "start"
    assert not gm.workspace.actions["file.save"].isEnabled()
    gm.press("Return")
    assert (gm.campaign, gm.screen.key) == (sample_campaign(), "notes")
    assert not gm.window.isWindowModified()


def test_a_new_campaign_is_named_after_its_file_and_reopens_equal(launch, tmp_path):
    gm = started(launch)
    gm.click("New campaign")
    gm.press("Ctrl+S")
    gm.answer_file(tmp_path / "Spiele ä")
    assert gm.campaign.name == "Spiele ä"
    assert load_campaign(tmp_path / "Spiele ä.fragments") == gm.campaign
    assert not gm.window.isWindowModified()


@pytest.mark.parametrize("command", ["file.new", "file.sample"])
def test_scenario_04_saving_a_new_campaign_asks_for_a_name(gm, path, command):
    before = path.read_bytes()
    gm.run(command)
    rename(gm, "a")
    gm.press("Ctrl+S")
    assert isinstance(gm.dialog, QFileDialog)
    gm.dialog.accept()
    assert path.read_bytes() == before
    assert load_campaign(path.with_name("a 2.fragments")) == gm.campaign


@pytest.mark.parametrize(("answer", "on_disk"), [("Save", "Fen"), ("Don't save", "Everything")])
def test_quitting_asks_about_changes(gm, launch, path, answer, on_disk):
    rename(gm, "Fen")
    gm.window.close()
    gm.click("Cancel")
    assert gm.window.isVisible()
    gm.window.close()
    gm.click(answer)
    assert not gm.window.isVisible()
    assert list(path.parent.iterdir()) == [path]
    again = started(launch)
    assert (again.dialog, again.campaign.name) == (None, on_disk)


def test_changes_that_were_not_saved_are_kept_as_a_backup(gm, path):
    rename(gm, "Fen")
    gm.press("Ctrl+N")
    gm.click("Don't save")
    assert gm.campaign.creatures == ()
    assert backed_up(gm, Reason.DISCARDED) == ["Fen"]


def test_cancelling_the_file_dialog_cancels_the_quit(launch):
    gm = launch(CAMPAIGN)
    rename(gm, "Fen")
    gm.window.close()
    gm.click("Save")
    gm.dialog.reject()
    assert gm.window.isVisible()
    assert gm.window.isWindowModified()


def test_the_app_reopens_the_last_campaign_where_the_gm_was(gm, launch):
    place = gm.go("notes", "plot").place()
    gm.window.close()
    again = started(launch)
    assert (again.campaign, again.workspace.place()) == (CAMPAIGN, place)


def test_recent_campaigns_are_on_the_start_page_and_in_the_menu(gm, launch, path):
    gm.run("file.new")
    (menu,) = [m for m in gm.window.findChildren(QMenu) if m.title() == "Open &Recent"]
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()
    assert gm.workspace.document.path == path
    gm.run("file.new")
    gm.window.close()
    again = started(launch)
    again.click("Everything")
    assert again.workspace.document.path == path


def test_closing_the_campaign_frees_its_file_and_shows_the_start_page(gm, path):
    for screen in ("encounters", "combat", "library", "notes"):
        gm.go(screen)
    gm.run("file.close")
    assert gm.screen.key == "start"
    assert not gm.workspace.actions["file.save"].isEnabled()
    assert list(path.parent.iterdir()) == [path]
    gm.press("Return")
    assert gm.workspace.document.path == path


def test_a_recent_campaign_can_be_taken_off_the_list(gm, launch):
    second = started(launch)
    second.find("Everything").customContextMenuRequested.emit(QPoint())
    menu = QApplication.activePopupWidget()
    menu.actions()[-1].trigger()
    menu.close()
    assert "will be listed here" in second.texts()


def test_an_unreadable_file_is_explained_and_the_open_campaign_stays(gm, path):
    (other := path.with_name("b.json")).write_text(
        path.read_text("utf-8").replace('"level": 3', '"level": 300', 1), "utf-8"
    )
    gm.press("Ctrl+O")
    gm.answer_file(other)
    assert "“b.json” cannot be opened" in gm.texts()
    assert "“Łucja”, creatures[0].level: must be at most 100" in gm.texts()
    gm.click("Close")
    assert (gm.campaign, gm.workspace.document.path) == (CAMPAIGN, path)
    assert not list(path.parent.glob(".b.*"))


def test_scenario_01_a_failed_save_says_so_and_offers_save_as(gm, path, tmp_path):
    def full(*_):
        raise OSError(errno.ENOSPC, "")

    rename(gm, "Fen")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "replace", full)
        gm.press("Ctrl+S")
    assert "the disk is full" in gm.texts()
    assert gm.window.isWindowModified()
    gm.click("Save as…")
    gm.answer_file(tmp_path / "b.fragments")
    assert (load_campaign(path), load_campaign(tmp_path / "b.fragments").name) == (CAMPAIGN, "Fen")
    edit_file(path, lambda campaign: campaign)  # The old file is free again.


@pytest.mark.skipif(os.name == "nt", reason="a folder with an open file cannot be renamed")
def test_a_stick_that_is_pulled_and_put_back_takes_the_save(gm, path):
    rename(gm, "Fen")
    away = path.parent.rename(path.parent.with_name("away"))
    gm.press("Ctrl+S")
    assert "unplugged" in gm.texts()
    away.rename(path.parent)
    gm.click("Try again")
    assert load_campaign(path).name == "Fen"


def test_neither_a_second_window_nor_the_command_line_can_overwrite_it(gm, launch, path):
    with pytest.raises(LockedError):
        edit_file(path, lambda campaign: replace(campaign, name="Script"))
    second = started(launch, path)
    assert "open in another Fragments window" in second.texts()
    second.click("Open a copy")
    assert (second.campaign, second.workspace.document.path) == (CAMPAIGN, None)


def test_opening_the_open_file_keeps_the_undo_history(gm, path):
    rename(gm, "Fen")
    gm.press("Ctrl+S")
    gm.workspace.open_file(path)
    gm.press("Ctrl+Z")
    assert gm.campaign == CAMPAIGN


@pytest.mark.parametrize(
    ("answer", "kept", "reason", "given_up"),
    [
        ("Overwrite it", "Mine", Reason.REPLACED, "Theirs"),
        ("Load its version", "Theirs", Reason.DISCARDED, "Mine"),
    ],
)
def test_a_sync_tools_change_is_noticed_and_neither_version_is_lost(
    gm, path, answer, kept, reason, given_up
):
    rename(gm, "Mine")
    save_campaign(replace(CAMPAIGN, name="Theirs"), path)
    gm.press("Ctrl+S")
    assert load_campaign(path).name == "Theirs"
    gm.click(answer)
    assert (gm.campaign.name, load_campaign(path).name) == (kept, kept)
    assert backed_up(gm, reason) == [given_up]


def test_a_change_on_disk_is_told_when_the_gm_comes_back(gm, path, qapp):
    save_campaign(replace(CAMPAIGN, name="Theirs"), path)
    qapp.applicationStateChanged.emit(Qt.ApplicationState.ApplicationActive)
    assert "Another program changed" in gm.notice
    gm.click("Load its version")
    assert gm.campaign.name == "Theirs"


def test_the_campaign_can_be_renamed_and_that_undone(gm):
    gm.run("file.rename")
    gm.fill("Campaign name", " ", then="Return")
    assert "needs a name" in gm.texts()
    gm.fill("Campaign name", "Fen <b>", then="Return")
    assert gm.campaign.name == "Fen <b>"
    gm.press("Ctrl+Z")
    assert gm.campaign == CAMPAIGN
