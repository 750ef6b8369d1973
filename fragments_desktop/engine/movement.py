"""Moving along a path, and opening doors. What breaks a rule is flagged, and never blocked."""

from collections.abc import Sequence

from fragments_desktop.common.errors import InputError
from fragments_desktop.engine import abilities
from fragments_desktop.engine.allegiance import is_enemy
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.events import Breach, DoorSet, Moved
from fragments_desktop.engine.forms import Form
from fragments_desktop.engine.places import board_of, mover_of, shift
from fragments_desktop.engine.scene import Trail
from fragments_desktop.engine.triggers import can_answer, set_off
from fragments_desktop.engine.turns import actions_allowed
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import reform_all
from fragments_desktop.rules.abilities import End, Trigger
from fragments_desktop.rules.layout import Square, Wall
from fragments_desktop.rules.ready_ability import STAND_UP
from fragments_desktop.rules.space.grid import door_set
from fragments_desktop.rules.space.moving import FREE, Mover, Routes, actions_for


class Plan:
    """A move that has not been made yet."""

    def __init__(self, battle: Battle, unit: Unit, mover: Mover, path: list[int]) -> None:
        """`path` goes on from `so_far(battle, unit)`, and begins with it."""
        before = so_far(battle, unit)
        speed, gone = upright(unit).speed, mover.feet_along(before)
        self.whole = path
        self.path = path[len(before) - 1 :]  # From where it stands.
        self.feet = mover.feet_along(path) - gone
        self.stands = len(self.path) > 1 and STAND_UP in unit.form.abilities
        # Those that it would spend, with that of standing up.
        self.actions = actions_for(gone + self.feet, speed) - actions_for(gone, speed)
        self.actions = self.actions + self.stands if unit is battle.acting else 0
        breaches = (
            (not speed, Breach.HELD),
            (mover.walled(self.path), Breach.WALL),
            (mover.barred(self.path), Breach.ENEMY),
            (mover.meets(path[-1]) != FREE, Breach.CROWDED),
        )
        found = [breach for holds, breach in breaches if holds] + _cost(battle, unit, self.actions)
        self.breaches = tuple(found) if len(self.path) > 1 else ()


def plan(battle: Battle, unit: Unit, stops: Sequence[Square]) -> Plan:
    """The best way through each of the stops, of which the last is where it ends."""
    mover = mover_of(battle, unit)
    squares = [mover.grid.index(stop, unit.span) for stop in stops]
    return Plan(battle, unit, mover, mover.path_on(so_far(battle, unit), squares))


def within_actions(battle: Battle, unit: Unit) -> dict[int, int]:
    """Each other square that it can end on with the Actions it has left, and how many it takes.

    One that is not acting is taken to have a whole Turn.
    """
    mover, before = mover_of(battle, unit), so_far(battle, unit)
    speed, stands = upright(unit).speed, int(STAND_UP in unit.form.abilities)
    left = actions_allowed(battle, unit) - (unit.actions_used if unit is battle.acting else 0)
    paid = actions_for(mover.feet_along(before), speed) - stands
    stops = Routes(mover, before, max(paid + max(left, 0), 0) * speed).stops()
    return {at: actions_for(feet, speed) - paid for at, feet in stops.items() if at != unit.at}


def so_far(battle: Battle, unit: Unit) -> list[int]:
    """The move that it is in the middle of, or else just its square."""
    board = board_of(battle)
    trail = board.trail
    if trail is None or unit is not battle.acting:
        return [unit.at]
    if (trail.unit, trail.round, trail.actions_used) != (unit.id, battle.round, unit.actions_used):
        return [unit.at]
    path = [board.grid.index(square, unit.span) for square in trail.squares]
    return path if path[-1] == unit.at else [unit.at]


