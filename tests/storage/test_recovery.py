import os
import shutil
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.storage import json_records, recovery
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.recovery import Context, Recovery, orphans
from tests.cases import DATA
from tests.storage.everything import everything

SMALL = everything()
WOLVES = tuple(replace(SMALL.creatures[1], id=str(number)) for number in range(500))
LARGE = replace(SMALL, creatures=SMALL.creatures + WOLVES)


@pytest.fixture
def window(tmp_path):
    made = Recovery(tmp_path)
    yield made
    made.abandon()


def after_a_crash(window, folder):
    window.abandon()
    (orphan,) = orphans(folder)
    return orphan


def test_unsaved_work_is_offered_only_once_its_window_has_gone(window, tmp_path):
    context = Context(
        os.fsencode(tmp_path / "山田.fragments"), "12-ab", ("combat", "fight", ""), "a1"
    )
    window.write(SMALL, context)
    assert orphans(tmp_path) == []
    orphan = after_a_crash(window, tmp_path)
    assert (orphan.name, orphan.load(), orphan.context) == ("Everything", SMALL, context)
    orphan.remove()
    assert list((tmp_path / "recovery").iterdir()) == []


def test_a_write_that_fails_leaves_the_one_before(window, tmp_path, monkeypatch):
    def full(*_):
        raise InputError("Full.")

    window.write(LARGE, Context())
    monkeypatch.setattr(recovery, "write_atomically", full)
    with pytest.raises(InputError, match="Full"):
        window.write(SMALL, Context())
    assert after_a_crash(window, tmp_path).load() == LARGE


@pytest.mark.skipif(os.name == "nt", reason="an open lock file cannot be deleted")
def test_it_starts_again_if_its_folder_is_cleaned_away(window, tmp_path):
    window.write(SMALL, Context())
    shutil.rmtree(tmp_path / "recovery")
    window.write(SMALL, Context())
    assert orphans(tmp_path) == []
    assert after_a_crash(window, tmp_path).load() == SMALL


def test_a_campaign_that_could_not_be_saved_still_comes_back(window, tmp_path, monkeypatch):
    monkeypatch.setattr(json_records, "MAX_FILE_BYTES", 100)
    dangling = replace(SMALL, creatures=())
    window.write(dangling, Context())
    assert after_a_crash(window, tmp_path).load() == dangling


def test_scenario_34_the_last_work_is_offered_first_though_the_clock_went_back(
    window, tmp_path, monkeypatch
):
    window.write(SMALL, Context())
    window.abandon()
    past = datetime(2001, 1, 1, tzinfo=UTC)
    monkeypatch.setattr(recovery, "datetime", SimpleNamespace(now=lambda _: past))
    window.write(replace(SMALL, name="Later"), Context())
    window.abandon()
    assert [orphan.name for orphan in orphans(tmp_path)] == ["Later", "Everything"]


def test_what_the_first_release_left_comes_back_whole(tmp_path):
    shutil.copytree(DATA / "release-1", tmp_path, dirs_exist_ok=True)
    (orphan,) = orphans(tmp_path)
    campaign, base = orphan.load(), load_campaign(next(orphan.folder.glob("base-*")))
    assert [creature.name for creature in campaign.creatures] == ["Łucja", "Wolf", "Cub"]
    assert (campaign.name, campaign.creatures[1].hp, campaign.notes) == ("Unsaved", 7, ())
    assert (campaign.library, len(campaign.fights)) == (base.library, 1)
    assert orphan.context.path.name == "fen.fragments"
