"""Finds places for those who have none: near their side, and apart from the others."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Final

from fragments_desktop.rules.space.grid import Grid
from fragments_desktop.rules.space.sight import region
from fragments_desktop.rules.terms import Side

NOWHERE: Final = -1
APART: Final = 30  # Feet between the sides, where the map has the room.

# Its side, its span, and where it is, or `NOWHERE`.
Piece = tuple[Side, int, int]


def deployed(grid: Grid, pieces: Sequence[Piece], around: int = NOWHERE) -> list[int]:
    """Where each is. Those with no place gather `around` a square, if one is given."""
    places = [at for _, _, at in pieces]
    if NOWHERE not in places:
        return places
    ways = grid.unbarred()
    taken = {s for _, span, at in pieces if at != NOWHERE for s in grid.space(at, span)}
    # A side that the GM has begun to place comes first, so that the rest keep away from all of it.
    begun = {side for side, _, at in pieces if at != NOWHERE}
    for side in sorted(Side, key=lambda each: each not in begun):
        waiting = [n for n, piece in enumerate(pieces) if piece[0] is side and places[n] == NOWHERE]
        if not waiting:
            continue
        placed = [(piece[0], at) for piece, at in zip(pieces, places, strict=True) if at != NOWHERE]
        own = [at for whose, at in placed if whose is side]
        others = _walk(ways, [at for whose, at in placed if whose is not side])
        if around == NOWHERE:
            near = _choices(grid, ways, own or [_camp(grid, others)], others)
        else:
            near = _choices(grid, ways, [around], {})
        for number in waiting:
            span = pieces[number][1]
            places[number] = _first_free(grid, near, span, taken)
            taken.update(grid.space(places[number], span))
    return places


def _walk(grid: Grid, starts: list[int]) -> dict[int, int]:
    """The steps to each square from the nearest start, nearest first."""
    steps, found = dict.fromkeys(starts, 0), list(starts)
    for at in found:
        for to, _, _ in grid.steps(at, 1):
            if to not in steps:
                steps[to] = steps[at] + 1
                found.append(to)
    return steps


def _camp(grid: Grid, others: dict[int, int]) -> int:
    """Where a side gathers that has nobody on the map yet."""
    apart = max(APART // grid.feet, 2)
    if not others:
        ground = _main_ground(grid)
        x = sum(grid.column[at] for at in ground) / len(ground) - apart / 2 - 1
        y = sum(grid.row[at] for at in ground) / len(ground)
        return min(
            ground,
            key=lambda at: abs(grid.column[at] - x) + abs(grid.row[at] - y) + _cramped(grid, at),
        )
    first = next(iter(others))
    wanted = min(apart + 1, max(others.values()))

    def fault(at: int) -> tuple[int, int]:
        unseen = 0 if grid.sees(first, at) else 3
        slant = abs(grid.row[at] - grid.row[first]) * 2 + (grid.column[at] < grid.column[first])
        return 2 * abs(others[at] - wanted) + _cramped(grid, at) + unseen, slant

    return min((at for at, steps in others.items() if abs(steps - wanted) <= 3), key=fault)


def _cramped(grid: Grid, at: int) -> int:
    return 8 - len(grid.steps(at, 1)) + 4 * grid.slow[at]


@lru_cache(maxsize=4)
def _main_ground(grid: Grid) -> list[int]:
    """The largest room. On a picture, what runs to its edge is likely the void around it."""
    best, most, known = [0], 0, set[int]()
    for start in range(grid.size):
        if start not in known and (squares := region(grid, start)):
            known.update(squares)
            corners = (0, grid.columns - 1, grid.size - grid.columns, grid.size - 1)
            outside = not grid.layout.ground and any(corner in squares for corner in corners)
            worth = len(squares) * (1 if outside or len(squares) < 16 else 10)
            if worth > most:
                best, most = squares, worth
    return best


def _choices(grid: Grid, ways: Grid, own: list[int], others: dict[int, int]) -> list[int]:
    """Every square, best first: in their room, then beyond a door, then anywhere at all."""
    here, beyond = _walk(grid, own), _walk(ways, own)
    front = min(others.get(at, 0) for at in own)

    def fault(at: int) -> tuple[int, int, int]:
        aside = abs(grid.column[at] - grid.column[own[0]]) + abs(grid.row[at] - grid.row[own[0]])
        if at not in beyond:
            return 1, aside, 0
        forward = max(front - others.get(at, front), 0)
        return 0, here.get(at, beyond[at] + 4) + 2 * forward + grid.slow[at], aside

    return sorted(range(grid.size), key=fault)


def _first_free(grid: Grid, choices: list[int], span: int, taken: set[int]) -> int:
    for at in choices:
        if at not in taken and grid.fits(at, span) and taken.isdisjoint(grid.space(at, span)):
            return at
    # There is no room for it, so it squeezes in.
    at = next((at for at in choices if at not in taken and not grid.rock[at]), choices[0])
    return grid.index(grid.square(at), span)
