"""Whom a forecast names for the HP that the PCs lose."""

import pytest
from msgspec.structs import replace

from fragments_desktop.forecast.assumptions import idle_text
from fragments_desktop.rules.creature import Suffered
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.house_rules import Reapplied
from fragments_desktop.rules.library import Library
from tests.cases import abilities, creature
from tests.engine.table import pc
from tests.forecast.lineups import SURE, able, certain, played

VICTIM = pc("A", has="Max HP +45; Initiative -100")  # 60 HP, and no attack.


def harms(lineup):
    """Less the curses themselves."""
    found = played(lineup, 3).harms
    return {(each.creature, each.ability): each.hp for each in found if each.ability != "Curse"}


def cursing(name, condition, initiative=0):
    """It has one attack in it, which takes 1 HP."""
    made = creature(name, has=f"{SURE}; Initiative {initiative:+}")
    return able(made, f"Curse: spell 1, give {condition}, 1 a fight")


def test_the_bleeding_that_a_bite_leaves_is_the_biters_doing():
    wolf = creature("Wolf", has=SURE, fights="Bite: spell 5, Bleeding 5")
    found = harms(certain(VICTIM, wolf))
    assert found.keys() == {("Wolf", "Bite"), ("Wolf", "Bleeding")}
    assert sum(found.values()) == 60


@pytest.mark.parametrize(
    ("rule", "shares"),
    [
        (Reapplied.HIGHER, {"Hag": 58}),
        (Reapplied.NEWER, {"Imp": 58}),
        (Reapplied.ADDED, {"Hag": 58 * 4 / 6, "Imp": 58 * 2 / 6}),
    ],
)
def test_of_two_who_gave_a_condition_it_is_whoever_gave_the_value_that_counts(rule, shares):
    foes = (cursing("Hag", "Poisoned 4", initiative=50), cursing("Imp", "Poisoned 2"))
    lineup = certain(VICTIM, *foes, rules={"reapplied": rule})
    assert harms(lineup) == pytest.approx({(name, "Poisoned"): hp for name, hp in shares.items()})


def test_nobody_is_named_for_a_condition_that_a_pc_came_with():
    sick = replace(VICTIM, conditions=(Suffered("poisoned", 6),))
    assert harms(certain(sick, cursing("Imp", "Poisoned 2"))) == {("", "Poisoned"): 59}


@pytest.mark.parametrize(
    ("steps", "cause"), [("6 Fire to itself", "Rot"), ("give Bleeding 6 to itself", "Bleeding")]
)
def test_what_a_conditions_own_ability_does_is_not_the_sufferers_doing(steps, cause):
    lineup = certain(VICTIM, cursing("Hag", "Dazed"))
    rot = abilities(f"Rot: at Turn start, {steps}")
    others = tuple(entry for entry in lineup.library.entries if entry.id != "dazed")
    library = Library((*others, Condition(id="dazed", name="Dazed", abilities=rot)))
    assert harms(replace(lineup, library=library)) == {("Hag", cause): 59}


def test_one_that_harms_all_around_it_is_named_and_is_not_said_to_have_no_attack():
    lineup = certain(
        VICTIM, able(creature("Ember"), "Heat: at Turn end, 6 Fire to all within 5 ft")
    )
    assert harms(lineup) == {("Ember", "Heat"): 60}
    assert idle_text(lineup) == "A has no attack."


@pytest.mark.parametrize(("rule", "rounds"), [(Reapplied.HIGHER, 30), (Reapplied.ADDED, 5)])
def test_poison_is_given_again_only_where_its_values_add_up(rule, rounds):
    imp = able(creature("Imp"), "Sting: give Poisoned 2")
    assert played(certain(VICTIM, imp, rules={"reapplied": rule}), 3).mean_rounds == rounds
