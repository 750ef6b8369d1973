"""Changing one's mind in a fight: about a hit, a sheet, the text size, or the fight itself."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.rules.creature import Carried
from tests.cases import creature
from tests.engine.table import campaign_of, conditions, hp, in_order, pc, row, started

ANN = pc("Ann", gear=(Carried("potion"),))
ADDER = creature("Adder", fights="Bite: melee 1d6, Poisoned 2")
CAMPAIGN = campaign_of(ANN, ADDER)


@pytest.fixture
def table(launch):
    """On the Adder's Turn."""
    fight = in_order(started(CAMPAIGN, row(ANN), row(ADDER), reward=9), "Adder", "Ann")
    gm = launch(put_fight(CAMPAIGN, fight))
    gm.go("combat", fight.id)
    return gm


def bite(gm):
    gm.press("Q")
    gm.type("15")
    gm.fill("Damage dice", "=4", then="Return")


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
    sizes = {action.text(): action for action in sample.workspace.actions.values()}
    sizes["Largest Text"].trigger()
    sample.press("Ctrl+2", "F5")
    sizes["Normal Text"].trigger()
    sample.settle()
    assert sample.screen.minimumSizeHint().width() < 1_000


def test_no_chance_to_hit_is_promised_to_a_creature_without_attacks(table):
    assert "Chance to hit Ann" in table.texts()
    table.press("N")
    assert "Chance to hit" not in table.texts()
