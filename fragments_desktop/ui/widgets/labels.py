"""Labels that give way to their neighbours, or take no room while empty."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QSizePolicy

from fragments_desktop.ui.theme import font
from fragments_desktop.ui.widgets.basics import styled
from fragments_desktop.ui.widgets.painted_text import LEFT, RIGHT, paint_text


class ElidedLabel(QLabel):
    """One line of plain text, cut short where it does not fit."""

    def __init__(self, look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        styled(self, look)

    def show_text(self, text: str) -> None:
        self.setText(" ".join(text[:300].split()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        align = RIGHT if self.alignment() & Qt.AlignmentFlag.AlignRight else LEFT
        area = self.rect().adjusted(0, 0, align == LEFT, 0)  # Its own size hint rounds down.
        with QPainter(self) as painter:
            paint_text(painter, area, self.text(), self.font(), painter.pen().color(), align)


class SteadyLabel(ElidedLabel):
    """Asks for the same room whatever it says, so that no name can shift the layout."""

    def __init__(self, look: str = "", least: str = "small") -> None:
        """`least` is the text size to leave room for, if the look will change."""
        super().__init__(look)
        self._least = least

    def sizeHint(self) -> QSize:
        return QSize(40, max(self.fontMetrics().height(), QFontMetrics(font(self._least)).height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Message(QLabel):
    """Plain text that takes no room while there is none."""

    def __init__(self, look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        styled(self, look).hide()

    def say(self, text: str) -> None:
        """Only once it is laid out: with no parent, it would show as a window."""
        self.setText(text)
        if self.parent() and self.isHidden() == bool(text):
            self.setVisible(bool(text))
