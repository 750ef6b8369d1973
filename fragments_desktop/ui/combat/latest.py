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
from fragments_desktop.ui.widgets.painted_text import paint_text

_LINES, _HEIGHT, _GAP, _SEARCHED = 3, 17, 8, 12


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
        """The newest result comes whole, and earlier ones take the lines that are left."""
        rows: list[tuple[LogLine | None, str]] = []
        for line in reversed(self._lines):
            own = self._rows(line)
            if rows and len(own) + len(rows) > _LINES:
                own = own[:1]
            rows = own[: _LINES - len(rows)] + rows
        height = scaled(_HEIGHT)
        with QPainter(self) as painter:
            for index, (head, working) in enumerate(rows):
                box = QRect(0, index * height, self.width(), height)
                if head:
                    strong = p.face("small", True)
                    box.setLeft(p.write(painter, box, head.text, strong, ink_of(head)) + _GAP)
                paint_text(painter, box, working, p.face("small")[0], colors().muted)

    def _rows(self, line: LogLine) -> list[tuple[LogLine | None, str]]:
        rows: list[tuple[LogLine | None, str]] = [(line, "")]
        room = self.width() - p.face("small", True)[1].horizontalAdvance(line.text) - _GAP
        for part in filter(None, (*line.working.split("\n"), line.correction)):
            head, so_far = rows[-1]
            longer = f"{so_far} · {part}" if so_far else part
            if p.face("small")[1].horizontalAdvance(longer) <= room or len(rows) == _LINES:
                rows[-1] = (head, longer)
            else:
                rows.append((None, part))
                room = self.width()
        return rows
