"""Keeps two programs from writing one file.

The lock is the operating system's, on a small file beside the real one. It ends with its process,
so a lock file that a crash left behind stops nobody.
"""

import errno
import os
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.atomic import real_path

if sys.platform == "win32":
    import msvcrt

    def _set_lock(descriptor: int, held: bool) -> None:
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

else:
    import fcntl

    def _set_lock(descriptor: int, held: bool) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


_TAKEN = (errno.EAGAIN, errno.EACCES, errno.EDEADLK)
_LONGEST_NAME = 200


class LockedError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"“{path.name}” is open in another Fragments window. Close it there first."
        )


class Lock:
    def __init__(self, path: Path) -> None:
        self.target = real_path(path)
        name = os.fsencode(self.target.name)
        stem = self.target.name if len(name) <= _LONGEST_NAME else f"{zlib.crc32(name):08x}"
        self._file = self.target.parent / f".{stem}.lock"
        self._descriptor: int | None = None

    def acquire(self) -> None:
        """Raises `LockedError`. Where there can be no lock, as on a read-only disk, does without.

        Calling it again makes good a lock whose file has gone, as with a drive that was unplugged.
        """
        # Whoever held it may delete the file between our opening and our locking it.
        for _ in range(5):
            if self._is_held():
                return
            self._close()
            try:
                self._descriptor = self._open()
                _set_lock(self._descriptor, True)
            except OSError as error:
                opened = self._descriptor is not None
                self._close()
                if opened and error.errno in _TAKEN:
                    raise LockedError(self.target) from error
                if opened:
                    self._remove()
                return

    def release(self) -> None:
        if not self._is_held():
            self._close()
        elif sys.platform == "win32":  # There an open file cannot be deleted.
            self._close()
            self._remove()
        else:
            self._remove()
            self._close()

    def _open(self) -> int:
        no_links = getattr(os, "O_NOFOLLOW", 0)
        try:
            return os.open(self._file, os.O_RDWR | os.O_CREAT | no_links, 0o666)
        except PermissionError:  # Perhaps it is another user's.
            return os.open(self._file, os.O_RDONLY | no_links)

    def _is_held(self) -> bool:
        try:
            return self._descriptor is not None and os.path.samestat(
                os.fstat(self._descriptor), self._file.stat()
            )
        except OSError:
            return False

    def _close(self) -> None:
        if self._descriptor is not None:
            # A forked child shares the lock, so closing alone might not end it.
            with suppress(OSError):
                _set_lock(self._descriptor, False)
            with suppress(OSError):
                os.close(self._descriptor)
            self._descriptor = None

    def _remove(self) -> None:
        with suppress(OSError):
            self._file.unlink()
