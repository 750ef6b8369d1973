"""The reference keeps the three kinds of rule apart and follows the house rules."""

import re

import pytest

from fragments_desktop.assets import RESOURCES
from fragments_desktop.campaign.reference import topics
from fragments_desktop.campaign.starter import starter_library
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.house_rules import (
    AttackRule,
    AttributeMethod,
    Diagonals,
    HouseRules,
    Reapplied,
    SizeRule,
)
from fragments_desktop.rules.notation import parse_effects
from fragments_desktop.rules.terms import Attribute, Origin

MIND = AttackRule(Attribute.MND, "ESS + 2")
# Each house rule: another value, and what the reference must then say.
CHANGES = {
    "attribute_method": (AttributeMethod.ROLLING, "This one uses Rolling"),
    "purchasing_levels": (True, "This campaign uses it"),
    "energy_attribute": (Attribute.MND, "Level + MND in this campaign"),
    "attacks_add_level": (False, "Melee: roll d20 + STR."),
    "melee": (MIND, "Melee: roll d20 + Level + MND. Damage is the attack's dice + ESS + 2."),
    "ranged": (MIND, "Ranged: roll d20 + Level + MND"),
    "thrown": (AttackRule(Attribute.STR, "0"), "STR. Damage is the attack's dice."),
    "spell": (MIND, "Spell: roll d20 + Level + MND"),
    "critical_multiplier": (3, "total × 3"),
    "skills_add_level": (False, "d20 + the Skill's Attribute"),
    "actions": (1, "1 Action each Turn"),
    "reactions": (2, "2 Reactions each Round"),
    "focus": (4, "restores 4 Energy"),
    "reapplied": (Reapplied.ADDED, "the values add up"),
    "incapacitated_actions": (1, "has 1 Action on its Turn"),
    "incapacitation_die": (12, "is a d12"),
    "scar_up_to": (0, "No roll gives a Scar"),
    "falling_dice": ("2d4", "deals 2d4 Physical"),
    "falling_feet": (5, "every full 5 ft"),
    "diagonals": (Diagonals.ALTERNATING, "Every second diagonal"),
    "blast_feet": (7, "7 ft of a blast"),
    "cone_feet": (7, "7 ft of a cone"),
    "line_feet": (7, "7 ft of a line"),
    "starting_spell_effects": (3, "starts with 3 of"),
    "spell_rounds": ((7,) * 10, "Rounds, from 1 Energy up: 7; 7"),
    "spell_feet": ((7,) * 10, "Range in feet, from 1 Energy up: 7; 7"),
    "spell_blast": ((7,) * 10, "radius in feet, from 1 Energy up: 7; 7"),
    "spell_cone": ((7,) * 10, "cone's length in feet, from 1 Energy up: 7; 7"),
    "spell_line": ((7,) * 10, "line's length in feet, from 1 Energy up: 7; 7"),
    "sizes": ((SizeRule(7.5, 3),) * 7, "Huge 7.5 ft and 3 ft"),
    "point_costs": (tuple(range(10)), "10 costs 9"),
    "wary_attitudes": (("Sly {x}", "<b>"), "Ally: Sly {x} and <b>."),
    "starting_feats": (3, "3 Feats at Level 0"),
    "feats_per_level": (2, "adds 2 Feats"),
    "skill_feats_per_level": (0, "0 Skill Feats"),
    "starting_gold": (1200, "has 1,200 Gold"),
    "level_prices": ((7, 8), "up: 7; 8."),
    "resale_percent": (80, "80%"),
    "level_weight": (2.0, "weight is 2 to"),
}


def statements(**house_rules):
    return [s for topic in topics(HouseRules(**house_rules)) for s in topic.statements]


def test_every_statement_is_plain_text_of_one_of_three_kinds():
    assert {s.origin for s in statements()} == {Origin.PUBLISHED, Origin.RULING, Origin.STARTER}
    assert [s.text for s in statements() if re.search("[{}<>`*]", s.text)] == []


@pytest.mark.parametrize("field", HouseRules.__struct_fields__)
def test_every_house_rule_shows_and_no_starter_value_passes_as_published(field):
    value, words = CHANGES[field]
    changed = [s for s in statements(**{field: value}) if s not in statements()]
    assert any(words in s.text for s in changed)
    origin = {
        "attribute_method": Origin.PUBLISHED,
        "purchasing_levels": Origin.PUBLISHED,
        "energy_attribute": Origin.RULING,
    }.get(field, Origin.STARTER)
    assert {s.origin for s in changed} == {origin}


def test_the_docs_quote_the_references_starter_values():
    page = (RESOURCES.parent / "docs" / "rules.md").read_text(encoding="utf-8")
    quoted = re.findall(r"^- (.+)", page, re.MULTILINE)
    assert len(quoted) > 15
    assert set(quoted) <= {s.text for s in statements() if s.origin is Origin.STARTER}


def assert_readable(examples):
    words = starter_library().vocabulary
    assert len(examples) > 20
    for example in examples:
        if re.match(r"\d*d[\d%]", example):
            assert parse_dice(example).pools
        else:
            assert (parse_abilities if ":" in example else parse_effects)(example, words)


def test_the_references_notation_examples_can_be_read():
    (topic,) = (topic for topic in topics(HouseRules()) if topic.id == "notation")
    assert_readable([e for s in topic.statements for e in re.findall("“(.+?)”", s.text)])


@pytest.mark.parametrize("name", ["notation.md", "abilities.md"])
def test_the_docs_notation_examples_can_be_read(name):
    page = (RESOURCES.parent / "docs" / name).read_text(encoding="utf-8")
    cells = re.findall(r"^\| `(.+?)` \|", page.partition("## Errors")[0], re.MULTILINE)
    assert_readable([example for cell in cells for example in cell.split("`, `")])
