"""HP, Energy and death in a fight, and the form that each creature has as a result."""

from typing import Final

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.blame import note_harm
from fragments_desktop.engine.events import (
    EnergyChanged,
    Fled,
    Harmed,
    Healed,
    HpSet,
    StatusChanged,
)
from fragments_desktop.engine.forms import AMBUSH
from fragments_desktop.engine.luck import Luck
from fragments_desktop.engine.reach import in_aura
from fragments_desktop.engine.state import State
from fragments_desktop.engine.triggers import applies, set_off
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Trigger
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import DamageType, Side
from fragments_desktop.rules.typed_dice import Thrown, by_type


def thawed(
    state: State, library: Library, rules: HouseRules, luck: Luck, *, logged: bool = True
) -> Battle:
    battle = Battle(state, library, rules, luck, logged=logged)
    reform_all(battle)
    return battle


def lose_hp(
    battle: Battle,
    unit: Unit,
    amount: int,
    types: tuple[DamageType, ...],
    by: Unit | None,
    cause: str,
    condition: str,
) -> None:
    if unit.harms is not None:
        note_harm(battle, unit, amount, by, cause, condition)
    unit.hp -= amount
    if unit.form.alert:
        if unit.form.minds_types:
            unit.hurt_by = unit.hurt_by.union(types)
        set_off(battle, unit, Trigger.HURT, by)
        _hp_changed(battle, unit, by)
    elif unit.hp <= 0:
        settle(battle, unit, by)


def harm(
    battle: Battle,
    unit: Unit,
    damage: tuple[Thrown, ...],
    cause: str = "",
    by: Unit | None = None,
    condition: str = "",
    fall: int = 0,
) -> None:
    """Damage that comes of no attack."""
    lost = 0
    types: list[DamageType] = []
    for kind, amount in _by_type(damage):
        if taken := unit.form.loses(amount, kind):
            lost += taken
            types.append(kind)
    if battle.log is not None:
        key = battle.luck.key(f"damage {cause}", unit)
        ruled = battle.luck.ruled(key)
        lost = lost if ruled is None else ruled
        event = Harmed(
            unit=unit.id,
            key=key,
            amount=lost,
            ruled=ruled is not None,
            cause=cause,
            fall=fall,
            damage=damage,
            protections=unit.stats.protections.effects,
            before=unit.hp,
        )
        battle.tell(event)
    if lost:
        lose_hp(battle, unit, lost, tuple(types), by, cause, condition)


def heal(battle: Battle, unit: Unit, healing: tuple[Thrown, ...], cause: str = "") -> None:
    """It adds to negative HP too (ruling), stops at the maximum, and is lost on the dead."""
    key = "" if battle.log is None else battle.luck.key(f"healing {cause}", unit)
    ruled = battle.luck.ruled(key)
    amount = sum([part.total for part in healing]) if ruled is None else ruled
    gained = 0 if unit.dead else max(min(amount, unit.form.max_hp - unit.hp), 0)
    if battle.log is not None:
        event = Healed(
            unit=unit.id,
            key=key,
            amount=gained,
            ruled=ruled is not None,
            cause=cause,
            healing=healing,
            dead=unit.dead,
        )
        battle.tell(event)
    move_hp(battle, unit, gained)


def move_hp(battle: Battle, unit: Unit, change: int) -> None:
    """Neither damage nor healing, so nothing but a drop is set off."""
    unit.hp = min(unit.hp + change, unit.form.max_hp)
    _hp_changed(battle, unit, None)


def set_hp(battle: Battle, unit: Unit, hp: int, *, by_sheet: bool = False) -> None:
    """The GM's explicit word, which alone raises the dead."""
    hp = min(hp, unit.form.max_hp)
    battle.tell(HpSet(unit=unit.id, hp=hp, before=unit.hp, by_sheet=by_sheet))
    unit.hp = hp
    settle(battle, unit, None, raised=True)
    _hp_changed(battle, unit, None)


def change_energy(
    battle: Battle, unit: Unit, wanted: int, cause: str = "", drained: bool = False
) -> None:
    """Too little Energy is noted, and never blocks."""
    before, most = unit.energy, unit.form.max_energy
    left = unit.energy = min(max(before + wanted, 0), most)
    if battle.log is not None:
        change = left - before
        battle.tell(
            EnergyChanged(
                unit=unit.id,
                wanted=wanted,
                change=change,
                left=left,
                most=most,
                cause=cause,
                drained=drained,
            )
        )


