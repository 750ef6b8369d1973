"""Fast luck, for thousands of fights: it asks the rules for exact odds once, and samples them."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Final

from fragments_desktop.engine.commands import Declared
from fragments_desktop.engine.events import D20, Attacked
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.luck import Blow, Luck
from fragments_desktop.engine.reach import attack_distance
from fragments_desktop.engine.table_dice import TableDice, situation
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check, Outcome, range_penalty
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import Dice, Roller
from fragments_desktop.rules.distribution import Distribution
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.ready_attack import hp_lost
from fragments_desktop.rules.terms import DamageType

MISS: Final = Blow(Outcome.FAILURE)


class Table:
    """A random number picks `values[bisect(limits, number)]`."""

    def __init__(self, odds: Distribution) -> None:
        # The last would be 1 but for rounding, which could leave a gap.
        self.limits = [ways / odds.total for ways in accumulate(odds.ways.values())][:-1]
        self.values = list(odds.ways)
        self.mean = float(odds.mean)
        self.blows: list[Blow] = []


class Odds:
    """Of one attack against one form."""

    def __init__(self, ready: ReadyAbility, target: Form, penalty: int = 0) -> None:
        attack = ready.attack
        assert attack is not None
        check, dc = attack.check, target.stats.defense(attack.attack.defense).total
        self.miss, self.plain = _d20(check.bonus.total + penalty - dc, check.net_advantage)
        damage, guard = tuple([(p.dice, p.type) for p in attack.damage]), target.stats.protections
        self.on_hit = damage_table(damage, guard, 1, Outcome.SUCCESS)
        self.on_critical = damage_table(damage, guard, attack.critical_multiplier, Outcome.CRITICAL)
        self.mean = (self.plain - self.miss) * self.on_hit.mean
        self.mean += (1 - self.plain) * self.on_critical.mean
        # A table gives the HP lost, and not to which of several types.
        self.needs_dice = target.minds_types and len({kind for _, kind in damage}) > 1


class Stream(Luck):
    def __init__(self, seed: int = 0) -> None:
        self.source = Random(seed)
        self.random = self.source.random
        self._damage = self._d20 = 0.0
        self._odds: dict[ReadyAbility, dict[Form, Odds]] = {}
        self._far_odds: dict[tuple[ReadyAbility, Form, int], Odds] = {}
        self._initiative: dict[Form, Table] = {}
        self.learned = 0  # Grows with each piece of slow work, so that a caller can pause.

    def odds(self, ready: ReadyAbility, target: Form) -> Odds:
        known = self._odds.get(ready)
        if known is None:
            known = self._odds[ready] = {}
        odds = known.get(target)
        if odds is None:
            self.learned += 1
            odds = known[target] = Odds(ready, target)
        return odds

    def odds_at(self, ready: ReadyAbility, target: Form, feet: int) -> Odds:
        """With the range penalty for that distance."""
        attack = ready.attack
        if attack is None or not attack.has_increment or feet <= attack.feet:
            return self.odds(ready, target)
        key = (ready, target, range_penalty(attack.feet, feet))
        odds = self._far_odds.get(key)
        if odds is None:
            self.learned += 1
            odds = self._far_odds[key] = Odds(ready, target, key[2])
        return odds

    def blow(
        self,
        unit: Unit,
        ready: ReadyAbility,
        targets: Sequence[Unit],
        index: int,
        declared: Declared,
        boons: tuple[ReadyAbility, ...],
    ) -> Blow:
        if unit.board is None:
            odds = self.odds(ready, targets[index].form)
        else:
            feet = declared.distance or attack_distance(unit, ready, targets[index])
            odds = self.odds_at(ready, targets[index].form, feet)
        if odds.needs_dice:
            return TableDice(self.roll).blow(unit, ready, targets, index, declared, boons)
        if not index:
            self._damage = self.random()
        d20 = self._d20 = self.random()
        if d20 < odds.miss:
            return MISS
        table = odds.on_hit if d20 < odds.plain else odds.on_critical
        return table.blows[bisect(table.limits, self._damage)]

    def rank(self, unit: Unit) -> float:
        table = self._initiative.get(unit.form)
        if table is None:
            table = self._initiative[unit.form] = Table(unit.stats.initiative.totals())
        return table.values[bisect(table.limits, self.random())] + self.random()

    def key(self, what: str, unit: Unit | None = None) -> str:
        return ""

    def roller(self, key: str) -> Roller:
        return self.roll

    def roll(self, sides: int) -> int:
        return int(self.random() * sides) + 1


class ToldStream(Stream):
    """The very same luck, which also tells of each attack, for a log."""

    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)
        self.telling = False

    def blow(
        self,
        unit: Unit,
        ready: ReadyAbility,
        targets: Sequence[Unit],
        index: int,
        declared: Declared,
        boons: tuple[ReadyAbility, ...],
    ) -> Blow:
        blow = super().blow(unit, ready, targets, index, declared, boons)
        attack, target = ready.attack, targets[index]
        if not self.telling or blow.event is not None or attack is None:
            return blow
        check = attack.check_in(situation(declared, attack_distance(unit, ready, target)))
        totals = Table(check.totals())
        total, bonus = totals.values[bisect(totals.limits, self._d20)], check.bonus.total
        event = Attacked(
            unit=target.id,
            amount=blow.lost,
            attacker=unit.id,
            ability=ready.id,
            name=ready.name,
            outcome=blow.outcome,
            roll=D20(total, (total - bonus,), bonus, check.net_advantage),
            defense=attack.attack.defense,
            dc=target.stats.defense(attack.attack.defense).total,
            before=target.hp,
        )
        return Blow(blow.outcome, blow.lost, blow.types, event)


@lru_cache(maxsize=4096)
def _d20(margin: int, advantage: int) -> tuple[float, float]:
    """The chance to miss, and that of anything short of a critical hit."""
    odds = Check(Breakdown("", (Line("", margin),)), advantage).odds(0)
    return float(odds.failure), float(1 - odds.critical)


@lru_cache(maxsize=4096)
def damage_table(
    damage: tuple[tuple[Dice, DamageType], ...],
    protections: Protections,
    multiplier: int = 1,
    outcome: Outcome = Outcome.SUCCESS,
) -> Table:
    table = Table(hp_lost(damage, protections, multiplier))
    types = tuple({kind: None for _, kind in damage})
    table.blows = [Blow(outcome, lost, types) for lost in table.values]
    return table
