"""Exact odds against icepool, an independent dice library."""

from fractions import Fraction

import icepool
import pytest
from icepool import d

from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.ready_attack import Situation
from tests.cases import creature, no_hp_lost, statistics


def assert_same(ours, theirs):
    assert {value: Fraction(n, ours.total) for value, n in ours.ways.items()} == {
        value: theirs.probability(value) for value in theirs.outcomes()
    }
    assert ours.mean == theirs.mean()


def d20(net):
    return d(20).highest(1 + net) if net >= 0 else d(20).lowest(1 - net)


def check(bonus, net):
    return Check(Breakdown("Check", (Line("Bonus", bonus),)), max(net, 0) + 1, max(-net, 0) + 1)


@pytest.mark.parametrize(
    ("text", "theirs"),
    [
        ("d20", d(20)),
        ("3d4-2", 3 @ d(4) - 2),
        ("5d1", 5 @ d(1)),
        ("2d6 + 1d8 + 3", 2 @ d(6) + d(8) + 3),
        ("1d4 - 2d10", d(4) - 2 @ d(10)),
        ("30d12", 30 @ d(12)),
    ],
)
def test_dice(text, theirs):
    ours = parse_dice(text).distribution()
    assert_same(ours, theirs)
    assert ours.at_least(5) == theirs.probability(">=", 5)


@pytest.mark.parametrize("net", range(-3, 4))
def test_checks(net):
    totals = d20(net) + 4
    assert_same(check(4, net).totals(), totals)
    for dc in range(-8, 28):
        odds = check(4, net).odds(dc)
        assert odds.success == totals.probability(">=", dc)
        assert odds.critical == totals.probability(">=", dc + 10)
        assert odds.failure + odds.plain_success + odds.critical == 1


@pytest.mark.parametrize(("mine", "theirs"), [(0, 0), (2, 0), (-1, 1), (1, -2)])
def test_opposed_checks(mine, theirs):
    margin = (d20(mine) + 3) - (d20(theirs) + 5)
    odds = check(3, mine).opposed_odds(check(5, theirs))
    assert (odds.success, odds.critical) == (
        margin.probability(">=", 0),
        margin.probability(">=", 10),
    )


@pytest.mark.parametrize("net", [-1, 0, 2])
@pytest.mark.parametrize(
    ("has", "physical_change", "fire_change"),
    [("", 0, 0), ("Resist All 2; Vuln Fire 5", -2, 3), ("Resist Physical 9; Immune Fire", -9, -99)],
)
def test_attacks(net, has, physical_change, fire_change):
    def hp_lost(total, physical, fire):
        times = 0 if total < 16 else 1 if total < 26 else 2
        parts = ((physical * times, physical_change), (fire * times, fire_change))
        return sum(max(amount + change, 0) for amount, change in parts if amount > 0)

    # +10 to hit, less 1 for range, against a Defense of 16. The Fire may come to 0 or less.
    theirs = icepool.map(hp_lost, d20(net) + 9, d(6) + d(4) + 4, d(6) - 2)
    archer = creature(
        level=2,
        scores=(2, 8, 5, 5),
        has="Extra Damage 1d4",
        fights="Bow: ranged 30 ft 1d6 plus 1d6-2 Fire",
    )
    situation = Situation(max(net, 0), max(-net, 0), distance=45)
    target, bow = statistics(creature(has=has)), statistics(archer).attacks[0]
    ours = bow.odds(target.physical_defense.total, target.protections, situation)
    assert (ours.mean_hp_lost, no_hp_lost(ours)) == (theirs.mean(), theirs.probability(0))
