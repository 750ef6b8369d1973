"""A game night: the notes, handouts and encounters that the GM means to get through."""

import datetime
from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.limits import Id, Label
from fragments_desktop.common.record import Record

MAX_PARTS = 200


class Purpose(StrEnum):
    NOTE = "Note"
    HANDOUT = "Handout"  # A note for the players.
    ENCOUNTER = "Encounter"
    REST = "Rest"


class Part(Record, frozen=True):
    id: Id
    purpose: Purpose
    subject: Label = ""  # The id of its note or its encounter, which may come more than once.

    @property
    def is_note(self) -> bool:
        return self.purpose in (Purpose.NOTE, Purpose.HANDOUT)


class Night(Record, frozen=True, kw_only=True):
    id: Id
    name: Label = ""
    date: datetime.date | None = None
    parts: Annotated[tuple[Part, ...], Meta(max_length=MAX_PARTS)] = ()  # In running order.
    pause: bool = True  # Whether there is time to Focus and heal between its fights.

    @property
    def title(self) -> str:
        day = f"{self.date.day} {self.date:%B %Y}" if self.date else ""
        return ", ".join(filter(None, (self.name, day))) or "Game night"
