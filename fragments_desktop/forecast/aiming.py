"""Where to lay an area on a map, so that it catches the most and none of the wrong side."""

from typing import Final

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.places import board_of
from fragments_desktop.engine.reach import (
    aim_range,
    area_of,
    certain_targets,
    feet_between,
    is_among,
)
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.triggers import applies
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.repertoire import NOTHING, Choice
from fragments_desktop.forecast.worth import Gist, Worth
from fragments_desktop.rules.space.grid import Grid
from fragments_desktop.rules.usage import Area, Shape

_MOST_MARKS: Final = 6  # Creatures that it tries aiming at, or beside.
_MOST_MARKS_KEPT: Final = 10_000
_ASIDE: Final = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


class _Aim:
    """A square to aim at, and those that the area then catches, within a box round them."""

    def __init__(self, grid: Grid, at: int, squares: list[int]) -> None:
        self.at = at
        columns, rows = [grid.column[s] for s in squares], [grid.row[s] for s in squares]
        self._left, self._top = min(columns, default=0), min(rows, default=0)
        self._width = max(columns, default=-1) + 1 - self._left
        self._height = max(rows, default=-1) + 1 - self._top
        self._caught = [False] * (self._width * self._height)
        for column, row in zip(columns, rows, strict=True):
            self._caught[(row - self._top) * self._width + column - self._left] = True

    def catches(self, near: "_Near") -> bool:
        left, top = near.column - self._left, near.row - self._top
        for row in range(max(top, 0), min(top + near.unit.span, self._height)):
            for column in range(max(left, 0), min(left + near.unit.span, self._width)):
                if self._caught[row * self._width + column]:
                    return True
        return False


class _Near:
    """One whom the area might catch."""

    def __init__(self, grid: Grid, unit: Unit, gain: float | None) -> None:
        self.unit, self.column, self.row = unit, grid.column[unit.at], grid.row[unit.at]
        self.gain, self.spared = gain or 0.0, gain is None


class _Areas:
    """Those of one shape and range on one grid."""

    def __init__(self, area: Area | None, reach: int, grid: Grid) -> None:
        self.reach = reach
        self.thrown = bool(reach) and area is not None and area.shape is Shape.BLAST
        self.fixed = area is None or (not reach and area.shape is Shape.BLAST)
        self.length = area.feet if area else 0
        self.aside = self.length // grid.feet if self.thrown else 1
        self.aims: dict[int, _Aim] = {}
        self.around: dict[int, list[_Aim]] = {}  # By the square of the creature aimed at.

    def key(self, grid: Grid, unit: Unit, at: int) -> int:
        """A thrown blast is the same from anywhere."""
        return at if self.thrown else unit.at * grid.size + at


KnownAreas = dict[tuple[Grid, Area | None, int, int], _Areas]


class Aiming:
    def __init__(self, battle: Battle, worth: Worth, stream: Stream, areas: KnownAreas) -> None:
        self._battle, self._worth, self._stream = battle, worth, stream
        self._areas = areas
        self._count = 0

    def best(self, unit: Unit, gist: Gist, wanted: list[Unit], foe: Unit | None) -> Choice:
        """It helps those `wanted` against `foe`, or with no foe harms them. It does not move."""
        battle, ready, grid = self._battle, gist.ready, board_of(self._battle).grid
        targets, reach = ready.ability.targets, aim_range(ready)
        key = (grid, targets.area, reach, unit.span)
        areas = self._areas.get(key)
        if areas is None:
            areas = self._areas[key] = _Areas(targets.area, reach, grid)
        if areas.fixed:
            caught = list(certain_targets(battle, unit, ready, None) or ())
            worths = [self._gain(unit, gist, each, wanted, foe) for each in caught]
            return NOTHING if None in worths else Choice(ready, _sum(worths), 0, caught)

        far = reach + areas.length + grid.feet
        near = [
            _Near(grid, each, self._gain(unit, gist, each, wanted, foe))
            for each in battle.units
            if not each.dead
            and grid.distance(unit.at, unit.span, each.at, each.span) <= far
            and battle.is_here(each)
            and (gist.for_anyone or is_among(unit, each, targets.among))
        ]
        marks = [each.unit for each in near if each.gain > 0]
        if len(marks) > _MOST_MARKS:
            marks = sorted(marks, key=lambda mark: feet_between(unit, mark))[:_MOST_MARKS]
        most = 0.0
        best: _Aim | None = None
        for mark in marks:
            for aim in self._around(unit, gist, mark, areas, grid):
                total = _total(aim, near)
                if total <= most:
                    continue
                if not reach or grid.within(unit.at, unit.span, aim.at, 1, reach):
                    most, best = total, aim
        if best is None:
            return NOTHING
        choice = Choice(ready, most, 0, [each.unit for each in near if best.catches(each)])
        choice.aim = grid.middle(best.at)
        return choice

    def _gain(
        self, unit: Unit, gist: Gist, caught: Unit, wanted: list[Unit], foe: Unit | None
    ) -> float | None:
        """None if it must not be caught."""
        if caught not in wanted:
            return 0.0 if not caught.up and caught.side is not unit.side else None
        if not applies(self._battle, unit, gist.ready, caught):
            return None
        return self._worth.to(caught, gist, foe) if foe else -self._worth.to(caught, gist, unit)

    def _around(self, unit: Unit, gist: Gist, mark: Unit, areas: _Areas, grid: Grid) -> list[_Aim]:
        """At its square, and at squares aside that would just catch it."""
        aims = areas.around.get(areas.key(grid, unit, mark.at))
        if aims is not None:
            return aims
        self._stream.learned += len(_ASIDE)
        self._count += 1
        if self._count % _MOST_MARKS_KEPT == 0:
            self._areas.clear()
        aims = areas.around[areas.key(grid, unit, mark.at)] = []
        for across, down in _ASIDE:
            aside = max(areas.aside * 7 // 10, 1) if across and down else areas.aside
            column, row = grid.column[mark.at] + across * aside, grid.row[mark.at] + down * aside
            at = row * grid.columns + column
            # What lands on a wall depends on where it came from.
            if 0 <= column < grid.columns and 0 <= row < grid.rows and not grid.is_walled(at):
                key = areas.key(grid, unit, at)
                if key not in areas.aims:
                    template = area_of(unit, gist.ready, grid.middle(at))
                    areas.aims[key] = _Aim(grid, at, template.squares if template else [])
                aims.append(areas.aims[key])
        return aims


def _total(aim: _Aim, near: list[_Near]) -> float:
    total = 0.0
    for each in near:
        if aim.catches(each):
            if each.spared:
                return 0.0
            total += each.gain
    return total


def _sum(worths: list[float | None]) -> float:
    return sum([worth for worth in worths if worth is not None], 0.0)
