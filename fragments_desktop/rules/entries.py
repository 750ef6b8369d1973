"""What a Library holds. Whatever is stored refers to an entry by its id."""

from enum import StrEnum
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import (
    FEW,
    SPELL_LEVELS,
    Amount,
    Expression,
    Id,
    Label,
    Level,
    Measure,
    Name,
    Positive,
    Price,
    Score,
    Text,
)
from fragments_desktop.common.record import Record
from fragments_desktop.rules.abilities import MAX_PARTS, Abilities, Ability, Step, When
from fragments_desktop.rules.attacks import Attack, Attacks
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.effects import Effects
from fragments_desktop.rules.terms import Attribute, DamageType, FeatList, Origin
from fragments_desktop.rules.usage import Shape


class BaseEntry(Record, frozen=True, kw_only=True, tag_field="kind"):
    noun: ClassVar[str]
    plural: ClassVar[str]

    id: Id
    name: Name
    origin: Origin = Origin.CUSTOM
    # The entry is published but its numbers are ours, as the game's are not known to us.
    starter_values: bool = False
    text: Text = ""

    @property
    def origin_label(self) -> str:
        return f"{self.origin}, starter values" if self.starter_values else self.origin.value


class Minimum(Record, frozen=True):
    attribute: Attribute
    score: Score


class Feat(BaseEntry, frozen=True, kw_only=True, tag="feat"):
    noun: ClassVar[str] = "Feat"
    plural: ClassVar[str] = "Feats"

    feat_list: FeatList = FeatList.COMMON
    level: Level = 0
    minimums: Annotated[tuple[Minimum, ...], FEW] = ()
    # Every group must be met, and any one Feat meets its group. A Feat that the Library lacks
    # is given by its name, until one of that name comes.
    requires: Annotated[tuple[Annotated[tuple[Name, ...], FEW], ...], FEW] = ()
    effects: Effects = ()
    attacks: Attacks = ()
    abilities: Abilities = ()


class SkillFeat(Feat, frozen=True, kw_only=True, tag="skill_feat"):
    noun: ClassVar[str] = "Skill Feat"
    plural: ClassVar[str] = "Skill Feats"


class GearCategory(StrEnum):
    WEAPON = "Weapon"
    ARMOR = "Armor"
    CONSUMABLE = "Consumable"
    MAGIC_ITEM = "Magic item"
    OTHER = "Other"


class Gear(BaseEntry, frozen=True, kw_only=True, tag="gear"):
    """All of it counts while it is equipped. What takes an Action needs only that it is carried,
    but for the attacks of what is not a consumable.
    """

    noun: ClassVar[str] = "Gear"
    plural: ClassVar[str] = "Gear"

    category: GearCategory = GearCategory.OTHER
    bulk: Measure = 0.0
    price: Price = 0
    energy: Amount = 0  # To use it, or to make one of its attacks.
    healing: Expression = ""
    effects: Effects = ()
    attacks: Attacks = ()
    abilities: Abilities = ()

    def __post_init__(self) -> None:
        if self.healing:
            parse_dice(self.healing)

    @property
    def consumable(self) -> bool:
        return self.category is GearCategory.CONSUMABLE

    @property
    def equippable(self) -> bool:
        return not self.consumable and bool(
            self.effects
            or self.attacks
            or self.category is not GearCategory.OTHER
            or any(each.kind in (When.AUTOMATIC, When.WHILE) for each in self.abilities)
        )


class Strength(Record, frozen=True):
    """What so much Energy in Effect does. The caster adds the Duration, Range and Area."""

    energy: Annotated[int, Meta(ge=1, le=SPELL_LEVELS)]
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=MAX_PARTS)]

    def __post_init__(self) -> None:
        Ability(name="Spell", steps=self.steps)  # Refuses what no ability could do.


class SpellEffect(BaseEntry, frozen=True, kw_only=True, tag="spell_effect"):
    """One who knows it can Cast any Spell of it."""

    noun: ClassVar[str] = "Spell Effect"
    plural: ClassVar[str] = "Spell Effects"

    strengths: Annotated[tuple[Strength, ...], Meta(max_length=SPELL_LEVELS)] = ()

    def __post_init__(self) -> None:
        amounts = [each.energy for each in self.strengths]
        if amounts != sorted(set(amounts)):
            raise InputError("A Spell Effect's rows go from the least Energy to the most.")

    def steps_at(self, energy: int) -> tuple[Step, ...]:
        return next((each.steps for each in self.strengths if each.energy == energy), ())

    def with_steps(self, energy: int, steps: tuple[Step, ...]) -> "SpellEffect":
        """With no steps, that row goes."""
        rows = {each.energy: each.steps for each in self.strengths} | {energy: steps}
        return replace(self, strengths=tuple(Strength(n, rows[n]) for n in sorted(rows) if rows[n]))


class Spell(BaseEntry, frozen=True, kw_only=True, tag="spell"):
    noun: ClassVar[str] = "Spell"
    plural: ClassVar[str] = "Spells"

    # The Energy put into each part.
    effect: Positive = 1
    duration: Amount = 0
    range: Amount = 0
    area: Amount = 0
    spell_effect: Label = ""  # The id of the Spell Effect that it is a saved choice of.
    shape: Shape = Shape.BLAST  # Of that choice's Area.
    healing: Expression = ""
    attack: Attack | None = None  # Costs the Spell's Energy, whatever it says itself.
    abilities: Abilities = ()  # So do those that are an Action or a Reaction.

    def __post_init__(self) -> None:
        if self.healing:
            parse_dice(self.healing)

    @property
    def is_composed(self) -> bool:
        """Whether the tables say what it does. Any line of its own takes their place."""
        return bool(self.spell_effect) and not (self.attack or self.healing or self.abilities)

    @property
    def cost(self) -> int:
        return self.effect + self.duration + self.range + self.area

    @property
    def level(self) -> int:
        return max(self.effect, self.duration, self.range, self.area)


class Skill(BaseEntry, frozen=True, kw_only=True, tag="skill"):
    noun: ClassVar[str] = "Skill"
    plural: ClassVar[str] = "Skills"

    attribute: Attribute = Attribute.STR


class Condition(BaseEntry, frozen=True, kw_only=True, tag="condition"):
    noun: ClassVar[str] = "Condition"
    plural: ClassVar[str] = "Conditions"

    # The type of damage that its value deals as the sufferer's Turn starts.
    ongoing: DamageType | None = None
    hides: bool = False  # A foe or a neutral with it is off the player view.
    holds: bool = False  # In place: its Speed is 0.
    prone: bool = False  # Standing up is an Action, which ends it.
    effects: Effects = ()
    abilities: Abilities = ()

    @property
    def first_value(self) -> int:
        """When it is given with none. One that deals damage has 1 (ruling)."""
        return 1 if self.ongoing else 0


class Scar(BaseEntry, frozen=True, kw_only=True, tag="scar"):
    noun: ClassVar[str] = "Scar"
    plural: ClassVar[str] = "Scars"

    effects: Effects = ()
    abilities: Abilities = ()


Entry = Feat | SkillFeat | Gear | SpellEffect | Spell | Skill | Condition | Scar
ENTRY_KINDS: tuple[type[Entry], ...] = (
    Feat,
    SkillFeat,
    Gear,
    SpellEffect,
    Spell,
    Skill,
    Condition,
    Scar,
)
