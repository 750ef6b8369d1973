"""A watched fight is one that the forecast played."""

from collections import deque
from itertools import pairwise

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.fights import start_fight
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.engine.commands import NextTurn
from fragments_desktop.engine.events import Attacked, Fled, Harmed, Healed
from fragments_desktop.engine.stream import Stream
from fragments_desktop.forecast.lineup import encounter_lineup, fight_lineup
from fragments_desktop.forecast.simulation import Simulation
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.watching import Example, Watching
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Side
from tests.forecast.lineups import played

FIGHTS = 12
GROUNDS = {"its map": {}, "no map": {"map": ""}, "open ground": {"map": "", "apart": 40}}


def sample_lineup(which, foes=None, **changes):
    campaign = sample_campaign()
    encounter = campaign.encounters[which]
    rows = (replace(m, **foes or {}) if m.side is Side.FOES else m for m in encounter.members)
    return encounter_lineup(campaign, replace(encounter, members=tuple(rows), **changes))


def watching_of(lineup, example=Example.TYPICAL):
    return Watching(lineup, Targets.RANDOM, played(lineup, FIGHTS), example)


def found(watching):
    deque(watching.find(), maxlen=0)
    return watching


def state_of(combatants):
    """Only the tracker reads `table_due`, so a simulation does not reset it between fights."""
    return [replace(each, table_due=False) for each in combatants]


def assert_is_the_forecasts(watching, lineup):
    simulation = Simulation(lineup, Targets.RANDOM, Stream(0))
    deque(simulation.steps(watching.number), maxlen=0)
    battle, last = simulation.battle, watching.moments[-1]
    assert (watching.won, last.round) == (simulation.won, battle.round)
    assert state_of(last.combatants) == state_of(u.frozen() for u in battle.units if not u.fled)

    for before, after in pairwise(watching.moments):
        hp = {each.id: each.hp for each in before.combatants}
        for event in after.log[len(before.log) :]:
            assert "Someone" not in str(line_of(after, event))
            if isinstance(event, Attacked | Harmed | Healed):
                hp[event.unit] += event.amount if isinstance(event, Healed) else -event.amount
        assert [each.hp for each in after.combatants] == [hp[each.id] for each in after.combatants]


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("which", range(3))
def test_it_ends_as_the_forecasts_fight_did_and_its_log_adds_up(which, ground):
    lineup = sample_lineup(which, **GROUNDS[ground])
    for example in Example:
        watching = watching_of(lineup, example)
        for _ in range(2):
            assert_is_the_forecasts(found(watching), lineup)
            assert 1 <= watching.number <= FIGHTS
            assert (watching.moments[0].map is None) == (ground == "no map")


def test_the_rest_of_a_running_fight_can_be_watched():
    campaign = sample_campaign()
    fight = start_fight(campaign, campaign.encounters[1], random_roller(1))
    lineup = fight_lineup(play(fight, [NextTurn(), NextTurn()], random_roller(1)))
    watching = found(watching_of(lineup))
    assert watching.moments[0].turn == lineup.underway.turn
    assert_is_the_forecasts(watching, lineup)


def test_one_that_went_badly_is_always_a_defeat_if_there_was_any():
    lineup = sample_lineup(0, {"count": 8}, map="")
    summary = played(lineup, 60)
    assert 0 < summary.defeat.times < 30
    watching, numbers = Watching(lineup, Targets.RANDOM, summary, Example.BAD), []
    for _ in range(summary.defeat.times + 1):
        assert found(watching).won is False
        numbers.append(watching.number)
    assert (len(set(numbers)), numbers[-1]) == (summary.defeat.times, numbers[0])
    assert found(Watching(lineup, Targets.RANDOM, summary, Example.TYPICAL)).won is True


def test_a_search_that_is_given_up_changes_nothing():
    lineup = sample_lineup(0, map="")
    watching, whole = found(watching_of(lineup)), found(found(watching_of(lineup)))
    for _ in range(3):
        next(watching.find())
    assert state_of(found(watching).moments[-1].combatants) == state_of(
        whole.moments[-1].combatants
    )


def test_those_who_flee_leave_the_fight_and_keep_their_names():
    lineup = sample_lineup(0, {"temper": Temper.HALF_DOWN, "count": 7}, map="")
    watching = found(watching_of(lineup))
    last = watching.moments[-1]
    fled = {event.unit for event in last.log if isinstance(event, Fled)}
    assert fled == {each.id for each in last.gone} != set()
    assert_is_the_forecasts(watching, lineup)
