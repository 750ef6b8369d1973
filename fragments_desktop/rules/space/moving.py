"""Where a creature can go, by which way, and at what cost."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import Final

from fragments_desktop.rules.house_rules import Diagonals
from fragments_desktop.rules.space.grid import Grid

# What a square of a crowd is to the one who moves. A crowd has a byte for each square.
FREE: Final = 0
TAKEN: Final = 1  # By an Ally or one of the fallen: it may pass, but not stay.
BARRED: Final = 2  # By an Enemy.

STEP: Final = 1 << 20
# The first and the second of each pair of diagonals. The odd units are far too small to change a
# total, and only make the most natural of several equal paths the cheapest.
DIAGONAL: Final = {
    Diagonals.EQUAL: (STEP + 1, STEP + 1),
    Diagonals.ALTERNATING: (STEP + 1, 2 * STEP - 3),
    Diagonals.STRAIGHT: (round(STEP * 2**0.5), round(STEP * 2**0.5)),
}
FAR: Final = 1 << 60


class Mover:
    """One creature, among the others as they stand."""

    def __init__(
        self, grid: Grid, span: int = 1, crowd: bytearray | None = None, flies: bool = False
    ) -> None:
        self.grid = grid
        self.span = span
        self.crowd = bytearray(grid.size) if crowd is None else crowd
        self.flies = flies  # Or burrows.

    def meets(self, at: int) -> int:
        """The worst that the crowd has in its space there."""
        if self.span == 1:
            return self.crowd[at]
        return max([self.crowd[square] for square in self.grid.space(at, self.span)])

    def can_stop(self, at: int) -> bool:
        return self.grid.fits(at, self.span) and self.meets(at) == FREE

    def feet_along(self, path: Sequence[int]) -> int:
        """Of a path of neighbouring squares, its start among them, whether or not it is allowed."""
        return feet_of(self.grid, self.cost_along(path)[0])

    def cost_along(self, path: Sequence[int]) -> tuple[int, int]:
        """In fine units; and 1 if the next diagonal is the second of a pair."""
        grid, cost, odd = self.grid, 0, 0
        for at, to in pairwise(path):
            step = STEP
            if grid.column[at] != grid.column[to] and grid.row[at] != grid.row[to]:
                step = DIAGONAL[grid.diagonals][odd]
                odd ^= grid.diagonals is Diagonals.ALTERNATING
            cost += step * 2 if not self.flies and grid.enters_slow(at, to, self.span) else step
        return cost, odd

    def walled(self, path: Sequence[int]) -> bool:
        """Whether it goes through a wall or rock, cuts a corner, or lacks room on the way."""
        steps = self.grid.steps
        return any(all(s[0] != to for s in steps(at, self.span)) for at, to in pairwise(path))

    def barred(self, path: Sequence[int]) -> bool:
        """Whether it goes through an Enemy."""
        return not self.flies and any(self.meets(at) == BARRED for at in path[1:-1])

    def path_on(self, so_far: Sequence[int], stops: Sequence[int]) -> list[int]:
        """That path, and then the best way through each of the stops.

        Where there is no way, it goes through Enemies; and failing that, straight.
        """
        path, alone = list(so_far), Mover(self.grid, self.span, None, self.flies)
        for stop in stops:
            path = (
                Routes(self, path, goal=stop).path_to(stop)
                or Routes(alone, path, goal=stop).path_to(stop)
                or path + straight(self.grid, path[-1], stop)[1:]
            )
        return path


class Routes:
    """The cheapest ways on from the end of a path, which may be only the square it starts on."""

    def __init__(self, mover: Mover, path: Sequence[int], feet: int = -1, goal: int = -1) -> None:
        """It looks no further than `feet` in all, or than `goal`. A goal may hold an Enemy."""
        self.mover = mover
        self._so_far = list(path)
        # A node is twice its square, plus 1 if the next diagonal is the second of a pair.
        self._from: dict[int, int] = {}
        self._best: dict[int, int] = {}  # The node by which each square is reached.
        self.feet: dict[int, int] = {}  # To each square that it can pass, nearest first.
        self._search(FAR if feet < 0 else beyond(mover.grid, feet), goal)

    def path_to(self, at: int) -> list[int]:
        """With the path that it started from. Empty if there is no way."""
        if at not in self._best:
            return []
        back, node = [], self._best[at]
        while node in self._from:
            back.append(node >> 1)
            node = self._from[node]
        return self._so_far + back[::-1]

    def stops(self) -> dict[int, int]:
        """The feet to each square that it can end on."""
        return {at: feet for at, feet in self.feet.items() if self.mover.can_stop(at)}

    def _search(self, limit: int, goal: int) -> None:
        mover, best, came, reached = self.mover, self._best, self._from, self.feet
        grid, span, walks, crowd = mover.grid, mover.span, not mover.flies, mover.crowd
        diagonal = DIAGONAL[grid.diagonals]
        flips = int(grid.diagonals is Diagonals.ALTERNATING)
        cost, odd = mover.cost_along(self._so_far)
        node = self._so_far[-1] * 2 + odd
        costs, heap = {node: cost}, [(cost, node)]
        while heap:
            cost, node = heappop(heap)
            if cost > costs[node]:
                continue
            if cost >= limit:
                return
            at, odd = node >> 1, node & 1
            feet = feet_of(grid, cost)
            if at not in best or (not odd and feet == reached[at]):
                best[at], reached[at] = node, feet
                if at == goal:
                    limit = min(limit, cost + STEP // 2 * flips)
            for to, slanted, slow in grid.steps(at, span):
                step = diagonal[odd] if slanted else STEP
                total = cost + (step * 2 if slow and walks else step)
                onward = to * 2 + (odd ^ flips if slanted else odd)
                if total < costs.get(onward, FAR):
                    there = crowd[to] if span == 1 else mover.meets(to)
                    if there != BARRED or not walks or to == goal:
                        costs[onward], came[onward] = total, node
                        heappush(heap, (total, onward))


def actions_for(feet: int, speed: int) -> int:
    """One for each Speed or part of it. A move with no Speed is flagged, and counts as one."""
    return -(-feet // speed) if speed else min(feet, 1)


def straight(grid: Grid, at: int, to: int) -> list[int]:
    """The squares along a straight line, both ends among them, whatever is in the way."""
    across, down = grid.column[to] - grid.column[at], grid.row[to] - grid.row[at]
    count = max(abs(across), abs(down), 1)
    steps = range(count + (at != to))
    return [at + _share(down, n, count) * grid.columns + _share(across, n, count) for n in steps]


def pushed(mover: Mover, at: int, source: int, source_span: int, feet: int) -> list[int]:
    """Its path straight away from the source, up to a wall or a creature. It starts with `at`."""
    grid, span, path = mover.grid, mover.span, [at]
    across = 2 * (grid.column[at] - grid.column[source]) + span - source_span
    down = 2 * (grid.row[at] - grid.row[source]) + span - source_span
    count = max(abs(across), abs(down))
    while count:
        column = grid.column[at] + _share(across, len(path), count)
        row = grid.row[at] + _share(down, len(path), count)
        to = grid.index((column, row), span)
        if grid.square(to) != (column, row) or grid.distance(at, 1, to, 1) > feet:
            break
        if mover.walled((path[-1], to)) or mover.meets(to) != FREE:
            break
        path.append(to)
    return path


def _share(whole: int, part: int, count: int) -> int:
    """Rounded alike in every direction."""
    size = (2 * abs(whole) * part + count) // (2 * count)
    return size if whole > 0 else -size


def beyond(grid: Grid, feet: int) -> int:
    """The least cost that is more than so many feet."""
    return feet // grid.feet * STEP + STEP // 2


def feet_of(grid: Grid, cost: int) -> int:
    return (cost + STEP // 2) // STEP * grid.feet
