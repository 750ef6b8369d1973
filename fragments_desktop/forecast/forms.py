"""A kind of creature under a set of conditions, and the move that it makes against another."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.forecast.odds_tables import OddsTables, Table
from fragments_desktop.forecast.tactics import best_attack, worth
from fragments_desktop.rules.attacks import Infliction
from fragments_desktop.rules.creature import Creature, Suffered
from fragments_desktop.rules.entries import Condition, Gear
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import DamageType
from fragments_desktop.rules.vitals import dead_at


class Move(Struct, frozen=True, gc=False):
    """One Action against one target. It takes `losses[bisect(limits, random())]` HP."""

    limits: tuple[float, ...]
    losses: tuple[int, ...]  # The first is a miss.
    plain: bool = True  # It has none of the following.
    energy: int = 0  # Gained, or spent if negative.
    consumes: str = ""  # The id of a consumable.
    inflicts: tuple[tuple[Condition, Infliction], ...] = ()


WAIT = Move((), (0,))

# Energy, the consumables that have run out, and whether it strikes from ambush.
Stance = tuple[int, frozenset[str], bool]


class _Option(Struct, frozen=True):
    attack: ReadyAttack
    keys: tuple[Hashable, Hashable]
    consumes: str
    inflicts: tuple[tuple[Condition, Infliction], ...]

    def move(self, table: Table) -> Move:
        cost = self.attack.energy
        plain = not (cost or self.consumes or self.inflicts)
        return Move(table.limits, table.values, plain, -cost, self.consumes, self.inflicts)


class Form:
    """One kind of creature under one set of conditions. Alike creatures share it."""

    def __init__(self, stats: Statistics, tables: OddsTables) -> None:
        self.stats = stats
        self._tables = tables
        self.max_hp = stats.max_hp.total
        self.dead_at = dead_at(self.max_hp)
        self.max_energy = stats.max_energy.total
        self.actions = stats.actions.total
        # More Energy than its dearest attack costs changes no choice.
        self.enough_energy = max((attack.energy for attack in stats.attacks), default=0)
        self.moves: dict[Stance, dict[Form, Move]] = {}
        self._ongoing: dict[tuple[int, DamageType], int] = {}

    @cached_property
    def _options(self) -> list[_Option]:
        return [_option(attack, self.stats.library) for attack in self.stats.attacks]

    def choose(self, target: Form, stance: Stance) -> Move:
        energy, used_up, ambush = stance
        rated = [
            (option, self._tables.odds(option.attack, option.keys, target.stats, ambush))
            for option in self._options
            if option.consumes not in used_up
        ]
        worths = [
            (option.attack, worth(option.attack, odds.mean, 1 - odds.miss, target.stats))
            for option, odds in rated
        ]
        best = best_attack(worths, self.stats, energy)
        if best is None:
            return WAIT
        if best.energy > energy:
            return replace(WAIT, plain=False, energy=self.stats.focus.total)
        option, odds = next(pair for pair in rated if pair[0].attack is best)
        return option.move(self._tables.table(odds))

    def ongoing(self, value: int, kind: DamageType) -> int:
        """The HP that it loses to a condition as its Turn starts."""
        lost = self._ongoing.get((value, kind))
        if lost is None:
            lost = self._ongoing[value, kind] = self.stats.protections.against(value, kind).total
        return lost


class Kind(dict[frozenset[str], Form]):
    """A creature's forms, by the ids of those of its conditions that have effects."""

    def __init__(self, base: Statistics, tables: OddsTables) -> None:
        self._base = base
        self._tables = tables

    def __missing__(self, conditions: frozenset[str]) -> Form:
        base = self._base
        creature = replace(base.creature, conditions=tuple(map(Suffered, sorted(conditions))))
        form = self[conditions] = Form(Statistics(creature, base.library, base.rules), self._tables)
        return form


class Kinds:
    """Forecasts under one Library and one set of house rules may share this, to share tables."""

    def __init__(self, library: Library, rules: HouseRules) -> None:
        self._library = library
        self._rules = rules
        self._tables = OddsTables()
        self._known: dict[Creature, Kind] = {}

    def of(self, creature: Creature) -> Kind:
        key = replace(creature, id="", name="", hp=0, energy=0, conditions=())
        if key not in self._known:
            self._known[key] = Kind(Statistics(key, self._library, self._rules), self._tables)
        return self._known[key]


def _option(attack: ReadyAttack, library: Library) -> _Option:
    entry = attack.entry
    consumes = entry.id if isinstance(entry, Gear) and entry.consumable else ""
    inflicts = tuple(
        (condition, infliction)
        for infliction in attack.attack.inflicts
        if (condition := library.get(Condition, infliction.condition))
    )
    return _Option(attack, OddsTables.keys(attack), consumes, inflicts)
