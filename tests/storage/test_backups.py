import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature, remove_creatures
from fragments_desktop.campaign.library_edits import put_entry, remove_entries
from fragments_desktop.storage import backups, json_records
from fragments_desktop.storage.backups import Reason, Shelf, all_backups, shelf_for
from fragments_desktop.storage.campaign_file import encode_campaign
from fragments_desktop.storage.integrity import check_campaign
from fragments_desktop.storage.restoring import restore_creature
from tests.cases import DATA
from tests.storage.everything import everything

CAMPAIGN = everything()
FILE, COPY = Path("games", "a.fragments"), Path("stick", "a.fragments")


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "MOST_ROUTINE", 10)
    return Shelf(tmp_path, "a1")


def add(shelf, *texts, reason=Reason.SAVED, source=FILE):
    for text in texts:
        shelf.add(str(text).encode(), reason, source)


def held(shelf):
    return [backup.path.read_text() for backup in shelf.backups()]


def test_scenario_03_the_last_copy_of_the_boss_outlives_any_number_of_saves(shelf):
    add(shelf, "boss", reason=Reason.DELETION)
    add(shelf, *range(40))
    assert "boss" in held(shelf)


def test_backups_get_sparser_the_further_back_they_are(shelf):
    add(shelf, *range(100))
    kept = list(map(int, held(shelf)))
    assert (len(kept), kept[:5], kept[-1]) == (10, [99, 98, 97, 96, 95], 0)
    assert kept[5] > 80 > kept[8] > 20


@pytest.mark.parametrize("hours", [-2, 24 * 365])
def test_scenario_34_a_jump_of_the_clock_changes_neither_order_nor_thinning(
    shelf, tmp_path, monkeypatch, hours
):
    steady = Shelf(tmp_path / "steady", "a1")
    add(steady, *range(14))
    add(shelf, *range(9))
    later = datetime.now(UTC) + timedelta(hours=hours)
    clock = SimpleNamespace(now=lambda _: later, fromisoformat=datetime.fromisoformat)
    monkeypatch.setattr(backups, "datetime", clock)
    add(shelf, *range(9, 14))
    assert (shelf.backups()[0].time, held(shelf)[0]) == (later, "13")
    assert held(shelf) == held(steady)


def test_a_copy_shares_the_history_and_never_thins_the_originals(shelf):
    add(shelf, *"abcde")
    add(shelf, *range(30), source=COPY)
    assert held(shelf)[-5:] == [*"edcba"]


def test_a_campaign_is_known_by_its_id_else_its_contents_else_its_path(shelf, tmp_path):
    add(shelf, "no id")
    assert shelf_for(tmp_path, COPY, encode_campaign(CAMPAIGN, "a1")) == shelf
    assert shelf_for(tmp_path, FILE, encode_campaign(CAMPAIGN, "b2")).backups() == []
    assert shelf_for(tmp_path, COPY, b"no id") == shelf
    assert shelf_for(tmp_path, FILE, b"damaged") == shelf
    assert shelf_for(tmp_path, COPY, b'{"id": "../a1"}').campaign_id.isalnum()


def test_the_first_releases_backups_follow_their_campaign_and_are_not_thinned(shelf, tmp_path):
    shutil.copytree(DATA / "release-1", tmp_path, dirs_exist_ok=True)
    old = all_backups(tmp_path)
    assert [backup.load().name for backup in old] == ["The Fen", "Earlier", "Never saved"]
    renamed = shelf_for(tmp_path, FILE, old[0].path.read_bytes())
    add(renamed, *range(15))
    assert renamed.backups()[10:] == old[:2]


def test_the_same_contents_are_not_kept_twice_in_a_row_unless_the_first_is_damaged(shelf):
    for reason in (Reason.SAVED, Reason.OPENED, Reason.DELETION, Reason.SAVED):
        add(shelf, "same", reason=reason)
    assert [backup.reason for backup in shelf.backups()] == [Reason.DELETION, Reason.SAVED]
    shelf.backups()[0].path.write_text("")
    add(shelf, "same", reason=Reason.DISCARDED)
    assert held(shelf)[0] == "same"


def test_the_cap_takes_old_routine_backups_first_and_never_the_newest(shelf, monkeypatch):
    monkeypatch.setattr(backups, "CAMPAIGN_CAP_BYTES", 4)
    for number in range(7):
        add(shelf, number, reason=Reason.DELETION if number == 1 else Reason.SAVED)
    assert held(shelf) == ["6", "5", "4", "1"]
    add(shelf, "over the cap alone")
    assert held(shelf) == ["over the cap alone", "6", "5"]


def test_the_cap_on_all_campaigns_leaves_each_its_newest(shelf, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "TOTAL_CAP_BYTES", 3)
    add(shelf, 0, 1)
    add(other := Shelf(tmp_path, "b2"), 2, 3, 4)
    assert (held(shelf), held(other)) == (["1"], ["4", "3"])


def test_files_that_are_not_backups_are_left_alone(shelf, monkeypatch):
    monkeypatch.setattr(backups, "CAMPAIGN_CAP_BYTES", 0)
    add(shelf, 0)
    (mine := shelf.backups()[0].path.with_name("keep this.fragments")).write_text("mine")
    add(shelf, *range(1, 6))
    assert mine.read_text() == "mine"


def test_scenario_02_the_newest_backup_of_that_file_that_opens_is_the_one_offered(shelf):
    other = encode_campaign(replace(CAMPAIGN, name="No")).decode()
    add(shelf, encode_campaign(CAMPAIGN).decode())
    add(shelf, other, reason=Reason.DISCARDED)
    add(shelf, '{"format": "fragm')
    add(shelf, other, source=COPY)
    assert shelf.newest_sound(FILE)[1] == CAMPAIGN


def test_the_backup_of_a_campaign_too_large_to_save_opens(shelf, monkeypatch):
    add(shelf, encode_campaign(CAMPAIGN).decode(), reason=Reason.DISCARDED)
    monkeypatch.setattr(json_records, "MAX_FILE_BYTES", 100)
    assert shelf.backups()[0].load() == CAMPAIGN


def test_a_restored_creature_brings_its_entries_and_rejoins_its_encounters():
    hero = CAMPAIGN.creature_by_id["lucja"]
    now = remove_entries(remove_creatures(CAMPAIGN, ["lucja"]), [CAMPAIGN.library.by_id["brute"]])
    now = put_entry(now, replace(now.library.by_id["climb"], name="Clamber"))
    now = put_creature(now, replace(now.creature_by_id["wolf"], name="Łucja"))
    restored = restore_creature(now, CAMPAIGN, hero)
    check_campaign(restored)
    back = restored.creature_by_id["lucja"]
    assert (back.name, back.feats, back.effects[1].target) == ("Łucja 2", hero.feats, "climb")
    assert restored.statistics(back).skills["Clamber"].advantage == 1
    assert set(restored.encounters[0].members) == set(CAMPAIGN.encounters[0].members)
