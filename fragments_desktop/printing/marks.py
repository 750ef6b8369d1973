"""What a page is made of. Plain values with no device in them, so anything can paint them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign import picture
from fragments_desktop.campaign.map import Map
from fragments_desktop.drawing.inks import Inks
from fragments_desktop.drawing.tokens import Token

# Text in any of the first three is dark enough for a greyscale printer.
INK = "#000000"
MUTED = "#555555"
ACCENT = "#0b5650"
OUTLINE = "#6b6b6b"
FAINT = "#b8b8b8"
WASH = "#edf4f3"
SECRET = "#6e3f00"
SECRET_WASH = "#fcf1dc"


class Face(Enum):
    REGULAR = auto()
    STRONG = auto()
    ITALIC = auto()
    DISPLAY = auto()


class Style(Struct, frozen=True, cache_hash=True):
    size: float
    face: Face = Face.REGULAR
    color: str = INK
    # Only a note's text has these, and `prose.py` draws them.
    ground: str = ""
    struck: bool = False


class Words(Struct, frozen=True):
    x: float
    y: float  # Of the baseline.
    text: str
    style: Style
    leftward: bool | None = None  # Whether it reads right to left. By default, its letters decide.


class Shape(Struct, frozen=True):
    """A line if it has two points, or else a polygon."""

    points: tuple[tuple[float, float], ...]
    color: str = FAINT
    weight: float = 0.4
    fill: str = ""


class Picture(Struct, frozen=True):
    """An image, cropped to fill a polygon."""

    points: tuple[tuple[float, float], ...]
    image: bytes


class Illustration(Struct, frozen=True):
    """A whole picture."""

    picture: picture.Picture
    x: float
    width: float
    height: float


class MapPart(Struct, frozen=True):
    map: Map
    picture: picture.Picture | None
    inks: Inks
    area: tuple[float, float, float, float]  # Left, top, width and height, in squares.
    square: float
    players: bool
    ppi: int = 200  # Enough of the picture's pixels, as more only swell the file.


class Piece(Struct, frozen=True):
    """A token that fills a square."""

    token: Token
    inks: Inks
    x: float
    y: float
    side: float


class Placed(Struct, frozen=True):
    x: float
    y: float
    marks: tuple[Mark, ...]
    turned: bool = False  # A quarter clockwise, about that point.


Mark = Words | Shape | Picture | Illustration | MapPart | Piece | Placed


class Block(Struct, frozen=True):
    """A strip of a column that is never cut."""

    height: float
    marks: tuple[Mark, ...] = ()
    gap: float = 0  # Above it, except at the top of a column.
    keep: bool = False  # With the next block.
    resume: Block | None = None  # Goes above it if it starts a column, as a table's head does.

    def at(self, x: float, y: float) -> Placed:
        return Placed(x, y, self.marks)


class Page(Struct, frozen=True):
    marks: tuple[Mark, ...]
    title: str
    number: int  # Within its own sheet, from 1.
    creature: str = ""  # The id of the creature whose character sheet this is.
    reader: str = ""  # Pages for different readers never share a piece of paper.


def texts_in(marks: Iterable[Mark]) -> Iterator[str]:
    for mark in marks:
        if isinstance(mark, Placed):
            yield from texts_in(mark.marks)
        elif isinstance(mark, Words):
            yield mark.text
        elif isinstance(mark, MapPart):
            yield from (each.text for each in mark.map.labels if each.public or not mark.players)


def height_of(blocks: Sequence[Block]) -> float:
    return sum(block.gap + block.height for block in blocks) - (blocks[0].gap if blocks else 0)


def stacked(blocks: Iterable[Block]) -> Block:
    """Several blocks as one."""
    marks: list[Mark] = []
    y = 0.0
    for block in blocks:
        y += block.gap if marks else 0
        marks.append(block.at(0, y))
        y += block.height
    return Block(y, tuple(marks))


def kept(blocks: Iterable[Block]) -> list[Block]:
    """Each stays with the one after it, the last included."""
    return [replace(block, keep=True) for block in blocks]


def together(blocks: list[Block], most: float) -> list[Block]:
    """They stay in one column, unless they are taller than `most`."""
    return kept(blocks[:-1]) + blocks[-1:] if height_of(blocks) <= most else blocks


def rule(left: float, right: float, y: float, color: str = FAINT, weight: float = 0.4) -> Shape:
    return Shape(((left, y), (right, y)), color, weight)


def box(x: float, y: float, width: float, height: float, fill: str = "") -> Shape:
    corners = ((x, y), (x + width, y), (x + width, y + height), (x, y + height))
    return Shape(corners, fill or OUTLINE, 0.5, fill)


def plate(width: float, height: float, color: str = OUTLINE, fill: str = "") -> Shape:
    """A box with two corners chipped off."""
    cut = min(6, height / 5)
    top = ((cut, 0), (width, 0))
    bottom = ((width, height - cut), (width - cut, height), (0, height))
    return Shape((*top, *bottom, (0, cut)), color, 1 if color == ACCENT else 0.6, fill)


def diamond(x: float, y: float, radius: float, color: str = ACCENT, fill: str = ACCENT) -> Shape:
    corners = ((x, y - radius), (x + radius, y), (x, y + radius), (x - radius, y))
    return Shape(corners, color, 0.5, fill)
