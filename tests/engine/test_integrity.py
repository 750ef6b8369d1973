"""Faults that only a hand-edited file can have."""

import pytest
from msgspec.structs import replace

from fragments_desktop.engine.combatant import Applied, Regard, Stance, Until
from fragments_desktop.storage.fight_integrity import problems
from tests.engine.table import abc

FIGHT = abc()
A = FIGHT.combatants[0]


def with_a(**changes):
    return replace(FIGHT, combatants=(replace(A, **changes), *FIGHT.combatants[1:]))


@pytest.mark.parametrize(
    ("fight", "problem"),
    [
        (replace(FIGHT, departed=(A,)), "more than one creature has the id"),
        (replace(FIGHT, log=FIGHT.log + FIGHT.log[:1]), "more than one log line"),
        (replace(FIGHT, serial=2), "below an id already in use"),
        (replace(FIGHT, turn="gone"), "the Turn of “gone”"),
        (replace(FIGHT, turn=""), "nobody’s Turn"),
        (replace(FIGHT, round=0), "before Round 1"),
        (with_a(arrives=2), "before it has arrived"),
        (with_a(ended=9), "a Round that has not come"),
        (with_a(sheet=replace(A.sheet, feats=("limp",))), "not among the fight’s Feats"),
        (with_a(applied=(Applied("limp"),)), "not among the fight’s Conditions"),
        (with_a(applied=(Applied("dazed", 0, Until("gone", 2)),)), "waits for the Turn of “gone”"),
        (with_a(regards=(Regard("gone", Stance.ALLY),)), "a regard for “gone”"),
        (with_a(regards=(Regard(A.id, Stance.ALLY),)), "its own Enemy or Ally"),
    ],
)
def test_each_fault_is_named(fight, problem):
    assert not problems(FIGHT)
    assert any(problem in found and "“Test”" in found for found in problems(fight))
