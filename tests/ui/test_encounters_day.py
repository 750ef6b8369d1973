"""The whole day, in the real window."""

from functools import partial

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.forecast.day import DayForecast, legs_of
from tests.cases import cases_campaign
from tests.engine.table import row
from tests.forecast.lineups import encounter_of
from tests.ui.forecast_steps import finished

DAYS = 200


@pytest.fixture
def gm(launch, monkeypatch):
    few = partial(DayForecast, days=DAYS)
    monkeypatch.setattr("fragments_desktop.ui.encounters.day_dialog.DayForecast", few)
    campaign = cases_campaign()
    for name, *who in (("Duel", "Pip", "Toll Bandit"), ("Nobody home", "Pip")):
        rows = (row(campaign.creature_by_id[each]) for each in who)
        campaign = put_encounter(campaign, replace(encounter_of(*rows), id=name, name=name))
    gm = launch(campaign)
    gm.run("encounter.day")
    return gm


def test_a_day_is_planned_played_and_still_there_after_closing(gm):
    gm.press("Return", "Return", "Return")
    gm.click("There is time to Focus and heal between fights")
    rushed = finished(gm, gm.dialog).summary
    legs = list(legs_of(gm.campaign, gm.campaign.nights[0]))
    assert rushed == DayForecast(legs, pause=False, days=DAYS).finish()
    assert gm.find("Gets through").text() == str(rushed.win)
    assert gm.rows("The day", 2) == [str(leg.defeat) for leg in rushed.legs]
    assert rushed.trouble in gm.texts()

    gm.click("Add a rest")
    gm.click("Earlier")
    assert finished(gm, gm.dialog).summary.win.value > rushed.win.value
    gm.click("Close")
    gm.go("encounters")
    gm.click("The whole day…")
    assert gm.rows("The day") == ["1. Duel", "2. Duel", "Rest", "3. Duel"]
    (night,) = gm.campaign.nights
    assert ([part.subject for part in night.parts], night.pause) == (
        ["Duel", "Duel", "", "Duel"],
        False,
    )
    gm.click("Close")


def test_a_fight_that_cannot_be_played_is_named_and_removing_it_can_be_undone(gm):
    gm.press("Return", "Down", "Return")
    assert finished(gm, gm.dialog).summary is None
    assert "“Nobody home” cannot be played. There is nobody on the foes' side." in gm.texts()
    gm.pick("The day", "2. Nobody home")
    gm.press("Alt+Up")
    assert gm.rows("The day") == ["1. Nobody home", "2. Duel"]
    gm.press("Del")
    assert finished(gm, gm.dialog).summary.win.value > 0.9
    gm.press("Ctrl+Z")
    assert gm.rows("The day") == ["1. Nobody home", "2. Duel"]
    gm.click("Close")
    assert gm.dialog is None
