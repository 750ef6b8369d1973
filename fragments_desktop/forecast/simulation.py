"""Plays one lineup's fight again and again, on the engine that the tracker runs."""

from collections.abc import Iterator

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.engine.roster import roll_order
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.turns import next_turn
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.tactics import Tactics, Targets
from fragments_desktop.forecast.tally import Tally
from fragments_desktop.rules.terms import Side

# A fight still going this many Rounds after the last arrival is a stalemate.
MAX_ROUNDS = 100
# Rounds in a row in which nobody does anything, after which nobody is going to.
_STANDSTILL = 3


class Simulation:
    """`steps` pauses every Round and after any slow work, so it can run between repaints."""

    def __init__(self, lineup: Lineup, targets: Targets, seed: int) -> None:
        self.tally = Tally()
        self._lineup = lineup
        self._targets = targets
        self._stream = Stream(seed)

    def steps(self, fights: int) -> Iterator[None]:
        lineup, stream = self._lineup, self._stream
        for entrant in lineup.entrants:
            forms_of(entrant.combatant.sheet, lineup.library, lineup.rules)
            yield
        battle = thawed(lineup.state(), lineup.library, lineup.rules, stream, logged=False)
        battle.mark()
        tactics = Tactics(battle, stream, self._targets)
        self.tally.watch([unit for unit in battle.units if lineup.is_hero(unit.record)])
        first = max(battle.round, 1)
        last = max(battle.arrivals[1], first) + MAX_ROUNDS - 1
        for _ in range(fights):
            battle.reset()
            if lineup.underway is None:
                roll_order(battle)
            yield from play_out(battle, tactics, stream, last)
            if battle.decided:
                self.tally.add(battle.left[Side.PARTY] > 0, max(battle.round, 1) - first + 1)
            else:
                self.tally.add(None, last - first + 1)


def play_out(battle: Battle, tactics: Tactics, stream: Stream, last: int) -> Iterator[None]:
    """Until a side has nobody left, or the Round `last` is over."""
    now, deeds, idle, learned = battle.round, tactics.deeds, 0, stream.learned
    while True:
        if battle.offers:
            tactics.answer()
        unit = battle.acting
        if unit is not None and unit.ended < battle.round:
            tactics.take_turn(unit)
        if battle.decided:
            break
        next_turn(battle, True)
        if battle.round != now:
            idle = idle + 1 if tactics.deeds == deeds and now else 0
            now, deeds = battle.round, tactics.deeds
            if idle >= _STANDSTILL and (idle >= MAX_ROUNDS or not _in_flux(battle)):
                coming = [each.arrives for each in battle.units if each.arrives > now]
                if not coming:
                    break
                battle.round, now, idle = min(coming) - 1, min(coming) - 1, 0
            if now > last:
                battle.decided = False
                break
            yield
        elif stream.learned != learned:
            learned = stream.learned
            yield
    yield


def _in_flux(battle: Battle) -> bool:
    """Whether Rounds in which nobody acts could still change anything."""
    return any(
        unit.applied or unit.spent or unit.form.triggers for unit in battle.units if not unit.dead
    )
