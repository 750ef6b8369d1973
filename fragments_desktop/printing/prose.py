"""Sets a note's blocks in type: headings, lists, tables, pictures and boxes."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.pictures import picture_size
from fragments_desktop.markup import blocks as text
from fragments_desktop.markup.blocks import Kind, Look, Run, Runs
from fragments_desktop.printing.marks import (
    ACCENT,
    INK,
    MUTED,
    OUTLINE,
    SECRET,
    SECRET_WASH,
    WASH,
    Block,
    Face,
    Illustration,
    Mark,
    Shape,
    Style,
    Words,
    box,
    diamond,
    height_of,
    kept,
    rule,
    stacked,
    together,
)
from fragments_desktop.printing.parts import CELL_GAP, Table
from fragments_desktop.printing.text import LEADING, Span, flush_right, unbroken, width_of, wrap

_GREY, _HIGHLIGHT = "#f0f0f0", "#fff3a8"
_HEADINGS = (1.9, 1.55, 1.25)  # Times the size of the text. Deeper ones are merely bold.
_BOXES = {  # The colours of its edge and of its ground.
    Kind.READ_ALOUD: (ACCENT, WASH),
    Kind.ASIDE: (OUTLINE, _GREY),
    Kind.SECRET: (SECRET, SECRET_WASH),
}
_SHIFTS = {"center": 0.5, "right": 1.0}
_NARROWEST = 90  # Text is indented no further than leaves this.
_LEAST_CELL = 48
_WHOLE = 170  # A box or a table up to this tall stays in one column.
_POINTS_A_PIXEL = 0.75


class Typesetter(Struct, frozen=True):
    """It prints all that it is given, so a handout's blocks must come from `for_players`."""

    picture: Callable[[text.Image], Picture | None]
    size: float
    tallest: float  # Of a picture.
    for_gm: bool = True  # Only the GM is told the name of a picture that is missing.
    hang: float = 0

    def set(self, blocks: text.Blocks, width: float) -> list[Block]:
        return [strip for block in blocks for strip in self._block(block, width)]

    def needs(self, table: text.Table) -> float:
        """The width in which it would not be cramped."""
        return sum(min(most, max(least, 80)) for least, most in self._extents(table))

    def _block(self, block: text.Block, width: float) -> list[Block]:
        gap = self.size * 0.6
        match block:
            case text.Heading():
                return self._heading(block, width) + self._pictures_in([block.runs], width)
            case text.Paragraph():
                lines = self._lines(block.runs, Style(self.size), width, hang=self.hang)
                return unbroken(lines, gap)
            case text.Code():
                runs = tuple(replace(run, look=run.look & ~Look.CODE) for run in block.runs)
                lines = self._lines(runs, Style(self.size - 0.5), width - 2 * self._pad(width))
                return self._boxed(unbroken(lines, 0), width, _GREY, _GREY)
            case text.Rule():
                middle = width / 2
                marks = (rule(middle - 45, middle + 45, 5, ACCENT), diamond(middle, 5, 2.2))
                return [Block(10, marks, gap)]
            case text.Image():
                return self._illustration(block, width)
            case text.Items():
                return self._items(block, width)
            case text.Table():
                cells = [cell for row in (block.head, *block.rows) for cell in row]
                tables = (self._table(part, width) for part in _parts(block, width))
                return [row for table in tables for row in table] + self._pictures_in(cells, width)
            case text.Box():
                return self._box(block, width)

    def _lines(
        self, runs: Runs, style: Style, width: float, *, align: str = "", hang: float = 0
    ) -> list[Block]:
        blocks = []
        for line in wrap([_span(run, style) for run in runs], width, hang, verbatim=True):
            shift = 0.0
            if line and align in _SHIFTS:
                end = max(each.x + width_of(each.text.rstrip(), each.style) for each in line)
                shift = (width - end) * _SHIFTS[align]
            words = [replace(each, x=each.x + shift, y=style.size) for each in line]
            blocks.append(Block(style.size * LEADING, (*_adornments(words), *words)))
        return blocks

    def _heading(self, heading: text.Heading, width: float) -> list[Block]:
        if heading.level > len(_HEADINGS):
            style = Style(self.size, Face.STRONG, ACCENT)
        else:
            style = Style(round(self.size * _HEADINGS[heading.level - 1], 1), Face.DISPLAY, ACCENT)
        lines = self._lines(heading.runs, style, width)
        if lines and heading.level < len(_HEADINGS):
            lines.append(Block(1, (rule(0, width, 0, ACCENT, 0.6),)))
        return kept(unbroken(lines, self.size * 1.2))

    def _items(self, items: text.Items, width: float) -> list[Block]:
        size, style = self.size, Style(self.size, Face.STRONG, ACCENT)
        last = f"{(items.start or 0) + len(items.items)}. "
        lead = 0 if items.start is None else width_of(last, style) + 2
        blocks: list[Block] = []
        for number, item in enumerate(items.items, start=items.start or 0):
            signs: list[Mark] = []
            indent = lead + size * 1.5 * (item.ticked is not None or not lead)
            if lead:
                signs.append(flush_right(lead - 2, size, f"{number}. ", style))
            if item.ticked is not None:
                signs += _tick_box(lead + 0.5, size, item.ticked)
            elif not lead:
                signs.append(diamond(size * 0.45, size * 0.66, size * 0.17))
            if width - indent < _NARROWEST:
                signs, indent = [], 0
            inner = replace(self, hang=0).set(item.blocks, width - indent)
            first, *rest = (_moved(each, indent) for each in inner or [Block(size * LEADING)])
            gap = size * (0.3 if blocks or indent == 0 else 0.45)
            blocks += [replace(first, marks=(*signs, *first.marks), gap=gap), *rest]
        return blocks

    def _extents(self, table: text.Table) -> list[tuple[float, float]]:
        """For each column, the width of its longest word and of its longest cell."""
        style, extents = Style(self.size - 0.5, Face.STRONG), []
        for column in zip(table.head, *table.rows, strict=True):
            cells = ["".join(_span(run, style)[0] for run in cell) for cell in column]
            word = max((word for cell in cells for word in cell.split()), key=len, default="")
            most = max(width_of(cell[:200], style) for cell in cells)
            least = min(width_of(word[:20], style), most)
            extents.append((least + CELL_GAP + 4, most + CELL_GAP + 4))
        return extents

    def _table(self, table: text.Table, width: float) -> list[Block]:
        extents = self._extents(table)
        spare = width - sum(least for least, _ in extents)
        wanted = sum(most - least for least, most in extents)
        share = min(max(spare, 0) / wanted, 1) if wanted else 0
        grid = Table([least + (most - least) * share for least, most in extents], width)
        size = self.size - 0.5

        def row(cells: Sequence[Runs], style: Style, color: str) -> list[Block]:
            columns = [
                self._lines(cell, style, room, align=align)
                for cell, room, align in zip(cells, grid.rooms, table.aligns, strict=True)
            ]
            return grid.row_of_lines(columns, size, color=color)

        head = row(table.head, Style(size, Face.STRONG, ACCENT), ACCENT)
        again = stacked(head) if len(head) == 1 else None
        body = [
            replace(strip, resume=again)
            for cells in table.rows
            for strip in row(cells, Style(size), "#cccccc")
        ]
        if again and body:
            head = kept(head)
        return together([replace(head[0], gap=self.size * 0.6), *head[1:], *body], _WHOLE)

    def _illustration(self, image: text.Image, width: float) -> list[Block]:
        picture, gap = self.picture(image), self.size * 0.8
        small = Style(self.size - 1, Face.ITALIC, MUTED)
        caption = self._lines((Run(image.caption),), small, width, align="center")
        if picture is None or (pixels := picture_size(picture)).isEmpty():
            missing = (Run(f"The picture “{image.source}” is missing."),)
            return unbroken(self._lines(missing, small, width) * self.for_gm + caption, gap)
        ratio = pixels.height() / pixels.width()
        across = min(width, (image.width or pixels.width()) * _POINTS_A_PIXEL, self.tallest / ratio)
        mark = Illustration(picture, (width - across) / 2, across, across * ratio)
        return [Block(mark.height + 2, (mark,), gap, keep=bool(caption)), *caption]

    def _pictures_in(self, lines: Sequence[Runs], width: float) -> list[Block]:
        """Those of a heading or of a table's cells follow it."""
        found = (run.means for runs in lines for run in runs)
        return self.set(tuple(each for each in found if isinstance(each, text.Image)), width)

    def _box(self, quoted: text.Box, width: float) -> list[Block]:
        edge, ground = _BOXES[quoted.kind]
        room, style = width - 2 * self._pad(width), Style(self.size, Face.STRONG, edge)
        title = self._lines(quoted.title, style, room)
        inner = replace(self, hang=0).set(quoted.blocks, room)
        if quoted.kind is Kind.SECRET:
            # In words, which a greyscale printer keeps, and again wherever it carries on.
            warn = partial(self._lines, style=replace(style, size=self.size - 2), width=room)
            again = warn((Run("SECRET, CONTINUED"),))
            inner = [replace(b, resume=stacked([*again, *filter(None, [b.resume])])) for b in inner]
            title = warn((Run("SECRET · FOR THE GM ONLY"),)) + title
        if title and inner:
            title, inner[0] = kept(title), replace(inner[0], gap=2)
        return self._boxed(title + inner, width, edge, ground)

    def _pad(self, width: float) -> float:
        return self.size * 0.9 * (width > _NARROWEST)

    def _boxed(self, inner: list[Block], width: float, edge: str, ground: str) -> list[Block]:
        """Each strip has its own piece of the box, so that the box can be cut between any two."""

        def piece(block: Block, above: float, below: float = 0) -> Block:
            height = above + block.height + below
            bar = Shape(((0.7, -0.5), (0.7, height + 0.25)), edge, 2)
            marks = (box(0, 0, width, height, ground), bar, block.at(self._pad(width), above))
            return Block(height, marks, 0, block.keep, block.resume and piece(block.resume, 3))

        pad, last = self.size * 0.55, len(inner) - 1
        pieces = [
            piece(block, block.gap if index else pad, pad * (index == last))
            for index, block in enumerate(inner)
        ]
        if pieces:
            pieces[0] = replace(pieces[0], gap=self.size * 0.8, resume=None)
        return together(pieces, _WHOLE) if height_of(pieces) else []


