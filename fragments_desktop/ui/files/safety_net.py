"""Writes the recovery file and the backups as the GM works, on a thread of its own."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.backups import Reason, Shelf, shelf_for
from fragments_desktop.storage.recovery import Context, Orphan, Recovery
from fragments_desktop.storage.snapshots import encode_gently, has_fewer, holds_deleted
from fragments_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_DELAY_MS = 700
_RETRY_MS = 10_000
_BACKUP_EVERY_SECONDS = 600


class SafetyNet(QObject):
    _failed = Signal(str)
    _crashed = Signal(object)

    def __init__(self, workspace: Workspace, known: Callable[[], str]) -> None:
        """`known` gives the fingerprint of the open file."""
        super().__init__(workspace)
        self._workspace = workspace
        self._document = document = workspace.document
        self._known = known
        self._recovery = Recovery(workspace.data_folder)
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

    def shelf(self, path: Path | None) -> Shelf:
        return shelf_for(self._workspace.data_folder, path)

    def back_up_file(self, path: Path, data: bytes, reason: Reason) -> None:
        self._backed_up_at = time.monotonic()
        self._later(partial(self.shelf(path).add, data, reason))

    def back_up(self, reason: Reason) -> None:
        """The open campaign, as it is now."""
        self._backed_up_at = time.monotonic()
        shelf = self.shelf(self._document.path)
        self._later(partial(_shelve, shelf, self._document.campaign, reason))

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
        _shelve(self.shelf(orphan.context.path), orphan.load(), Reason.DISCARDED)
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
        self._previous, self._before_deletion = self._document.campaign, None
        self._backed_up_at = time.monotonic()
        self._soon()

    def _edited(self) -> None:
        before, after = self._previous, self._document.campaign
        if after is before:
            return
        self._previous = after
        if has_fewer(after, before):
            self._back_up_deleted(before, after)
        self._soon()

    def _back_up_deleted(self, before: Campaign, after: Campaign) -> None:
        # Clearing out twenty creatures one by one takes one backup, not twenty.
        if not (self._before_deletion and holds_deleted(self._before_deletion, before, after)):
            self._before_deletion = before
            self._later(partial(_shelve, self.shelf(self._document.path), before, Reason.DELETION))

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
        if self._document.modified:
            if time.monotonic() - self._backed_up_at > _BACKUP_EVERY_SECONDS:
                self.back_up(Reason.WORKING)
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
        if self._document.modified and not self._timer.isActive():
            self._timer.start(_RETRY_MS)

    def _raise(self, error: Exception) -> None:
        raise error


def _shelve(shelf: Shelf, campaign: Campaign, reason: Reason) -> None:
    shelf.add(encode_gently(campaign), reason)
