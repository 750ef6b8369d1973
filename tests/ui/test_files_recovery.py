import pytest
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtTest import QAbstractItemModelTester

from fragments_desktop.campaign.creatures import put_creature, remove_creatures
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.play import play
from fragments_desktop.engine.commands import NextTurn
from fragments_desktop.storage.backups import Reason, all_backups
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.recovery import orphans
from fragments_desktop.ui.files.session import session_of
from tests.cases import creature
from tests.saving import save_campaign
from tests.storage.everything import everything
from tests.ui.files_steps import crash, left_by_a_power_cut, rename, started

CAMPAIGN = everything()
BOSS = creature("Boss", level=9, feats=("brute",))


def delete(gm, *ids):
    gm.workspace.edit("Delete", lambda campaign: remove_creatures(campaign, ids))


def test_recovery_keeps_up_with_typing_that_never_pauses(launch, tmp_path, qtbot):
    gm = launch(CAMPAIGN)
    typist = QTimer(gm.window, interval=50)
    typist.timeout.connect(lambda: rename(gm, f"{gm.campaign.name[-150:]}x"))
    typist.start()

    def kept():
        (campaign,) = left_by_a_power_cut(gm, tmp_path / "left") or [CAMPAIGN]
        return campaign.name.endswith("x")

    assert not kept()
    qtbot.waitUntil(kept)
    typist.stop()


def test_a_running_fight_in_an_unsaved_campaign_is_offered_back(launch):
    gm = launch(CAMPAIGN)
    gm.go("combat", "fight")
    gm.workspace.edit(
        "Next Turn", lambda c: put_fight(c, play(c.fights[0], [NextTurn()], gm.workspace.roller))
    )
    place = gm.workspace.place()
    crash(gm)
    again = started(launch)
    again.click("Recover")
    assert (again.campaign, again.workspace.place()) == (gm.campaign, place)
    assert again.window.isWindowModified()
    crash(again)
    assert [orphan.load() for orphan in orphans(gm.workspace.data_folder)] == [gm.campaign]


@pytest.mark.parametrize("named", [False, True])
def test_recovered_work_saves_to_its_own_file(launch, path, named):
    gm = started(launch, path)
    rename(gm, "Fen")
    crash(gm)
    again = started(launch, path if named else None)
    again.click("Recover")
    again.press("Ctrl+S")
    assert load_campaign(path).name == "Fen"
    crash(again)
    assert orphans(gm.workspace.data_folder) == []


def test_recovered_work_does_not_overwrite_a_file_that_changed_meanwhile(launch, path):
    gm = started(launch, path)
    rename(gm, "Fen")
    crash(gm)
    save_campaign(replace(CAMPAIGN, name="Theirs"), path)
    again = started(launch)
    again.click("Recover")
    again.press("Ctrl+S")
    assert "Another program changed" in again.texts()
    again.click("Cancel")


def test_work_that_is_put_off_waits_on_the_start_page_and_discarding_keeps_a_backup(launch):
    gm = launch(CAMPAIGN)
    rename(gm, "Fen")
    crash(gm)
    again = started(launch)
    again.click("Not now")
    assert "Unsaved work on “Fen”" in again.texts()
    again.click("Discard")
    assert "Unsaved work" not in again.texts()
    again.click("Backups…")
    again.click("Restore everything")
    assert again.campaign == gm.campaign


def test_the_gm_is_told_when_recovery_cannot_be_written(launch, qtbot):
    gm = launch(CAMPAIGN)
    gm.workspace.data_folder.parent.mkdir(exist_ok=True)
    gm.workspace.data_folder.write_text("A file where the folder should be.")
    rename(gm, "Fen")
    qtbot.waitUntil(lambda: "crash recovery are not working" in gm.notice)


def test_scenario_02_a_campaign_cut_short_is_named_left_alone_and_its_backup_offered(launch, path):
    gm = started(launch, path)
    rename(gm, "Fen")
    gm.press("Ctrl+S")
    gm.window.close()
    path.write_bytes(cut := path.read_bytes()[:3000])
    again = started(launch)
    assert "“a.fragments” cannot be opened" in again.texts()
    assert "cut short" in again.texts()
    again.click("Open the backup")
    assert (again.campaign, again.workspace.document.path) == (gm.campaign, None)
    assert path.read_bytes() == cut


def test_scenario_03_a_boss_that_was_never_saved_comes_back_after_a_restart(launch, path):
    gm = started(launch, path)
    gm.workspace.edit("Add", lambda campaign: put_creature(campaign, BOSS))
    delete(gm, "Boss")
    for number in range(8):
        rename(gm, f"Night {number}")
        gm.press("Ctrl+S")
    gm.window.close()

    again = started(launch)
    again.run("file.backups")
    for name in ("Backups", "Creatures in the backup"):
        QAbstractItemModelTester(again.find(name).model(), again.dialog)
    again.press(*["Down"] * again.rows("Backups", 1).index("Before a deletion"))
    assert again.rows("Creatures in the backup")[:2] == ["Deleted since", "Boss"]
    again.click("Restore this creature")
    assert (again.creature("Boss"), again.campaign.name) == (BOSS, "Night 7")
    again.press("Ctrl+Z")
    assert "Boss" not in again.campaign.creature_by_id


def test_restoring_everything_is_one_undoable_edit_that_enter_does_not_make(launch, path):
    gm = started(launch, path)
    rename(gm, "Fen")
    gm.run("file.backups")
    gm.press("Return")
    gm.fill("Search its creatures", "wol", then="Return")
    assert gm.rows("Creatures in the backup") == ["Unchanged", "Wolf"]
    assert gm.campaign.name == "Fen"
    gm.click("Restore everything")
    assert (gm.campaign, gm.workspace.document.path) == (CAMPAIGN, path)
    gm.press("Ctrl+Z")
    assert gm.campaign.name == "Fen"


def test_another_campaigns_backup_opens_only_as_a_copy(launch, path):
    gm = started(launch, path)
    gm.run("file.new")
    gm.run("file.backups")
    gm.find("Campaign").setCurrentIndex(1)
    assert not gm.find("Restore everything").isEnabled()
    gm.click("Open as a copy")
    assert (gm.campaign, gm.workspace.document.path) == (CAMPAIGN, None)


def test_deletions_in_a_row_share_a_backup_whose_file_opens_as_a_copy(launch):
    gm = launch(CAMPAIGN)
    delete(gm, "wolf")
    delete(gm, "lucja")
    session_of(gm.workspace).net.flush()
    (backup,) = all_backups(gm.workspace.data_folder)
    assert backup.reason is Reason.DELETION
    gm.workspace.open_file(backup.path)
    gm.click("Don't save")
    assert (gm.campaign, gm.workspace.document.path) == (CAMPAIGN, None)
