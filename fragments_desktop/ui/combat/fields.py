"""Fields and labels that several parts of the Combat screen share."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QLabel, QLineEdit, QVBoxLayout, QWidget

from fragments_desktop.rules.limits import MAX_EXPRESSION
from fragments_desktop.ui.combat.painting import face
from fragments_desktop.ui.widgets.basics import column, label, styled

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class SteeringField(QLineEdit):
    """Up and Down go on choosing creatures in the order. While blank, it leaves Undo alone."""

    def __init__(self, name: str, placeholder: str, order: QAbstractItemView | None = None) -> None:
        super().__init__()
        self._order = order
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(MAX_EXPRESSION)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._order and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._order.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and not self.text()
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, _HISTORY))
        ):
            return False
        return super().event(event)


class Elided(QLabel):
    """One line that is cut short to fit, so that no name can widen or shift the layout."""

    def __init__(self, look: str = "", least: str = "small") -> None:
        """`least` is the text size to leave room for, if the look will change."""
        super().__init__()
        self._least = least
        self.setTextFormat(Qt.TextFormat.PlainText)
        styled(self, look)

    def sizeHint(self) -> QSize:
        return QSize(40, max(self.fontMetrics().height(), face(self._least)[1].height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def say(notice: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    notice.setText(text)
    notice.setVisible(bool(text))


def captioned(field: QWidget, caption: str = "") -> QVBoxLayout:
    return column(label(caption or field.accessibleName(), "caption"), field, gap=2)
