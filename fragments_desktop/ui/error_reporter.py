"""Catches the errors that nothing else did, so that the game goes on."""

import sys
import threading
import time
from collections.abc import Callable
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal

from fragments_desktop.common.errors import InputError
from fragments_desktop.ui.error_log import ErrorLog, details
from fragments_desktop.ui.workspace import Workspace

# An error in painting or in a timer comes back many times a second.
QUIET_SECONDS = 3.0


class _Backdrop(Exception):
    """Not a fault: see `survivably`."""


def survivably(work: Callable[[], int]) -> int:
    """Runs `work` so that an error in an overridden Qt method cannot crash the process.

    Python 3.11 puts off making the object for errors such as IndexError, and PySide6 6.12 then
    reads that object. Python makes it at once while another error is being handled.
    """
    try:
        raise _Backdrop
    except _Backdrop:
        return work()


class ErrorReporter(QObject):
    """A fault gets a dialog the first time, and a passing notice after that."""

    # Queued: the error may come from another thread, or from the middle of painting.
    _unexpected = Signal(str, bool, bool)
    _refused = Signal(str)

    def __init__(self, workspace: Workspace, log: ErrorLog) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._log = log
        self._last_seen: dict[object, float] = {}
        self._showing = False
        self._unexpected.connect(self._show, Qt.ConnectionType.QueuedConnection)
        self._refused.connect(workspace.refuse, Qt.ConnectionType.QueuedConnection)
        self._earlier_hooks = (sys.excepthook, threading.excepthook)
        sys.excepthook, threading.excepthook = self._caught, self._caught_in_thread
        workspace.closed.connect(self._stand_down)

    def report(self, error: BaseException) -> None:
        if isinstance(error, InputError):
            self._refused.emit(str(error))
            return
        _drop_backdrop(error)
        fault, now = _fault(error), time.monotonic()
        last = self._last_seen.get(fault)
        self._last_seen[fault] = now
        if last is None or now - last >= QUIET_SECONDS:
            self._unexpected.emit(details(error), self._log.record(error), last is None)
            if sys.stderr:  # A windowed program on Windows has none.
                sys.__excepthook__(type(error), error, error.__traceback__)

    def _caught(self, _kind: type, error: BaseException, _trace: TracebackType | None) -> None:
        self.report(error)

    def _caught_in_thread(self, caught: threading.ExceptHookArgs) -> None:
        if caught.exc_value:
            self.report(caught.exc_value)

    def _show(self, text: str, logged: bool, is_new: bool) -> None:
        if self._showing or not self._workspace.window.isVisible():
            return
        if not is_new:
            self._workspace.refuse("That went wrong again. Your campaign is still open.")
            return
        # Set first, so that an error in showing the dialog cannot ask for another.
        self._showing = True
        from fragments_desktop.ui.error_dialog import ErrorDialog

        dialog = ErrorDialog(self._workspace, text, self._log.path if logged else None)
        dialog.finished.connect(self._dismissed)
        dialog.show()

    def _dismissed(self) -> None:
        self._showing = False

    def _stand_down(self) -> None:
        sys.excepthook, threading.excepthook = self._earlier_hooks


def _drop_backdrop(error: BaseException) -> None:
    while error.__context__ and not isinstance(error.__context__, _Backdrop):
        error = error.__context__
    error.__context__ = None


def _fault(error: BaseException) -> object:
    """The same for errors of one kind from one line."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    return type(error), trace and (trace.tb_frame.f_code, trace.tb_lineno)