def settle(battle: Battle, unit: Unit, by: Unit | None, raised: bool = False) -> None:
    """Every change of status comes through here, so no drop goes unnoticed."""
    dead = unit.hp <= unit.form.dead_at or (unit.dead and not raised)
    up, was_up = unit.hp > 0 and not dead, unit.up
    if up == was_up and dead == unit.dead:
        return
    unit.up, unit.dead = up, dead
    if battle.log is not None:
        battle.tell(StatusChanged(unit=unit.id, status=unit.status))
    if not up:
        unit.table_due = was_up and not dead
    if up == was_up:
        return
    _count(battle, unit)
    if not up:
        unit.fell, unit.fell_at = True, unit.at
        if len(unit.form.triggers):
            set_off(battle, unit, Trigger.INCAPACITATED, by)
    # An aura may depend on who else stands.
    if unit.base.auras or (battle.auras and any(u.base.watchful for u in _aura_owners(battle))):
        reform_all(battle)


def flee(battle: Battle, unit: Unit) -> None:
    """In a simulated fight, where nobody can leave the order."""
    battle.tell(Fled(unit=unit.id))
    unit.up, unit.dead, unit.fled = False, True, True
    _count(battle, unit)
    if battle.auras:
        reform_all(battle)


def _count(battle: Battle, unit: Unit) -> None:
    """It has just come to stand, or ceased to."""
    left = battle.left
    left[unit.side] += 1 if unit.up else -1
    battle.decided = not (left[_PARTY] and left[_FOES])
    if battle.is_here(unit):
        standing = battle.standing[unit.side]
        if unit.up:
            standing.append(unit)
        else:
            standing.pop(next(n for n, each in enumerate(standing) if each is unit))


def reform(battle: Battle, unit: Unit) -> None:
    """After a change to its sheet or its conditions, or to anything that a proviso reads."""
    had_aura = bool(unit.base.auras)
    unit.base = unit.forms.under(unit.applied)
    if had_aura or unit.base.auras:
        reform_all(battle)
    else:
        _take_form(battle, unit, _aura_owners(battle))


def reform_all(battle: Battle) -> None:
    battle.auras = battle.auras or any(unit.base.auras for unit in battle.units)
    owners = _aura_owners(battle)
    for unit in battle.units:
        _take_form(battle, unit, owners)


def _hp_changed(battle: Battle, unit: Unit, by: Unit | None) -> None:
    settle(battle, unit, by)
    if unit.base.watchful:
        reform(battle, unit)


def _aura_owners(battle: Battle) -> list[Unit]:
    if not battle.auras:
        return []
    return [u for u in battle.units if u.base.auras and (u.up or u.hazard) and battle.is_here(u)]


def _take_form(battle: Battle, unit: Unit, aura_owners: list[Unit]) -> None:
    boons = [ready for ready in unit.base.holding if applies(battle, unit, ready, None)]
    for owner in aura_owners:
        for aura in owner.base.auras:
            active = owner.up or owner.hazard
            reached = active and in_aura(battle, owner, aura.ability.targets, unit)
            if reached and not unit.hazard and applies(battle, owner, aura, unit):
                boons.append(aura)
    if battle.round <= 1 and unit.side is battle.ambush:
        boons.append(AMBUSH)
    form = unit.form = unit.base.plus(tuple(boons)) if boons else unit.base
    # A lower maximum lowers the current value (ruling), and may even kill.
    unit.energy = min(unit.energy, form.max_energy)
    if unit.hp > form.max_hp:
        unit.hp = form.max_hp
        if unit.base.watchful:
            reform(battle, unit)
    elif unit.hp <= form.dead_at:
        settle(battle, unit, None)


def _by_type(damage: tuple[Thrown, ...]) -> list[tuple[DamageType, int]]:
    return [(damage[0].type, damage[0].total)] if len(damage) == 1 else [*by_type(damage).items()]


_PARTY: Final = Side.PARTY
_FOES: Final = Side.FOES
