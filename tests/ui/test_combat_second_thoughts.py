"""Changing one's mind in a fight: about a hit, a sheet, the text size, or the fight itself."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.rules.creature import Carried, Suffered
from tests.cases import abilities, creature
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


def test_the_end_tells_of_uses_a_day_and_of_conditions_that_ended(fight_with):
    cure = abilities("Purge: end Dazed, 1 a day")
    gm = fight_with(replace(ANN, abilities=cure, conditions=(Suffered("dazed"),)), ADDER)
    gm.press("Q", "Return", "Ctrl+Shift+Return")
    assert "1 use of Purge spent today, no longer Dazed" in gm.texts()
    gm.press("Return")
    assert (gm.creature("Ann").conditions, len(gm.creature("Ann").spent)) == ((), 1)


def test_a_rest_reaches_a_fight_in_progress(table):
    table.workspace.edit("Hurt Ann", lambda campaign: put_creature(campaign, replace(ANN, hp=5)))
    table.run("party.rest")
    assert (table.notice, ann(table)) == ("Full HP and Energy for Ann.", (15, {}))


@pytest.mark.parametrize(("ticked", "vitals"), [(True, (8, 1)), (False, (12, 1))])
def test_the_end_counts_the_sheets_changes_and_the_fights(table, ticked, vitals):
    bite(table)
    edited = replace(ANN, hp=12, energy=1, gear=(Carried("potion", 5),))
    table.workspace.edit("Edit Ann", lambda campaign: put_creature(campaign, edited))
    table.press("Ctrl+Shift+Return")
    box = table.find("Ann: HP 12 → 8")
    if not ticked:
        table.click(box)
    table.click("End fight")
    sheet = table.creature("Ann")
    assert (sheet.hp, sheet.energy) == vitals
    assert (sheet.gear, sheet.gold) == (edited.gear, 9)


def test_starting_an_encounter_again_offers_the_fight_in_progress(sample):
    sample.press("Ctrl+2", "F5")
    first = sample.workspace.place()
    assert not sample.notice
    sample.press("Ctrl+2", "F5")
    sample.click("Resume that one")
    assert sample.workspace.place() == first


def test_a_fight_opened_in_large_text_fits_again_in_normal_text(sample):
    sample.run("view.largest_text")
    sample.press("Ctrl+2", "F5")
    sample.run("view.normal_text")
    assert sample.screen.minimumSizeHint().width() < 1_000


def test_no_chance_to_hit_is_promised_to_a_creature_without_attacks(table):
    assert "Chance to hit Ann" in table.texts()
    table.press("N")
    assert "Chance to hit" not in table.texts()
