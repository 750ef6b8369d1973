"""A map for the table: tiles at one inch to a square, and a key to how they join."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import product
from math import ceil

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.words import counted
from fragments_desktop.drawing.extent import drawn_area, drawn_parts
from fragments_desktop.drawing.inks import Inks
from fragments_desktop.exchange.tables.worksheet import column_letters
from fragments_desktop.printing.marks import (
    ACCENT,
    INK,
    Face,
    MapPart,
    Mark,
    Page,
    Placed,
    Shape,
    Style,
    Words,
    box,
    stacked,
)
from fragments_desktop.printing.page_setup import INCH, PageSetup
from fragments_desktop.printing.parts import heading
from fragments_desktop.printing.phrases import dotted
from fragments_desktop.printing.text import (
    BODY,
    FINE,
    STRONG,
    centered,
    fitted,
    flush_right,
    paragraphs,
    shortened,
    width_of,
)

_TRIM_GAP, _TRIM_LENGTH = 3, 9
_KEY_GAP = 26
_LEAST_KEY = 140  # Each way, for the key to share the last tile's page.
_HOW = (
    "Print at 100%, or Actual size: a square is one inch. Cut each tile along its trim marks, "
    "and join the tiles as they are shown here."
)


class Tiling(Struct, frozen=True):
    """Where the cuts are, in squares, from one edge of what is drawn to the other."""

    across: tuple[float, ...]
    down: tuple[float, ...]
    turned: bool  # The paper is on its side.
    room: tuple[float, float]  # Inside the margins, in points.
    places: tuple[tuple[int, int], ...] = ()  # The column and row of each tile, in reading order.

    def covering(self, parts: Sequence[QRectF]) -> "Tiling":
        """With a tile only where there is one of those to print."""
        found: set[tuple[int, int]] = set()
        for part in parts:
            rows = _reached(self.down, part.top(), part.bottom())
            found.update(product(rows, _reached(self.across, part.left(), part.right())))
        return replace(self, places=tuple((column, row) for row, column in sorted(found)))

    def area(self, column: int, row: int) -> tuple[float, float, float, float]:
        left, top = self.across[column], self.down[row]
        return left, top, self.across[column + 1] - left, self.down[row + 1] - top

    @property
    def spare(self) -> tuple[float, float, float, float] | None:
        """Room for the key beside or below the last tile."""
        width, height = self.room
        x, y = (side * INCH + _KEY_GAP for side in self.area(*self.places[-1])[2:])
        best = max((x, 0, width - x, height), (0, y, width, height - y), key=lambda r: min(r[2:]))
        return best if min(best[2:]) >= _LEAST_KEY else None

    @property
    def pages(self) -> int:
        tiles = len(self.places)
        return tiles + (tiles > 1 and not self.spare)


def tiling(shown: Map, setup: PageSetup) -> Tiling:
    """On the fewest pages. Where that costs no page, cuts follow the grid and paper is upright."""
    upright = setup.width - 2 * setup.margin, setup.height - 2 * setup.margin
    area, parts = drawn_area(shown, players=True), drawn_parts(shown, players=True)
    choices = []
    for whole, turned in product(product((True, False), repeat=2), (False, True)):
        width, height = upright[::-1] if turned else upright
        across = _cuts(area.x(), area.width(), width, whole[0])
        down = _cuts(area.y(), area.height(), height, whole[1])
        choices.append(Tiling(across, down, turned, (width, height)).covering(parts))
    return min(choices, key=lambda each: (each.pages, len(each.places)))


def map_tiles(shown: Map, picture: Picture | None, inks: Inks, setup: PageSetup) -> list[Page]:
    """As the players may see it."""
    cut = tiling(shown, setup)
    sheets = [_tile(shown, picture, inks, cut, *place) for place in cut.places]
    if len(sheets) > 1:
        x, y, width, height = cut.spare or (0, 0, *cut.room)
        key = Placed(x, y, _key(shown, picture, inks, cut, width, height))
        if cut.spare:
            sheets[-1].append(key)
        else:
            sheets.append([key])
    x = setup.width - setup.margin if cut.turned else setup.margin
    # Each is a first page, so that a two-sided printer leaves its back blank.
    return [
        Page((Placed(x, setup.margin, tuple(each), cut.turned),), shown.name, 1) for each in sheets
    ]


def _cuts(first: int, squares: int, room: float, whole: bool) -> tuple[float, ...]:
    step = room // INCH if whole else room / INCH
    return (*(first + step * index for index in range(ceil(squares / step))), first + squares)


def _reached(cuts: tuple[float, ...], start: float, end: float) -> range:
    """The tiles, between those cuts, that the stretch lies on."""
    return range(max(bisect_right(cuts, start) - 1, 0), min(bisect_left(cuts, end), len(cuts) - 1))


def _name(column: int, row: int) -> str:
    return f"{column_letters(column)}{row + 1}"


def _tile(
    shown: Map, picture: Picture | None, inks: Inks, cut: Tiling, column: int, row: int
) -> list[Mark]:
    """Its words are in the margin, so that they cost the map no room."""
    area, places = cut.area(column, row), cut.places
    width, height = area[2] * INCH, area[3] * INCH
    marks: list[Mark] = [MapPart(shown, picture, inks, area, INCH, players=True)]
    for (x, outward), (y, downward) in product(((0, -1), (width, 1)), ((0, -1), (height, 1))):
        ends = (_TRIM_GAP, _TRIM_GAP + _TRIM_LENGTH)
        marks.append(Shape(tuple((x + outward * end, y) for end in ends), INK))
        marks.append(Shape(tuple((x, y + downward * end) for end in ends), INK))

    neighbours = (
        f"{_name(column + right, row + down)} {side}"
        for right, down, side in (
            (0, -1, "above"),
            (-1, 0, "left"),
            (1, 0, "right"),
            (0, 1, "below"),
        )
        if (column + right, row + down) in places
    )
    joins = ", ".join(neighbours)
    note = dotted(f"Joins {joins}" * bool(joins), "At 100%, a square is one inch")
    # Both keep clear of the trim mark at the tile's right edge.
    aside = flush_right(cut.room[0] - 6, -5, note, FINE)
    if aside.x - 6 < width:
        aside = flush_right(width - 6, -5, note, FINE)
    left, right = (width + 6, aside.x) if width < 2 * INCH else (6, min(width, aside.x))
    title = f"{_name(column, row)} · {shown.name}" if joins else shown.name
    return [*marks, Words(left, -5, shortened(title, STRONG, right - left - 6), STRONG), aside]


def _key(
    shown: Map, picture: Picture | None, inks: Inks, cut: Tiling, width: float, height: float
) -> tuple[Mark, ...]:
    column, row = cut.across[0], cut.down[0]
    columns, rows = cut.across[-1] - column, cut.down[-1] - row
    size = f"{shortened(shown.name, BODY, width)}: {counted(len(cut.places), 'tile')}."
    top = stacked(
        [heading("Assembly key", width), *paragraphs([[(size, BODY), (_HOW, BODY)]], width)]
    )
    y = top.height + 8
    square = min(width / columns, (height - y) / rows, INCH / 3)
    marks: list[Mark] = [
        MapPart(shown, picture, inks, (column, row, columns, rows), square, players=True, ppi=80)
    ]
    names: list[Mark] = []
    for place in cut.places:
        left, above, across, down = (side * square for side in cut.area(*place))
        left, above = left - column * square, above - row * square
        marks.append(Shape(box(left, above, across, down).points, ACCENT, 1.2))
        name = _name(*place)
        style = fitted(name, Style(10, Face.STRONG), (cut.across[1] - column) * square - 5)
        x, middle, half = left + across / 2, above + down / 2, width_of(name, style) / 2 + 2
        names.append(
            box(x - half, middle - style.size * 0.6, 2 * half, style.size * 1.2, "#ffffff")
        )
        names.append(centered(x, middle + style.size * 0.36, name, style))
    return top.at(0, 0), Placed(0, y, (*marks, *names))
