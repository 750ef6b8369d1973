from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature, remove_creatures
from fragments_desktop.campaign.library_edits import put_entry, remove_entry
from fragments_desktop.storage import backups
from fragments_desktop.storage.backups import Reason, all_shelves, shelf_for
from fragments_desktop.storage.campaign_file import encode_campaign
from fragments_desktop.storage.integrity import check_campaign
from fragments_desktop.storage.restoring import restore_creature
from tests.storage.everything import everything

CAMPAIGN = everything()
START = datetime(2026, 3, 1, 19, 0, tzinfo=UTC)


@pytest.fixture
def shelf(tmp_path):
    return shelf_for(tmp_path, tmp_path / "a.fragments")


def add(shelf, text, minutes, reason=Reason.SAVED):
    shelf.add(str(text).encode(), reason, START + timedelta(minutes=minutes))


def held(shelf):
    return [backup.path.read_text() for backup in shelf.backups()]


def test_scenario_03_the_last_copy_of_the_boss_outlives_an_hour_of_saves_and_weeks_more(shelf):
    add(shelf, "no boss yet", 0)
    add(shelf, "boss", 1, Reason.DELETION)
    for minute in range(2, 62):
        add(shelf, minute, minute)
    add(shelf, "three weeks on", 21 * 24 * 60)
    assert held(shelf) == ["three weeks on", "61", "60", "boss", "no boss yet"]


def test_backups_get_sparser_with_age(shelf):
    for hour in range(0, 30 * 24, 6):
        add(shelf, hour, hour * 60)
    now = START + timedelta(days=30)
    weeks = [(now - backup.time).days // 7 for backup in shelf.backups()]
    assert weeks.count(0) >= 14
    assert 1 <= weeks.count(3) <= 4
    assert held(shelf)[-1] == "0"


def test_the_same_contents_are_not_kept_twice_in_a_row(shelf):
    for minute, reason in enumerate((Reason.SAVED, Reason.OPENED, Reason.DELETION, Reason.SAVED)):
        add(shelf, "same", minute, reason)
    assert [backup.reason for backup in shelf.backups()] == [Reason.DELETION, Reason.SAVED]


def test_the_cap_takes_old_routine_backups_first_and_never_the_newest(shelf, monkeypatch):
    monkeypatch.setattr(backups, "CAMPAIGN_CAP_BYTES", 4)
    for number in range(7):
        add(shelf, number, number * 15, Reason.DELETION if number == 1 else Reason.SAVED)
    assert held(shelf) == ["6", "5", "4", "1"]
    add(shelf, "over the cap alone", 200)
    assert held(shelf) == ["over the cap alone", "6", "5"]


def test_the_cap_on_all_campaigns_leaves_each_its_newest(shelf, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "TOTAL_CAP_BYTES", 3)
    other = shelf_for(tmp_path, tmp_path / "elsewhere" / "a.fragments")
    for number, each in enumerate((shelf, shelf, other, other, other)):
        add(each, number, number * 15)
    assert (held(shelf), held(other)) == (["1"], ["4", "3"])
    assert all_shelves(tmp_path) == [other, shelf]


def test_files_that_are_not_backups_are_left_alone(shelf, monkeypatch):
    monkeypatch.setattr(backups, "CAMPAIGN_CAP_BYTES", 0)
    add(shelf, 0, 0)
    (mine := shelf.folder / "keep this.fragments").write_text("mine")
    for number in range(1, 6):
        add(shelf, number, number)
    assert mine.read_text() == "mine"


def test_scenario_02_the_newest_backup_that_opens_is_the_one_offered(shelf):
    add(shelf, encode_campaign(CAMPAIGN).decode(), 0)
    add(shelf, encode_campaign(replace(CAMPAIGN, name="No")).decode(), 20, Reason.DISCARDED)
    add(shelf, '{"format": "fragm', 40)
    assert shelf.newest_sound()[1] == CAMPAIGN


def test_a_restored_creature_brings_its_entries_and_rejoins_its_encounters():
    hero = CAMPAIGN.creature_by_id["lucja"]
    now = remove_entry(remove_creatures(CAMPAIGN, ["lucja"]), CAMPAIGN.library.by_id["brute"])
    now = put_entry(now, replace(now.library.by_id["climb"], name="Clamber"))
    now = put_creature(now, replace(now.creature_by_id["wolf"], name="Łucja"))
    restored = restore_creature(now, CAMPAIGN, hero)
    check_campaign(restored)
    back = restored.creature_by_id["lucja"]
    assert (back.name, back.feats, back.effects[1].target) == ("Łucja 2", hero.feats, "Clamber")
    assert set(restored.encounters[0].members) == set(CAMPAIGN.encounters[0].members)
