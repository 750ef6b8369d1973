"""A creature's sheet and its open fights: what changes on either side counts."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.aftermath import Settlement, end_fight, rest, resting
from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fights import discard_fight, join_fight, put_fight
from fragments_desktop.campaign.in_fights import in_fights
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.muster import dead_pcs, left_out_text
from fragments_desktop.campaign.sheet_use import used_from_sheet
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.commands import Leave
from fragments_desktop.rules.abilities import SELF, Ability, End, Give, Heal
from fragments_desktop.rules.creature import Carried, Suffered
from fragments_desktop.rules.entries import Spell
from fragments_desktop.rules.ready_ability import ready_abilities
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.usage import Limit, Period
from fragments_desktop.rules.vitals import with_hp
from fragments_desktop.storage.fight_integrity import problems
from tests.cases import attacks, creature
from tests.engine.table import (
    campaign_of,
    conditions,
    dice,
    do,
    hp,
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

RALLY = Ability(name="Rally", targets=SELF, limit=Limit(2, Period.DAY), steps=(Heal("1"),))
HEX = Ability(name="Hex", steps=(Give("dazed", rounds=2), End("poisoned")))
ANN = pc(
    "Ann",
    level=2,
    hp=20,
    energy=7,
    gear=(Carried("potion", 2),),
    spells=("mend",),
    abilities=(RALLY, HEX),
)  # Of 30 HP.
WOLF, MAUD = creature("Wolf"), creature("Maud", role=Role.NPC)
CAMPAIGN = campaign_of(ANN, WOLF, MAUD)


def fighting(*lines, campaign=CAMPAIGN):
    """With an open fight for each line, which has been typed on Ann there."""
    for line in lines:
        campaign = put_fight(campaign, typed(turns(started(campaign), 1), "Ann", line))
    return campaign


def sheet(campaign, name="Ann"):
    return campaign.creature_by_id[name]


def edited(campaign, name="Ann", **changes):
    return put_creature(campaign, replace(sheet(campaign, name), **changes))


def ended(campaign):
    return end_fight(campaign, campaign.fights[0], Settlement())


def used(campaign, name, *faces, on="Ann"):
    ready = ready_abilities(campaign.statistics(sheet(campaign)))
    key = next(each.id for each in ready if each.name == name)
    return used_from_sheet(campaign, "Ann", key, dice(*faces), on)[0]


def everywhere(campaign, field="hp"):
    assert not any(map(problems, campaign.fights))
    copies = (each for _, each in in_fights(campaign, "Ann"))
    return [getattr(each, field) for each in (sheet(campaign), *copies)]


def test_scenario_23_nothing_but_the_gms_word_raises_the_dead():
    campaign = fighting("Max HP -10 for 1, =-20")
    [fight] = campaign.fights
    later = turns(fight, 6)
    assert (unit(later, "Ann").form.max_hp, who(later, "Ann").dead) == (30, True)
    assert who(typed(later, "Ann", "+50"), "Ann").dead
    assert everywhere(used(campaign, "Potion", 6, 6), "dead") == [False, True]
    dead = ended(put_fight(campaign, later))
    for after in (dead, used(dead, "Potion", 6, 6), rest(dead), edited(dead, level=9)):
        assert (sheet(after).hp, sheet(after).dead) == (-20, True)
    assert not sheet(put_creature(dead, with_hp(dead.statistics(sheet(dead)), 1))).dead


def test_scenario_27_a_wound_in_the_fight_and_a_potion_from_the_sheet_both_count():
    campaign = used(fighting("5"), "Potion", 1, 1)
    assert everywhere(campaign) == [26, 21]
    assert (sheet(ended(campaign)).hp, sheet(ended(campaign)).gear[0].quantity) == (21, 1)
    assert sheet(discard_fight(campaign, campaign.fights[0].id)).hp == 26


def test_healing_that_the_sheet_has_no_room_for_still_reaches_the_fight():
    campaign = fighting("12", campaign=edited(CAMPAIGN, hp=28))
    assert everywhere(used(campaign, "Potion", 1, 1)) == [30, 22]


def test_discarding_applies_nothing():
    campaign = fighting("25, 3 energy, poisoned")
    campaign = put_fight(campaign, use(campaign.fights[0], "Ann", "Potion", "Ann", faces=(1, 1)))
    assert discard_fight(campaign, campaign.fights[0].id) == CAMPAIGN


def test_two_open_fights_both_follow_the_sheet_and_each_other():
    campaign = edited(fighting("5, 1 energy", "3, 2 energy"), hp=18, energy=6)
    assert (everywhere(campaign), everywhere(campaign, "energy")) == ([18, 13, 15], [6, 5, 4])
    assert everywhere(ended(campaign)) == [13, 10]
    assert (sheet(ended(ended(campaign))).hp, sheet(ended(ended(campaign))).energy) == (10, 3)


def test_a_death_or_a_raising_reaches_every_fight():
    campaign = ended(fighting("99", "1"))
    assert everywhere(campaign, "dead") == [True, True]
    assert everywhere(put_creature(campaign, with_hp(campaign.statistics(sheet(campaign)), 4))) == [
        4,
        4,
    ]


def test_damage_on_the_sheet_can_drop_it_in_the_fight():
    assert everywhere(edited(fighting("15"), hp=10), "hp") == [10, -5]
    assert who(edited(fighting("15"), hp=10).fights[0], "Ann").table_due


def test_a_lower_maximum_on_the_sheet_is_no_damage_in_the_fight():
    assert everywhere(edited(fighting("10"), level=1)) == [15, 10]


def test_a_rest_after_a_new_level_is_not_cut_to_the_old_maximum():
    campaign = rest(edited(fighting("5"), level=3))
    assert (everywhere(campaign), sheet(ended(campaign)).hp) == ([45, 45], 45)


@pytest.mark.parametrize("on_sheet", [20, 30])
@pytest.mark.parametrize("left", [False, True])
def test_a_rest_gives_back_all_that_was_lost_in_open_fights(on_sheet, left):
    campaign = fighting("12, 3 energy", "=-2", campaign=edited(CAMPAIGN, hp=on_sheet))
    fight = use(campaign.fights[0], "Ann", "Rally")
    campaign = put_fight(campaign, do(fight, Leave(ids(fight, "Ann"))) if left else fight)
    assert resting(campaign) == [sheet(campaign)]
    campaign = rest(campaign)
    assert (everywhere(campaign), everywhere(campaign, "energy")) == ([30] * 3, [7] * 3)
    assert (everywhere(campaign, "spent"), resting(campaign)) == ([()] * 3, [])
    assert sheet(ended(ended(campaign))) == replace(ANN, hp=30)


def test_a_rest_raises_nobody_who_died_in_an_open_fight():
    assert everywhere(rest(fighting("99")), "dead") == [False, True]


def test_one_whose_maximum_is_lowered_in_a_fight_is_rested_at_that():
    assert resting(rest(fighting("Max HP -20, 5"))) == []


def test_one_who_has_left_the_fight_follows_too():
    campaign = fighting("5")
    fight = do(campaign.fights[0], Leave(ids(campaign.fights[0], "Ann")))
    campaign = used(used(put_fight(campaign, fight), "Potion", 1, 1), "Hex")
    assert (everywhere(campaign), sheet(ended(campaign)).hp) == ([26, 21], 21)
    back = join_fight(campaign, campaign.fights[0], "Ann", Side.PARTY, lambda sides: 1)
    assert (hp(back, "Ann"), unit(back, "Ann").stock("potion"), problems(back)) == (21, 1, [])


def test_a_monsters_sheet_is_only_a_pattern():
    campaign = fighting("1")
    assert edited(campaign, "Wolf", hp=1).fights == campaign.fights


def test_conditions_follow_the_sheet_and_a_new_value_ends_nothing_else():
    campaign = edited(fighting("poisoned 5 for 1"), conditions=(Suffered("poisoned", 1),))
    [fight] = edited(campaign, conditions=(Suffered("poisoned", 2),)).fights
    assert [conditions(turns(fight, n), "Ann")["poisoned"] for n in (0, 3)] == [5, 2]
    assert conditions(edited(campaign, conditions=()).fights[0], "Ann") == {}


def test_the_fight_and_the_sheet_draw_on_the_same_potions():
    campaign = fighting("9")
    campaign = put_fight(campaign, use(campaign.fights[0], "Ann", "Potion", "Ann", faces=(1, 1)))
    campaign = used(campaign, "Potion", 1, 1)
    assert unit(campaign.fights[0], "Ann").stock("potion") == 0
    with pytest.raises(InputError, match="used in a fight that is still open"):
        used(campaign, "Potion", 1, 1)
    assert sheet(ended(campaign)).gear == (Carried("potion", 0),)
    restocked = edited(edited(campaign, gear=()), gear=(Carried("potion", 4),))
    assert unit(restocked.fights[0], "Ann").stock("potion") == 3


def test_casting_from_a_sheet_spends_its_energy_and_heals_another():
    campaign = used(edited(fighting("1 energy"), "Maud", hp=1), "Mend", 2, on="Maud")
    assert everywhere(campaign, "energy") == [5, 4]
    assert (sheet(campaign, "Maud").hp, hp(campaign.fights[0], "Maud")) == (8, 8)


def test_an_attack_spell_from_a_sheet_is_only_paid_for():
    [bolt] = attacks("Bolt: spell 1d6 Fire")
    campaign = put_entry(CAMPAIGN, Spell(id="bolt", name="Bolt", effect=3, attack=bolt))
    assert sheet(used(edited(campaign, spells=("bolt",)), "Bolt")).energy == 4


def test_what_lasts_for_rounds_reaches_the_fight_and_not_the_sheet():
    campaign = used(fighting("poisoned 2"), "Hex")
    assert (sheet(campaign).conditions, conditions(campaign.fights[0], "Ann")) == ((), {"dazed": 0})


def test_uses_a_day_are_counted_together_until_a_rest():
    campaign = used(fighting("1"), "Rally", on="Maud")
    campaign = ended(put_fight(campaign, use(campaign.fights[0], "Ann", "Rally")))
    assert ([each.times for each in sheet(campaign).spent], sheet(campaign).hp) == ([2], 21)
    assert sheet(rest(campaign)).spent == ()


def test_ending_keeps_the_uses_of_an_ability_gained_since_it_began():
    campaign = edited(fighting("1", campaign=edited(CAMPAIGN, abilities=())), abilities=(RALLY,))
    assert [each.times for each in sheet(ended(used(campaign, "Rally"))).spent] == [1]


@pytest.mark.parametrize("change", [{"hp_change": 1}, {"hp_change": -13}, {"level_change": 2}])
@pytest.mark.parametrize("left", [15, 3, -4, -15])
def test_scenario_28_an_adjusted_row_neither_heals_nor_harms_a_sheet(change, left):
    campaign = edited(CAMPAIGN, "Maud", hp=left)
    fight = started(campaign, row(MAUD, **change))
    assert who(fight, "Maud").status is sheet(campaign, "Maud").status
    if left < 15 and change != {"hp_change": -13}:
        assert hp(fight, "Maud") == left
    assert sheet(ended(put_fight(campaign, fight)), "Maud") == sheet(campaign, "Maud")


def test_scenario_32_dead_pcs_are_left_out_of_a_fight_and_named():
    campaign = campaign_of(pc("A"), pc("B", hp=-15), pc("C", hp=-15), pc("D", hp=0))
    encounter = Encounter(id="e", name="E", members=tuple(map(row, campaign.creatures)))
    assert sorted(order(started(campaign))) == ["A", "D"]
    assert left_out_text(dead_pcs(campaign, encounter)) == "B and C are dead, and left out."
