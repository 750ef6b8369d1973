import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.night import Night, Purpose
from fragments_desktop.campaign.nights import new_part
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.forecast.day import DayForecast, Leg, legs_of
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.entries import Gear, GearCategory
from fragments_desktop.rules.library import Library
from tests.cases import creature, effects
from tests.engine.table import campaign_of, pc, row
from tests.forecast.lineups import SURE, able, certain, encounter_of, played

TONIC = Gear(id="tonic", name="Tonic", category=GearCategory.CONSUMABLE, healing="20")


def having(made, hp, abilities="", speed=0):
    """With that max HP. `speed` settles who goes first."""
    made = replace(
        made, effects=effects(f"{SURE}; Initiative {100 * speed:+}; Actions -1; Damage -6")
    )
    more = hp - campaign_of(made).statistics(made).max_hp.total
    made = replace(made, effects=(*made.effects, *effects(f"Max HP {more:+}")))
    return able(made, abilities)


def hero(name="Hero", hp=100, abilities="", fights="Sword: melee 50", **more):
    """Who fells a thug with one blow, and has one Action."""
    return having(pc(name, fights=fights, **more), hp, abilities)


def thug(blow="melee 30"):
    """Who strikes once, first."""
    return having(creature("Thug", fights=f"Club: {blow}"), 10, speed=1)


def lineup_of(*creatures, rows=()):
    campaign = campaign_of(*creatures)
    campaign = replace(
        campaign,
        library=Library((*campaign.library.entries, TONIC)),
        rules=replace(campaign.rules, critical_multiplier=1),
    )
    return encounter_lineup(campaign, encounter_of(*(rows or map(row, creatures))))


def day_of(*lineups, pause=True, rests=(), targets=Targets.RANDOM):
    legs = [Leg(f"Fight {n}", each, n in rests) for n, each in enumerate(lineups)]
    return DayForecast(legs, targets, pause=pause, days=5).finish()


def hp_left(day):
    return [round(100 * leg.overall.hp_left) for leg in day.legs]


@pytest.mark.parametrize("on_map", [False, True])
def test_a_day_of_one_encounter_is_that_encounters_forecast(on_map):
    campaign = sample_campaign()
    encounter = campaign.encounters[1]
    lineup = encounter_lineup(campaign, encounter if on_map else replace(encounter, map=""))
    day = DayForecast([Leg("Only", lineup)], days=20, seed=3).finish()
    assert day.legs[0].played == day.legs[0].overall == played(lineup, 20, seed=3)


def test_wounds_add_up_and_a_fight_never_reached_is_not_won():
    day = day_of(*[lineup_of(hero(), thug())] * 5)
    assert hp_left(day) == [70, 40, 10, 0, 0]
    assert [leg.overall.win.value for leg in day.legs] == [1, 1, 1, 0, 0]
    assert [leg.reached.value for leg in day.legs] == [1, 1, 1, 1, 0]
    assert [leg.defeat.value for leg in day.legs] == [0, 0, 0, 1, 0]
    assert (day.win.value, day.defeat.value, day.any_dead.value) == (0, 1, 0)
    assert "fight 4, Fight 3, where the whole party falls on 100%" in day.trouble


def test_a_rest_restores_hp_and_uses_a_day_but_not_items():
    fight = lineup_of(hero(), thug())
    assert hp_left(day_of(fight, fight, fight, rests=[2], pause=False)) == [70, 40, 70]
    fight = lineup_of(hero(abilities="Balm: 1 a day, heal 30 on itself"), thug())
    assert hp_left(day_of(*[fight] * 5, rests=[3])) == [70, 70, 40, 70, 70]
    fight = lineup_of(hero(gear=(Carried("tonic"),)), thug())
    assert hp_left(day_of(*[fight] * 4, rests=[2])) == [70, 60, 70, 40]


def test_the_pause_focuses_and_heals_before_it_opens_a_potion():
    healer = hero(abilities="Mend: 3 Energy, heal 2", gear=(Carried("tonic"),))
    fight = lineup_of(healer, thug("melee 22"))
    day = day_of(fight, fight)
    assert (hp_left(day), day.items_used) == ([78, 78], ())
    assert hp_left(day_of(fight, fight, pause=False)) == [78, 56]


