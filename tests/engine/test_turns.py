"""Initiative, Rounds and Turns, and creatures that come and go."""

from collections import Counter

import pytest

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import join_fight
from fragments_desktop.campaign.muster import combatant_of
from fragments_desktop.campaign.play import play
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.combatant import MAX_COMBATANTS
from fragments_desktop.engine.commands import (
    GiveTurn,
    Join,
    Leave,
    Rename,
    Reorder,
    SetInitiative,
    Tally,
)
from fragments_desktop.engine.turns import up_next
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.typed_dice import Typed
from fragments_desktop.storage.fight_integrity import problems
from tests.cases import creature
from tests.engine.table import (
    abc,
    campaign_of,
    dice,
    do,
    fight_of,
    hp,
    id_of,
    ids,
    in_order,
    log,
    marker,
    order,
    pc,
    row,
    started,
    turns,
    typed,
    who,
    with_rules,
)


def joined(fight, names, roller):
    newcomers = tuple(combatant_of(creature(name), Side.FOES) for name in names)
    return play(fight, [Join(newcomers)], roller)


def left(fight, *names):
    return do(fight, Leave(ids(fight, *names)))


def test_initiative_is_a_d20_plus_level_and_dex():
    fight = joined(Fight(id="f", name="F"), ["Slow", "Fast"], dice(3, 17))
    assert [(c.name, c.initiative) for c in fight.combatants] == [("Fast", 23), ("Slow", 9)]
    assert (fight.round, fight.acting) == (0, None)


def test_a_players_die_or_total_can_be_typed():
    fight = abc()
    a = id_of(fight, "A")
    assert who(do(fight, SetInitiative((a,), Typed((12,)))), "A").initiative == 18
    assert order(typed(fight, "A", "init 85")) == ["B", "A", "C"]
    with pytest.raises(InputError, match="d20 cannot show 21"):
        do(fight, SetInitiative((a,), Typed((21,))))


def test_ties_fall_every_way_equally_and_then_stay():
    orders = Counter()
    for second in (1, 2):
        for third in (1, 2, 3):
            rolls = dice(10, 10, second, 10, third)
            fight = joined(Fight(id="f", name="F"), "ABC", rolls)
            orders[tuple(order(fight))] += 1
            assert order(turns(fight, 7)) == order(fight)
    assert len(orders) == 6


def test_turns_go_down_the_order_and_round():
    seen = [marker(turns(abc(), count)) for count in range(5)]
    assert seen == [(1, "A"), (1, "B"), (1, "C"), (2, "A"), (2, "B")]
    assert [up_next(turns(abc(), count).battle).name for count in range(3)] == ["B", "C", "A"]


def test_actions_return_with_the_turn_and_reactions_with_the_round():
    fight = abc()
    c = id_of(fight, "C")
    fight = do(fight, Tally((c,), 5, 3))
    assert (who(turns(fight, 2), "C").actions_used, who(turns(fight, 2), "C").reactions_used) == (
        0,
        3,
    )
    assert who(turns(fight, 3), "C").reactions_used == 0


def test_scenario_14_removing_a_creature_keeps_the_turn_right():
    fight = turns(abc(), 1)
    assert marker(left(fight, "A")) == (1, "B")
    fight = turns(fight, 1)
    fight = left(fight, "C")
    assert marker(fight) == (2, "A")
    assert log(fight).count("Round 2") == 1


def test_removing_the_actor_and_the_next_starts_one_turn():
    fight = abc()
    fight = typed(fight, "B", "bleeding 2")
    fight = left(fight, "A", "B")
    assert marker(fight) == (1, "C")
    assert not any("loses" in line for line in log(fight))


