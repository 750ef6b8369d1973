"""Effects: the closed set of ways in which a Feat, gear, Scar or condition changes a creature."""

from typing import Annotated

from msgspec import Meta

from fragments_desktop.common.limits import FEW, Amount, Expression, Level, Name, Score, Signed
from fragments_desktop.common.record import Record
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.terms import Attribute, CreatureType, DamageType


class _Effect(Record, frozen=True, tag_field="effect"):
    pass


class Modifier(_Effect, frozen=True, tag="modifier"):
    """A bonus or penalty to an Attribute, a `Stat`, or the Skill with that id."""

    target: Name
    value: Signed
    per_level: bool = False
    in_armor: bool = False
    type: Annotated[str, Meta(max_length=40, pattern=r"^[^;()]*$")] = ""


class Resistance(_Effect, frozen=True, tag="resist"):
    type: DamageType | None  # None is All, here and in the next two.
    value: Amount


class Vulnerability(_Effect, frozen=True, tag="vulnerable"):
    type: DamageType | None
    value: Amount


class Immunity(_Effect, frozen=True, tag="immune"):
    type: DamageType | None


class MaxDex(_Effect, frozen=True, tag="max_dex"):
    value: Score


class Advantage(_Effect, frozen=True, tag="advantage"):
    target: Name


class Disadvantage(_Effect, frozen=True, tag="disadvantage"):
    target: Name


class ExtraDamage(_Effect, frozen=True, tag="extra_damage"):
    """Added to melee, ranged and thrown attacks that deal damage."""

    dice: Expression
    type: DamageType = DamageType.PHYSICAL

    def __post_init__(self) -> None:
        parse_dice(self.dice)


class SkillAttribute(_Effect, frozen=True, tag="skill_attribute"):
    """A Skill may use another Attribute, where that is higher."""

    target: Name
    attribute: Attribute


class Spellcasting(_Effect, frozen=True, tag="spellcasting"):
    """Marks the Feats that allow Spells."""

    level: Level = 0  # Of the highest Spell that it allows. 0 does not say.


class Flying(_Effect, frozen=True, tag="flying"):
    """On a map it passes over difficult ground and other creatures."""


class Burrowing(_Effect, frozen=True, tag="burrowing"):
    """On a map it passes under them."""


class Companion(_Effect, frozen=True, tag="companion"):
    """Allows one companion. Of several, the highest Level counts."""

    level: Level
    type: CreatureType | None = None  # None is any.


Protection = Resistance | Vulnerability | Immunity
Targeted = Modifier | Advantage | Disadvantage | SkillAttribute
Effect = (
    Targeted | Protection | MaxDex | ExtraDamage | Spellcasting | Flying | Burrowing | Companion
)
Effects = Annotated[tuple[Effect, ...], FEW]
