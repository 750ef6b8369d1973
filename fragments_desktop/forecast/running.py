"""Running a forecast: all at once, or a slice at a time."""

from collections import deque
from collections.abc import Iterator
from time import perf_counter

from fragments_desktop.common.errors import InputError
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.simulation import Simulation
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets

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
        simulation = Simulation(lineup, targets, seed)
        self.fights = fights
        self.steps = simulation.steps(fights)
        self._tally = simulation.tally

    @property
    def played(self) -> int:
        return self._tally.fights

    def summary(self) -> Summary:
        """Of the fights so far, once there has been one."""
        return self._tally.summary()

    def finish(self) -> Summary:
        deque(self.steps, maxlen=0)
        return self.summary()

    def steps_to(self, played: int) -> Iterator[None]:
        tally = self._tally
        if tally.fights < played:
            for _ in self.steps:
                yield
                if tally.fights >= played:
                    return


def advance(steps: Iterator[None], seconds: float) -> bool:
    """Works for about that long. True if there is more to do."""
    end = perf_counter() + seconds
    return any(perf_counter() >= end for _ in steps)
