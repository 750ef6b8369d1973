"""Carries out one of the GM's commands."""

from typing import assert_never

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.engine import (
    abilities,
    allegiance,
    conditions,
    countdowns,
    fog,
    movement,
    places,
    roster,
    sheets,
    turns,
    vitals,
    waiting,
)
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Applied
from fragments_desktop.engine.events import Checked, Used
from fragments_desktop.engine.reach import certain_targets
from fragments_desktop.engine.table_dice import roll_d20
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import When, Who
from fragments_desktop.rules.checks import outcome
from fragments_desktop.rules.damage import falling_damage
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.terms import DamageType
from fragments_desktop.rules.typed_dice import ROLLED, Parts, Thrown, Typed, throw

# Carrying on with one of these declines whatever was on offer.
_CARRYING_ON = (c.NextTurn, c.GiveTurn, c.Delay, c.Hurt, c.Fall, c.Restore)
_OF_THE_ROSTER = (c.SetInitiative, c.Reorder, c.ChangeSide, c.SetStance)
_NOT_FOR_HAZARDS = (c.Use, c.Hurt, c.Fall, c.Restore, c.SetHp, c.ChangeEnergy, c.Apply)


def run(battle: Battle, command: c.Command) -> None:
    """Raises `InputError`, after which the battle is only fit to be thrown away."""
    if isinstance(command, _CARRYING_ON):
        battle.offers.clear()
    targets = [battle.get(key) for key in getattr(command, "targets", ())]
    if isinstance(command, _NOT_FOR_HAZARDS) and any(unit.hazard for unit in targets):
        if all(unit.hazard for unit in targets):
            raise InputError(f"{targets[0].name} is a hazard, and no target.")
        targets = [unit for unit in targets if not unit.hazard]
    _run(battle, command, targets)
    if isinstance(command, _OF_THE_ROSTER):
        battle.enrol()
        vitals.reform_all(battle)
    abilities.resolve(battle)
    if battle.state.countdowns:
        countdowns.count_down(battle)
    if battle.board is not None:
        fog.look(battle)


def _run(battle: Battle, command: c.Command, targets: list[Unit]) -> None:
    match command:
        case c.NextTurn():
            turns.next_turn(battle)
        case c.GiveTurn():
            turns.give_turn(battle, battle.get(command.unit))
        case c.Delay():
            waiting.delay(battle, battle.get(command.unit), battle.get(command.after))
        case c.Ready():
            waiting.ready(battle, battle.get(command.unit), command.trigger)
        case c.SetCountdown():
            countdowns.set_countdown(battle, command)
        case c.StopCountdown():
            countdowns.stop(battle, command)
        case c.Use():
            _use(battle, command, targets)
        case c.Decline():
            if command.offer in battle.offers:
                battle.offers.remove(command.offer)
        case c.Hurt():
            parts = [(parse_dice(part.dice), part.type) for part in command.damage]
            damage = _thrown(battle, parts)
            for unit in targets:
                vitals.harm(battle, unit, damage)
            # Damage typed on an Enemy in its Turn is most likely its doing.
            if (acting := battle.acting) and any(allegiance.is_enemy(acting, u) for u in targets):
                _come_out(acting)
        case c.Fall():
            parts = [(falling_damage(command.feet, battle.rules), DamageType.PHYSICAL)]
            damage = _thrown(battle, parts, command.dice)
            for unit in targets:
                vitals.harm(battle, unit, damage, fall=command.feet)
        case c.Restore():
            healing = _thrown(battle, [(parse_dice(command.dice), DamageType.PHYSICAL)])
            for unit in targets:
                vitals.heal(battle, unit, healing)
        case c.SkillCheck():
            _check(battle, battle.get(command.unit), command)
        case c.Tick():
            unit = battle.get(command.unit)
            others = tuple(key for key in unit.record.ticked if key != command.ability)
            unit.record = replace(unit.record, ticked=others + (command.ability,) * command.holds)
            vitals.reform(battle, unit)
        case c.RollTable():
            sheets.roll_table(battle, battle.get(command.unit), command)
        case c.WaiveTable():
            battle.get(command.unit).table_due = False
        case c.Amend():
            sheets.amend(battle, battle.get(command.unit), command)
        case c.FollowSheet():
            sheets.follow(battle, battle.get(command.unit), command)
        case c.Join():
            roster.join(battle, command.newcomers, command.around)
        case c.Leave():
            roster.leave(battle, targets)
        case c.Reorder():
            roster.reorder(battle, targets, command.before)
        case c.Rename():
            roster.rename(battle, battle.get(command.unit), command.name)
        case c.Move() | c.Put() | c.SetDoor() | c.Reveal() | c.SetFog():
            _run_on_map(battle, command)
        case _:
            for unit in targets:
                _run_on(battle, command, unit)


