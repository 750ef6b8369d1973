"""Unsaved work, kept on disk so that it outlives a crash. Each window has a numbered folder."""

import os
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import new_id
from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.folders import contents, make_private_folder
from fragments_desktop.storage.locks import Lock, LockedError
from fragments_desktop.storage.picture_folder import drop_pictures, keep_pictures, with_pictures
from fragments_desktop.storage.snapshots import decode_snapshot, encode_snapshot

_STATE = "state.json"


class Draft(Struct, frozen=True):
    """What was typed in a field, or built in a dialog, and is not in the campaign."""

    place: tuple[str, str, str]
    field: str
    text: str


class Context(Struct, frozen=True):
    """What a window needs, besides the campaign, to carry on where it was."""

    file: bytes = b""  # A path need not be valid text.
    known: str = ""  # The file's fingerprint.
    place: tuple[str, str, str] | None = None
    campaign_id: str = ""
    drafts: tuple[Draft, ...] = ()

    @property
    def path(self) -> Path | None:
        return Path(os.fsdecode(self.file)) if self.file else None


class _State(Struct, frozen=True, omit_defaults=True):
    name: str
    time: datetime
    context: Context
    changes: Raw  # A campaign file. Without a base, it is the whole campaign.
    # The first release kept most records in a base file. For each list, `order` has half-open
    # ranges of the base's records followed by the changed ones.
    base: str = ""
    order: dict[str, list[tuple[int, int]]] = {}


class Recovery:
    """One window's. Use it from one thread at a time."""

    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self._pictures: set[str] = set()  # Those that its folder has.
        self._root = data_folder / "recovery"
        self._held: tuple[Path, Lock] | None = None

    def write(self, campaign: Campaign, context: Context) -> None:
        """Raises `InputError`, and then what was written before still stands."""
        if self._held is None or not os.path.lexists(self._held[0]):
            self.abandon()
            make_private_folder(self._root)
            number = max(map(_number, contents(self._root)), default=0) + 1
            lock = Lock(folder := self._root / f"{number}-{new_id()}")
            lock.acquire()
            self._held = folder, lock
            make_private_folder(folder)
            self._pictures = set()
        folder, pictures = self._held[0], campaign.shown_pictures()
        new = (picture for picture in pictures if picture.id not in self._pictures)
        keep_pictures(folder, new, self._data_folder)
        whole = Raw(encode_snapshot(campaign, context.campaign_id))
        state = _State(campaign.name, datetime.now(UTC), context, whole)
        write_atomically(folder / _STATE, msgspec.json.encode(state))
        self._pictures = {picture.id for picture in pictures if picture.data}
        drop_pictures(folder, self._pictures)

    def clear(self) -> None:
        """Nothing is unsaved any more."""
        if self._held:
            shutil.rmtree(self._held[0], ignore_errors=True)
        self.abandon()

    def abandon(self) -> None:
        """Leaves what was written for the next window to offer."""
        if self._held:
            self._held[1].release()
        self._held = None


class Orphan:
    """Unsaved work whose window has gone."""

    def __init__(self, folder: Path, state: _State) -> None:
        self.folder = folder
        self.name, self.time, self.context = state.name, state.time, state.context
        self._state = state

    def load(self) -> Campaign:
        try:
            data = self._merged() if self._state.base else bytes(self._state.changes)
            return with_pictures(decode_snapshot(data), self.folder)
        except (InputError, OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(
                f"The unsaved work in “{self.folder}” cannot be read. {error}"
            ) from error

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _merged(self) -> bytes:
        """As plain JSON, since a migration needs the whole campaign at once."""
        base = msgspec.json.decode((self.folder / self._state.base).read_bytes())["campaign"]
        file = msgspec.json.decode(self._state.changes)
        for key, runs in self._state.order.items():
            old, new = base, file["campaign"]
            if key == "entries":
                old, new = old["library"], new["library"]
            pool = old.get(key, []) + new.get(key, [])
            new[key] = [record for start, end in runs for record in pool[start:end]]
        return msgspec.json.encode(file)


def orphans(data_folder: Path) -> list[Orphan]:
    """The last one made comes first."""
    found = []
    for folder in contents(data_folder / "recovery"):
        if folder.name.startswith("."):
            continue
        lock = Lock(folder)
        try:
            lock.acquire()
            state = msgspec.json.decode((folder / _STATE).read_bytes(), type=_State)
            found.append(Orphan(folder, state))
        except FileNotFoundError:  # Its window was killed in the first write, or while clearing.
            shutil.rmtree(folder, ignore_errors=True)
        except (LockedError, OSError, ValueError):
            pass
        finally:
            lock.release()
    return sorted(found, key=lambda orphan: (_number(orphan.folder), orphan.time), reverse=True)


def _number(folder: Path) -> int:
    return int(match[1]) if (match := re.match(r"(\d+)-", folder.name)) else 0
