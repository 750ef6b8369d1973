"""The encounters that the GM expects the party to meet one after another."""

from typing import Annotated, Final

from msgspec import Meta

from fragments_desktop.common.limits import Label
from fragments_desktop.common.record import Record

MAX_PARTS = 50
REST: Final = ""


class Day(Record, frozen=True, kw_only=True):
    # Each is the id of an encounter, which may repeat, or `REST`.
    parts: Annotated[tuple[Label, ...], Meta(max_length=MAX_PARTS)] = ()
    pause: bool = True  # Whether there is time to Focus and heal between fights.
