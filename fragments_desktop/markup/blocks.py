"""A note as it is read: blocks of styled runs. The screen and paper both draw from these."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Flag, StrEnum, auto

from msgspec import Struct

from fragments_desktop.rules.dice import Dice

_NUMBERS = re.compile(
    r"(\d{1,6})\s*(?:(?:[-–—−]|to)\s*(\d{1,6})|(\+|or (?:more|higher))|(or (?:less|lower)))?\.?"
)


class Link(Struct, frozen=True):
    """To something in the campaign. `campaign/links.py` finds what."""

    name: str
    heading: str = ""


class Address(Struct, frozen=True):
    """Of something outside the campaign. It is shown, and never opened."""

    text: str


class CheckCall(Struct, frozen=True):
    skill: str  # Its name.
    dc: int


class Image(Struct, frozen=True):
    """Names one of the campaign's attachments, and never a file."""

    source: str
    caption: str = ""
    width: int = 0  # In pixels, if the writer gave one.

    @property
    def name(self) -> str:
        """For the GM, as a file's name may give something away."""
        return self.caption or self.source.rpartition("/")[2]


class Look(Flag):
    PLAIN = 0
    BOLD = auto()
    ITALIC = auto()
    STRUCK = auto()
    CODE = auto()
    MARKED = auto()
    REMARK = auto()  # The GM's alone.


class Run(Struct, frozen=True):
    text: str  # May break the line.
    look: Look = Look.PLAIN
    means: Link | Address | Dice | CheckCall | Image | None = None


Runs = tuple[Run, ...]


class Heading(Struct, frozen=True):
    level: int
    runs: Runs


class Paragraph(Struct, frozen=True):
    runs: Runs


class Code(Struct, frozen=True):
    runs: Runs


class Rule(Struct, frozen=True):
    pass


class Item(Struct, frozen=True):
    blocks: Blocks
    ticked: bool | None = None  # None with no tick box.
    line: int = 0  # Of its tick box in the text, from 0.


class Items(Struct, frozen=True):
    items: tuple[Item, ...]
    start: int | None = None  # None for bullets.


class Table(Struct, frozen=True):
    head: tuple[Runs, ...]
    rows: tuple[tuple[Runs, ...], ...]
    aligns: tuple[str, ...]  # "left", "center" or "right", for each column.

    @property
    def die(self) -> Dice | None:
        """Of a table to roll on, which has it at the head of its first column."""
        dice = [run.means for run in self.head[0] if isinstance(run.means, Dice)]
        numbered = any(_NUMBERS.fullmatch(words(row[0]).strip()) for row in self.rows)
        return dice[0] if len(dice) == 1 and numbered else None

    def row_for(self, total: int) -> int | None:
        """The row whose first cell is like "3", "3–5", "19+" or "2 or less"."""
        for index, row in enumerate(self.rows):
            if found := _NUMBERS.fullmatch(words(row[0]).strip()):
                first, last = (int(n) or self._nought(n) for n in (found[1], found[2] or found[1]))
                if (first <= total or found[4]) and (total <= last or found[3]):
                    return index
        return None

    def _nought(self, digits: str) -> int:
        """What a face that is marked with noughts counts as."""
        if digits == "00":
            return 100
        return 10 if self.die and str(self.die) in ("d10", "1d10") else 0


class Kind(StrEnum):
    READ_ALOUD = "read-aloud"  # A quotation is one too.
    ASIDE = "aside"
    SECRET = "secret"  # The GM's alone.


class Box(Struct, frozen=True):
    kind: Kind
    title: Runs
    blocks: Blocks


Block = Heading | Paragraph | Code | Rule | Image | Items | Table | Box
Blocks = tuple[Block, ...]


def words(runs: Runs) -> str:
    return "".join(run.text for run in runs)


def lines_of(blocks: Blocks) -> Iterator[Runs]:
    """All of their text, in order. A picture is a run with its caption."""
    for block in blocks:
        match block:
            case Heading() | Paragraph() | Code():
                yield block.runs
            case Image():
                yield (Run(block.caption, means=block),)
            case Items():
                for item in block.items:
                    yield from lines_of(item.blocks)
            case Table():
                yield from (cell for row in (block.head, *block.rows) for cell in row)
            case Box():
                yield from filter(None, [block.title])
                yield from lines_of(block.blocks)
