"""Attacks, items and Spells."""

from fractions import Fraction

import pytest

from fragments_desktop.campaign import prospects
from fragments_desktop.campaign.corrections import changeable, corrected, last_result
from fragments_desktop.campaign.fights import start_fight
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Defense, Side
from tests.cases import creature
from tests.engine.table import (
    conditions,
    dice,
    do,
    fight_of,
    hp,
    id_of,
    last_line,
    pc,
    turns,
    typed,
    unit,
    use,
    use_of,
    who,
)

# The hero has +6 to hit and adds 6 to damage. The others have Defenses of 20 and 17, and 75 HP.
SWORD, BOW, DREAD, BOMB = "Sword", "Bow", "Dread", "Bomb"
ATTACKS = (
    "Sword: melee 1d8 plus 1d6 Fire; Bow: ranged 30 ft 1d6; Fangs: melee 1d4, Poisoned 2; "
    "Dread: spell 1d6 Cold, 4 Energy, vs Mental"
)


def duel(has="", **more):
    gear = (Carried("bomb", 2), Carried("potion"), Carried("stone"))
    hero = pc("Hero", fights=ATTACKS, gear=gear, spells=("mend",))
    foes = (creature(name, level=5, scores=(5, 5, 5, 2), has=has) for name in ("Orc", "Imp"))
    return fight_of(hero, *foes, **more)


def strike(fight, attack, **more):
    return use_of(fight, "Hero", attack, "Orc", **more)


def struck(fight, attack, *faces, **more):
    return do(fight, strike(fight, attack, **more), *faces)


def test_a_total_equal_to_the_defense_hits_and_one_less_misses():
    assert hp(struck(duel(), BOW, 14, 3), "Orc") == 66
    missed = struck(duel(), BOW, 13)
    assert hp(missed, "Orc") == 75
    assert last_line(missed).working == "[13] + 6 = 19 vs Physical 20"


def test_the_receipt_shows_each_type_and_each_protection():
    fight = struck(duel("Resist Fire 5; Resist All 2"), SWORD, 14, damage="=10 12")
    assert hp(fight, "Orc") == 75 - 8 - 5
    assert last_line(fight).working.splitlines()[-1] == (
        "10 Physical - 2 Resist All = 8; 12 Fire - 5 Resist Fire - 2 Resist All = 5"
    )


def test_a_critical_success_doubles_before_resistance_and_a_20_alone_is_nothing():
    assert hp(struck(duel("Resist All 2"), BOW, 4, to_hit="=30"), "Orc") == 75 - 18
    assert hp(struck(duel(), BOW, 20, 4), "Orc") == 75 - 10


@pytest.mark.parametrize(
    ("situation", "faces", "total"),
    [
        ({"advantage": 2}, (3, 15, 9), 21),
        ({"advantage": 1, "disadvantage": 2}, (15, 3), 9),
        ({"advantage": 1, "disadvantage": 1}, (5,), 11),
        ({"modifier": -2}, (10,), 14),
        ({"distance": 30}, (10,), 16),
        ({"distance": 61}, (10,), 14),
    ],
)
def test_the_situation_changes_the_roll(situation, faces, total):
    fight = struck(duel(), BOW, *faces, damage="1", **situation)
    assert f"= {total} " in last_line(fight).working


def test_an_ambush_gives_advantage_in_round_1_only():
    fight = duel(ambush=Side.PARTY)
    orc = id_of(fight, "Orc")
    assert prospects.chance_of(fight, strike(fight, BOW), orc).success == 1 - Fraction(13, 20) ** 2
    assert prospects.odds_of(turns(fight, 3), strike(fight, BOW), orc).check.success == Fraction(
        7, 20
    )
    assert prospects.check_of(duel(ambush=Side.FOES), strike(fight, BOW)).net_advantage == 0


def test_either_defense_can_be_attacked():
    assert hp(struck(duel(), DREAD, 11, 5), "Orc") == 70
    assert hp(struck(duel(), DREAD, 11, defense=Defense.PHYSICAL), "Orc") == 75
    assert hp(struck(duel(), BOW, 11, 1, defense=Defense.MENTAL), "Orc") == 68


def test_many_targets_share_the_damage_roll_and_the_cost():
    fight = duel()
    fight = use(fight, "Hero", BOMB, "Orc", "Imp", to_hit="14 2", faces=(3, 4))
    hero = unit(fight, "Hero")
    assert (hp(fight, "Orc"), hp(fight, "Imp")) == (62, 75)
    assert (conditions(fight, "Orc"), conditions(fight, "Imp")) == ({"bleeding": 2}, {})
    assert (hero.actions_used, hero.stock("bomb")) == (1, 1)


