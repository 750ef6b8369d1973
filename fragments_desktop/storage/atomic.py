"""Replaces a file so that it is always either wholly old or wholly new."""

import errno
import os
import shutil
import stat
import sys
import time
import zlib
from contextlib import suppress
from pathlib import Path

from fragments_desktop.common.errors import InputError

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EDQUOT: "the disk is full",
    errno.EFBIG: "the disk does not take a file this large",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the file or its folder is read-only, or another program is using it",
    errno.EPERM: "the file or its folder is read-only, or another program is using it",
    errno.ENOENT: "its folder is not there. Was the drive unplugged?",
    errno.ENOTDIR: "its folder is not there. Was the drive unplugged?",
    errno.EIO: "the drive failed or was unplugged",
    errno.ENODEV: "the drive failed or was unplugged",
    errno.ENXIO: "the drive failed or was unplugged",
    errno.EISDIR: "it is a folder",
    errno.ENAMETOOLONG: "the name is too long",
}


def write_atomically(path: Path, data: bytes) -> None:
    """Raises `InputError`, naming the cause, and leaves any old file as it was."""
    try:
        old = path.stat() if path.exists() else None
        if old and stat.S_ISDIR(old.st_mode):  # Windows would call it a lack of permission.
            raise IsADirectoryError(errno.EISDIR, "")
        if old and not stat.S_ISREG(old.st_mode):
            # A pipe or a device, such as /dev/stdout, must not be replaced by a file.
            path.write_bytes(data)
        else:
            _replace(real_path(path), data, old)
    except OSError as error:
        raise write_failure(path, error) from error


def write_failure(path: Path, error: OSError) -> InputError:
    cause = _CAUSES.get(error.errno or 0) or error.strerror or str(error)
    stop = "" if cause.endswith(("?", ".")) else "."
    return InputError(f"Cannot write “{path}”: {cause}{stop}")


def real_path(path: Path) -> Path:
    """Where the file is, behind any symlinks. `Path.resolve` would raise on a loop of them."""
    return Path(os.path.realpath(path))


def same_file(one: Path, other: Path) -> bool:
    """`Path.samefile` takes any two files for one on a drive that has no inode numbers."""
    if os.path.normcase(real_path(one)) == os.path.normcase(real_path(other)):
        return True
    try:
        status = one.stat()
        return status.st_ino != 0 and status == other.stat()
    except OSError:
        return False


def remove_leftovers(path: Path) -> None:
    """Of writes that were killed half-way. Only whoever holds the file's lock may call this."""
    target = real_path(path)
    with suppress(OSError):
        for leftover in target.parent.glob(f"{_temporary_prefix(target)}*.tmp"):
            leftover.unlink()


def _temporary_prefix(target: Path) -> str:
    # Not the name itself, which may already be as long as a name can be.
    return f".fragments-{zlib.crc32(os.fsencode(target.name)):08x}-"


def _replace(target: Path, data: bytes, old: os.stat_result | None) -> None:
    # A rename would get past the file's own protection.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError("the file is read-only")
    temporary = target.parent / f"{_temporary_prefix(target)}{os.urandom(4).hex()}.tmp"
    try:
        with temporary.open("xb") as file:
            if old:
                _copy_permissions(target, old, temporary)
            file.write(data)
            file.flush()
            _sync(file.fileno())
        if temporary.read_bytes() != data:
            raise OSError("the drive gave back something other than what was written")
        _rename(temporary, target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    _sync_folder(target.parent)


def _copy_permissions(source: Path, old: os.stat_result, path: Path) -> None:
    # FAT and some network drives have neither owners nor modes, and only root may give files away.
    if sys.platform != "win32":
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.chown(path, owner, old.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))
        shutil.copystat(source, path)  # On Linux, with its tags and its access control list.


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There fsync leaves the data in the drive's own cache.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # Some network drives cannot.
            raise


def _rename(source: Path, target: Path) -> None:
    # On Windows a virus scanner or a sync tool may hold either file for a moment.
    for pause in (0.05, 0.1, 0.2, 0.4) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


def _sync_folder(folder: Path) -> None:
    """Makes the rename itself survive a power cut."""
    if sys.platform == "win32":  # It opens no folder but a drive's root, and cannot flush that.
        return
    try:
        descriptor = os.open(folder, os.O_RDONLY)
    except PermissionError:  # A folder may allow writing but not listing.
        return
    try:
        _sync(descriptor)
    finally:
        os.close(descriptor)
