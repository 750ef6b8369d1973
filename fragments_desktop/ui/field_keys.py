"""Keys that a text field would keep for itself, where the GM means the window's command."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

When = Callable[[QWidget], bool]


class FieldKeys(QObject):
    """Watches only the focused widget: a filter on the application would slow every event."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._claims: dict[QAction, When] = {}
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow)

    def claim(self, action: QAction, when: When = lambda field: True) -> None:
        self._claims[action] = when

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        assert isinstance(event, QKeyEvent)
        assert isinstance(watched, QWidget)
        keys = QKeySequence(event.keyCombination())
        return any(keys in a.shortcuts() and when(watched) for a, when in self._claims.items())

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self._window:
            new.installEventFilter(self)
