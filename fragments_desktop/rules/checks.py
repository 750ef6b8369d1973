"""Checks: a d20 and a bonus against a DC."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_DICE
from fragments_desktop.rules.breakdown import Breakdown
from fragments_desktop.rules.dice import Roller
from fragments_desktop.rules.distribution import Distribution

D20 = 20
CRITICAL_MARGIN = 10


class Outcome(StrEnum):
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL = "critical"


class CheckRoll(Struct, frozen=True):
    faces: tuple[int, ...]
    kept: int
    bonus: int

    @property
    def total(self) -> int:
        return self.kept + self.bonus


class CheckOdds(Struct, frozen=True):
    """The three chances add up to 1."""

    failure: Fraction
    plain_success: Fraction
    critical: Fraction

    @property
    def success(self) -> Fraction:
        """Critical or not."""
        return 1 - self.failure


class Check(Struct, frozen=True, gc=False):
    """What a creature adds to its d20, and how many Advantages and Disadvantages it has."""

    bonus: Breakdown
    advantage: int = 0
    disadvantage: int = 0

    @property
    def net_advantage(self) -> int:
        """They cancel one for one (ruling). Negative is Disadvantage."""
        return self.advantage - self.disadvantage

    @property
    def advantage_words(self) -> list[str]:
        return advantage_words(self.net_advantage)

    @property
    def dice_count(self) -> int:
        return min(1 + abs(self.net_advantage), MAX_DICE)

    def roll(self, roller: Roller) -> CheckRoll:
        faces = tuple(roller(D20) for _ in range(self.dice_count))
        return CheckRoll(faces, (max if self.net_advantage > 0 else min)(faces), self.bonus.total)

    def totals(self) -> Distribution:
        kept = _kept_die(self.dice_count, best=self.net_advantage > 0)
        return kept + Distribution.certain(self.bonus.total)

    def odds(self, dc: int) -> CheckOdds:
        return _odds(self.totals(), dc)

    def opposed_odds(self, other: "Check") -> CheckOdds:
        """For the initiator, whose DC is the other creature's total."""
        return _odds(self.totals() + other.totals().map(lambda total: -total), 0)


def advantage_words(net: int) -> list[str]:
    """["Advantage"], ["Disadvantage 2"] and the like, or nothing if they cancel."""
    word = "Advantage" if net > 0 else "Disadvantage"
    return [word if abs(net) == 1 else f"{word} {abs(net)}"] if net else []


def outcome(total: int, dc: int) -> Outcome:
    """Also settles an opposed Check: the other creature's total is the DC."""
    if total >= dc + CRITICAL_MARGIN:
        return Outcome.CRITICAL
    return Outcome.SUCCESS if total >= dc else Outcome.FAILURE


def range_penalty(increment: int, distance: int) -> int:
    """0 up to one Range Increment, -1 beyond one, -2 beyond two, and so on."""
    if increment <= 0:
        raise InputError("A Range Increment must be more than 0 ft.")
    return -(max(distance - 1, 0) // increment)


def _odds(totals: Distribution, dc: int) -> CheckOdds:
    ways = dict.fromkeys(Outcome, 0)
    for total, count in totals.ways.items():
        ways[outcome(total, dc)] += count
    return CheckOdds(*(Fraction(count, totals.total) for count in ways.values()))


@lru_cache(maxsize=64)
def _kept_die(count: int, *, best: bool) -> Distribution:
    highest = Distribution({face: face**count - (face - 1) ** count for face in range(1, D20 + 1)})
    return highest if best else highest.map(lambda face: D20 + 1 - face)
