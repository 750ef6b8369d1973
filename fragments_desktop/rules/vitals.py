"""Current HP, Energy and conditions."""

from msgspec.structs import replace

from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.record import find, put
from fragments_desktop.rules.creature import Creature, S, Suffered
from fragments_desktop.rules.house_rules import HouseRules, Reapplied
from fragments_desktop.rules.statistics import Statistics


def dead_at(max_hp: int) -> int:
    return -max_hp


def with_hp(stats: Statistics, hp: int) -> Creature:
    """The GM's explicit word, which alone raises the dead."""
    return replace(stats.creature, hp=hp, dead=hp <= dead_at(stats.max_hp.total))


def with_energy(stats: Statistics, change: int) -> Creature:
    energy = min(max(stats.creature.energy + change, 0), stats.max_energy.total)
    return replace(stats.creature, energy=energy)


def restored(stats: Statistics) -> Creature:
    """At full HP and Energy and with all its uses, unless it is dead."""
    if stats.creature.dead:
        return clamped(stats)
    return replace(stats.creature, hp=stats.max_hp.total, energy=stats.max_energy.total, spent=())


def is_restored(stats: Statistics) -> bool:
    creature = stats.creature
    full = creature.hp >= stats.max_hp.total and creature.energy >= stats.max_energy.total
    return full and not creature.spent


def clamped(stats: Statistics) -> Creature:
    return within(stats.creature, stats.max_hp.total, stats.max_energy.total)


def within(creature: Creature, max_hp: int, max_energy: int) -> Creature:
    """A lower maximum lowers the current value (ruling); a higher one never raises it."""
    hp, energy = min(creature.hp, max_hp), min(creature.energy, max_energy)
    dead = creature.dead or hp <= dead_at(max_hp)
    if (hp, energy, dead) == (creature.hp, creature.energy, creature.dead):
        return creature
    return replace(creature, hp=hp, energy=energy, dead=dead)


def reapplied_value(old: int, new: int, rules: HouseRules) -> int:
    """The value that counts, of two applications of one condition."""
    if rules.reapplied is Reapplied.ADDED:
        return min(old + new, MAX_MODIFIER)
    return max(old, new) if rules.reapplied is Reapplied.HIGHER else new


def with_condition(creature: S, condition_id: str, value: int, rules: HouseRules) -> S:
    if old := find(creature.conditions, condition_id):
        value = reapplied_value(old.value, value, rules)
    return replace(creature, conditions=put(creature.conditions, Suffered(condition_id, value)))


def gives_scar(face: int, rules: HouseRules) -> bool:
    """Whether this roll on the Incapacitation table leaves a Scar."""
    return face <= rules.scar_up_to
