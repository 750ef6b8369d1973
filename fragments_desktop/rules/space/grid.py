"""A layout as tables: distance, clear shot, and the steps from each square. They fill on use."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from math import hypot
from typing import Final

from msgspec.structs import replace

from fragments_desktop.rules.house_rules import Diagonals, HouseRules
from fragments_desktop.rules.layout import Barrier, Ground, Layout, Point, Square, Wall
from fragments_desktop.rules.space.barriers import HALF, UNIT, Barriers, meets, segment_of
from fragments_desktop.rules.terms import Size

_AROUND: Final = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))
_NUDGES: Final = ((0, 0), (7, 3), (-3, 7), (-7, -3), (3, -7))
_UNKNOWN: Final = 0
_YES: Final = 1
_NO: Final = 2
_MOST_SHOTS: Final = 4_000_000  # Bytes of remembered clear shots.

# Where a step leads, whether it is a diagonal, and whether it enters difficult ground.
Step = tuple[int, bool, bool]


class Grid:
    """Get one from `grid_of`, so that everyone shares what it has worked out."""

    def __init__(self, layout: Layout, diagonals: Diagonals) -> None:
        self.layout = layout
        self.diagonals = diagonals
        self.columns = columns = layout.columns
        self.rows = rows = layout.rows
        self.feet = layout.feet
        self.size = size = columns * rows
        ground = "".join(layout.ground) or Ground.FLOOR.value * size
        rock, slow = Ground.ROCK.value, Ground.DIFFICULT.value + Ground.WATER.value
        self.rock = bytes([each == rock for each in ground])
        self.slow = bytes([each in slow for each in ground])
        self.column = list(range(columns)) * rows
        self.row = [row for row in range(rows) for _ in range(columns)]

        shut = [wall for wall in layout.walls if not (wall.is_door and wall.open)]
        clear = [wall for wall in shut if wall.kind is not Barrier.WINDOW]
        self.solid = Barriers(shut, columns, rows)
        self.opaque = self.solid if len(clear) == len(shut) else Barriers(clear, columns, rows)
        self.doors = [number for number, wall in enumerate(layout.walls) if wall.is_door]

        doors = [(number, layout.walls[number]) for number in self.doors]
        self._shut = [(number, segment_of(door)) for number, door in doors if not door.open]
        self._centres: list[tuple[int, int] | None] = [None] * size
        self._apart = [0] * size  # Feet, by the index of the square that far from the first.
        self._shots: dict[int, bytearray] = {}
        self._fits: dict[int, bytearray] = {}
        self._steps: dict[int, list[tuple[Step, ...] | None]] = {}
        self._exits: list[int] = [-1] * size

    # Squares.

    def index(self, square: Square, span: int = 1) -> int:
        """Of the nearest place that has the whole space on the map."""
        column = max(min(square[0], self.columns - span), 0)
        return max(min(square[1], self.rows - span), 0) * self.columns + column

    def square(self, at: int) -> Square:
        return self.column[at], self.row[at]

    def space(self, at: int, span: int) -> list[int]:
        if span == 1:
            return [at]
        return [at + down * self.columns + across for down in range(span) for across in range(span)]

    def middle(self, at: int, span: int = 1) -> Point:
        return self.column[at] + span / 2, self.row[at] + span / 2

    def span_of(self, size: Size, rules: HouseRules) -> int:
        return min(span_of(size, rules, self.feet), self.columns, self.rows)

    def centre(self, at: int) -> tuple[int, int]:
        """In `UNIT`s. Where a wall runs through it, the square belongs to one side (ruling)."""
        known = self._centres[at]
        if known is None:
            x, y = self.column[at] * UNIT + HALF, self.row[at] * UNIT + HALF
            known = self._centres[at] = self.off_walls(x, y)
        return known

    def is_walled(self, at: int) -> bool:
        """Whether a wall runs through its very centre."""
        x, y = self.centre(at)
        return x % UNIT != HALF or y % UNIT != HALF

    def off_walls(self, x: int, y: int) -> tuple[int, int]:
        for dx, dy in _NUDGES:
            if not self.solid.cross(x + dx, y + dy, x + dx, y + dy):
                return x + dx, y + dy
        return x, y

    # Distance and clear shot.

    def distance(self, a: int, a_span: int, b: int, b_span: int) -> int:
        """In feet, between the nearest squares of two spaces."""
        across, down = self.column[b] - self.column[a], self.row[b] - self.row[a]
        across = across - a_span + 1 if across > 0 else -across - b_span + 1
        down = down - a_span + 1 if down > 0 else -down - b_span + 1
        across, down = across if across > 0 else 0, down if down > 0 else 0
        key = down * self.columns + across
        feet = self._apart[key]
        if not feet and key:
            feet = self._apart[key] = squares_apart(across, down, self.diagonals) * self.feet
        return feet

    def distance_to_point(self, at: int, span: int, point: Point) -> int:
        """To the nearest square that holds or touches the point."""
        columns = {int(point[0] - 1e-6), int(point[0])}
        rows = {int(point[1] - 1e-6), int(point[1])}
        return min(self.distance(at, span, self.index((c, r)), 1) for c in columns for r in rows)

    def clear_shot(self, a: int, a_span: int, b: int, b_span: int) -> bool:
        if a_span == 1 and b_span == 1:
            return self.sees(a, b)
        for one in self.space(a, a_span):
            for other in self.space(b, b_span):
                if self.sees(one, other):
                    return True
        return False

    def within(self, a: int, a_span: int, b: int, b_span: int, feet: int) -> bool:
        """As Reach, an aura and "within N ft" have it: by distance, with a clear shot."""
        return self.distance(a, a_span, b, b_span) <= feet and self.clear_shot(a, a_span, b, b_span)

    def sees(self, a: int, b: int) -> bool:
        """From the centre of one square to the centre of another."""
        known = self._shots.get(a)
        if known is None:
            if len(self._shots) * self.size > _MOST_SHOTS:
                self._shots.clear()
            known = self._shots[a] = bytearray(self.size)
        if known[b] == _UNKNOWN:
            (ax, ay), (bx, by) = self.centre(a), self.centre(b)
            known[b] = _NO if a != b and self.opaque.cross(ax, ay, bx, by) else _YES
        return known[b] == _YES

    # Steps.

    def fits(self, at: int, span: int) -> bool:
        """Whether the whole space is on the map, off the rock, and has no wall through it."""
        if span == 1:
            return not self.rock[at]
        known = self._fits.get(span)
        if known is None:
            known = self._fits[span] = bytearray(self.size)
        if known[at] == _UNKNOWN:
            known[at] = _YES if self._has_room(at, span) else _NO
        return known[at] == _YES

    def steps(self, at: int, span: int) -> tuple[Step, ...]:
        """Each step that walls and rock allow a space of that span."""
        table = self._steps.get(span)
        if table is None:
            table = self._steps[span] = [None] * self.size
        known = table[at]
        if known is None:
            known = table[at] = self._find_steps(at, span)
        return known

    def enters_slow(self, at: int, to: int, span: int) -> bool:
        left = self.space(at, span)
        return any(self.slow[each] and each not in left for each in self.space(to, span))

    def _find_steps(self, at: int, span: int) -> tuple[Step, ...]:
        ways = 255
        for square in self.space(at, span):
            ways &= self._ways_out(square)
        found: list[Step] = []
        for way, (across, down) in enumerate(_AROUND):
            to = at + down * self.columns + across
            if ways >> way & 1 and self.fits(to, span):
                slow = bool(self.slow[to]) if span == 1 else self.enters_slow(at, to, span)
                found.append((to, way > 3, slow))
        return tuple(found)

    def _ways_out(self, at: int) -> int:
        """A bit for each of `_AROUND` that one square can step to."""
        if self._exits[at] < 0:
            ways, columns, rock = 0, self.columns, self.rock
            column, row, (x, y) = self.column[at], self.row[at], self.centre(at)
            walls = self.solid.around(x, y, UNIT + 16)
            for way, (across, down) in enumerate(_AROUND):
                if not (0 <= column + across < columns and 0 <= row + down < self.rows):
                    continue
                to = at + down * columns + across
                if rock[to] or (way > 3 and (rock[at + across] or rock[to - across])):
                    continue
                if self._exits[to] >= 0 and not rock[at]:  # The way back is known.
                    ways |= (self._exits[to] >> (way ^ 2) & 1) << way
                    continue
                to_x, to_y = self.centre(to) if walls else (x, y)
                for wall in walls:
                    if meets(wall, x, y, to_x, to_y):
                        break
                else:
                    ways |= 1 << way
            self._exits[at] = ways
        return self._exits[at]

    def _has_room(self, at: int, span: int) -> bool:
        left, top = self.square(at)
        if left + span > self.columns or top + span > self.rows:
            return False
        for square in self.space(at, span):
            column, row, ways = self.column[square], self.row[square], self._ways_out(square)
            for way, (across, down) in enumerate(_AROUND):
                inside = 0 <= column + across - left < span and 0 <= row + down - top < span
                if inside and not ways >> way & 1:
                    return False
        return True

    # Doors, each known by its number among the layout's walls.

    def with_doors(self, doors: Iterable[int], opened: bool) -> Grid:
        return grid_of(with_doors(self.layout, doors, opened), self.diagonals)

    def unbarred(self) -> Grid:
        """With every door open that a creature could open: none that is locked or secret."""
        walls = self.layout.walls
        plain = [n for n in self.doors if walls[n].kind is Barrier.DOOR and not walls[n].locked]
        return self.with_doors(plain, True)

    def doors_between(self, at: int, to: int, span: int) -> list[int]:
        """The closed doors that one step would go through."""
        lines = [(*self.centre(s), *self.centre(s + to - at)) for s in self.space(at, span)]
        return [n for n, door in self._shut if any(meets(door, *line) for line in lines)]

    def beside(self, at: int, span: int, wall: Wall) -> bool:
        """Whether a creature there can lay a hand on the door."""
        left, top = self.column[at] * UNIT - HALF, self.row[at] * UNIT - HALF
        right, bottom = left + (span + 1) * UNIT, top + (span + 1) * UNIT
        door = segment_of(wall)
        if left <= door[0] <= right and top <= door[1] <= bottom:
            return True
        corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
        return any(meets(door, *corners[n - 1], *corners[n]) for n in range(4))


@lru_cache(maxsize=16)
def grid_of(layout: Layout, diagonals: Diagonals = Diagonals.EQUAL) -> Grid:
    return Grid(layout, diagonals)


@lru_cache(maxsize=64)
def door_set(grid: Grid, door: int, opened: bool) -> Grid:
    """Once opened, it is no longer locked."""
    walls = list(grid.layout.walls)
    walls[door] = replace(walls[door], open=opened, locked=False)
    return grid_of(replace(grid.layout, walls=tuple(walls)), grid.diagonals)


def with_doors(layout: Layout, doors: Iterable[int], opened: bool) -> Layout:
    walls = list(layout.walls)
    for number in doors:
        walls[number] = replace(walls[number], open=opened)
    return replace(layout, walls=tuple(walls))


def squares_apart(across: int, down: int, diagonals: Diagonals) -> int:
    if diagonals is Diagonals.STRAIGHT:
        return round(hypot(across, down))  # Whole squares, so that all neighbours are in Reach.
    extra = min(across, down) // 2 if diagonals is Diagonals.ALTERNATING else 0
    return max(across, down) + extra


def span_of(size: Size, rules: HouseRules, feet: int) -> int:
    """The squares along one side of its space, where a square is `feet` long."""
    return max(int(rules.size_rule(size).space / feet + 0.5), 1)


def shares_squares(size: Size) -> bool:
    return list(Size).index(size) <= list(Size).index(Size.TINY)
