"""A fight and its creatures' sheets, in the window: what reaches each from the other."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature, put_creatures
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.rules.creature import Carried, Suffered
from tests.cases import abilities, creature
from tests.engine.table import campaign_of, hp, in_order, pc, started, who
from tests.ui.fight_steps import attack, now, open_fight

ANN = pc("Ann", gear=(Carried("potion"),))
ADDER = creature("Adder", fights="Bite: melee 1d6")


@pytest.fixture
def table(launch):
    """On the Adder's Turn."""
    campaign = campaign_of(ANN, ADDER)
    return open_fight(launch, campaign, in_order(started(campaign, reward=9), "Adder", "Ann"))


def test_a_fight_whose_sheets_have_changed_is_flagged_until_it_is_refreshed(table):
    def change(**fields):
        changed = replace(table.creature("Ann"), **fields)
        table.workspace.edit("Change", lambda campaign: put_creatures(campaign, [changed]))

    def flagged():
        return table.screen.tracker.header.refresh_button.isVisible()

    change(hp=5, gold=99, notes="Hurt")
    assert not flagged()
    change(level=ANN.level + 1)
    assert flagged()
    table.click("Sheets changed: Refresh")
    assert (who(now(table), "Ann").sheet.level, flagged()) == (ANN.level + 1, False)
    table.press("Ctrl+Z")
    assert flagged()


@pytest.mark.parametrize("number", range(3))
def test_a_fight_that_has_just_started_is_not_flagged(launch, number):
    gm = launch(sample_campaign())
    gm.go("encounters", gm.campaign.encounters[number].id)
    gm.press("F5")
    assert not gm.screen.tracker.header.refresh_button.isVisible()


def test_a_rest_reaches_a_fight_in_progress(table):
    table.workspace.edit("Hurt Ann", lambda campaign: put_creature(campaign, replace(ANN, hp=5)))
    attack(table, 15, "=4")
    table.run("party.rest")
    assert (table.notice, hp(now(table), "Ann")) == ("Full HP and Energy for Ann.", 15)


@pytest.mark.parametrize(("ticked", "vitals"), [(True, (8, 1)), (False, (12, 1))])
def test_the_end_counts_the_sheets_changes_and_the_fights(table, ticked, vitals):
    attack(table, 15, "=4")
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


def test_the_end_tells_of_uses_a_day_and_of_conditions_that_ended(fight_with):
    cure = abilities("Purge: end Dazed, 1 a day")
    gm = fight_with(replace(ANN, abilities=cure, conditions=(Suffered("dazed"),)), ADDER)
    gm.press("Q", "Return", "Ctrl+Shift+Return")
    assert "1 use of Purge spent today, no longer Dazed" in gm.texts()
    gm.press("Return")
    assert (gm.creature("Ann").conditions, len(gm.creature("Ann").spent)) == ((), 1)
