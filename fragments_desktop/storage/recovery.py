"""Unsaved work, kept on disk so that it outlives a crash.

Each window has a folder with a base, which is a whole campaign, and a small state file with what
has changed since. Only the state file is rewritten as the GM types.
"""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.campaign_file import SUFFIX, VERSION, CampaignFile, decode_campaign
from fragments_desktop.storage.folders import contents, make_private_folder
from fragments_desktop.storage.locks import Lock, LockedError
from fragments_desktop.storage.snapshots import (
    Order,
    changes_since,
    count_records,
    encode_gently,
    with_changes,
)

_STATE = "state.json"
_MOST_CHANGES = 200


class Context(Struct, frozen=True):
    """What a window needs, besides the campaign, to carry on where it was."""

    file: bytes = b""  # A path need not be valid text.
    known: str = ""  # The file's fingerprint.
    place: tuple[str, str, str] | None = None

    @property
    def path(self) -> Path | None:
        return Path(os.fsdecode(self.file)) if self.file else None


class _State(Struct, frozen=True):
    version: int
    name: str
    time: datetime
    context: Context
    base: str
    order: Order
    changes: Raw


class Recovery:
    """One window's. Use it from one thread at a time."""

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "recovery" / os.urandom(6).hex()
        self._lock = Lock(self._folder)
        self._base: tuple[Campaign, Path] | None = None

    def write(self, campaign: Campaign, context: Context) -> None:
        """Raises `InputError`, and then what was written before still stands."""
        make_private_folder(self._folder.parent)
        self._lock.acquire()
        make_private_folder(self._folder)
        base, path = self._base or (campaign, None)
        changes, order = changes_since(base, campaign)
        if path is None or not os.path.lexists(path) or count_records(changes) > _MOST_CHANGES:
            base, path = campaign, self._folder / f"base-{os.urandom(4).hex()}{SUFFIX}"
            write_atomically(path, encode_gently(base))
            changes, order = changes_since(base, campaign)
        self._base = base, path
        now, encoded = datetime.now(UTC), Raw(encode_gently(changes))
        state = _State(VERSION, campaign.name, now, context, path.name, order, encoded)
        write_atomically(self._folder / _STATE, msgspec.json.encode(state))
        _delete([old for old in contents(self._folder) if old.name not in (_STATE, path.name)])

    def clear(self) -> None:
        """Nothing is unsaved any more."""
        _remove_folder(self._folder)
        self.abandon()

    def abandon(self) -> None:
        """Leaves what was written for the next window to offer."""
        self._base = None
        self._lock.release()


class Orphan:
    """Unsaved work whose window has gone."""

    def __init__(self, folder: Path, state: _State) -> None:
        self.folder = folder
        self.name, self.time, self.context = state.name, state.time, state.context
        self._state = state

    def load(self) -> Campaign:
        try:
            base = self._decoded((self.folder / self._state.base).read_bytes())
            return with_changes(base, self._decoded(bytes(self._state.changes)), self._state.order)
        except (OSError, ValueError, KeyError) as error:
            raise InputError(
                f"The unsaved work in “{self.folder}” cannot be read. {error}"
            ) from error

    def remove(self) -> None:
        _remove_folder(self.folder)

    def _decoded(self, data: bytes) -> Campaign:
        # No limit on size: a campaign that grew too large to save must still come back.
        if self._state.version == VERSION:
            return msgspec.json.decode(data, type=CampaignFile).campaign
        return decode_campaign(data, whole=False)


def orphans(data_folder: Path) -> list[Orphan]:
    """Newest first."""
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
            _remove_folder(folder)
        except (LockedError, OSError, msgspec.DecodeError):
            pass
        finally:
            lock.release()
    return sorted(found, key=lambda orphan: orphan.time, reverse=True)


def _remove_folder(folder: Path) -> None:
    # The state goes first, so that it never names a base that has gone.
    _delete([folder / _STATE, *contents(folder)])
    with suppress(OSError):
        folder.rmdir()


def _delete(paths: list[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
