"""Nothing is given up until its copy is safe, and the copies follow the campaign."""

import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from fragments_desktop.campaign.creatures import remove_creatures
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage import backups
from fragments_desktop.storage.backups import Reason, all_backups
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.editing import create_file
from fragments_desktop.storage.recovery import orphans
from fragments_desktop.ui.files.session import session_of
from tests.cases import DATA
from tests.saving import save_campaign
from tests.storage.everything import everything
from tests.ui.files_steps import crash, rename, started

CAMPAIGN = everything()
THEIRS = replace(CAMPAIGN, name="Theirs")
COPY, MOVE = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction


@pytest.fixture(params=["with an id", "without"])
def path(tmp_path, request):
    made = tmp_path / "a.fragments"
    if request.param == "without":
        save_campaign(CAMPAIGN, made)
    else:
        create_file(made, CAMPAIGN)
    return made


@pytest.fixture
def gm(launch, path):
    gm = started(launch, path)
    session_of(gm.workspace).net.flush()
    return gm


@pytest.fixture
def make_room(gm):
    """The backups' disk is full until this is called."""

    def full(*_):
        raise InputError("Cannot write: the disk is full.")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backups, "write_atomically", full)
        yield patch.undo


def kept(gm, reason):
    found = all_backups(gm.workspace.data_folder)
    return [backup.load() for backup in found if backup.reason is reason]


def listed_files(gm):
    gm.run("file.backups")
    files = gm.rows("Backups", 2)
    gm.click("Close")
    return files


@pytest.mark.parametrize(
    ("answer", "reason", "given_up"),
    [("Overwrite it", Reason.REPLACED, "Theirs"), ("Load its version", Reason.DISCARDED, "Mine")],
)
def test_scenario_33_neither_version_is_given_up_until_it_is_safe(
    gm, path, make_room, qtbot, answer, reason, given_up
):
    rename(gm, "Mine")
    qtbot.waitUntil(lambda: any(gm.workspace.data_folder.glob("recovery/*/state.json")))
    save_campaign(THEIRS, path)
    gm.press("Ctrl+S")
    gm.click(answer)
    assert "the disk is full" in gm.texts()
    assert (gm.campaign.name, load_campaign(path).name) == ("Mine", "Theirs")
    assert any(gm.workspace.data_folder.glob("recovery/*/state.json"))
    make_room()
    gm.click("Try again")
    assert gm.campaign == load_campaign(path)
    assert [campaign.name for campaign in kept(gm, reason)] == [given_up]


def test_a_saved_version_that_only_the_window_still_has_is_not_given_up(gm, path, make_room):
    rename(gm, "Mine")
    gm.press("Ctrl+S")
    save_campaign(THEIRS, path)
    gm.workspace.open_file(path)
    gm.click("Save as…")
    gm.answer_file(mine := path.with_name("mine.fragments"))
    assert (load_campaign(mine).name, gm.campaign) == ("Mine", THEIRS)


def test_quitting_without_a_backup_takes_a_second_answer(gm, make_room):
    rename(gm, "Mine")
    gm.window.close()
    gm.click("Don't save")
    assert gm.window.isVisible()
    gm.click("Lose this version")
    assert not gm.window.isVisible()


def test_a_restore_waits_for_its_backup(gm, make_room):
    rename(gm, "Mine")
    gm.run("file.backups")
    gm.click("Restore everything")
    assert "the disk is full" in gm.texts()
    assert gm.campaign.name == "Mine"
    make_room()
    gm.click("Restore everything")
    assert (gm.campaign, kept(gm, Reason.RESTORE)[0].name) == (CAMPAIGN, "Mine")


@pytest.mark.parametrize("answer", ["Try again", "Save without a backup"])
def test_a_deletion_reaches_the_file_only_with_its_backup_or_the_gms_word(
    gm, path, make_room, answer
):
    gm.workspace.edit("Delete", lambda campaign: remove_creatures(campaign, ["wolf"]))
    gm.press("Ctrl+S")
    assert load_campaign(path) == CAMPAIGN
    if answer == "Try again":
        make_room()
    gm.click(answer)
    assert load_campaign(path) == gm.campaign
    assert kept(gm, Reason.DELETION) == ([CAMPAIGN] if answer == "Try again" else [])


