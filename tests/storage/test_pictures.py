"""Pictures in the campaign file, in backups and in recovery."""

import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import model
from fragments_desktop.campaign.map import Backdrop
from fragments_desktop.campaign.maps import put_map, remove_maps
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage import backups, picture_folder
from fragments_desktop.storage.backups import Reason, Shelf
from fragments_desktop.storage.campaign_file import (
    decode_campaign,
    encode_campaign,
    load_campaign,
    wrapped,
)
from fragments_desktop.storage.json_records import encode_record
from fragments_desktop.storage.recovery import Context, Recovery, orphans
from tests.storage.everything import CAVE, PICTURE, everything, png

FILE = Path("a.fragments")
OTHER = Picture.of(png() + bytes(50_000))


def showing(campaign, picture, key="cave"):
    return put_map(
        campaign, replace(CAVE, id=key, backdrop=Backdrop(picture.id, 5.0, 3.0)), picture
    )


FIRST = showing(Campaign(), PICTURE)
SECOND = showing(Campaign(), OTHER)
BOTH = showing(FIRST, OTHER, "den")


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path, "a1")


@pytest.fixture
def written(monkeypatch):
    """The id of each picture as it is written."""
    names, write = [], picture_folder.write_atomically

    def noting(path, data):
        names.append(path.name)
        write(path, data)

    monkeypatch.setattr(picture_folder, "write_atomically", noting)
    return names


def stored(folder):
    return {path.name for path in folder.glob("*/*/pictures/*")}


def test_a_picture_is_stored_once_and_leaves_the_file_with_its_last_map():
    campaign = showing(BOTH, PICTURE, "copy")
    for gone, left in (("cave", (PICTURE, OTHER)), ("copy", (OTHER,)), ("den", ())):
        campaign = remove_maps(campaign, [gone])
        assert decode_campaign(encode_campaign(campaign)).pictures == left


def test_a_running_fight_keeps_the_picture_of_a_deleted_map():
    campaign = remove_maps(replace(everything(), attachments=()), ["cave"])
    fighting = replace(campaign, fights=(replace(campaign.fights[0], backdrop=CAVE.backdrop),))
    assert decode_campaign(encode_campaign(fighting)).pictures == (PICTURE,)
    assert decode_campaign(encode_campaign(replace(campaign, fights=()))).pictures == ()


def test_the_quick_way_with_pictures_is_only_quicker():
    assert [*Campaign.__struct_fields__][-1] == "pictures"
    campaign = showing(BOTH, Picture("0" * 32), "lost")
    data = encode_campaign(campaign)
    assert data == encode_record(wrapped(campaign))
    for same in (data, data.replace(b"\n", b"\r\n"), json.dumps(json.loads(data)).encode()):
        assert decode_campaign(same) == campaign


def test_only_pictures_that_are_shown_count_toward_the_limit(monkeypatch):
    monkeypatch.setattr(model, "MAX_ALL_PICTURES_BYTES", len(OTHER.data))
    assert showing(FIRST, OTHER).shown_pictures() == (OTHER,)
    with pytest.raises(InputError, match="MB of pictures"):
        showing(FIRST, OTHER, "den")


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"maps": ()}, "Encounter “The Den”: no map has the id “cave”"),
        ({"maps": (CAVE, CAVE)}, "Maps “The Cave” and “The Cave” have the same id"),
        ({"pictures": ()}, "“The Cave”.*no picture has the id"),
        ({"pictures": (PICTURE, PICTURE)}, "Two pictures have the same id"),
        ({"pictures": (replace(PICTURE, data=OTHER.data),)}, f"needs the id “{OTHER.id}”"),
        ({"pictures": (replace(PICTURE, data=png(30_000)),)}, "is 30,000 × 2 pixels"),
        ({"pictures": (replace(PICTURE, id="../a"),)}, r"pictures\[0\].id"),
    ],
)
def test_a_file_whose_maps_or_pictures_do_not_add_up_is_refused(change, problem):
    with pytest.raises(InputError, match=problem):
        decode_campaign(encode_record(wrapped(replace(everything(), **change))))


def test_backups_write_a_picture_once_and_lose_no_history_to_it(shelf, monkeypatch, written):
    monkeypatch.setattr(backups, "CAMPAIGN_CAP_BYTES", len(OTHER.data))
    versions = [replace(SECOND, name=str(number)) for number in range(6)]
    for version in versions:
        shelf.add(encode_campaign(version), Reason.SAVED, FILE)
    assert [backup.load() for backup in shelf.backups()] == versions[::-1]
    assert written == [OTHER.id]
    assert load_campaign(shelf.backups()[0].path) == versions[-1]


def test_a_picture_goes_only_with_the_last_backup_that_needs_it(shelf, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "CAMPAIGN_CAP_BYTES", 0)
    shelf.add_campaign(BOTH, Reason.SAVED, FILE)
    shelf.add_campaign(FIRST, Reason.SAVED, FILE)
    for name, left in zip("abc", ({PICTURE.id, OTHER.id}, {PICTURE.id}, set()), strict=True):
        shelf.add_campaign(Campaign(name=name), Reason.SAVED, FILE)
        assert stored(tmp_path) == left


def test_a_damaged_picture_costs_only_itself_and_the_next_backup_mends_it(shelf):
    shelf.add_campaign(BOTH, Reason.SAVED, FILE)
    (backup,) = shelf.backups()
    (backup.path.parent / "pictures" / OTHER.id).write_bytes(bytes(len(OTHER.data)))
    assert backup.load() == replace(BOTH, pictures=(PICTURE, Picture(OTHER.id)))
    assert backup.load(at_hand=[OTHER]) == BOTH
    shelf.add_campaign(BOTH, Reason.SAVED, FILE)
    assert backup.load() == BOTH


def test_a_backup_that_was_moved_alone_opens_and_takes_its_pictures_back(shelf, tmp_path):
    shelf.add_campaign(FIRST, Reason.SAVED, FILE)
    moved = load_campaign(Path(shutil.copy(shelf.backups()[0].path, tmp_path)))
    assert (moved.maps, moved.missing_pictures()) == (FIRST.maps, 1)
    assert showing(moved, PICTURE) == FIRST


def test_recovery_writes_a_picture_once_and_keeps_only_what_it_needs(tmp_path, written):
    window = Recovery(tmp_path)
    for campaign in (FIRST, BOTH, replace(BOTH, name="Edited"), SECOND):
        window.write(campaign, Context())
    window.abandon()
    assert (written, stored(tmp_path)) == ([PICTURE.id, OTHER.id], {OTHER.id})
    assert orphans(tmp_path)[0].load() == SECOND


def test_recovery_copies_no_picture_that_a_backup_has_and_outlives_it(shelf, tmp_path, written):
    shelf.add_campaign(SECOND, Reason.OPENED, FILE)
    window = Recovery(tmp_path)
    window.write(SECOND, Context())
    window.abandon()
    shutil.rmtree(tmp_path / "backups")
    assert (written, orphans(tmp_path)[0].load()) == ([OTHER.id], SECOND)
