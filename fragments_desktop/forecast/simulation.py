"""The loop that plays fights. It knows no rule of Checks or damage: it reads tables."""

from bisect import bisect
from collections.abc import Generator, Iterator
from operator import attrgetter
from random import Random

from fragments_desktop.combat.fight import Edge
from fragments_desktop.forecast.fighter import Fighter
from fragments_desktop.forecast.forms import Kinds
from fragments_desktop.forecast.lineup import Lineup
from fragments_desktop.forecast.summary import Tally
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.creature import INCAPACITATED_AT

# A fight still going this many Rounds after the last arrival is a stalemate.
MAX_ROUNDS = 100

_RANK = attrgetter("rank")
_WEAKNESS = attrgetter("hp", "rank")


class Simulation:
    """`steps` pauses every Round and after any slow work, so it can run between repaints."""

    def __init__(self, lineup: Lineup, targets: Targets, seed: int, kinds: Kinds) -> None:
        self.tally = Tally()
        self._lineup = lineup
        self._weakest = targets is Targets.WEAKEST
        self._random = Random(seed).random
        self._kinds = kinds
        self._fighters: list[Fighter] = []
        self._first_round = lineup.underway.round if lineup.underway else 1
        # The Rounds in which reinforcements come, and the last of them for the foes and the party.
        self._arrivals = {e.arrives for e in lineup.entrants if e.arrives > self._first_round}
        self._last_arrival = [0, 0]

    def steps(self, fights: int) -> Iterator[None]:
        lineup, fighters = self._lineup, self._fighters
        for entrant in lineup.entrants:
            kind = self._kinds.of(entrant.creature)
            for _ in range(entrant.count):
                fighter = Fighter(entrant, kind, lineup)
                fighter.rank = len(fighters)
                fighters.append(fighter)
                if fighter.hp > INCAPACITATED_AT:
                    side = fighter.in_party
                    self._last_arrival[side] = max(self._last_arrival[side], fighter.arrives)
                yield
        for ending in lineup.underway.endings if lineup.underway else ():
            fighters[ending.whose].time_condition(
                fighters[ending.holder],
                ending.condition,
                ending.round,
                at_end=ending.edge is Edge.END,
            )
        for fighter in fighters:
            fighter.mark_start()
        heroes = {id(entrant) for entrant in lineup.heroes()}
        self.tally.watch([fighter for fighter in fighters if id(fighter.entrant) in heroes])
        for _ in range(fights):
            self.tally.add(*(yield from self._fight()))

    def _order(self) -> list[Fighter]:
        random, fixed = self._random, self._lineup.underway
        for fighter in self._fighters:
            fighter.reset()
            if not fixed:
                # The fraction breaks ties at random.
                table = fighter.initiative
                fighter.rank = random() - table.values[bisect(table.limits, random())]
        return sorted(self._fighters, key=_RANK)

    def _fight(self) -> Generator[None, None, tuple[bool | None, int]]:
        """Whether the party won, or None for a stalemate, and the Rounds that it took."""
        # One long function with local names, as a call for each attack would halve the speed.
        random, weakest, last_arrival = self._random, self._weakest, self._last_arrival
        down, underway, first = INCAPACITATED_AT, self._lineup.underway, self._first_round
        everyone, last = self._order(), max(*last_arrival, first) + MAX_ROUNDS - 1
        order, started = everyone, {}
        if underway:
            order = [everyone[index] for index, _ in underway.owed]
            started = {everyone[index]: left for index, left in underway.owed if left is not None}
        now = first
        while now <= last:
            if now == first or now in self._arrivals:
                standing = self._standing(now, everyone)
            for me in order:
                side, here = me.in_party, me.arrives <= now
                if started and me in started:
                    actions = started.pop(me)
                else:
                    if me.conditions and here:
                        was_standing = me.hp > down
                        me.take_ongoing()
                        if was_standing and me.hp <= down:
                            standing[side].remove(me)
                            if not standing[side] and now >= last_arrival[side]:
                                yield
                                return not side, now - first + 1
                        elif weakest:
                            standing[side].sort(key=_WEAKNESS)
                    if me.timers:
                        me.run_timers(now, False)
                    actions = me.form.actions
                enemies = standing[not side] if here and me.hp > down else None
                while actions and enemies:
                    actions -= 1
                    target = enemies[0] if weakest else enemies[int(random() * len(enemies))]
                    try:
                        move = me.moves[target.form]
                    except KeyError:
                        move = me.learn(target.form)
                        yield
                    hit = bisect(move.limits, random())
                    target.hp -= move.losses[hit]
                    if not move.plain:
                        if move.energy or move.consumes:
                            me.pay(move)
                        for condition, infliction in move.inflicts if hit else ():
                            me.inflict(target, condition, infliction, now)
                    if target.hp <= down:
                        enemies.remove(target)
                        if not enemies and now >= last_arrival[not side]:
                            yield
                            return side, now - first + 1
                if underway and me.timers:
                    me.run_timers(now, True)
            if now == 1 and self._lineup.ambush:
                for fighter in everyone:
                    fighter.end_ambush()
            # With a side yet to arrive, only conditions can change anything in the meantime.
            idle = not all(standing) and not any(fighter.in_flux(now) for fighter in everyone)
            now = min(each for each in self._arrivals if each > now) if idle else now + 1
            order = everyone
            yield
        return None, last - first + 1

    def _standing(self, now: int, order: list[Fighter]) -> tuple[list[Fighter], list[Fighter]]:
        """The foes and the party, so that `in_party` is the index."""
        sides: tuple[list[Fighter], list[Fighter]] = ([], [])
        for fighter in sorted(order, key=_WEAKNESS) if self._weakest else order:
            if fighter.hp > INCAPACITATED_AT and fighter.arrives <= now:
                sides[fighter.in_party].append(fighter)
        return sides