def test_work_from_a_crash_stays_if_it_cannot_become_a_backup(gm, launch, make_room):
    rename(gm, "Mine")
    crash(gm)
    again = started(launch)
    again.click("Discard the changes")
    again.click("Close")
    assert [orphan.name for orphan in orphans(gm.workspace.data_folder)] == ["Mine"]


def test_scenario_35_a_file_renamed_while_open_is_asked_about_and_keeps_its_backups(gm, path):
    rename(gm, "Mine")
    renamed = path.rename(path.with_name("b.fragments"))
    gm.press("Ctrl+S")
    assert "“b.fragments”, in the same folder" in gm.texts()
    gm.click("Save to that file")
    assert (load_campaign(renamed).name, path.exists()) == ("Mine", False)
    assert listed_files(gm) == ["b", "a"]


def test_a_deleted_file_can_be_saved_under_its_old_name(gm, path):
    path.unlink()
    gm.press("Ctrl+S")
    gm.click("Save as…")
    gm.dialog.accept()
    assert load_campaign(path) == CAMPAIGN


@pytest.mark.parametrize("named", [True, False])
def test_scenario_35_recovery_follows_a_file_renamed_after_a_crash(gm, launch, path, named):
    rename(gm, "Mine")
    crash(gm)
    renamed = path.rename(path.with_name("b.fragments"))
    again = started(launch, renamed if named else None)
    again.click("Recover")
    again.press("Ctrl+S")
    if not named:
        again.click("Save to that file")
    assert (load_campaign(renamed).name, path.exists()) == ("Mine", False)
    assert listed_files(again) == ["b", "a"]


def test_work_from_a_crash_is_not_offered_for_a_copy_of_its_file(gm, launch, path):
    rename(gm, "Mine")
    crash(gm)
    again = started(launch, shutil.copy(path, path.with_name("copy.fragments")))
    assert (again.dialog, again.campaign) == (None, CAMPAIGN)


def test_another_campaign_under_the_old_name_has_neither_the_work_nor_the_backups(gm, launch, path):
    rename(gm, "Mine")
    crash(gm)
    path.unlink()
    create_file(path, THEIRS)
    again = started(launch, path)
    assert again.dialog is None
    assert listed_files(again) == ["a"]


def test_backups_follow_the_sample_into_its_first_file_and_the_next_sample_has_none(
    launch, tmp_path
):
    gm = started(launch)
    gm.run("file.sample")
    gm.workspace.edit("Delete", lambda campaign: replace(campaign, notes=(), nights=()))
    gm.press("Ctrl+S")
    gm.answer_file(tmp_path / "a.fragments")
    assert listed_files(gm) == ["a", ""]
    gm.run("file.sample")
    assert listed_files(gm) == []


def test_the_first_releases_work_and_backups_find_a_file_that_has_moved(launch, tmp_path):
    first = started(launch)
    first.window.close()
    shutil.copytree(DATA / "release-1", first.workspace.data_folder, dirs_exist_ok=True)
    saved = all_backups(first.workspace.data_folder)[0].path
    gm = started(launch, moved := shutil.copy(saved, tmp_path / "moved.fragments"))
    gm.click("Recover")
    gm.press("Ctrl+S")
    assert load_campaign(moved).name == "Unsaved"
    assert listed_files(gm) == ["moved", "fen", "fen"]


@pytest.mark.parametrize("possible", [COPY | MOVE, MOVE], ids=["either", "move only"])
@pytest.mark.parametrize("target", ["window", "field", "dialog"])
def test_a_file_dropped_with_shift_is_never_taken_as_a_move(launch, tmp_path, target, possible):
    gm = launch(CAMPAIGN)
    gm.go("notes", "plot")
    if target == "dialog":
        gm.run("file.rename")
    top = gm.dialog or gm.window
    field = next(each for each in top.findChildren(QLineEdit) if each.isVisible())
    at = QPointF(2, 300) if target == "window" else field.mapTo(top, QPointF(field.rect().center()))
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "a.fragments")])
    data.setText("a.fragments")
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        event = kind(
            at, possible, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
        )
        assert event.proposedAction() == MOVE
        event.ignore()
        QApplication.sendEvent(top.windowHandle(), event)
    assert event.isAccepted() == (possible != MOVE)
    assert event.dropAction() == COPY or not event.isAccepted()
    gm.settle()
    if gm.dialog:
        gm.dialog.reject()
