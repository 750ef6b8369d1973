"""Long work in short slices between events. A busy Python thread would slow every repaint."""

from collections.abc import Callable, Iterator
from inspect import isgenerator

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.forecast.running import advance

_SLICE_SECONDS, _AWAITED_SECONDS = 0.006, 0.02
_REPAINT_MS = 20  # The edit that brought the work about is painted first.
_BEHIND_MS = 100  # Between slices, while a dialog in front has work of its own.


class Slices(QObject):
    """One piece of work at a time. It gives way to the GM, and waits while out of sight."""

    progressed = Signal()  # After each slice but the last.

    def __init__(self, owner: QWidget, *, failed: Callable[[str], object] | None = None) -> None:
        """`failed` is told of an `InputError`, which is otherwise a fault."""
        super().__init__(owner)
        self._steps: Iterator[None] | None = None
        self._then: Callable[[], object] | None = None
        self._owner, self._failed = owner, failed
        self._in_sight = owner.isVisible()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._take_slice)
        owner.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._steps is not None

    def run(self, steps: Iterator[None]) -> None:
        """In place of whatever was running."""
        self.stop()
        self._steps = steps
        self._schedule()

    def hurry(
        self, steps: Iterator[None], then: Callable[[], object], first: float = _AWAITED_SECONDS
    ) -> None:
        """For work that the GM waits for. It never pauses, and its `first` seconds are now."""
        self.stop()
        self._steps, self._then = steps, then
        self._timer.start(0)
        self._work(first)

    def stop(self) -> None:
        steps, self._steps, self._then = self._steps, None, None
        self._timer.stop()
        if isgenerator(steps) and not steps.gi_running:
            steps.close()  # So that a half-written file is cleared away now.

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._in_sight = event.type() == QEvent.Type.Show
            self._schedule()
        return False

    def _schedule(self) -> None:
        if self._then:
            return
        if self.busy and self._in_sight:
            self._timer.start(_REPAINT_MS)
        else:
            self._timer.stop()

    def _take_slice(self) -> None:
        dialog = QApplication.activeModalWidget()
        behind = dialog is not None and dialog is not self._owner.window()
        self._timer.setInterval(_BEHIND_MS if behind and not self._then else 0)
        self._work(_AWAITED_SECONDS if self._then else _SLICE_SECONDS)

    def _work(self, seconds: float) -> None:
        steps, then = self._steps, self._then
        assert steps
        try:
            more = advance(steps, seconds)
        except BaseException as error:
            self.stop()  # Or the next slice would take the broken work for finished.
            if not (self._failed and isinstance(error, InputError)):
                raise
            self._failed(str(error))
            return
        if more:
            self.progressed.emit()
        elif self._steps is steps:  # A step may have started other work.
            self.stop()
            if then:
                then()
