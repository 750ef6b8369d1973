"""Long work in short slices between events. A busy Python thread would slow every repaint."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from fragments_desktop.forecast.running import advance

_SLICE_SECONDS = 0.006
_REPAINT_MS = 20  # The edit that brought the work about is painted first.
_BEHIND_MS = 100  # Between slices, while a dialog in front has work of its own.


class Slices(QObject):
    """Runs steps while its widget is in sight, and waits while it is not."""

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._steps: Iterator[None] | None = None
        self._owner = owner
        self._in_sight = owner.isVisible()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work)
        owner.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._steps is not None

    def run(self, steps: Iterator[None] | None) -> None:
        """In place of whatever was running."""
        self._steps = steps
        self._schedule()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._in_sight = event.type() == QEvent.Type.Show
            self._schedule()
        return False

    def _work(self) -> None:
        dialog = QApplication.activeModalWidget()
        behind = dialog is not None and dialog is not self._owner.window()
        self._timer.setInterval(_BEHIND_MS if behind else 0)
        steps = self._steps
        if steps is not None and not advance(steps, _SLICE_SECONDS) and self._steps is steps:
            self.run(None)

    def _schedule(self) -> None:
        if self.busy and self._in_sight:
            self._timer.start(_REPAINT_MS)
        else:
            self._timer.stop()
