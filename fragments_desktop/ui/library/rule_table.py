"""How House Rules presents each field of `HouseRules`: its group, words, origin and control."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from fragments_desktop.common.limits import (
    MAX_LEVEL,
    MAX_MODIFIER,
    MAX_POINTS,
    MAX_SIDES,
)
from fragments_desktop.rules.house_rules import AttributeMethod, Diagonals, Reapplied
from fragments_desktop.rules.terms import AttackKind, Attribute, Origin
from fragments_desktop.rules.usage import Shape
from fragments_desktop.ui.library.rule_fields import (
    AttackRuleField,
    LineRule,
    NumbersField,
    SizesField,
    read_attitudes,
    read_falling_dice,
)
from fragments_desktop.ui.widgets.fields import CheckField, Choice, DecimalField, Field, NumberField


class Rule(Struct, frozen=True):
    key: str  # The field of `HouseRules`.
    title: str
    make: Callable[[str], Field]  # Given the title.
    hint: str = ""
    origin: Origin = Origin.STARTER


def _number(least: int = 0, most: int = MAX_MODIFIER) -> Callable[[str], Field]:
    return partial(NumberField, least=least, most=most, digits=6)


def _switch(title: str) -> Field:
    return CheckField("", title)


GROUPS: dict[str, tuple[Rule, ...]] = {
    "Characters": (
        Rule(
            "attribute_method",
            "Attribute method",
            partial(Choice, values=AttributeMethod),
            "How a new character gets its Attributes.",
            Origin.PUBLISHED,
        ),
        Rule(
            "energy_attribute",
            "Max Energy uses",
            partial(Choice, values=Attribute),
            "The game's chapter gives both ESS and MND.",
            Origin.RULING,
        ),
        Rule(
            "point_costs",
            "Point Buy costs",
            partial(NumbersField, each="Score", least=-MAX_MODIFIER, most=MAX_MODIFIER),
            "What each score takes from the budget.",
        ),
        Rule("starting_feats", "Feats at Level 0", _number(), "A guide; nothing is blocked."),
        Rule("feats_per_level", "Feats per Level", _number()),
        Rule("skill_feats_per_level", "Skill Feats per Level", _number()),
    ),
    "Attacks and Checks": (
        Rule("attacks_add_level", "Attack rolls add Level", _switch),
        *(Rule(kind.value, f"{kind.capitalize()} attacks", AttackRuleField) for kind in AttackKind),
        Rule("critical_multiplier", "A critical hit multiplies damage by", _number(1, 10)),
        Rule("skills_add_level", "Skill Checks add Level", _switch),
    ),
    "Turns": (
        Rule("actions", "Actions each Turn", _number()),
        Rule("reactions", "Reactions each Round", _number()),
        Rule("focus", "Energy that Focus restores", _number()),
    ),
    "Harm": (
        Rule("reapplied", "A condition applied again", partial(Choice, values=Reapplied)),
        Rule("incapacitated_actions", "Actions while Incapacitated", _number()),
        Rule("incapacitation_die", "Sides of the Incapacitation die", _number(1, MAX_SIDES)),
        Rule("scar_up_to", "Highest roll that gives a Scar", _number(), "With 0, none does."),
        Rule("falling_dice", "Falling damage", partial(LineRule, read=read_falling_dice)),
        Rule("falling_feet", "Feet fallen for each roll of it", _number(1)),
    ),
    "Spells": (
        Rule(
            "starting_spell_effects",
            "Spell Effects that a caster starts with",
            _number(),
            "Further Feats give more.",
        ),
        *(
            Rule(key, title, partial(NumbersField, each="Energy", least=1, most=MAX_MODIFIER), hint)
            for key, title, hint in (
                ("spell_rounds", "Duration, in Rounds", "With no Energy, a Spell is over at once."),
                ("spell_feet", "Range, in feet", "With no Energy, it works within Reach."),
                ("spell_blast", "Area: a blast’s radius, in feet", ""),
                ("spell_cone", "Area: a cone’s length, in feet", ""),
                ("spell_line", "Area: a line’s length, in feet", ""),
            )
        ),
    ),
    "Areas with no map": tuple(
        Rule(
            f"{shape}_feet",
            f"Feet of a {shape} for each further Enemy",
            _number(1),
            f"In a forecast, a {shape} catches one Enemy, and one more for each so many feet.",
        )
        for shape in Shape
    ),
    "Gold": (
        Rule("starting_gold", "Starting Gold per Level", _number(0, MAX_POINTS)),
        Rule("resale_percent", "Percent of its price that gear sells for", _number(0, 100)),
        Rule(
            "purchasing_levels",
            "Purchasing levels",
            _switch,
            "The game's optional method: Levels cost Gold.",
            Origin.PUBLISHED,
        ),
        Rule(
            "level_prices",
            "Level prices",
            partial(NumbersField, each="Level", least=0, most=MAX_POINTS, longest=MAX_LEVEL),
            "Later Levels cost the last price.",
        ),
    ),
    "The world": (
        Rule("sizes", "Space and Reach by Size", SizesField, "In feet."),
        Rule(
            "diagonals",
            "Diagonals on a map",
            partial(Choice, values=Diagonals),
            "For distance and for movement.",
        ),
        Rule(
            "wary_attitudes",
            "Attitudes that make no Ally",
            partial(LineRule, read=read_attitudes, write=", ".join),
            "With commas between. The game's Friendly and Loyal follow.",
        ),
        Rule(
            "level_weight",
            "Rough encounter weight of a Level",
            partial(DecimalField, least=1, most=10, step=0.1),
            "How many times the Level below it is worth.",
        ),
    ),
}
