"""Exact odds over whole numbers."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate
from math import comb


class Distribution:
    """How many equally likely ways give each value."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self.ways = {value: count for value, count in sorted(ways.items()) if count}
        self.total = sum(self.ways.values())

    @classmethod
    def certain(cls, value: int) -> Distribution:
        return cls({value: 1})

    @classmethod
    def of_dice(cls, count: int, sides: int) -> Distribution:
        ways = [1]
        for _ in range(count):
            ways = _with_die(ways, sides)
        return cls(dict(enumerate(ways)))

    @classmethod
    def of_highest(cls, keep: int, count: int, sides: int) -> Distribution:
        """The sum of the highest `keep` of `count` dice."""
        totals: defaultdict[int, int] = defaultdict(int)
        # Each roll has one lowest kept face, and some number of dice above it. Those dice are
        # smaller dice on top of that face; the rest show it or less.
        for lowest in range(1, sides + 1):
            ways = [0]
            for above in reversed(range(keep)):
                rest = count - above
                ways = _with_die(ways, sides - lowest)
                ways[0] = comb(count, above) * sum(
                    comb(rest, below) * (lowest - 1) ** below for below in range(count - keep + 1)
                )
            for total, number in enumerate(ways, keep * lowest):
                totals[total] += number
        return cls(totals)

    def __add__(self, other: Distribution) -> Distribution:
        ways: defaultdict[int, int] = defaultdict(int)
        for value, count in self.ways.items():
            for other_value, other_count in other.ways.items():
                ways[value + other_value] += count * other_count
        return Distribution(ways)

    def map(self, change: Callable[[int], int]) -> Distribution:
        ways: defaultdict[int, int] = defaultdict(int)
        for value, count in self.ways.items():
            ways[change(value)] += count
        return Distribution(ways)

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(n for value, n in self.ways.items() if value >= least), self.total)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * count for value, count in self.ways.items()), self.total)

    @property
    def lowest(self) -> int:
        return next(iter(self.ways))

    @property
    def highest(self) -> int:
        return next(reversed(self.ways))


def _with_die(ways: list[int], sides: int) -> list[int]:
    """`ways` is by total, from 0. Adding a die is a sliding sum over the last `sides` totals."""
    sums = [0] * (sides + 1) + list(accumulate(ways + [0] * sides))
    return [sums[i + sides] - sums[i] for i in range(len(ways) + sides)]
