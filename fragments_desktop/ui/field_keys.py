"""Keys that would miss their command: kept by a text field, or named by another layout."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from fragments_desktop.ui.key_places import by_place
from fragments_desktop.ui.theme import application

When = Callable[[QWidget], bool]


class FieldKeys(QObject):
    """Watches only the focused widget: a filter on the application would slow every event."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._claims: dict[QAction, When] = {}
        application().focusChanged.connect(self._follow)

    def claim(self, action: QAction, when: When = lambda field: True) -> None:
        self._claims[action] = when

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        assert isinstance(watched, QWidget)
        if named := by_place(event):
            if event.type() == QEvent.Type.KeyPress:
                QApplication.sendEvent(watched, named)  # Qt tries the shortcuts on it first.
            event.accept()
            return True
        if event.type() == QEvent.Type.KeyPress or watched.window() is not self._window:
            return False
        keys = QKeySequence(event.keyCombination())
        return any(keys in a.shortcuts() and when(watched) for a, when in self._claims.items())

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new:
            new.installEventFilter(self)
