"""Running a forecast: all at once, or a slice at a time."""

from collections import deque
from collections.abc import Iterator
from time import perf_counter

from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.stream import Stream
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.simulation import Simulation, warm_up
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.tally import Tally

FIGHTS = 10_000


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
        self.steps = self._steps(lineup, targets, seed)
        self._tally: Tally | None = None

    def _steps(self, lineup: Lineup, targets: Targets, seed: int) -> Iterator[None]:
        yield from warm_up(lineup)
        simulation = Simulation(lineup, targets, Stream(seed))
        self._tally = simulation.tally
        yield from simulation.steps(self.fights)

    @property
    def played(self) -> int:
        return self._tally.fights if self._tally else 0

    def summary(self) -> Summary:
        """Of the fights so far, once there has been one."""
        assert self._tally is not None
        return self._tally.summary()

    def finish(self) -> Summary:
        deque(self.steps, maxlen=0)
        return self.summary()

    def steps_to(self, played: int) -> Iterator[None]:
        if self.played < played:
            for _ in self.steps:
                yield
                if self.played >= played:
                    return


def advance(steps: Iterator[None], seconds: float) -> bool:
    """Works for about that long. True if there is more to do."""
    end = perf_counter() + seconds
    return any(perf_counter() >= end for _ in steps)
