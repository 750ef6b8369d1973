"""Pours blocks into columns and pages, and gives each page its head and foot."""

from collections.abc import Sequence

from fragments_desktop.printing.marks import (
    ACCENT,
    Block,
    Face,
    Mark,
    Page,
    Placed,
    Style,
    Words,
    height_of,
    rule,
)
from fragments_desktop.printing.page_setup import PageSetup
from fragments_desktop.printing.parts import PENCIL_LINE, heading, pencil_lines
from fragments_desktop.printing.text import (
    ASIDE,
    CAPTION,
    FINE,
    fitted,
    flush_right,
    shortened,
    width_of,
)

GUTTER = 18
_HEAD = 28
_FOOT = 26
_RECAP = 9
_RUNNING_TITLE = Style(13, Face.DISPLAY)


class Flow:
    """The pages of one sheet. Later pages repeat its title."""

    def __init__(self, setup: PageSetup, title: str, recap: str = "", *, inset: float = 0) -> None:
        """`recap` is a line for the foot of every page. `inset` widens the side margins."""
        self._left = setup.margin + inset
        self.width = setup.width - 2 * self._left
        self.running_title = title
        self._margin = setup.margin
        self._bottom = setup.height - 2 * setup.margin - _FOOT - _RECAP * bool(recap)
        self._recap = recap
        self._title = title
        self._pages: list[list[Mark]] = [[]]
        self._y = 0.0
        self._last_corner = (0.0, 0.0)  # Where the last column left off.

    @property
    def room(self) -> float:
        """What is left of this page."""
        return self._bottom - self._y

    @property
    def column_height(self) -> float:
        """On a later page."""
        return self._bottom - _HEAD

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def column_width(self, columns: int = 2) -> float:
        return (self.width - GUTTER * (columns - 1)) / columns

    def add(self, blocks: Sequence[Block], columns: int = 1) -> None:
        """Below what is there. The columns of the last page come out as level as they can."""
        if blocks and self._y > _HEAD:
            self._y += blocks[0].gap
        start = 0
        while start < len(blocks):
            ends = _column_ends(blocks, start, self.room, columns)
            if ends[-1] == len(blocks):
                ends = _level_ends(blocks, start, self.room, columns)
            elif ends[-1] == start and self._y <= _HEAD:
                ends = [start + 1]  # Kept together, they fit no page.
            top = self._y
            for column, end in enumerate(ends):
                self._place(blocks[start:end], column * (self.column_width(columns) + GUTTER), top)
                start = end
            if start < len(blocks):
                self.new_page()

    def holds(self, blocks: Sequence[Block], columns: int) -> bool:
        """Whether they would all fit on this page."""
        room = self.room - (blocks[0].gap if blocks else 0)
        return _column_ends(blocks, 0, room, columns)[-1] == len(blocks)

    def add_pencil_lines(self) -> None:
        """In what is left of the page: across it, or down a short last column if that is more."""
        x, y = self._last_corner
        if (self.width - x) * (self._bottom - y) <= self.width * self.room:
            x, y = 0, self._y
        top = heading("At the table", self.width - x)
        y += top.gap
        count = int((self._bottom - y - top.height - 6) // PENCIL_LINE)
        if count >= 2:
            self._place([top, *pencil_lines(count, self.width - x)], x, y)

    def add_running_head(self, aside: str) -> None:
        """The title in small. A first page that must hold a full column starts with this too."""
        title = shortened(self.running_title, _RUNNING_TITLE, self.width - 60)
        x = width_of(title, _RUNNING_TITLE) + 6
        self._pages[-1] += [
            Words(0, 13, title, _RUNNING_TITLE),
            Words(x, 13, shortened(aside, ASIDE, self.width - x), ASIDE),
            rule(0, self.width, 19, ACCENT, 1),
        ]
        self._y = _HEAD

    def new_page(self, *, headed: bool = True) -> None:
        self._pages.append([])
        self._y = 0
        if headed:
            self.add_running_head("continued")

    def pages(self, source: str, key: str, creature: str = "") -> list[Page]:
        """`source` says what the pages belong to, and `key` what the signs on them mean."""
        pages, y = [], self._bottom + _FOOT + _RECAP * bool(self._recap)
        recap = Words(0, y - 20.5, self._recap, fitted(self._recap, FINE, self.width))
        for number, marks in enumerate(self._pages, start=1):
            count = flush_right(self.width, y - 2, f"Page {number} of {self.page_count}", CAPTION)
            foot = (
                rule(0, self.width, self._bottom + 5),
                recap,
                Words(0, y - 11.5, key, FINE),
                Words(0, y - 2, shortened(source, CAPTION, count.x - GUTTER), CAPTION),
                count,
            )
            content = Placed(self._left, self._margin, (*marks, *foot))
            pages.append(Page((content,), self._title, number, creature))
        return pages

    def _place(self, blocks: Sequence[Block], x: float, y: float) -> None:
        if blocks and blocks[0].resume:
            self._pages[-1].append(blocks[0].resume.at(x, y))
            y += blocks[0].resume.height
        for index, block in enumerate(blocks):
            y += block.gap if index else 0
            self._pages[-1].append(block.at(x, y))
            y += block.height
        self._y = max(self._y, y)
        self._last_corner = (x, y if blocks else y - 8)  # An empty column needs no gap.


def _column_ends(blocks: Sequence[Block], start: int, room: float, columns: int) -> list[int]:
    ends = []
    for _ in range(columns):
        start = _column_end(blocks, start, room)
        ends.append(start)
    return ends


def _column_end(blocks: Sequence[Block], start: int, room: float) -> int:
    end = start
    for index in range(start, len(blocks)):
        block = blocks[index]
        above = block.gap if index > start else block.resume.height if block.resume else 0
        room -= above + block.height
        if room < 0:
            break
        if not block.keep or index == len(blocks) - 1:
            end = index + 1
    return end


def _level_ends(blocks: Sequence[Block], start: int, room: float, columns: int) -> list[int]:
    """With the shortest columns that still hold everything."""
    height = height_of(blocks[start:]) / columns
    while (ends := _column_ends(blocks, start, min(height, room), columns))[-1] < len(blocks):
        height += 4
    return ends
