"""One line of text for custom painting. Shaping is most of a repaint's cost, so it is kept."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QStaticText

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0


class _Shaped:
    def __init__(self, text: str, font: QFont, room: int | None) -> None:
        metrics = QFontMetrics(font)
        if room is not None:
            text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)
        self.width, self.height = metrics.horizontalAdvance(text), metrics.height()
        self.text = QStaticText(text.replace("\n", " "))
        self.text.setTextFormat(Qt.TextFormat.PlainText)


@lru_cache(maxsize=1_024)
def _shaped(text: str, font_description: str, room: int | None) -> _Shaped:
    font = QFont()
    font.fromString(font_description)
    return _Shaped(text, font, room)


def text_width(text: str, font: QFont) -> int:
    return _shaped(text, font.toString(), None).width


def paint_text(
    painter: QPainter, area: QRect, text: str, font: QFont, ink: str | QColor, align: float = LEFT
) -> int:
    """Centred vertically and elided to fit. Gives the width that it took."""
    if not text:
        return 0
    shaped = _shaped(text, font.toString(), None)
    if shaped.width > area.width():
        shaped = _shaped(text, font.toString(), max(area.width(), 0))
    painter.setFont(font)
    painter.setPen(QColor(ink))
    left = area.left() + int((area.width() - shaped.width) * align)
    painter.drawStaticText(
        QPointF(left, area.top() + (area.height() - shaped.height) // 2), shaped.text
    )
    return shaped.width
