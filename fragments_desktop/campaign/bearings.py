"""What the GM's map shows of the rules, and what a point on it stands for. All need a map."""

from functools import lru_cache
from math import dist, floor

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.engine.commands import SetDoor
from fragments_desktop.engine.fog import uncovered
from fragments_desktop.engine.movement import within_actions
from fragments_desktop.engine.places import board_of
from fragments_desktop.engine.reach import radius_of
from fragments_desktop.engine.scene import Fog
from fragments_desktop.engine.triggers import applies
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.layout import Barrier, Point, Square, Wall
from fragments_desktop.rules.space.grid import Grid
from fragments_desktop.rules.space.sight import room, squares_of
from fragments_desktop.rules.terms import Side

Squares = frozenset[Square]
_DOOR_SLACK = 0.22  # In squares.


def grid_in(fight: Fight) -> Grid:
    return board_of(fight.battle).grid


def square_at(fight: Fight, point: Point) -> Square:
    """The nearest one that is on the map."""
    grid = grid_in(fight)
    return grid.square(grid.index((floor(point[0]), floor(point[1]))))


def middle_of(fight: Fight, unit: Unit) -> Point:
    return grid_in(fight).middle(unit.at, unit.span)


def feet_apart(fight: Fight, one: Square, other: Square) -> int:
    grid = grid_in(fight)
    return grid.distance(grid.index(one), 1, grid.index(other), 1)


def ranges(fight: Fight, unit: Unit) -> list[tuple[int, Squares]]:
    """For each count of Actions, fewest first, all the ground that it can then get to."""
    grid, costs = grid_in(fight), within_actions(fight.battle, unit) if unit.up else {}
    found, covered = [], set(grid.space(unit.at, unit.span))
    taken = {at for other in fight.battle.units for at in grid.space(other.at, other.span)}
    for actions in sorted(set(costs.values())):
        for at in (at for at, cost in costs.items() if cost == actions):
            covered.update(grid.space(at, unit.span))
        # Another creature in the midst of it leaves no hole.
        around = covered | taken
        amid = (at for at in taken if all(step[0] in around for step in grid.steps(at, 1)))
        near = {at for at in amid if any(step[0] in covered for step in grid.steps(at, 1))}
        found.append((actions, frozenset(map(grid.square, covered | near))))
    return found


def auras(fight: Fight) -> list[tuple[Side, Squares]]:
    battle, grid = fight.battle, grid_in(fight)
    return [
        (unit.side, _around(grid, unit.at, unit.span, radius_of(unit, aura.ability.targets)))
        for unit in battle.units
        if (unit.up or unit.hazard) and battle.is_here(unit)
        for aura in unit.base.auras
        if any(applies(battle, unit, aura, other) for other in battle.units)
    ]


def clear_of_fog(fight: Fight) -> Squares | None:
    """With what is being held back from the players. None if there is no fog."""
    board = board_of(fight.battle)
    return None if board.scene.fog is Fog.OFF else _squares(board.grid, uncovered(board))


def room_at(fight: Fight, square: Square) -> Squares:
    grid = grid_in(fight)
    return frozenset(map(grid.square, room(grid, grid.index(square))))


def door_at(fight: Fight, point: Point) -> int | None:
    grid = grid_in(fight)
    gaps = ((_gap(grid.layout.walls[door], point), door) for door in grid.doors)
    return min((each for each in gaps if each[0] <= _DOOR_SLACK), default=(0, None))[1]


def door_beside(fight: Fight, unit: Unit) -> int | None:
    """The nearest that it can lay a hand on, if that is no secret."""
    grid, middle = grid_in(fight), middle_of(fight, unit)
    walls = grid.layout.walls
    known = (door for door in grid.doors if walls[door].kind is Barrier.DOOR or walls[door].open)
    near = (door for door in known if grid.beside(unit.at, unit.span, walls[door]))
    return min(near, key=lambda door: _gap(walls[door], middle), default=None)


def door_use(fight: Fight, door: int, *, free: bool = False) -> SetDoor:
    """By the acting creature if it is beside a door that it can work, and otherwise by the GM."""
    grid, unit = grid_in(fight), fight.battle.acting
    wall = grid.layout.walls[door]
    if free or wall.locked or not (unit and unit.up and grid.beside(unit.at, unit.span, wall)):
        return SetDoor(door, not wall.open)
    return SetDoor(door, not wall.open, unit.id)


@lru_cache(maxsize=32)
def _around(grid: Grid, at: int, span: int, feet: int) -> Squares:
    (x, y), most = grid.square(at), feet // grid.feet
    return frozenset(
        (column, row)
        for row in range(max(y - most, 0), min(y + span + most, grid.rows))
        for column in range(max(x - most, 0), min(x + span + most, grid.columns))
        if grid.within(at, span, grid.index((column, row)), 1, feet)
    )


@lru_cache(maxsize=2)
def _squares(grid: Grid, mask: int) -> Squares:
    return frozenset(map(grid.square, squares_of(mask)))


def _gap(wall: Wall, point: Point) -> float:
    (x, y), across, down = wall.start, wall.end[0] - wall.start[0], wall.end[1] - wall.start[1]
    along = ((point[0] - x) * across + (point[1] - y) * down) / (across**2 + down**2 or 1)
    along = min(max(along, 0), 1)
    return dist(point, (x + along * across, y + along * down))
