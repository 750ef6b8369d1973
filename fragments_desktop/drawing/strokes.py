"""Pens and lettering for a painter whose unit is one square."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from fragments_desktop.drawing.fonts import FAMILY, load_fonts

NO_PEN = Qt.PenStyle.NoPen
NO_BRUSH = Qt.BrushStyle.NoBrush
_EM = 40  # Qt has no font under a pixel high, so text is set at this size and scaled.


def pen(ink: str, width: float, *, dashed: bool = False) -> QPen:
    made = QPen(QColor(ink), width)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setCapStyle(Qt.PenCapStyle.FlatCap)
        made.setDashPattern([2.2, 1.6])
    return made


def pixels_per_square(painter: QPainter) -> float:
    return float(abs(painter.deviceTransform().determinant()) ** 0.5)


def text_box(text: str, centre: QPointF, size: float) -> QRectF:
    width = QFontMetricsF(_font()).horizontalAdvance(text) * size / _EM
    return QRectF(centre.x() - width / 2, centre.y() - size * 0.65, width, size * 1.3)


def write(
    painter: QPainter, text: str, centre: QPointF, size: float, ink: str, halo: str = ""
) -> None:
    """One centred line, `size` squares to the em."""
    font = _font()
    metrics = QFontMetricsF(font)
    start = QPointF(-metrics.horizontalAdvance(text) / 2, metrics.capHeight() / 2)
    painter.save()
    painter.translate(centre)
    painter.scale(size / _EM, size / _EM)
    if halo:
        letters = QPainterPath()
        letters.addText(start, font, text)
        painter.strokePath(letters, pen(halo, _EM / 4))
    painter.setFont(font)
    painter.setPen(QColor(ink))
    painter.drawText(start, text)
    painter.restore()


@cache
def _font() -> QFont:
    load_fonts()
    font = QFont(FAMILY)
    font.setPixelSize(_EM)
    font.setWeight(QFont.Weight.DemiBold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return font
