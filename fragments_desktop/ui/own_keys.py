"""Where a widget's own action has the keys of one of the window's commands, the widget's wins."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from fragments_desktop.ui.theme import application

_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class OwnKeys(QObject):
    """Qt would call such keys ambiguous, and do neither."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application().focusChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        assert isinstance(event, QKeyEvent)
        assert isinstance(watched, QWidget)
        if not (event.modifiers() & _HELD and (action := self._own(watched, event))):
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            action.trigger()
        return True

    def _own(self, focused: QWidget, event: QKeyEvent) -> QAction | None:
        keys, commands = QKeySequence(event.keyCombination()), self._window.actions()
        widget: QWidget | None = focused
        if any(keys in command.shortcuts() for command in commands):
            while widget and not widget.isWindow():
                for action in widget.actions():
                    alone = action.shortcutContext() == Qt.ShortcutContext.WidgetShortcut
                    reaches = action not in commands and (widget is focused or not alone)
                    if reaches and action.isEnabled() and keys in action.shortcuts():
                        return action
                widget = widget.parentWidget()
        return None

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        if old:
            old.removeEventFilter(self)
        if new and new.window() is self._window:
            new.installEventFilter(self)
