"""Conditions and their durations, dropping, and who is whose Enemy."""

import pytest

from fragments_desktop.campaign.log_text import timed_texts
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine import allegiance
from fragments_desktop.engine.combatant import Edge, Stance
from fragments_desktop.engine.commands import (
    Apply,
    ChangeSide,
    Lasting,
    Leave,
    RollTable,
    SetStance,
)
from fragments_desktop.engine.turns import actions_allowed
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.house_rules import Reapplied
from fragments_desktop.rules.terms import Side
from tests.cases import creature
from tests.engine.table import (
    abc,
    campaign_of,
    conditions,
    do,
    fight_of,
    hp,
    id_of,
    ids,
    log,
    marker,
    pc,
    started,
    turns,
    typed,
    unit,
    who,
    with_rules,
)


def ends_at(fight, name):
    """The first Turn at which it has no condition."""
    return next(marker(f) for n in range(12) if not conditions(f := turns(fight, n), name))


def dazed(fight, name, rounds=0, whose="", edge=Edge.START, **more):
    lasting = Lasting(0, edge, id_of(fight, whose), **more) if whose else Lasting(rounds)
    return do(fight, Apply(ids(fight, name), "dazed", 0, lasting))


def test_a_condition_carries_its_effects_until_removed():
    fight = turns(dazed(abc(), "B"), 10)
    b = unit(fight, "B")
    assert (b.stats.physical_defense.total, actions_allowed(fight.battle, b)) == (14, 1)


@pytest.mark.parametrize(
    ("lasting", "end"),
    [
        ({"rounds": 1}, (2, "B")),
        ({"rounds": 2}, (3, "B")),
        ({"whose": "C"}, (1, "C")),
        ({"whose": "C", "edge": Edge.END}, (2, "A")),
        ({"whose": "B"}, (2, "B")),
        ({"whose": "B", "edge": Edge.END}, (2, "C")),
        ({"whose": "B", "edge": Edge.END, "this_turn": True}, (1, "C")),
    ],
)
def test_durations_given_on_bs_turn(lasting, end):
    assert ends_at(dazed(turns(abc(), 1), "A", **lasting), "A") == end


def test_rounds_given_before_the_fight_cover_whole_rounds():
    fight = dazed(started(campaign_of(pc("A"), creature("B"))), "A", rounds=1)
    assert conditions(turns(fight, 2), "A")
    assert not conditions(turns(fight, 3), "A")


@pytest.mark.parametrize("wait", range(3))
@pytest.mark.parametrize(("anchor", "end"), [("B", (3, "C")), ("D", (4, "A"))])
def test_a_duration_outlives_the_creature_it_was_counted_by(anchor, end, wait):
    fight = fight_of(*map(creature, "ABCD"))
    fight = dazed(turns(fight, "ABCD".index(anchor)), "A", rounds=2)
    assert ends_at(do(turns(fight, wait), Leave(ids(fight, anchor))), "A") == end


def test_poison_comes_at_the_start_of_the_turn_through_resistance():
    fight = fight_of(pc("A"), creature("B", has="Resist Poison 1"))
    fight = typed(fight, "B", "poisoned 3 for 2")
    assert [hp(turns(fight, n), "B") for n in range(6)] == [15, 13, 13, 11, 11, 11]


def test_a_weaker_and_shorter_application_takes_nothing_away():
    fight = typed(abc(), "B", "poisoned 3 for 2, poisoned 1 for 1")
    assert (conditions(fight, "B"), ends_at(fight, "B")) == ({"poisoned": 3}, (3, "A"))
    fight = typed(fight, "B", "poisoned 1, poisoned 1 for 1")
    assert conditions(turns(fight, 9), "B") == {"poisoned": 1}


@pytest.mark.parametrize(
    ("damage", "status", "due"),
    [(14, Status.STANDING, False), (15, Status.INCAPACITATED, True), (30, Status.DEAD, False)],
)
def test_dropping_and_dying(damage, status, due):
    fight = typed(abc(), "A", f"{damage} fire")
    assert (who(fight, "A").status, who(fight, "A").table_due) == (status, due)


