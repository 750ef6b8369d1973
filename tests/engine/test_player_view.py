"""The players are shown no hidden creature, no foe's number and no GM note."""

import re

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.engine.commands import ChangeSide, Hide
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
    pc,
    row,
    started,
    turns,
    typed,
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
