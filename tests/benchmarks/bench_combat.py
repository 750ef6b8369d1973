"""Next Turn, a hit and undo, each up to the repaint, in a small fight and in a large, long one."""

import tempfile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.fights import put_fight, start_fight
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.combat.turns import next_turn
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.window import MainWindow
from tests.benchmarks.measure import Figure, median_ms

REPEATS = 15


def figures():
    app = QApplication.instance() or QApplication([])
    for size, turns, target in ((10, 20, 16), (100, 1_000, 50)):
        with tempfile.TemporaryDirectory() as folder:
            window = open_fight(Path(folder), size, turns)
            for what, value, baseline in measures(app, window):
                yield Figure(f"{what}, {size}-creature fight", value, "ms", target, baseline)
            window.workspace.close_guards.clear()
            window.close()


def open_fight(folder, size, turns):
    campaign = sample_campaign()
    encounter = campaign.encounters[1]
    *others, last = encounter.members
    last = replace(last, count=size - sum(member.count for member in others))
    fight = start_fight(campaign, replace(encounter, members=(*others, last)), random_roller(1))
    for _ in range(turns):
        fight = next_turn(fight)
    settings = QSettings(str(folder / "settings.ini"), QSettings.Format.IniFormat)
    window = MainWindow(settings, folder)
    window.workspace.roller = random_roller(1)
    window.workspace.document.load(put_fight(campaign, fight))
    window.resize(1366, 768)
    window.show()
    window.workspace.go(Place("combat", fight.id))
    window.activateWindow()
    QTest.qWaitForWindowActive(window)
    return window


def measures(app, window):
    def painted(action):
        action()
        # The first pass lays out, and the second paints.
        app.processEvents()
        app.processEvents()

    def press(key):
        painted(lambda: QTest.keyClick(app.focusWidget(), key))

    def last_key(*keys):
        times = []
        for _ in range(REPEATS):
            for key in keys[:-1]:
                press(key)
            times.append(median_ms(lambda: press(keys[-1]), 1))
            press(Qt.Key.Key_N)
        return sorted(times)[REPEATS // 2]

    painted(window.update)
    baseline = f"repainting the window: {median_ms(window.repaint):.1f} ms"
    yield "Next Turn", last_key(Qt.Key.Key_N), baseline
    yield "A typed hit", last_key(Qt.Key.Key_1, Qt.Key.Key_Return), baseline
    yield "A rolled attack", last_key(Qt.Key.Key_Q, Qt.Key.Key_Return), baseline
    yield "Undo", median_ms(lambda: painted(window.workspace.document.undo), 2 * REPEATS), baseline
