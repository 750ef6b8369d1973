"""What can be seen from a square, and which squares make a room.

A set of squares is a mask: a whole number with the bit of each square's index set.
"""

from collections.abc import Iterable
from functools import lru_cache
from math import atan2, pi
from typing import Final

from fragments_desktop.rules.space.barriers import Segment, meets
from fragments_desktop.rules.space.grid import Grid

_SECTORS: Final = 256
_PER_RADIAN: Final = _SECTORS / (2 * pi)
_DIGITS: Final = bytes.maketrans(b"\0\1", b"01")


def mask_of(squares: Iterable[int]) -> int:
    mask = 0
    for square in squares:
        mask |= 1 << square
    return mask


def squares_of(mask: int) -> list[int]:
    return [square for square, bit in enumerate(reversed(f"{mask:b}")) if bit == "1"]


def sight(grid: Grid, at: int, span: int = 1) -> int:
    """The mask of the squares to which a creature there has a clear shot."""
    mask = 0
    for square in grid.space(at, span):
        mask |= _seen_from(grid, square)
    return mask


def room(grid: Grid, at: int) -> list[int]:
    """All that can be walked to from there without passing a door, open or not."""
    return region(grid.with_doors(grid.doors, False), at)


def region(grid: Grid, at: int) -> list[int]:
    """All that can be walked to from there, nearest first."""
    found, known = [] if grid.rock[at] else [at], {at}
    for square in found:
        for to, _, _ in grid.steps(square, 1):
            if to not in known:
                known.add(to)
                found.append(to)
    return found


@lru_cache(maxsize=256)
def _seen_from(grid: Grid, at: int) -> int:
    """The same answers as `Grid.sees`, but each square meets only the walls in its direction."""
    x, y = grid.centre(at)
    sectors: list[list[Segment]] = [[] for _ in range(_SECTORS)]
    # The nearest first, as those hide the most.
    for wall in sorted(
        grid.opaque.segments, key=lambda s: abs(s[0] + s[2] - 2 * x) + abs(s[1] + s[3] - 2 * y)
    ):
        one = (atan2(wall[1] - y, wall[0] - x) + pi) * _PER_RADIAN
        other = (atan2(wall[3] - y, wall[2] - x) + pi) * _PER_RADIAN
        first, last = min(one, other), max(one, other)
        if last - first > _SECTORS / 2:
            first, last = last, first + _SECTORS
        for sector in range(int(first + _SECTORS - 1e-6), int(last + _SECTORS + 1e-6) + 1):
            sectors[sector % _SECTORS].append(wall)
    seen = bytearray(grid.size)
    for square in range(grid.size):
        to_x, to_y = grid.centre(square)
        for wall in sectors[int((atan2(to_y - y, to_x - x) + pi) * _PER_RADIAN) % _SECTORS]:
            if meets(wall, x, y, to_x, to_y):
                break
        else:
            seen[square] = 1
    seen[at] = 1
    return int(seen.translate(_DIGITS)[::-1], 2)
