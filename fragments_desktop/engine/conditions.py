"""Conditions and passing effects in a fight, and how long they last."""

from typing import Final

from fragments_desktop.common.words import name_key
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Applied, Edge, Until
from fragments_desktop.engine.commands import Lasting
from fragments_desktop.engine.events import Ended, Gained
from fragments_desktop.engine.unit import NEVER, Unit
from fragments_desktop.engine.vitals import harm, reform
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.notation_text import condition_text
from fragments_desktop.rules.typed_dice import Thrown
from fragments_desktop.rules.vitals import reapplied_value

_START: Final = Edge.START


def values(battle: Battle, unit: Unit) -> dict[str, int]:
    """By id, each condition that it has, with the value that counts of those in force."""
    found: dict[str, int] = {}
    for applied in unit.applied:
        if key := applied.condition:
            old = found.get(key)
            found[key] = (
                applied.value if old is None else reapplied_value(old, applied.value, battle.rules)
            )
    return found


def in_rounds(battle: Battle, rounds: int) -> Until | None:
    """Rounds run from this place in the order back to it. Before Round 1, that is the top."""
    if not rounds:
        return None
    place = battle.acting or battle.units[0]
    return Until(place.id, max(battle.round, 1) + rounds, _START, True)


def end_of(battle: Battle, sufferer: Unit, lasting: Lasting) -> Until | None:
    if lasting.edge is None:
        return in_rounds(battle, lasting.rounds)
    whose = battle.get(lasting.whose) if lasting.whose else sufferer
    to_come = whose.started < battle.round or (lasting.this_turn and whose.ended < battle.round)
    if lasting.edge is Edge.END and whose is not battle.acting and not whose.actions_used:
        to_come = whose.ended < battle.round  # It may have Delayed.
    return Until(whose.id, battle.round + (not to_come), lasting.edge)


def rounds_left(battle: Battle, until: Until) -> int:
    """How many more times its edge of the Turn will come, the last included."""
    whose, now = battle.get(until.whose), max(battle.round, 1)
    to_come = (whose.started if until.edge is Edge.START else whose.ended) < now
    first = until.in_rounds and not battle.round  # The top of Round 1 only starts the count.
    return max(until.round - now + to_come - first, 1)


def give(
    battle: Battle, unit: Unit, condition_id: str, value: int, until: Until | None, giver: str = ""
) -> None:
    first = battle.first_values.get(condition_id)
    if first is None:
        return
    applied = Applied(condition_id, value or first, until)
    if unit.givers is not None:
        unit.givers.append((applied, giver))
    # The very same again adds nothing, unless values add up.
    again = not battle.adds_values and applied in unit.applied
    if again:
        unit.applied = tuple([each for each in unit.applied if each != applied])
    _apply(battle, unit, applied, again)


def affect(battle: Battle, unit: Unit, effect: Effect, until: Until | None, source: str) -> None:
    _apply(battle, unit, Applied("", 0, until, effect, source), False)


def marker_of(unit: Unit, text: str) -> Applied | None:
    key = name_key(text)
    return next((a for a in unit.applied if a.marker and name_key(a.marker) == key), None)


def mark(battle: Battle, unit: Unit, marker: Applied) -> None:
    old = marker_of(unit, marker.marker)
    if old != marker:
        unit.applied = tuple([each for each in unit.applied if each is not old])
        _apply(battle, unit, marker, False)


def end(battle: Battle, unit: Unit, condition_id: str) -> None:
    """Every application of it."""
    if unit.has(condition_id):
        unit.applied = tuple([each for each in unit.applied if each.condition != condition_id])
        if battle.log is not None:
            battle.tell(Ended(unit=unit.id, applied=Applied(condition_id)))
        reform(battle, unit)


def lift(battle: Battle, unit: Unit, applied: Applied) -> None:
    """Just this application."""
    rest = list(unit.applied)
    if applied not in rest:
        return
    rest.remove(applied)
    unit.applied = tuple(rest)
    if battle.log is not None:
        left = values(battle, unit).get(applied.condition)
        battle.tell(Ended(unit=unit.id, applied=applied, left=left))
    reform(battle, unit)


def deal_ongoing(battle: Battle, unit: Unit) -> None:
    if unit.dead or not any(each.condition in battle.ongoing for each in unit.applied):
        return
    for key, value in values(battle, unit).items():
        kind = battle.ongoing.get(key)
        if kind is not None and value and not unit.dead:
            name = battle.conditions[key]
            cause = name if battle.log is None else condition_text(name, value)
            harm(battle, unit, (Thrown(value, kind),), cause, None, key)


def run_out(battle: Battle, whose: Unit, edge: Edge) -> None:
    """That edge of that creature's Turn has come."""
    holders = whose.waiting
    if any(holder is not holders[0] for holder in holders):
        # Once each, and in an order that thawing the fight cannot change.
        holders = tuple([unit for unit in battle.units if any(unit is h for h in holders)])
    else:
        holders = holders[:1]
    whose.waiting, whose.due = (), NEVER
    for holder in holders:
        for applied in holder.applied:
            until = applied.until
            if until is None or until.whose != whose.id:
                continue
            if until.edge is edge and until.round <= battle.round:
                lift(battle, holder, applied)
            else:
                whose.wait_for(holder, until.round)


def _apply(battle: Battle, unit: Unit, applied: Applied, again: bool) -> None:
    unit.applied += (applied,)
    until = applied.until
    if until is not None:
        battle.by_id[until.whose].wait_for(unit, until.round)
    if battle.log is not None:
        rounds = rounds_left(battle, until) if until and until.in_rounds else 0
        battle.tell(Gained(unit=unit.id, applied=applied, rounds=rounds, again=again))
    reform(battle, unit)
