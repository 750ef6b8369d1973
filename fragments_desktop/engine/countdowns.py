"""What is due in so many Rounds. They change no number, so a forecast never looks at them."""

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find, put, without
from fragments_desktop.common.words import name_key
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.commands import SetCountdown, StopCountdown
from fragments_desktop.engine.events import CountdownDue, CountdownSet, CountdownStopped
from fragments_desktop.engine.state import Countdown, State


def running(state: State, round_: int) -> list[tuple[Countdown, int]]:
    """Each with the Rounds left, the soonest first. One stays, at 0, for the Round it is due in."""
    left = ((each, each.round - max(round_, 1)) for each in state.countdowns)
    return sorted((each for each in left if each[1] >= 0), key=lambda each: each[1])


def set_countdown(battle: Battle, command: SetCountdown) -> None:
    """It takes the place of one with the same words."""
    if not (text := " ".join(command.text.split())):
        raise InputError("Say what happens when the countdown ends.")
    state = battle.state
    text = next((each.id for each in state.countdowns if name_key(each.id) == name_key(text)), text)
    countdown = Countdown(text, max(battle.round, 1) + command.rounds, command.shown)
    if countdown not in state.countdowns:
        battle.state = replace(state, countdowns=put(state.countdowns, countdown))
        battle.tell(CountdownSet(text=text, rounds=command.rounds, shown=command.shown))


def stop(battle: Battle, command: StopCountdown) -> None:
    state = battle.state
    if find(state.countdowns, command.text):
        battle.state = replace(state, countdowns=without(state.countdowns, [command.text]))
        battle.tell(CountdownStopped(text=command.text))


def count_down(battle: Battle) -> None:
    """After a command. The players keep one for as long as they are shown its Round."""
    state = battle.state
    for each in state.countdowns:
        if state.round < each.round <= battle.round:
            battle.tell(CountdownDue(text=each.id))
    kept = tuple(each for each in state.countdowns if each.round >= state.seen_round)
    battle.state = replace(state, countdowns=kept)
