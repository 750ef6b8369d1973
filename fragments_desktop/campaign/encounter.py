"""A prepared encounter. It refers to creatures, so it follows every change to their sheets."""

from typing import Annotated

from msgspec import Meta

from fragments_desktop.campaign.loot import Items
from fragments_desktop.common.limits import FEW, Id, Label, Name, Positive, Price, Signed, Text
from fragments_desktop.common.record import Record
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.terms import Side

MAX_COUNT = 200
MAX_APART = 600  # Feet.


class Member(Record, frozen=True, kw_only=True):
    """One row of an encounter: a creature, how many of it, and how these differ from its sheet."""

    id: Id
    creature: Id
    side: Side
    count: Annotated[int, Meta(ge=1, le=MAX_COUNT)] = 1
    name: Label = ""  # Blank takes the creature's own.
    level_change: Signed = 0
    hp_change: Signed = 0  # To max HP.
    absent: bool = False
    hidden: bool = False  # From the player view, until the GM reveals it.
    arrives: Positive = 1  # The Round.
    temper: Temper = Temper.DEATH  # Only of foes.
    # Where the first so many of them start on the map. The rest are placed for the GM.
    places: Annotated[tuple[Square, ...], Meta(max_length=MAX_COUNT)] = ()

    @property
    def flees(self) -> bool:
        return self.side is Side.FOES and self.temper is not Temper.DEATH


class Encounter(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    members: Annotated[tuple[Member, ...], FEW] = ()
    ambush: Side | None = None  # This side's attacks have Advantage in Round 1.
    map: Label = ""  # Its id.
    # With no map, the feet between the sides in its forecast. At 0 everyone is in range.
    apart: Annotated[int, Meta(ge=0, le=MAX_APART)] = 0
    notes: Text = ""
    plain_notes: bool = False  # They read as they were typed, and are not Markdown.
    reward: Price = 0  # Gold.
    reward_items: Items = ()
    fought: bool = False
