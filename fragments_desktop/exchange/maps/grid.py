"""How many squares a plain picture is across and down."""

import math
import re
from typing import NamedTuple

from fragments_desktop.rules.layout import MAX_SIDE

_SQUARES = re.compile(r"(?<!\d)(\d{1,3})[ _]?[x×х][ _]?(\d{1,3})(?!\d| ?px)", re.IGNORECASE)
_PIXELS = re.compile(r"(?<![\dx×])(\d{2,3})[ _-]?(?:ppi|dpi|ppg|pps|px)(?![a-z])", re.IGNORECASE)
_USUAL_PIXELS = (70, 100, 140, 72, 128, 150, 200, 256, 300, 50, 64)
_USUAL_SQUARES = 30  # Along the longer side.
_MOST_STRETCH = 1.15


class Grid(NamedTuple):
    across: float
    down: float
    guessed: bool = False


def whole_squares(length: float) -> int:
    """A sliver that is left by rounding gets no square of its own."""
    return max(1, math.ceil(length - 0.05))


def grid_of(name: str, width: int, height: int) -> Grid:
    """From a file's name, such as “Crypt 30x20” or “crypt_140ppi”, and its pixels."""
    for across, down in (map(int, pair) for pair in _SQUARES.findall(name)):
        if min(across, down) >= 1 and max(across, down) <= MAX_SIDE:
            # Map makers do not agree on which side comes first.
            stretch, *sides = min(
                (abs(math.log(width / a * d / height)), a, d)
                for a, d in ((across, down), (down, across))
            )
            if stretch <= math.log(_MOST_STRETCH):
                return Grid(sides[0], sides[1])
    longer = max(width, height)
    for pixels in map(int, _PIXELS.findall(name)):
        if pixels and 1 <= longer / pixels <= MAX_SIDE:
            return Grid(width / pixels, height / pixels)
    even: list[float] = [
        pixels
        for pixels in _USUAL_PIXELS
        if width % pixels == height % pixels == 0 and 8 <= longer / pixels <= 100
    ]
    square = min(
        even or [longer / _USUAL_SQUARES],
        key=lambda pixels: (pixels < 70, abs(math.log(longer / pixels / _USUAL_SQUARES))),
    )
    return Grid(width / square, height / square, guessed=True)
