"""No screen or dialog is cut off or scrolls sideways, on the smallest desktops that we support."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QMenu, QTabBar

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.ui import about
from fragments_desktop.ui.screens import RAIL
from fragments_desktop.ui.widgets.basics import button, frame, row, scrolling
from fragments_desktop.ui.widgets.labels import ElidedLabel
from tests.ui.fight_steps import enter
from tests.ui.fitting import DESKTOPS, SMALL_WINDOW, WINDOWS, freed_layout_items, misfits
from tests.ui.tours import TOURS


def small_fight(gm, *, on_map):
    gm.window.resize(*SMALL_WINDOW)
    bridge = gm.campaign.encounters[1]
    if not on_map:
        gm.workspace.edit("No map", lambda c: put_encounter(c, replace(bridge, map="")))
    gm.go("encounters", bridge.id)
    gm.run("combat.start")
    gm.run("combat.next_turn")


def box_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


@pytest.fixture
def text_size(sample):
    yield lambda size: sample.run(f"view.{size}_text")
    sample.run("view.normal_text")


# The largest text needs a window 1366 px wide to have the dice tray beside a screen.
@pytest.mark.parametrize(
    ("text", "scale", "with_tray"),
    [("normal", "125%", "125%"), ("normal", "200%", "200%"), ("largest", "125%", "200%")],
)
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_scenario_20_everything_fits(
    few_fights, sample, text_size, monkeypatch, tour, text, scale, with_tray
):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, *DESKTOPS[scale]))
    text_size(text)
    sample.window.resize(*WINDOWS[scale])
    found, earlier, freed = [], QApplication.topLevelWidgets(), freed_layout_items()
    for name in tour(sample):
        width, height = WINDOWS[with_tray if "dice tray" in name else scale]
        sample.window.resize(width, height)
        sample.settle()
        front = sample.dialog or sample.window
        found += [f"{name}: {fault}" for fault in misfits(front)]
        # The collector could delete one while Qt is listing its windows, which crashes.
        strays = (w for w in QApplication.topLevelWidgets() if not (w.parent() or w.windowTitle()))
        found += [f"{name}: {w} has no parent" for w in strays if w not in earlier]
        if front.width() > width or front.height() > height:
            found.append(f"{name} is {front.width()}×{front.height()}")
    assert not found, "\n".join(found)
    assert len(freed_layout_items()) <= len(freed)


def test_screens_that_are_built_already_follow_each_text_size(few_fights, sample, text_size):
    small_fight(sample, on_map=True)
    found = []
    for size in ("normal", "large", "larger", "largest"):
        text_size(size)
        for screen in RAIL:
            sample.go(screen.key)
            found += [f"{size} {screen.key}: {fault}" for fault in misfits(sample.window)]
    assert not found, "\n".join(found)


def test_with_little_room_bestiary_and_forecast_take_turns(few_fights, sample, text_size):
    sample.window.resize(*SMALL_WINDOW)
    screen = sample.go("encounters")
    text_size("largest")

    def shown():
        assert not misfits(sample.window)
        return screen.bestiary.isVisible(), screen.forecast.isVisible()

    assert shown() == (False, True)
    sample.click("Show the bestiary in place of the forecast")
    assert shown() == (True, False)
    sample.click("Show the bestiary in place of the forecast")
    assert shown() == (False, True)
    sample.run("encounter.new")
    assert shown() == (True, False)
    text_size("normal")
    assert shown() == (True, True)


def test_crowded_encounter_tabs_are_whole_and_the_rest_are_counted(few_fights, sample):
    for _ in range(6):
        sample.run("encounter.new")
    sample.go("encounters", sample.campaign.encounters[0].id)
    tabs, count = sample.find("Encounters", QTabBar), len(sample.campaign.encounters)
    tabs.setFocus()
    for index in range(count):
        assert not misfits(sample.window)
        shown = [each for each in range(count) if tabs.isTabVisible(each)]
        assert tabs.currentIndex() == index in shown
        assert 1 < len(shown) < count
        for each in shown:
            assert tabs.rect().contains(tabs.tabRect(each))
            assert tabs.tabRect(each).width() == tabs.tabSizeHint(each).width()
        assert sample.find("All encounters").text() == f"{count - len(shown)} more"
        sample.press("Right")


def test_a_low_window_shows_the_order_and_the_abilities_beside_a_map(few_fights, sample):
    def rows(name):
        return sample.find(name).viewport().height() // sample.find(name).rowHeight(0)

    sample.window.resize(*SMALL_WINDOW)
    sample.go("encounters", sample.campaign.encounters[-1].id)
    sample.run("combat.start")
    sample.run("combat.next_turn")
    assert not misfits(sample.window)
    assert rows("Order") >= 7
    assert rows("Abilities") >= 5
    enter(sample, "roof falls in 3 Rounds")
    sample.pick("Order", "Pip")
    enter(sample, "=0")
    assert not misfits(sample.window)
    assert rows("Order") >= 5
    sample.press("Q")
    assert not misfits(sample.window)
    order = sample.find("Order")
    assert order.visualRect(order.currentIndex()).bottom() < order.viewport().height()


def test_the_buttons_under_a_forecast_stay_in_sight_in_a_low_window(few_fights, sample):
    sample.window.resize(*SMALL_WINDOW)
    sample.go("encounters")
    watch = sample.find("Watch one…")
    sample.qtbot.waitUntil(watch.isEnabled, timeout=60_000)
    assert not misfits(sample.window)
    assert watch.visibleRegion().boundingRect() == watch.rect()


def test_every_menu_fits_a_small_laptop_with_the_largest_text(sample, text_size):
    about.install(sample.workspace)
    text_size("largest")
    menus = sample.window.menuBar().findChildren(QMenu)
    heights = {menu.title(): menu.sizeHint().height() for menu in menus}
    assert {"&File", "&Campaign", "Selected C&reatures"} < set(heights)
    assert not {title: high for title, high in heights.items() if high > DESKTOPS["125%"][1]}


def test_what_does_not_fit_is_found(qtbot):
    cramped = button("Far too many words")
    cramped.setFixedWidth(40)
    window = frame(row(cramped, scrolling(button("word " * 100))))
    qtbot.addWidget(window)
    window.show()
    assert [fault.split()[0] for fault in misfits(window)] == [
        "QPushButton",
        "QScrollArea",
        "QPushButton",
    ]


def test_what_made_way_for_the_dice_tray_comes_back(few_fights, sample):
    sample.window.resize(*SMALL_WINDOW)
    sample.go("encounters")
    bestiary = sample.find("Bestiary")
    sample.run("view.dice")
    assert not bestiary.isVisible()
    sample.window.resize(*WINDOWS["200%"])
    sample.qtbot.waitUntil(bestiary.isVisible)
    sample.window.resize(*SMALL_WINDOW)
    sample.qtbot.waitUntil(lambda: not bestiary.isVisible())

    sample.run("combat.start")
    battle_map = sample.find("Battle map")
    sample.click("Log + notes")
    assert (battle_map.isVisible(), sample.find("Log or notes").isVisible()) == (False, True)
    tabs = sample.find("Log or notes")
    tabs.setCurrentIndex(2)
    assert (tabs.tabText(2), sample.find("Selected creature").isVisible()) == ("Creature", True)
    sample.click("Back to the map")
    assert battle_map.isVisible()
    sample.run("view.dice")
    sample.go("encounters")
    assert bestiary.isVisible()


@pytest.mark.parametrize("on_map", [True, False])
def test_a_notice_keeps_clear_of_the_typed_line(few_fights, sample, on_map):
    small_fight(sample, on_map=on_map)
    toast, line = sample.window.toast, sample.find("the typed line")
    for text in ("Undid: 12 fire on Toll Bandit 1", "A notice of several lines. " * 12):
        sample.workspace.notify(text)
        assert not box_of(toast).intersects(box_of(line))
        assert sample.window.rect().contains(box_of(toast))
    sample.go("notes")
    sample.workspace.notify("A notice that is still there on coming back. " * 12)
    sample.go("combat")
    assert line.isVisible()
    sample.qtbot.waitUntil(lambda: not box_of(toast).intersects(box_of(line)))


def test_a_notice_keeps_clear_of_the_hint_of_a_drawing_tool(sample):
    sample.go("maps")
    sample.workspace.notify("The grid is a guess.")
    hint = next(w for w in sample.screen.findChildren(ElidedLabel) if "Drag to pan" in w.text())
    assert box_of(sample.window.toast).bottom() < box_of(hint).top()


def test_selecting_a_hazard_takes_no_room_from_the_abilities(few_fights, sample):
    small_fight(sample, on_map=False)
    enter(sample, "hazard 15 Rockfall: 2d6 damage to all within 15 ft")
    assert not misfits(sample.window)
    height = sample.find("Abilities").height()
    sample.pick("Order", "Rockfall")
    assert not misfits(sample.window)
    assert sample.find("Abilities").height() >= height


@pytest.mark.parametrize("tray", [False, True])
def test_the_warning_of_a_changed_sheet_leaves_room_for_who_is_next(few_fights, sample, tray):
    small_fight(sample, on_map=False)
    if tray:
        sample.window.resize(*WINDOWS["200%"])
        sample.run("view.dice")
    changed = replace(sample.creature("Pip"), level=4)
    sample.workspace.edit("Level", lambda campaign: put_creature(campaign, changed))
    assert not misfits(sample.window)
    assert sample.find("Sheets changed: Refresh").text()
    coming = next(w for w in sample.screen.findChildren(ElidedLabel) if "Next: " in w.text())
    assert coming.fontMetrics().horizontalAdvance(coming.text()) <= coming.width()
    sample.click("Sheets changed: Refresh")
    assert sample.find("Player view").text() == "Player view"


@pytest.mark.parametrize("scale", DESKTOPS)
def test_the_kind_of_fog_can_be_read_while_the_players_see_the_map(few_fights, sample, scale):
    small_fight(sample, on_map=True)
    sample.window.resize(*WINDOWS[scale])
    sample.run("combat.show_map")
    sample.click("What the PCs see")
    assert not misfits(sample.window)
    fog = sample.find("Fog")
    assert fog.width() >= fog.sizeHint().width()
