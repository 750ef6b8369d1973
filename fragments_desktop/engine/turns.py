"""Rounds and Turns. Everyone has one Turn a Round, however the order changes meanwhile."""

from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.abilities import recharge, resolve
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Edge
from fragments_desktop.engine.conditions import deal_ongoing, run_out
from fragments_desktop.engine.events import Arrived, RoundBegan, TurnBegan
from fragments_desktop.engine.places import make_room
from fragments_desktop.engine.triggers import set_off
from fragments_desktop.engine.unit import UNHURT, Unit
from fragments_desktop.engine.vitals import reform, reform_all
from fragments_desktop.rules.abilities import Trigger
from fragments_desktop.rules.usage import Period


def next_turn(battle: Battle, halt: bool = False) -> None:
    """Ends the Turn in progress, and puts the marker on the first creature that is owed one.

    From Round 0 it starts the fight. With `halt` it goes no further once a side has fallen.
    """
    units = battle.units
    if not units:
        raise InputError("Nobody is in this fight. Add a creature first.")
    if battle.acting is not None:
        end_turn(battle, battle.acting)
    anew = False
    while not (halt and battle.decided):
        if battle.cursor == len(units):
            _new_round(battle)
            anew = True
        unit = units[battle.cursor]
        if unit.ended >= battle.round:
            battle.cursor += 1
            continue
        battle.acting = unit
        if unit.arrives <= battle.round and (
            unit.up or takes_turns(battle, unit) or (anew and not _anyone_acts(battle))
        ):
            if battle.log is not None:
                battle.tell(TurnBegan(unit=unit.id))
            _start_turn(battle, unit)
            return
        # The marker passes, but damage and durations still run at this place in the order.
        _start_turn(battle, unit)
        end_turn(battle, unit)


def give_turn(battle: Battle, unit: Unit) -> None:
    """Moves the marker out of order. Whoever was acting gets the rest of their Turn afterwards."""
    if unit is battle.acting:
        return
    if not battle.round:
        _new_round(battle)
    bring_in(battle, unit)
    battle.acting = unit
    battle.tell(TurnBegan(unit=unit.id))
    _start_turn(battle, unit)


def bring_in(battle: Battle, unit: Unit) -> None:
    """A reinforcement arrives now, ahead of its Round."""
    if not battle.is_here(unit):
        make_room(battle, unit)
        unit.arrives = 1
        battle.tell(Arrived(unit=unit.id))
        battle.enrol()
        reform_all(battle)


def up_next(battle: Battle) -> Unit | None:
    """Who acts after this Turn, as things stand."""
    owed = [u for u in battle.units if u.ended < battle.round and u is not battle.acting]
    for round_, queue in ((battle.round, owed), (battle.round + 1, battle.units)):
        for unit in queue:
            if unit.arrives <= round_ and takes_turns(battle, unit):
                return unit
    return None


def takes_turns(battle: Battle, unit: Unit) -> bool:
    """A player keeps their Turn while their PC is down; other creatures would only be a click."""
    if unit.up or unit.dead:
        return unit.up or unit.hazard
    return unit.is_pc or battle.fallen_act > 0


def actions_allowed(battle: Battle, unit: Unit) -> int:
    if unit.up:
        return unit.form.actions
    return 0 if unit.dead else battle.fallen_act


def reactions_allowed(unit: Unit) -> int:
    return unit.form.reactions if unit.up else 0


def end_turn(battle: Battle, unit: Unit) -> None:
    if unit.ended >= battle.round:
        return
    unit.ended = battle.round
    if unit.form.ends_turns and battle.is_here(unit):
        set_off(battle, unit, Trigger.TURN_END, None)
        resolve(battle)
    if unit.due <= battle.round:
        run_out(battle, unit, Edge.END)


def _start_turn(battle: Battle, unit: Unit) -> None:
    """Ongoing damage, what runs out, its Turn-start abilities, and then recharge (ruling)."""
    if unit.started >= battle.round:
        return
    unit.started = battle.round
    unit.actions_used = 0
    if not (len(unit.applied) or unit.due <= battle.round or unit.form.lively):
        return
    here, earlier = battle.is_here(unit), unit.hurt_by
    unit.hurt_by = UNHURT
    if here:
        deal_ongoing(battle, unit)
    # Those abilities look back to the start of its previous Turn.
    since = unit.hurt_by
    if len(earlier):
        unit.hurt_by = since | earlier
    if unit.due <= battle.round:
        run_out(battle, unit, Edge.START)
    if here and unit.form.lively:
        set_off(battle, unit, Trigger.TURN_START, None)
    resolve(battle)
    if len(earlier):
        unit.hurt_by -= earlier - since
        reform(battle, unit)
    if unit.form.recharging and (unit.up or unit.hazard):
        recharge(battle, unit)


def _anyone_acts(battle: Battle) -> bool:
    return any(battle.is_here(unit) and takes_turns(battle, unit) for unit in battle.units)


def _new_round(battle: Battle) -> None:
    before = battle.round
    first, last = battle.arrivals
    number = battle.round = max(before + 1, first)
    battle.cursor = 0
    if battle.log is not None:
        battle.tell(RoundBegan(round=number))
    for unit in battle.units:
        unit.reactions_used = 0
        if len(unit.spent):
            unit.spent = {k: n for k, n in unit.spent.items() if not _is_per_round(unit, k)}
    if 1 < number <= last:
        for unit in battle.units:
            if unit.arrives == number:
                make_room(battle, unit)
                battle.tell(Arrived(unit=unit.id))
                if unit.up:
                    battle.standing[unit.side].append(unit)
        reform_all(battle)
    elif before <= 1 < number and battle.ambush:
        reform_all(battle)


def _is_per_round(unit: Unit, ability_id: str) -> bool:
    ready = unit.form.abilities.get(ability_id)
    limit = ready.ability.limit if ready else None
    return limit is not None and limit.per is Period.ROUND
