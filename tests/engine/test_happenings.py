"""Markers, countdowns, Delay, Ready and hazards."""

from itertools import product

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.log_text import condition_texts
from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.campaign.typed_line import preview
from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.events import Harmed
from fragments_desktop.engine.places import mover_of
from fragments_desktop.forecast.lineup import fight_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.space.moving import FREE
from fragments_desktop.rules.terms import Side
from tests.cases import creature
from tests.engine import table as t
from tests.engine.maps import ROOMS, campaign_on
from tests.engine.table import abc, do, hp, ids, log, marker, turns, typed, unit


def test_a_marker_is_secret_until_it_is_shown_and_keeps_its_time():
    before = abc()
    fight = typed(before, "B", "mark has the Key for 2 rounds")
    assert condition_texts(fight, unit(fight, "B")) == ["has the Key"]
    assert player_view(fight) == player_view(before)
    fight = typed(fight, "B", "show has")
    assert player_view(fight).order[1].conditions == ("has the Key",)
    assert player_view(typed(fight, "B", "hide has the key")) == player_view(before)
    assert not t.who(typed(fight, "B", "-has"), "B").applied
    assert t.who(turns(fight, 5), "B").applied
    assert not t.who(turns(fight, 6), "B").applied


def test_a_countdown_is_secret_until_shown_and_is_due_once():
    fight = typed(abc(), "B", "roof falls in 2 Rounds")
    assert not player_view(fight).countdowns
    fight = typed(fight, "B", "show roof")
    assert [player_view(turns(fight, n)).countdowns for n in (0, 3, 6, 9)] == [
        ("roof falls in 2 Rounds",),
        ("roof falls in 1 Round",),
        ("roof falls now",),
        (),
    ]
    due = "Time is up: roof falls"
    assert [log(turns(fight, n)).count(due) for n in (5, 6, 12)] == [0, 1, 1]
    assert due not in log(turns(typed(fight, "B", "-roof"), 9))


def test_a_delayed_turn_comes_once_and_keeps_its_new_place():
    fight = typed(abc(), "C", "delay after B")
    assert [marker(turns(fight, n)) for n in range(5)] == [
        *[(1, "B"), (1, "A"), (1, "C")],
        *[(2, "B"), (2, "A")],
    ]


def test_delay_is_refused_after_an_action_and_at_the_end_of_the_round():
    fight = abc()
    with pytest.raises(InputError, match="too late"):
        typed(do(fight, c.Tally(ids(fight, "A"), 1)), "A", "delay")
    with pytest.raises(InputError, match="Nobody acts after C"):
        typed(turns(fight, 2), "A", "delay")
    with pytest.raises(InputError, match="A has no Turn to come"):
        typed(turns(fight, 1), "A", "delay after A")


def suffering(fight, sufferer, delayer="", after=""):
    """The Turns that it takes Poisoned and the times that it is hurt, with one Delay on the way."""
    taken = 0
    while fight.round < 6:
        fight = turns(fight, 1)
        if fight.acting.name == delayer:
            fight, delayer = typed(fight, "A", f"delay after {after}"), ""
        taken += fight.acting.name == sufferer and "poisoned" in t.conditions(fight, sufferer)
    return taken, sum(isinstance(event, Harmed) for event in fight.log)


@pytest.mark.parametrize(
    "lasts", ["for 1", "for 2", "until end", "until end of A", "until start of B"]
)
@pytest.mark.parametrize("delay", ["AB", "AC", "BC"])
def test_no_delay_dodges_or_stretches_a_duration_or_its_damage(lasts, delay):
    for given_on, sufferer in product(range(3), "ABC"):
        fight = typed(turns(abc(), given_on), sufferer, f"poisoned 1 {lasts}")
        assert suffering(fight, sufferer, *delay) == suffering(fight, sufferer), (
            given_on,
            sufferer,
        )


def test_until_the_end_of_its_turn_means_the_one_that_it_is_waiting_to_take():
    fight = typed(typed(abc(), "A", "delay"), "A", "dazed until end")
    assert [bool(t.conditions(turns(fight, n), "A")) for n in (1, 2)] == [True, False]


