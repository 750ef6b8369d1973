"""Plays the candidates of a search, each only until it is clear whether it has a verdict."""

from collections.abc import Generator

from msgspec import Struct

from fragments_desktop.engine.stream import Stream
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.map_tactics import Survey
from fragments_desktop.forecast.simulation import Simulation, warm_up
from fragments_desktop.forecast.summary import Summary
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.verdict import Verdict, gap_between


class _Pace(Struct, frozen=True):
    """Work is counted and never timed, so that any machine gives one answer.

    Its unit is about a microsecond of the compiled engine.
    """

    looks: tuple[int, ...]  # More fights for one that seems right, until it is beyond doubt.
    budget: int  # Of one search. The window runs two at once.
    setting_up: int  # For each creature of a candidate.
    round: int  # For each creature in each Round.
    learning: int  # For each that the stream has `learned`.


_IN_RANGE = _Pace(
    (20, 60, 150, 400, 800, 1_600, 3_200), budget=1_150_000, setting_up=300, round=2, learning=8
)
_ON_GROUND = _Pace(
    (12, 36, 100, 200, 400, 800, 1_600), budget=1_800_000, setting_up=900, round=8, learning=16
)
_HASTY_LOOKS = 5
_RESERVE = 0.3  # Of the budget.
_BATCH = 1_000  # Creatures, over all the fights that are played before they are paid for.


class OutOfBudget(Exception):
    pass


class Trials:
    """One at a time. The fights of each are the first of those that its forecast would play."""

    def __init__(self, targets: Targets, *, on_ground: bool) -> None:
        self._targets = targets
        self._pace = _ON_GROUND if on_ground else _IN_RANGE
        self._budget: float = self._pace.budget
        # One of each for all, as they need mostly the same odds and ways.
        self._stream, self._survey = Stream(), Survey()

    @property
    def running_low(self) -> bool:
        return self._budget < self._pace.budget * _RESERVE

    def play(self, lineup: Lineup, hope: Verdict | None = None) -> Generator[None, None, Summary]:
        """With a `hope`, it gives up once that verdict seems wrong, or slow to make sure of."""
        pace, size = self._pace, sum(entrant.count for entrant in lineup.entrants)
        self._spend(pace.setting_up * size)
        yield from warm_up(lineup)
        stream, played, rounds = self._stream, 0, 0.0
        stream.rewind()
        simulation = Simulation(lineup, self._targets, stream, self._survey)
        looks = pace.looks[:_HASTY_LOOKS] if hope else pace.looks
        for look, fights in enumerate(looks):
            while played < fights:
                # A crowd is paid for sooner, as it could use up the whole budget in one look.
                learned, before = stream.learned, rounds
                yield from simulation.steps(min(fights - played, _BATCH // size + 1))
                summary = simulation.tally.summary()
                played, rounds = summary.fights, summary.mean_rounds * summary.fights
                self._spend(pace.round * size * (rounds - before))
                self._spend(pace.learning * (stream.learned - learned))
            # At the first look, the next verdict along may be only chance.
            if hope and abs(gap_between(summary.verdict, hope)) > (look == 0):
                break
            if look > 1 and (summary.sure or (hope and self.needed(summary) > looks[-1])):
                break
        return summary

    def needed(self, summary: Summary) -> int:
        """How many fights would put these figures beyond doubt; or more than it ever plays."""
        looks = self._pace.looks
        return next((n for n in looks if len(summary.could_be(n)) == 1), looks[-1] + 1)

    def _spend(self, work: float) -> None:
        self._budget -= work
        if self._budget < 0:
            raise OutOfBudget
