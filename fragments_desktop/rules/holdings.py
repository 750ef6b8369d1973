"""Giving a creature Library entries and taking them away; buying, selling and using gear."""

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find, put, without
from fragments_desktop.rules.creature import Carried, Creature, S
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Feat,
    Gear,
    GearCategory,
    Scar,
    Spell,
    SpellEffect,
)
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.vitals import with_condition


def given(creature: S, entry: Entry, library: Library, rules: HouseRules) -> S:
    """With one more of `entry`. Prerequisites warn and never block, so none is checked here."""
    if isinstance(entry, Gear):
        return _given_gear(creature, entry, 1, library)
    if isinstance(entry, Condition):
        return with_condition(creature, entry.id, entry.first_value, rules)
    if entry.id in creature.entry_ids():
        raise InputError(f"{creature.name} already has {entry.name}.")
    if isinstance(entry, Feat):
        return replace(creature, feats=(*creature.feats, entry.id))
    if isinstance(entry, Spell):
        return replace(creature, spells=(*creature.spells, entry.id))
    if isinstance(entry, SpellEffect):
        return replace(creature, spell_effects=(*creature.spell_effects, entry.id))
    if isinstance(entry, Scar):
        return replace(creature, scars=(*creature.scars, entry.id))
    raise InputError(f"Every creature already has every Skill, {entry.name} included.")


def stripped(creature: S, entry_id: str) -> S:
    """Without any of that entry."""
    return replace(
        creature,
        feats=tuple(held for held in creature.feats if held != entry_id),
        spells=tuple(held for held in creature.spells if held != entry_id),
        spell_effects=tuple(held for held in creature.spell_effects if held != entry_id),
        scars=tuple(held for held in creature.scars if held != entry_id),
        gear=without(creature.gear, [entry_id]),
        conditions=without(creature.conditions, [entry_id]),
    )


def with_quantity(creature: S, gear_id: str, quantity: int) -> S:
    carried = find(creature.gear, gear_id) or Carried(gear_id)
    return replace(creature, gear=put(creature.gear, replace(carried, quantity=max(quantity, 0))))


def with_equipped(creature: Creature, gear: Gear, equipped: bool, library: Library) -> Creature:
    """Putting on Armor takes off other Armor (ruling)."""
    swapping = equipped and gear.category is GearCategory.ARMOR

    def updated(carried: Carried) -> Carried:
        if carried.id == gear.id:
            return replace(carried, equipped=equipped)
        return (
            replace(carried, equipped=False)
            if swapping and _is_armor(carried, library)
            else carried
        )

    return replace(creature, gear=tuple(map(updated, creature.gear)))


def bought(creature: Creature, gear: Gear, quantity: int, library: Library) -> Creature:
    """Too little Gold leaves a debt, which the sheet flags."""
    poorer = replace(creature, gold=creature.gold - gear.price * quantity)
    return _given_gear(poorer, gear, quantity, library)


def resale_price(gear: Gear, rules: HouseRules, quantity: int = 1) -> int:
    return gear.price * quantity * rules.resale_percent // 100


def sold(creature: Creature, gear: Gear, rules: HouseRules) -> Creature:
    return returned(creature, gear, resale_price(gear, rules))


def returned(creature: Creature, gear: Gear, gold: int) -> Creature:
    """With one fewer, and `gold` for it."""
    left = _on_hand(creature, gear, "sell") - 1
    richer = replace(creature, gold=creature.gold + gold)
    return with_quantity(richer, gear.id, left) if left else stripped(richer, gear.id)


def _on_hand(creature: Creature, gear: Gear, verb: str) -> int:
    carried = find(creature.gear, gear.id)
    if carried is None or not carried.quantity:
        raise InputError(f"{creature.name} has no {gear.name} to {verb}.")
    return carried.quantity


def _given_gear(creature: S, gear: Gear, quantity: int, library: Library) -> S:
    if carried := find(creature.gear, gear.id):
        return with_quantity(creature, gear.id, carried.quantity + quantity)
    spare_armor = gear.category is GearCategory.ARMOR and any(
        carried.equipped and _is_armor(carried, library) for carried in creature.gear
    )
    added = Carried(gear.id, quantity, gear.equippable and not spare_armor)
    return replace(creature, gear=(*creature.gear, added))


def _is_armor(carried: Carried, library: Library) -> bool:
    gear = library.get(Gear, carried.id)
    return gear is not None and gear.category is GearCategory.ARMOR
