"""A creature as it is stored: its sheet and its vitals, never a derived number."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta

from fragments_desktop.common.limits import (
    FEW,
    MAX_NAME,
    MAX_PORTRAIT_BYTES,
    Amount,
    Count,
    Id,
    Label,
    Level,
    Name,
    Points,
    Quantity,
    Score,
    Text,
)
from fragments_desktop.common.record import Record
from fragments_desktop.rules.abilities import Abilities
from fragments_desktop.rules.attacks import Attacks
from fragments_desktop.rules.breakdown import NumberKey
from fragments_desktop.rules.effects import Effects
from fragments_desktop.rules.terms import Attribute, CreatureType, Origin, Role, Size

Ids = Annotated[tuple[Id, ...], FEW]


class Scores(Record, frozen=True, omit_defaults=False):
    """The four Attributes, before any effect."""

    STR: Score = 5
    DEX: Score = 5
    ESS: Score = 5
    MND: Score = 5

    def __getitem__(self, attribute: Attribute) -> int:
        score: int = getattr(self, attribute)
        return score


class Carried(Record, frozen=True):
    id: Id  # Of the gear.
    quantity: Quantity = 1
    equipped: bool = False


class Suffered(Record, frozen=True):
    id: Id  # Of the condition.
    value: Amount = 0


class Spent(Record, frozen=True):
    """Uses of an ability that has a limit."""

    id: Annotated[str, Meta(min_length=1, max_length=3 * MAX_NAME)]  # That of its `ReadyAbility`.
    times: Amount = 1


class Override(Record, frozen=True):
    """The GM's word on one number."""

    # An Attribute, a `Stat` or a Skill's id; for an attack's own numbers, Attack or Damage.
    statistic: Annotated[str, Meta(min_length=1, max_length=MAX_NAME + 20)]
    value: Points
    reason: Label = ""
    entry: Label = ""  # The id of what gives the attack, unless it is the creature's own.
    attack: Annotated[str, Meta(max_length=MAX_NAME + 20)] = ""  # Its key.

    @property
    def key(self) -> NumberKey:
        return self.statistic, self.entry, self.attack


class Sheet(Record, frozen=True, kw_only=True):
    """What a creature is. Its statistics depend on this alone, and a fight takes a copy."""

    id: Id
    name: Name
    role: Role = Role.MONSTER
    type: CreatureType = CreatureType.HUMAN
    size: Size = Size.MEDIUM
    origin: Origin = Origin.CUSTOM
    level: Level
    scores: Scores
    gold: Points = 0  # Below 0 is a debt.

    attacks: Attacks = ()
    abilities: Abilities = ()
    effects: Effects = ()
    feats: Ids = ()  # Both pools.
    spells: Ids = ()
    spell_effects: Ids = ()
    scars: Ids = ()
    gear: Annotated[tuple[Carried, ...], FEW] = ()
    conditions: Annotated[tuple[Suffered, ...], FEW] = ()
    overrides: Annotated[tuple[Override, ...], FEW] = ()

    attitude: Label = ""
    tags: Annotated[tuple[Name, ...], FEW] = ()
    player: Label = ""
    personality: Text = ""
    backstory: Text = ""
    notes: Text = ""  # Players may see these.
    gm_notes: Text = ""  # Players never see these.
    plain_notes: bool = False  # The GM notes read as they were typed, and are not Markdown.
    portrait: Annotated[bytes, Meta(max_length=MAX_PORTRAIT_BYTES)] = b""  # JPEG or PNG.

    def entry_ids(self) -> Iterator[str]:
        """Of every Library entry that it holds."""
        yield from self.feats
        yield from self.spells
        yield from self.spell_effects
        yield from self.scars
        yield from (carried.id for carried in self.gear)
        yield from (suffered.id for suffered in self.conditions)

    @property
    def summary(self) -> str:
        return f"Level {self.level} {self.size} {self.type}"


S = TypeVar("S", bound=Sheet)
INCAPACITATED_AT = 0


class Status(StrEnum):
    STANDING = "standing"
    INCAPACITATED = "incapacitated"
    DEAD = "dead"

    @classmethod
    def of(cls, hp: int, dead: bool) -> "Status":
        return cls.DEAD if dead else cls.STANDING if hp > INCAPACITATED_AT else cls.INCAPACITATED


class Creature(Sheet, frozen=True, kw_only=True):
    """A sheet with its vitals, as they are between fights."""

    hp: Points
    energy: Count
    dead: bool = False  # A fact and not a sum, so that no higher max HP can undo it.
    spent: Annotated[tuple[Spent, ...], FEW] = ()  # Of its uses a day.
    owner: Label = ""  # The id of the creature whose companion it is.

    @property
    def one_of_a_kind(self) -> bool:
        """An encounter has it only once, and leaves it out when it is dead."""
        return self.role is Role.PC or bool(self.owner)

    @property
    def status(self) -> Status:
        return Status.of(self.hp, self.dead)

    def sheet(self) -> Sheet:
        return Sheet(**{field: getattr(self, field) for field in Sheet.__struct_fields__})
