"""One of a forecast's own fights, played again with its log, for the GM to watch."""

from collections.abc import Iterator
from enum import StrEnum
from itertools import cycle
from math import inf

from msgspec.structs import replace

from fragments_desktop.campaign.fight import MAX_LOG, Fight
from fragments_desktop.engine.commands import Command
from fragments_desktop.engine.state import Gone
from fragments_desktop.engine.stream import ToldStream
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.simulation import Simulation, warm_up
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets

_SELDOM = 0.05
_NEAR = 0.1  # Of the PCs' max HP.
_PATIENCE = 200  # Fights, after which the most typical of them will do.
_UNFIT = 4.0  # More than any fight with the right ending can be off.
_CROWD = 30  # For each so many creatures, a moment takes in one more Action.


class Example(StrEnum):
    TYPICAL = "A typical fight"
    BAD = "One that went badly"


class Watching:
    """Each `find` leaves the next such fight in `moments`."""

    def __init__(
        self, lineup: Lineup, targets: Targets, summary: Summary, example: Example
    ) -> None:
        """`summary` is of the window's forecast of that lineup, with those targets."""
        self.moments: list[Fight] = []  # As it begins, and after each Action and each new Turn.
        self.won: bool | None = None
        self.number = 0  # Which of the forecast's fights it is, from 1.
        self._lineup, self._targets = lineup, targets
        self._summary, self._example = summary, example
        self._stream = ToldStream()
        self._first_luck = self._next_luck = self._stream.source.getstate()
        self._simulation: Simulation | None = None

    def find(self) -> Iterator[None]:
        """After the last of the forecast's fights it goes on with the first. It may be dropped."""
        if self._simulation is None:
            yield from warm_up(self._lineup)
            self._simulation = Simulation(self._lineup, self._targets, self._stream)
        simulation, source, number = self._simulation, self._stream.source, self.number
        source.setstate(self._next_luck)
        least, best = inf, (number, self._next_luck)
        for tried in range(self._summary.fights):
            if number == self._summary.fights:
                number = 0
                source.setstate(self._first_luck)
            number, luck = number + 1, source.getstate()
            yield from simulation.steps(1)
            if (misfit := self._misfit(simulation)) < least:
                least, best = misfit, (number, luck)
            if least <= _NEAR or (least < _UNFIT and tried >= _PATIENCE):
                break
        source.setstate(best[1])
        yield from self._replay(simulation)
        self.number, self._next_luck = best[0], source.getstate()

    def _misfit(self, simulation: Simulation) -> float:
        """How far the fight just played is from the kind that is wanted."""
        summary, heroes, won = self._summary, simulation.heroes, simulation.won
        left = sum(u.hp for u in heroes if u.up) / sum(u.form.max_hp for u in heroes)
        dropped = any(unit.fell for unit in heroes)
        if self._example is Example.BAD:
            # The worst that happens at all.
            if summary.defeat.times:
                return _UNFIT * (won is not False)
            if summary.any_dead.times:
                return _UNFIT * (not any(unit.fell and unit.dead for unit in heroes))
            if summary.any_down.times:
                return _UNFIT * (not dropped)
            return max(left - _share_at(summary, _SELDOM) + _NEAR, 0)
        chances = {True: summary.win, False: summary.defeat, None: summary.stalemate}
        if won is not max(chances, key=lambda outcome: chances[outcome].times):
            return _UNFIT
        off = abs(left - _share_at(summary, 0.5) + _NEAR / 2) if won else 0
        return off + (dropped != (summary.any_down.value > 0.5))

    def _replay(self, simulation: Simulation) -> Iterator[None]:
        battle, lineup = simulation.battle, self._lineup
        blank = Fight(id="watched", name=self._example, library=lineup.library, rules=lineup.rules)
        moments: list[Fight] = []
        due = cycle([False] * (len(battle.units) // _CROWD) + [True])

        def note() -> None:
            if moments and moments[-1].serial == battle.serial:
                return
            state = battle.frozen()
            fled = tuple(Gone(unit.id, unit.name) for unit in battle.units if unit.fled)
            here = tuple(c for c in state.combatants if not battle.by_id[c.id].fled)
            state = replace(state, combatants=here, gone=(*state.gone, *fled), offers=())
            log = tuple((battle.log or [])[-MAX_LOG:])
            moments.append(replace(blank.with_state(state), log=log))

        def look_on(_coming: Command) -> None:
            if next(due):
                note()

        battle.reset()
        note()
        battle.log, simulation.tactics.onlooker, self._stream.telling = [], look_on, True
        try:
            yield from simulation.fight()
            note()
        finally:
            battle.log, simulation.tactics.onlooker, self._stream.telling = None, None, False
        self.moments, self.won = moments, simulation.won


def _share_at(summary: Summary, part: float) -> float:
    """The top of the band of HP left that so large a part of the fights do not get above."""
    bands, so_far = len(summary.histogram) - 1, 0.0
    for band, share in enumerate(summary.histogram):
        so_far += share
        if so_far >= part:
            return band / bands
    return 1.0
