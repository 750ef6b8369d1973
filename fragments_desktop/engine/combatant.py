"""One creature in a fight, as it is stored. In play it is a `Unit`."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import (
    FEW,
    MAX_NAME,
    Amount,
    Count,
    Id,
    Label,
    Name,
    Points,
    Positive,
    Signed,
)
from fragments_desktop.common.record import Record
from fragments_desktop.rules.creature import Ids, Sheet, Spent, Status
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.terms import DamageType, Side

MAX_COMBATANTS = 500

AbilityId = Annotated[str, Meta(min_length=1, max_length=3 * MAX_NAME)]


class Edge(StrEnum):
    START = "start"
    END = "end"


class Until(Record, frozen=True):
    """That edge of that creature's Turn in that Round."""

    whose: Id
    round: Count
    edge: Edge = Edge.START
    in_rounds: bool = False  # It was given as a number of Rounds, and is shown as one.


class Applied(Record, frozen=True):
    """One application of a condition, a bare effect or a marker. Each ends in its own time."""

    condition: Label = ""
    value: Amount = 0
    until: Until | None = None
    effect: Effect | None = None
    source: Label = ""  # The name of the ability that gave the effect.
    marker: Label = ""  # The GM's own words, which change no number.
    shown: bool = False  # Whether the players see the marker.
    readied: bool = False  # The marker stands for an Action that is held Ready.

    def __post_init__(self) -> None:
        if bool(self.condition) + (self.effect is not None) + bool(self.marker) != 1:
            raise InputError("It needs either a condition or an effect, or else a marker.")

    @property
    def lasts(self) -> bool:
        """Whether it outlasts the fight, as only a condition with no duration does."""
        return self.until is None and bool(self.condition)


class Stance(StrEnum):
    ENEMY = "Enemy"
    ALLY = "Ally"
    NEITHER = "Neither"


class Temper(StrEnum):
    """When a foe gives up. The forecast plays it, and at the table the GM does."""

    DEATH = "fights to the death"
    HURT = "flees at half HP"
    HALF_DOWN = "flees when half its side is down"


class Regard(Record, frozen=True):
    """How one creature sees another, where the GM has set their sides' default aside."""

    id: Id  # Of the other.
    stance: Stance


class Offer(Record, frozen=True):
    """An ability that has been set off, and waits for a choice: a Reaction, or whom it reaches."""

    unit: Id
    ability: AbilityId
    other: Label = ""  # The other creature of its trigger.
    depth: Amount = 1  # In a chain of abilities that set each other off.


class Combatant(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    number: Count = 0  # The one that ends its name, if the fight gave it one.
    sheet: Sheet  # A copy, which keeps the id of the original. Its conditions are in `applied`.
    side: Side
    initiative: Points = 0
    arrives: Positive = 1  # The Round.
    place: Square | None = None  # If the fight has a map.
    temper: Temper = Temper.DEATH
    regards: Annotated[tuple[Regard, ...], FEW] = ()
    # A hazard is also `dead`, so that the rules pass it by as a target, a member of a side and a
    # body on the map. It takes Turns all the same.
    hazard: bool = False

    hidden: bool = False  # From the player view, until the GM reveals it.
    lurking: bool = False  # Likewise, but only until it acts.
    seen: Count = 0  # Which of its name it was to come into the players' sight.

    hp: Points
    energy: Count
    dead: bool = False
    applied: Annotated[tuple[Applied, ...], FEW] = ()
    spent: Annotated[tuple[Spent, ...], FEW] = ()
    used: Annotated[tuple[Spent, ...], FEW] = ()  # Consumables, by the id of the gear.
    hurt_by: Annotated[tuple[DamageType, ...], FEW] = ()  # Since its last Turn started.
    ticked: Annotated[tuple[AbilityId, ...], FEW] = ()  # Abilities whose circumstance holds.
    table_due: bool = False  # It has dropped, and not yet rolled on the Incapacitation table.

    # The last Rounds in which its Turn started and ended. They, not its place in the order, say
    # whether it is owed a Turn, so no reordering repeats or skips one.
    started: Count = 0
    ended: Count = 0
    actions_used: Amount = 0
    reactions_used: Amount = 0

    # What it takes to match the copy with its original again.
    individual: bool = False
    level_change: Signed = 0
    hp_change: Signed = 0
    hp_offset: Points = 0  # What those two changes added to its HP and Energy as it came in.
    energy_offset: Points = 0
    new_scars: Ids = ()
    came_with: Ids = ()  # Conditions.

    @property
    def status(self) -> Status:
        return Status.of(self.hp, self.dead)

    @property
    def stem(self) -> str:
        """Its name without the number."""
        return self.name.removesuffix(f" {self.number}") if self.number else self.name
