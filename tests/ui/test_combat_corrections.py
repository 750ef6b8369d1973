"""Changing the result of a hit, a healing or a roll, in the window."""

import pytest

from fragments_desktop.rules.creature import Carried
from tests.cases import creature
from tests.engine.table import campaign_of, conditions, dice, hp, in_order, pc, row, started, who
from tests.ui.fight_steps import able, attack, enter, now, open_fight

ANN = pc("Ann", gear=(Carried("potion"),))
ADDER = creature("Adder", fights="Bite: melee 1d6, Poisoned 2")
CAMPAIGN = campaign_of(ANN, ADDER)


@pytest.fixture
def table(launch):
    """On the Adder's Turn."""
    fight = in_order(started(CAMPAIGN, row(ANN), row(ADDER), reward=9), "Adder", "Ann")
    return open_fight(launch, CAMPAIGN, fight)


def bite(gm):
    attack(gm, 15, "=4")


def change_to(gm, amount):
    gm.press("D")
    gm.type(str(amount))


def ann(gm):
    fight = gm.campaign.fights[0]
    return hp(fight, "Ann"), conditions(fight, "Ann")


def test_a_hit_changed_to_a_miss_takes_its_conditions_along(table):
    bite(table)
    table.press("D")
    table.click("Miss")
    assert "Taken back: Ann: Poisoned 2 until removed" in table.texts()
    assert "Ann: HP 11 → 15" in table.texts()
    assert ann(table) == (11, {"poisoned": 2})
    table.click("Change")
    assert ann(table) == (15, {})
    table.press("Ctrl+Z")
    assert ann(table) == (11, {"poisoned": 2})


@pytest.mark.parametrize("amount", [0, 1])
def test_a_hit_for_another_amount_keeps_its_conditions(table, amount):
    bite(table)
    change_to(table, amount)
    table.press("Return")
    assert ann(table) == (15 - amount, {"poisoned": 2})


def test_a_condition_from_an_earlier_hit_stays(table):
    bite(table)
    bite(table)
    table.press("D")
    table.click("Miss")
    table.press("Return")
    assert ann(table) == (11, {"poisoned": 2})


def test_scenario_29_a_miss_changed_to_a_hit_knocks_down_with_the_dice_of_the_preview(fight_with):
    gm = fight_with(able("Ram", "Knockdown: melee 1d6, Dazed"), ANN)
    attack(gm, 1)
    gm.workspace.roller = dice(2)
    gm.press("D")
    for outcome, lost in (("Hit", 8), ("Critical", 16), ("Miss", 0), ("Hit", 8)):
        gm.click(outcome)
        assert gm.find("HP lost").value() == lost
    assert "Ram’s Knockdown hits Ann for 8\nAnn: Dazed until removed\nAnn: HP 15 → 7" in gm.texts()
    gm.click("Change")
    assert ann(gm) == (7, {"dazed": 0})
    gm.press("Ctrl+Shift+Return")
    gm.click("With the blow-by-blow")
    gm.click("End fight")
    recap = gm.campaign.notes[-1].text
    assert ("Knockdown hits Ann for 8" in recap, "misses" in recap) == (True, False)


def test_a_scar_follows_its_die_and_the_damage_that_led_to_it(table):
    attack(table, 15, "=16")
    table.press("S")
    table.type("3")
    table.press("Return", "L", "Return")
    table.type("20")
    assert "Ann escapes without a Scar" in table.texts()
    table.press("Escape")
    change_to(table, 6)
    assert "Taken back: Ann gains the Scar Limp" in table.texts()
    table.press("Return")
    assert (ann(table)[0], who(now(table), "Ann").new_scars) == (9, ())


def test_an_older_result_says_what_it_will_and_will_not_undo(table):
    bite(table)
    table.press("N", "N", "L")
    table.pick("Log", next(text for text in table.rows("Log") if "Bite" in text))
    table.press("Return")
    table.click("Miss")
    assert "moves Ann’s HP by +4 and ends Poisoned 2" in table.texts()
    assert "undoes no Turn" in table.texts()
    table.press("Return")
    assert ann(table) == (13, {})


def test_healing_can_be_changed_and_an_untouched_dialog_changes_nothing(table):
    enter(table, "9, +2")
    before = table.campaign
    table.press("D", "Return")
    assert table.campaign is before
    table.press("D")
    table.fill("HP regained", 5, then="Return")
    assert ann(table) == (11, {})
