"""Initiative, Rounds and Turns, and creatures that come and go."""

from collections import Counter

import pytest

from fragments_desktop.campaign.fights import join_fight
from fragments_desktop.combat import roster
from fragments_desktop.combat.actions import count_action, count_reaction
from fragments_desktop.combat.conditions import apply_condition
from fragments_desktop.combat.fight import MAX_COMBATANTS, Combatant, Fight
from fragments_desktop.combat.health import set_hp
from fragments_desktop.combat.integrity import problems
from fragments_desktop.combat.turns import give_turn, next_turn, up_next
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Side
from tests.cases import creature
from tests.combat.table import (
    BLEEDING,
    abc,
    campaign_of,
    dice,
    fight_of,
    hp,
    id_of,
    in_order,
    marker,
    order,
    pc,
    row,
    started,
    turns,
    who,
    with_rules,
)


def newcomers(*names):
    return [Combatant(id="new", creature=creature(name), side=Side.FOES) for name in names]


def test_initiative_is_a_d20_plus_level_and_dex():
    fight = roster.join(Fight(id="f", name="F"), newcomers("Slow", "Fast"), dice(3, 17))
    assert [(c.name, c.initiative) for c in fight.combatants] == [("Fast", 23), ("Slow", 9)]
    assert (fight.round, fight.acting) == (0, None)


def test_a_players_die_or_total_can_be_typed():
    fight = abc()
    a = id_of(fight, "A")
    assert who(roster.roll_initiative(fight, a, dice(), face=12), "A").initiative == 18
    assert order(roster.set_initiative(fight, a, 85, dice())) == ["B", "A", "C"]
    with pytest.raises(InputError, match="d20 cannot show 21"):
        roster.roll_initiative(fight, a, dice(), face=21)


def test_ties_fall_every_way_equally_and_then_stay():
    orders = Counter()
    for second in (1, 2):
        for third in (1, 2, 3):
            rolls = dice(10, 10, second, 10, third)
            fight = roster.join(Fight(id="f", name="F"), newcomers(*"ABC"), rolls)
            orders[tuple(order(fight))] += 1
            assert order(turns(fight, 7)) == order(fight)
    assert len(orders) == 6


def test_turns_go_down_the_order_and_round():
    seen = [marker(turns(abc(), count)) for count in range(5)]
    assert seen == [(1, "A"), (1, "B"), (1, "C"), (2, "A"), (2, "B")]
    assert [up_next(turns(abc(), count)).name for count in range(3)] == ["B", "C", "A"]


def test_actions_return_with_the_turn_and_reactions_with_the_round():
    fight = abc()
    c = id_of(fight, "C")
    fight = count_reaction(count_action(fight, c, 5), c, 3)
    assert (who(turns(fight, 2), "C").actions_used, who(turns(fight, 2), "C").reactions_used) == (
        0,
        3,
    )
    assert who(turns(fight, 3), "C").reactions_used == 0


def test_scenario_14_removing_a_creature_keeps_the_turn_right():
    fight = next_turn(abc())
    assert marker(roster.leave(fight, [id_of(fight, "A")])) == (1, "B")
    fight = next_turn(fight)
    fight = roster.leave(fight, [id_of(fight, "C")])
    assert marker(fight) == (2, "A")
    assert [event.text for event in fight.log].count("Round 2") == 1


def test_removing_the_actor_and_the_next_starts_one_turn():
    fight = abc()
    fight = apply_condition(fight, id_of(fight, "B"), BLEEDING, 2)
    fight = roster.leave(fight, [id_of(fight, "A"), id_of(fight, "B")])
    assert marker(fight) == (1, "C")
    assert not any("loses" in event.text for event in fight.log)


