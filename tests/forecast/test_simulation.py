"""Fights with one possible course, whose every number can be worked out on paper."""

from math import sqrt

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine.commands import Apply, Lasting, Tally
from fragments_desktop.forecast.lineup import MAX_FIGHTERS, encounter_lineup, fight_lineup
from fragments_desktop.forecast.running import Forecast, advance
from fragments_desktop.forecast.simulation import MAX_ROUNDS
from fragments_desktop.forecast.summary import Chance
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.verdict import Verdict, verdict
from fragments_desktop.rules.creature import Carried, Suffered
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.vitals import with_hp
from tests.cases import CASES, cases_campaign, creature
from tests.engine.table import fight_of, pc, row, with_rules
from tests.forecast.lineups import FIRST, SURE, certain, encounter_of, played


def dummy(hp, has="", **more):
    """A foe that never attacks. Level 1 with STR 5 gives 15 HP."""
    return creature("Dummy", has=f"Max HP {hp - 15:+}; {has}".strip("; "), **more)


@pytest.mark.parametrize("duel", CASES["duels"], ids=lambda d: f"{d['party']}-{d['foe']}")
def test_duels_are_within_sampling_error(duel):
    campaign, fights = cases_campaign(), 10_000
    ours, theirs = (campaign.creature_by_id[duel[key]] for key in ("party", "foe"))
    encounter = encounter_of(row(ours, side=Side.PARTY), row(theirs, side=Side.FOES))
    summary = played(encounter_lineup(campaign, encounter), fights)
    for key in ("win", "any_dead"):
        error = sqrt(duel[key] * (1 - duel[key]) / fights)
        assert getattr(summary, key).value == pytest.approx(duel[key], abs=4 * error + 1e-4)
    assert summary.mean_rounds == pytest.approx(duel["mean_rounds"], abs=0.04)


@pytest.mark.parametrize(
    ("fights", "foe", "rounds"),
    [
        ("Zap: spell 10", dummy(100), 5),
        ("Zap: spell 10 Fire", dummy(100, "Resist Fire 5"), 10),
        ("Zap: spell 10 Fire; Jab: spell 4", dummy(80, "Immune Fire"), 10),
        ("Zap: spell 5 Fire; Jab: spell 9", dummy(100, "Vuln Fire 5"), 5),
        # 2 from the attacks and 8 from the Poison, each Round.
        ("Sting: spell 1, Poisoned 8", dummy(100), 10),
        ("Sting: spell 1, Poisoned", dummy(30), 10),
        ("Sting: spell, Poisoned", dummy(10), 10),
        ("Sting: spell 1, Poisoned 8", dummy(100, "Immune Poison"), 50),
        # Two casts empty its 6 Energy; then three Focuses and a cast still beat four Jabs.
        ("Jab: spell 1; Blast: spell 20, 3 Energy", dummy(80), 5),
        # Here they do not, so it Jabs.
        ("Jab: spell 10; Blast: spell 20, 3 Energy", dummy(100), 4),
        ("Jab: spell 10; Blast: spell 99, 7 Energy", dummy(100), 5),
    ],
)
def test_each_action_is_the_best_attack_or_a_focus_that_pays(fights, foe, rounds):
    summary = played(certain(pc("A", has=FIRST, fights=fights), foe), 5)
    assert (summary.win.value, summary.mean_rounds) == (1, rounds)


def test_consumables_run_out_and_are_back_for_the_next_fight():
    hero = pc("A", has=FIRST, fights="Jab: spell 1", gear=(Carried("bomb", 2),))
    # Two Bombs and their Bleeding take 24 + 4 at the least, and 36 + 4 at the most.
    summary = played(certain(hero, dummy(60)), 50)
    assert 11 <= summary.usual_rounds[0] <= summary.usual_rounds[1] <= 23


def test_a_condition_changes_the_numbers_until_it_ends():
    foe = creature("Foe", has=f"{SURE}; Max HP +25", fights="Jab: spell 1")
    lost = {}
    for name, rider in (("plain", ""), ("dazing", ", Dazed for 1 Round")):
        hero = pc("A", has=FIRST, fights=f"Zap: spell 5{rider}")
        lost[name] = played(certain(hero, foe), 5).hp_lost * 15
    assert lost == pytest.approx({"plain": 6, "dazing": 3})


