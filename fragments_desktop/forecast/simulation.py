"""Plays one lineup's fight again and again, on the engine that the tracker runs."""

from collections.abc import Iterator
from typing import Final

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.commands import NextTurn
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.turns import next_turn
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.map_tactics import Survey, tactics_for
from fragments_desktop.forecast.tactics import Tactics, Targets
from fragments_desktop.forecast.tally import Tally
from fragments_desktop.rules.space.grid import grid_of
from fragments_desktop.rules.terms import Side

# A fight still going this many Rounds after the last arrival is a stalemate.
MAX_ROUNDS: Final = 100
# Rounds in a row in which nobody does anything, after which nobody is going to.
_STANDSTILL: Final = 3
_SQUARES_AT_ONCE: Final = 100
_TURNS_AT_ONCE: Final = 25
_PARTY: Final = Side.PARTY


def warm_up(lineup: Lineup) -> Iterator[None]:
    """The slow work of a new `Simulation`, a piece at a time. Leaving it out changes no answer."""
    for entrant in lineup.entrants:
        forms_of(entrant.combatant.sheet, lineup.library, lineup.rules)
        yield
    if lineup.layout:
        grid = grid_of(lineup.layout, lineup.rules.diagonals).unbarred()
        for at in range(grid.size):
            grid.steps(at, 1)
            if at % _SQUARES_AT_ONCE == 0:
                yield


class Simulation:
    """Its iterators pause often, and after any slow work, so they can run between repaints."""

    def __init__(
        self, lineup: Lineup, targets: Targets, stream: Stream, survey: Survey | None = None
    ) -> None:
        self._underway = lineup.underway is not None
        self._stream = stream
        battle = thawed(lineup.state(), lineup.library, lineup.rules, stream, logged=False)
        battle.mark()
        self.battle = battle
        self.tactics = tactics_for(battle, stream, targets, survey)
        self.heroes = [unit for unit in battle.units if lineup.is_hero(unit.record)]
        self.tally = Tally(battle, self.heroes)
        self._first = max(battle.round, 1)
        self._last = max(battle.arrivals[1], self._first) + MAX_ROUNDS - 1

    @property
    def won(self) -> bool | None:
        """Of the fight just played. None is a stalemate."""
        return self.battle.left[_PARTY] > 0 if self.battle.decided else None

    def steps(self, fights: int, reset: bool = True) -> Iterator[None]:
        """It leaves the battle as the last fight ended."""
        battle = self.battle
        for _ in range(fights):
            if reset:
                battle.reset()
            if not self._underway:
                battle.units.sort(key=self._stream.rank, reverse=True)
            self.tally.begin()
            bout = Bout(battle, self.tactics, self._stream, self._last)
            while bout.play_on():
                yield
            last = max(battle.round, 1) if battle.decided else self._last
            self.tally.add(self.won, last - self._first + 1)
            yield

    def fight(self) -> Iterator[None]:
        """One, from how the battle stands now."""
        return self.steps(1, reset=False)


class Bout:
    """One fight, until a side has nobody left or the Round `last` is over."""

    def __init__(self, battle: Battle, tactics: Tactics, stream: Stream, last: int) -> None:
        self._battle, self._tactics, self._stream, self._last = battle, tactics, stream, last
        self._round, self._deeds, self._idle = battle.round, tactics.deeds, 0
        tactics.picks_left = 0  # So that the stream alone decides a fight.

    def play_on(self) -> bool:
        """For a moment. True if there is more."""
        battle, tactics, learned = self._battle, self._tactics, self._stream.learned
        for _ in range(_TURNS_AT_ONCE):
            if battle.offers:
                tactics.answer()
            unit = battle.acting
            if unit is not None and unit.ended < battle.round:
                tactics.take_turn(unit)
            if battle.decided:
                return False
            if tactics.onlooker is not None:
                tactics.onlooker(NextTurn())
            next_turn(battle, True)
            if battle.round != self._round and not self._goes_on():
                return False
            if self._stream.learned != learned:
                break
        return True

    def _goes_on(self) -> bool:
        """Into the Round that has just begun."""
        battle = self._battle
        idle = self._idle + 1 if self._tactics.deeds == self._deeds and self._round else 0
        if idle >= _STANDSTILL and (idle >= MAX_ROUNDS or not _in_flux(battle)):
            coming = [each.arrives for each in battle.units if each.arrives > battle.round]
            if not coming:
                return False
            battle.round, idle = min(coming) - 1, 0
        self._round, self._deeds, self._idle = battle.round, self._tactics.deeds, idle
        if battle.round > self._last:
            battle.decided = False
        return battle.round <= self._last


def _in_flux(battle: Battle) -> bool:
    """Whether Rounds in which nobody acts could still change anything."""
    return any(
        unit.applied or unit.spent or unit.form.triggers for unit in battle.units if not unit.dead
    )
