"""Maps and their pictures through a crash, a restore and the clipboard."""

import shutil
from pathlib import Path

from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.maps import put_map, remove_maps
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.storage.backups import all_backups
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.ui.files.session import session_of
from fragments_desktop.ui.workspace import Selection
from tests.storage.everything import CAVE, PICTURE
from tests.ui.files_steps import crash, started

CAMPAIGN = put_map(Campaign(name="Fen"), CAVE, PICTURE)


def test_a_map_that_was_never_saved_outlives_a_crash(launch):
    gm = launch(Campaign(name="Fen"))
    gm.workspace.edit("Add a map", lambda campaign: put_map(campaign, CAVE, PICTURE))
    crash(gm)
    gm = started(launch)
    gm.click("Recover")
    assert gm.campaign == CAMPAIGN


def test_a_picture_that_has_left_the_file_comes_back_from_a_backup(launch, path):
    gm = started(launch, path)
    gm.workspace.edit("Delete", lambda campaign: remove_maps(campaign, ["cave"]))
    gm.press("Ctrl+S")
    assert load_campaign(path).pictures == ()
    gm.window.close()
    gm = started(launch, path)
    gm.run("file.backups")
    gm.find("Backups").setFocus()
    gm.press("Down", "Down", "Down")
    gm.click("Restore everything")
    assert gm.campaign == CAMPAIGN


def test_a_backup_that_was_moved_alone_says_that_its_picture_is_missing(launch, path, tmp_path):
    gm = started(launch, path)
    session_of(gm.workspace).net.flush()
    (backup,) = all_backups(gm.workspace.data_folder)
    gm.workspace.open_file(Path(shutil.copy(backup.path, tmp_path)))
    assert (gm.campaign.maps, gm.notice.split(".")[0]) == ((CAVE,), "1 picture is missing")


def test_a_copied_map_is_pasted_with_its_picture_and_pasted_again_is_a_copy(launch):
    gm = launch(CAMPAIGN)
    gm.workspace.selection = lambda: Selection(maps=("cave",))
    gm.run("exchange.copy")
    other = launch(Campaign())
    for _ in range(2):
        other.run("exchange.paste")
    QApplication.clipboard().clear()
    assert [each.name for each in other.campaign.maps] == ["The Cave", "The Cave 2"]
    assert other.campaign.pictures == (PICTURE,)