def test_poison_kills_a_fallen_pc_while_the_fight_goes_on():
    doomed = pc("Doomed", hp=0, conditions=(Suffered("poisoned", 5),))
    summary = played(certain(pc("A", has=FIRST, fights="Zap: spell 10"), doomed, dummy(100)), 5)
    assert (summary.any_dead.value, summary.any_down.value) == (1, 0)
    assert [(risk.name, risk.dead.value) for risk in summary.risks] == [("A", 0), ("Doomed", 1)]


def test_weakest_first_gangs_up_and_nobody_attacks_the_fallen():
    foe = creature("Foe", has=f"{FIRST}; Max HP -14", fights="Jab: spell 10")
    party = [pc(name, hp=hp, has=SURE, fights="Zap: spell 1") for name, hp in (("A", 15), ("B", 9))]
    summary = played(certain(*party, foe), 50, Targets.WEAKEST)
    assert [(r.down.value, r.dead.value) for r in summary.risks] == [(0, 0), (1, 0)]
    assert summary.hp_left == pytest.approx(5 / 30)
    assert summary.histogram[2] == 1


def test_the_fight_waits_for_reinforcements():
    hero, foe = pc("A", has=FIRST, fights="Zap: spell 15"), creature("Foe")
    rows = (row(hero), row(foe), row(foe, id="late", count=4, arrives=4))
    assert played(certain(hero, foe, rows=rows), 5).mean_rounds == 5


def test_a_long_wait_is_skipped_but_poison_runs_its_course_first():
    hero, foe = pc("A", has=FIRST, fights="Zap: spell 15"), creature("Foe")
    sick = pc("B", conditions=(Suffered("poisoned", 1),))
    rows = (row(hero), row(sick), row(foe, arrives=9_999))
    summary = played(certain(hero, sick, foe, rows=rows), 2_000)
    assert (summary.mean_rounds, summary.any_dead.value) == (9_999, 1)


def test_an_ambush_gives_advantage_in_round_1_only():
    # It needs an 11 on the d20, and has one Action.
    hero = pc("A", has="Attack -1; Actions -1", fights="Zap: spell 99")
    for ambush, miss in ((None, 0.5), (Side.PARTY, 0.25), (Side.FOES, 0.5)):
        summary = played(certain(hero, creature("Foe"), ambush=ambush), 4_000)
        assert summary.mean_rounds == pytest.approx(1 + 2 * miss, abs=0.08)


def test_a_stalemate_is_capped_and_reported():
    summary = played(certain(pc("A", fights="Zap: spell 5"), dummy(10, "Immune All")), 20)
    assert (summary.verdict, summary.stalemate.value) == (Verdict.STALEMATE, 1)
    assert (summary.win.value, summary.mean_rounds) == (0, MAX_ROUNDS)


def test_an_ally_who_drops_is_not_a_pc_who_drops():
    ally = creature("Ally", role=Role.NPC, attitude="Loyal", hp=1)
    foe = creature("Foe", has=f"{FIRST}; Actions -1", fights="Jab: spell 1")
    lineup = certain(pc("A", has=SURE, fights="Zap: spell 15"), ally, foe)
    summary = played(lineup, 5, Targets.WEAKEST)
    assert (summary.any_down.value, [risk.name for risk in summary.risks]) == (0, ["A"])
    assert [(risk.name, risk.down.value) for risk in summary.allies] == [("Ally", 1)]
    assert played(replace(lineup, whole_party=True), 5, Targets.WEAKEST).any_down.value == 1


def test_full_hp_is_the_default_and_the_absent_and_neutral_stay_out():
    campaign = cases_campaign()
    pip, wolf, troll = (campaign.creature_by_id[n] for n in ("Pip", "Marsh Wolf", "Bog Troll"))
    campaign = replace(campaign, creatures=(replace(pip, hp=3), wolf, troll))
    encounter = encounter_of(
        row(pip), row(wolf), row(troll, absent=True), row(troll, id="n", side=Side.NEUTRAL)
    )
    for current_hp, hp in ((False, 45), (True, 3)):
        entrants = encounter_lineup(campaign, encounter, current_hp=current_hp).entrants
        assert [entrant.combatant.hp for entrant in entrants] == [hp, 30]


