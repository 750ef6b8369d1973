"""Running a forecast: all at once, or a slice at a time."""

from collections import deque
from collections.abc import Generator, Iterator
from inspect import GEN_CLOSED, getgeneratorstate
from time import perf_counter

from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.stream import Stream
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.simulation import Simulation, warm_up
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.tally import Tally

FIGHTS = 10_000
_FEWEST_FIGHTS = 1_000  # So that every chance is good to about three points.


class _Progress:
    """Apart from its `Forecast`, so that they form no cycle and a dropped one is freed at once."""

    def __init__(self) -> None:
        self.tally: Tally | None = None
        self.final: Summary | None = None

    def steps(
        self, lineup: Lineup, targets: Targets, fights: int, seed: int
    ) -> Generator[None, None, None]:
        yield from warm_up(lineup)
        simulation = Simulation(lineup, targets, Stream(seed))
        self.tally = simulation.tally
        yield from simulation.steps(fights)
        self.tally, self.final = None, simulation.tally.summary()


class Forecast:
    """The answer depends on the lineup, the seed and the number of fights, never on the slices."""

    def __init__(
        self,
        lineup: Lineup,
        targets: Targets = Targets.RANDOM,
        *,
        fights: int = FIGHTS,
        seed: int = 0,
    ) -> None:
        if lineup.problem:
            raise InputError(lineup.problem)
        self.fights = fights
        self._progress = _Progress()
        self.steps = self._progress.steps(lineup, targets, fights, seed)

    @property
    def played(self) -> int:
        so_far = self._progress.final or self._progress.tally
        return so_far.fights if so_far else 0

    @property
    def finished(self) -> bool:
        return self._progress.final is not None

    @property
    def underway(self) -> bool:
        """One that a fault has stopped is neither this nor finished."""
        return getgeneratorstate(self.steps) != GEN_CLOSED

    def summary(self) -> Summary:
        """Of the fights so far, once there has been one."""
        progress = self._progress
        summary = progress.tally.summary() if progress.tally else progress.final
        assert summary is not None
        return summary

    def until_sure(self) -> Iterator[None]:
        """Its steps, until more fights are most unlikely to change the verdict."""
        look = _FEWEST_FIGHTS
        for _ in self.steps:
            if look <= self.played < self.fights:
                if self.summary().sure:
                    return
                look = self.played + _FEWEST_FIGHTS
            yield

    def finish(self) -> Summary:
        deque(self.steps, maxlen=0)
        return self.summary()


def advance(steps: Iterator[None], seconds: float) -> bool:
    """Works for about that long. True if there is more to do."""
    end = perf_counter() + seconds
    return any(perf_counter() >= end for _ in steps)
