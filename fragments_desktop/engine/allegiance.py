"""Enemies and Allies within a fight: sides give the default, and the GM may mark exceptions."""

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find, put, without
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Regard, Stance, Temper
from fragments_desktop.engine.events import Regarded, SideChanged
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.allegiance import opposing
from fragments_desktop.rules.terms import Side


def stance(one: Unit, other: Unit) -> Stance:
    """How `one` regards `other`, whatever `other` thinks of it."""
    if one is other:
        return Stance.NEITHER
    marked = find(one.record.regards, other.id) if one.record.regards else None
    return marked.stance if marked else _by_sides(one, other)


def is_enemy(one: Unit, other: Unit) -> bool:
    """One-sided: `other` is an Enemy of `one` if `one` thinks so."""
    return stance(one, other) is Stance.ENEMY


def are_allies(one: Unit, other: Unit) -> bool:
    return stance(one, other) is stance(other, one) is Stance.ALLY


def standing(battle: Battle) -> list[Unit]:
    return [unit for unit in battle.units if unit.up and battle.is_here(unit)]


def enemies(battle: Battle, one: Unit) -> list[Unit]:
    """Those that stand. The list may be the battle's own, so it is only to be read."""
    if not battle.exceptions:
        return one.foes
    return [other for other in standing(battle) if is_enemy(one, other)]


def allies(battle: Battle, one: Unit) -> list[Unit]:
    """Those that stand."""
    if not battle.exceptions:
        return [other for other in one.friends if other is not one]
    return [other for other in standing(battle) if are_allies(one, other)]


def victor(battle: Battle) -> Side | None:
    """The side that alone has anyone standing or on the way, once no death throe is waiting."""
    party, foes = battle.left[Side.PARTY], battle.left[Side.FOES]
    if not battle.round or bool(party) == bool(foes):
        return None
    if any(not battle.get(offer.unit).up for offer in battle.offers):
        return None
    return Side.PARTY if party else Side.FOES


def would_flee(battle: Battle, unit: Unit) -> bool:
    """By its temper. One that cannot move has to fight on."""
    if not (unit.wavers and unit.up and unit.form.speed):
        return False
    if unit.record.temper is Temper.HURT:
        return unit.hp <= unit.form.max_hp // 2
    own = [u.up for u in battle.units if u.side is unit.side and battle.is_here(u) and not u.hazard]
    return 2 * sum(own) <= len(own)


def set_stance(battle: Battle, one: Unit, other: Unit, wanted: Stance) -> None:
    if one is other:
        raise InputError(f"{one.name} cannot be its own Enemy or Ally.")
    regards = without(one.record.regards, [other.id])
    if wanted is not _by_sides(one, other):
        regards = put(one.record.regards, Regard(other.id, wanted))
    one.record = replace(one.record, regards=regards)
    battle.tell(Regarded(unit=one.id, other=other.id, stance=wanted))


def change_side(battle: Battle, unit: Unit, side: Side) -> None:
    if unit.side is not side:
        unit.side = side
        battle.tell(SideChanged(unit=unit.id, side=side))


def _by_sides(one: Unit, other: Unit) -> Stance:
    if one.side is Side.NEUTRAL:
        return Stance.NEITHER
    if other.side is one.side:
        return Stance.ALLY
    return Stance.ENEMY if other.side is opposing(one.side) else Stance.NEITHER
