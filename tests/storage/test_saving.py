import errno
import os
import stat
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.model import MAX_NOTES, Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage import json_records
from fragments_desktop.storage.atomic import same_file, write_atomically
from fragments_desktop.storage.backups import Reason, all_backups
from fragments_desktop.storage.campaign_file import load_campaign, refuse_campaign_file
from fragments_desktop.storage.claim import ChangedOnDiskError, Claim
from fragments_desktop.storage.editing import edit_file
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.storage.folders import data_folder
from fragments_desktop.storage.locks import LockedError
from tests.programs import python
from tests.saving import save_campaign
from tests.storage.everything import everything, png

CAMPAIGN = everything()
NEW = replace(CAMPAIGN, name="New")
windows = pytest.mark.skipif(sys.platform != "win32", reason="about Windows")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and links")


def names(path):
    return sorted(each.name for each in path.parent.iterdir())


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def test_scenario_01_a_kill_during_a_save_leaves_the_old_or_the_new_file():
    count = "25" if sys.platform == "linux" else "4"
    done = python("-m", "tests.storage.kills", count)
    assert done.stdout.startswith("0 "), done.stderr


@posix
def test_scenario_01_a_disk_that_fills_half_way_leaves_the_old_file(path):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(InputError, match="the disk does not take"):
            save_campaign(NEW, path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (load_campaign(path), names(path)) == (CAMPAIGN, [path.name])


@pytest.mark.parametrize(
    "step",
    [(Path, "open"), (os, "fsync"), (Path, "read_bytes"), (Path, "replace")],
    ids=lambda step: step[1],
)
@pytest.mark.parametrize(
    ("code", "cause"),
    [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only"), (errno.EIO, "unplugged")],
)
def test_a_failure_at_any_step_says_why_and_leaves_the_old_file(path, step, code, cause):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(*step, failing(code))
        patch.setattr(sys, "platform", "linux" if os.name == "posix" else sys.platform)
        with pytest.raises(InputError, match=f"a.fragments.*{cause}"):
            save_campaign(NEW, path)
    assert (load_campaign(path), names(path)) == (CAMPAIGN, [path.name])


def test_bytes_that_do_not_read_back_never_replace_the_file(path, monkeypatch):
    monkeypatch.setattr(Path, "read_bytes", lambda _: b"noise")
    with pytest.raises(InputError, match="gave back something other"):
        save_campaign(NEW, path)
    assert load_campaign(path) == CAMPAIGN


@pytest.mark.skipif(sys.platform != "linux", reason="watches fsync")
def test_the_data_is_synced_before_the_rename_and_the_folder_after(path, monkeypatch):
    seen = []

    def sync(descriptor):
        seen.append((stat.S_ISDIR(os.fstat(descriptor).st_mode), load_campaign(path).name))
        if len(seen) == 2:
            raise OSError(errno.EIO, "")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(InputError, match="drive failed"):
        save_campaign(NEW, path)
    assert seen == [(False, CAMPAIGN.name), (True, NEW.name)]


@windows
def test_windows_is_never_asked_to_flush_a_folder(path, monkeypatch):
    """It would open a drive's root, and then refuse."""
    monkeypatch.setattr(os, "open", failing(errno.EBADF))
    save_campaign(NEW, path)
    assert load_campaign(path) == NEW


@windows
def test_the_lock_file_is_hidden_on_windows(path):
    with Claim(path):
        [lock] = path.parent.glob("*.lock")
        assert lock.stat().st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    assert names(path) == [path.name]


def test_a_drive_with_no_modes_and_no_sync_still_takes_a_save(path, monkeypatch):
    monkeypatch.setattr(Path, "chmod", failing(errno.EPERM))
    monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
    save_campaign(NEW, path)
    assert load_campaign(path) == NEW


@pytest.mark.skipif(not hasattr(os, "setxattr"), reason="Linux only")
def test_a_save_keeps_extended_attributes_and_moves_the_time_on(path):
    try:
        os.setxattr(path, "user.xdg.tags", b"Fridays")
    except OSError:
        pytest.skip("This drive has no extended attributes")
    os.utime(path, (1e9, 1e9))
    save_campaign(NEW, path)
    assert os.getxattr(path, "user.xdg.tags") == b"Fridays"
    assert path.stat().st_mtime > 1e9


@posix
def test_a_save_keeps_permissions_and_follows_a_symlink(path):
    path.chmod(0o640)
    link = path.with_name("link.fragments")
    link.symlink_to(path.name)
    save_campaign(NEW, link)
    assert link.is_symlink()
    assert (load_campaign(path), stat.S_IMODE(path.stat().st_mode)) == (NEW, 0o640)


def test_a_read_only_file_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(InputError, match="read-only"):
        save_campaign(NEW, path)
    assert load_campaign(path) == CAMPAIGN


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    write_atomically(pipe, b"hello")
    assert (os.read(reader, 9), pipe.is_fifo()) == (b"hello", True)
    os.close(reader)


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(InputError, match="folder is not there"):
        save_campaign(NEW, tmp_path / "stick" / "a.fragments")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"level": 101}, "“Łucja”, .*level: must be at most 100"),
        ({"feats": ("gone",)}, "“Łucja”: the Library has no Feat"),
        ({"notes": "\ud800"}, "broken character"),
        ({"portrait": png(50_000, 50_000)}, "“Łucja”: its portrait is 50000 × 50000"),
    ],
)
def test_what_would_not_open_is_not_saved(path, change, message):
    broken = replace(
        CAMPAIGN, creatures=(replace(CAMPAIGN.creatures[0], **change), *CAMPAIGN.creatures[1:])
    )
    with pytest.raises(InputError, match=message):
        save_campaign(broken, path)
    assert load_campaign(path) == CAMPAIGN


