"""Who is in a fight, under what name, and in what order."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fragments_desktop.combat.fight import MAX_COMBATANTS, Combatant, Edge, Fight, Numbering
from fragments_desktop.combat.turns import advance, end_turn
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_NAME
from fragments_desktop.common.record import find, put, without
from fragments_desktop.common.words import listed, name_key
from fragments_desktop.rules.checks import CheckRoll
from fragments_desktop.rules.dice import Roller, spaced, typed_roller


def join(fight: Fight, newcomers: Sequence[Combatant], roller: Roller) -> Fight:
    """Gives each an id, a name of its own and a rolled Initiative.

    One that lands above the marker has missed its place, and first acts next Round.
    """
    if len(fight.combatants) + len(newcomers) > MAX_COMBATANTS:
        raise InputError(f"A fight can have at most {MAX_COMBATANTS} creatures.")
    several = Counter(name_key(newcomer.name) for newcomer in newcomers)
    taken = {name_key(c.name) for c in (*fight.combatants, *fight.departed)}
    names, rolls = [], []
    for newcomer in newcomers:
        fight, name = _named(fight, newcomer.name, several[name_key(newcomer.name)] > 1, taken)
        taken.add(name_key(name))
        fight = replace(fight, serial=fight.serial + 1)
        creature = replace(newcomer.creature, name=name)
        combatant = replace(newcomer, id=str(fight.serial), creature=creature)
        roll = fight.statistics(combatant).initiative.roll(roller)
        fight = _placed(fight, replace(combatant, initiative=roll.total), roller)
        if fight.turn and _index(fight, combatant.id) < _index(fight, fight.turn):
            missed = replace(fight.get(combatant.id), started=fight.round, ended=fight.round)
            fight = fight.with_combatant(missed)
        names.append(name)
        rolls.append(f"{name} {_roll_text(roll)}")
    if fight.round and names:
        verb = "joins" if len(names) == 1 else "join"
        fight = fight.logged(f"{listed(names)} {verb} the fight", "\n".join(rolls))
    elif names:
        fight = fight.logged("Initiative is rolled", "\n".join(rolls))
    return advance(fight) if fight.round and not fight.turn else fight


def leave(fight: Fight, combatant_ids: Iterable[str]) -> Fight:
    """If the acting creature leaves, the Turn passes on, once."""
    for combatant_id in dict.fromkeys(combatant_ids):
        if combatant_id == fight.turn:
            fight = end_turn(fight, combatant_id)
        leaver = fight.get(combatant_id)
        heir = fight.combatants[(_index(fight, combatant_id) + 1) % len(fight.combatants)]
        others = without(fight.combatants, [combatant_id])
        # Timers move to the next place in the order, which may still be ahead in this Round.
        wraps = heir is fight.combatants[0]
        fight = replace(
            fight,
            combatants=tuple(_forgetting(c, leaver, heir, wraps, fight.round) for c in others),
        )
        if leaver.individual:
            timed = [timer.id for timer in leaver.timers]
            creature = replace(
                leaver.creature, conditions=without(leaver.creature.conditions, timed)
            )
            gone = replace(leaver, creature=creature, timers=(), regards=())
            fight = replace(fight, departed=(*fight.departed, gone))
        fight = fight.logged(f"{leaver.name} leaves the fight")
    return advance(fight) if fight.turn and fight.acting is None else fight


def set_initiative(fight: Fight, combatant_id: str, total: int, roller: Roller) -> Fight:
    combatant = fight.get(combatant_id)
    if total == combatant.initiative:
        return fight
    fight = _placed(fight, replace(combatant, initiative=total), roller)
    return fight.logged(f"{combatant.name} has Initiative {total}")


def roll_initiative(
    fight: Fight, combatant_id: str, roller: Roller, face: int | None = None
) -> Fight:
    """`face` is the d20 that a player rolled and kept."""
    combatant = fight.get(combatant_id)
    check = fight.statistics(combatant).initiative
    roll = check.roll(roller if face is None else typed_roller([face] * check.dice_count))
    fight = _placed(fight, replace(combatant, initiative=roll.total), roller)
    return fight.logged(f"{combatant.name} has Initiative {roll.total}", _roll_text(roll))


def move(fight: Fight, combatant_ids: Sequence[str], before: int) -> Fight:
    """Puts them ahead of the one now at index `before`, with an Initiative that fits there."""
    chosen = set(combatant_ids)
    moved = [c for c in fight.combatants if c.id in chosen]
    above, below = (
        without(fight.combatants[:before], chosen),
        without(fight.combatants[before:], chosen),
    )
    if (*above, *moved, *below) == fight.combatants:
        return fight
    if above:
        moved = [replace(c, initiative=min(c.initiative, above[-1].initiative)) for c in moved]
    if below:
        moved = [replace(c, initiative=max(c.initiative, below[0].initiative)) for c in moved]
    return replace(fight, combatants=(*above, *moved, *below))


def set_hidden(fight: Fight, combatant_id: str, hidden: bool) -> Fight:
    return fight.with_combatant(replace(fight.get(combatant_id), hidden=hidden))


def rename(fight: Fight, combatant_id: str, name: str) -> Fight:
    combatant, name = fight.get(combatant_id), " ".join(name.split())
    if not name:
        raise InputError("A creature needs a name.")
    if any(name_key(c.name) == name_key(name) for c in without(fight.combatants, [combatant_id])):
        raise InputError(f"“{name}” is already in this fight.")
    return fight.with_combatant(replace(combatant, creature=replace(combatant.creature, name=name)))


def _index(fight: Fight, combatant_id: str) -> int:
    return next(i for i, c in enumerate(fight.combatants) if c.id == combatant_id)


def _placed(fight: Fight, combatant: Combatant, roller: Roller) -> Fight:
    """In Initiative order, at a random place among those it ties with."""
    others = without(fight.combatants, [combatant.id])
    index = sum(other.initiative > combatant.initiative for other in others)
    if ties := sum(other.initiative == combatant.initiative for other in others):
        index += roller(ties + 1) - 1
    return replace(fight, combatants=(*others[:index], combatant, *others[index:]))


def _named(fight: Fight, name: str, several: bool, taken: set[str]) -> tuple[Fight, str]:
    key = name_key(name)[:MAX_NAME] or name
    known = find(fight.numbering, key)
    number = known.highest + 1 if known else 1
    given = f"{name[: MAX_NAME - 10]} {number}" if several or known else name
    while name_key(given) in taken:
        number += 1
        given = f"{name[: MAX_NAME - 10]} {number}"
    return replace(fight, numbering=put(fight.numbering, Numbering(key, number))), given


def _forgetting(
    combatant: Combatant, leaver: Combatant, heir: Combatant, wraps: bool, round_: int
) -> Combatant:
    """With no mention of the leaver, and conditions that end when they would have."""
    if not combatant.timers and not combatant.regards:
        return combatant
    timers = []
    for timer in combatant.timers:
        if timer.whose == leaver.id:
            last = leaver.started if timer.edge is Edge.START else leaver.ended
            ends_in = round_ + timer.times - (last < round_) + wraps
            times = min(max(ends_in - round_ + (heir.started < round_), 1), MAX_MODIFIER)
            timer = replace(timer, whose=heir.id, edge=Edge.START, times=times, in_rounds=True)
        timers.append(timer)
    regards = without(combatant.regards, [leaver.id])
    return replace(combatant, timers=tuple(timers), regards=regards)


def _roll_text(roll: CheckRoll) -> str:
    return f"[{roll.kept}]{spaced(roll.bonus)} = {roll.total}"
