"""Turns a set of squares into one shape with soft corners."""

from collections import defaultdict
from collections.abc import Container, Set

from PySide6.QtGui import QPainterPath

from fragments_desktop.rules.layout import Square


def outline(squares: Set[Square], sharp: Container[Square] = ()) -> QPainterPath:
    """Corners are rounded, so that steps read as a slope, except at the points in `sharp`."""
    onward: dict[Square, list[Square]] = defaultdict(list)
    for x, y in sorted(squares):
        if (x, y - 1) not in squares:
            onward[x, y].append((x + 1, y))
        if (x + 1, y) not in squares:
            onward[x + 1, y].append((x + 1, y + 1))
        if (x, y + 1) not in squares:
            onward[x + 1, y + 1].append((x, y + 1))
        if (x - 1, y) not in squares:
            onward[x, y + 1].append((x, y))
    path = QPainterPath()
    for start, ways in onward.items():
        if ways:
            _add_loop(path, _follow(onward, start), sharp)
    return path


def _follow(onward: dict[Square, list[Square]], start: Square) -> list[Square]:
    loop = [start]
    here = onward[start].pop()
    while here != start:
        ways, (x, y) = onward[here], here
        # Where two squares touch only at a corner, a right turn keeps them apart.
        right = (x - (y - loop[-1][1]), y + (x - loop[-1][0]))
        loop.append(here)
        here = ways.pop(ways.index(right) if right in ways else -1)
    return loop


def _add_loop(path: QPainterPath, loop: list[Square], sharp: Container[Square]) -> None:
    path.moveTo((loop[-1][0] + loop[0][0]) / 2, (loop[-1][1] + loop[0][1]) / 2)
    for index, (x, y) in enumerate(loop):
        before, after = loop[index - 1], loop[(index + 1) % len(loop)]
        if before[0] == after[0] or before[1] == after[1]:
            continue
        if (x, y) in sharp:
            path.lineTo(x, y)
        else:
            path.lineTo((before[0] + x) / 2, (before[1] + y) / 2)
            path.quadTo(x, y, (after[0] + x) / 2, (after[1] + y) / 2)
    path.closeSubpath()
