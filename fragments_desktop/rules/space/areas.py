"""The squares that a blast, a cone or a line catches."""

from math import ceil, floor, hypot
from typing import Final

from fragments_desktop.rules.layout import Point
from fragments_desktop.rules.space.barriers import UNIT
from fragments_desktop.rules.space.grid import Grid
from fragments_desktop.rules.usage import Area, Shape

LINE_WIDTH: Final = 5  # Feet, but never less than a square.
_HAIR: Final = 1e-9  # A centre on the very edge is inside.


class Template:
    """An area laid on the map. Lengths are in squares."""

    def __init__(self, grid: Grid, area: Area, origin: Point, heading: tuple[float, float]) -> None:
        self.shape = area.shape
        self.origin = origin
        size = hypot(*heading)
        self.heading = (heading[0] / size, heading[1] / size) if size else (1.0, 0.0)
        self.length = area.feet / grid.feet
        self.width = max(LINE_WIDTH / grid.feet, 1.0)  # Of a line.
        self.squares: list[int] = []

    def holds(self, x: float, y: float) -> bool:
        x, y = x - self.origin[0], y - self.origin[1]
        if self.shape is not Shape.LINE and hypot(x, y) > self.length + _HAIR:
            return False
        if self.shape is Shape.BLAST:
            return True
        ahead = x * self.heading[0] + y * self.heading[1]
        aside = abs(x * self.heading[1] - y * self.heading[0])
        if self.shape is Shape.CONE:
            return aside <= ahead + _HAIR
        return -_HAIR <= ahead <= self.length + _HAIR and aside <= self.width / 2 + _HAIR


def aimed(grid: Grid, area: Area, at: int, span: int, aim: Point, *, remote: bool) -> Template:
    """The area of a creature that aims at a point.

    A `remote` one starts at that point, and heads on away from the creature. Otherwise a blast
    is around the creature, a cone or a line starts from its square nearest to the point, and its
    own space is spared.
    """
    aim = min(max(aim[0], 0.0), grid.columns), min(max(aim[1], 0.0), grid.rows)
    own = grid.space(at, span)
    near = min(own, key=lambda square: _apart(grid.middle(square), aim))
    start = grid.middle(near)
    around = area.shape is Shape.BLAST
    origin = aim if remote else grid.middle(at, span) if around else start
    template = Template(grid, area, origin, (aim[0] - start[0], aim[1] - start[1]))
    x, y = source(grid, origin, near)
    radius = template.length + template.width
    rows = range(max(floor(origin[1] - radius), 0), min(ceil(origin[1] + radius), grid.rows))
    columns = range(max(floor(origin[0] - radius), 0), min(ceil(origin[0] + radius), grid.columns))
    for row in rows:
        for column in columns:
            square = row * grid.columns + column
            if template.holds(column + 0.5, row + 0.5) and (remote or square not in own):
                to_x, to_y = grid.centre(square)
                if not grid.opaque.cross(x, y, to_x, to_y):
                    template.squares.append(square)
    return template


def clear_to_point(grid: Grid, at: int, span: int, point: Point) -> bool:
    return any(
        not grid.opaque.cross(*grid.centre(square), *source(grid, point, square))
        for square in grid.space(at, span)
    )


def source(grid: Grid, origin: Point, whence: int) -> tuple[int, int]:
    """In `UNIT`s. What is aimed at a wall goes off on the side that it came from (ruling)."""
    x = min(max(round(origin[0] * UNIT), 0), grid.columns * UNIT)
    y = min(max(round(origin[1] * UNIT), 0), grid.rows * UNIT)
    if not grid.opaque.cross(x, y, x, y):
        return x, y
    from_x, from_y = grid.centre(whence)
    back = 32 / max(hypot(from_x - x, from_y - y), 32)
    return grid.off_walls(x + round((from_x - x) * back), y + round((from_y - y) * back))


def _apart(one: Point, other: Point) -> float:
    return hypot(one[0] - other[0], one[1] - other[1])