def _span(run: Run, style: Style) -> Span:
    look, means = run.look, run.means
    if Look.REMARK in look:
        remark = Style(style.size, Face.ITALIC, SECRET, ground=SECRET_WASH)
        return f"[GM: {run.text}]", remark
    if isinstance(means, text.Image):
        return "", style
    words = run.text
    if isinstance(means, text.Address) and means.text != words:
        words += f" ({means.text})"  # Paper cannot show it on hover.
    named = means is not None and not isinstance(means, text.Address)
    face = style.face
    if face is Face.REGULAR and (named or Look.BOLD in look):
        face = Face.STRONG
    elif face is not Face.DISPLAY and Look.ITALIC in look:
        face = Face.ITALIC
    color = ACCENT if isinstance(means, text.Link) and style.color == INK else style.color
    ground = _HIGHLIGHT if Look.MARKED in look else _GREY if Look.CODE in look else ""
    return words, Style(style.size, face, color, ground, Look.STRUCK in look)


def _adornments(line: Sequence[Words]) -> Iterator[Shape]:
    for words in line:
        style = words.style
        if style.ground or style.struck:
            width = width_of(words.text.rstrip(), style)
            if style.ground:
                yield box(words.x, style.size * 0.12, width, style.size * 1.12, style.ground)
            if style.struck:
                yield rule(words.x, words.x + width, style.size * 0.7, style.color, 0.6)


def _tick_box(x: float, size: float, ticked: bool) -> list[Mark]:
    top, side = size * 0.24, size * 0.82
    a, b, c = ((x + side * p, top + side * q) for p, q in ((0.2, 0.5), (0.42, 0.8), (0.85, 0.2)))
    return [box(x, top, side, side), *[Shape((a, b), INK, 0.9), Shape((b, c), INK, 0.9)] * ticked]


def _moved(block: Block, x: float) -> Block:
    return replace(block, marks=(block.at(x, 0),), resume=block.resume and _moved(block.resume, x))


def _parts(table: text.Table, width: float) -> Iterator[text.Table]:
    """One with more columns than fit comes in several, each led by the first column."""
    most = max(int(width / _LEAST_CELL) - 1, 1)
    for start in range(1, max(len(table.head), 2), most):
        cut = slice(start, start + most)
        head, *rows = ((row[0], *row[cut]) for row in (table.head, *table.rows))
        yield text.Table(head, tuple(rows), (table.aligns[0], *table.aligns[cut]))