def test_scenario_15_bleed_is_not_dealt_again_when_the_order_changes():
    campaign = campaign_of(pc("A"), creature("B"), creature("Wolf"))
    fight = in_order(started(campaign, *map(row, campaign.creatures[:2])), "B", "A")
    a = id_of(fight, "A")
    fight = next_turn(apply_condition(fight, a, BLEEDING, 2))
    assert hp(fight, "A") == 13
    fight = join_fight(campaign, fight, "Wolf", Side.FOES, dice(10))
    fight = roster.set_initiative(fight, a, 1, dice())
    assert (marker(fight), hp(fight, "A")) == ((1, "A"), 13)
    assert marker(next_turn(fight)) == (1, "Wolf")
    assert (marker(turns(fight, 2)), hp(turns(fight, 2), "A")) == ((2, "B"), 13)


def test_a_newcomer_above_the_marker_waits_for_the_next_round():
    fight = roster.set_initiative(abc(), "3", 1, dice())
    fight = roster.join(turns(fight, 2), newcomers("Late"), dice(20))
    assert marker(next_turn(fight)) == (2, "A")
    assert marker(turns(fight, 3)) == (2, "Late")


def test_dragging_keeps_initiative_in_order_and_nobody_acts_twice():
    fight = next_turn(abc())
    fight = roster.move(fight, [id_of(fight, "A")], 3)
    assert [(c.name, c.initiative) for c in fight.combatants] == [("B", 90), ("C", 80), ("A", 80)]
    assert marker(turns(fight, 2)) == (2, "B")
    assert roster.move(fight, [id_of(fight, "C")], 1) is fight


def test_a_turn_given_out_of_order_returns_to_who_was_interrupted():
    fight = abc()
    fight = turns(apply_condition(fight, id_of(fight, "A"), BLEEDING, 2), 3)
    fight = give_turn(fight, id_of(fight, "C"))
    assert [marker(turns(fight, n)) for n in range(4)] == [(2, "C"), (2, "A"), (2, "B"), (3, "A")]
    assert hp(next_turn(fight), "A") == 13


def test_the_marker_passes_fallen_monsters_but_not_fallen_pcs():
    fight = abc()
    fight = apply_condition(fight, id_of(fight, "B"), BLEEDING, 2)
    fight = set_hp(set_hp(fight, id_of(fight, "B"), 0), id_of(fight, "A"), 0)
    assert (marker(next_turn(fight)), hp(next_turn(fight), "B")) == ((1, "C"), -2)
    assert marker(turns(fight, 2)) == (2, "A")
    assert marker(next_turn(with_rules(fight, incapacitated_actions=1))) == (1, "B")


def test_a_fight_of_the_dead_or_of_nobody_stays_sound():
    fight = fight_of(creature("A"), creature("B"))
    for combatant in fight.combatants:
        fight = set_hp(fight, combatant.id, -99)
    assert marker(next_turn(fight)) == (2, "A")
    empty = roster.leave(fight, [c.id for c in fight.combatants])
    assert not problems(empty)
    with pytest.raises(InputError, match="Nobody"):
        next_turn(empty)
    assert marker(roster.join(empty, newcomers("New"), dice(1))) == (1, "New")


def test_reinforcements_take_no_turn_until_their_round():
    a, b = pc("A"), creature("B")
    fight = in_order(started(campaign_of(a, b), row(a), row(b, arrives=3)), "B", "A")
    assert [marker(turns(fight, n)) for n in range(3)] == [(1, "A"), (2, "A"), (3, "B")]
    assert "B arrives" in [event.text for event in turns(fight, 2).log]
    assert marker(roster.leave(fight, [id_of(fight, "A")])) == (3, "B")
    assert marker(give_turn(fight, id_of(fight, "B"))) == (1, "B")


def test_names_never_clash():
    fight = roster.join(Fight(id="f", name="F"), newcomers("Rat 2", "Rat"), random_roller(1))
    fight = roster.join(fight, newcomers("Rat", "rat"), random_roller(1))
    assert sorted(order(fight)) == ["Rat", "Rat 2", "Rat 3", "rat 4"]
    with pytest.raises(InputError, match="already in this fight"):
        roster.rename(fight, id_of(fight, "Rat"), "RAT  3")


def test_a_fight_has_a_largest_size():
    with pytest.raises(InputError, match="at most 500"):
        roster.join(abc(), newcomers("Rat") * MAX_COMBATANTS, dice())
