"""What is drawn over the GM's map: ranges, auras, paths, areas and lines."""

from collections.abc import Sequence, Set
from itertools import groupby
from math import atan2, degrees

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF

from fragments_desktop.drawing.strokes import NO_BRUSH, pen, pixels_per_square
from fragments_desktop.rules.layout import Point, Square
from fragments_desktop.rules.space.areas import Template
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.usage import Shape
from fragments_desktop.ui.widgets.map_view.parts import Overlay

# They must show on any picture, so they do not follow the theme.
FINE, DEARER, WRONG, AREA = "#2f8cff", "#e09a00", "#f0443a", "#ff7a1a"
FRAME = "#1c2028"
_CASING = "#b0ffffff"
_RANGE_TINTS = {0: 62, 1: 30}  # By Actions. What is paid for already is the strongest.
_AURAS = {Side.PARTY: "#14b8a6", Side.FOES: "#d946ef", Side.NEUTRAL: "#8b95a7"}


def bounds(squares: Set[Square]) -> QRectF:
    columns, rows = zip(*squares, strict=True)
    return QRectF(QPointF(min(columns), min(rows)), QPointF(max(columns) + 1, max(rows) + 1))


def edges(squares: Set[Square]) -> list[QLineF]:
    lines = []
    for x, y in squares:
        lines += [
            QLineF(x, y + n, x + 1, y + n) for n in (0, 1) if (x, y + 2 * n - 1) not in squares
        ]
        lines += [
            QLineF(x + n, y, x + n, y + 1) for n in (0, 1) if (x + 2 * n - 1, y) not in squares
        ]
    return lines


def patch(squares: Set[Square], ink: str, alpha: int, hole: Set[Square] = frozenset()) -> Overlay:
    """Tints those that are not in the `hole`, and draws a line around them all."""
    tint, lines, strips = QColor(ink), edges(squares), []
    tint.setAlpha(alpha)
    by_row = enumerate(sorted((y, x) for x, y in squares - hole))
    for _, group in groupby(by_row, lambda each: (each[1][0], each[1][1] - each[0])):
        run = [square for _, square in group]
        strips.append(QRectF(run[0][1], run[0][0], len(run), 1))

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for strip in strips:
            painter.fillRect(strip, tint)
        painter.setPen(pen(ink, 2 / pixels_per_square(painter)))
        painter.drawLines(lines)

    return Overlay(bounds(squares), paint)


def together(marks: Sequence[Overlay], *, over_tokens: bool = False) -> Overlay | None:
    extent = QRectF()
    for mark in marks:
        extent |= mark.extent

    def paint(painter: QPainter) -> None:
        for mark in marks:
            mark.paint(painter)

    return Overlay(extent, paint, over_tokens) if marks else None


def ranges(found: Sequence[tuple[int, frozenset[Square]]]) -> Overlay | None:
    """The colours alternate, so that the first Action is always the blue one."""
    marks, inner = [], frozenset[Square]()
    for actions, squares in found:
        ink = DEARER if actions and not actions % 2 else FINE
        marks.append(patch(squares, ink, _RANGE_TINTS.get(actions, 14), inner))
        inner = squares
    return together(marks[::-1])


def auras(found: Sequence[tuple[Side, frozenset[Square]]]) -> Overlay | None:
    return together([patch(squares, _AURAS[side], 34) for side, squares in found if squares])


def line(points: Sequence[Point], ink: str, dots: Sequence[Point] = ()) -> Overlay:
    way = QPolygonF([QPointF(*point) for point in points])

    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for each in (pen(_CASING, 0.17), pen(ink, 0.1)):
            each.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(each)
            painter.drawPolyline(way)
        painter.setPen(pen(_CASING, 0.05))
        painter.setBrush(QColor(ink))
        for dot in dots:
            painter.drawEllipse(QPointF(*dot), 0.17, 0.17)

    return Overlay(way.boundingRect().adjusted(-0.3, -0.3, 0.3, 0.3), paint)


def shape(template: Template) -> Overlay:
    """Its true outline, whatever walls cut off."""
    origin, length, path = QPointF(*template.origin), template.length, QPainterPath()
    circle = QRectF(origin.x() - length, origin.y() - length, 2 * length, 2 * length)
    across, down = template.heading
    if template.shape is Shape.BLAST:
        path.addEllipse(circle)
    elif template.shape is Shape.CONE:
        path.moveTo(origin)
        path.arcTo(circle, -degrees(atan2(down, across)) - 45, 90)
    else:
        end, side = QPointF(across, down) * length, QPointF(-down, across) * (template.width / 2)
        path.addPolygon([origin + each for each in (side, side + end, end - side, -side)])
    path.closeSubpath()
    return outline(path, AREA)


def outline(path: QPainterPath, ink: str) -> Overlay:
    def paint(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(NO_BRUSH)
        width = 2 / pixels_per_square(painter)
        for each in (pen(_CASING, width), pen(ink, width, dashed=True)):
            painter.setPen(each)
            painter.drawPath(path)

    return Overlay(path.boundingRect(), paint)
