"""Each starter default, and that changing it changes the numbers."""

import pytest

from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.creation import BLOCK, assigned, point_cost, points_left, rolled_scores
from fragments_desktop.rules.creature import Scores, Suffered
from fragments_desktop.rules.damage import falling_damage
from fragments_desktop.rules.dice import typed_roller
from fragments_desktop.rules.house_rules import AttackRule, HouseRules, Reapplied, SizeRule
from fragments_desktop.rules.terms import Attribute, Size
from fragments_desktop.rules.vitals import gives_scar, with_condition
from tests.cases import creature, statistics

DEFAULTS = HouseRules()
FIGHTER = creature(
    level=3,
    scores=(7, 4, 9, 2),
    fights="A: melee 1d6 plus 1d4 Fire; B: ranged 9 ft 1d6; "
    "C: thrown 9 ft 1d6; D: spell 1d6, vs Mental",
)


def lines(**house_rules):
    return [
        (a.check.bonus.total, a.damage_text) for a in statistics(FIGHTER, **house_rules).attacks
    ]


def test_default_attack_rolls_and_damage():
    assert lines() == [(10, "1d6+10 plus 1d4 Fire"), (7, "1d6+10"), (7, "1d6+10"), (12, "1d6")]


@pytest.mark.parametrize(("index", "kind"), list(enumerate(("melee", "ranged", "thrown", "spell"))))
def test_each_kind_of_attack_has_its_own_rule(index, kind):
    expected = lines()
    expected[index] = (5, "1d6+8" + " plus 1d4 Fire" * (kind == "melee"))
    assert lines(**{kind: AttackRule(Attribute.MND, "ESS - 1")}) == expected


def test_level_can_be_left_out_of_attacks_and_skills():
    assert [bonus for bonus, _ in lines(attacks_add_level=False)] == [7, 4, 4, 9]
    assert statistics(FIGHTER).skills["Climb"].bonus.total == 10
    assert statistics(FIGHTER, skills_add_level=False).skills["Climb"].bonus.total == 7


def test_attacks_meet_physical_defense_unless_they_say_mental():
    target = statistics(creature(scores=(5, 9, 5, 1)))
    sword, *_, spell = statistics(FIGHTER).attacks
    assert target.odds_against(sword).check == sword.check.odds(20)
    assert target.odds_against(spell).check == spell.check.odds(12)


@pytest.mark.parametrize(("rules", "highest"), [({}, 40), ({"critical_multiplier": 3}, 60)])
def test_a_critical_hit_multiplies_the_whole_total(rules, highest):
    odds = statistics(creature()).odds_against(statistics(FIGHTER, **rules).attacks[0])
    assert (odds.on_hit.highest, odds.on_critical.highest) == (20, highest)


@pytest.mark.parametrize(("field", "default"), [("actions", 2), ("reactions", 1), ("focus", 1)])
def test_actions_reactions_and_focus(field, default):
    assert getattr(statistics(creature()), field).total == default
    assert getattr(statistics(creature(has=f"{field} +1"), **{field: 4}), field).total == 5


@pytest.mark.parametrize(
    ("rules", "value"),
    [({}, 3), ({"reapplied": Reapplied.ADDED}, 5), ({"reapplied": Reapplied.NEWER}, 2)],
)
def test_a_condition_applied_again(rules, value):
    poisoned = creature(conditions=(Suffered("poisoned", 3),))
    after = with_condition(poisoned, "poisoned", 2, HouseRules(**rules))
    assert after.conditions == (Suffered("poisoned", value),)


def test_the_incapacitation_table():
    faces = range(1, DEFAULTS.incapacitation_die + 1)
    assert [gives_scar(face, DEFAULTS) for face in faces] == [True] * 5 + [False] * 15
    assert not gives_scar(1, HouseRules(scar_up_to=0))


def test_falling():
    falls = [str(falling_damage(feet, DEFAULTS)) for feet in (-10, 9, 10, 39)]
    assert falls == ["0", "0", "1d6", "3d6"]
    assert str(falling_damage(15, HouseRules(falling_dice="2d4+1", falling_feet=5))) == "6d4+3"
    with pytest.raises(InputError, match="1,010 ft is too far"):
        falling_damage(1010, DEFAULTS)


def test_space_and_reach_by_size():
    sheets = [statistics(creature(size=size)) for size in Size]
    assert [stats.space for stats in sheets] == [1, 2.5, 5, 5, 10, 15, 20]
    assert [stats.reach.total for stats in sheets] == [0, 5, 5, 5, 10, 15, 20]
    own = statistics(creature(), sizes=(SizeRule(6.0, 8),) * 7)
    assert (own.space, own.reach.total) == (6, 8)


def test_point_buy_makes_the_block_cost_exactly_the_budget():
    costs = [point_cost(score, DEFAULTS) for score in range(1, 11)]
    assert costs == [-10, -6, -3, -1, 0, 1, 3, 6, 10, 15]
    assert BLOCK == (8, 6, 5, 3)
    assert points_left(Scores(*BLOCK), DEFAULTS) == 0
    assert points_left(Scores(10, 5, 5, 5), DEFAULTS) == -11
    assert points_left(Scores(), HouseRules(point_costs=(1,) * 10)) == 0


def test_rolling_is_3d4_minus_2_in_order_and_may_be_assigned():
    scores = rolled_scores(typed_roller([1, 1, 1, 4, 4, 4, 1, 2, 3, 3, 3, 3]))
    assert scores == Scores(1, 10, 4, 7)
    assert assigned(scores, Attribute.STR, 7) == Scores(7, 10, 4, 1)


def test_the_published_attitudes_follow_ours():
    assert DEFAULTS.attitudes == ("Hostile", "Neutral", "Friendly", "Loyal")
    assert HouseRules(wary_attitudes=("Shy",)).attitudes == ("Shy", "Friendly", "Loyal")


def test_rules_that_could_not_be_worked_out_are_refused():
    with pytest.raises(InputError, match="no dice"):
        AttackRule(Attribute.STR, "1d4")
    with pytest.raises(InputError, match="dice and numbers only"):
        HouseRules(falling_dice="1d6 + Level")