def test_a_campaign_over_the_size_limit_is_not_saved(path, monkeypatch):
    monkeypatch.setattr(json_records, "MAX_FILE_BYTES", path.stat().st_size)
    with pytest.raises(InputError, match="larger than the limit"):
        save_campaign(replace(CAMPAIGN, name="A longer name than before"), path)


def test_an_edit_past_a_count_is_refused_as_it_is_made():
    with pytest.raises(InputError, match="at most 10,000 notes"):
        replace(Campaign(), notes=CAMPAIGN.notes * (MAX_NOTES + 1))


def test_a_claimed_file_can_be_read_but_not_edited(path):
    with Claim(path):
        with pytest.raises(LockedError, match="open in another Fragments window"):
            edit_file(path, lambda _: NEW)
        assert load_campaign(path) == CAMPAIGN
    edit_file(path, lambda _: NEW)
    assert (load_campaign(path), names(path)) == (NEW, [path.name])


@posix
def test_a_symlink_does_not_get_past_a_claim(path):
    (link := path.with_name("link")).symlink_to(path)
    with Claim(path), pytest.raises(LockedError):
        Claim(link)


def test_what_a_crash_left_behind_stops_nobody_and_is_cleared(path):
    script = (
        "import os, sys, pathlib; from fragments_desktop.storage.editing import edit_file;"
        "import fragments_desktop.storage.backups as b; b.Shelf.add = lambda *_: None;"
        "pathlib.Path.replace = lambda *_: os._exit(1);"
        "edit_file(pathlib.Path(sys.argv[1]), lambda campaign: type(campaign)())"
    )
    python("-c", script, path)
    assert len(names(path)) == 3
    edit_file(path, lambda _: NEW)
    assert (load_campaign(path), names(path)) == (NEW, [path.name])


@posix
def test_the_longest_file_name_can_be_claimed_and_saved(tmp_path):
    with Claim(path := tmp_path / ("x" * 255)) as claim:
        claim.save(CAMPAIGN, "")
        with pytest.raises(LockedError):
            Claim(path)
    assert load_campaign(path) == CAMPAIGN


def test_a_change_by_another_program_is_noticed_though_size_and_date_are_the_same(path):
    with Claim(path) as claim:
        _, data = claim.read()
        os.utime(path, (1, 1))
        claim.save(CAMPAIGN, "")  # A touch alone is no change.
        before = path.stat()
        path.write_bytes(data.replace(b"miller", b"butler"))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        with pytest.raises(ChangedOnDiskError):
            claim.save(NEW, "")
    assert b"butler" in path.read_bytes()


def test_an_edit_from_the_command_line_is_backed_up_and_a_refused_one_touches_nothing(path):
    def refuse(_):
        raise InputError("No.")

    with pytest.raises(InputError, match="No"):
        edit_file(path, refuse)
    assert names(path) == [path.name]
    assert not all_backups(data_folder())
    edit_file(path, lambda _: NEW)
    (backup,) = all_backups(data_folder())
    assert (backup.reason, backup.load()) == (Reason.IMPORT, CAMPAIGN)


def test_scenario_33_an_edit_that_cannot_be_backed_up_is_refused(path):
    data_folder().mkdir(parents=True)
    (data_folder() / "backups").write_text("A file where the folder should be.")
    with pytest.raises(InputError, match="was not changed, as it cannot be backed up"):
        edit_file(path, lambda _: NEW)
    assert load_campaign(path) == CAMPAIGN


def test_two_files_on_a_drive_with_no_inode_numbers_are_told_apart(path, monkeypatch):
    save_campaign(CAMPAIGN, other := path.with_name("b.fragments"))
    (table := path.with_name("c.csv")).write_text("Name")
    alike = os.stat_result((stat.S_IFREG, 0, 0, 1, 0, 0, 9, 0, 0, 0))
    with Claim(path) as claim, monkeypatch.context() as patch:
        patch.setattr(Path, "stat", lambda *_, **__: alike)
        assert path.samefile(other)
        assert not claim.covers(other)
        assert same_file(path, path.parent / ".." / path.parent.name / path.name)
        refuse_campaign_file(table, path)


def test_a_claim_does_not_make_the_folder_of_an_unplugged_drive(tmp_path):
    with Claim(tmp_path / "stick" / "a.fragments") as claim:
        with pytest.raises(InputError, match="unplugged"):
            claim.save(CAMPAIGN, "")
        assert not claim.is_gone()


@pytest.mark.parametrize(
    ("name", "legal"),
    [("a/b: c?", "a b c"), ("CON?", "CON_"), (" .. ", "Untitled"), ("山" * 99, "山" * 40)],
)
def test_a_suggested_file_name_is_legal_everywhere(name, legal):
    assert legal_file_name(name, ".pdf") == f"{legal}.pdf"
