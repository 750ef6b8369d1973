"""Long work in short slices, so that the window keeps answering."""

from collections.abc import Callable, Generator

from PySide6.QtCore import QObject, QTimer, Signal

from fragments_desktop.common.errors import InputError
from fragments_desktop.forecast.running import advance

Steps = Generator[None, None, None]

_SLICE_SECONDS = 0.02


class Job(QObject):
    """One at a time: starting another drops the one under way."""

    progressed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: tuple[Steps, Callable[[], object]] | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._take_slice)

    @property
    def running(self) -> bool:
        return self._work is not None

    def start(
        self, steps: Steps, then: Callable[[], object], first: float = _SLICE_SECONDS
    ) -> None:
        """It works for the `first` so many seconds at once."""
        self.cancel()
        self._work = (steps, then)
        self._timer.start(0)
        self._take_slice(first)

    def cancel(self) -> None:
        self._timer.stop()
        if self._work:
            self._work[0].close()
            self._work = None

    def _take_slice(self, seconds: float = _SLICE_SECONDS) -> None:
        assert self._work
        steps, then = self._work
        try:
            more = advance(steps, seconds)
        except InputError as error:
            self.cancel()
            self.failed.emit(str(error))
            return
        except BaseException:
            self.cancel()  # Or the next slice would take the broken job for a finished one.
            raise
        if more:
            self.progressed.emit()
        else:
            self.cancel()
            then()
