"""No screen or dialog is cut off or scrolls sideways, on the smallest desktops that we support."""

import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QScreen

from fragments_desktop.rules.dice import random_roller
from fragments_desktop.ui.widgets.basics import button, frame, row, scrolling
from tests.ui.fitting import DESKTOPS, misfits
from tests.ui.tours import TOURS

TITLE_BAR = 30


@pytest.mark.parametrize("scale", DESKTOPS)
@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
def test_scenario_20_everything_fits(few_fights, sample, monkeypatch, tour, scale):
    width, height = DESKTOPS[scale]
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(0, 0, width, height))
    sample.workspace.roller = random_roller(1)
    sample.window.resize(width, height - TITLE_BAR)
    found = []
    for name in tour(sample):
        sample.settle()
        front = sample.dialog or sample.window
        found += [f"{name}: {fault}" for fault in misfits(front)]
        if front.width() > width or front.height() > height - TITLE_BAR:
            found.append(f"{name} is {front.width()}×{front.height()}")
    assert not found, "\n".join(found)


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
    sample.window.resize(*DESKTOPS["125%"])
    sample.go("encounters")
    bestiary = sample.find("Bestiary")
    sample.run("view.dice")
    assert not bestiary.isVisible()
    sample.window.resize(*DESKTOPS["200%"])
    sample.qtbot.waitUntil(bestiary.isVisible)
    sample.window.resize(*DESKTOPS["125%"])
    sample.qtbot.waitUntil(lambda: not bestiary.isVisible())

    sample.run("combat.start")
    battle_map = sample.find("Battle map")
    sample.click("Log + notes")
    assert (battle_map.isVisible(), sample.find("Log or notes").isVisible()) == (False, True)
    sample.click("Back to the map")
    assert battle_map.isVisible()
    sample.run("view.dice")
    sample.go("encounters")
    assert bestiary.isVisible()
