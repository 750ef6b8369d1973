"""Walls, doors and windows."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from math import atan2, degrees, dist

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from fragments_desktop.drawing.inks import Inks
from fragments_desktop.drawing.strokes import NO_BRUSH, pen, write
from fragments_desktop.rules.layout import Barrier, Layout, Point, Wall

_THICKNESS = 0.15
_ON_PICTURE = "#ffd75e"
_DARK = "#1d1a17"


class Masonry:
    """A layout's walls as the GM sees them, or as the players do."""

    def __init__(self, layout: Layout, players: bool) -> None:
        self._players = players
        solid, self._openings = [], []
        for wall in layout.walls:
            if wall.kind is Barrier.WALL or (wall.kind is Barrier.SECRET_DOOR and not wall.open):
                solid.append(wall)
            if wall.kind is not Barrier.WALL and not (players and solid and solid[-1] is wall):
                self._openings.append(wall)
        self._lines = _joined(solid)

    def paint_shade(self, painter: QPainter, ink: str) -> None:
        painter.setPen(pen(ink, 0.5))
        painter.drawLines(self._lines)

    def paint(self, painter: QPainter, inks: Inks, area: QRectF, *, on_picture: bool) -> None:
        """A picture has its own walls, so over one they are only traced."""
        if not on_picture:
            pens = [pen(inks.wall, _THICKNESS)]
        elif self._players:
            pens = [pen(_DARK, 0.06)]
        else:
            pens = [pen(_DARK, 0.1), pen(_ON_PICTURE, 0.05)]
        for each in pens:
            painter.setPen(each)
            painter.drawLines(self._lines)
        for wall in self._openings:
            length = dist(wall.start, wall.end)
            reach = length + 0.5
            if area.adjusted(-reach, -reach, reach, reach).contains(QPointF(*wall.start)):
                self._paint_opening(painter, inks, wall, length)

    def _paint_opening(self, painter: QPainter, inks: Inks, wall: Wall, length: float) -> None:
        (x1, y1), (x2, y2) = sorted((wall.start, wall.end))
        post = min(0.13, length / 5)
        leaf = QRectF(post, -0.105, length - 2 * post, 0.21)
        painter.save()
        painter.translate(x1, y1)
        painter.rotate(degrees(atan2(y2 - y1, x2 - x1)))
        if wall.kind is not Barrier.SECRET_DOOR or wall.open:
            painter.setPen(pen(inks.wall, 0.04))
            painter.setBrush(QColor(inks.glass if wall.kind is Barrier.WINDOW else inks.door))
            if wall.kind is Barrier.WINDOW:
                painter.drawRect(leaf.adjusted(0, 0.025, 0, -0.025))
                painter.setPen(pen(inks.wall, 0.02))
                painter.drawLine(QLineF(post, 0, length - post, 0))
            elif wall.open:
                _paint_ajar(painter, inks, leaf)
            else:
                painter.drawRect(leaf)
            for x in (-_THICKNESS / 2, length - post):
                jamb = QRectF(x, -_THICKNESS / 2, post + _THICKNESS / 2, _THICKNESS)
                painter.fillRect(jamb, QColor(inks.wall))
        painter.restore()
        if not self._players:
            _paint_gm_marks(painter, inks, wall, QPointF((x1 + x2) / 2, (y1 + y2) / 2))


masonry = lru_cache(maxsize=4)(Masonry)


def _paint_ajar(painter: QPainter, inks: Inks, leaf: QRectF) -> None:
    width = min(leaf.width(), 0.74)
    painter.drawRect(QRectF(leaf.left() - 0.05, -width, 0.11, width))
    painter.setPen(pen(inks.wall, 0.02, dashed=True))
    painter.drawArc(QRectF(leaf.left() - width, -width, 2 * width, 2 * width), 0, 85 * 16)


def _paint_gm_marks(painter: QPainter, inks: Inks, wall: Wall, middle: QPointF) -> None:
    secret = wall.kind is Barrier.SECRET_DOOR
    if secret:
        _paint_badge(painter, inks, middle)
        write(painter, "S", middle, 0.36, inks.secret)
    if wall.locked:
        at = middle + QPointF(0.3, 0.3) if secret else middle
        _paint_badge(painter, inks, at)
        painter.fillRect(QRectF(at.x() - 0.11, at.y() - 0.03, 0.22, 0.16), QColor(inks.secret))
        painter.setBrush(NO_BRUSH)
        painter.drawRoundedRect(QRectF(at.x() - 0.06, at.y() - 0.14, 0.12, 0.2), 0.06, 0.06)


def _paint_badge(painter: QPainter, inks: Inks, centre: QPointF) -> None:
    painter.setPen(pen(inks.secret, 0.035))
    painter.setBrush(QColor(inks.floor))
    painter.drawEllipse(centre, 0.24, 0.24)


def _joined(walls: Iterable[Wall]) -> list[QLineF]:
    """Walls in line become one stroke, or a seam would give a secret door away."""
    in_line: dict[tuple[float, ...], list[tuple[Point, Point]]] = defaultdict(list)
    for wall in walls:
        start, end = sorted((wall.start, wall.end))
        if length := dist(start, end):
            across, down = (end[0] - start[0]) / length, (end[1] - start[1]) / length
            offset = across * start[1] - down * start[0]
            in_line[round(across, 3), round(down, 3), round(offset, 2)].append((start, end))
    lines = []
    for _, pieces in sorted(in_line.items()):
        pieces.sort()
        start, end = pieces[0]
        for near, far in pieces[1:]:
            if near > end:
                lines.append(QLineF(*start, *end))
                start = near
            end = max(end, far)
        lines.append(QLineF(*start, *end))
    return lines
