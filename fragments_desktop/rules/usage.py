"""How often an attack or an ability can be used, and the area that it covers."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta
from msgspec.structs import force_setattr

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import Amount, Positive
from fragments_desktop.common.record import Record

RECHARGE_DIE = 6


class Period(StrEnum):
    ROUND = "Round"
    FIGHT = "fight"
    DAY = "day"


class Limit(Record, frozen=True):
    """So many uses a period; or one, which returns on a d6 of `recharge` or more."""

    uses: Amount = 0
    per: Period = Period.FIGHT
    recharge: Annotated[int, Meta(ge=0, le=RECHARGE_DIE)] = 0

    def __post_init__(self) -> None:
        if bool(self.uses) == bool(self.recharge):
            raise InputError("Give either a number of uses or a recharge.")
        if self.recharge:
            force_setattr(self, "per", Period.FIGHT)

    @property
    def most(self) -> int:
        return self.uses or 1


class Shape(StrEnum):
    BLAST = "blast"
    CONE = "cone"
    LINE = "line"


class Area(Record, frozen=True):
    shape: Shape
    feet: Positive  # A blast's radius, or the length of a cone or a line.
