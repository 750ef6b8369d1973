"""The ground that a fight is fought on: squares, walls and doors. Pictures are no part of it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import Record

MAX_SIDE = 200  # Squares.
MAX_WALLS = 20_000

Extent = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
_Index = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]
_Along = Annotated[float, Meta(ge=0, le=MAX_SIDE)]
# Column and row, from the top left. A creature is at the top left square of its space.
Square = tuple[_Index, _Index]
# In squares from the top left corner, so the centre of the first square is (0.5, 0.5).
Point = tuple[_Along, _Along]


class Ground(StrEnum):
    """Each value is its character in `Layout.ground`."""

    ROCK = "#"  # Nobody goes there. Its edges stop sight only where a wall is drawn.
    FLOOR = "."
    DIFFICULT = ":"
    WATER = "~"


class Barrier(StrEnum):
    WALL = "wall"
    WINDOW = "window"
    DOOR = "door"
    SECRET_DOOR = "secret door"


class Wall(Record, frozen=True):
    start: Point
    end: Point
    kind: Barrier = Barrier.WALL
    open: bool = False  # These two are for doors.
    locked: bool = False

    @property
    def is_door(self) -> bool:
        return self.kind is Barrier.DOOR or self.kind is Barrier.SECRET_DOOR


class Layout(Record, frozen=True, kw_only=True, cache_hash=True):
    columns: Extent
    rows: Extent
    feet: Annotated[int, Meta(ge=1, le=100)] = 5  # Of one square.
    # A line for each row, with a `Ground` for each square. With none, all is floor.
    ground: tuple[Annotated[str, Meta(pattern="^[#.:~]*$")], ...] = ()
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_WALLS)] = ()

    def __post_init__(self) -> None:
        if self.ground and [len(line) for line in self.ground] != [self.columns] * self.rows:
            raise InputError(f"The ground needs {self.rows} rows of {self.columns} squares.")

    def ground_at(self, column: int, row: int) -> Ground:
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            return Ground.ROCK
        return Ground(self.ground[row][column]) if self.ground else Ground.FLOOR
