"""What every benchmark shares. Each bench_*.py module has `figures()`, which yields `Figure`s."""

import statistics
import time
from dataclasses import dataclass

from msgspec.structs import replace

from fragments_desktop.campaign.starter import sample_campaign


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    target: float
    baseline: str = ""  # The same run's measure of something simpler, in words.
    at_least: bool = False

    @property
    def met(self):
        return self.value >= self.target if self.at_least else self.value <= self.target


def median_ms(action, repeats=7):
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def large_campaign(size):
    """The sample, with copies of its NPCs and monsters up to `size` creatures."""
    sample = sample_campaign()
    kinds = [creature for creature in sample.creatures if creature not in sample.party]
    copies = (
        replace(kind, id=f"copy-{n}", name=f"{kind.name} {n}")
        for n in range(size - len(sample.creatures))
        for kind in (kinds[n % len(kinds)],)
    )
    return replace(sample, creatures=(*sample.creatures, *copies))
