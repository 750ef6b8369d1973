import os
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage import recovery
from fragments_desktop.storage.campaign_file import decode_campaign
from fragments_desktop.storage.recovery import Context, Recovery, orphans
from fragments_desktop.storage.snapshots import changes_since, encode_gently, with_changes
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
    context = Context(os.fsencode(tmp_path / "山田.fragments"), "12-ab", ("combat", "fight", ""))
    window.write(SMALL, context)
    assert orphans(tmp_path) == []
    orphan = after_a_crash(window, tmp_path)
    assert (orphan.name, orphan.load(), orphan.context) == ("Everything", SMALL, context)
    orphan.remove()
    assert list((tmp_path / "recovery").iterdir()) == []


def test_a_small_edit_rewrites_little(window, tmp_path):
    window.write(LARGE, Context())
    (base,) = tmp_path.glob("recovery/*/base-*")
    edited = put_creature(LARGE, replace(WOLVES[250], notes="Limps."))
    window.write(edited, Context())
    assert base.with_name("state.json").stat().st_size < base.stat().st_size / 50
    assert after_a_crash(window, tmp_path).load() == edited


@pytest.mark.parametrize("failing", ["base", "state"])
def test_a_write_that_fails_leaves_the_one_before(window, tmp_path, monkeypatch, failing):
    def write(path, data, real=recovery.write_atomically):
        if path.name.startswith(failing):
            raise InputError("Full.")
        real(path, data)

    window.write(SMALL, Context())
    monkeypatch.setattr(recovery, "write_atomically", write)
    with pytest.raises(InputError, match="Full"):
        window.write(LARGE, Context())
    assert after_a_crash(window, tmp_path).load() == SMALL


def test_many_changes_make_a_new_base(window, tmp_path):
    window.write(SMALL, Context())
    window.write(LARGE, Context())
    (base,) = tmp_path.glob("recovery/*/base-*")
    assert decode_campaign(base.read_bytes()) == LARGE


@pytest.mark.skipif(os.name == "nt", reason="an open lock file cannot be deleted")
def test_it_starts_again_if_its_folder_is_cleaned_away(window, tmp_path):
    window.write(SMALL, Context())
    shutil.rmtree(tmp_path / "recovery")
    window.write(SMALL, Context())
    assert orphans(tmp_path) == []
    assert after_a_crash(window, tmp_path).load() == SMALL


def test_a_campaign_that_could_not_be_saved_still_comes_back(window, tmp_path):
    dangling = replace(SMALL, creatures=())
    window.write(dangling, Context())
    assert after_a_crash(window, tmp_path).load() == dangling


@given(st.lists(st.tuples(st.integers(0, 9), st.booleans()), max_size=12))
def test_changes_and_their_base_make_the_campaign_again(picks):
    base = replace(SMALL, creatures=WOLVES[:10])
    creatures = tuple(replace(WOLVES[n], hp=1) if edited else WOLVES[n] for n, edited in picks)
    campaign = replace(base, name="Later", creatures=creatures, notes=())
    changes, order = changes_since(base, campaign)
    assert len(changes.creatures) == sum(edited for _, edited in picks)
    assert (
        with_changes(base, decode_campaign(encode_gently(changes), whole=False), order) == campaign
    )
