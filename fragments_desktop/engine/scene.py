"""A fight's ground, doors and fog, as they are stored. In play they are a `Board`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.limits import Count, Id
from fragments_desktop.common.record import Record
from fragments_desktop.rules.layout import MAX_SIDE, Layout, Square

# In hexadecimal, with a bit for each square, row by row from the lowest bit.
Mask = Annotated[str, Meta(pattern="^[0-9a-f]+$", max_length=MAX_SIDE * MAX_SIDE // 4)]


class Fog(StrEnum):
    OFF = "off"
    GM = "revealed by the GM"
    SIGHT = "revealed by the PCs’ sight"


class Spot(Record, frozen=True):
    id: Id  # Of a combatant.
    place: Square


class Held(Record, frozen=True):
    """The map as the players go on seeing it, while the GM holds changes back."""

    uncovered: Mask
    open_doors: tuple[Count, ...] = ()
    spots: tuple[Spot, ...] = ()  # Of those whom they could see.


class Trail(Record, frozen=True):
    """The latest move. Until its creature does anything else, a further move is more of it."""

    unit: Id
    round: Count
    actions_used: Count
    squares: Annotated[tuple[Square, ...], Meta(min_length=1)]


class Scene(Record, frozen=True, kw_only=True):
    layout: Layout  # With its doors as they are now.
    fog: Fog = Fog.OFF
    revealed: Mask = "0"  # By the GM.
    explored: Mask = "0"  # By the PCs' sight.
    shown: bool = False  # On the player view.
    held: Held | None = None
    trail: Trail | None = None
