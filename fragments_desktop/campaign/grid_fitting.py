"""Fits the grid to a map's picture. What is drawn or placed on the picture stays with it."""

from math import floor

from msgspec.structs import replace

from fragments_desktop.campaign.map import Backdrop, Map
from fragments_desktop.campaign.map_edits import square_at
from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.wall_pieces import clipped, inside
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.rules.layout import MAX_SIDE, Layout, Point, Square

_UNSTEADY = 0.02  # How far off a box that is dragged by hand may be, as a share of its size.


def scaled_by(backdrop: Backdrop, factor: float) -> Backdrop:
    """With `factor` times as many squares across and down."""
    sides = (backdrop.width, backdrop.height, backdrop.left, backdrop.top)
    return Backdrop(backdrop.picture, *(side * factor for side in sides))


def with_squares_across(backdrop: Backdrop, across: float, shape: float) -> Backdrop:
    """`shape` is the picture's height over its width, in pixels."""
    return replace(backdrop, width=across, height=across * shape)


def nudged(backdrop: Backdrop, across: float, down: float) -> Backdrop:
    """With the grid moved that far over the picture, in squares."""
    return replace(backdrop, left=backdrop.left - across, top=backdrop.top - down)


def from_box(backdrop: Backdrop, one: Point, other: Point, count: int, shape: float) -> Backdrop:
    """The two points are corners of `count` by `count` of the picture's own squares."""
    (x1, y1), (x2, y2) = (
        ((x - backdrop.left) / backdrop.width, (y - backdrop.top) / backdrop.height * shape)
        for x, y in (one, other)
    )
    across = 2 * count / (abs(x2 - x1) + abs(y2 - y1))
    middle = (x1 + x2) / 2, (y1 + y2) / 2

    def fitted(width: float) -> Backdrop:
        left, top = (_part(count / 2 - each * width) for each in middle)
        return Backdrop(backdrop.picture, width, width * shape, left, top)

    # Most pictures are whole squares from edge to edge, which no hand measures exactly.
    for whole in sorted((floor(across), floor(across) + 1), key=lambda each: abs(each - across)):
        even = fitted(whole)
        close = abs(whole - across) <= across * _UNSTEADY and abs(_part(even.height)) < 0.05
        if close and max(abs(even.left), abs(even.top)) < 0.1:
            return Backdrop(backdrop.picture, whole, round(even.height))
    return fitted(across)


def refitted(campaign: Campaign, map_id: str, backdrop: Backdrop) -> Campaign:
    """A strip of less than half a square at the picture's edge is left off the map."""
    old = find(campaign.maps, map_id)
    if not (old and old.backdrop):
        return campaign
    was = old.backdrop
    now = replace(backdrop, left=_part(backdrop.left), top=_part(backdrop.top))
    columns, rows = round(now.left + now.width), round(now.top + now.height)
    if not (min(columns, rows) >= 1 and max(columns, rows) <= MAX_SIDE):
        raise InputError(
            f"That makes {columns:,} × {rows:,} squares, and a map can have 1 to {MAX_SIDE} a side."
        )
    new = _moved(old, Layout(columns=columns, rows=rows, feet=old.layout.feet), was, now)

    def place(square: Square) -> Square:
        return square_at(new.layout, _carried((square[0] + 0.5, square[1] + 0.5), was, now))

    encounters = tuple(
        replace(
            each,
            members=tuple(replace(m, places=tuple(map(place, m.places))) for m in each.members),
        )
        if each.map == map_id
        else each
        for each in campaign.encounters
    )
    return put_map(replace(campaign, encounters=encounters), new)


def _moved(old: Map, blank: Layout, was: Backdrop, now: Backdrop) -> Map:
    walls = (
        replace(wall, start=_carried(wall.start, was, now), end=_carried(wall.end, was, now))
        for wall in old.layout.walls
    )
    ground = tuple(
        "".join(
            old.layout.ground_at(*square_at(old.layout, _carried((x + 0.5, y + 0.5), now, was)))
            for x in range(blank.columns)
        )
        for y in range(blank.rows if old.layout.ground else 0)
    )
    kept = tuple(filter(None, (clipped(wall, blank.columns, blank.rows) for wall in walls)))
    labels = tuple(
        replace(each, at=inside(blank, _carried(each.at, was, now))) for each in old.labels
    )
    layout = replace(blank, ground=ground, walls=kept)
    return replace(old, layout=layout, backdrop=now, labels=labels)


def _carried(point: Point, was: Backdrop, now: Backdrop) -> Point:
    x, y = (point[0] - was.left) / was.width, (point[1] - was.top) / was.height
    return round(now.left + x * now.width, 6), round(now.top + y * now.height, 6)


def _part(length: float) -> float:
    """How far it is from a whole number."""
    return round(length - round(length), 6) + 0.0
