"""Turns a set of squares into one shape with soft corners."""

from collections import defaultdict
from collections.abc import Container, Set

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from fragments_desktop.rules.layout import Square

PATCH = 8  # Squares a side. A repaint of part of a map touches only the patches there.


class Outline:
    """Corners are rounded, so that steps read as a slope, except at the points in `sharp`."""

    def __init__(self, squares: Set[Square], sharp: Container[Square] = ()) -> None:
        self._loops: list[tuple[QRectF, QPainterPath]] = []
        self.edges: dict[Square, QPainterPath] = defaultdict(QPainterPath)  # By patch.
        onward: dict[Square, list[Square]] = defaultdict(list)
        for x, y in sorted(squares):
            if (x, y - 1) not in squares:
                onward[x, y].append((x + 1, y))
            if (x + 1, y) not in squares:
                onward[x + 1, y].append((x + 1, y + 1))
            if (x, y + 1) not in squares:
                onward[x + 1, y + 1].append((x, y + 1))
            if (x - 1, y) not in squares:
                onward[x, y + 1].append((x, y))
        for start, ways in onward.items():
            if ways:
                self._add(_follow(onward, start), sharp)

    def shape(self, area: QRectF) -> QPainterPath:
        """It is right inside `area`, and leaves out what lies far from there."""
        path = QPainterPath()
        for box, loop in self._loops:
            if box.intersects(area):
                path.addPath(loop)
        return path

    def _add(self, loop: list[Square], sharp: Container[Square]) -> None:
        shape = QPainterPath(_between(loop[-1], loop[0]))
        last = None
        for index, here in enumerate(loop):
            before, after = loop[index - 1], loop[(index + 1) % len(loop)]
            near, far = _between(before, here), _between(here, after)
            edge = self.edges[here[0] // PATCH, here[1] // PATCH]
            if edge is not last:
                edge.moveTo(near)
            last = edge
            for path in (shape, edge) if near.x() != far.x() and near.y() != far.y() else ():
                if here in sharp:
                    path.lineTo(*here)
                else:
                    path.lineTo(near)
                    path.quadTo(QPointF(*here), far)
            edge.lineTo(far)
        shape.closeSubpath()
        self._loops.append((shape.controlPointRect(), shape))


def _between(one: Square, other: Square) -> QPointF:
    return QPointF((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)


def _follow(onward: dict[Square, list[Square]], start: Square) -> list[Square]:
    loop = [start]
    here = onward[start].pop()
    while here != start:
        ways, (x, y) = onward[here], here
        # Where two squares touch only at a corner, a right turn keeps them apart.
        right = (x - (y - loop[-1][1]), y + (x - loop[-1][0]))
        loop.append(here)
        here = ways.pop(ways.index(right) if right in ways else -1)
    return loop
