"""Attacks, items and Spells."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from fragments_desktop.combat import actions, health, strikes
from fragments_desktop.combat.strikes import Strike, resolve
from fragments_desktop.combat.typed_dice import read_typed
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.breakdown import Line
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.ready_attack import Situation
from fragments_desktop.rules.terms import Defense, Side
from tests.cases import creature
from tests.combat.table import conditions, dice, fight_of, hp, id_of, pc, turns, who

# The hero has +6 to hit and adds 6 to damage. The others have Defenses of 20 and 17, and 75 HP.
SWORD, BOW, FANGS, DREAD, BOMB = range(5)
ATTACKS = (
    "Sword: melee 1d8 plus 1d6 Fire; Bow: ranged 30 ft 1d6; Fangs: melee 1d4, Poisoned 2; "
    "Dread: spell 1d6 Cold, 4 Energy, vs Mental"
)


def duel(has="", **more):
    gear = (Carried("bomb", 2), Carried("potion"), Carried("stone"))
    hero = pc("Hero", fights=ATTACKS, gear=gear, spells=("mend",))
    foes = (creature(name, level=5, scores=(5, 5, 5, 2), has=has) for name in ("Orc", "Imp"))
    return fight_of(hero, *foes, **more)


def strike(fight, attack, *names, to_hit="", damage="", **more):
    targets = tuple(id_of(fight, name) for name in names or ["Orc"])
    typed = {"to_hit": read_typed(to_hit), "damage": read_typed(damage)}
    return Strike(id_of(fight, "Hero"), attack, targets, **typed, **more)


def struck(fight, attack, *faces, **more):
    return resolve(fight, strike(fight, attack, **more), dice(*faces))


def test_a_total_equal_to_the_defense_hits_and_one_less_misses():
    assert hp(struck(duel(), BOW, 14, 3), "Orc") == 66
    missed = struck(duel(), BOW, 13)
    assert hp(missed, "Orc") == 75
    assert missed.log[-1].working == "[13] + 6 = 19 vs Physical 20"


def test_the_receipt_shows_each_type_and_each_protection():
    fight = struck(duel("Resist Fire 5; Resist All 2"), SWORD, 14, damage="=10 12")
    assert hp(fight, "Orc") == 75 - 8 - 5
    assert fight.log[-1].working.splitlines()[-1] == (
        "10 Physical - 2 Resist All = 8; 12 Fire - 5 Resist Fire - 2 Resist All = 5"
    )


def test_a_critical_success_doubles_before_resistance_and_a_20_alone_is_nothing():
    assert hp(struck(duel("Resist All 2"), BOW, 4, to_hit="=30"), "Orc") == 75 - 18
    assert hp(struck(duel(), BOW, 20, 4), "Orc") == 75 - 10


@pytest.mark.parametrize(
    ("situation", "faces", "total"),
    [
        (Situation(advantage=2), (3, 15, 9), 21),
        (Situation(advantage=1, disadvantage=2), (15, 3), 9),
        (Situation(advantage=1, disadvantage=1), (5,), 11),
        (Situation(modifiers=(Line("Cover", -2),)), (10,), 14),
        (Situation(distance=30), (10,), 16),
        (Situation(distance=61), (10,), 14),
    ],
)
def test_the_situation_changes_the_roll(situation, faces, total):
    fight = struck(duel(), BOW, *faces, situation=situation, damage="1")
    assert f"= {total} " in fight.log[-1].working


def test_an_ambush_gives_advantage_in_round_1_only():
    fight = duel(ambush=Side.PARTY)
    orc = id_of(fight, "Orc")
    assert strikes.chance_of(fight, strike(fight, BOW), orc).success == 1 - Fraction(13, 20) ** 2
    assert strikes.odds_of(turns(fight, 3), strike(fight, BOW), orc).check.success == Fraction(
        7, 20
    )
    assert strikes.check_of(duel(ambush=Side.FOES), strike(fight, BOW)).net_advantage == 0


def test_either_defense_can_be_attacked():
    assert hp(struck(duel(), DREAD, 11, 5), "Orc") == 70
    assert hp(struck(duel(), DREAD, 11, defense=Defense.PHYSICAL), "Orc") == 75
    assert hp(struck(duel(), BOW, 11, 1, defense=Defense.MENTAL), "Orc") == 68


def test_many_targets_share_the_damage_roll_and_the_cost():
    fight = duel()
    fight = resolve(fight, strike(fight, BOMB, "Orc", "Imp", to_hit="14 2"), dice(3, 4))
    hero = who(fight, "Hero")
    assert (hp(fight, "Orc"), hp(fight, "Imp")) == (62, 75)
    assert (conditions(fight, "Orc"), conditions(fight, "Imp")) == ({"bleeding": 2}, {})
    assert (hero.actions_used, hero.creature.gear[0].quantity) == (1, 1)


def test_the_last_bomb_takes_its_attack_with_it():
    fight = struck(struck(duel(), BOMB, 1), BOMB, 1)
    with pytest.raises(InputError, match="does not have that attack"):
        struck(fight, BOMB, 1)


def test_limits_warn_and_never_block():
    fight = struck(duel(), DREAD, 1)
    assert strikes.warnings(fight, strike(fight, DREAD)) == ["It costs 4 Energy, and Hero has 2."]
    far = strike(fight, SWORD, situation=Situation(distance=10))
    assert strikes.warnings(fight, far) == ["10 ft is beyond its Reach of 5 ft."]
    hero = who(struck(struck(fight, DREAD, 1), DREAD, 1), "Hero")
    assert (hero.creature.energy, hero.actions_used) == (0, 3)


def test_an_attack_out_of_turn_is_a_reaction():
    hero = who(struck(turns(duel(), 1), BOW, 1), "Hero")
    assert (hero.actions_used, hero.reactions_used) == (0, 1)


def test_one_typed_face_is_the_die_kept_and_the_gm_can_rule_the_result():
    assert hp(struck(duel(), BOW, 1, to_hit="14", situation=Situation(0, 2)), "Orc") == 68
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
    fight = duel()
    hero, orc = id_of(fight, "Hero"), id_of(fight, "Orc")
    fight = health.set_hp(health.set_hp(fight, hero, 1), orc, -3)
    assert [u.entry.name for u in actions.usables(fight, who(fight, "Hero"))] == [
        "Mend",
        "Potion",
        "Stone",
    ]
    fight = actions.use(fight, hero, "potion", [], dice(), read_typed("1,2"))
    fight = actions.use(fight, hero, "mend", [orc], dice(4))
    fight = actions.use(fight, hero, "stone", [hero], dice())
    assert (hp(fight, "Hero"), hp(fight, "Orc"), who(fight, "Hero").creature.energy) == (9, 6, 1)
    with pytest.raises(InputError, match="nothing like that left"):
        actions.use(fight, hero, "potion", [], dice(1, 1))


def test_focus_restores_energy_for_an_action():
    fight = struck(duel(), DREAD, 1)
    hero = who(actions.focus(fight, id_of(fight, "Hero")), "Hero")
    assert (hero.creature.energy, hero.actions_used) == (3, 2)


def test_the_gm_can_change_a_result_afterwards():
    fight = struck(duel(), BOW, 14, damage="=80")
    hit = next(event for event in fight.log if event.amount == 80)
    assert who(fight, "Orc").table_due
    fight = health.correct(fight, hit.id, 5)
    assert (hp(fight, "Orc"), who(fight, "Orc").table_due) == (70, False)
    assert replace(hit, amount=5, corrected=True) in fight.log
    assert hp(health.correct(fight, hit.id, 7), "Orc") == 68
    missed = struck(duel(), BOW, 1)
    assert hp(health.correct(missed, missed.log[-1].id, 4), "Orc") == 71
    with pytest.raises(InputError, match="Only damage and healing"):
        health.correct(fight, fight.log[0].id, 1)
