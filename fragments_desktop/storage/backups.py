"""Numbered copies of each campaign. Each is a campaign file, with its pictures beside it.

A campaign has a folder for each file that it has lived in, so that copies of one file never thin
each other's backups. The clock only labels a backup: it decides neither order nor thinning.
"""

import os
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

import msgspec
from msgspec import Struct

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import new_id
from fragments_desktop.storage.atomic import real_path, write_atomically
from fragments_desktop.storage.campaign_file import SUFFIX, decode_campaign
from fragments_desktop.storage.claim import fingerprint
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.storage.folders import contents, make_private_folder
from fragments_desktop.storage.json_records import as_utf8
from fragments_desktop.storage.picture_folder import (
    NAME,
    drop_pictures,
    keep_pictures,
    pictures_named_in,
    with_pictures,
)
from fragments_desktop.storage.snapshots import decode_snapshot, encode_snapshot

CAMPAIGN_CAP_BYTES = 300_000_000
TOTAL_CAP_BYTES = 1_000_000_000
MOST_ROUTINE = 60
MOST_LAST_COPIES = 200

_ALWAYS_KEPT = 3
_TIME = "%Y%m%dT%H%M%S.%fZ"
# The first release gave no number, and its folders end in a checksum that serves as an id.
_NAME = re.compile(rf"(?:(\d+) )?(\S+) (\w+) ((\d+)-[0-9a-f]{{8}}){re.escape(SUFFIX)}")
_ID = "[0-9a-z]{1,32}"
_OUR_START = re.compile(rf'{{\s*"format": "[^"]*",\s*"version": \d+,\s*"id": "({_ID})",'.encode())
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
    OUTDATED = "Before the file changed"

    @property
    def last_copy(self) -> bool:
        """Whether such a backup may hold what no other does."""
        return self not in (Reason.OPENED, Reason.SAVED, Reason.WORKING)


class Backup(Struct, frozen=True):
    path: Path
    campaign_id: str
    source: Path | None  # The campaign's file at the time, if it had one.
    number: int
    time: datetime
    reason: Reason
    fingerprint: str
    size: int

    @property
    def id(self) -> str:
        return self.path.name

    def load(self, at_hand: Sequence[Picture] = ()) -> Campaign:
        try:
            return with_pictures(decode_snapshot(self.path.read_bytes()), self.path.parent, at_hand)
        except (InputError, OSError) as error:
            raise InputError(f"This backup cannot be read. {error}") from error


class Shelf(Struct, frozen=True):
    """The backups of one campaign, under all the names that its file has had."""

    data_folder: Path
    campaign_id: str

    def backups(self) -> list[Backup]:
        """Newest first."""
        return all_backups(self.data_folder, self.campaign_id)

    def newest_sound(self, source: Path) -> tuple[Backup, Campaign] | None:
        """What the GM chose to throw away comes last, and before that the backups of copies."""
        unwanted, source = (Reason.DISCARDED, Reason.REPLACED), real_path(source)
        backups = sorted(self.backups(), key=lambda backup: backup.source != source)
        for backup in sorted(backups, key=lambda backup: backup.reason in unwanted):
            with suppress(InputError):
                return backup, backup.load()
        return None

    def add(
        self, data: bytes, reason: Reason, source: Path | None, holds: Campaign | None = None
    ) -> None:
        """Raises `InputError` unless the file `data`, which `holds` that campaign, is safe."""
        if holds is None and b'"data"' in data:
            with suppress(InputError):
                holds = decode_campaign(data)
        if holds and holds.pictures:
            self.add_campaign(holds, reason, source)
        else:
            self._add(data, (), reason, source)

    def add_campaign(self, campaign: Campaign, reason: Reason, source: Path | None) -> None:
        """Raises `InputError` unless it is safe."""
        data = encode_snapshot(campaign, self.campaign_id)
        self._add(data, campaign.shown_pictures(), reason, source)

    def _add(
        self, data: bytes, pictures: Sequence[Picture], reason: Reason, source: Path | None
    ) -> None:
        source = source and real_path(source)
        key = f"{zlib.crc32(os.fsencode(os.path.normcase(source or ''))):08x}"
        stem = source.stem[:30] if source else "unsaved"
        name = legal_file_name(stem, f" {key} {self.campaign_id}")
        folder, mark = self.data_folder / "backups" / name, fingerprint(data)
        make_private_folder(folder)
        keep_pictures(folder, pictures, self.data_folder)
        everything = all_backups(self.data_folder)
        last = next((each for each in everything if each.campaign_id == self.campaign_id), None)
        if last and (last.source, last.fingerprint) == (source, mark):
            with suppress(OSError):
                if last.reason.last_copy >= reason.last_copy and last.path.read_bytes() == data:
                    return
        if source and not os.path.lexists(folder / _SOURCE):
            write_atomically(folder / _SOURCE, os.fsencode(source))
        number = everything[0].number + 1 if everything else 1
        label = f"{number:06} {datetime.now(UTC):{_TIME}} {reason.name.lower()} {mark}{SUFFIX}"
        write_atomically(folder / label, data)
        self._thin(folder)

    def _thin(self, folder: Path) -> None:
        own = [each for each in self.backups() if each.path.parent == folder and each.number]
        _delete(_crowded([each for each in own if not each.reason.last_copy], MOST_ROUTINE))
        _delete(_crowded([each for each in own if each.reason.last_copy], MOST_LAST_COPIES))
        _delete(_over_cap(self.backups(), CAMPAIGN_CAP_BYTES, _ALWAYS_KEPT))
        _delete(_over_cap(all_backups(self.data_folder), TOTAL_CAP_BYTES, 1))
        with suppress(OSError):  # Of writes that were killed.
            for leftover in folder.glob(".*.tmp"):
                leftover.unlink()


