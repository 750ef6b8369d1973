"""Keeps two programs from writing one file.

The lock is the operating system's, on a small file beside the real one. It ends with its process,
so a lock file that a crash left behind stops nobody.
"""

import os
import stat
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.atomic import real_path

_LONGEST_NAME = 200


class LockedError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"“{path.name}” is open in another Fragments window. Close it there first."
        )


class Lock:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock

        self._target = real_path(path)
        name = os.fsencode(self._target.name)
        stem = self._target.name if len(name) <= _LONGEST_NAME else f"{zlib.crc32(name):08x}"
        self._file = self._target.parent / f".{stem}.lock"
        # A soft lock would outlive a crash.
        self._lock = FileLock(
            self._file, blocking=False, thread_local=False, fallback_to_soft=False
        )

    def acquire(self) -> None:
        """Raises `LockedError`. Where there can be no lock, as on a read-only disk, does without.

        Calling it again makes good a lock that was lost, as with a drive that was unplugged.
        """
        try:
            self._lock.release()
            # filelock would make the folder, and a save would then miss the unplugged drive.
            if self._file.parent.is_dir():
                self._lock.acquire()
                _hide(self._file)
        except TimeoutError as error:
            raise LockedError(self._target) from error
        except OSError:
            pass

    def release(self) -> None:
        if self._lock.is_locked:
            # On Windows this fails, and filelock removes the file itself.
            with suppress(OSError):
                self._file.unlink()
            with suppress(OSError):
                self._lock.release()


def _hide(file: Path) -> None:
    """Elsewhere the dot in its name does that."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.kernel32.SetFileAttributesW(str(file), stat.FILE_ATTRIBUTE_HIDDEN)
