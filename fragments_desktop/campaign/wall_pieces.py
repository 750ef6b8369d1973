"""Finding, cutting and clipping walls. Lengths are in squares."""

from collections.abc import Iterator
from math import dist, floor

from msgspec.structs import replace

from fragments_desktop.rules.layout import Barrier, Layout, Point, Wall

Box = tuple[float, float, float, float]  # Left, top, right and bottom.

_NEAR = 0.3
_HAIR = 0.01


def wall_near(layout: Layout, point: Point) -> Wall | None:
    """The door or window there, or else the part of a wall that is about a square long."""
    gaps = ((dist(point, _at(w, min(max(_share(w, point), 0), 1))), w) for w in layout.walls)
    near = [(gap - _HAIR * (w.kind is not Barrier.WALL), w) for gap, w in gaps if gap <= _NEAR]
    if not near:
        return None
    wall = min(near, key=lambda pair: pair[0])[1]
    if wall.kind is not Barrier.WALL:
        return wall
    pieces = max(1, round(dist(wall.start, wall.end)))
    index = min(max(floor(_share(wall, point) * pieces), 0), pieces - 1)
    return _part(wall, index / pieces, (index + 1) / pieces)


def edge_near(layout: Layout, point: Point) -> Wall:
    """Where a click puts a wall or a door: in the wall there, or on a square's nearest side."""
    if found := wall_near(layout, point):
        return found
    x, y = inside(layout, point)
    column, row = min(floor(x), layout.columns - 1), min(floor(y), layout.rows - 1)
    if abs(x - round(x)) < abs(y - round(y)):
        return Wall((round(x), row), (round(x), row + 1))
    return Wall((column, round(y)), (column + 1, round(y)))


def corner_near(layout: Layout, point: Point, *, free: bool = False) -> Point:
    """Where a dragged wall ends: at another's end, or else, unless `free`, on the grid."""
    x, y = inside(layout, point)
    usual = (round(x, 2), round(y, 2)) if free else (round(x), round(y))
    ends = (end for wall in layout.walls for end in (wall.start, wall.end))
    end = min(ends, key=lambda each: dist(each, point), default=usual)
    return end if dist(end, point) < (_NEAR / 2 if free else dist(usual, point)) else usual


def inside(layout: Layout, point: Point) -> Point:
    return min(max(point[0], 0), layout.columns), min(max(point[1], 0), layout.rows)


def shared(wall: Wall, other: Wall) -> tuple[float, float] | None:
    """From and to what share of its length `wall` lies along `other`."""
    ends = (wall.start, wall.end)
    if any(dist(end, _at(other, _share(other, end))) > _HAIR for end in ends) and any(
        dist(end, _at(wall, _share(wall, end))) > _HAIR for end in (other.start, other.end)
    ):
        return None
    first, last = sorted((_share(wall, other.start), _share(wall, other.end)))
    first, last = max(first, 0), min(last, 1)
    return (first, last) if (last - first) * dist(*ends) > _HAIR else None


def within(wall: Wall, box: Box) -> tuple[float, float] | None:
    """From and to what share of its length it is in the box, or on its edge."""
    first, last = 0.0, 1.0
    for a, b, least, most in zip(wall.start, wall.end, box[:2], box[2:], strict=True):
        if a != b:
            enters, leaves = sorted(((least - a) / (b - a), (most - a) / (b - a)))
            first, last = max(first, enters), min(last, leaves)
        elif not least <= a <= most:
            return None
    return (first, last) if first < last else None


def without(wall: Wall, shares: tuple[float, float] | None) -> Iterator[Wall]:
    """What is left of it on either side of that stretch."""
    if shares is None:
        yield wall
        return
    for first, last in ((0, shares[0]), (shares[1], 1)):
        if (last - first) * dist(wall.start, wall.end) > _HAIR:
            yield _part(wall, first, last)


def clipped(wall: Wall, width: float, height: float) -> Wall | None:
    """The part of it on a map of that size."""
    shares = within(wall, (0, 0, width, height))
    if shares is None:
        return None
    start, end = (
        (max(0.0, min(x, float(width))), max(0.0, min(y, float(height))))
        for x, y in (_at(wall, share) for share in shares)
    )
    return replace(wall, start=start, end=end) if start != end else None


def _share(wall: Wall, point: Point) -> float:
    (x1, y1), (x2, y2) = wall.start, wall.end
    along = (point[0] - x1) * (x2 - x1) + (point[1] - y1) * (y2 - y1)
    return along / (dist(wall.start, wall.end) ** 2 or 1)


def _at(wall: Wall, share: float) -> Point:
    (x1, y1), (x2, y2) = wall.start, wall.end
    return round(x1 + (x2 - x1) * share, 6), round(y1 + (y2 - y1) * share, 6)


def _part(wall: Wall, first: float, last: float) -> Wall:
    return replace(wall, start=_at(wall, first), end=_at(wall, last))
