"""Exact values from a separate model of the rules."""

from fractions import Fraction

import pytest

from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check, outcome, range_penalty
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import typed_roller
from fragments_desktop.rules.terms import DamageType
from fragments_desktop.rules.vitals import within
from tests.cases import CASES, cases_campaign, creature, effects, named, no_hp_lost

CAMPAIGN = cases_campaign()


@pytest.mark.parametrize("case", CASES["statistics"], ids=lambda case: case["name"])
def test_statistics(case):
    stats = named(CAMPAIGN, case["name"])
    totals = {key: getattr(stats, key).total for key in case if key not in ("name", "initiative")}
    assert {"name": case["name"], "initiative": stats.initiative.bonus.total, **totals} == case


@pytest.mark.parametrize("case", CASES["status"])
def test_status(case):
    assert within(creature(hp=case["hp"]), case["max_hp"], 0).status == case["status"]


@pytest.mark.parametrize("case", CASES["checks"])
def test_checks(case):
    bonus = Breakdown("Check", (Line("Bonus", case["bonus"]),))
    roll = Check(bonus, case["advantage"], case["disadvantage"]).roll(typed_roller(case["dice"]))
    assert list(roll.faces) == case["dice"]
    assert (roll.total, outcome(roll.total, case["dc"])) == (case["total"], case["outcome"])


@pytest.mark.parametrize("case", CASES["opposed"])
def test_opposed(case):
    assert outcome(case["initiator"], case["other"]) == case["outcome"]


@pytest.mark.parametrize("case", CASES["stacking"])
def test_stacking(case):
    lines = [Line("Source", value, kind or "") for value, kind in case["modifiers"]]
    stacked = Breakdown.stacked("Attack", lines)
    assert stacked.total == case["total"]
    assert len(stacked.lines) == len(lines)


@pytest.mark.parametrize("case", CASES["range"])
def test_range(case):
    assert range_penalty(case["increment"], case["distance"]) == case["penalty"]


@pytest.mark.parametrize("case", CASES["damage"])
def test_damage(case):
    damage = [(amount, DamageType(kind)) for kind, amount in case["damage"].items()]
    assert Protections.of(effects(case["effects"])).receipt(damage).hp_lost == case["hp_lost"]


@pytest.mark.parametrize("case", CASES["attack_odds"])
def test_attack_odds(case):
    odds = named(CAMPAIGN, case["target"]).odds_against(
        named(CAMPAIGN, case["attacker"]).attacks[0]
    )
    assert no_hp_lost(odds) == Fraction(case["no_hp_lost"])
    assert odds.mean_hp_lost == Fraction(case["mean_hp_lost"])
