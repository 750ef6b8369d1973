"""Who stands where on a map, and the changes of place that cost nothing."""

from collections.abc import Sequence

from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.allegiance import is_enemy
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.board import Board
from fragments_desktop.engine.events import Placed, PushedBack
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import reform_all
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.space.deploying import NOWHERE, Piece, deployed
from fragments_desktop.rules.space.moving import BARRED, FREE, TAKEN, Mover, pushed


def board_of(battle: Battle) -> Board:
    if battle.board is None:
        raise InputError("This fight has no map.")
    return battle.board


def mover_of(battle: Battle, unit: Unit, over_fallen: bool = False) -> Mover:
    """With everyone else as they stand. The dead are in nobody's way (ruling)."""
    grid = board_of(battle).grid
    crowd = bytearray(grid.size)
    for other in battle.units:
        if other is unit or other.dead or unit.shares or other.shares or not battle.is_here(other):
            continue
        if over_fallen and not other.up:
            continue
        if battle.exceptions:
            bars = other.up and (is_enemy(unit, other) or is_enemy(other, unit))
        else:
            bars = other.up and other.friends is unit.foes
        for square in grid.space(other.at, other.span):
            if bars or not crowd[square]:
                crowd[square] = BARRED if bars else TAKEN
    return Mover(grid, unit.span, crowd, unit.form.flies)


def shift(battle: Battle, unit: Unit, at: int) -> None:
    """Every change of place comes through here, so that auras follow."""
    unit.at = at
    if battle.auras:
        reform_all(battle)


def put(battle: Battle, unit: Unit, square: Square) -> None:
    """The GM's word: it costs nothing, sets nothing off, and goes anywhere."""
    at = board_of(battle).grid.index(square, unit.span)
    if at != unit.at:
        battle.tell(Placed(unit=unit.id))
        shift(battle, unit, at)


def push(battle: Battle, unit: Unit, targets: Sequence[Unit], feet: int) -> None:
    """The farthest goes first, so that they do not stop each other."""
    grid = board_of(battle).grid
    order = [(-grid.distance(unit.at, unit.span, t.at, t.span), n) for n, t in enumerate(targets)]
    for _, number in sorted(order):
        target = targets[number]
        if not target.dead:
            to = pushed(mover_of(battle, target), target.at, unit.at, unit.span, feet)[-1]
            moved = grid.distance(target.at, 1, to, 1)
            battle.tell(PushedBack(unit=target.id, by=unit.id, feet=moved, wanted=feet))
            shift(battle, target, to)


def deploy(battle: Battle, around: Square | None = None) -> None:
    """Whoever has no place gets one: by that square, or else near its side."""
    grid = board_of(battle).grid
    units = [unit for unit in battle.units if unit.at == NOWHERE or not unit.dead]
    near = NOWHERE if around is None else grid.index(around)
    for unit, at in zip(units, deployed(grid, _pieces(units), near), strict=True):
        unit.at = at


def make_room(battle: Battle, unit: Unit) -> None:
    """A reinforcement whose place has been taken arrives beside it."""
    if (
        battle.board is not None
        and not unit.hazard
        and mover_of(battle, unit).meets(unit.at) != FREE
    ):
        square, unit.at = battle.board.grid.square(unit.at), NOWHERE
        deploy(battle, square)


def _pieces(units: list[Unit]) -> list[Piece]:
    return [(unit.side, unit.span, unit.at) for unit in units]
