"""The wording of the rules: resources/rules.toml with a campaign's house rules filled in."""

import tomllib
from functools import cache
from itertools import starmap
from typing import Any

from msgspec import Struct

from fragments_desktop.assets import RESOURCES
from fragments_desktop.common.limits import MAX_DICE, MAX_FACES
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine.triggers import MAX_DEPTH
from fragments_desktop.rules.dice import LEVEL, Dice, parse_dice
from fragments_desktop.rules.house_rules import Diagonals, HouseRules
from fragments_desktop.rules.terms import AttackKind, Origin, Size, Stat

_DIAGONALS = {
    Diagonals.EQUAL: "A diagonal step counts as one square, like any other.",
    Diagonals.ALTERNATING: "Every second diagonal of a path counts as two squares.",
    Diagonals.STRAIGHT: "Distance is a straight line, to the nearest square. "
    "A diagonal step of a move counts as 1.4 squares.",
}


class Statement(Struct, frozen=True):
    origin: Origin
    text: str  # Plain text, which may hold what the GM typed.
    card_label: str = ""  # With none, it is not on the rules card.


class Topic(Struct, frozen=True):
    id: str
    title: str
    statements: tuple[Statement, ...]


def topics(rules: HouseRules) -> tuple[Topic, ...]:
    values = _placeholders(rules)

    def statement(origin: str, text: str, card_label: str = "") -> Statement:
        return Statement(Origin(origin), text.format_map(values), card_label)

    return tuple(
        Topic(key, row["title"], tuple(starmap(statement, row["statements"])))
        for key, row in _source().items()
    )


def attack_formulas(rules: HouseRules, kind: AttackKind) -> tuple[str, str]:
    """Its roll and its damage."""
    rule = rules.attack_rule(kind)
    bonus = parse_dice(rule.damage_bonus)
    damage = "dice" if bonus == Dice() else f"dice + {bonus}".replace("+ -", "- ")
    return _roll(rules.attacks_add_level, rule.attribute), damage


@cache
def _source() -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "rules.toml").read_text(encoding="utf-8"))


def _placeholders(rules: HouseRules) -> dict[str, object]:
    values: dict[str, object] = {
        "attribute_method": rules.attribute_method,
        "purchasing_levels": "uses" if rules.purchasing_levels else "does not use",
        "energy_attribute": rules.energy_attribute,
        "critical_multiplier": rules.critical_multiplier,
        "skill_roll": _roll(rules.skills_add_level, "the Skill's Attribute"),
        "actions": counted(rules.actions, "Action"),
        "reactions": counted(rules.reactions, "Reaction"),
        "focus": rules.focus,
        "starting_spell_effects": rules.starting_spell_effects,
        "reapplied": rules.reapplied.lower(),
        "incapacitated_actions": counted(rules.incapacitated_actions, "Action"),
        "incapacitation_die": rules.incapacitation_die,
        "scar_rolls": f"A roll of {rules.scar_up_to} or less" if rules.scar_up_to else "No roll",
        "falling_dice": rules.falling_dice,
        "falling_feet": rules.falling_feet,
        "diagonals": _DIAGONALS[rules.diagonals],
        "blast_feet": rules.blast_feet,
        "cone_feet": rules.cone_feet,
        "line_feet": rules.line_feet,
        "sizes": "; ".join(
            f"{size} {rule.space:g} ft and {rule.reach} ft"
            for size, rule in zip(Size, rules.sizes, strict=True)
        ),
        "point_costs": ", ".join(
            f"{score} costs {cost}" for score, cost in enumerate(rules.point_costs, start=1)
        ),
        "wary_attitudes": listed(rules.wary_attitudes) or "none",
        "starting_feats": counted(rules.starting_feats, "Feat"),
        "feats_per_level": counted(rules.feats_per_level, "Feat"),
        "skill_feats_per_level": counted(rules.skill_feats_per_level, "Skill Feat"),
        "starting_gold": f"{rules.starting_gold:,}",
        "level_prices": "; ".join(f"{price:,}" for price in rules.level_prices),
        "resale_percent": rules.resale_percent,
        "level_weight": f"{rules.level_weight:g}",
        "max_depth": MAX_DEPTH,
        "max_dice": MAX_DICE,
        "max_faces": f"{MAX_FACES:,}",
        "modifier_targets": listed(list(Stat), "or", most=len(Stat)),
    }
    for table in ("spell_rounds", "spell_feet", "spell_blast", "spell_cone", "spell_line"):
        values[table] = "; ".join(f"{each:,}" for each in getattr(rules, table))
    for kind in AttackKind:
        values[f"{kind}_roll"], values[f"{kind}_damage"] = attack_formulas(rules, kind)
    return values


def _roll(adds_level: bool, attribute: str) -> str:
    return " + ".join(["d20", *[LEVEL] * adds_level, attribute])
