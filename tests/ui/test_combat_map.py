"""A fight on its map, in the tracker."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from fragments_desktop.campaign import bearings
from fragments_desktop.rules.layout import Layout
from fragments_desktop.rules.terms import Size
from fragments_desktop.ui.combat.selected_card import SelectedCard
from tests.cases import creature
from tests.engine.maps import ROOMS, SWORD
from tests.engine.table import fight_of, pc, who
from tests.ui.driver import LEFT
from tests.ui.fight_steps import able, now, open_on_map, selected
from tests.ui.files_steps import crash, started
from tests.ui.fitting import WINDOWS, misfits
from tests.ui.map_steps import drag, pixel

SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
ANN = pc("Ann", fights=f"{SWORD}; Bow: ranged 20 ft 1d6")
BAT, RAT = creature("Bat"), creature("Rat")


@pytest.fixture
def table(launch):
    """Ann, whose Speed is 25, is acting."""
    return open_on_map(launch, (ANN, (1, 2)), (BAT, (7, 5)), (RAT, (14, 5)), layout=ROOMS)


def board(gm):
    return gm.find("Battle map")


def tag(gm):
    return board(gm).tag.text() if board(gm).tag.isVisible() else ""


def work(gm, *points, **more):
    """Unlike `drag`, it leaves the keyboard where a real click would find it."""
    view, keys = board(gm), more.get("keys", Qt.KeyboardModifier.NoModifier)
    QTest.mousePress(view, LEFT, keys, pixel(view, points[0]))
    for point in points[1:]:
        QTest.mouseMove(view, pixel(view, point))
    if more.get("release", True):
        QTest.mouseRelease(view, LEFT, keys, pixel(view, points[-1]))
    gm.settle()


def point(gm, at):
    view = board(gm)
    view.tool.hover(view.camera.to_map(pixel(view, at).toPointF()), Qt.KeyboardModifier.NoModifier)
    gm.settle()


def stands(gm, name="Ann"):
    return who(now(gm), name).place, who(now(gm), name).actions_used


def test_the_map_takes_most_of_the_screen_and_the_order_and_the_actor_stay_in_view(table):
    assert board(table).width() > 820
    assert board(table).height() > 520
    assert table.find("Order").viewport().height() >= 7 * table.find("Order").rowHeight(0)
    assert "Ann’s Turn" in table.texts()
    for part in (table.find("Order"), table.find("Abilities")):
        assert (
            table.window.childAt(part.mapTo(table.window, part.rect().center())) is part.viewport()
        )
    table.press("Q")
    assert (table.window.width(), table.window.height()) == (1366, 768)
    assert table.screen.height() < 768
    table.press("Escape", "L")
    assert table.find("Log").hasFocus()
    assert table.find("Selected creature")
    table.press("Shift+L")
    assert table.find("Order").hasFocus()
    assert board(table).width() > 820


def test_a_fight_with_no_map_looks_the_same_after_one_with_a_map(table):
    plain = replace(fight_of(ANN, BAT), id="plain")
    table.workspace.edit("Add", lambda c: replace(c, fights=(plain, *c.fights)))
    table.go("combat", "plain")
    before = table.screen.grab().toImage()
    assert not table.workspace.actions["combat.move"].isEnabled()
    table.go("combat", now(table).id)
    assert board(table)
    table.go("combat", "plain")
    assert table.screen.grab().toImage() == before


def test_a_large_map_opens_on_the_fight_and_follows_the_turn(launch):
    gm = open_on_map(launch, (ANN, (70, 50)), (BAT, (75, 52)), layout=Layout(columns=90, rows=60))
    view = board(gm)
    assert view.camera.square > 30
    assert all(view.rect().contains(pixel(view, token.at)) for token in view.tokens)
    work(gm, (72.5, 47.5), (84, 47.5))
    assert not view.rect().contains(pixel(view, (76, 52)))
    gm.press("N")
    assert view.rect().contains(pixel(view, (76, 52)))
    gm.click("Fit the map to the view")
    assert view.rect().contains(pixel(view, (0, 0)))


def test_selection_is_shared_and_a_click_leaves_the_keys_working(table):
    work(table, (14.5, 5.5))
    assert selected(table) == ["Rat"]
    work(table, (7.5, 5.5), keys=CONTROL)
    assert selected(table) == ["Bat", "Rat"]
    table.pick("Order", "Bat")
    assert [token.name for token in board(table).tokens if token.selected] == ["Bat"]
    work(table, (14.5, 5.5))
    table.press("3", "Return")
    assert "Rat loses 3 HP" in table.find("Latest results").accessibleDescription()


def test_the_ranges_follow_the_actions_that_are_left(table):
    def farthest():
        fight = now(table)
        found = bearings.ranges(fight, fight.battle.acting)
        return [(actions, max(y for _, y in squares)) for actions, squares in found]

    assert farthest() == [(1, 7), (2, 9)]
    before = board(table).grab().toImage()
    table.press("M")
    assert farthest() == [(1, 7)]
    assert board(table).grab().toImage() != before


def test_a_drag_shows_its_cost_takes_waypoints_and_spends_actions(table):
    work(table, (1.5, 2.5), (1.5, 6.5), release=False)
    assert tag(table) == "20 ft · 1 Action"
    table.press("Space")
    work_on = pixel(board(table), (4.5, 2.5))
    QTest.mouseMove(board(table), work_on)
    assert tag(table) == "40 ft · 2 Actions"
    QTest.mouseRelease(board(table), LEFT, pos=work_on)
    assert (stands(table), selected(table)) == (((4, 2), 2), ["Bat"])
    assert table.find("Order").hasFocus()
    table.press("Ctrl+Z")
    assert stands(table) == ((1, 2), 0)


def test_escape_drops_a_drag(table):
    work(table, (1.5, 2.5), (1.5, 6.5), release=False)
    table.press("Escape")
    QTest.mouseRelease(board(table), LEFT, pos=pixel(board(table), (1.5, 6.5)))
    assert (stands(table), tag(table)) == (((1, 2), 0), "")
    assert table.find("Order").hasFocus()


def test_keys_move_the_actor_and_put_any_other(table):
    table.press("Z", "Right", "Right", "Down", "Down")
    assert tag(table) == "10 ft · 1 Action"
    table.press("Return")
    assert stands(table) == ((3, 4), 1)
    table.press("Shift+Z", "Up", "Return")
    assert stands(table, "Bat") == ((7, 4), 0)
    table.press("Z", "Left", "Escape")
    assert stands(table) == ((3, 4), 1)
    assert table.find("Order").hasFocus()


def test_scenario_42_a_large_token_finds_no_way_through_a_corridor_but_can_be_put_there(launch):
    ground = ("....#####....",) * 2 + ("." * 13,) + ("....#####....",) * 2
    ogre = creature("Ogre", size=Size.LARGE)
    layout = Layout(columns=13, rows=5, ground=ground)
    gm = open_on_map(launch, (ogre, (1, 1)), (ANN, (12, 4)), layout=layout)
    assert max(x for x, _ in bearings.ranges(now(gm), now(gm).battle.acting)[-1][1]) == 3
    work(gm, (1.5, 1.5), (5.5, 2.5), release=False)
    assert "no room for it" in tag(gm)
    QTest.mouseRelease(board(gm), LEFT, SHIFT, pixel(board(gm), (5.5, 2.5)))
    assert stands(gm, "Ogre") == ((5, 2), 0)


@pytest.mark.parametrize("row", [4, 6], ids=["above", "below"])
def test_the_measure_does_not_hide_the_next_target(launch, row):
    gm = open_on_map(launch, (ANN, (6, 5)), (BAT, (7, 5)), (RAT, (7, row)), layout=ROOMS)
    gm.press("Q")
    point(gm, (7.5, 5.5))
    assert "to hit" in tag(gm)
    assert not board(gm).tag.geometry().contains(pixel(board(gm), (7.5, row + 0.5)))


def test_pointing_at_a_target_fills_in_the_attack(table):
    table.press("W")
    assert tag(table).endswith("to hit · 30 ft · -1 for range · clear shot")
    assert table.find("Distance (ft)").text() == "30 (map)"
    point(table, (14.5, 5.5))
    assert selected(table) == ["Rat"]
    assert "65 ft · -3 for range · no clear shot" in tag(table)
    assert tag(table).startswith(table.find("Chance to hit").text())
    point(table, (12.5, 5.5))
    assert selected(table) == ["Bat"]
    work(table, (14.5, 5.5))
    point(table, (7.5, 5.5))
    assert selected(table) == ["Rat"]
    assert table.find("d20").hasFocus()
    table.press("Escape", "Up", "Q")
    assert "30 ft · beyond its 5 ft" in tag(table)


def test_closing_in_on_an_enemy_makes_it_the_target(launch):
    gm = open_on_map(launch, (ANN, (5, 5)), (BAT, (8, 5)), (RAT, (0, 5)))
    assert selected(gm) == ["Bat"]
    assert "Can’t reach" in gm.rows("Abilities")[0]
    work(gm, (5.5, 5.5), (1.5, 5.5))
    assert selected(gm) == ["Rat"]
    assert "to hit" in gm.rows("Abilities")[0]


def test_a_cone_is_aimed_with_the_mouse_or_the_keys_and_hits_whom_it_catches(launch):
    drake = pc("Drake", fights="Breath: spell cone 15 ft 3 Fire")
    gm = open_on_map(
        launch, (drake, (5, 5)), (BAT, (7, 5)), (RAT, (5, 3)), (creature("Eel"), (6, 3))
    )
    gm.press("Q")
    assert selected(gm) == ["Bat"]
    point(gm, (5.5, 1.5))
    assert (selected(gm), tag(gm)) == (["Rat", "Eel"], "Catches Rat and Eel")
    QApplication.sendEvent(board(gm), QEvent(QEvent.Type.Leave))
    assert selected(gm) == ["Bat"]
    gm.press("Down")
    assert selected(gm) == ["Rat", "Eel"]
    work(gm, (1.5, 5.5))
    assert tag(gm) == "Catches nobody"
    work(gm, (5.5, 1.5))
    gm.type("20 20")
    gm.press("Return")
    hurt = [unit.name for unit in now(gm).battle.units if unit.hp < unit.form.max_hp]
    assert (hurt, tag(gm)) == (["Rat", "Eel"], "")


def test_a_fight_can_be_left_or_undone_in_the_middle_of_aiming_or_dragging(table):
    table.press("M", "W")
    point(table, (14.5, 5.5))
    table.press("Ctrl+Z")
    assert tag(table) == ""
    table.press("M", "Z", "Right", "Ctrl+Z", "Return")
    assert stands(table) == ((1, 2), 0)
    table.press("W")
    point(table, (14.5, 5.5))
    table.run("combat.pause")
    table.go("combat", now(table).id)
    assert tag(table) == ""


def test_an_aura_shows_where_it_reaches(launch):
    chief = able("Chief", "Banner: aura 10 ft, Allies, Physical Defense +1")
    gm = open_on_map(launch, (ANN, (19, 0)), (chief, (2, 7)))
    ((_, squares),) = bearings.auras(now(gm))
    assert squares == {(x, y) for x in range(5) for y in range(5, 10)}
    image = board(gm).grab().toImage()
    inside, outside = (image.pixel(pixel(board(gm), (x, 7.5))) for x in (4.5, 5.5))
    assert inside != outside


def test_a_door_costs_whoever_is_beside_it_an_action_and_the_gm_nothing(table):
    def is_open():
        return now(table).scene.layout.walls[0].open

    work(table, (10, 2.5))
    assert is_open()
    assert stands(table) == ((1, 2), 0)
    drag(board(table), (1.5, 2.5), (9.5, 2.5), keys=SHIFT)
    point(table, (9.9, 2.5))
    assert tag(table).startswith("Close: 1 Action of Ann’s")
    work(table, (9.9, 2.5))
    assert not is_open()
    assert stands(table) == ((9, 2), 1)
    table.press("J")
    assert is_open()
    assert stands(table) == ((9, 2), 2)


def test_the_ruler_measures_and_changes_nothing(table):
    before = table.campaign
    table.click("Ruler")
    work(table, (1.5, 2.5), (8.5, 4.5), release=False)
    assert tag(table) == "35 ft"
    QTest.mouseRelease(board(table), LEFT, pos=pixel(board(table), (8.5, 4.5)))
    table.press("Z", "Down", "Down")
    assert tag(table) == "10 ft"
    table.press("Escape")
    assert table.find("Move").isChecked()
    assert table.campaign is before


def test_every_move_door_and_reveal_is_one_undo_step_and_survives_a_crash(table, launch):
    table.choose("Fog", "Fog: I reveal")
    states = [now(table)]
    for tool, *points in (
        ("Move", (1.5, 2.5), (3.5, 2.5)),
        ("Move", (10, 2.5)),
        ("Room", (3.5, 8.5)),
        ("Brush", (12.5, 1.5), (16.5, 1.5)),
    ):
        table.click(tool)
        work(table, *points)
        states.append(now(table))
    assert len(bearings.clear_of_fog(now(table))) == 100 + 7 * 3
    for state in states[-2::-1]:
        table.press("Ctrl+Z")
        assert now(table) == state
    for _ in states[1:]:
        table.workspace.document.redo()
    crash(table)
    again = started(launch)
    again.click("Recover")
    assert now(again) == states[-1]
    assert board(again).tokens[0].at == (3, 2)
    assert board(again).map.layout.walls[0].open


@pytest.mark.parametrize("size", WINDOWS.values())
def test_the_selected_creatures_reactions_can_be_read_beside_the_map(table, size):
    table.window.resize(*size)
    table.press("Shift+L")
    assert misfits(table.window) == []
    card = table.window.findChild(SelectedCard)
    (line,) = (each for each in card.findChildren(QLabel) if "1 Reaction left" in each.text())
    assert line.isVisible()
    assert line.fontMetrics().horizontalAdvance(line.text()) <= line.width()
