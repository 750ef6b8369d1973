"""What forecasts share with each other, and what they let go of."""

import gc
import weakref

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.starter import sample_campaign, starter_bestiary, starter_library
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.forecast.shared import shared_forecast
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.house_rules import HouseRules
from tests.forecast.lineups import played


@pytest.fixture
def lineup():
    campaign = sample_campaign()
    return encounter_lineup(campaign, replace(campaign.encounters[0], map=""))


def test_a_forecast_under_way_is_carried_on_to_the_same_answer(lineup):
    first = shared_forecast(lineup, Targets.RANDOM, 31)
    assert any(first.played == 10 for _ in first.steps)
    second = shared_forecast(lineup, Targets.RANDOM, 31)
    assert (second.played, second.finish()) == (10, played(lineup, 31))
    assert shared_forecast(lineup, Targets.RANDOM, 31).finished


def test_a_forecast_that_was_broken_off_is_not_taken_for_a_finished_one(lineup):
    broken = shared_forecast(lineup, Targets.RANDOM, 32)
    assert any(broken.played for _ in broken.steps)
    broken.steps.close()
    assert shared_forecast(lineup, Targets.RANDOM, 32).finish().fights == 32


def test_a_dropped_forecast_is_freed_without_the_collector(lineup):
    forecast = Forecast(lineup)
    assert next(forecast.steps, "ended") is None
    steps = weakref.ref(forecast.steps)
    gc.disable()
    del forecast
    left = steps()
    gc.enable()
    assert left is None


def test_an_aura_stays_the_same_one_when_its_owner_is_changed():
    def auras(sheet):
        return forms_of(sheet, starter_library(), HouseRules()).plain.auras

    owner = next(each for each in starter_bestiary() if auras(each))
    assert auras(replace(owner, level=owner.level + 1))[0] is auras(owner)[0]
