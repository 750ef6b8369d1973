"""One of a forecast's own fights, played again with its log, for the GM to watch."""

from collections.abc import Iterator
from enum import StrEnum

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
_PATIENCE = 200  # Fights, over which the idea of a typical one widens to twice that.


class Example(StrEnum):
    TYPICAL = "A typical fight"
    BAD = "One that went badly"


class Watching:
    """Each `find` leaves the next such fight in `moments`."""

    def __init__(
        self, lineup: Lineup, targets: Targets, summary: Summary, example: Example, seed: int = 0
    ) -> None:
        """`summary` is of the forecast of that lineup, with those targets and that seed."""
        self.moments: list[Fight] = []  # As it begins, and after each Action or new Turn.
        self.won: bool | None = None
        self._lineup, self._targets = lineup, targets
        self._summary, self._example = summary, example
        self._stream = ToldStream(seed)
        self._simulation: Simulation | None = None

    def find(self) -> Iterator[None]:
        if self._simulation is None:
            yield from warm_up(self._lineup)
            self._simulation = Simulation(self._lineup, self._targets, self._stream)
        simulation, source = self._simulation, self._stream.source
        for tried in range(self._summary.fights):
            luck = source.getstate()
            yield from simulation.steps(1)
            if self._fits(simulation, tried):
                break
        source.setstate(luck)
        yield from self._replay(simulation)

    def _fits(self, simulation: Simulation, tried: int) -> bool:
        summary, heroes, won = self._summary, simulation.heroes, simulation.won
        left = sum(u.hp for u in heroes if u.up) / sum(u.form.max_hp for u in heroes)
        dropped = any(unit.fell for unit in heroes)
        if self._example is Example.BAD:
            # The worst that happens at all.
            if summary.defeat.times:
                return won is False
            if summary.any_dead.times:
                return any(unit.fell and unit.dead for unit in heroes)
            return dropped if summary.any_down.times else left <= _share_at(summary, _SELDOM)
        chances = {True: summary.win, False: summary.defeat, None: summary.stalemate}
        usual = max(chances, key=lambda outcome: chances[outcome].times)
        if won is not usual or tried > _PATIENCE:
            return won is usual
        near = abs(left - _share_at(summary, 0.5) + _NEAR / 2) <= _NEAR * (1 + tried / _PATIENCE)
        return dropped == (summary.any_down.value > 0.5) and (near or not won)

    def _replay(self, simulation: Simulation) -> Iterator[None]:
        battle, lineup = simulation.battle, self._lineup
        blank = Fight(id="watched", name=self._example, library=lineup.library, rules=lineup.rules)
        moments: list[Fight] = []

        def note(_next: Command | None = None) -> None:
            if moments and moments[-1].serial == battle.serial:
                return
            state = battle.frozen()
            fled = tuple(Gone(unit.id, unit.name) for unit in battle.units if unit.fled)
            here = tuple(c for c in state.combatants if not battle.by_id[c.id].fled)
            state = replace(state, combatants=here, gone=(*state.gone, *fled), offers=())
            log = tuple((battle.log or [])[-MAX_LOG:])
            moments.append(replace(blank.with_state(state), log=log))

        battle.reset()
        note()
        battle.log, simulation.tactics.onlooker, self._stream.telling = [], note, True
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
