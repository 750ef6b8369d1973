"""Shades the squares of a map where PCs drop in its forecast."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from fragments_desktop.rules.layout import Square
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.map_view.parts import Overlay

# The deepest shade takes at least so many drops in a fight, so that a safe fight looks safe.
_DEEPEST = 0.05
_FAINTEST = 0.02  # Of the deepest.


def falls_overlay(drops: Sequence[tuple[Square, float]]) -> Overlay | None:
    most = max([_DEEPEST, *(often for _, often in drops)])
    shades = [(QRectF(*at, 1, 1), often / most) for at, often in drops if often >= most * _FAINTEST]
    extent = QRectF()
    for box, _ in shades:
        extent = extent.united(box)

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # Or seams would show.
        ink = QColor(colors().danger)
        for box, depth in shades:
            ink.setAlphaF(0.7 * depth**0.6)
            painter.fillRect(box, ink)

    return Overlay(extent, paint) if shades else None
