"""Room for something that is slow to build, and often never looked at."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column

W = TypeVar("W", bound=QWidget)


class OnSight(QWidget, Generic[W]):
    """`make` gives its content when it first comes into sight, or when `build` is called."""

    built = Signal()

    def __init__(self, make: Callable[[], W], height: int = 0) -> None:
        """`height` is about what the content will need, so that a scroll bar is about right."""
        super().__init__()
        self._make = make
        self.content: W | None = None
        self.setMinimumHeight(scaled(height))

    def build(self) -> W:
        if self.content is None:
            self.content = self._make()
            self.setLayout(column(self.content))
            self.setMinimumHeight(0)
            self.content.show()
            self.built.emit()
        return self.content

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.content is None:
            QTimer.singleShot(0, self, self.build)
