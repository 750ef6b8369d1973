"""Enemies and Allies within a fight: sides give the default, and the GM may mark exceptions."""

from msgspec.structs import replace

from fragments_desktop.combat.fight import Combatant, Fight, Regard, Stance
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find, put, without
from fragments_desktop.rules.allegiance import opposing
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.terms import Side


def stance(one: Combatant, other: Combatant) -> Stance:
    """How `one` regards `other`, whatever `other` thinks of it."""
    if one.id == other.id:
        return Stance.NEITHER
    marked = find(one.regards, other.id)
    return marked.stance if marked else _by_sides(one, other)


def is_enemy(one: Combatant, other: Combatant) -> bool:
    """One-sided: `other` is an Enemy of `one` if `one` thinks so."""
    return stance(one, other) is Stance.ENEMY


def are_allies(one: Combatant, other: Combatant) -> bool:
    return stance(one, other) is stance(other, one) is Stance.ALLY


def enemies(fight: Fight, one: Combatant) -> list[Combatant]:
    """Its Enemies that are still standing."""
    return [other for other in fight.standing() if is_enemy(one, other)]


def regard(fight: Fight, one_id: str, other_id: str, wanted: Stance) -> Fight:
    one, other = fight.get(one_id), fight.get(other_id)
    if one is other:
        raise InputError(f"{one.name} cannot be its own Enemy or Ally.")
    if wanted is _by_sides(one, other):
        regards = without(one.regards, [other_id])
    else:
        regards = put(one.regards, Regard(other_id, wanted))
    seen_as = "neither Enemy nor Ally" if wanted is Stance.NEITHER else f"an {wanted}"
    fight = fight.with_combatant(replace(one, regards=regards))
    return fight.logged(f"{one.name} regards {other.name} as {seen_as}")


def change_side(fight: Fight, combatant_id: str, side: Side) -> Fight:
    combatant = fight.get(combatant_id)
    if combatant.side is side:
        return fight
    news = "turns neutral" if side is Side.NEUTRAL else f"goes over to the {side.lower()}"
    return fight.with_combatant(replace(combatant, side=side)).logged(f"{combatant.name} {news}")


def victor(fight: Fight) -> Side | None:
    """The side that alone has anyone standing or on the way, once the other has nobody."""
    left = {c.side for c in fight.combatants if fight.status(c) is Status.STANDING}
    left.discard(Side.NEUTRAL)
    return left.pop() if len(left) == 1 and fight.round else None


def _by_sides(one: Combatant, other: Combatant) -> Stance:
    if one.side is Side.NEUTRAL:
        return Stance.NEITHER
    if other.side is one.side:
        return Stance.ALLY
    return Stance.ENEMY if other.side is opposing(one.side) else Stance.NEITHER