def test_ready_costs_an_action_and_is_spent_as_a_reaction_or_lapses():
    fight = t.fight_of(t.pc("A", fights="Jab: melee 1d4"), creature("B"))
    fight = turns(typed(fight, "B", "ready when B moves"), 1)
    assert condition_texts(fight, unit(fight, "A")) == ["Ready when B moves"]
    assert t.who(fight, "A").actions_used == 1
    used = t.who(t.use(fight, "A", "Jab", "B", to_hit="=0"), "A")
    assert (used.applied, used.reactions_used) == ((), 1)
    assert not t.who(turns(fight, 1), "A").applied
    assert not player_view(typed(fight, "A", "ready")).order[1].conditions


def test_a_hazard_takes_turns_but_is_no_target_and_holds_no_side_up():
    before = abc()
    fight = typed(before, "A", "hazard 95 Rocks: 3 damage to all within 30 ft")
    assert player_view(fight) == player_view(before)
    fight = turns(fight, 1)
    [offer] = fight.offers
    assert marker(fight) == (1, "Rocks")
    fight = do(fight, c.Use(offer.unit, offer.ability, ids(fight, "A", "Rocks"), offer=offer))
    assert hp(fight, "A") == hp(before, "A") - 3
    with pytest.raises(InputError, match="no target"):
        typed(fight, "Rocks", "=5")
    assert victor(typed(typed(fight, "B", "999"), "C", "999").battle) is Side.PARTY


def test_on_a_map_a_hazard_happens_by_itself_and_is_in_nobodys_way():
    before = t.in_order(
        t.started(campaign_on(ROOMS, t.pc("A"), creature("B")), map="map"), "A", "B"
    )
    fight = typed(
        before, "A", "hazard 95 Fumes: 3 damage to all within 10 ft; Murk: aura 10 ft, Speed -5"
    )
    assert mover_of(fight.battle, unit(fight, "A")).meets(unit(fight, "Fumes").at) == FREE
    assert unit(fight, "A").form.speed == unit(before, "A").form.speed - 5
    assert hp(turns(fight, 1), "A") == hp(before, "A") - 3
    assert Forecast(fight_lineup(fight), fights=5).finish().harms


@pytest.mark.parametrize(
    "does", ["500 damage to Enemies within 30 ft", "ranged 60 ft 500, +99 to hit"]
)
def test_the_forecast_plays_a_hazard(does):
    fight = t.fight_of(t.pc("A", fights="Jab: melee 1d4"), creature("B", level=5))
    assert Forecast(fight_lineup(fight), fights=20).finish().defeat.times == 0
    fight = typed(fight, "A", f"hazard 95 Rocks: {does}")
    assert Forecast(fight_lineup(fight), fights=20).finish().defeat.times == 20


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("hazard", "Write what the hazard does"),
        ("hazard X: when hit, 1d4 damage", "only on its Turn"),
        ("hazard X: 1d4 damage, 2 Energy", "no Energy"),
        ("hazard X: at Turn start, heal 3", "Say whom X reaches"),
        ("mark", "the marker’s words"),
        ("roof falls in 0", "a number from 1"),
        ("show nothing", "a countdown, or a marker"),
    ],
)
def test_a_line_that_cannot_work_says_why(line, why):
    fight = abc()
    with pytest.raises(InputError, match=why):
        preview(fight, line, ids(fight, "A"))


def test_a_mistake_in_a_hazard_is_pointed_at():
    line = "hazard 12 Rocks: 2d6 damage, blorp"
    with pytest.raises(NotationError) as caught:
        typed(abc(), "A", line)
    assert line[caught.value.start : caught.value.end] == "blorp"


@pytest.mark.parametrize("leaver", "ABC")
def test_poison_hurts_no_more_often_because_whoever_gave_it_has_left(leaver):
    for sufferer in sorted(set("ABC") - {leaver}):
        fight = turns(typed(turns(abc(), "ABC".index(leaver)), sufferer, "poisoned 1 for 2"), 1)
        assert suffering(do(fight, c.Leave(ids(fight, leaver))), sufferer) == suffering(
            fight, sufferer
        )


@pytest.mark.parametrize("line", ["mark", "mark 2", "mark for 2 rounds", "Marked"])
def test_the_first_letters_of_a_condition_still_give_it(line):
    fight = abc()
    fight = replace(
        fight, library=Library((*fight.library.entries, Condition(id="m", name="Marked")))
    )
    assert list(t.conditions(typed(fight, "B", line), "B")) == ["m"]
    assert t.who(typed(fight, "B", "mark has the key"), "B").applied[0].marker