def test_scenario_15_bleed_is_not_dealt_again_when_the_order_changes():
    campaign = campaign_of(pc("A"), creature("B"), creature("Wolf"))
    fight = in_order(started(campaign, *map(row, campaign.creatures[:2])), "B", "A")
    fight = turns(typed(fight, "A", "bleeding 2"), 1)
    assert hp(fight, "A") == 13
    fight = join_fight(campaign, fight, "Wolf", Side.FOES, dice(10))
    fight = typed(fight, "A", "init 1")
    assert (marker(fight), hp(fight, "A")) == ((1, "A"), 13)
    assert marker(turns(fight, 1)) == (1, "Wolf")
    assert (marker(turns(fight, 2)), hp(turns(fight, 2), "A")) == ((2, "B"), 13)


def test_a_newcomer_above_the_marker_waits_for_the_next_round():
    fight = typed(abc(), "C", "init 1")
    fight = joined(turns(fight, 2), ["Late"], dice(20))
    assert marker(turns(fight, 1)) == (2, "A")
    assert marker(turns(fight, 3)) == (2, "Late")


def test_dragging_keeps_initiative_in_order_and_nobody_acts_twice():
    fight = turns(abc(), 1)
    fight = do(fight, Reorder(ids(fight, "A"), 3))
    assert [(c.name, c.initiative) for c in fight.combatants] == [("B", 90), ("C", 80), ("A", 80)]
    assert marker(turns(fight, 2)) == (2, "B")
    assert do(fight, Reorder(ids(fight, "C"), 1)) is fight


def test_a_turn_given_out_of_order_returns_to_who_was_interrupted():
    fight = abc()
    fight = turns(typed(fight, "A", "bleeding 2"), 3)
    fight = do(fight, GiveTurn(id_of(fight, "C")))
    assert [marker(turns(fight, n)) for n in range(4)] == [(2, "C"), (2, "A"), (2, "B"), (3, "A")]
    assert hp(turns(fight, 1), "A") == 13


def test_the_marker_passes_fallen_monsters_but_not_fallen_pcs():
    fight = abc()
    fight = typed(fight, "B", "bleeding 2")
    fight = typed(typed(fight, "B", "=0"), "A", "=0")
    assert (marker(turns(fight, 1)), hp(turns(fight, 1), "B")) == ((1, "C"), -2)
    assert marker(turns(fight, 2)) == (2, "A")
    assert marker(turns(with_rules(fight, incapacitated_actions=1), 1)) == (1, "B")


def test_a_fight_of_the_dead_or_of_nobody_stays_sound():
    fight = fight_of(creature("A"), creature("B"))
    for combatant in fight.combatants:
        fight = typed(fight, combatant.name, "=-99")
    assert marker(turns(fight, 1)) == (2, "A")
    empty = left(fight, "A", "B")
    assert not problems(empty)
    with pytest.raises(InputError, match="Nobody"):
        turns(empty, 1)
    assert marker(joined(empty, ["New"], dice(1))) == (1, "New")


def test_reinforcements_take_no_turn_until_their_round():
    a, b = pc("A"), creature("B")
    fight = in_order(started(campaign_of(a, b), row(a), row(b, arrives=3)), "B", "A")
    assert [marker(turns(fight, n)) for n in range(3)] == [(1, "A"), (2, "A"), (3, "B")]
    assert "B arrives" in log(turns(fight, 2))
    assert marker(left(fight, "A")) == (3, "B")
    assert marker(do(fight, GiveTurn(id_of(fight, "B")))) == (1, "B")


def test_names_never_clash():
    fight = joined(Fight(id="f", name="F"), ["Rat 2", "Rat"], random_roller(1))
    fight = joined(fight, ["Rat", "rat"], random_roller(1))
    assert sorted(order(fight)) == ["Rat", "Rat 2", "Rat 3", "rat 4"]
    with pytest.raises(InputError, match="already in this fight"):
        do(fight, Rename(id_of(fight, "Rat"), "RAT  3"))


def test_a_fight_has_a_largest_size():
    with pytest.raises(InputError, match="at most 500"):
        joined(abc(), ["Rat"] * MAX_COMBATANTS, dice())
