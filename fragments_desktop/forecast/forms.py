"""Asks the rules for exact odds once, and keeps them as tables that one random number can read."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.forecast.tactics import best_attack, worth
from fragments_desktop.rules.attacks import Infliction
from fragments_desktop.rules.creature import Creature, Suffered
from fragments_desktop.rules.distribution import Distribution
from fragments_desktop.rules.entries import Condition, Gear
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.ready_attack import AttackOdds, ReadyAttack, Situation
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import DamageType
from fragments_desktop.rules.vitals import dead_at

_AMBUSH = Situation(advantage=1)


class Move(Struct, frozen=True):
    """One Action against one target. It takes `losses[bisect(limits, random())]` HP."""

    limits: list[float]
    losses: list[int]  # The first is a miss.
    plain: bool = True  # It has none of the following.
    energy: int = 0  # Gained, or spent if negative.
    consumes: str = ""  # The id of a consumable.
    inflicts: tuple[tuple[Condition, Infliction], ...] = ()


WAIT = Move([], [0])

# Energy, the consumables that have run out, and whether it strikes from ambush.
Stance = tuple[int, frozenset[str], bool]


class Form:
    """One kind of creature under one set of conditions. Alike creatures share it."""

    def __init__(self, stats: Statistics) -> None:
        self.stats = stats
        self.max_hp = stats.max_hp.total
        self.dead_at = dead_at(self.max_hp)
        self.max_energy = stats.max_energy.total
        self.actions = stats.actions.total
        # More Energy than its dearest attack costs changes no choice.
        self.enough_energy = max((attack.energy for attack in stats.attacks), default=0)
        self.moves: dict[Stance, dict[Form, Move]] = {}
        self._options: dict[tuple[Form, bool], list[tuple[ReadyAttack, float, Move]]] = {}
        self._ongoing: dict[tuple[int, DamageType], int] = {}

    def choose(self, target: Form, stance: Stance) -> Move:
        energy, used_up, ambush = stance
        if (target, ambush) not in self._options:
            self._options[target, ambush] = [
                _option(attack, target.stats, ambush) for attack in self.stats.attacks
            ]
        options = [o for o in self._options[target, ambush] if o[2].consumes not in used_up]
        best = best_attack([option[:2] for option in options], self.stats, energy)
        if best is None:
            return WAIT
        if best.energy > energy:
            return replace(WAIT, plain=False, energy=self.stats.focus.total)
        return next(move for attack, _, move in options if attack is best)

    def ongoing(self, value: int, kind: DamageType) -> int:
        """The HP that it loses to a condition as its Turn starts."""
        lost = self._ongoing.get((value, kind))
        if lost is None:
            lost = self._ongoing[value, kind] = self.stats.protections.against(value, kind).total
        return lost


class Kind(dict[frozenset[str], Form]):
    """A creature's forms, by the ids of those of its conditions that have effects."""

    def __init__(self, creature: Creature, library: Library, rules: HouseRules) -> None:
        self._base = Statistics(creature, library, rules)

    def __missing__(self, conditions: frozenset[str]) -> Form:
        base = self._base
        creature = replace(base.creature, conditions=tuple(map(Suffered, sorted(conditions))))
        form = self[conditions] = Form(Statistics(creature, base.library, base.rules))
        return form


class Kinds:
    """Forecasts under one Library and one set of house rules may share this, to share tables."""

    def __init__(self, library: Library, rules: HouseRules) -> None:
        self._library = library
        self._rules = rules
        self._known: dict[Creature, Kind] = {}

    def of(self, creature: Creature) -> Kind:
        key = replace(creature, id="", name="", hp=0, energy=0, conditions=())
        if key not in self._known:
            self._known[key] = Kind(key, self._library, self._rules)
        return self._known[key]


def sampling_table(odds: Distribution) -> tuple[list[float], list[int]]:
    """Limits and values, as a `Move` has them."""
    return _limits([ways / odds.total for ways in odds.ways.values()]), list(odds.ways)


def _option(
    attack: ReadyAttack, target: Statistics, ambush: bool
) -> tuple[ReadyAttack, float, Move]:
    odds = target.odds_against(attack, _AMBUSH if ambush else None)
    hits = _hit_chances(odds)
    entry = attack.entry
    consumes = entry.id if isinstance(entry, Gear) and entry.consumable else ""
    inflicts = tuple(
        (condition, infliction)
        for infliction in attack.attack.inflicts
        if (condition := target.library.named(Condition, infliction.condition))
    )
    move = Move(
        _limits([float(odds.check.failure), *hits.values()]),
        [0, *hits],
        plain=not (attack.energy or consumes or inflicts),
        energy=-attack.energy,
        consumes=consumes,
        inflicts=inflicts,
    )
    return attack, worth(attack, odds, target), move


def _hit_chances(odds: AttackOdds) -> Mapping[int, float]:
    chances: dict[int, float] = {}
    for share, losses in (
        (float(odds.check.plain_success), odds.on_hit),
        (float(odds.check.critical), odds.on_critical),
    ):
        for lost, ways in losses.ways.items() if share else ():
            chances[lost] = chances.get(lost, 0) + share * (ways / losses.total)
    return chances


def _limits(chances: list[float]) -> list[float]:
    # The last would be 1 but for rounding, and a random number past it would have no value.
    return list(accumulate(chances[:-1]))