def test_a_potion_waits_until_it_would_not_be_wasted_and_then_is_gone():
    day = day_of(*[lineup_of(hero(gear=(Carried("tonic"),)), thug("melee 12"))] * 5)
    assert (hp_left(day), day.items_used) == ([88, 76, 84, 72, 60], (("Tonic", 1),))


def test_regeneration_runs_in_the_pause():
    fight = lineup_of(hero(abilities="Knit: at Turn start, heal 1"), thug())
    assert hp_left(day_of(fight, fight)) == [71, 71]


def test_energy_carries_over_unless_there_is_time_to_focus():
    full = lineup_of(hero(), thug()).entrants[0].combatant.energy
    fight = lineup_of(hero(fights=f"Bolt: spell 30 ft 50, {full} Energy"), thug("melee 1"))
    rushed, paused = (day_of(fight, fight, pause=pause).legs[1].played for pause in (False, True))
    assert rushed.mean_rounds > paused.mean_rounds == 1


@pytest.mark.parametrize(("limit", "rounds"), [("1 a day", 2), ("1 a fight", 1)])
def test_only_uses_a_day_stay_spent(limit, rounds):
    fight = lineup_of(hero(fights=f"Fist: melee 5; Smite: melee 50, {limit}"), thug("melee 1"))
    assert [leg.played.mean_rounds for leg in day_of(fight, fight).legs] == [1, rounds]


@pytest.mark.parametrize(
    ("blow", "cure", "left"),
    [
        ("Poisoned 5", "", [85, 75]),
        ("Poisoned 5 for 9 Rounds", "", [85, 80]),
        ("Poisoned 5", "Purge: end Poisoned", [85, 80]),
    ],
)
def test_a_lasting_condition_carries_over_unless_it_is_cured(blow, cure, left):
    one = hero(abilities=cure)
    first, second = lineup_of(one, thug(f"melee 10, {blow}")), lineup_of(one, thug("melee 5"))
    assert hp_left(day_of(first, second)) == left


@pytest.mark.parametrize(("blow", "dies", "hp"), [(12, 0, 0.9), (30, 1, 0)])
def test_the_fallen_are_raised_and_the_dead_stay_dead(blow, dies, hp):
    party = (hero("Frail", 10), hero(abilities="Mend: 1 Energy, heal 1"))
    first, second = (lineup_of(*party, thug(f"melee {n}")) for n in (blow, 1))
    day = day_of(first, second, second, rests=[2], targets=Targets.WEAKEST)
    assert day.any_dead.value == dies
    for leg in day.legs[1:]:
        assert leg.played.risks[0].hp_left == pytest.approx(hp)
        assert leg.played.any_dead.times == leg.played.any_down.times == 0


def test_one_who_sits_a_fight_out_keeps_their_wounds_and_a_row_may_change_their_maximum():
    one, other, foe = hero(), hero("Other"), thug()
    hardier = lineup_of(one, foe, rows=(row(one, hp_change=100), row(foe)))
    day = day_of(lineup_of(one, foe), lineup_of(other, foe), hardier, lineup_of(one, foe))
    assert hp_left(day) == [70, 70, 70, 10]


def test_a_stalemate_ends_the_day():
    day = day_of(certain(pc("Idle"), creature("Statue")), lineup_of(hero(), thug()))
    assert (day.win.times, day.defeat.times, day.legs[1].played) == (0, 0, None)
    assert "nobody wins" in day.trouble


def test_an_encounter_that_cannot_be_played_is_named():
    with pytest.raises(InputError, match=r"“Fight 1” cannot be played.*foes' side"):
        day_of(lineup_of(hero(), thug()), lineup_of(hero()))


def test_a_night_gives_the_fights_that_are_still_to_come():
    campaign = sample_campaign()
    one, two = campaign.encounters[:2]
    first, *rest = (new_part(Purpose.ENCOUNTER, each.id) for each in (one, two, one))
    between = (new_part(Purpose.REST), new_part(Purpose.NOTE, campaign.notes[0].id))
    night = Night(id="n", parts=(first, *between, *rest))
    legs = [(leg.name, leg.rested) for leg in legs_of(campaign, night)]
    assert legs == [(one.name, False), (two.name, True), (one.name, False)]
    campaign = put_encounter(campaign, replace(one, fought=True))
    assert [leg.name for leg in legs_of(campaign, night)] == [two.name]
