"""The pieces that give every kind of page the same look."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.printing.marks import (
    ACCENT,
    FAINT,
    MUTED,
    OUTLINE,
    WASH,
    Block,
    Face,
    Mark,
    Shape,
    Style,
    Words,
    diamond,
    plate,
    rule,
    stacked,
    together,
)
from fragments_desktop.printing.text import (
    ASIDE,
    CAPTION,
    FINE,
    HEADING,
    LEADING,
    Span,
    fitted,
    flush_right,
    lines_of,
    one_line,
    width_of,
)

TILE_HEIGHT = 38
TILE_GAP = 6
PENCIL_LINE = 17
CELL_GAP = 6

_TITLE = Style(27, Face.DISPLAY)
_SUBTITLE = Style(9.5, color=MUTED)
_KICKER = Style(7, Face.STRONG, ACCENT)
_FIGURE = Style(19, Face.STRONG)
_LABEL = Style(8.5, Face.STRONG)
_ASCENT = 0.76
_LEAST_NOTE_SIZE = 5.5
_MOST_UNCUT_LINES = 12

Cell = Sequence[Span]


def masthead(kind: str, title: str, subtitle: str, width: float) -> Block:
    """The top of a first page. With no title, there is room to write one."""
    style = fitted(one_line(title), _TITLE, width, least=15)
    to_write = (Words(0, 27, "Name", _SUBTITLE), rule(30, width, 28, MUTED))
    name = lines_of([(one_line(title), style)], width) or [Block(_TITLE.size * LEADING, to_write)]
    body = stacked([*name, *lines_of([(subtitle, _SUBTITLE)], width)])
    y = 8 + body.height + 6
    shards = (
        Shape(((0, 8), (3.5, 0), (5.5, 6)), ACCENT, 0.3, ACCENT),
        Shape(((5.5, 1), (11, 2.5), (7.3, 6)), ACCENT, 0.3, ACCENT),
        Shape(((4, 8.2), (10.5, 5.6), (9.5, 8.6)), ACCENT, 0.3, ACCENT),
    )
    marks = (
        *shards,
        Words(15, 7, f"FRAGMENTS DESKTOP · {kind.upper()}", _KICKER),
        body.at(0, 8),
        rule(0, width, y, ACCENT, 1.5),
        rule(0, width, y + 2.5, ACCENT),
    )
    return Block(y + 3, marks)


def heading(text: str, width: float, note: str = "") -> Block:
    marks: list[Mark] = [Words(0, 11.5, text, HEADING)]
    left, right = width_of(text, HEADING) + 7, width
    if note:
        marks.append(words := flush_right(width, 10.8, note, fitted(note, ASIDE, width - left)))
        right = words.x - 5
    if right > left:
        marks += [diamond(left + 1, 8, 1.6), rule(left, right, 8, ACCENT, 0.5)]
    return Block(15, tuple(marks), gap=10, keep=True)


def section(
    title: str, blocks: Sequence[Block], width: float, note: str = "", whole: float = 110
) -> list[Block]:
    """Nothing, if nothing goes under the heading. Up to `whole` tall, it stays in one column."""
    if not blocks:
        return []
    again = replace(heading(title, width, "continued"), height=18)
    body = [
        replace(block, resume=stacked([again, block.resume]) if block.resume else again)
        for block in blocks
    ]
    return together([heading(title, width, note), *body], whole)


def pencil_lines(count: int, width: float) -> list[Block]:
    return [Block(PENCIL_LINE, (rule(0, width, PENCIL_LINE),))] * count


class Tile(Struct, frozen=True):
    """A boxed figure."""

    label: str
    figure: str = ""  # Blank leaves room for a pencil.
    note: str = ""  # Left out if it is too long.
    most: float = 22  # The figure's size is no more than this.

    def block(self, width: float, *, bold: bool = False) -> Block:
        frame = plate(width, TILE_HEIGHT, ACCENT, WASH) if bold else plate(width, TILE_HEIGHT)
        return Block(TILE_HEIGHT, (frame, *self.words(width, bold=bold)))

    def styles(self, width: float, *, bold: bool = False) -> tuple[Style, Style]:
        """The label's and the figure's."""
        label = fitted(self.label, replace(_LABEL, size=11) if bold else _LABEL, width * 0.62)
        room = width - 22 - width_of(self.label, label)
        size = self.most if bold else min(self.most, _FIGURE.size)
        return label, fitted(self.figure, replace(_FIGURE, size=size), room)

    def words(self, width: float, *, bold: bool = False) -> list[Mark]:
        label, style = self.styles(width, bold=bold)
        # With their tops level and the note well below, PDF readers give label and figure together.
        marks: list[Mark] = [
            Words(8, 10.8 + label.size * _ASCENT, self.label, label),
            flush_right(width - 8, 8.2 + style.size * _ASCENT, self.figure, style),
        ]
        note = fitted(self.note, FINE, width - 15)
        return marks + [Words(8, 32, self.note, note)] * (note.size >= _LEAST_NOTE_SIZE)


def tiles(row: Sequence[Tile], width: float) -> Block:
    """Their figures are of one size, so that none seems to matter more."""
    each = (width + TILE_GAP) / len(row)
    most = min(tile.styles(each - TILE_GAP)[1].size for tile in row)
    row = [replace(tile, most=most) for tile in row]
    marks = (tile.block(each - TILE_GAP).at(index * each, 0) for index, tile in enumerate(row))
    return Block(TILE_HEIGHT, tuple(marks), gap=9)


class Table:
    """Rows whose cells wrap. Its head is repeated wherever it carries on."""

    def __init__(self, shares: Sequence[float], width: float, *, padding: float = 2.5) -> None:
        self.width = width
        self.edges = [0, *accumulate(width * share / sum(shares) for share in shares)]
        self.rooms = [right - left - CELL_GAP for left, right in pairwise(self.edges)]
        self._padding = padding

    def under(self, names: Sequence[str], rows: Iterable[Block]) -> list[Block]:
        return self.under_cells([[(name, CAPTION)] for name in names], rows)

    def under_cells(
        self, cells: Sequence[Cell], rows: Iterable[Block], gap: float = 0
    ) -> list[Block]:
        head = stacked(self.row(cells, padding=2, color=OUTLINE))
        body = [replace(row, resume=head) for row in rows]
        return [replace(head, gap=gap, keep=True), *body] if body else []

    def row(
        self,
        cells: Sequence[Cell],
        *,
        padding: float | None = None,
        color: str = FAINT,
        extras: Iterable[Mark] = (),
    ) -> list[Block]:
        size = max((style.size for cell in cells for _, style in cell), default=8.5)
        lines = [lines_of(c, room, size=size) for c, room in zip(cells, self.rooms, strict=False)]
        return self.row_of_lines(lines, size, padding=padding, color=color, extras=extras)

    def row_of_lines(
        self,
        cells: Sequence[Sequence[Block]],
        size: float,
        *,
        padding: float | None = None,
        color: str = FAINT,
        extras: Iterable[Mark] = (),
    ) -> list[Block]:
        """One block, unless it is so tall that it may have to be cut between lines."""
        padding = self._padding if padding is None else padding
        columns = list(zip(self.edges, cells, strict=False))
        count = max(1, *(len(lines) for _, lines in columns))
        step = count if count <= _MOST_UNCUT_LINES else 1
        blocks = []
        for start in range(0, count, step):
            top, last = (0 if start else padding), start + step >= count
            height = top + step * size * LEADING + padding * last
            marks: list[Mark] = [] if start else [*extras]
            marks += [stacked(lines[start : start + step]).at(x, top) for x, lines in columns]
            marks += [rule(0, self.width, height, color)] * last
            blocks.append(Block(height, tuple(marks)))
        return blocks

    def pencil_rows(self, count: int) -> list[Block]:
        ticks = (Shape(((x - 4, PENCIL_LINE - 4), (x - 4, PENCIL_LINE))) for x in self.edges[1:-1])
        return [Block(PENCIL_LINE, (*ticks, rule(0, self.width, PENCIL_LINE)))] * count
