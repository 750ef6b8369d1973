"""The players are shown no hidden creature, no foe's number and no GM note."""

import re

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.player_view import player_view, public_names
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.engine.commands import ChangeSide, Hide, Leave
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Side
from tests.cases import creature
from tests.engine.table import (
    abc,
    campaign_of,
    dice,
    do,
    fight_of,
    ids,
    in_order,
    pc,
    row,
    started,
    turns,
    typed,
    use,
    who,
)


def names(fight):
    return [seen.name for seen in player_view(fight).order]


def test_foes_and_neutrals_show_no_digit_and_nobody_shows_a_note():
    fight = fight_of(pc("A", gm_notes="SECRET"), creature("B"), creature("C"), notes="SECRET")
    fight = do(replace(fight, name="SECRET"), ChangeSide(ids(fight, "C"), Side.NEUTRAL))
    everyone = [each.id for each in fight.combatants]
    view = player_view(perform(fight, "4, poisoned 3, Physical Defense +2", everyone, dice()))
    a, *others = view.order
    assert (a.health, a.conditions, view.round, view.acting) == ("11 / 15", ("Poisoned 3",), 1, a)
    assert [(seen.health, seen.conditions) for seen in others] == [("Hurt", ("Poisoned",))] * 2
    assert not re.search(r"\d", repr(others))
    assert "SECRET" not in repr(view)


@pytest.mark.parametrize(
    ("hp", "words"),
    [
        (15, "Unhurt"),
        (8, "Hurt"),
        (7, "Badly hurt"),
        (3, "Barely standing"),
        (0, "Incapacitated"),
        (-15, "Dead"),
    ],
)
def test_a_foes_health_is_in_words(hp, words):
    assert player_view(typed(abc(), "B", f"={hp}")).order[1].health == words


@pytest.mark.parametrize("hp", [15, 0])
def test_a_hidden_creatures_turn_changes_nothing_on_view(hp):
    fight = do(typed(abc(), "A", f"={hp}"), Hide(ids(abc(), "B"), True))
    assert names(fight) == ["A", "C"]
    assert player_view(turns(fight, 1)) == player_view(fight)
    assert player_view(turns(fight, 2)).acting.name == "C"


def test_scenario_26_a_foe_with_a_condition_that_hides_is_not_shown():
    unseen, hidden = Condition(id="u", name="Unseen", hides=True), Condition(id="h", name="Hidden")
    fight = replace(abc(), library=Library((unseen, hidden)))
    fight = typed(typed(typed(fight, "A", "unseen"), "B", "unseen"), "C", "hidden")
    assert names(fight) == ["A", "C"]


def test_reinforcements_are_not_shown_before_they_arrive():
    a, b = pc("A"), creature("B")
    fight = started(campaign_of(a, b), row(a), row(b, arrives=2))
    assert [sorted(names(turns(fight, n))) for n in range(3)] == [["A"], ["A"], ["A", "B"]]


def test_a_crowd_is_cut_to_the_party_and_those_who_act_soonest():
    fight = fight_of(pc("A"), *map(creature, "BCDEF"))
    fight = typed(turns(fight, 2), "D", "=0")
    assert [seen.name for seen in player_view(fight).at_most(3)] == ["C", "E", "A"]
    assert [seen.name for seen in player_view(fight).at_most(6)] == list("ABCDEF")


def ambush(side=Side.FOES):
    wolf = creature("Wolf", fights="Bite: melee 1d4")
    return fight_of(wolf, creature("Bandit"), pc("A"), ambush=side)


def test_scenario_30_foes_in_ambush_are_out_of_view_until_they_act_or_are_revealed():
    fight = ambush()
    assert (names(fight), who(fight, "Wolf").applied) == (["A"], ())
    assert names(turns(fight, 6)) == names(typed(fight, "Bandit", "3")) == ["A"]
    assert names(use(fight, "Wolf", "Bite", "A", faces=(1, 1))) == ["Wolf", "A"]
    assert names(typed(fight, "A", "3")) == ["Wolf", "A"]
    assert names(do(fight, Hide(ids(fight, "Bandit"), False))) == ["Bandit", "A"]
    assert names(ambush(Side.PARTY)) == ["Wolf", "Bandit", "A"]


def test_scenario_31_numbers_tell_of_no_wolf_that_is_yet_to_be_seen():
    a, wolf = pc("A"), creature("Wolf")
    rows = (row(a), row(wolf, id="late", count=3, arrives=2), row(wolf))
    fight = in_order(started(campaign_of(a, wolf), *rows), "A", "Wolf 4")
    assert names(fight) == ["A", "Wolf"]
    later = turns(fight, 2)
    assert sorted(names(later)) == ["A", "Wolf 1", "Wolf 2", "Wolf 3", "Wolf 4"]
    assert public_names(later)[who(later, "Wolf 4").id] == "Wolf 1"
    assert "Wolf 1" not in names(do(later, Leave(ids(later, "Wolf 4"))))


def test_a_foe_that_is_hidden_before_round_1_leaves_no_gap_in_the_numbers():
    wolf = creature("Wolf")
    fight = started(campaign_of(wolf), row(wolf, count=3))
    assert sorted(names(do(fight, Hide(ids(fight, "Wolf 2"), True)))) == ["Wolf 1", "Wolf 2"]
    assert names(do(fight, Hide(ids(fight, "Wolf 1", "Wolf 2"), True))) == ["Wolf"]


def test_the_turn_of_a_hidden_foe_who_is_first_does_not_even_move_the_round():
    a, b = pc("A"), creature("B")
    fight = typed(started(campaign_of(a, b), row(a), row(b, hidden=True)), "B", "init 99")
    views = [player_view(turns(fight, n)) for n in range(5)]
    assert (views[1], views[3]) == (views[0], views[2])
    assert [view.round for view in views] == [0, 0, 1, 1, 2]
