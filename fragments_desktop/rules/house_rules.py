"""Every rule that a campaign may set for itself. Defaults are starter values unless noted."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import (
    FEW,
    MAX_SIDES,
    SPELL_LEVELS,
    Amount,
    Expression,
    Measure,
    Name,
    Positive,
    Price,
    Signed,
)
from fragments_desktop.common.record import Record
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.terms import AttackKind, Attribute, Size

PUBLISHED_ALLY_ATTITUDES = ("Friendly", "Loyal")


class AttributeMethod(StrEnum):
    BLOCK = "Block"
    ROLLING = "Rolling"
    POINT_BUY = "Point Buy"


class Reapplied(StrEnum):
    """What a condition's value becomes when the creature gets the condition again."""

    HIGHER = "The higher value stays"
    ADDED = "The values add up"
    NEWER = "The newer value stays"


class Diagonals(StrEnum):
    """How a map measures what does not run along its rows and columns."""

    EQUAL = "Every step is one square"
    ALTERNATING = "Every second diagonal is two"
    STRAIGHT = "A straight line"


class AttackRule(Record, frozen=True):
    attribute: Attribute
    damage_bonus: Expression  # Added to the attack's first part of damage.

    def __post_init__(self) -> None:
        if parse_dice(self.damage_bonus).pools:
            raise InputError("A damage bonus takes numbers, Level and Attributes, but no dice.")


class SizeRule(Record, frozen=True):
    space: Measure
    reach: Amount


# What 1 Energy and more buy in one part of a Spell.
SpellTable = Annotated[tuple[Positive, ...], Meta(min_length=SPELL_LEVELS, max_length=SPELL_LEVELS)]


# Saved whole, so that a campaign keeps its rules if a starter value is ever revised.
class HouseRules(Record, frozen=True, kw_only=True, omit_defaults=False):
    # Published choices.
    attribute_method: AttributeMethod = AttributeMethod.BLOCK
    purchasing_levels: bool = False
    # Ruling: the chapter gives both ESS and MND.
    energy_attribute: Attribute = Attribute.ESS

    attacks_add_level: bool = True
    melee: AttackRule = AttackRule(Attribute.STR, "STR + Level")
    ranged: AttackRule = AttackRule(Attribute.DEX, "STR + Level")
    thrown: AttackRule = AttackRule(Attribute.DEX, "STR + Level")
    spell: AttackRule = AttackRule(Attribute.ESS, "0")
    critical_multiplier: Annotated[int, Meta(ge=1, le=10)] = 2
    skills_add_level: bool = True

    actions: Amount = 2
    reactions: Amount = 1
    focus: Amount = 1
    reapplied: Reapplied = Reapplied.HIGHER
    incapacitated_actions: Amount = 0
    incapacitation_die: Annotated[int, Meta(ge=1, le=MAX_SIDES)] = 20
    scar_up_to: Amount = 5
    falling_dice: Expression = "1d6"
    falling_feet: Positive = 10
    diagonals: Diagonals = Diagonals.EQUAL
    # With no map, a forecast's area catches one Enemy, and one more for each so many feet of it.
    blast_feet: Positive = 10
    cone_feet: Positive = 15
    line_feet: Positive = 30

    starting_spell_effects: Amount = 2
    spell_rounds: SpellTable = (2, 3, 5, 10, 20, 50, 100, 200, 500, 1_000)
    spell_feet: SpellTable = (30, 60, 120, 180, 240, 300, 400, 500, 750, 1_000)
    spell_blast: SpellTable = (10, 15, 20, 25, 30, 35, 40, 45, 50, 60)
    spell_cone: SpellTable = (15, 25, 30, 40, 45, 55, 60, 70, 75, 90)
    spell_line: SpellTable = (30, 45, 60, 75, 90, 105, 120, 135, 150, 180)

    # In the order of `Size`.
    sizes: Annotated[tuple[SizeRule, ...], Meta(min_length=len(Size), max_length=len(Size))] = (
        SizeRule(1.0, 0),
        SizeRule(2.5, 5),
        SizeRule(5.0, 5),
        SizeRule(5.0, 5),
        SizeRule(10.0, 10),
        SizeRule(15.0, 15),
        SizeRule(20.0, 20),
    )
    # For the scores 1 to 10.
    point_costs: Annotated[tuple[Signed, ...], Meta(min_length=10, max_length=10)] = (
        -10,
        -6,
        -3,
        -1,
        0,
        1,
        3,
        6,
        10,
        15,
    )
    # Those that do not make an Ally; the published Friendly and Loyal follow them.
    wary_attitudes: Annotated[tuple[Name, ...], FEW] = ("Hostile", "Neutral")

    starting_feats: Amount = 1
    feats_per_level: Amount = 1
    skill_feats_per_level: Amount = 1
    starting_gold: Price = 50
    # For Level 1 and up. Later Levels cost the last price.
    level_prices: Annotated[tuple[Price, ...], Meta(min_length=1, max_length=100)] = (
        25,
        50,
        100,
        200,
        400,
        750,
        1_400,
        2_700,
        5_000,
        9_500,
    )
    resale_percent: Annotated[int, Meta(ge=0, le=100)] = 50
    level_weight: Annotated[float, Meta(ge=1, le=10)] = 1.9

    def __post_init__(self) -> None:
        if parse_dice(self.falling_dice).variables:
            raise InputError("Falling damage takes dice and numbers only.")

    def attack_rule(self, kind: AttackKind) -> AttackRule:
        rule: AttackRule = getattr(self, kind.value)
        return rule

    def size_rule(self, size: Size) -> SizeRule:
        return self.sizes[list(Size).index(size)]

    @property
    def attitudes(self) -> tuple[str, ...]:
        return (*self.wary_attitudes, *PUBLISHED_ALLY_ATTITUDES)
