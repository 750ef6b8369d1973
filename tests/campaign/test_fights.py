"""From an encounter to a fight, and from a fight back to the sheets."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import aftermath
from fragments_desktop.campaign.aftermath import Settlement, end_fight
from fragments_desktop.campaign.creatures import put_creature, remove_creatures
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fights import join_fight, put_fight, refresh_fight, with_party
from fragments_desktop.campaign.library_edits import put_entry, remove_entries, with_rules
from fragments_desktop.engine.commands import Leave, RollTable
from fragments_desktop.rules.creature import Carried, Scores, Suffered
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.fight_integrity import problems
from tests.cases import creature
from tests.engine.table import (
    LIMP,
    POTION,
    campaign_of,
    do,
    hp,
    id_of,
    ids,
    order,
    pc,
    row,
    started,
    turns,
    typed,
    unit,
    use,
    who,
)
from tests.saving import save_campaign

ANN = pc("Ann", level=2, scores=(2, 5, 5, 5), gear=(Carried("potion", 2),), backstory="Long")
BO, WOLF, GOBLIN = pc("Bo"), creature("Wolf"), creature("Goblin")
ROOK = creature("Rook", role=Role.NPC, gold=45)
CAMPAIGN = campaign_of(ANN, BO, WOLF, GOBLIN, ROOK)
ROLL = random_roller(2)


def ended(fight, campaign=CAMPAIGN, **choices):
    return end_fight(put_fight(campaign, fight), fight, Settlement(**choices))


def sheet(fight, name, campaign=CAMPAIGN, **choices):
    return ended(fight, campaign, **choices).creature_by_id[name]


def test_a_fight_honours_the_encounter_and_copies_only_what_it_needs():
    rows = (row(ANN), row(BO, absent=True), row(WOLF, count=2, name="Cub", hp_change=-5))
    fight = started(CAMPAIGN, *rows, row(WOLF, id="2", name="Cub", arrives=3), reward=9)
    assert sorted(order(fight)) == ["Ann", "Cub 1", "Cub 2", "Cub 3"]
    assert (hp(fight, "Cub 2"), who(fight, "Cub 3").arrives, fight.reward) == (10, 3, 9)
    assert who(fight, "Ann").sheet.backstory == ""
    assert {"potion", "limp", "dazed"} <= set(fight.library.by_id)
    assert "bomb" not in fight.library.by_id


def test_an_encounter_of_foes_alone_is_fought_by_the_party():
    foes = Encounter(id="e", name="E", members=(row(WOLF),))
    assert [m.creature for m in with_party(CAMPAIGN, foes).members] == ["Ann", "Bo", "Wolf"]
    duel = replace(foes, members=(row(WOLF), row(BO)))
    assert with_party(CAMPAIGN, duel) is duel


def test_scenario_11_a_running_fight_changes_only_on_request():
    fight = typed(started(CAMPAIGN, row(WOLF, count=2, level_change=1)), "Wolf 1", "4, dazed")
    campaign = put_creature(put_fight(CAMPAIGN, fight), replace(WOLF, scores=Scores(STR=8)))
    campaign = with_rules(campaign, replace(campaign.rules, actions=4))
    assert campaign.fights == (fight,)
    fresh = refresh_fight(campaign, fight)
    wolf = unit(fresh, "Wolf 1").stats
    assert (wolf.max_hp.total, wolf.actions.total) == (36, 3)
    assert (hp(fresh, "Wolf 1"), hp(fresh, "Wolf 2"), order(fresh)) == (26, 36, order(fight))
    assert refresh_fight(campaign, fresh) is fresh


def test_a_refresh_keeps_what_the_fight_used_up_and_what_was_deleted():
    fight = started(CAMPAIGN, row(ANN), row(WOLF))
    fight = use(fight, "Ann", "Potion", "Ann", damage="=6")
    campaign = put_entry(remove_creatures(CAMPAIGN, ["Wolf"]), replace(POTION, healing="9"))
    fresh = refresh_fight(campaign, fight)
    assert unit(fresh, "Ann").stock("potion") == 1
    assert (fresh.library.by_id["potion"].healing, hp(fresh, "Wolf")) == ("9", 15)
    assert not problems(refresh_fight(remove_entries(campaign, [POTION]), fresh))


def test_scenario_16_numbers_are_never_given_twice(tmp_path):
    fight = started(CAMPAIGN, row(GOBLIN, count=3))
    fight = do(fight, Leave(ids(fight, "Goblin 2")))
    fight = join_fight(CAMPAIGN, fight, "Goblin", Side.FOES, ROLL)
    assert sorted(order(fight)) == ["Goblin 1", "Goblin 3", "Goblin 4"]
    path = tmp_path / "goblins.fragments"
    save_campaign(put_fight(CAMPAIGN, do(fight, Leave(ids(fight, "Goblin 4")))), path)
    fight = join_fight(CAMPAIGN, load_campaign(path).fights[0], "Goblin", Side.FOES, ROLL)
    assert sorted(order(fight)) == ["Goblin 1", "Goblin 3", "Goblin 5"]


def test_scenario_18_a_pc_starts_the_next_fight_as_it_ended_the_last():
    fight = typed(typed(started(CAMPAIGN), "Ann", "15, 6 energy"), "Wolf", "5")
    campaign = ended(fight)
    assert campaign.fights == ()
    fight = started(campaign)
    ann = unit(fight, "Ann")
    assert (ann.hp, ann.form.max_hp, ann.energy) == (9, 24, 1)
    assert hp(fight, "Wolf") == 15


def test_scars_and_used_items_reach_a_sheet_that_was_edited_meanwhile():
    fight = started(CAMPAIGN)
    ann = id_of(fight, "Ann")
    fight = do(use(fight, "Ann", "Potion", "Ann", damage="=6"), RollTable(ann), 1, 1)
    campaign = put_creature(CAMPAIGN, replace(ANN, gear=(Carried("potion", 5),), level=3))
    after = sheet(fight, "Ann", campaign)
    assert (after.scars, after.gear, after.level) == (("limp",), (Carried("potion", 4),), 3)
    assert after.backstory == "Long"
    assert sheet(fight, "Ann", remove_entries(CAMPAIGN, [LIMP])).scars == ()


def test_a_named_npc_who_fled_writes_back_or_returns_as_it_left():
    fight = typed(turns(started(CAMPAIGN), 1), "Rook", "6, dazed for 2")
    fight = do(fight, Leave(ids(fight, "Rook")))
    assert sheet(fight, "Rook").hp == 9
    back = join_fight(CAMPAIGN, fight, "Rook", Side.PARTY, ROLL)
    assert (hp(back, "Rook"), back.departed, problems(back)) == (9, (), [])


def test_only_one_copy_of_a_person_writes_back():
    fight = join_fight(CAMPAIGN, started(CAMPAIGN), "Rook", Side.FOES, ROLL)
    assert sheet(typed(fight, "Rook 2", "6"), "Rook").hp == 15


@pytest.mark.parametrize(
    ("change", "left", "on_sheet"), [(30, -20, -14), (-10, -5, -15), (-10, 5, 15)]
)
def test_an_adjusted_npc_comes_out_as_it_stood(change, left, on_sheet):
    fight = typed(started(CAMPAIGN, row(ROOK, hp_change=change)), "Rook", f"={left}")
    assert sheet(fight, "Rook").hp == on_sheet


def test_conditions_stay_only_if_asked_and_cured_ones_go():
    campaign = put_creature(CAMPAIGN, replace(BO, conditions=(Suffered("poisoned", 1),)))
    fight = typed(started(campaign), "Bo", "-poisoned, bleeding 2, dazed for 9, Attack +1")
    assert aftermath.lasting_conditions(campaign, fight) == ["Bleeding"]
    assert sheet(fight, "Bo", campaign).conditions == ()
    assert sheet(fight, "Bo", campaign, keep_conditions=True).conditions == (
        Suffered("bleeding", 2),
    )


def test_a_rest_restores_the_living_party_and_its_friends():
    hurt = {"hp": -1, "energy": 0}
    friend = creature("Friend", role=Role.NPC, attitude="Loyal", **hurt)
    campaign = campaign_of(pc("Down", **hurt), pc("Dead", hp=-15), friend, replace(ROOK, **hurt))
    vitals = [(c.hp, c.energy) for c in aftermath.rest(campaign).creatures]
    assert vitals == [(15, 6), (-15, 0), (15, 6), (-1, 0)]
