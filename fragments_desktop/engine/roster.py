"""Who is in a fight, under what name, and in what order."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LIST, MAX_NAME
from fragments_desktop.common.record import find, put, without
from fragments_desktop.common.words import name_key
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import MAX_COMBATANTS, Combatant, Edge, Until
from fragments_desktop.engine.conditions import lift
from fragments_desktop.engine.events import D20, InitiativeSet, Joined, Left
from fragments_desktop.engine.places import deploy
from fragments_desktop.engine.state import Gone, Numbering
from fragments_desktop.engine.table_dice import roll_d20
from fragments_desktop.engine.turns import end_turn, next_turn
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import reform_all
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.typed_dice import ROLLED, Typed


def join(battle: Battle, newcomers: Sequence[Combatant], around: Square | None = None) -> None:
    """Gives each an id, a name of its own, a rolled Initiative, and a place on any map.

    One that lands above the marker has missed its place, and first acts next Round.
    """
    if len(battle.units) + len(newcomers) > MAX_COMBATANTS:
        raise InputError(f"A fight can have at most {MAX_COMBATANTS} creatures.")
    several = Counter(name_key(newcomer.name) for newcomer in newcomers)
    returning = [each for each in battle.state.departed if find(newcomers, each.id)]
    battle.state = replace(
        battle.state, departed=without(battle.state.departed, (c.id for c in returning))
    )
    everyone = (*(unit.record for unit in battle.units), *battle.state.departed)
    taken = {name_key(each.name) for each in everyone}
    rolls = []
    for newcomer in newcomers:
        if not find(returning, newcomer.id):
            newcomer = _named(battle, newcomer, several[name_key(newcomer.name)] > 1, taken)
        taken.add(name_key(newcomer.name))
        unit = battle.unit_of(newcomer)
        typed = Typed((newcomer.initiative,), True) if newcomer.hazard else ROLLED
        rolls.append((unit.id, _place(battle, unit, typed)))
        if battle.acting and battle.units.index(unit) < battle.units.index(battle.acting):
            unit.started = unit.ended = battle.round
    if battle.board is not None:
        deploy(battle, around)
    if rolls:
        battle.tell(Joined(rolls=tuple(rolls), late=bool(battle.round) or newcomers[0].hazard))
    _carry_on(battle)


def leave(battle: Battle, leavers: Sequence[Unit]) -> None:
    """If the acting creature leaves, the Turn passes on, once."""
    for leaver in dict.fromkeys(leavers):
        if leaver is battle.acting:
            end_turn(battle, leaver)
            battle.acting = None
        units = battle.units
        place = units.index(leaver)
        units.remove(leaver)
        leave_durations(battle, leaver, place)
        for unit in units:
            if find(unit.record.regards, leaver.id):
                unit.record = replace(
                    unit.record, regards=without(unit.record.regards, [leaver.id])
                )
        gone = Gone(leaver.id, leaver.name, leaver.record.stem, leaver.record.seen)
        state = replace(battle.state, gone=put(battle.state.gone, gone))
        departed = leaver.frozen()
        # Half the room is kept for individuals, whose wounds must reach their sheets.
        body = departed.status is not Status.STANDING and len(state.departed) < MAX_LIST // 2
        if departed.individual or body:
            lasting = tuple(each for each in leaver.applied if each.until is None)
            departed = replace(departed, applied=lasting, regards=(), place=None)
            state = replace(state, departed=(*state.departed, departed))
        battle.state = state
        battle.tell(Left(unit=leaver.id))
        battle.enrol()
    _carry_on(battle)


def leave_durations(battle: Battle, unit: Unit, place: int) -> None:
    """What others have that was timed by its Turn ends at its old place: as the Turn before ends.

    The start of the next one would not do, as ongoing damage comes first there.
    """
    for holder in battle.units:
        for applied in holder.applied:
            until = applied.until
            if holder is unit or until is None or until.whose != unit.id:
                continue
            before, last = battle.units[place - 1], until.round - int(place == 0)
            if last <= before.ended:
                lift(battle, holder, applied)
            else:
                moved = replace(applied, until=Until(before.id, last, Edge.END, True))
                holder.applied = tuple([moved if a is applied else a for a in holder.applied])


def set_initiative(battle: Battle, unit: Unit, typed: Typed) -> None:
    typed.refuse_more_than(1)
    if not (typed.totals and typed.numbers == (unit.record.initiative,)):
        battle.units.remove(unit)
        battle.tell(InitiativeSet(unit=unit.id, roll=_place(battle, unit, typed)))


def reorder(battle: Battle, chosen: Sequence[Unit], before: int) -> None:
    """Puts them ahead of the one now at index `before`, with an Initiative that fits there."""
    units = battle.units
    moved = [unit for unit in units if unit in chosen]
    above = [unit for unit in units[:before] if unit not in chosen]
    below = [unit for unit in units[before:] if unit not in chosen]
    if above + moved + below == units:
        return
    for unit in moved:
        total = unit.record.initiative
        if above:
            total = min(total, above[-1].record.initiative)
        if below:
            total = max(total, below[0].record.initiative)
        unit.record = replace(unit.record, initiative=total)
    units[:] = above + moved + below


def rename(battle: Battle, unit: Unit, name: str) -> None:
    name = " ".join(name.split())
    if not name:
        raise InputError("A creature needs a name.")
    if any(other is not unit and name_key(other.name) == name_key(name) for other in battle.units):
        raise InputError(f"“{name}” is already in this fight.")
    if name != unit.name:
        unit.record = replace(unit.record, name=name, number=0, seen=0)


def _carry_on(battle: Battle) -> None:
    """After creatures have come or gone, and their auras with them."""
    battle.enrol()
    reform_all(battle)
    if battle.round and battle.units and battle.acting is None:
        next_turn(battle)


def _place(battle: Battle, unit: Unit, typed: Typed) -> D20:
    """In Initiative order, at a random place among those it ties with."""
    roller = battle.luck.roller(battle.luck.key("initiative"))
    roll = roll_d20(unit.stats.initiative, typed, roller)
    unit.record = replace(unit.record, initiative=roll.total)
    index = sum(other.record.initiative > roll.total for other in battle.units)
    if ties := sum(other.record.initiative == roll.total for other in battle.units):
        index += roller(ties + 1) - 1
    battle.units.insert(index, unit)
    return roll


def _named(battle: Battle, newcomer: Combatant, several: bool, taken: set[str]) -> Combatant:
    name = newcomer.name
    key = name_key(name)[:MAX_NAME] or name
    known = find(battle.state.numbering, key)
    number = known.highest + 1 if known else 1
    given = f"{name[: MAX_NAME - 10]} {number}" if several or known else name
    while name_key(given) in taken:
        number += 1
        given = f"{name[: MAX_NAME - 10]} {number}"
    numbering = put(battle.state.numbering, Numbering(key, number))
    battle.state = replace(battle.state, numbering=numbering)
    battle.serial += 1
    return replace(newcomer, id=str(battle.serial), name=given, number=number * (given != name))
