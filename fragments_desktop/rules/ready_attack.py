"""An attack with a creature's numbers in it, and its exact odds against a target."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct

from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check, CheckOdds, range_penalty
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import Dice, Pool
from fragments_desktop.rules.distribution import Distribution
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.notation_text import range_text, typed_text
from fragments_desktop.rules.terms import AttackKind, DamageType


class ReadyDamage(Struct, frozen=True, gc=False):
    pools: tuple[Pool, ...]
    bonus: Breakdown
    type: DamageType

    @property
    def dice(self) -> Dice:
        return Dice(self.pools, self.bonus.total)


class Situation(Struct, frozen=True):
    """What the GM adds to one attack roll."""

    advantage: int = 0
    disadvantage: int = 0
    modifiers: tuple[Line, ...] = ()
    distance: int | None = None


class AttackOdds(Struct, frozen=True):
    check: CheckOdds
    on_hit: Distribution  # HP lost to a hit that is not critical.
    on_critical: Distribution

    @property
    def mean_hp_lost(self) -> Fraction:
        hit = self.check.plain_success * self.on_hit.mean
        return hit + self.check.critical * self.on_critical.mean


class ReadyAttack(Struct, frozen=True, gc=False):
    attack: Attack
    entry: Entry | None  # The gear, Feat or Spell that gives it.
    check: Check
    damage: tuple[ReadyDamage, ...]
    energy: int
    feet: int  # Reach if melee; otherwise the attack's own range, where 0 is none.
    critical_multiplier: int
    riders: tuple[str, ...]  # Conditions, cost, Defense and Advantage, as short phrases.
    key: str  # Among the attacks of its entry.

    @property
    def name(self) -> str:
        return self.attack.name

    @property
    def damage_text(self) -> str:
        return " plus ".join(typed_text(part.dice, part.type) for part in self.damage)

    @property
    def range_text(self) -> str:
        attack = self.attack
        if attack.kind is AttackKind.MELEE and not (self.feet or attack.area):
            return f"{attack.kind} 0 ft"
        return range_text(attack, attack.range if attack.area else self.feet)

    @property
    def has_increment(self) -> bool:
        return self.attack.kind in (AttackKind.RANGED, AttackKind.THROWN) and self.feet > 0

    def out_of_reach(self, distance: int | None) -> bool:
        """A warning only: the GM may make the attack anyway."""
        limited = self.attack.kind is AttackKind.MELEE or (self.feet and not self.has_increment)
        return bool(limited) and distance is not None and distance > self.feet

    def check_in(self, situation: Situation) -> Check:
        lines = list(situation.modifiers)
        if self.has_increment and (penalty := range_penalty(self.feet, situation.distance or 0)):
            lines.append(Line(f"Range {situation.distance} ft", penalty))
        return Check(
            self.check.bonus.plus(lines),
            self.check.advantage + situation.advantage,
            self.check.disadvantage + situation.disadvantage,
        )

    def odds(
        self, defense: int, protections: Protections, situation: Situation | None = None
    ) -> AttackOdds:
        check = self.check_in(situation) if situation else self.check
        return AttackOdds(
            check.odds(defense),
            self.hp_lost(protections, 1),
            self.hp_lost(protections, self.critical_multiplier),
        )

    def hp_lost(self, protections: Protections, multiplier: int) -> Distribution:
        return hp_lost([(part.dice, part.type) for part in self.damage], protections, multiplier)


def hp_lost(
    damage: Sequence[tuple[Dice, DamageType]], protections: Protections, multiplier: int = 1
) -> Distribution:
    """The exact odds of the HP that this damage takes."""
    nothing = Distribution.certain(0)
    by_type: dict[DamageType, Distribution] = {}
    for dice, kind in damage:
        by_type[kind] = by_type.get(kind, nothing) + dice.distribution()

    def lost(kind: DamageType, amount: int) -> int:
        return protections.against(amount * multiplier, kind).total

    return sum((odds.map(partial(lost, kind)) for kind, odds in by_type.items()), nothing)
