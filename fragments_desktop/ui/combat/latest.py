"""The latest results with their receipts, for when the map leaves no room for the log."""

from PySide6.QtCore import QRect, QSize, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import LogLine, line_of
from fragments_desktop.engine.events import Tone
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.basics import plain_tip
from fragments_desktop.ui.widgets.log_view import ink_of

_LINES, _HEIGHT, _SEARCHED = 3, 17, 12


class Latest(QWidget):
    clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[LogLine] = []
        self.setAccessibleName("Latest results")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_fight(self, fight: Fight) -> None:
        lines = (line_of(fight, event) for event in fight.log[-_SEARCHED:])
        news = [line for line in lines if line.tone not in (Tone.ROUND, Tone.TURN)][-_LINES:]
        if news != self._lines:
            self._lines, text = news, "\n".join(map(str, news))
            self.setAccessibleDescription(text)
            self.setToolTip(plain_tip(text))
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, _LINES * scaled(_HEIGHT))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The newest receipt that is too long for its line takes the oldest one's place."""
        height, small, rows = scaled(_HEIGHT), p.face("small"), list[tuple[LogLine | None, str]]()
        strong = p.face("small", True)
        for line in self._lines:
            working = " · ".join(filter(None, (*line.working.split("\n"), line.correction)))
            wide = strong[1].horizontalAdvance(line.text) + small[1].horizontalAdvance(working)
            fits = wide + 8 <= self.width() or not working
            rows += [(line, working)] if fits else [(line, ""), (None, working)]
        rows = rows[-_LINES:]
        with QPainter(self) as painter:
            for index, (head, working) in enumerate(rows if rows and rows[0][0] else rows[1:]):
                box = QRect(0, index * height, self.width(), height)
                if head:
                    box.setLeft(p.write(painter, box, head.text, strong, ink_of(head)) + 8)
                p.write(painter, box, working, small, colors().muted)
