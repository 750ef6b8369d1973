"""Drawing on a map. Each edit gives a new one."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import ceil, dist, floor
from typing import NamedTuple

from msgspec.structs import replace

from fragments_desktop.campaign.map import Map, MapLabel
from fragments_desktop.campaign.wall_pieces import clipped, inside, shared, within, without
from fragments_desktop.rules.layout import Ground, Layout, Point, Square, Wall

# Gives a wall that lies on a block's edge room to count as outside it.
_INSET = 1e-7


class Block(NamedTuple):
    """Whole squares, between these lines of the grid."""

    left: int
    top: int
    right: int
    bottom: int

    def squares(self) -> list[Square]:
        return [(x, y) for y in range(self.top, self.bottom) for x in range(self.left, self.right)]


def square_at(layout: Layout, point: Point) -> Square:
    """The nearest, if the point is off the map."""
    x, y = inside(layout, point)
    return min(floor(x), layout.columns - 1), min(floor(y), layout.rows - 1)


def block_between(layout: Layout, one: Point, other: Point) -> Block:
    (x1, y1), (x2, y2) = square_at(layout, one), square_at(layout, other)
    return Block(min(x1, x2), min(y1, y2), max(x1, x2) + 1, max(y1, y2) + 1)


def squares_along(layout: Layout, start: Point, end: Point) -> set[Square]:
    """Those that a stroke passes over, however fast the mouse went."""
    steps = max(1, ceil(dist(start, end) * 3))
    across, down = (end[0] - start[0]) / steps, (end[1] - start[1]) / steps
    return {
        square_at(layout, (start[0] + across * step, start[1] + down * step))
        for step in range(steps + 1)
    }


def with_room(drawn: Map, block: Block) -> Map:
    """A room that is dug from rock joins the rooms that it overlaps. Any other is walled in."""
    layout = drawn.layout
    rock = {square for square in block.squares() if _is_rock(layout, square)}
    sides = [
        side
        for side, inner, outer in _sides(block)
        if not rock or inner in rock or _is_rock(layout, outer)
    ]
    walls = _outside(layout.walls, block, _INSET) if rock else layout.walls
    return _with(_laid(drawn, rock, Ground.FLOOR), walls=_closed(walls, sides))


def with_rock(drawn: Map, block: Block) -> Map:
    """Filled in, with a wall wherever that meets the floor."""
    layout = drawn.layout
    walls = _outside(layout.walls, block, -_INSET)
    facing = [side for side, _, outer in _sides(block) if not _is_rock(layout, outer)]
    return _with(_laid(drawn, block.squares(), Ground.ROCK), walls=_closed(walls, facing))


def with_wall(drawn: Map, wall: Wall) -> Map:
    """In place of whatever lay along it, so a door makes its own gap."""
    if wall.start == wall.end:
        return drawn
    return _with(drawn, walls=(*without_wall(drawn, wall).layout.walls, wall))


def without_wall(drawn: Map, gone: Wall) -> Map:
    left = (part for wall in drawn.layout.walls for part in without(wall, shared(wall, gone)))
    return _with(drawn, walls=tuple(left))


def with_ground(drawn: Map, squares: Iterable[Square], ground: Ground) -> Map:
    """Rock is left alone, so a careless stroke stays in its room."""
    return _laid(drawn, (each for each in squares if not _is_rock(drawn.layout, each)), ground)


def with_label(drawn: Map, old: MapLabel | None, new: MapLabel | None) -> Map:
    labels = [label for label in drawn.labels if label != old]
    if new:
        x, y = inside(drawn.layout, new.at)
        labels.append(replace(new, at=(round(x, 2), round(y, 2))))
    return replace(drawn, labels=tuple(labels))


def erased(drawn: Map, block: Block) -> Map:
    """Back to the blank grid: rock in a dungeon, and floor elsewhere."""
    left, top, right, bottom = block
    labels = (
        label
        for label in drawn.labels
        if not (left <= label.at[0] <= right and top <= label.at[1] <= bottom)
    )
    drawn = replace(drawn, labels=tuple(labels))
    if _blank_ground(drawn.layout) is Ground.ROCK:
        return with_rock(drawn, block)
    walls = _outside(drawn.layout.walls, block, -_INSET)
    return _with(_laid(drawn, block.squares(), Ground.FLOOR), walls=walls)


def resized(drawn: Map, columns: int, rows: int) -> Map:
    """It grows or shrinks at the right and the bottom."""
    layout, blank = drawn.layout, _blank_ground(drawn.layout)
    lines = (*layout.ground, *[""] * rows)[:rows] if layout.ground else ()
    ground = tuple(line[:columns].ljust(columns, blank) for line in lines)
    walls = tuple(filter(None, (clipped(wall, columns, rows) for wall in layout.walls)))
    return replace(
        drawn,
        layout=Layout(columns=columns, rows=rows, feet=layout.feet, ground=ground, walls=walls),
        labels=tuple(each for each in drawn.labels if each.at[0] <= columns and each.at[1] <= rows),
    )


def with_feet(drawn: Map, feet: int) -> Map:
    return replace(drawn, layout=replace(drawn.layout, feet=feet))


def _with(drawn: Map, *, walls: tuple[Wall, ...]) -> Map:
    return replace(drawn, layout=replace(drawn.layout, walls=walls))


def _is_rock(layout: Layout, square: Square) -> bool:
    return layout.ground_at(*square) is Ground.ROCK


def _blank_ground(layout: Layout) -> Ground:
    """A map is a dungeon if most of its rim is rock."""
    lines = layout.ground
    rim = Counter("".join((*lines[:1], *lines[-1:], *(line[0] + line[-1] for line in lines))))
    return Ground.ROCK if 2 * rim[Ground.ROCK] > rim.total() else Ground.FLOOR


def _laid(drawn: Map, squares: Iterable[Square], ground: Ground) -> Map:
    layout = drawn.layout
    bare = (Ground.FLOOR * layout.columns,) * layout.rows
    rows = [list(line) for line in layout.ground or bare]
    for x, y in squares:
        rows[y][x] = ground
    lines = tuple(map("".join, rows))
    return replace(drawn, layout=replace(layout, ground=() if lines == bare else lines))


def _sides(block: Block) -> Iterator[tuple[Wall, Square, Square]]:
    """Each square's length of its edge, with the squares inside and outside it."""
    left, top, right, bottom = block
    for line, inner, outer in ((top, top, top - 1), (bottom, bottom - 1, bottom)):
        for x in range(left, right):
            yield Wall((x, line), (x + 1, line)), (x, inner), (x, outer)
    for line, inner, outer in ((left, left, left - 1), (right, right - 1, right)):
        for y in range(top, bottom):
            yield Wall((line, y), (line, y + 1)), (inner, y), (outer, y)


def _outside(walls: Iterable[Wall], block: Block, inset: float) -> tuple[Wall, ...]:
    box = (block.left + inset, block.top + inset, block.right - inset, block.bottom - inset)
    return tuple(part for wall in walls for part in without(wall, within(wall, box)))


def _closed(walls: tuple[Wall, ...], sides: list[Wall]) -> tuple[Wall, ...]:
    """With walls along those sides, wherever there is no wall, door or window yet."""
    runs: list[Wall] = []
    for side in sides:
        last = runs[-1] if runs else None
        in_line = last and (last.start[0] == side.end[0] or last.start[1] == side.end[1])
        if last and in_line and last.end == side.start:
            runs[-1] = Wall(last.start, side.end)
        else:
            runs.append(side)
    for wall in walls:
        runs = [part for run in runs for part in without(run, shared(run, wall))]
    return (*walls, *runs)
