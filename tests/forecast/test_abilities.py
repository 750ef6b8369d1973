"""The forecast plays abilities: the exact cases, and the choices that tactics make."""

import csv
import json
from math import sqrt

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.forecast.lineup import named_lineup
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.creature import Carried, Suffered
from fragments_desktop.rules.terms import Attribute, Role, Side
from tests.cases import DATA, attacks, creature, effects
from tests.engine.table import campaign_of, pc, row
from tests.forecast.lineups import FIRST, SURE, able, certain, foe, played

CASES = json.loads((DATA / "ability-cases.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def cast():
    with (DATA / "abilities.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    made = [
        creature(
            each["Name"],
            role=Role(each["Role"]),
            level=int(each["Level"]),
            scores=[int(each[attribute]) for attribute in Attribute],
            fights=each["Attacks"],
        )
        for each in rows
    ]
    return put_creatures(campaign_of(), map(able, made, (each["Abilities"] for each in rows)))


@pytest.mark.parametrize("case", CASES, ids=lambda c: f"{'+'.join(c['party'])}-{c['foes'][0]}")
def test_the_nine_fights_are_within_sampling_error(cast, case):
    sides = ((Side.PARTY, case["party"]), (Side.FOES, case["foes"]))
    chosen = [(cast.creature_by_id[name], side) for side, names in sides for name in names]
    fights = 20_000
    summary = played(named_lineup(cast, chosen), fights)
    error = sqrt(case["win"] * (1 - case["win"]) * (1 / fights + 1 / 60_000))
    assert summary.win.value == pytest.approx(case["win"], abs=3.5 * error)
    assert summary.mean_rounds == pytest.approx(case["mean_rounds"], abs=0.035)


@pytest.mark.parametrize(
    ("ability", "rounds"),
    [
        ("Blast: 10 Fire to all within 10 ft", 3),  # Two at a time, twice a Turn.
        ("Blast: spell cone 30 ft 10 Fire", 2),
        ("Blast: spell line 30 ft 10 Fire, 1 a Round", 5),
        ("Blast: 40 Fire, 2 a fight", 11),
        ("Flick: Free Action, 8 Fire, 1 a Round", 9),
        ("Surge: Damage +39 for 3 Rounds to self", 2),
    ],
)
def test_areas_limits_free_actions_and_buffs_are_used(ability, rounds):
    hero = able(pc("A", has=FIRST, fights="Jab: spell 2"), ability)  # Jabs alone take 27 Rounds.
    target = foe(36)
    summary = played(certain(hero, target, rows=(row(hero), row(target, count=3))), 30)
    assert summary.usual_rounds[0] - 1 <= rounds <= summary.usual_rounds[1] + 1


def test_a_fallen_ally_is_raised_and_still_counts_as_having_dropped():
    healer = able(pc("Healer", has=f"{FIRST}; Max HP +900", fights="Jab: spell 1"), "Mend: heal 9")
    down = pc("Down", hp=0, has=SURE, fights="Zap: spell 20")
    summary = played(certain(healer, down, foe(40)), 5)
    assert (summary.mean_rounds, summary.risks[1].hp_left) == (1, pytest.approx(9 / 15))

    frail = pc("Frail", hp=1, has=f"{SURE}; Initiative -100", fights="Zap: spell 99")
    first = replace(foe(40), effects=effects(f"{SURE}; Initiative +200; Actions -1; Max HP +25"))
    first = replace(first, attacks=attacks("Jab: spell 1"))
    summary = played(certain(healer, frail, first), 5, Targets.WEAKEST)
    assert (summary.mean_rounds, summary.any_down.value, summary.hp_left > 0.99) == (1, 1, True)


def test_the_dead_and_the_unhurt_get_no_potion():
    hero = pc("A", has=FIRST, fights="Zap: spell 5", gear=(Carried("potion", 9),))
    dead = creature("Gone", role=Role.NPC, attitude="Loyal", hp=-1, dead=True)
    assert played(certain(hero, dead, foe(40)), 5).mean_rounds == 4


def test_a_harmful_condition_is_ended_when_that_pays():
    def lost(value):
        sick = pc("A", has=f"{FIRST}; Max HP +85", fights="Zap: spell 5")
        sick = able(replace(sick, conditions=(Suffered("poisoned", value),)), "Cure: end Poisoned")
        return played(certain(sick, foe(35)), 5).hp_lost * 100

    assert (lost(9), lost(1)) == (pytest.approx(9), pytest.approx(4))


def test_two_creatures_that_answer_each_other_come_to_an_end():
    thorns = "Thorns: when hurt, 1 Fire to the attacker; Knit: when hurt, heal 1"
    hero = able(pc("A", has=FIRST, fights="Jab: spell 3"), thorns)
    assert played(certain(hero, able(foe(15), thorns)), 5).win.value == 1
