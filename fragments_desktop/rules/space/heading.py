"""Heading for a creature, or away from it, quickly enough for thousands of fights.

`Routes` finds every way, and this only a good one. Steps cost the same in both.
"""

from heapq import heappop, heappush
from typing import Final

from fragments_desktop.rules.house_rules import Diagonals
from fragments_desktop.rules.space.grid import Grid
from fragments_desktop.rules.space.moving import BARRED, DIAGONAL, FREE, STEP, Mover, beyond

CUT_OFF: Final = STEP << 14
_DETOUR: Final = 5 * STEP  # It goes no further than this out of its way, and would rather queue.
_SQUARE: Final = 16  # The bits of a heap's entry that hold the square.
_MASK: Final = (1 << _SQUARE) - 1
_UNKNOWN: Final = -1


class Slope:
    """The cost from each square to the side of one creature, with nobody in the way."""

    def __init__(self, grid: Grid, span: int, flies: bool, goal: int, goal_span: int) -> None:
        self.grid, self.goal, self.goal_span = grid, goal, goal_span
        self._span, self._flies = span, flies
        first, second = DIAGONAL[grid.diagonals]
        self._diagonal = (first + second) // 2
        self._costs = [_UNKNOWN] * grid.size
        self._heap: list[int] = []
        left, top = grid.square(goal)
        for row in range(max(top - span, 0), min(top + goal_span + 1, grid.rows)):
            for column in range(max(left - span, 0), min(left + goal_span + 1, grid.columns)):
                at = row * grid.columns + column
                if grid.fits(at, span) and grid.clear_shot(at, span, goal, goal_span):
                    self._heap.append(at)

    def cost(self, at: int) -> int:
        """From where there is no way, it is `CUT_OFF` and the distance as the crow flies."""
        known = self._costs[at]
        return self._spread_to(at) if known == _UNKNOWN else known

    def _spread_to(self, wanted: int) -> int:
        costs, heap, grid = self._costs, self._heap, self.grid
        while heap:
            entry: int = heappop(heap)
            at, cost = entry & _MASK, entry >> _SQUARE
            if costs[at] != _UNKNOWN:
                continue
            costs[at] = cost
            slow = not self._flies and grid.slow[at] != 0
            for to, slanted, _ in grid.steps(at, self._span):
                if costs[to] == _UNKNOWN:
                    step = self._diagonal if slanted else STEP
                    heappush(heap, (cost + (step * 2 if slow else step)) << _SQUARE | to)
            if at == wanted:
                return cost
        feet = grid.distance(wanted, self._span, self.goal, self.goal_span)
        costs[wanted] = CUT_OFF + feet // grid.feet * STEP
        return costs[wanted]


class Stride:
    """One move of at most `feet`, which ends on a free square. Its path is only `at` if none helps.

    It stops once it has the slope's goal `within` so many feet, or comes to a shut door on its way.
    With no `within` it gets as far from the goal as it can.
    """

    def __init__(self, mover: Mover, at: int, feet: int, slope: Slope, within: int | None) -> None:
        self.cost, self.path = 0, [at]
        # Mostly the best way is free, and looking at no other is much quicker.
        if not self._search(mover, at, beyond(mover.grid, feet), slope, within, STEP // 4):
            self._search(mover, at, beyond(mover.grid, feet), slope, within, _DETOUR)

    def _search(
        self, mover: Mover, at: int, limit: int, slope: Slope, within: int | None, detour: int
    ) -> bool:
        """True if it has arrived, or has used the whole move."""
        grid, span, walks, away = mover.grid, mover.span, not mover.flies, within is None
        diagonal, flips = DIAGONAL[grid.diagonals], grid.diagonals is _ALTERNATING
        start = least = -slope.cost(at) if away else slope.cost(at)
        # For each square: its cost, the square before, and whether a pair of diagonals is begun.
        found, best, heap, done = {at: (0, at, False)}, at, [at], False
        while heap and not done:
            entry: int = heappop(heap)
            here = entry & _MASK
            cost, _, odd = found[here]
            if here == at or mover.meets(here) == FREE:
                left = -slope.cost(here) if away else slope.cost(here)
                if within is not None and _arrives(mover, here, slope, within):
                    best, done = here, True
                elif left < least - STEP // 4:
                    best, least, done = here, left, cost + STEP >= limit
            for to, slanted, slow in () if done else grid.steps(here, span):
                step = (diagonal[1] if odd else diagonal[0]) if slanted else STEP
                total = cost + (step * 2 if slow and walks else step)
                waste = max(total + (-slope.cost(to) if away else slope.cost(to)) - start, 0)
                if waste > detour or total >= limit or to in found:
                    continue
                if not walks or mover.meets(to) != BARRED:
                    found[to] = (total, here, odd != (flips and slanted))
                    # Of squares that waste as little, the one furthest along comes first.
                    rank = (waste >> 18 << 12) + 4095 - min(total >> 18, 4095)
                    heappush(heap, (rank << 4 | waste & 15) << _SQUARE | to)
        self.cost, self.path = found[best][0], [best]
        while best != at:
            best = found[best][1]
            self.path.append(best)
        self.path.reverse()
        return done


def door_ahead(grid: Grid, at: int, span: int, slope: Slope) -> int | None:
    """The shut door that bars its best step. The slope is of the same map with doors open."""
    if slope.grid is grid:
        return None
    steps, unbarred = grid.steps(at, span), slope.grid.steps(at, span)
    if len(steps) == len(unbarred):
        return None
    least = min([slope.cost(at), *[slope.cost(step[0]) for step in steps]])
    for step in unbarred:
        # At the foot of the slope, the goal is just beyond the door.
        cost = slope.cost(step[0])
        if cost < least - STEP // 4 or not (cost or slope.cost(at)):
            for door in grid.doors_between(at, step[0], span):
                if grid.beside(at, span, grid.layout.walls[door]):
                    return door
    return None


def _arrives(mover: Mover, at: int, slope: Slope, within: int) -> bool:
    grid, span = mover.grid, mover.span
    if grid.within(at, span, slope.goal, slope.goal_span, within):
        return True
    return door_ahead(grid, at, span, slope) is not None


_ALTERNATING: Final = Diagonals.ALTERNATING
