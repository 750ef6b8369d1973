import pytest
from PySide6.QtCore import QPoint, QRect

from fragments_desktop.campaign.starter import starter_bestiary
from fragments_desktop.campaign.starts import starts
from fragments_desktop.ui.encounters.dragging import MEMBERS
from fragments_desktop.ui.widgets import drags
from tests.ui.fitting import SMALL_WINDOW
from tests.ui.forecast_steps import forecast
from tests.ui.map_steps import drag, pixel

MAP = "Starting places"


@pytest.fixture
def gm(sample, few_fights):
    sample.go("encounters")
    sample.click("Map")
    return sample


def standing(gm):
    return {token.full_name: token.at for token in gm.find(MAP).tokens}


def selected(gm):
    return [token.full_name for token in gm.find(MAP).tokens if token.selected]


def drop(gm, kind, ids, point):
    assert gm.drop(MAP, drags.pack(kind, ids), pixel(gm.find(MAP), point))


def test_creatures_dropped_on_the_map_join_there_in_one_undo_step(gm):
    before, others = gm.campaign, standing(gm)
    adder = next(each for each in starter_bestiary() if each.name == "Fen Adder")
    drop(gm, drags.CREATURES, [gm.creature("Marsh Wolf").id, adder.id], (21.5, 5.5))
    now = standing(gm)
    assert now.pop("Marsh Wolf 7") == (21, 5)
    x, y = now.pop("Fen Adder")
    assert max(abs(x - 21), abs(y - 5)) == 1
    assert now == others
    assert selected(gm) == ["Marsh Wolf 7", "Fen Adder"]
    gm.press("Ctrl+Z")
    assert gm.campaign == before


def test_a_token_is_dragged_or_keyed_to_its_place(gm):
    drag(gm.find(MAP), (6.5, 3.5), (9.5, 2.5))
    gm.press("Down")
    places = gm.campaign.encounters[0].members[-1].places
    assert places == ((5, 2), (9, 3), (3, 11), (4, 12), (4, 2), (5, 11))


def test_a_row_dropped_on_the_map_gathers_there(gm):
    drop(gm, MEMBERS, [gm.campaign.encounters[0].members[-1].id], (21.5, 5.5))
    places = set(gm.campaign.encounters[0].members[-1].places)
    assert len(places) == 6
    assert all(max(abs(x - 21), abs(y - 5)) <= 2 for x, y in places)


def test_selection_is_shared_and_delete_takes_only_that_one(gm):
    gm.pick("Foes", "Marsh Wolf")
    assert len(selected(gm)) == 6
    drag(gm.find(MAP), (8.5, 8.5))
    assert [row.name for row in gm.find("Party and allies").selected()] == ["Pip"]
    assert gm.find("Foes").selected() == []
    drag(gm.find(MAP), (6.5, 3.5))
    gm.press("Del")
    assert gm.campaign.encounters[0].members[-1].places == (
        (5, 2),
        (3, 11),
        (4, 12),
        (4, 2),
        (5, 11),
    )


def test_on_another_map_everyone_is_placed_for_the_gm(gm):
    gm.choose("Map of the encounter", "The sunken chapel")
    found = starts(gm.campaign, gm.campaign.encounters[0])
    assert sorted(standing(gm).values()) == sorted(each.square for each in found)
    assert [each.chosen for each in found] == [False] * 10


def test_a_map_can_be_drawn_for_an_encounter_that_has_none(gm):
    gm.choose("Map of the encounter", "No map")
    gm.click("Draw a dungeon")
    drag(gm.find("Map"), (2.5, 2.5), (14.5, 8.5))
    gm.go("encounters")
    assert gm.find("Map of the encounter").currentText() == "Wolves on the causeway"
    assert all(2 <= x <= 14 and 2 <= y <= 8 for x, y in standing(gm).values())


def test_the_forecast_names_the_map_and_follows_a_dragged_token(gm):
    before = forecast(gm)
    assert f"Played on the map “{gm.find(MAP).map.name}”" in gm.texts()
    drag(gm.find(MAP), (6.5, 3.5), (21.5, 5.5))
    assert forecast(gm) != before
    assert (21, 5) in gm.screen.forecast.played[0].entrants[-1].places


def test_where_pcs_fall_is_shaded_until_it_is_turned_off(gm, launch):
    gm.go("encounters", gm.campaign.encounters[-1].id)
    (x, y), _ = max(forecast(gm).drops, key=lambda each: each[1])

    def colour(gm):
        view = gm.find(MAP)
        return view.grab().toImage().pixelColor(pixel(view, (x + 0.1, y + 0.1)))

    shaded = colour(gm)
    gm.click("Where PCs fall")
    assert colour(gm) != shaded
    gm.click("Where PCs fall")
    assert colour(gm) == shaded
    gm.click("Where PCs fall")
    again = launch(gm.campaign)
    again.go("encounters")
    again.click("Map")
    assert not again.find("Where PCs fall").isChecked()


def test_the_maps_controls_fit_a_small_laptop(gm):
    gm.window.resize(*SMALL_WINDOW)
    forecast(gm)
    assert gm.screen.parentWidget().parentWidget().horizontalScrollBar().maximum() == 0


def test_the_forecast_and_the_rows_stay_in_view(gm):
    window = QRect(QPoint(), gm.window.size())
    for widget in (gm.screen.forecast.targets, gm.find("Foes"), gm.find(MAP)):
        assert window.contains(QRect(widget.mapTo(gm.window, QPoint()), widget.size()))
    assert gm.find(MAP).camera.square >= 22
