"""Watch one, in the real window."""

from functools import partial

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.fights import put_fight, start_fight
from fragments_desktop.common.record import find
from fragments_desktop.ui.encounters import watch_dialog
from tests.ui.forecast_steps import finished, forecast

MAP = "Watched map"


@pytest.fixture
def gm(sample, few_fights):
    sample.go("encounters", sample.campaign.encounters[-1].id)
    return sample


def watch(gm, panel=None):
    forecast(gm, panel)
    gm.click("Watch one…")
    return finished(gm, gm.dialog)


def test_it_steps_by_key_and_by_button_on_the_encounters_own_map(gm):
    before, dialog = gm.campaign, watch(gm)
    moments, view = dialog.watching.moments, gm.find(MAP)
    ground = find(before.maps, before.encounters[-1].map)
    assert view.map.labels == ground.labels != ()
    assert dialog.playing
    gm.press("Home")
    assert (dialog.moment, dialog.playing, gm.rows("Log")) == (moments[0], False, [])
    gm.press("Right", "Right", "Left")
    gm.click("Step forward")
    assert dialog.moment is moments[2]
    gm.click("Step back")
    assert dialog.moment is moments[1]
    gm.press("PgDown")
    assert dialog.moment is next(each for each in moments if each.round == 2)
    gm.press("PgUp", "PgUp", "PgUp")
    assert dialog.moment is moments[0]
    for moment in moments[1:]:
        gm.press("Right")
        assert {t.id: t.at for t in view.tokens} == {c.id: c.place for c in moment.combatants}
        assert gm.find("Log").source.rows == list(moment.log)
    assert f"The party wins in Round {moments[-1].round}." in gm.texts()
    gm.click("Close")
    assert gm.campaign is before


def test_it_plays_to_the_end_and_space_plays_it_again(gm, monkeypatch):
    monkeypatch.setattr(watch_dialog, "_STEP_MS", 1)
    dialog = watch(gm)
    gm.qtbot.waitUntil(lambda: not dialog.playing)
    assert dialog.moment is dialog.watching.moments[-1]
    gm.press("Space")
    assert dialog.playing
    gm.click("Pause")
    assert (dialog.playing, dialog.moment is dialog.watching.moments[-1]) == (False, False)
    gm.press("Escape")


def test_with_no_map_it_is_a_log_with_everyones_hp(gm):
    bare = replace(gm.campaign.encounters[-1], map="")
    bare = replace(bare, members=bare.members[1:])  # So that the party can lose.
    gm.workspace.edit("No map", partial(put_encounter, encounter=bare))
    dialog = watch(gm)
    first = dialog.watching.number
    gm.press("N")
    assert finished(gm, gm.dialog).watching.number != first
    gm.click("One that went badly")
    finished(gm, gm.dialog)
    gm.press("End")
    assert "The whole party falls" in gm.texts()
    rows = gm.rows("Everyone's HP")
    assert all(row.endswith(("Incapacitated", "Dead")) for row in rows[:3])
    for each in dialog.moment.combatants:
        assert any(row.startswith(f"{each.name}, {each.hp} of ") for row in rows)
    assert "Double-click" not in "".join(
        gm.find("Log").source.tip(event, 0) for event in dialog.moment.log
    )
    gm.click("Close")


def test_the_rest_of_a_running_fight_is_watched_from_its_forecast(gm):
    fight = start_fight(gm.campaign, gm.campaign.encounters[-1], gm.workspace.roller)
    gm.workspace.edit("Start", partial(put_fight, fight=fight))
    gm.go("combat", fight.id)
    gm.run("combat.forecast")
    watch(gm, gm.dialog.panel)
    gm.press("Home")
    assert gm.find(MAP).map.labels == fight.labels != ()
    assert {t.id: t.at for t in gm.find(MAP).tokens} == {c.id: c.place for c in fight.combatants}
    gm.click("Close")
    assert "Played on the fight’s map" in gm.texts()
    gm.click("Close")