def _run_on_map(battle: Battle, command: c.OnMap) -> None:
    match command:
        case c.Move():
            unit = battle.get(command.unit)
            planned = movement.plan(battle, unit, command.stops)
            movement.move(battle, unit, planned)
            fog.look_along(battle, unit, planned.path)
        case c.Put():
            places.put(battle, battle.get(command.unit), command.square)
        case c.SetDoor():
            by = battle.get(command.unit) if command.unit else None
            movement.set_door(battle, command.door, command.open, by)
        case c.Reveal():
            fog.reveal(battle, command)
        case c.SetFog():
            fog.set_fog(battle, command)
        case _:
            assert_never(command)


def _run_on(battle: Battle, command: c.OnEach, unit: Unit) -> None:
    match command:
        case c.SetHp():
            vitals.set_hp(battle, unit, command.hp)
        case c.ChangeEnergy():
            vitals.change_energy(battle, unit, command.change)
        case c.Apply():
            until = conditions.end_of(battle, unit, command.lasting)
            if command.effect is None:
                conditions.give(battle, unit, command.condition, command.value, until)
            else:
                conditions.affect(battle, unit, command.effect, until, "")
        case c.Lift():
            if command.applied:
                conditions.lift(battle, unit, command.applied)
            elif command.condition:
                conditions.end(battle, unit, command.condition)
        case c.Mark():
            _mark(battle, unit, command)
        case c.Tally():
            unit.actions_used = max(unit.actions_used + command.actions, 0)
            unit.reactions_used = max(unit.reactions_used + command.reactions, 0)
        case c.BringIn():
            turns.bring_in(battle, unit)
        case c.SetInitiative():
            roster.set_initiative(battle, unit, command.typed)
        case c.Hide():
            unit.record = replace(unit.record, hidden=command.hidden, lurking=False)
        case c.ChangeSide():
            allegiance.change_side(battle, unit, command.side)
        case c.SetStance():
            allegiance.set_stance(battle, unit, battle.get(command.other), command.stance)
        case _:
            assert_never(command)


def _mark(battle: Battle, unit: Unit, command: c.Mark) -> None:
    if not (text := " ".join(command.text.split())):
        raise InputError("A marker needs some words.")
    marker = replace(conditions.marker_of(unit, text) or Applied(marker=text), shown=command.shown)
    if command.lasting is not None:
        marker = replace(marker, until=conditions.end_of(battle, unit, command.lasting))
    conditions.mark(battle, unit, marker)


def _check(battle: Battle, unit: Unit, command: c.SkillCheck) -> None:
    """It spends nothing: whether it takes an Action is the GM's call."""
    if (check := unit.stats.skills.get(command.skill)) is None:
        raise InputError(f"This fight has no Skill called {command.skill}.")
    command.typed.refuse_more_than(1 if command.typed.totals else check.dice_count)
    roll = roll_d20(check, command.typed, battle.luck.roller(battle.luck.key("check", unit)))
    result = outcome(roll.total, command.dc)
    battle.tell(
        Checked(unit=unit.id, skill=command.skill, roll=roll, dc=command.dc, outcome=result)
    )


def _use(battle: Battle, command: c.Use, targets: list[Unit]) -> None:
    unit, offer = battle.get(command.unit), command.offer
    ready = unit.form.abilities.get(command.ability)
    if ready is None or ready.ability.kind is When.WHILE:
        raise InputError(f"{unit.name} has nothing like that to use.")
    if ready.consumes and not unit.stock(ready.consumes):
        raise InputError(f"{unit.name} has no {ready.name} left.")
    other = battle.by_id.get(offer.other) if offer else None
    chosen = targets or certain_targets(battle, unit, ready, other, command.aim)
    # On a map an area may well catch nobody, and is spent all the same.
    if chosen is None or (not chosen and ready.ability.targets.who is Who.OTHER):
        raise InputError("Choose a target.")
    if ready.attack and not chosen:
        battle.tell(Used(unit=unit.id, name=ready.name, cast=ready.casts))
    declared = abilities.as_aimed(unit, ready, command)
    _come_out(unit)
    if offer is None:
        battle.offers.clear()
        if ready.actions and unit is not battle.acting and (held := waiting.readied(unit)):
            conditions.lift(battle, unit, held)
        abilities.use(battle, unit, ready, list(chosen), declared)
    elif offer in battle.offers:
        abilities.take(battle, offer, list(chosen), declared)
    else:
        raise InputError(f"The moment for {ready.name} has passed.")


def _thrown(battle: Battle, parts: Parts, typed: Typed = ROLLED) -> tuple[Thrown, ...]:
    return throw(parts, typed, battle.luck.roller(battle.luck.key("dice")))


def _come_out(unit: Unit) -> None:
    if unit.record.lurking:
        unit.record = replace(unit.record, lurking=False)
