"""Conditions and their durations, dropping, and who is whose Enemy."""

import pytest
from fragments_desktop.combat import allegiance, health, incapacitation, roster
from fragments_desktop.combat.actions import actions_allowed
from fragments_desktop.combat.conditions import Lasting, apply_condition, inflict
from fragments_desktop.combat.fight import Edge, Stance

from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.attacks import Infliction
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.terms import DamageType, Side
from tests.cases import creature
from tests.combat.table import (
    DAZED,
    POISONED,
    abc,
    campaign_of,
    conditions,
    dice,
    fight_of,
    hp,
    id_of,
    marker,
    pc,
    started,
    turns,
    who,
)


def ends_at(fight, name):
    """The first Turn at which it has no condition."""
    return next(marker(f) for n in range(12) if not conditions(f := turns(fight, n), name))


def dazed(fight, name, rounds=0, whose="", **more):
    lasting = Lasting(rounds, whose and id_of(fight, whose), **more)
    return apply_condition(fight, id_of(fight, name), DAZED, 0, lasting)


def test_a_condition_carries_its_effects_until_removed():
    fight = turns(dazed(abc(), "B"), 10)
    b = who(fight, "B")
    assert (fight.statistics(b).physical_defense.total, actions_allowed(fight, b)) == (14, 1)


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
    assert ends_at(roster.leave(turns(fight, wait), [id_of(fight, anchor)]), "A") == end


def test_poison_comes_at_the_start_of_the_turn_through_resistance():
    fight = fight_of(pc("A"), creature("B", has="Resist Poison 1"))
    fight = apply_condition(fight, id_of(fight, "B"), POISONED, 3, Lasting(2))
    assert [hp(turns(fight, n), "B") for n in range(6)] == [15, 13, 13, 11, 11, 11]


def test_a_second_hit_keeps_the_higher_value_and_the_longer_time():
    fight = abc()
    b = id_of(fight, "B")
    fight = inflict(
        inflict(fight, b, Infliction("poisoned", 3, 2)), b, Infliction("poisoned", 1, 1)
    )
    assert (conditions(fight, "B"), ends_at(fight, "B")) == ({"poisoned": 3}, (3, "A"))
    fight = inflict(inflict(fight, b, Infliction("poisoned", 1)), b, Infliction("poisoned", 1, 1))
    assert who(fight, "B").timers == ()


@pytest.mark.parametrize(
    ("damage", "status", "due"),
    [(14, Status.STANDING, False), (15, Status.INCAPACITATED, True), (30, Status.DEAD, False)],
)
def test_dropping_and_dying(damage, status, due):
    fight = health.harm(abc(), id_of(abc(), "A"), [(damage, DamageType.FIRE)])
    assert (fight.status(who(fight, "A")), who(fight, "A").table_due) == (status, due)


def test_the_table_is_offered_once_for_each_drop():
    a = id_of(abc(), "A")
    fight = incapacitation.roll_table(health.set_hp(abc(), a, 0), a, dice(6))
    fight = health.set_hp(fight, a, -2)
    assert (who(fight, "A").table_due, who(fight, "A").creature.scars) == (False, ())
    fight = health.set_hp(health.heal(fight, a, 5), a, 0)
    assert who(fight, "A").table_due
    fight = incapacitation.roll_table(fight, a, dice(1), face=5)
    assert fight.statistics(who(fight, "A")).speed.total == 20
    assert "no new one" in incapacitation.roll_table(fight, a, dice(1)).log[-1].text


def test_healing_stops_at_the_maximum_and_passes_over_the_dead():
    a = id_of(abc(), "A")
    assert hp(health.heal(health.set_hp(abc(), a, 10), a, 99), "A") == 15
    dead = health.set_hp(abc(), a, -15)
    assert hp(health.heal(dead, a, 99), "A") == -15
    assert hp(health.set_hp(dead, a, 1), "A") == 1


def test_enemy_is_one_sided_and_ally_is_mutual_and_never_oneself():
    fight = abc()
    a, b, c = fight.combatants
    assert [allegiance.is_enemy(a, b), allegiance.are_allies(b, c)] == [True, True]
    assert not allegiance.are_allies(a, a)
    fight = allegiance.regard(fight, b.id, c.id, Stance.ENEMY)
    fight = allegiance.regard(fight, a.id, b.id, Stance.ALLY)
    a, b, c = fight.combatants
    assert [allegiance.is_enemy(b, c), allegiance.is_enemy(c, b)] == [True, False]
    assert [allegiance.are_allies(c, b), allegiance.are_allies(a, b)] == [False, False]
    a, b, c = allegiance.regard(fight, b.id, a.id, Stance.ALLY).combatants
    assert allegiance.are_allies(a, b)
    with pytest.raises(InputError, match="its own"):
        allegiance.regard(fight, a.id, a.id, Stance.ALLY)


def test_neutrals_have_no_enemies_and_decide_nothing():
    fight = allegiance.change_side(abc(), id_of(abc(), "C"), Side.NEUTRAL)
    a, b, c = fight.combatants
    assert (allegiance.enemies(fight, a), allegiance.enemies(fight, c)) == ([b], [])
    assert allegiance.victor(fight) is None
    assert allegiance.victor(health.set_hp(fight, b.id, 0)) is Side.PARTY
