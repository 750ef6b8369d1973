"""A campaign file that one program has for itself, and knows the contents of."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Self

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.atomic import remove_leftovers, same_file, write_atomically
from fragments_desktop.storage.campaign_file import encode_campaign, read_campaign
from fragments_desktop.storage.folders import contents
from fragments_desktop.storage.json_records import MAX_FILE_BYTES, read_limited
from fragments_desktop.storage.locks import Lock


class ChangedOnDiskError(InputError):
    def __init__(self, path: Path) -> None:
        super().__init__(f"Another program changed “{path.name}” after it was opened here.")


def fingerprint(data: bytes) -> str:
    """Of the contents, as sync tools both touch what is unchanged and backdate what is new."""
    return _mark(len(data), zlib.crc32(data))


def _mark(size: int, checksum: int) -> str:
    return f"{size}-{checksum:08x}"


class Claim:
    """Raises `LockedError` if another program has the file."""

    def __init__(self, path: Path, known: str = "") -> None:
        self.path = path
        self.known = known  # The fingerprint of what was last read or written.
        self._lock = Lock(path)
        self._lock.acquire()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        self._lock.release()

    def covers(self, path: Path) -> bool:
        """Whether `path` is this file, by whatever name."""
        return same_file(path, self.path)

    def read(self) -> tuple[Campaign, bytes]:
        campaign, data = read_campaign(self.path)
        self.known = fingerprint(data)
        return campaign, data

    def is_current(self) -> bool:
        """Read in pieces, as it is asked often and a file with maps is large."""
        size = checksum = 0
        with suppress(OSError), self.path.open("rb") as file:
            while size <= MAX_FILE_BYTES and (piece := file.read(1 << 18)):
                size, checksum = size + len(piece), zlib.crc32(piece, checksum)
            return _mark(size, checksum) == self.known
        return False

    def is_gone(self) -> bool:
        """Whether the file was renamed, moved or deleted, and not merely its drive unplugged."""
        return os.path.lexists(self.path.parent) and not os.path.exists(self.path)  # noqa: PTH110

    def renamed(self) -> Path | None:
        """A file in the same folder that holds just what this one did."""
        for path in sorted(contents(self.path.parent)):
            with suppress(InputError, OSError):
                same_size = path.is_file() and self.known.startswith(f"{path.stat().st_size}-")
                if same_size and fingerprint(read_limited(path)) == self.known:
                    return path
        return None

    def foreign_contents(self) -> bytes | None:
        """What the file holds, if that is not what was last read or written here."""
        # Path.is_file raises on a failed drive.
        if not os.path.isfile(self.path) or self.is_current():  # noqa: PTH113
            return None
        try:
            data = read_limited(self.path)
        except InputError as error:
            raise InputError(f"Cannot check “{self.path}” before replacing it. {error}") from error
        return None if fingerprint(data) == self.known else data

    def save(self, campaign: Campaign, campaign_id: str) -> bytes:
        """Raises `ChangedOnDiskError` rather than overwrite what it has not seen."""
        data = encode_campaign(campaign, campaign_id)
        self._lock.acquire()
        if self.foreign_contents() is not None:
            raise ChangedOnDiskError(self.path)
        remove_leftovers(self.path)
        write_atomically(self.path, data)
        self.known = fingerprint(data)
        return data
