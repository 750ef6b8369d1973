"""Writes the recovery file and the backups as the GM works, on a thread of its own."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict
from PySide6.QtCore import QObject, QTimer, Signal

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import new_id
from fragments_desktop.storage.backups import Reason, Shelf, shelf_for
from fragments_desktop.storage.recovery import Context, Orphan, Recovery
from fragments_desktop.ui.files.unfinished import unfinished
from fragments_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_DELAY_MS = 700
_RETRY_MS = 10_000
_BACKUP_EVERY_SECONDS = 600


class NoBackupError(InputError):
    pass


class SafetyNet(QObject):
    """Routine backups are made when there is time. One that a step relies on is waited for."""

    _failed = Signal(str)
    _crashed = Signal(object)

    def __init__(self, workspace: Workspace, known: Callable[[], str]) -> None:
        """`known` gives the fingerprint of the open file."""
        super().__init__(workspace)
        self._workspace = workspace
        self._document = document = workspace.document
        self._known = known
        self._recovery = Recovery(workspace.data_folder)
        self.shelf = Shelf(workspace.data_folder, new_id())  # Of the open campaign.
        self._owed: list[Callable[[], object]] = []  # Backups of what was deleted, until written.
        self._previous = document.campaign
        self._before_deletion: Campaign | None = None
        self._backed_up_at = time.monotonic()
        self._waiting: list[Callable[[], object]] = []
        self._running: Future[None] | None = None
        self._has_recovery = False
        self._told: set[str] = set()
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._tick)
        self._failed.connect(self._warn)
        self._crashed.connect(self._raise)
        document.undo_stack.indexChanged.connect(self._edited)
        document.loaded.connect(self._loaded)
        workspace.drafts.changed.connect(self._soon)

    @property
    def has_unsaved(self) -> bool:
        return self._document.modified or bool(unfinished(self._workspace))

    def back_up_file(self, data: bytes, reason: Reason) -> None:
        """A routine backup of the open campaign's file."""
        self._backed_up_at = time.monotonic()
        document = self._document
        self._later(partial(self.shelf.add, data, reason, document.path, document.campaign))

    def secure(self, reason: Reason) -> None:
        """Raises `NoBackupError` unless the open campaign, as it is now, has become a backup."""
        self._now(self._backup_job(self._document.campaign, reason))

    def secure_file(self, path: Path, data: bytes) -> None:
        """The same for a file that is about to be overwritten. It may be another campaign."""
        self.flush()
        shelf = shelf_for(self._workspace.data_folder, path, data)
        self._now(partial(shelf.add, data, Reason.REPLACED, path))

    def secure_deleted(self) -> None:
        """The same for all that was deleted."""
        if self._owed:
            self._now(self._pay)

    def forget_deleted(self) -> None:
        """The GM will do without those backups."""
        self.flush()
        self._owed.clear()

    def shelf_of(self, orphan: Orphan) -> Shelf:
        context, folder = orphan.context, self._workspace.data_folder
        if context.campaign_id:
            return Shelf(folder, context.campaign_id)
        return shelf_for(folder, context.path, known=context.known)

    def take_over(self, orphan: Orphan) -> None:
        """The orphan has been loaded. It goes only once this window has a copy of its own."""
        write = self._recovery_job()

        def job() -> None:
            write()
            orphan.remove()

        self._later(job)
        self.flush()

    def discard(self, orphan: Orphan) -> None:
        """Raises `InputError`, and keeps the orphan, if it cannot become a backup."""
        shelf, path = self.shelf_of(orphan), orphan.context.path
        self._now(partial(shelf.add_campaign, orphan.load(), Reason.DISCARDED, path))
        orphan.remove()

    def forget_unsaved(self) -> None:
        """The open campaign was saved, or the GM has let it go."""
        if self._has_recovery:
            self._has_recovery = False
            self._waiting.append(self._recovery.clear)
            self._submit()

    def flush(self) -> None:
        """Waits until all that is due has been written."""
        self._submit()
        if self._running:
            self._running.result()

    def write_now(self) -> None:
        """Without the usual wait, as the process may be ended at any moment."""
        self.flush()
        self._tick()
        self.flush()

    def stop(self, *, keep_unsaved: bool) -> None:
        if keep_unsaved:
            self._waiting += [self._recovery_job(), self._recovery.abandon]
        else:
            self.forget_unsaved()
        self.blockSignals(True)
        self.flush()
        self._timer.stop()
        if self._running:
            self._worker.shutdown()
            del self._worker

    def _loaded(self) -> None:
        self.shelf = Shelf(self._workspace.data_folder, new_id())
        self._previous, self._before_deletion = self._document.campaign, None
        self._backed_up_at = time.monotonic()
        self._soon()

    def _edited(self) -> None:
        before, after = self._previous, self._document.campaign
        if after is before:
            return
        self._previous = after
        if _has_fewer(after, before):
            self._back_up_deleted(before, after)
        self._soon()

    def _back_up_deleted(self, before: Campaign, after: Campaign) -> None:
        # Clearing out twenty creatures one by one takes one backup, not twenty.
        if not (self._before_deletion and _holds_deleted(self._before_deletion, before, after)):
            self._before_deletion = before
            self._owed.append(self._backup_job(before, Reason.DELETION))
            self._later(self._pay)

    def _backup_job(self, campaign: Campaign, reason: Reason) -> Callable[[], None]:
        return partial(self.shelf.add_campaign, campaign, reason, self._document.path)

    def _pay(self) -> None:
        while self._owed:
            self._owed[0]()
            del self._owed[0]

    def _now(self, job: Callable[[], object]) -> None:
        self.flush()
        try:
            job()
        except InputError as error:
            raise NoBackupError(f"A backup cannot be made. {error}") from error

    def _later(self, job: Callable[[], object]) -> None:
        self._waiting.append(job)
        self._soon()

    def _soon(self) -> None:
        # Never put off, or steady typing would keep it from ever being written.
        if not 0 <= self._timer.remainingTime() <= _DELAY_MS * 1.1:
            self._timer.start(_DELAY_MS)

    def _tick(self) -> None:
        if self._running and not self._running.done():
            self._timer.start(_DELAY_MS // 4)
            return
        if self._owed:
            self._waiting.append(self._pay)
        if self.has_unsaved:
            due = time.monotonic() - self._backed_up_at > _BACKUP_EVERY_SECONDS
            if due and self._document.modified:
                self._backed_up_at = time.monotonic()
                self._waiting.append(self._backup_job(self._document.campaign, Reason.WORKING))
            self._waiting.append(self._recovery_job())
        else:
            self.forget_unsaved()
        self._submit()

    def _recovery_job(self) -> Callable[[], None]:
        self._has_recovery = True
        path, place = self._document.path, self._workspace.place()
        context = Context(
            os.fsencode(path or ""),
            self._known(),
            (place.screen, place.id, place.part) if place else None,
            self.shelf.campaign_id,
            tuple(self._workspace.drafts.all()),
        )
        return partial(self._recovery.write, self._document.campaign, context)

    @cached_property
    def _worker(self) -> ThreadPoolExecutor:
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(max_workers=1)

    def _submit(self) -> None:
        jobs, self._waiting = self._waiting, []
        for job in jobs:
            self._running = self._worker.submit(self._attempt, job)

    def _attempt(self, job: Callable[[], object]) -> None:
        """Runs on the worker, so it reaches the window only through signals."""
        try:
            job()
        except InputError as error:
            self._failed.emit(str(error))
        except Exception as error:
            self._crashed.emit(error)

    def _warn(self, problem: str) -> None:
        cause = problem.rpartition(": ")[2]
        if cause not in self._told:
            self._told.add(cause)
            self._workspace.refuse(
                f"Backups and crash recovery are not working, so save often. {problem}"
            )
        if (self.has_unsaved or self._owed) and not self._timer.isActive():
            self._timer.start(_RETRY_MS)

    def _raise(self, error: Exception) -> None:
        raise error


def _lists(campaign: Campaign) -> list[tuple[Any, ...]]:
    """Of records with ids. A folder holds no work, and an attachment goes with its note."""
    lists = asdict(campaign) | {"folders": None, "attachments": None}
    values = (*lists.values(), campaign.library.entries)
    return [value for value in values if isinstance(value, tuple)]


def _has_fewer(after: Campaign, before: Campaign) -> bool:
    """Whether an edit deleted something. Quick enough to ask of every edit."""
    return any(len(new) < len(old) for new, old in zip(_lists(after), _lists(before), strict=True))


def _holds_deleted(copy: Campaign, before: Campaign, after: Campaign) -> bool:
    """Whether `copy` has all that the edit from `before` to `after` deleted, just as it was."""
    for copied, old, new in zip(_lists(copy), _lists(before), _lists(after), strict=True):
        ids, held = {record.id for record in new}, set(map(id, copied))
        if any(record.id not in ids and id(record) not in held for record in old):
            return False
    return True
