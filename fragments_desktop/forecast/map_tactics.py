"""The same tactics on a map, where an option is worth less the further off it has to be used."""

from typing import Final

from fragments_desktop.engine import movement
from fragments_desktop.engine.allegiance import enemies
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.commands import Move, SetDoor
from fragments_desktop.engine.places import board_of
from fragments_desktop.engine.reach import can_reach, feet_between
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.turns import actions_allowed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.forecast.aiming import Aiming, KnownAreas
from fragments_desktop.forecast.footwork import Footwork, KnownSlopes
from fragments_desktop.forecast.repertoire import (
    NOTHING,
    Choice,
    Option,
    Repertoire,
    may_harm,
    may_help,
)
from fragments_desktop.forecast.tactics import Tactics, Targets, around
from fragments_desktop.forecast.worth import Gist
from fragments_desktop.rules.ready_ability import STAND_UP
from fragments_desktop.rules.space.heading import Stride
from fragments_desktop.rules.space.moving import actions_for, feet_of

# One move costs a quarter of what can be done in two Turns: this, over this and one.
_PATIENCE: Final = 3.0
_MOST_TRIES: Final = 3  # Creatures that it fails to get any nearer, before it stays put.


class Survey:
    """What has been worked out about a map. Sharing it saves time, and changes no answer."""

    def __init__(self) -> None:
        self.areas: KnownAreas = {}
        self.slopes: KnownSlopes = {}


