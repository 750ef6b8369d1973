"""Dated copies of each campaign, thinned as they age. Each is an ordinary campaign file."""

import os
import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from msgspec import Struct

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.atomic import real_path, write_atomically
from fragments_desktop.storage.campaign_file import SUFFIX, decode_campaign
from fragments_desktop.storage.claim import fingerprint
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.storage.folders import contents, make_private_folder
from fragments_desktop.storage.json_records import read_limited

CAMPAIGN_CAP_BYTES = 300_000_000
TOTAL_CAP_BYTES = 1_000_000_000

_ALWAYS_KEPT = 3
_LAST_COPIES_STAY = timedelta(days=30)
# Up to each age, the first and the last backup of each period stay.
_PERIODS = (
    (timedelta(hours=1), timedelta(minutes=10)),
    (timedelta(days=1), timedelta(hours=1)),
    (timedelta(days=14), timedelta(days=1)),
    (timedelta(days=90), timedelta(weeks=1)),
    (timedelta.max, timedelta(days=90)),
)
_TIME = "%Y%m%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(\S+) (\w+) ((\d+)-[0-9a-f]{{8}}){re.escape(SUFFIX)}")
_SOURCE = "source.txt"


class Reason(StrEnum):
    OPENED = "As opened"
    SAVED = "As saved"
    WORKING = "While you worked"
    DELETION = "Before a deletion"
    IMPORT = "Before an import"
    RESTORE = "Before a restore"
    DISCARDED = "Changes not saved"
    REPLACED = "Overwritten file"

    @property
    def last_copy(self) -> bool:
        """Whether such a backup may hold what no other does."""
        return self not in (Reason.OPENED, Reason.SAVED, Reason.WORKING)


class Backup(Struct, frozen=True):
    path: Path
    time: datetime
    reason: Reason
    fingerprint: str
    size: int

    @property
    def id(self) -> str:
        return self.path.name

    def load(self) -> Campaign:
        try:
            return decode_campaign(read_limited(self.path), whole=False)
        except InputError as error:
            raise InputError(f"This backup cannot be read. {error}") from error


class Shelf(Struct, frozen=True):
    """The backups of one campaign file, or of all campaigns that never had a file."""

    folder: Path
    source: Path | None

    def backups(self) -> list[Backup]:
        """Newest first."""
        found = []
        for path in contents(self.folder):
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError, KeyError):
                    time = datetime.fromisoformat(match[1]).astimezone(UTC)
                    reason = Reason[match[2].upper()]
                    found.append(Backup(path, time, reason, match[3], int(match[4])))
        return sorted(found, key=lambda backup: backup.time, reverse=True)

    def newest_sound(self) -> tuple[Backup, Campaign] | None:
        """What the GM chose to throw away comes last."""
        unwanted = (Reason.DISCARDED, Reason.REPLACED)
        for backup in sorted(self.backups(), key=lambda backup: backup.reason in unwanted):
            with suppress(InputError):
                return backup, backup.load()
        return None

    def add(self, data: bytes, reason: Reason, now: datetime | None = None) -> None:
        """Raises `InputError` if it cannot be written."""
        now, mark = now or datetime.now(UTC), fingerprint(data)
        newest = next(iter(self.backups()), None)
        if newest and newest.fingerprint == mark and newest.reason.last_copy >= reason.last_copy:
            return
        make_private_folder(self.folder)
        if self.source and newest is None:
            write_atomically(self.folder / _SOURCE, os.fsencode(self.source))
        name = f"{now.astimezone(UTC):{_TIME}} {reason.name.lower()} {mark}{SUFFIX}"
        write_atomically(self.folder / name, data)
        self._thin(now)

    def _thin(self, now: datetime) -> None:
        _delete(_crowded(self.backups(), now))
        _delete(_over_cap([self.backups()], CAMPAIGN_CAP_BYTES, _ALWAYS_KEPT))
        everything = [Shelf(folder, None).backups() for folder in contents(self.folder.parent)]
        _delete(_over_cap(everything, TOTAL_CAP_BYTES, 1))
        with suppress(OSError):
            for leftover in self.folder.glob(".*.tmp"):
                if now.timestamp() - leftover.stat().st_mtime > timedelta(days=1).total_seconds():
                    leftover.unlink()


def shelf_for(data_folder: Path, source: Path | None) -> Shelf:
    if source is None:
        return Shelf(data_folder / "backups" / "unsaved", None)
    source = real_path(source)
    key = zlib.crc32(os.fsencode(os.path.normcase(source)))
    return Shelf(data_folder / "backups" / legal_file_name(source.stem[:30], f" {key:08x}"), source)


def all_shelves(data_folder: Path) -> list[Shelf]:
    """Those that hold something, the most recently used first. Their files may be long gone."""
    dated = []
    for folder in contents(data_folder / "backups"):
        try:
            source = Path(os.fsdecode((folder / _SOURCE).read_bytes()))
        except (OSError, ValueError):
            source = None
        if backups := (shelf := Shelf(folder, source)).backups():
            dated.append((backups[0].time, shelf))
    return [shelf for _, shelf in sorted(dated, key=lambda pair: pair[0], reverse=True)]


def _crowded(backups: Sequence[Backup], now: datetime) -> list[Backup]:
    periods: defaultdict[tuple[timedelta, float], list[Backup]] = defaultdict(list)
    for backup in backups:
        age = now - backup.time
        if not (backup.reason.last_copy and age < _LAST_COPIES_STAY):
            period = next(period for oldest, period in _PERIODS if age < oldest)
            periods[period, backup.time.timestamp() // period.total_seconds()].append(backup)
    newest = backups[:_ALWAYS_KEPT]
    return [backup for group in periods.values() for backup in group[1:-1] if backup not in newest]


def _over_cap(shelves: Sequence[Sequence[Backup]], cap: int, kept: int) -> list[Backup]:
    """Routine backups go before last copies, and the oldest first."""
    excess = sum(backup.size for backups in shelves for backup in backups) - cap
    spare = [backup for backups in shelves for backup in backups[kept:]]
    gone = []
    for backup in sorted(spare, key=lambda backup: (backup.reason.last_copy, backup.time)):
        if excess <= 0:
            break
        gone.append(backup)
        excess -= backup.size
    return gone


def _delete(backups: Sequence[Backup]) -> None:
    for backup in backups:
        with suppress(OSError):
            backup.path.unlink()
