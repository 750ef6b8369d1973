"""How creatures get about a map in a forecast: closing in, opening doors and stepping back."""

from typing import Final

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.places import board_of, mover_of
from fragments_desktop.engine.reach import feet_between
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.worth import Worth
from fragments_desktop.rules.space.grid import Grid
from fragments_desktop.rules.space.heading import Slope, Stride, door_ahead
from fragments_desktop.rules.space.moving import actions_for, feet_of

_MOST_SQUARES: Final = 1_500_000  # In all the slopes that are remembered.
_SQUARES_TO_LEARN: Final = 40  # So many of a slope take as long as the odds of one attack.
# A step back must be that much better than the shot that it costs.
_CLEARLY: Final = 1.1

KnownSlopes = dict[Grid, dict[int, Slope]]


class Footwork:
    def __init__(self, battle: Battle, worth: Worth, stream: Stream, slopes: KnownSlopes) -> None:
        self._battle, self._worth, self._stream = battle, worth, stream
        self._board = board_of(battle)
        self._unbarred = self._board.grid.unbarred()
        self._slopes = slopes.setdefault(self._unbarred, {})

    def moves(self, unit: Unit, other: Unit, feet: int, speed: int) -> int:
        """About how many Actions would bring it within so many feet of one that is not."""
        grid = self._unbarred
        walk = feet_of(grid, self._slope(unit, other).cost(unit.at)) + grid.feet - feet
        return max(actions_for(walk, speed), 1)

    def door(self, unit: Unit, other: Unit) -> int | None:
        return door_ahead(self._board.grid, unit.at, unit.span, self._slope(unit, other))

    def toward(self, unit: Unit, other: Unit, feet: int, actions: int) -> Stride:
        battle, slope, most = self._battle, self._slope(unit, other), unit.form.speed * actions
        stride = Stride(mover_of(battle, unit), unit.at, most, slope, feet)
        if len(stride.path) > 1 or all(each.up or each.dead for each in battle.units):
            return stride
        # Or else one body in a doorway would end the fight.
        return Stride(mover_of(battle, unit, True), unit.at, most, slope, feet)

    def step_back(self, unit: Unit, foes: list[Unit], shot: float) -> Stride | None:
        """One move, if that takes a larger share of the foes' harm than `shot` is of its side's."""
        chasers = [foe for foe in foes if self._can_be_shaken(foe, unit)]
        if not chasers:
            return None
        ours = sum([self._worth.threat(each.form, chasers[0].form) for each in unit.friends])
        theirs = sum([self._worth.threat(each.form, unit.form) for each in foes])
        price = shot * _CLEARLY * theirs / ours if ours else 0.0
        hoped = [feet_between(foe, unit) + unit.form.speed for foe in chasers]
        if self._saved(unit, chasers, hoped) <= price:
            return None
        nearest = chasers[hoped.index(min(hoped))]
        mover, slope = mover_of(self._battle, unit), self._slope(unit, nearest)
        stride = Stride(mover, unit.at, unit.form.speed, slope, None)
        grid, at = self._board.grid, stride.path[-1]
        gaps = [grid.distance(foe.at, foe.span, at, unit.span) for foe in chasers]
        return stride if self._saved(unit, chasers, gaps) > price else None

    def _can_be_shaken(self, foe: Unit, unit: Unit) -> bool:
        """Whether it must come close, can do so this Round, and has nobody else as near."""
        feet = feet_between(foe, unit)
        if _blows(foe, feet) <= _blows(foe, feet + unit.form.speed):
            return False
        if _blows(foe, self._to_another(foe, unit)) >= _blows(foe, feet):
            return False
        return self._worth.need_to_close(foe.form, unit.form) > 0

    def _saved(self, unit: Unit, chasers: list[Unit], gaps: list[int]) -> float:
        """The HP that they would fail to take, were it that far from each."""
        saved = 0.0
        for foe, gap in zip(chasers, gaps, strict=True):
            feet = feet_between(foe, unit)
            lost = _blows(foe, feet) - _blows(foe, min(gap, self._to_another(foe, unit)))
            saved += lost * self._worth.need_to_close(foe.form, unit.form)
            if foe.form.guards and feet <= foe.form.reach:
                saved -= self._worth.blow(foe.form, unit.form)
        return saved

    def _to_another(self, foe: Unit, unit: Unit) -> int:
        least = _MOST_SQUARES
        for friend in unit.friends:
            if friend is not unit:
                least = min(least, feet_between(foe, friend))
        return least

    def _slope(self, unit: Unit, other: Unit) -> Slope:
        grid, flies = self._unbarred, unit.form.flies
        key = (((other.at << 8) + other.span << 8) + unit.span << 1) + int(flies)
        slope = self._slopes.get(key)
        if slope is None:
            self._stream.learned += 1 + grid.size // _SQUARES_TO_LEARN
            if len(self._slopes) * grid.size > _MOST_SQUARES:
                self._slopes.clear()
            slope = self._slopes[key] = Slope(grid, unit.span, flies, other.at, other.span)
        return slope


def _blows(foe: Unit, feet: int) -> int:
    """How many it could strike in its Turn, at one who is that far off."""
    form = foe.form
    if feet <= form.reach:
        return form.actions
    return max(form.actions - actions_for(feet - form.reach, form.speed), 0) if form.speed else 0