def test_a_seed_gives_one_answer_however_the_work_is_sliced():
    campaign = sample_campaign()
    lineup = encounter_lineup(campaign, campaign.encounters[2])
    sliced = Forecast(lineup, fights=300, seed=7)
    while advance(sliced.steps, 0.0005):
        pass
    assert sliced.summary() == played(lineup, 300, seed=7) != played(lineup, 300, seed=8)


def test_what_cannot_be_forecast_is_refused_with_the_cause():
    hero, foe = pc("A"), creature("Foe")
    crowd = [row(foe, id=str(n), count=200) for n in range(MAX_FIGHTERS // 200)]
    for lineup, cause in (
        (certain(hero), "nobody on the foes' side"),
        (certain(foe), "nobody on the party's side"),
        (certain(pc("A", hp=0), foe), "Nobody on the party's side is standing"),
        (certain(hero, foe, rows=(row(hero), *crowd)), "up to 1,000 creatures"),
    ):
        with pytest.raises(InputError, match=cause):
            Forecast(lineup)


def test_a_running_fight_is_forecast_from_where_it_is():
    hero = pc("A", has=SURE, fights="Zap: spell 10")
    fight = with_rules(fight_of(hero, dummy(65)), critical_multiplier=1)
    a, foe = (combatant.id for combatant in fight.combatants)
    assert played(fight_lineup(fight), 3).mean_rounds == 4
    # One Action is gone, and the Bleeding deals 8 twice: 18 + 28 + 20.
    fight = play(fight, [Tally((a,), actions=1), Apply((foe,), "bleeding", 8, Lasting(2))])
    assert played(fight_lineup(fight), 3).mean_rounds == 3


def test_scenario_32_dead_pcs_are_left_out_and_named():
    campaign = sample_campaign()
    bridge, (first, second, *_) = campaign.encounters[1], campaign.party
    dead = [with_hp(campaign.statistics(each), -99) for each in (first, second)]
    lineup = encounter_lineup(put_creatures(campaign, dead), bridge)
    assert lineup.left_out == f"{first.name} and {second.name} are dead, and left out."
    summary = played(lineup, 500)
    assert len(summary.risks) == 2
    assert summary.win.value < 0.3 < 0.9 < played(encounter_lineup(campaign, bridge), 500).win.value


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        ({}, Verdict.TRIVIAL),
        ({"drop": 0.019, "hp_lost": 0.099}, Verdict.TRIVIAL),
        ({"drop": 0.02}, Verdict.EASY),
        ({"hp_lost": 0.1}, Verdict.EASY),
        ({"drop": 0.2}, Verdict.FAIR),
        ({"hp_lost": 0.35}, Verdict.FAIR),
        ({"loss": 0.05}, Verdict.HARD),
        ({"death": 0.05}, Verdict.HARD),
        ({"drop": 0.6}, Verdict.HARD),
        ({"loss": 0.25}, Verdict.DEADLY),
        ({"death": 0.2}, Verdict.DEADLY),
        ({"loss": 0.75}, Verdict.HOPELESS),
        ({"loss": 1, "stalemate": 0.5}, Verdict.STALEMATE),
    ],
)
def test_the_documented_thresholds(figures, expected):
    none = dict.fromkeys(("loss", "stalemate", "drop", "death", "hp_lost"), 0)
    assert verdict(**none | figures) is expected


def test_chances_have_margins_and_never_round_to_certainty():
    assert Chance(5_000, 10_000).margin == pytest.approx(0.0098, abs=1e-4)
    assert Chance(0, 100).margin == pytest.approx(0.037, abs=1e-3)
    texts = [str(Chance(times, 1_000)) for times in (0, 1, 420, 999, 1_000)]
    assert texts == ["0%", "<1%", "42%", ">99%", "100%"]
