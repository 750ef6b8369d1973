"""Current HP, Energy and conditions."""

from enum import StrEnum

from msgspec.structs import replace

from fragments_desktop.common.limits import MAX_MODIFIER, MAX_POINTS
from fragments_desktop.common.record import find, put
from fragments_desktop.rules.creature import Creature, Suffered
from fragments_desktop.rules.house_rules import HouseRules, Reapplied
from fragments_desktop.rules.statistics import Statistics

INCAPACITATED_AT = 0


class Status(StrEnum):
    STANDING = "standing"
    INCAPACITATED = "incapacitated"
    DEAD = "dead"


def dead_at(max_hp: int) -> int:
    return -max_hp


def status(hp: int, max_hp: int) -> Status:
    if hp > INCAPACITATED_AT:
        return Status.STANDING
    return Status.DEAD if hp <= dead_at(max_hp) else Status.INCAPACITATED


def hurt(creature: Creature, hp_lost: int) -> Creature:
    return replace(creature, hp=max(creature.hp - hp_lost, -MAX_POINTS))


def healed(stats: Statistics, amount: int) -> Creature:
    """Healing adds to negative HP too (ruling), and stops at the maximum."""
    return replace(stats.creature, hp=min(stats.creature.hp + amount, stats.max_hp.total))


def with_energy(stats: Statistics, change: int) -> Creature:
    energy = min(max(stats.creature.energy + change, 0), stats.max_energy.total)
    return replace(stats.creature, energy=energy)


def focused(stats: Statistics) -> Creature:
    return with_energy(stats, stats.focus.total)


def restored(stats: Statistics) -> Creature:
    """At full HP and Energy."""
    return replace(stats.creature, hp=stats.max_hp.total, energy=stats.max_energy.total)


def is_restored(stats: Statistics) -> bool:
    creature = stats.creature
    return creature.hp >= stats.max_hp.total and creature.energy >= stats.max_energy.total


def clamped(stats: Statistics) -> Creature:
    """A lower maximum lowers the current value (ruling); a higher one never raises it."""
    creature = stats.creature
    hp, energy = min(creature.hp, stats.max_hp.total), min(creature.energy, stats.max_energy.total)
    if (hp, energy) == (creature.hp, creature.energy):
        return creature
    return replace(creature, hp=hp, energy=energy)


def reapplied_value(old: int, new: int, rules: HouseRules) -> int:
    """The value of a condition that a creature gets while it already has it."""
    if rules.reapplied is Reapplied.ADDED:
        return min(old + new, MAX_MODIFIER)
    return max(old, new) if rules.reapplied is Reapplied.HIGHER else new


def with_condition(
    creature: Creature, condition_id: str, value: int, rules: HouseRules
) -> Creature:
    if old := find(creature.conditions, condition_id):
        value = reapplied_value(old.value, value, rules)
    return replace(creature, conditions=put(creature.conditions, Suffered(condition_id, value)))


def gives_scar(face: int, rules: HouseRules) -> bool:
    """Whether this roll on the Incapacitation table leaves a Scar."""
    return face <= rules.scar_up_to
