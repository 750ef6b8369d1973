"""All that the players may see of a fight's map. Their window paints from this alone."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil, floor

from msgspec import Struct

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.player_view import Seen, public_numbers, seen_of
from fragments_desktop.engine.fog import seen_at, uncovered
from fragments_desktop.rules.layout import Barrier, Ground, Layout, Point, Square, Wall
from fragments_desktop.rules.space.sight import squares_of
from fragments_desktop.rules.terms import Size

_HAIR = 0.02  # A wall on the line between two squares shows from both.


class SeenToken(Struct, frozen=True):
    seen: Seen  # As it is in their order.
    stem: str  # Its name without the number.
    number: int  # As the players know it, or 0.
    at: Square
    size: Size
    span: int


class PlayerMap(Struct, frozen=True):
    map: Map  # Its picture, if it has one, is whole: paint the fog over it.
    revealed: frozenset[Square]  # Every square, if there is no fog.
    tokens: tuple[SeenToken, ...]  # The fallen first, so that the others are painted over them.


def player_map(fight: Fight) -> PlayerMap | None:
    """None unless the GM shows it."""
    battle = fight.battle
    board = battle.board
    if board is None or not board.scene.shown:
        return None
    grid, held = board.grid, board.scene.held
    opened = held.open_doors if held else tuple(d for d in grid.doors if grid.layout.walls[d].open)
    mask = int(held.uncovered, 16) if held else uncovered(board)
    layout, revealed = _public(grid.layout, opened, mask)
    labels = tuple(label for label in fight.labels if label.public and _shows(label.at, revealed))
    numbers, tokens = public_numbers(fight), []
    for unit in sorted(battle.units, key=lambda unit: unit.up):
        if (at := seen_at(battle, unit)) is not None:
            sheet, number = unit.record.sheet, numbers[unit.id]
            seen, stem = seen_of(fight, unit, number), unit.record.stem
            tokens.append(SeenToken(seen, stem, number, grid.square(at), sheet.size, unit.span))
    # The map's own name may give something away.
    shown = Map(id=fight.id, name="Map", layout=layout, backdrop=fight.backdrop, labels=labels)
    return PlayerMap(shown, revealed, tuple(tokens))


@lru_cache(maxsize=4)
def _public(layout: Layout, opened: tuple[int, ...], mask: int) -> tuple[Layout, frozenset[Square]]:
    """Under fog there is only bare floor."""
    revealed = frozenset((at % layout.columns, at // layout.columns) for at in squares_of(mask))
    ground = tuple(
        "".join(each if (x, y) in revealed else Ground.FLOOR for x, each in enumerate(line))
        for y, line in enumerate(layout.ground)
    )
    walls: list[Wall] = []
    for number, wall in enumerate(layout.walls):
        pieces, is_open = list(_pieces(wall, revealed)), number in opened
        if wall.kind is Barrier.WALL or (wall.kind is Barrier.SECRET_DOOR and not is_open):
            walls += pieces
        elif pieces:
            walls.append(
                Wall(wall.start, wall.end, Barrier.DOOR if wall.is_door else wall.kind, is_open)
            )
    public = Layout(
        columns=layout.columns,
        rows=layout.rows,
        feet=layout.feet,
        ground=ground,
        walls=tuple(walls),
    )
    return public, revealed


def _pieces(wall: Wall, revealed: frozenset[Square]) -> Iterator[Wall]:
    """The stretches of it that lie in or along revealed squares."""
    (x0, y0), (x1, y1) = wall.start, wall.end

    def point(share: float) -> Point:
        return wall.end if share == 1 else (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share)

    cuts = {0.0, 1.0}
    for start, end in ((x0, x1), (y0, y1)):
        lines = range(floor(min(start, end)) + 1, ceil(max(start, end)))
        cuts.update((line - start) / (end - start) for line in lines)
    stretches = pairwise(sorted(cuts))
    for shows, group in groupby(stretches, lambda s: _beside(point(sum(s) / 2), revealed)):
        if shows:
            run = list(group)
            yield Wall(point(run[0][0]), point(run[-1][1]))


def _beside(point: Point, revealed: frozenset[Square]) -> bool:
    x, y = point
    return _shows((x - _HAIR, y - _HAIR), revealed) or _shows((x + _HAIR, y + _HAIR), revealed)


def _shows(point: Point, revealed: frozenset[Square]) -> bool:
    return (floor(point[0]), floor(point[1])) in revealed