class MapTactics(Tactics):
    def __init__(self, battle: Battle, stream: Stream, targets: Targets, survey: Survey) -> None:
        super().__init__(battle, stream, targets)
        self._stream = stream
        self._board = board_of(battle)
        self._aiming = Aiming(battle, self.worth, stream, survey.areas)
        self._footwork = Footwork(battle, self.worth, stream, survey.slopes)
        self._shunned: list[Unit] = []  # Those whom the acting creature cannot get any nearer.

    def take_turn(self, unit: Unit) -> None:
        self._shunned = []
        super().take_turn(unit)

    def target(self, unit: Unit, known: Repertoire, foes: list[Unit]) -> Unit:
        """One of those that it has in range, or else of those that it can get at soonest."""
        pool = self._within(unit, foes, known.near)
        if not pool and (speed := self._speed(unit)):
            pool = self._soonest(unit, foes, known.near, speed)
        for gist in [] if pool else known.harms:
            pool = pool or self._within(unit, foes, gist.far)
        return self.pick(pool or foes)

    def harm(self, unit: Unit, known: Repertoire, target: Unit, foes: list[Unit]) -> Choice:
        best, grid = NOTHING, self._board.grid
        feet = feet_between(unit, target)
        clear = grid.clear_shot(unit.at, unit.span, target.at, target.span)
        for option in known.options(unit, target, len(foes)):
            gist = option.gist
            if option.each * (len(foes) if gist.spreads else option.most) <= best.worth:
                continue
            if gist.spreads:
                now = self._aiming.best(unit, gist, foes, None)
                best = _better(best, option, now, now.worth * option.weight)
            elif clear and feet <= gist.far:
                now, worth = self._strike(unit, option, target, foes, feet)
                best = _better(best, option, now, worth)
            if known.takes_actions and not (clear and feet <= gist.near):
                closer = self._closer(unit, target, gist.near, option.each, best.worth)
                best = best if closer is NOTHING else closer
        return best

    def aid(self, unit: Unit, gist: Gist, friend: Unit, foe: Unit, worth: float) -> Choice:
        if gist.spreads:
            now = self._aiming.best(unit, gist, self.comrades(unit), foe)
            if now.targets and friend in now.targets:
                now.worth *= worth / self.worth.to(friend, gist, foe)
                return now
        elif self.reaches(unit, gist, friend):
            return super().aid(unit, gist, friend, foe, worth)
        if self._board.grid.within(unit.at, unit.span, friend.at, friend.span, gist.near):
            return NOTHING
        return self._closer(unit, friend, gist.near, worth, 0.0)

    def reply(self, unit: Unit, gist: Gist, other: Unit | None) -> Choice:
        if not gist.spreads:
            choice = super().reply(unit, gist, other)
            reached = all(can_reach(unit, gist.ready, u, other) for u in choice.targets or ())
            return choice if reached else NOTHING
        foes, choice = enemies(self.battle, unit), NOTHING
        if may_harm(gist):
            choice = self._aiming.best(unit, gist, foes, None)
        if choice.worth <= 0 and foes and may_help(gist):
            choice = self._aiming.best(unit, gist, self.comrades(unit), foes[0])
        return choice if choice.worth > 0 else NOTHING

    def reaches(self, unit: Unit, gist: Gist, friend: Unit) -> bool:
        grid = self._board.grid
        return friend is unit or grid.within(unit.at, unit.span, friend.at, friend.span, gist.far)

    def act(
        self, unit: Unit, known: Repertoire, choice: Choice, target: Unit, foes: list[Unit]
    ) -> None:
        left, other = actions_allowed(self.battle, unit) - unit.actions_used, choice.toward
        if other is None:
            last = left == 1 and (choice.ready is None or choice.ready.actions == 1)
            shoots = last and known.near > unit.form.reach and unit.up and unit.form.speed > 0
            back = self._footwork.step_back(unit, foes, choice.worth) if shoots else None
            if back is None or STAND_UP in unit.form.abilities:
                super().act(unit, known, choice, target, foes)
            else:
                self._walk(unit, back)
        elif STAND_UP in unit.form.abilities:
            super().act(unit, known, Choice(unit.form.abilities[STAND_UP]), target, foes)
        elif (door := self._footwork.door(unit, other)) is not None:
            self.deeds += 1
            if self.onlooker is not None:
                self.onlooker(SetDoor(door, True, unit.id))
            movement.set_door(self.battle, door, True, unit)
        else:
            stride = self._footwork.toward(unit, other, choice.feet, left)
            if len(stride.path) > 1:
                self._walk(unit, stride)
            else:
                self._shunned.append(other)

    def _walk(self, unit: Unit, stride: Stride) -> None:
        self.deeds += 1
        grid = self._board.grid
        if self.onlooker is not None:
            self.onlooker(Move(unit.id, tuple([grid.square(at) for at in stride.path[1:]])))
        feet = feet_of(grid, stride.cost)
        movement.walk(self.battle, unit, stride.path, feet, actions_for(feet, unit.form.speed))

    def _strike(
        self, unit: Unit, option: Option, target: Unit, foes: list[Unit], feet: int
    ) -> tuple[Choice, float]:
        """From where it stands, with any range penalty."""
        gist, worth = option.gist, option.each
        ready = gist.ready
        if feet > gist.near and (mean := self._stream.odds(ready, target.form).mean):
            worth *= self._stream.odds_at(ready, target.form, feet).mean / mean
        if option.most == 1:
            return Choice(ready, worth, 1), worth
        targets = around(target, self._within(unit, foes, max(gist.near, feet)), option.most)
        return Choice(ready, worth, 0, targets), worth * len(targets)

    def _closer(self, unit: Unit, other: Unit, feet: int, worth: float, rival: float) -> Choice:
        """Getting within so many feet for what is worth so much there, if that beats `rival`."""
        speed = self._speed(unit)
        if not speed or other in self._shunned or worth * _PATIENCE / (_PATIENCE + 1) <= rival:
            return NOTHING
        worth *= _PATIENCE / (_PATIENCE + self._footwork.moves(unit, other, feet, speed))
        if worth <= rival:
            return NOTHING
        choice = Choice(None, worth)
        choice.toward, choice.feet = other, feet
        return choice

    def _speed(self, unit: Unit) -> int:
        """0 if it will not move again this Turn."""
        if not unit.up or len(self._shunned) >= _MOST_TRIES:
            return 0
        return unit.form.speed or movement.upright(unit).speed

    def _within(self, unit: Unit, foes: list[Unit], feet: int) -> list[Unit]:
        grid = self._board.grid
        return [foe for foe in foes if grid.within(unit.at, unit.span, foe.at, foe.span, feet)]

    def _soonest(self, unit: Unit, foes: list[Unit], feet: int, speed: int) -> list[Unit]:
        pool, least = list[Unit](), 0
        for foe in foes:
            # No way is shorter than the straight one, which is quicker to measure.
            if pool and feet_between(unit, foe) - feet > least * speed:
                continue
            if foe not in self._shunned:
                moves = self._footwork.moves(unit, foe, feet, speed)
                if not pool or moves < least:
                    pool, least = [foe], moves
                elif moves == least:
                    pool.append(foe)
        return pool


def tactics_for(
    battle: Battle, stream: Stream, targets: Targets, survey: Survey | None = None
) -> Tactics:
    if battle.board is None:
        return Tactics(battle, stream, targets)
    return MapTactics(battle, stream, targets, survey or Survey())


def _better(best: Choice, option: Option, now: Choice, worth: float) -> Choice:
    """`best`, or else `now` at that worth; which may first need a Focus."""
    if worth <= best.worth:
        return best
    if option.first.ready is not option.gist.ready:
        return Choice(option.first.ready, worth)
    now.worth = worth
    return now
