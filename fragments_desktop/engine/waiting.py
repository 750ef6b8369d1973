"""Delay and Ready, which are starter rules."""

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.engine import conditions, roster, turns
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Applied, Edge, Until
from fragments_desktop.engine.events import Delayed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.terms import Side


def could_wait_for(battle: Battle, unit: Unit) -> list[Unit]:
    """Those after whom it could act, in order. Raises `InputError` if it cannot Delay."""
    _must_be_acting(battle, unit, "Delay")
    if unit.actions_used:
        raise InputError(f"{unit.name} has spent an Action, so it is too late to Delay.")
    below = battle.units[battle.units.index(unit) + 1 :]
    owed = [each for each in below if each.ended < battle.round and battle.is_here(each)]
    if not (found := [each for each in owed if turns.takes_turns(battle, each)]):
        raise InputError(f"Nobody acts after {unit.name} in this Round.")
    return found


def delay(battle: Battle, unit: Unit, after: Unit) -> None:
    """Its Turn has started and does not end, so neither edge of it comes twice."""
    if after not in could_wait_for(battle, unit):
        raise InputError(f"{after.name} has no Turn to come after {unit.name}’s in this Round.")
    old, new = battle.units.index(unit), battle.units.index(after)
    passed = {each.id for each in battle.units[old + 1 : new + 1]}
    battle.tell(Delayed(unit=unit.id, after=after.id))
    roster.reorder(battle, [unit], new + 1)
    unit.applied = tuple(_carried_along(each, unit, passed) for each in unit.applied)
    roster.leave_durations(battle, unit, old)
    battle.acting = None
    battle.enrol()
    turns.next_turn(battle)


def check_ready(battle: Battle, unit: Unit) -> None:
    _must_be_acting(battle, unit, "Ready")
    if readied(unit):
        raise InputError(f"{unit.name} has an Action Ready already.")
    if unit.actions_used >= turns.actions_allowed(battle, unit):
        raise InputError(f"{unit.name} has no Action left to Ready.")


def ready(battle: Battle, unit: Unit, trigger: str) -> None:
    check_ready(battle, unit)
    unit.actions_used += 1
    marker = " ".join(["Ready", *trigger.split()])[:MAX_NAME]
    until, shown = Until(unit.id, battle.round + 1), unit.side is Side.PARTY
    conditions.mark(battle, unit, Applied(until=until, marker=marker, shown=shown, readied=True))


def readied(unit: Unit) -> Applied | None:
    return next((each for each in unit.applied if each.readied), None)


def _must_be_acting(battle: Battle, unit: Unit, verb: str) -> None:
    if unit.hazard:
        raise InputError(f"A hazard cannot {verb}.")
    if unit is not battle.acting or unit.ended >= battle.round:
        raise InputError(f"{unit.name} can {verb} only on its own Turn.")


def _carried_along(applied: Applied, unit: Unit, passed: set[str]) -> Applied:
    """What would now run out while it waits still covers that Turn of its own."""
    until = applied.until
    if until is None or until.whose not in passed:
        return applied
    return replace(applied, until=Until(unit.id, until.round, Edge.END, until.in_rounds))