def test_no_bomb_is_thrown_after_the_last():
    fight = struck(struck(duel(), BOMB, 1), BOMB, 1)
    with pytest.raises(InputError, match="no Bomb left"):
        struck(fight, BOMB, 1)


def test_limits_warn_and_never_block():
    fight = struck(duel(), DREAD, 1)
    assert prospects.warnings(fight, strike(fight, DREAD)) == ["It costs 4 Energy, and Hero has 2."]
    far = strike(fight, SWORD, distance=10)
    assert prospects.warnings(fight, far) == ["10 ft is beyond its Reach of 5 ft."]
    hero = who(struck(struck(fight, DREAD, 1), DREAD, 1), "Hero")
    assert (hero.energy, hero.actions_used) == (0, 3)


def test_an_attack_out_of_turn_is_a_reaction():
    hero = who(struck(turns(duel(), 1), BOW, 1), "Hero")
    assert (hero.actions_used, hero.reactions_used) == (0, 1)


def test_one_typed_face_is_the_die_kept_and_the_gm_can_rule_the_result():
    assert hp(struck(duel(), BOW, 1, to_hit="14", disadvantage=2), "Orc") == 68
    assert hp(struck(duel(), BOW, 1, 1, ruled=Outcome.CRITICAL), "Orc") == 61


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"to_hit": "21"}, "A d20 cannot show 21"),
        ({"to_hit": "5 5"}, "has 1 die, but you typed 2"),
        ({"to_hit": "20", "damage": "7"}, "A d6 cannot show 7"),
        ({"to_hit": "20", "damage": "=7 7"}, "has 1 total, but you typed 2"),
        ({"to_hit": "high"}, "Cannot read “high”"),
        ({"to_hit": "="}, "Expected a total"),
    ],
)
def test_typed_dice_that_cannot_be_are_refused(typed, message):
    with pytest.raises(InputError, match=message):
        struck(duel(), BOW, **typed)


def test_items_and_spells_heal_and_are_paid_for():
    fight = typed(typed(duel(), "Hero", "=1"), "Orc", "=-3")
    options = [each.name for each in unit(fight, "Hero").form.options if not each.attack]
    assert sorted(options) == ["Focus", "Mend", "Potion", "Stone"]
    fight = use(fight, "Hero", "Potion", "Hero", damage="1,2")
    fight = use(use(fight, "Hero", "Mend", "Orc", faces=[4]), "Hero", "Stone", "Hero")
    assert (hp(fight, "Hero"), hp(fight, "Orc"), who(fight, "Hero").energy) == (9, 6, 1)
    with pytest.raises(InputError, match="no Potion left"):
        use(fight, "Hero", "Potion", "Hero", faces=(1, 1))


def test_focus_restores_energy_for_an_action():
    fight = struck(duel(), DREAD, 1)
    hero = who(use(fight, "Hero", "Focus"), "Hero")
    assert (hero.energy, hero.actions_used) == (3, 2)


def test_the_gm_can_change_a_result_afterwards():
    def changed(fight, amount, *faces):
        return corrected(fight, last_result(fight), dice(*faces), None, amount)

    fight = struck(duel(), BOW, 14, damage="=80")
    assert who(fight, "Orc").table_due
    fight = changed(fight, 5)
    assert (hp(fight, "Orc"), who(fight, "Orc").table_due) == (70, False)
    assert (last_result(fight).amount, last_result(fight).ruled) == (5, True)
    assert hp(changed(fight, 7), "Orc") == 68
    assert hp(changed(struck(duel(), BOW, 1), 4, 1), "Orc") == 71
    assert changeable(fight, fight.log[0]) is None


def test_a_typed_total_is_all_of_the_damage_of_pips_shortbow():
    sample = sample_campaign()
    fight = start_fight(sample, sample.encounters[1], random_roller(1))
    fight = use(
        fight, "Pip", "Shortbow", "Ysolde Marr", to_hit="=1", ruled=Outcome.SUCCESS, damage="=12"
    )
    assert last_result(fight).amount == 12


def test_one_total_will_do_for_several_types_unless_the_split_matters():
    assert hp(struck(duel("Resist Cold 5"), SWORD, 14, damage="=12"), "Orc") == 75 - 12
    with pytest.raises(InputError, match="a total each for Physical and Fire"):
        struck(duel("Resist Fire 5"), SWORD, 14, damage="=12")