def move(battle: Battle, unit: Unit, planned: Plan) -> None:
    """What it sets off waits in the queue, for `resolve`."""
    if len(planned.path) < 2:
        return
    board, used = board_of(battle), unit.actions_used
    # It declines whatever was on offer, but for what its own last steps set off.
    battle.offers[:] = [offer for offer in battle.offers if _is_parting(battle, offer, unit)]
    if planned.stands:
        reactions = unit.reactions_used
        abilities.use(battle, unit, unit.form.abilities[STAND_UP], unit.alone)
        unit.reactions_used = reactions
    unit.actions_used = used + (planned.stands and unit is battle.acting)
    actions = max(planned.actions - planned.stands, 0)
    walk(battle, unit, planned.path, planned.feet, actions, planned.breaches)
    if unit is battle.acting:
        squares = tuple([board.grid.square(at) for at in planned.whole])
        board.trail = Trail(unit.id, battle.round, unit.actions_used, squares)


def walk(
    battle: Battle,
    unit: Unit,
    path: list[int],
    feet: int,
    actions: int,
    breaches: tuple[Breach, ...] = (),
) -> None:
    """The move itself, of one who is on its feet and whose path has been measured."""
    unit.actions_used += actions
    if battle.log is not None:
        battle.tell(Moved(unit=unit.id, feet=feet, actions=actions, breaches=breaches))
    for watcher in left_behind(battle, unit, path):
        if all(offer.unit != watcher.id for offer in battle.offers):
            set_off(battle, watcher, Trigger.ENEMY_LEAVES, unit)
    shift(battle, unit, path[-1])


def left_behind(battle: Battle, unit: Unit, path: Sequence[int]) -> list[Unit]:
    """Those with an ability for it, out of whose Reach this path takes their Enemy."""
    grid, found = board_of(battle).grid, []
    for other in battle.units if battle.round else []:
        if other.form.guards and other.up and battle.is_here(other) and is_enemy(other, unit):
            feet = other.form.reach
            near = [grid.within(other.at, other.span, at, unit.span, feet) for at in path]
            if True in near and False in near[near.index(True) :]:
                found.append(other)
    return found


def door_breaches(battle: Battle, unit: Unit, door: int) -> tuple[Breach, ...]:
    """What speaks against that creature's opening or closing it."""
    wall, grid = _door(battle, door), board_of(battle).grid
    found = [Breach.LOCKED] if wall.locked and not wall.open else []
    if not grid.beside(unit.at, unit.span, wall):
        found.append(Breach.FAR)
    return tuple(found + _cost(battle, unit, 1))


def set_door(battle: Battle, door: int, opened: bool, unit: Unit | None) -> None:
    """An Action for a creature, and free for the GM."""
    board, wall = board_of(battle), _door(battle, door)
    if wall.open == opened:
        return
    if unit is None:
        battle.tell(DoorSet(open=opened))
    else:
        battle.offers.clear()
        if battle.log is not None:
            breaches = door_breaches(battle, unit, door)
            battle.tell(DoorSet(unit=unit.id, open=opened, breaches=breaches))
        unit.actions_used += unit is battle.acting
    board.grid = door_set(board.grid, door, opened)
    if battle.auras:
        reform_all(battle)


def _door(battle: Battle, door: int) -> Wall:
    grid = board_of(battle).grid
    if door not in grid.doors:
        raise InputError("There is no door there.")
    return grid.layout.walls[door]


def _cost(battle: Battle, unit: Unit, actions: int) -> list[Breach]:
    if unit is not battle.acting:
        return [Breach.OUT_OF_TURN] if battle.round else []
    short = actions and unit.actions_used + actions > actions_allowed(battle, unit)
    return [Breach.ACTIONS] if short else []


def upright(unit: Unit) -> Form:
    """As it would be once it had stood up."""
    ready = unit.form.abilities.get(STAND_UP)
    if ready is None:
        return unit.form
    ended = [step.condition for step in ready.steps if isinstance(step, End)]
    base = unit.forms.under(tuple([each for each in unit.applied if each.condition not in ended]))
    return base.plus(unit.form.boons) if unit.form.boons else base


def _is_parting(battle: Battle, offer: Offer, unit: Unit) -> bool:
    ready = can_answer(battle, offer) if offer.other == unit.id else None
    return ready is not None and ready.ability.trigger is Trigger.ENEMY_LEAVES
