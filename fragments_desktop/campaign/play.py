"""Plays the GM's commands: it thaws the stored fight, runs the engine, and freezes it again."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from fragments_desktop.campaign.fight import MAX_LOG, Fight, Replay
from fragments_desktop.campaign.player_view import noticed
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked, put
from fragments_desktop.engine.commands import Command, Delay, GiveTurn, Join, NextTurn, Ruling, Use
from fragments_desktop.engine.dispatch import run
from fragments_desktop.engine.events import Event, Result, TableRolled
from fragments_desktop.engine.table_dice import TableDice
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.rules.dice import Roller, typed_roller

# How many commands back a result can still be played again.
MAX_REPLAY = 40
NO_DICE = typed_roller(())


def play(fight: Fight, commands: Sequence[Command], roller: Roller = NO_DICE) -> Fight:
    """Raises `InputError`. The very same fight comes back if nothing came of it."""
    old = fight.replay
    first = old.first + len(old.commands) if old else 0
    dice, after = TableDice(roller), fight
    for number, command in enumerate(commands, first):
        after = _step(after, checked(command, "That"), number, dice)
    if after.state == fight.state:
        return fight
    fresh = Replay(
        before=fight.state,
        first=first,
        commands=tuple(commands),
        faces=_faces(dice),
        round=after.round,
        turn=after.turn,
    )
    return replace(after, replay=_continued(fight, fresh, since(after, fight.serial)))


def played_again(fight: Fight, ruling: Ruling, roller: Roller) -> Fight:
    """With the same dice, so that only what follows from the ruling changes."""
    replay = fight.replay
    assert replay is not None
    rulings = put(replay.rulings, checked(ruling, "That"))
    dice = TableDice(roller, replay.faces, rulings)
    kept = len(fight.log) - len(since(fight, replay.before.serial))
    fight = replace(fight.with_state(replay.before), log=fight.log[:kept])
    for number, command in enumerate(replay.commands, replay.first):
        try:
            if not _falls_away(fight, command):
                fight = _step(fight, command, number, dice)
        except InputError as error:
            if ruling.id.startswith(f"{number} "):
                raise
            message = f"What came after it would no longer fit, so undo that first. {error}"
            raise InputError(message) from error
    return replace(fight, replay=replace(replay, faces=_faces(dice), rulings=rulings))


def with_true_replay(fight: Fight) -> Fight:
    """One that no longer leads to the fight as it stands would throw a hand's edits away."""
    if fight.replay is None:
        return fight
    with suppress(InputError):
        if played_again(fight, Ruling(""), NO_DICE).state == fight.state:
            return fight
    return replace(fight, replay=None)


def since(fight: Fight, serial: int) -> tuple[Event, ...]:
    """The events logged after that id was given."""
    start = len(fight.log)
    while start and (key := fight.log[start - 1].id).isdecimal() and int(key) > serial:
        start -= 1
    return fight.log[start:]


def _step(fight: Fight, command: Command, number: int, dice: TableDice) -> Fight:
    dice.begin(number)
    battle = thawed(fight.state, fight.library, fight.rules, dice)
    run(battle, command)
    events = tuple(battle.log or ())
    log = (fight.log + events)[-MAX_LOG:]
    return replace(fight.with_state(noticed(battle)), log=log)


def _falls_away(fight: Fight, command: Command) -> bool:
    """A Reaction goes with the result that offered it, and standing up with the knockdown."""
    if not isinstance(command, Use):
        return False
    if command.offer:
        return command.offer not in fight.offers
    return command.ability not in fight.unit(command.unit).form.abilities


def _faces(dice: TableDice) -> tuple[tuple[str, tuple[int, ...]], ...]:
    return tuple((key, tuple(faces)) for key, faces in dice.faces.items())


def _continued(fight: Fight, fresh: Replay, events: Sequence[Event]) -> Replay | None:
    """One Turn's results can be played again, until a later Turn has one or has passed."""
    if any(isinstance(command, Join) for command in fresh.commands):
        return None  # Newcomers would get other ids.
    old, results = fight.replay, [event for event in events if isinstance(event, Result)]
    if old and len(old.commands) + len(fresh.commands) <= MAX_REPLAY:
        moves = any(isinstance(command, NextTurn | GiveTurn | Delay) for command in fresh.commands)
        moved = (fight.round, fight.turn) != (old.round, old.turn)
        # A roll on the Incapacitation table belongs with the drop.
        has_own = any(not isinstance(result, TableRolled) for result in results)
        if not ((moves or moved) if has_own else (moves and moved)):
            return replace(
                old, commands=old.commands + fresh.commands, faces=old.faces + fresh.faces
            )
    return fresh if results and len(fresh.commands) <= MAX_REPLAY else None
