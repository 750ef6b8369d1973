"""Fog, as a mask with one pixel to a square. A smoothed edge would let the hidden side show."""

from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from fragments_desktop.rules.layout import Layout, Square


def paint_fog(painter: QPainter, layout: Layout, revealed: frozenset[Square], ink: QColor) -> None:
    """Covers every other square, and one more all round. The GM's `ink` is translucent."""
    mask = _mask(layout.columns, layout.rows, revealed, ink.rgba())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.drawImage(QRectF(-1, -1, mask.width(), mask.height()), mask)
    painter.restore()


@lru_cache(maxsize=4)
def _mask(columns: int, rows: int, revealed: frozenset[Square], rgba: int) -> QImage:
    mask = QImage(columns + 2, rows + 2, QImage.Format.Format_ARGB32_Premultiplied)
    mask.fill(QColor.fromRgba(rgba))
    for x, y in revealed:
        if x < columns and y < rows:
            mask.setPixel(x + 1, y + 1, 0)
    return mask