def test_the_table_is_offered_once_for_each_drop():
    a = id_of(abc(), "A")
    fight = do(typed(abc(), "A", "=0"), RollTable(a), 6)
    fight = typed(fight, "A", "=-2")
    assert (who(fight, "A").table_due, who(fight, "A").sheet.scars) == (False, ())
    fight = typed(fight, "A", "+5, =0")
    assert who(fight, "A").table_due
    fight = do(fight, RollTable(a, 5), 1)
    assert unit(fight, "A").stats.speed.total == 20
    assert "no new one" in log(do(fight, RollTable(a), 1))[-1]


def test_healing_stops_at_the_maximum_and_passes_over_the_dead():
    assert hp(typed(abc(), "A", "=10, +99"), "A") == 15
    dead = typed(abc(), "A", "=-15")
    assert hp(typed(dead, "A", "+99"), "A") == -15
    assert hp(typed(dead, "A", "=1"), "A") == 1


def test_enemy_is_one_sided_and_ally_is_mutual_and_never_oneself():
    fight = abc()
    a, b, c = fight.battle.units
    assert [allegiance.is_enemy(a, b), allegiance.are_allies(b, c)] == [True, True]
    assert not allegiance.are_allies(a, a)
    fight = do(fight, SetStance((b.id,), c.id, Stance.ENEMY))
    fight = do(fight, SetStance((a.id,), b.id, Stance.ALLY))
    a, b, c = fight.battle.units
    assert [allegiance.is_enemy(b, c), allegiance.is_enemy(c, b)] == [True, False]
    assert [allegiance.are_allies(c, b), allegiance.are_allies(a, b)] == [False, False]
    a, b, c = do(fight, SetStance((b.id,), a.id, Stance.ALLY)).battle.units
    assert allegiance.are_allies(a, b)
    with pytest.raises(InputError, match="its own"):
        do(fight, SetStance((a.id,), a.id, Stance.ALLY))


def test_neutrals_have_no_enemies_and_decide_nothing():
    fight = do(abc(), ChangeSide(ids(abc(), "C"), Side.NEUTRAL))
    a, b, c = fight.battle.units
    assert (allegiance.enemies(fight.battle, a), allegiance.enemies(fight.battle, c)) == ([b], [])
    assert allegiance.victor(fight.battle) is None
    assert allegiance.victor(typed(fight, "B", "=0").battle) is Side.PARTY


def test_scenario_24_a_short_strong_poison_gives_way_to_the_lasting_weak_one():
    fight = typed(abc(), "B", "poisoned 1, poisoned 5 for 1 round")
    assert [hp(turns(fight, n), "B") for n in (1, 4, 7)] == [10, 9, 8]
    assert "Poisoned 5 ends on B, leaving Poisoned 1" in log(turns(fight, 3))
    assert conditions(typed(fight, "B", "-poisoned"), "B") == {}


def test_under_the_house_rule_each_application_adds_its_value_for_its_own_time():
    fight = with_rules(abc(), reapplied=Reapplied.ADDED)
    fight = typed(fight, "B", "poisoned 1, poisoned 1, poisoned 5 for 1 round")
    assert [conditions(turns(fight, n), "B")["poisoned"] for n in (0, 3)] == [7, 2]


def test_scenario_25_two_alike_bonuses_stack_and_each_runs_out_in_its_own_time():
    bonus = "Physical Defense +2 for 1 round"
    fight = typed(turns(typed(abc(), "A", bonus), 1), "A", bonus)
    defenses = [unit(turns(fight, n), "A").stats.physical_defense.total for n in (1, 2, 3)]
    assert defenses == [20, 18, 16]
    twice = typed(abc(), "A", f"{bonus}, {bonus}")
    assert [len(who(turns(twice, n), "A").applied) for n in (2, 3)] == [2, 0]
    assert len(who(typed(twice, "A", "no Physical Defense +2"), "A").applied) == 1


def test_conditions_tell_their_time_left():
    fight = typed(abc(), "B", "bleeding 1, dazed for 2 rounds, poisoned 1 until end")
    found = timed_texts(fight, unit(fight, "B"))
    assert found == [("Bleeding 1", ""), ("Dazed", "2 Rounds"), ("Poisoned 1", "to end")]
