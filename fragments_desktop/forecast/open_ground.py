"""Bare ground with edges, for a forecast that has a distance and no map."""

from collections.abc import Sequence
from math import isqrt

from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.layout import MAX_SIDE, Layout, Square
from fragments_desktop.rules.space.grid import span_of
from fragments_desktop.rules.terms import Side, Size

FEET = 5
ROOM = 60 // FEET  # Its width, and its depth behind each front rank. A crowd gets more.


def open_ground(
    pieces: Sequence[tuple[Side, Size]], apart: int, rules: HouseRules
) -> tuple[Layout, list[Square]]:
    """With the place of each. The sides stand in ranks, the party to the west."""
    spans = [span_of(size, rules, FEET) for _, size in pieces]
    rows = min(max(ROOM, 2 * isqrt(sum(span * span for span in spans)), *spans), MAX_SIDE)
    spots: dict[int, Square] = {}  # How far behind the front each is, and its row.
    for side in Side:
        waiting, behind = [n for n, piece in enumerate(pieces) if piece[0] is side], 0
        while waiting:
            rank, width = list[tuple[int, int]](), 0
            while waiting and (not rank or width + spans[waiting[0]] <= rows):
                rank.append((waiting[0], width))
                width += spans[waiting.pop(0)]
            spots |= {n: (behind, max(rows - width, 0) // 2 + row) for n, row in rank}
            behind += max(spans[n] for n, _ in rank)
    depth = max(ROOM, *(behind + spans[n] for n, (behind, _) in spots.items()))
    gap = max(round(apart / FEET), 1)
    places = [
        (depth + 1 - behind - spans[n] if side is Side.PARTY else depth + gap + behind, row)
        for n, (side, _) in enumerate(pieces)
        for behind, row in [spots[n]]
    ]
    return Layout(columns=min(2 * depth + gap + 1, MAX_SIDE), rows=rows, feet=FEET), places
