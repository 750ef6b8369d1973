"""Counting Actions and Reactions, Focus, and using an item or a Spell that makes no attack."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.combat.fight import Combatant, Fight
from fragments_desktop.combat.health import change_energy, heal_all, with_creature
from fragments_desktop.combat.typed_dice import ROLLED, Typed
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.record import find, put
from fragments_desktop.common.words import listed
from fragments_desktop.rules.creature import Carried, Status
from fragments_desktop.rules.dice import Dice, Roller, parse_dice
from fragments_desktop.rules.entries import Entry, Gear, GearCategory, Spell
from fragments_desktop.rules.holdings import with_quantity


class Usable(Struct, frozen=True):
    """An item or Spell, with its user's numbers in it."""

    entry: Gear | Spell
    energy: int
    healing: Dice | None


def actions_allowed(fight: Fight, combatant: Combatant) -> int:
    status = fight.status(combatant)
    if status is Status.STANDING:
        return fight.statistics(combatant).actions.total
    return fight.rules.incapacitated_actions if status is Status.INCAPACITATED else 0


def reactions_allowed(fight: Fight, combatant: Combatant) -> int:
    standing = fight.status(combatant) is Status.STANDING
    return fight.statistics(combatant).reactions.total if standing else 0


def count_action(fight: Fight, combatant_id: str, change: int = 1) -> Fight:
    combatant = fight.get(combatant_id)
    used = min(max(combatant.actions_used + change, 0), MAX_MODIFIER)
    return fight.with_combatant(replace(combatant, actions_used=used))


def count_reaction(fight: Fight, combatant_id: str, change: int = 1) -> Fight:
    combatant = fight.get(combatant_id)
    used = min(max(combatant.reactions_used + change, 0), MAX_MODIFIER)
    return fight.with_combatant(replace(combatant, reactions_used=used))


def pay(fight: Fight, user_id: str, name: str, energy: int, entry: Entry | None) -> Fight:
    """An Action on its own Turn or a Reaction off it, the Energy, and any item used up."""
    fight = (count_action if user_id == fight.turn else count_reaction)(fight, user_id)
    if energy:
        fight = change_energy(fight, user_id, -energy, f"on {name}")
    if isinstance(entry, Gear) and entry.consumable:
        user = fight.get(user_id)
        before = find(user.used, entry.id)
        used = put(user.used, Carried(entry.id, before.quantity + 1 if before else 1))
        fight = fight.with_combatant(replace(user, used=used))
        fewer = with_quantity(user.creature, entry.id, quantity_of(user, entry) - 1)
        fight = with_creature(fight, user_id, fewer)
    return fight


def energy_warning(user: Combatant, cost: int) -> str:
    has = user.creature.energy
    return f"It costs {cost} Energy, and {user.name} has {has}." if cost > has else ""


def quantity_of(combatant: Combatant, gear: Gear) -> int:
    carried = find(combatant.creature.gear, gear.id)
    return carried.quantity if carried else 0


def focus(fight: Fight, combatant_id: str) -> Fight:
    amount = fight.statistics(fight.get(combatant_id)).focus.total
    return change_energy(
        pay(fight, combatant_id, "Focus", 0, None), combatant_id, amount, "by Focus"
    )


def usables(fight: Fight, combatant: Combatant) -> list[Usable]:
    """What it can use besides its attacks, which already have its Bombs and attack Spells."""
    creature = combatant.creature
    variables = fight.statistics(combatant).variables
    spells = [s for s in fight.library.pick(Spell, creature.spells) if s.healing or not s.attack]
    gear = [
        item
        for item in fight.library.pick(Gear, (c.id for c in creature.gear if c.quantity))
        if item.healing or (not item.attacks and (item.consumable or _is_activated(item)))
    ]
    entries: list[Gear | Spell] = [*spells, *gear]
    return [
        Usable(
            entry,
            entry.cost if isinstance(entry, Spell) else entry.energy,
            parse_dice(entry.healing).resolved(variables) if entry.healing else None,
        )
        for entry in entries
    ]


def use(
    fight: Fight,
    user_id: str,
    entry_id: str,
    target_ids: Sequence[str],
    roller: Roller,
    typed: Typed = ROLLED,
) -> Fight:
    """With no targets, it is used on the user. What only its text says is left to the GM."""
    user = fight.get(user_id)
    usable = next((u for u in usables(fight, user) if u.entry.id == entry_id), None)
    if usable is None:
        raise InputError(f"{user.name} has nothing like that left to use.")
    entry, target_ids = usable.entry, list(target_ids) or [user_id]
    on = "" if target_ids == [user_id] else f" on {listed([fight.get(t).name for t in target_ids])}"
    verb = "casts" if isinstance(entry, Spell) else "uses"
    fight = fight.logged(f"{user.name} {verb} {entry.name}{on}", entry.text[:300])
    fight = pay(fight, user_id, entry.name, usable.energy, entry)
    return heal_all(fight, target_ids, usable.healing, roller, typed) if usable.healing else fight


def _is_activated(gear: Gear) -> bool:
    return gear.energy > 0 or (gear.category is GearCategory.MAGIC_ITEM and not gear.effects)
