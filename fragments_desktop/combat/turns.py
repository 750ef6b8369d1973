"""Rounds and Turns. Everyone has one Turn a Round, however the order changes meanwhile."""

from msgspec.structs import replace

from fragments_desktop.combat.conditions import deal_ongoing, run_timers
from fragments_desktop.combat.fight import Combatant, Edge, Fight, Happening
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.terms import Role


def next_turn(fight: Fight) -> Fight:
    """Ends the Turn in progress and starts the next. From Round 0, it starts the fight."""
    if not fight.combatants:
        raise InputError("Nobody is in this fight. Add a creature first.")
    return advance(end_turn(fight, fight.turn) if fight.turn else fight)


def give_turn(fight: Fight, combatant_id: str) -> Fight:
    """Moves the marker out of order. Whoever was acting gets the rest of their Turn afterwards."""
    combatant = fight.get(combatant_id)
    if combatant_id == fight.turn:
        return fight
    fight = fight if fight.round else _new_round(fight)
    if not fight.has_arrived(combatant):
        fight = bring_in(fight, combatant_id)
    return _take_turn(fight, combatant_id)


def bring_in(fight: Fight, combatant_id: str) -> Fight:
    """A reinforcement arrives now, ahead of its Round."""
    combatant = fight.get(combatant_id)
    if fight.has_arrived(combatant):
        return fight
    fight = fight.with_combatant(replace(combatant, arrives=1))
    return fight.logged(f"{combatant.name} arrives")


def up_next(fight: Fight) -> Combatant | None:
    """Who acts after this Turn, as things stand."""
    owed = [c for c in fight.combatants if c.ended < fight.round and c.id != fight.turn]
    for round_, queue in ((fight.round, owed), (fight.round + 1, fight.combatants)):
        for combatant in queue:
            if combatant.arrives <= round_ and takes_turns(fight, combatant):
                return combatant
    return None


def end_turn(fight: Fight, combatant_id: str) -> Fight:
    combatant = fight.get(combatant_id)
    if combatant.ended >= fight.round:
        return fight
    fight = fight.with_combatant(replace(combatant, ended=fight.round))
    return run_timers(fight, combatant_id, Edge.END)


def advance(fight: Fight) -> Fight:
    """Puts the marker on the first creature that is owed a Turn, in a new Round if none is."""
    fight = replace(fight, turn="")
    new_round = False
    while fight.combatants:
        owed = next((c for c in fight.combatants if c.ended < fight.round), None)
        if owed is None:
            fight, new_round = _new_round(fight), True
        elif fight.has_arrived(owed) and (
            takes_turns(fight, owed) or (new_round and not _anyone_acts(fight))
        ):
            return _take_turn(fight, owed.id)
        else:
            # The marker passes, but damage and durations still run at this place in the order.
            fight = end_turn(_start_turn(fight, owed.id), owed.id)
    return fight


def takes_turns(fight: Fight, combatant: Combatant) -> bool:
    """A player keeps their Turn while their PC is down; other creatures would only be a click."""
    status = fight.status(combatant)
    if status is Status.INCAPACITATED:
        return combatant.creature.role is Role.PC or fight.rules.incapacitated_actions > 0
    return status is Status.STANDING


def _anyone_acts(fight: Fight) -> bool:
    return any(fight.has_arrived(c) and takes_turns(fight, c) for c in fight.combatants)


def _new_round(fight: Fight) -> Fight:
    number = max(fight.round + 1, min(c.arrives for c in fight.combatants))
    rested = tuple(
        replace(c, reactions_used=0) if c.reactions_used else c for c in fight.combatants
    )
    fight = replace(fight, round=number, combatants=rested)
    fight = fight.logged(f"Round {number}", kind=Happening.ROUND)
    for combatant in rested:
        if combatant.arrives == number > 1:
            fight = fight.logged(f"{combatant.name} arrives")
    return fight


def _take_turn(fight: Fight, combatant_id: str) -> Fight:
    fight = fight.logged(f"{fight.get(combatant_id).name}’s Turn", kind=Happening.TURN)
    return _start_turn(replace(fight, turn=combatant_id), combatant_id)


def _start_turn(fight: Fight, combatant_id: str) -> Fight:
    combatant = fight.get(combatant_id)
    if combatant.started >= fight.round:
        return fight
    fight = fight.with_combatant(replace(combatant, started=fight.round, actions_used=0))
    if fight.has_arrived(combatant):
        fight = deal_ongoing(fight, combatant_id)
    return run_timers(fight, combatant_id, Edge.START)
