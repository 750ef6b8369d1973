"""Floors, the hatched rock around them, difficult ground and water."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from math import ceil, cos, floor, pi, sin
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from fragments_desktop.drawing.inks import Inks
from fragments_desktop.drawing.outlines import PATCH, Outline
from fragments_desktop.drawing.strokes import pen, pixels_per_square
from fragments_desktop.rules.layout import Ground, Layout, Square

Shade = Callable[[QPainter, str], None]  # Paints the shadow of the walls in that ink.

_BESIDE = ((1, 0), (0, 1), (-1, 0), (0, -1))
_FINEST = 7  # With fewer pixels to a square, marks are only noise.


class _Marks:
    def __init__(self) -> None:
        self.hatching: list[QLineF] = []
        self.stones = QPainterPath()
        self.ripples = QPainterPath()


class Terrain:
    """The shapes of a layout's ground. Each square's marks depend only on where it is."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._marks: dict[Square, _Marks] = {}
        squares: dict[str, set[Square]] = {kind: set() for kind in Ground}
        for y, line in enumerate(layout.ground):
            for x, kind in enumerate(line):
                squares[kind].add((x, y))
        self._rock = squares[Ground.ROCK]
        built = _built_points(layout)
        # Rock at the map's edge goes on past it, so that no border is drawn there.
        self.rock = Outline(self._past_the_edge(self._rock), built)
        open_ground = set[Square]().union(*(squares[k] for k in Ground if k is not Ground.ROCK))
        # A square around each corner of the floor reaches half a square into the rock.
        self._rubble = Outline(_corners(open_ground))
        # Water and difficult ground run right up to the rock, which is painted over them.
        # Difficult ground also runs under the water beside it, or floor would show at the corners.
        wet, rough = squares[Ground.WATER], squares[Ground.DIFFICULT]
        rough |= wet & {(x + i, y + j) for x, y in rough for i, j in _BESIDE}
        self.rough, self.water = (
            Outline(
                self._past_the_edge(self._under_rock(part)), built | self._corners_of_rock(part)
            )
            for part in (rough, wet)
        )

    def paint_surface(
        self, painter: QPainter, inks: Inks, area: QRectF, shade: Shade | None
    ) -> None:
        """Difficult ground and water. With no `shade`, a picture shows through them."""
        painter.setOpacity(1 if shade else 0.35)
        if shade:
            shade(painter, inks.shade)
        for shape, ink, darker in (
            (self.rough.shape(area), inks.rough, inks.rough_shade),
            (self.water.shape(area), inks.water, inks.water_shade),
        ):
            painter.fillPath(shape, QColor(ink))
            if shade and not shape.isEmpty():
                painter.save()
                painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
                shade(painter, darker)
                painter.restore()
        painter.setOpacity(1 if shade else 0.8)
        for patch in _patches(area):
            painter.strokePath(self.water.edges[patch], pen(inks.ripple, 0.035))
        for marks in self._marks_in(painter, area):
            painter.strokePath(marks.stones, pen(inks.stone, 0.028))
            painter.strokePath(marks.ripples, pen(inks.ripple, 0.03))
        painter.setOpacity(1)

    def paint_rock(self, painter: QPainter, inks: Inks, area: QRectF) -> None:
        if not self._rock:
            return
        rock, rubble = self.rock.shape(area), self._rubble.shape(area.translated(0.5, 0.5))
        painter.fillPath(rock, QColor(inks.rock))
        painter.save()
        painter.setClipPath(rock, Qt.ClipOperation.IntersectClip)
        painter.fillPath(rubble.translated(-0.5, -0.5), QColor(inks.rubble))
        painter.setPen(pen(inks.hatch, 0.026))
        for marks in self._marks_in(painter, area):
            painter.drawLines(marks.hatching)
        painter.restore()
        for patch in _patches(area):
            painter.strokePath(self.rock.edges[patch], pen(inks.hatch, 0.045))

    def _past_the_edge(self, squares: set[Square]) -> set[Square]:
        right, bottom = self._layout.columns - 1, self._layout.rows - 1
        wide = squares | {(-1, y) for x, y in squares if x == 0}
        wide |= {(x + 1, y) for x, y in squares if x == right}
        above = {(x, -1) for x, y in wide if y == 0}
        return wide | above | {(x, y + 1) for x, y in wide if y == bottom}

    def _under_rock(self, squares: set[Square]) -> set[Square]:
        """With the rock that juts into them, whose rounded corners would show floor."""
        beside = Counter((x + i, y + j) for x, y in squares for i, j in _BESIDE)
        return squares | {each for each, count in beside.items() if count > 1} & self._rock

    def _corners_of_rock(self, beside: set[Square]) -> set[Square]:
        return {
            (x, y)
            for x, y in _corners(beside)
            if any((x - i, y - j) in self._rock for i in (0, 1) for j in (0, 1))
        }

    def _marks_in(self, painter: QPainter, area: QRectF) -> Iterator[_Marks]:
        if not self._layout.ground or pixels_per_square(painter) < _FINEST:
            return
        for x, y in _patches(area):
            if (x, y) not in self._marks:
                self._marks[x, y] = self._patch(x * PATCH, y * PATCH)
            yield self._marks[x, y]

    def _patch(self, left: int, top: int) -> _Marks:
        layout, marks = self._layout, _Marks()
        for y in range(top, min(top + PATCH, layout.rows)):
            for x, kind in enumerate(layout.ground[y][left : left + PATCH], left):
                if kind == Ground.DIFFICULT:
                    marks.stones.addPath(_stones((x * 7 + y * 13) % 23).translated(x, y))
                elif kind == Ground.WATER and (x + y) % 2:
                    marks.ripples.addPath(_ripple((x * 7 + y * 13) % 23).translated(x, y))
                elif kind == Ground.ROCK:
                    marks.hatching += self._hatching(x, y)
        return marks

    def _hatching(self, x: int, y: int) -> Iterator[QLineF]:
        """A tuft of strokes in each quarter of the square that touches the floor."""
        columns, rows = self._layout.columns, self._layout.rows
        for i in (-1, 1):
            for j in (-1, 1):
                if any(
                    (a, b) not in self._rock and 0 <= a < columns and 0 <= b < rows
                    for a, b in ((x + i, y), (x, y + j), (x + i, y + j))
                ):
                    for line in _tuft((x * 7 + y * 13 + i * 3 + j * 5) % 23, i == j):
                        yield line.translated(x + 0.5 + i / 4, y + 0.5 + j / 4)


