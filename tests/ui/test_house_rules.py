import pytest
from msgspec.structs import fields
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox

from fragments_desktop.rules.house_rules import AttackRule, HouseRules, SizeRule
from fragments_desktop.rules.terms import Attribute, Origin
from fragments_desktop.ui.library.rule_table import GROUPS
from tests.ui.map_steps import wheel

RULES = {rule.key: rule for group in GROUPS.values() for rule in group}


@pytest.fixture
def gm(sample):
    sample.run("library.house_rules")
    sample.settle()
    return sample


def test_every_house_rule_is_offered_and_only_the_games_are_published():
    assert set(RULES) == {field.name for field in fields(HouseRules)}
    origins = {key: rule.origin for key, rule in RULES.items() if rule.origin != Origin.STARTER}
    assert origins == {
        "attribute_method": Origin.PUBLISHED,
        "purchasing_levels": Origin.PUBLISHED,
        "energy_attribute": Origin.RULING,
    }


def test_every_field_edits_its_rule_and_reset_all_brings_the_defaults_back(gm):
    for name in ("Attack rolls add Level", "Skill Checks add Level", "Purchasing levels"):
        gm.click(name)
    for box in gm.screen.findChildren(QComboBox):
        if box.isVisible():
            box.setCurrentIndex((box.currentIndex() + 1) % box.count())
    for number in gm.screen.findChildren(QAbstractSpinBox):
        if number.isVisible():
            number.stepUp()
    gm.fill("Falling damage", "d10")
    gm.fill("Attitudes that make no Ally", "Wary,  wary, Cold")
    rules = gm.campaign.rules
    assert [key for key in RULES if getattr(rules, key) == getattr(HouseRules(), key)] == []
    assert (rules.falling_dice, len(rules.wary_attitudes)) == ("1d10", 2)
    assert gm.texts().count("Changed") == len(RULES)
    gm.click("Reset all")
    assert gm.campaign.rules == HouseRules()
    assert "Changed" not in gm.texts()


def test_a_rule_reaches_creatures_and_resets_alone(gm):
    gm.choose("Max Energy uses", "MND")
    gm.fill("Melee attacks damage bonus", "dex")
    hero = gm.creature("Brannoch")
    assert gm.campaign.statistics(hero).max_energy.total == hero.level + hero.scores.MND
    gm.click("Reset Max Energy uses")
    assert gm.campaign.rules == HouseRules(melee=AttackRule(Attribute.STR, "DEX"))
    assert gm.find("Max Energy uses").currentText() == "ESS"


@pytest.mark.parametrize(
    ("name", "typed", "said"),
    [
        ("Melee attacks damage bonus", "1d6", "but no dice"),
        ("Falling damage", "1d6 + Level", "dice and numbers only"),
        ("Attitudes that make no Ally", "Hostile, loyal", "Loyal is always there"),
    ],
)
def test_a_bad_value_says_why_and_reset_all_clears_it(gm, name, typed, said):
    gm.fill(name, typed)
    assert said in gm.texts()
    assert not gm.workspace.document.modified
    gm.fill("Starting Gold per Level", 1)
    gm.click("Reset all")
    assert said not in gm.texts()


def test_sizes_and_level_prices_are_edited_one_by_one(gm):
    gm.fill("Large space", "12.5")
    gm.click("Add a Level")
    gm.find("Level prices, Level 10").setFocus()
    gm.press("Tab")
    gm.type("20000")
    gm.press("Tab")
    assert gm.campaign.rules.sizes[4] == SizeRule(12.5, 10)
    assert gm.campaign.rules.level_prices[-2:] == (9_500, 20_000)
    gm.click("Remove the last Level")
    assert gm.campaign.rules.level_prices == HouseRules().level_prices


def test_undo_leads_back_to_the_rule(gm):
    name = "Rough encounter weight of a Level"
    gm.fill(name, "2")
    gm.fill("Search House Rules", "focus", then="")
    assert "Starting Gold" not in gm.texts()
    gm.go("notes")
    gm.press("Ctrl+Z")
    gm.settle()
    assert gm.find(name).value() == 1.9
    assert not gm.find(name).visibleRegion().isEmpty()


def test_scenario_21_the_wheel_changes_no_house_rule(gm):
    for field in (*gm.screen.findChildren(QAbstractSpinBox), *gm.screen.findChildren(QComboBox)):
        wheel(field, QPointF(5, 5), -1)
    assert not gm.window.isWindowModified()
