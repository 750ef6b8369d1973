"""Fast luck, for thousands of fights: it asks the rules for exact odds once, and samples them."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Final

from fragments_desktop.engine.commands import Declared
from fragments_desktop.engine.events import D20, Attacked
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.luck import Blow, Luck, dice_of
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
from fragments_desktop.rules.typed_dice import Parts, Thrown, Typed

MISS: Final = Blow(Outcome.FAILURE)

# A table is entered at the first value that one of so many equal parts of 0 to 1 could pick.
_PARTS: Final = 64
_SLOTS: Final = 1024
_NEW_FORM: Final = 60  # Working one out takes as long as the odds of so many attacks.


class Table:
    """Turns a random number from 0 to 1 into one of its values, by their chances."""

    def __init__(self, odds: Distribution) -> None:
        self.values = list(odds.ways)
        self.mean = float(odds.mean)
        # The last would be 1 but for rounding, which could leave a gap.
        self._limits = [*[ways / odds.total for ways in accumulate(odds.ways.values())][:-1], 2.0]
        self._starts = [bisect(self._limits, part / _PARTS) for part in range(_PARTS)]
        self.blows: list[Blow] = []  # For each value, if they are the damage of an attack.

    def index(self, number: float) -> int:
        index = self._starts[int(number * _PARTS)]
        while self._limits[index] <= number:
            index += 1
        return index


class Odds:
    """Of one attack against one form."""

    def __init__(self, ready: ReadyAbility, target: Form, penalty: int = 0) -> None:
        self.ready, self.target = ready, target
        attack = ready.attack
        assert attack is not None
        check, dc = attack.check, target.stats.defense(attack.attack.defense).total
        self.miss, self.plain = _d20(check.bonus.total + penalty - dc, check.net_advantage)
        damage = tuple([(part.dice, part.type) for part in attack.damage])
        guard = target.stats.protections.bearing_on([kind for _, kind in damage])
        self.on_hit = damage_table(damage, guard, 1, Outcome.SUCCESS)
        self.on_critical = damage_table(damage, guard, attack.critical_multiplier, Outcome.CRITICAL)
        self.mean = (self.plain - self.miss) * self.on_hit.mean
        self.mean += (1 - self.plain) * self.on_critical.mean
        # A table gives the HP lost, and not to which of several types.
        self.needs_dice = target.minds_types and len({kind for _, kind in damage}) > 1


class Stream(Luck):
    def __init__(self, seed: int = 0) -> None:
        self._seed = seed
        self.source = Random(seed)
        self.random = self.source.random
        self._damage = self._d20 = 0.0
        self._odds: dict[ReadyAbility, dict[Form, Odds]] = {}
        self._forms: set[Form] = set()
        self._far_odds: dict[tuple[ReadyAbility, Form, int], Odds] = {}
        self._last: list[Odds | None] = [None] * _SLOTS
        self._dice: dict[ReadyAbility, list[list[tuple[Table, DamageType]]]] = {}
        self._initiative: dict[Form, Table] = {}
        # The slow work so far, where 1 is the odds of one attack. Callers pause and budget by it.
        self.learned = 0

    def rewind(self) -> None:
        """To its first luck, keeping the odds that it has worked out."""
        self.source.seed(self._seed)

    def odds(self, ready: ReadyAbility, target: Form) -> Odds:
        known = self._odds.get(ready)
        if known is None:
            known = self._odds[ready] = {}
        odds = known.get(target)
        if odds is None:
            self.learned += 1 if target in self._forms else _NEW_FORM
            self._forms.add(target)
            odds = known[target] = Odds(ready, target)
        return odds

    def odds_at(self, ready: ReadyAbility, target: Form, feet: int) -> Odds:
        """With the range penalty for that distance."""
        if not ready.increment or feet <= ready.increment:
            return self.odds(ready, target)
        key = (ready, target, feet)
        odds = self._far_odds.get(key)
        if odds is None:
            self.learned += 1
            odds = self._far_odds[key] = Odds(ready, target, range_penalty(ready.increment, feet))
        return odds

    def blow(
        self,
        unit: Unit,
        ready: ReadyAbility,
        targets: list[Unit],
        index: int,
        declared: Declared,
        boons: tuple[ReadyAbility, ...],
    ) -> Blow:
        target = targets[index]
        # The same two meet again and again, and this is quicker than a dictionary.
        slot = (unit.number * 37 + target.number) % _SLOTS
        odds = self._last[slot]
        if unit.board is not None and ready.increment:
            feet = declared.distance or attack_distance(unit, ready, target)
            odds = self.odds_at(ready, target.form, feet)
        elif odds is None or odds.ready is not ready or odds.target is not target.form:
            odds = self._last[slot] = self.odds(ready, target.form)
        d20 = self._d20 = self.random()
        if not index:
            self._damage = _spare(d20)
        if odds.needs_dice:
            return TableDice(self.roll).blow(unit, ready, targets, index, declared, boons)
        if d20 < odds.miss:
            return MISS
        table = odds.on_hit if d20 < odds.plain else odds.on_critical
        return table.blows[table.index(self._damage)]

    def throw(self, unit: Unit, ready: ReadyAbility, step: int, typed: Typed) -> tuple[Thrown, ...]:
        known = self._dice.get(ready)
        if known is None:
            steps = [dice_of(unit, each) for each in ready.steps]
            known = self._dice[ready] = [[(_totals(d), kind) for d, kind in s] for s in steps]
        return tuple([Thrown(t.values[t.index(self.random())], kind) for t, kind in known[step]])

    def rank(self, unit: Unit) -> float:
        """Its Initiative, with a fraction that breaks ties at random."""
        table = self._initiative.get(unit.form)
        if table is None:
            table = self._initiative[unit.form] = Table(unit.stats.initiative.totals())
        number = self.random()
        return table.values[table.index(number)] + _spare(number)

    def key(self, what: str, unit: Unit | None = None) -> str:
        return ""

    def roller(self, key: str) -> Roller:
        return self.roll

    def roll(self, sides: int) -> int:
        return int(self.random() * sides) + 1


class ToldStream(Stream):
    """The very same luck, which also tells of each attack, for a log."""

    def __init__(self) -> None:
        super().__init__()
        self.telling = False

    def blow(
        self,
        unit: Unit,
        ready: ReadyAbility,
        targets: list[Unit],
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
        total, bonus = totals.values[totals.index(self._d20)], check.bonus.total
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


def _spare(number: float) -> float:
    """A second random number, from the low bits of one whose high bits have been used."""
    shifted = number * 16_777_216.0
    return shifted - float(int(shifted))


@lru_cache(maxsize=1024)
def _totals(dice: Dice) -> Table:
    return Table(dice.distribution())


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


def mean_of(parts: Parts) -> float:
    """Of damage or healing, before any protection."""
    return damage_table(tuple(parts), Protections()).mean