def all_backups(data_folder: Path, only: str | None = None) -> list[Backup]:
    """Newest first, of every campaign or of `only` one. Their files may be long gone."""
    found = []
    for folder in contents(data_folder / "backups"):
        owner, source = re.search(f" ({_ID})$", folder.name), None
        campaign_id = owner[1] if owner else ""
        if only not in (None, campaign_id):
            continue
        with suppress(OSError, ValueError):
            source = Path(os.fsdecode((folder / _SOURCE).read_bytes()))
        for path in contents(folder):
            if match := _NAME.fullmatch(path.name):
                with suppress(ValueError, KeyError):
                    time = datetime.fromisoformat(match[2]).astimezone(UTC)
                    number, reason = int(match[1] or 0), Reason[match[3].upper()]
                    facts = number, time, reason, match[4], int(match[5])
                    found.append(Backup(path, campaign_id, source, *facts))
    return sorted(found, key=lambda backup: (backup.number, backup.time), reverse=True)


def by_campaign(backups: Sequence[Backup]) -> dict[str, list[Backup]]:
    grouped: dict[str, list[Backup]] = {}
    for backup in backups:
        grouped.setdefault(backup.campaign_id, []).append(backup)
    return grouped


class _Identity(Struct):
    id: str = ""


def shelf_for(data_folder: Path, path: Path | None, data: bytes = b"", known: str = "") -> Shelf:
    """Of the campaign in the file at `path`, which holds `data` or has the fingerprint `known`.

    A file that has no id, or is too damaged to tell it, is known by its contents, else by its path.
    """
    if start := _OUR_START.match(data):  # Spares a pass over all its pictures.
        return Shelf(data_folder, start[1].decode())
    with suppress(InputError, ValueError, RecursionError):
        if re.fullmatch(_ID, stated := msgspec.json.decode(as_utf8(data), type=_Identity).id):
            return Shelf(data_folder, stated)
    source, mark = path and real_path(path), known or fingerprint(data)

    def likeness(backup: Backup) -> tuple[bool, bool]:
        return backup.fingerprint == mark, source is not None and backup.source == source

    best = max(all_backups(data_folder), key=likeness, default=None)
    found = best.campaign_id if best and any(likeness(best)) else ""
    return Shelf(data_folder, found or new_id())


def _crowded(backups: list[Backup], most: int) -> list[Backup]:
    """The first and the newer half stay. The rest grow sparser the further back they are."""

    def gap_for_its_age(at: int) -> float:
        gap = backups[at - 1].number - backups[at + 1].number
        return gap / (backups[0].number + 1 - backups[at].number)

    gone = []
    while len(backups) > most:
        gone.append(backups.pop(min(range(most // 2, len(backups) - 1), key=gap_for_its_age)))
    return gone


def _over_cap(backups: Sequence[Backup], cap: int, kept: int) -> list[Backup]:
    """Routine backups go before last copies, and the oldest first."""
    excess, gone = sum(backup.size for backup in backups) - cap, []
    spare = [backup for own in by_campaign(backups).values() for backup in own[kept:]]
    for backup in sorted(spare, key=lambda each: (each.reason.last_copy, each.number, each.time)):
        if excess <= 0:
            break
        gone.append(backup)
        excess -= backup.size
    return gone


def _delete(backups: Sequence[Backup]) -> None:
    for backup in backups:
        with suppress(OSError):
            backup.path.unlink()
    for folder in {backup.path.parent for backup in backups}:
        with suppress(OSError):  # A backup that cannot be read just now may need any of them.
            if (folder / NAME).exists():
                kept = [path for path in folder.iterdir() if path.suffix == SUFFIX]
                drop_pictures(folder, set().union(*map(pictures_named_in, kept)))
