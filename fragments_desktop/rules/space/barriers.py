"""Whether a straight line meets a wall. Whole numbers keep corners and joints exact."""

from collections import Counter
from collections.abc import Iterable
from math import hypot
from typing import Final

from fragments_desktop.rules.layout import Wall

UNIT: Final = 1024  # To a square.
HALF: Final = UNIT // 2
# Map makers and unsteady hands leave gaps of up to this where two walls were meant to meet.
_GAP: Final = UNIT // 8

Segment = tuple[int, int, int, int]


def segment_of(wall: Wall) -> Segment:
    (x0, y0), (x1, y1) = wall.start, wall.end
    return round(x0 * UNIT), round(y0 * UNIT), round(x1 * UNIT), round(y1 * UNIT)


def meets(segment: Segment, ax: int, ay: int, bx: int, by: int) -> bool:
    """Touching counts, so nothing slips past a corner or through a joint."""
    px, py, qx, qy = segment
    dx, dy = bx - ax, by - ay
    p, q = dx * (py - ay) - dy * (px - ax), dx * (qy - ay) - dy * (qx - ax)
    if (p > 0 and q > 0) or (p < 0 and q < 0):
        return False
    dx, dy = qx - px, qy - py
    a, b = dx * (ay - py) - dy * (ax - px), dx * (by - py) - dy * (bx - px)
    if (a > 0 and b > 0) or (a < 0 and b < 0):
        return False
    if a or b or p or q:
        return True
    across = min(ax, bx) <= max(px, qx) and min(px, qx) <= max(ax, bx)
    return across and min(ay, by) <= max(py, qy) and min(py, qy) <= max(ay, by)


class Barriers:
    """Walls that stop the same thing, with the small gaps between them closed."""

    def __init__(self, walls: Iterable[Wall], columns: int, rows: int) -> None:
        self._columns, self._rows = columns, rows
        self.segments = [s for s in map(segment_of, walls) if s[:2] != s[2:]]
        self._index()
        ends = Counter([s[:2] for s in self.segments] + [s[2:] for s in self.segments])
        bridges = [b for (x, y), count in ends.items() if count == 1 for b in self._bridges(x, y)]
        if bridges:
            self.segments += bridges
            self._index()

    def cross(self, ax: int, ay: int, bx: int, by: int) -> bool:
        near = self._near(min(ax, bx), min(ay, by), max(ax, bx), max(ay, by))
        segments = self.segments
        while near:
            last = near.bit_length() - 1
            if meets(segments[last], ax, ay, bx, by):
                return True
            near ^= 1 << last
        return False

    def around(self, x: int, y: int, radius: int) -> list[Segment]:
        """At least those within `radius` of a point on the map."""
        found: list[Segment] = []
        near = self._near(max(x - radius, 0), max(y - radius, 0), x + radius, y + radius)
        while near:
            last = near.bit_length() - 1
            found.append(self.segments[last])
            near ^= 1 << last
        return found

    def _index(self) -> None:
        """For each column and row, a bit for each wall that starts by it, or lasts until it."""
        self._left, self._right = _extents([(s[0], s[2]) for s in self.segments], self._columns)
        self._top, self._bottom = _extents([(s[1], s[3]) for s in self.segments], self._rows)

    def _near(self, left: int, top: int, right: int, bottom: int) -> int:
        """A bit for each wall that may be in the box, which is at most a square off the map."""
        across = self._left[right // UNIT + 1] & self._right[left // UNIT + 1]
        return across & self._top[bottom // UNIT + 1] & self._bottom[top // UNIT + 1]

    def _bridges(self, x: int, y: int) -> list[Segment]:
        """From a loose end to just beyond each wall that it all but touches."""
        if x > self._columns * UNIT or y > self._rows * UNIT:
            return []
        found: list[Segment] = []
        for px, py, qx, qy in self.around(x, y, _GAP):
            dx, dy = qx - px, qy - py
            along = min(max(((x - px) * dx + (y - py) * dy) / (dx * dx + dy * dy), 0.0), 1.0)
            to_x, to_y = px + along * dx - x, py + along * dy - y
            gap = hypot(to_x, to_y)
            if gap <= _GAP and not meets((px, py, qx, qy), x, y, x, y):
                over = 1 + 2 / gap if gap and 0 < along < 1 else 1.0  # Rounding must not undo it.
                found.append((x, y, x + round(to_x * over), y + round(to_y * over)))
        return found


def _extents(spans: list[tuple[int, int]], squares: int) -> tuple[list[int], list[int]]:
    started, lasting = [0] * (squares + 3), [0] * (squares + 3)
    for number, (one, other) in enumerate(spans):
        started[min(min(one, other) // UNIT, squares + 1) + 1] |= 1 << number
        lasting[min(max(one, other) // UNIT, squares + 1) + 1] |= 1 << number
    for line in range(1, squares + 3):
        started[line] |= started[line - 1]
        lasting[-1 - line] |= lasting[-line]
    return started, lasting
