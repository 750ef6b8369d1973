"""Where to lay an area on a map, so that it catches the most and none of the wrong side."""

from typing import Final

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.places import board_of
from fragments_desktop.engine.reach import aim_range, area_of, certain_targets, is_among
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.triggers import applies
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.repertoire import NOTHING, Choice
from fragments_desktop.forecast.worth import Gist, Worth
from fragments_desktop.rules.space.grid import Grid
from fragments_desktop.rules.usage import Area, Shape

_MOST_MARKS: Final = 6  # Creatures that it tries aiming at, or beside.
_MOST_AREAS: Final = 20_000  # Remembered.
_ASIDE: Final = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


class _Areas:
    """Those of one ability on one grid, by where they are aimed from and at."""

    def __init__(self, area: Area | None, reach: int, grid: Grid) -> None:
        self.reach = reach
        self.thrown = bool(reach) and area is not None and area.shape is Shape.BLAST
        self.fixed = area is None or (not reach and area.shape is Shape.BLAST)
        self.length = area.feet if area else 0
        self.aside = self.length // grid.feet if self.thrown else 1
        self.squares: dict[int, frozenset[int]] = {}


class Aiming:
    def __init__(self, battle: Battle, worth: Worth, stream: Stream) -> None:
        self._battle, self._worth, self._stream = battle, worth, stream
        self._areas: dict[tuple[Grid, Area | None, int, int], _Areas] = {}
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
            each
            for each in battle.units
            if not each.dead
            and grid.distance(unit.at, unit.span, each.at, each.span) <= far
            and battle.is_here(each)
            and (gist.for_anyone or is_among(unit, each, targets.among))
        ]
        gains = [self._gain(unit, gist, each, wanted, foe) for each in near]
        marks = [each for each, gain in zip(near, gains, strict=True) if gain]
        most, best = 0.0, -1
        for at in self._aims(unit, marks, areas, grid):
            squares, total = self._squares(unit, gist, at, areas, grid), 0.0
            for index in range(len(near)):
                if _is_in(near[index], squares, grid):
                    gain = gains[index]
                    if gain is None:
                        break
                    total += gain
            else:
                if total > most:
                    most, best = total, at
        if best < 0:
            return NOTHING
        squares = self._squares(unit, gist, best, areas, grid)
        choice = Choice(ready, most, 0, [each for each in near if _is_in(each, squares, grid)])
        choice.aim = grid.middle(best)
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

    def _aims(self, unit: Unit, marks: list[Unit], areas: _Areas, grid: Grid) -> list[int]:
        """The squares of the nearest marks, and squares aside that would just catch them."""
        if len(marks) > _MOST_MARKS:
            marks = sorted(marks, key=lambda m: grid.distance(unit.at, 1, m.at, 1))[:_MOST_MARKS]
        aims: list[int] = []
        for mark in marks:
            for across, down in _ASIDE:
                aside = max(areas.aside * 7 // 10, 1) if across and down else areas.aside
                column, row = (
                    grid.column[mark.at] + across * aside,
                    grid.row[mark.at] + down * aside,
                )
                at = row * grid.columns + column
                if not (0 <= column < grid.columns and 0 <= row < grid.rows) or at in aims:
                    continue
                if not areas.reach or grid.within(unit.at, unit.span, at, 1, areas.reach):
                    aims.append(at)
        return aims

    def _squares(
        self, unit: Unit, gist: Gist, at: int, areas: _Areas, grid: Grid
    ) -> frozenset[int]:
        # A thrown blast is the same from anywhere, unless it lands on a wall.
        key = at if areas.thrown and not grid.is_walled(at) else (unit.at + 1) * grid.size + at
        squares = areas.squares.get(key)
        if squares is None:
            self._count += 1
            self._stream.learned += 1
            if self._count % _MOST_AREAS == 0:
                self._areas.clear()
            template = area_of(unit, gist.ready, grid.middle(at))
            squares = areas.squares[key] = frozenset(template.squares if template else ())
        return squares


def _is_in(unit: Unit, squares: frozenset[int], grid: Grid) -> bool:
    if unit.span == 1:
        return unit.at in squares
    return not squares.isdisjoint(grid.space(unit.at, unit.span))


def _sum(worths: list[float | None]) -> float:
    return sum([worth for worth in worths if worth is not None], 0.0)
