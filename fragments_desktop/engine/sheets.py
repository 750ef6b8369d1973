"""What changes a creature's sheet in a fight: Scars, and edits of the original."""

from msgspec.structs import replace

from fragments_desktop.common.record import find
from fragments_desktop.engine import conditions
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.commands import Amend, FollowSheet, RollTable
from fragments_desktop.engine.events import HpSet, TableRolled, Unscarred
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import change_energy, move_hp, reform, set_hp, settle
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.dice import typed_roller
from fragments_desktop.rules.entries import Scar
from fragments_desktop.rules.holdings import stripped
from fragments_desktop.rules.vitals import gives_scar


def change_sheet(battle: Battle, unit: Unit, sheet: Sheet) -> None:
    unit.record = replace(unit.record, sheet=sheet)
    unit.forms = forms_of(sheet, battle.library, battle.rules)
    reform(battle, unit)


def possible_scars(battle: Battle, unit: Unit) -> list[Scar]:
    return [scar for scar in battle.library.all(Scar) if scar.id not in unit.record.sheet.scars]


def roll_table(battle: Battle, unit: Unit, command: RollTable) -> None:
    """The Incapacitation table, which is offered once for each drop."""
    if command.for_drop and not unit.table_due:
        return
    unit.table_due = False
    sides, key = battle.rules.incapacitation_die, battle.luck.key("table", unit)
    ruled, roller = battle.luck.ruled(key), battle.luck.roller(key)
    typed = command.face if ruled is None else ruled
    face = typed_roller([] if typed is None else [typed], roller)(sides)
    scarring = gives_scar(face, battle.rules)
    choices = possible_scars(battle, unit) if scarring else []
    scar = find(choices, command.scar)
    if choices and scar is None:
        scar = choices[battle.luck.roller(f"{key} scar")(len(choices)) - 1]
    event = TableRolled(unit=unit.id, key=key, amount=face, sides=sides, scarring=scarring)
    battle.tell(replace(event, ruled=ruled is not None, scar=scar.id if scar else ""))
    if scar:
        record = unit.record = replace(unit.record, new_scars=(*unit.record.new_scars, scar.id))
        change_sheet(battle, unit, replace(record.sheet, scars=(*record.sheet.scars, scar.id)))


def amend(battle: Battle, unit: Unit, command: Amend) -> None:
    if command.scar in unit.record.new_scars:
        kept = tuple(scar for scar in unit.record.new_scars if scar != command.scar)
        unit.record = replace(unit.record, new_scars=kept)
        battle.tell(Unscarred(unit=unit.id, scar=command.scar))
        change_sheet(battle, unit, stripped(unit.record.sheet, command.scar))
    if command.revive:
        unit.hp += command.hp
        settle(battle, unit, None, raised=True)
    move_hp(battle, unit, 0 if command.revive else command.hp)
    if command.undrop and unit.up:
        unit.table_due = False
    elif command.revive and not (command.undrop or unit.up or unit.dead):
        unit.table_due = True  # It dropped, where it had been killed outright.


def follow(battle: Battle, unit: Unit, change: FollowSheet) -> None:
    _follow_conditions(battle, unit, change)
    _follow_stocks(battle, unit, change)
    _follow_vitals(battle, unit, change)


def _follow_conditions(battle: Battle, unit: Unit, change: FollowSheet) -> None:
    came_with = [key for key in unit.record.came_with if key not in change.lost]
    for key in change.lost:
        if not find(change.gained, key):
            conditions.end(battle, unit, key)
        # Only its value has changed, which is nothing to those that run out.
        for applied in unit.applied:
            if applied.condition == key and applied.until is None:
                conditions.lift(battle, unit, applied)
    for suffered in change.gained:
        conditions.give(battle, unit, suffered.id, suffered.value, None)
        came_with.append(suffered.id)
    unit.record = replace(unit.record, came_with=tuple(dict.fromkeys(came_with)))


def _follow_stocks(battle: Battle, unit: Unit, change: FollowSheet) -> None:
    if change.gear:
        gear = tuple(
            replace(carried, quantity=new.quantity)
            if (new := find(change.gear, carried.id))
            else carried
            for carried in unit.record.sheet.gear
        )
        change_sheet(battle, unit, replace(unit.record.sheet, gear=gear))
    spent = dict(unit.spent)
    for sign, uses in ((1, change.spent), (-1, change.regained)):
        spent |= {each.id: spent.get(each.id, 0) + sign * each.times for each in uses}
    unit.spent = {key: times for key, times in spent.items() if times > 0}


def _follow_vitals(battle: Battle, unit: Unit, change: FollowSheet) -> None:
    if change.dead is not None:
        death = unit.form.dead_at
        hp = min(change.set_to, death) if change.dead else max(change.set_to, death + 1)
        set_hp(battle, unit, hp, by_sheet=True)
    elif change.hp and not unit.dead:
        hp = min(unit.hp + change.hp, unit.form.max_hp)
        if hp != unit.hp:
            battle.tell(HpSet(unit=unit.id, hp=hp, before=unit.hp, by_sheet=True))
            move_hp(battle, unit, change.hp)
    if change.energy:
        change_energy(battle, unit, change.energy, "its sheet")
