"""Asks the rules for exact odds once, and keeps them as tables that one random number can read."""

from collections.abc import Hashable
from itertools import accumulate

from msgspec import Struct

from fragments_desktop.rules.distribution import Distribution
from fragments_desktop.rules.ready_attack import AttackOdds, ReadyAttack, Situation
from fragments_desktop.rules.statistics import Statistics

_AMBUSH = Situation(advantage=1)


class Table(Struct, frozen=True, gc=False):
    """Gives `values[bisect(limits, random())]`."""

    # There is none for the last value. It would be 1 but for rounding, which could leave a gap.
    limits: tuple[float, ...]
    values: tuple[int, ...]
    mean: float

    @classmethod
    def of(cls, odds: Distribution) -> "Table":
        limits = tuple(ways / odds.total for ways in accumulate(odds.ways.values()))
        return cls(limits[:-1], tuple(odds.ways), float(odds.mean))


class Odds(Struct, frozen=True, gc=False):
    """An `AttackOdds` in floats."""

    miss: float
    hit: float
    critical: float
    on_hit: Table
    on_critical: Table

    @property
    def mean(self) -> float:
        return self.hit * self.on_hit.mean + self.critical * self.on_critical.mean


class OddsTables:
    """In a crowd the pairs are many, but they share their d20 odds and their damage odds."""

    def __init__(self) -> None:
        self._checks: dict[Hashable, tuple[float, float, float]] = {}
        self._damage: dict[Hashable, tuple[Table, Table]] = {}
        self._tables: dict[Odds, Table] = {}

    @staticmethod
    def keys(attack: ReadyAttack) -> tuple[Hashable, Hashable]:
        """All of an attack that bears on its d20, and all that bears on its damage."""
        check, damage = attack.check, tuple((part.dice, part.type) for part in attack.damage)
        return (check.bonus.total, check.net_advantage), (damage, attack.critical_multiplier)

    def odds(
        self, attack: ReadyAttack, keys: tuple[Hashable, Hashable], target: Statistics, ambush: bool
    ) -> Odds:
        check = (keys[0], target.defense(attack.attack.defense).total, ambush)
        damage = (keys[1], target.protections)
        if check not in self._checks or damage not in self._damage:
            self._learn(check, damage, target.odds_against(attack, _AMBUSH if ambush else None))
        return Odds(*self._checks[check], *self._damage[damage])

    def table(self, odds: Odds) -> Table:
        """Of the HP lost to one attack. Its first value is the miss."""
        if (known := self._tables.get(odds)) is None:
            limits, values, start = [], [0], odds.miss
            for share, part in ((odds.hit, odds.on_hit), (odds.critical, odds.on_critical)):
                if share:
                    limits += [start + share * limit for limit in (0, *part.limits)]
                    values += part.values
                    start += share
            known = self._tables[odds] = Table(tuple(limits), tuple(values), odds.mean)
        return known

    def _learn(self, check: Hashable, damage: Hashable, exact: AttackOdds) -> None:
        d20 = exact.check
        self._checks[check] = (float(d20.failure), float(d20.plain_success), float(d20.critical))
        if damage not in self._damage:
            self._damage[damage] = (Table.of(exact.on_hit), Table.of(exact.on_critical))