terrain = lru_cache(maxsize=4)(Terrain)


def _patches(area: QRectF) -> Iterator[Square]:
    near = area.adjusted(-0.3, -0.3, 0.6, 0.6)
    for y in range(max(0, floor(near.top() / PATCH)), ceil(near.bottom() / PATCH)):
        for x in range(max(0, floor(near.left() / PATCH)), ceil(near.right() / PATCH)):
            yield x, y


def _corners(squares: set[Square]) -> set[Square]:
    return {(x + i, y + j) for x, y in squares for i in (0, 1) for j in (0, 1)}


def _built_points(layout: Layout) -> set[Square]:
    """The grid's points along walls, where ground keeps its corners."""
    points: set[Square] = set()
    for wall in layout.walls if layout.ground else ():
        (x1, y1), (x2, y2) = sorted((wall.start, wall.end))
        if x1 == x2 == int(x1):
            points.update((int(x1), y) for y in range(ceil(y1), floor(y2) + 1))
        elif y1 == y2 == int(y1):
            points.update((x, int(y1)) for x in range(ceil(x1), floor(x2) + 1))
    return points


@lru_cache
def _tuft(seed: int, across: bool) -> list[QLineF]:
    luck = Random(seed)
    angle = pi / 4 + across * pi / 2 + luck.uniform(-0.55, 0.55)
    along, aside = QPointF(cos(angle), sin(angle)), QPointF(-sin(angle), cos(angle))
    return [
        QLineF(
            aside * step - along * luck.uniform(0.17, 0.25),
            aside * step + along * luck.uniform(0.17, 0.25),
        )
        for step in (-0.135, 0, 0.135)
    ]


@lru_cache
def _stones(seed: int) -> QPainterPath:
    luck, path = Random(seed), QPainterPath()
    turn = luck.uniform(0, 2 * pi)
    for index, size in enumerate((0.115, 0.075, 0.045)):
        x, y = 0.5 + 0.23 * cos(turn + index * 2.1), 0.5 + 0.23 * sin(turn + index * 2.1)
        corners = [
            QPointF(x + reach * cos(turn + k * 2 * pi / 5), y + reach * sin(turn + k * 2 * pi / 5))
            for k in range(5)
            for reach in [size * luck.uniform(0.7, 1.2)]
        ]
        path.addPolygon(corners)
        path.closeSubpath()
    return path


@lru_cache
def _ripple(seed: int) -> QPainterPath:
    luck, path = Random(seed), QPainterPath()
    x, y = luck.uniform(0.2, 0.32), luck.uniform(0.38, 0.62)
    path.moveTo(x, y)
    for step in (0, 0.24):
        path.cubicTo(x + step + 0.08, y - 0.1, x + step + 0.16, y + 0.1, x + step + 0.24, y)
    return path
