"""Which squares and which creatures the players can see. A set of squares is a mask."""

from collections.abc import Sequence

from msgspec.structs import replace

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.board import Board
from fragments_desktop.engine.commands import Reveal, SetFog
from fragments_desktop.engine.events import FogSet, Revealed
from fragments_desktop.engine.places import board_of
from fragments_desktop.engine.scene import Fog, Held, Spot
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.space.sight import mask_of, sight
from fragments_desktop.rules.terms import Role, Side


def uncovered(board: Board) -> int:
    """The ground that is clear of fog, whether or not that is being held back."""
    scene = board.scene
    if scene.fog is Fog.OFF:
        return (1 << board.grid.size) - 1
    return int(scene.revealed, 16) | int(scene.explored, 16)


def is_hiding(battle: Battle, unit: Unit) -> bool:
    """Whatever the fog."""
    if unit.record.hidden or unit.record.lurking or not battle.is_here(unit):
        return True
    held = battle.library.pick(Condition, (applied.condition for applied in unit.applied))
    return unit.side is not Side.PARTY and any(condition.hides for condition in held)


def seen_at(battle: Battle, unit: Unit) -> int | None:
    """Where the players see its token, if they do."""
    board = board_of(battle)
    grid, held = board.grid, board.scene.held
    if is_hiding(battle, unit):
        return None
    if held:
        places = (spot.place for spot in held.spots if spot.id == unit.id)
        return next((grid.index(place, unit.span) for place in places), None)
    # Those who have been seen to die stay where they fell.
    known = unit.side is Side.PARTY or (unit.dead and unit.record.seen and not unit.hazard)
    mask = uncovered(board) if known else _watched(battle)
    return unit.at if any(mask >> square & 1 for square in grid.space(unit.at, unit.span)) else None


def look(battle: Battle) -> None:
    """After every command, as nearly any can change what the PCs see."""
    board = board_of(battle)
    board.watched = None
    if board.scene.fog is Fog.SIGHT:
        _explore(board, _in_sight(battle))


def look_along(battle: Battle, unit: Unit, path: Sequence[int]) -> None:
    board = board_of(battle)
    if board.scene.fog is Fog.SIGHT and unit in _lookouts(battle):
        for at in path:
            _explore(board, sight(board.grid, at, unit.span))


def reveal(battle: Battle, command: Reveal) -> None:
    board = board_of(battle)
    scene, grid = board.scene, board.grid
    on_map = (s for s in command.squares if s[0] < grid.columns and s[1] < grid.rows)
    mask = mask_of(grid.index(square) for square in on_map)
    revealed, explored = int(scene.revealed, 16), int(scene.explored, 16)
    if command.cover:
        in_sight = _in_sight(battle) if scene.fog is Fog.SIGHT else 0
        changed = mask & (revealed | (explored & ~in_sight))
        revealed, explored = revealed & ~mask, explored & ~mask
    else:
        changed, revealed = mask & ~revealed, revealed | mask
    if changed:
        board.scene = replace(scene, revealed=f"{revealed:x}", explored=f"{explored:x}")
        battle.tell(Revealed(squares=changed.bit_count(), covered=command.cover))


def set_fog(battle: Battle, command: SetFog) -> None:
    """New fog comes down before a hold begins, so that what it covers is not kept on show."""
    board = board_of(battle)
    if command.fog is not None and command.fog is not board.scene.fog:
        board.scene = replace(board.scene, fog=command.fog)
        battle.tell(FogSet(fog=command.fog))
        look(battle)
        # The players have seen none of it, so there is nothing to keep but what is safe.
        if board.scene.held and not board.scene.shown:
            board.scene = replace(board.scene, held=None)
            board.scene = replace(board.scene, held=_as_seen(battle))
    if command.held is not None and command.held != bool(board.scene.held):
        board.scene = replace(board.scene, held=_as_seen(battle) if command.held else None)
        battle.tell(FogSet(held=command.held))
    if command.shown is not None and command.shown != board.scene.shown:
        board.scene = replace(board.scene, shown=command.shown)
        battle.tell(FogSet(shown=command.shown))


def _as_seen(battle: Battle) -> Held:
    board = board_of(battle)
    grid = board.grid
    seen = (unit for unit in battle.units if seen_at(battle, unit) is not None)
    return Held(
        f"{uncovered(board):x}",
        tuple(door for door in grid.doors if grid.layout.walls[door].open),
        tuple(Spot(unit.id, grid.square(unit.at)) for unit in seen),
    )


def _watched(battle: Battle) -> int:
    """Ground that the PCs only remember does not show who has come onto it since."""
    board = board_of(battle)
    if board.watched is None:
        by_sight = board.scene.fog is Fog.SIGHT
        revealed = int(board.scene.revealed, 16)
        board.watched = revealed | _in_sight(battle) if by_sight else uncovered(board)
    return board.watched


def _lookouts(battle: Battle) -> list[Unit]:
    """The party's living PCs, or all of it if it has no PC."""
    party = [unit for unit in battle.units if unit.side is Side.PARTY]
    party = [unit for unit in party if unit.record.sheet.role is Role.PC] or party
    return [unit for unit in party if not (unit.dead or is_hiding(battle, unit))]


def _in_sight(battle: Battle) -> int:
    mask, grid = 0, board_of(battle).grid
    for unit in _lookouts(battle):
        mask |= sight(grid, unit.at, unit.span)
    return mask


def _explore(board: Board, mask: int) -> None:
    explored = int(board.scene.explored, 16)
    if mask & ~explored:
        board.scene = replace(board.scene, explored=f"{explored | mask:x}")
