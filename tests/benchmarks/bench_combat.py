"""Next Turn, a hit and undo, each up to the repaint, in a small fight and in a large, long one."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.fights import put_fight, start_fight
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.engine.commands import NextTurn
from fragments_desktop.rules.dice import random_roller
from tests.benchmarks.measure import Figure
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on

REPEATS = 15


def figures():
    for size, turns, target in ((10, 20, 16), (100, 1_000, 50)):
        campaign = with_fight(size, turns)
        with window_on(campaign, "combat", campaign.fights[0].id) as gm:
            baseline = repaint_baseline(gm)
            for what, value in measures(gm):
                yield Figure(f"Combat, {size} creatures: {what}", value, "ms", target, baseline)


def with_fight(size, turns):
    campaign = sample_campaign()
    encounter = campaign.encounters[1]
    *others, last = encounter.members
    last = replace(last, count=size - sum(member.count for member in others))
    fight = start_fight(campaign, replace(encounter, members=(*others, last)), random_roller(1))
    for _ in range(turns):
        fight = play(fight, [NextTurn()], random_roller(1))
    return put_fight(campaign, fight)


def measures(gm):
    def press(key):
        return painted_ms(lambda: QTest.keyClick(QApplication.focusWidget(), key))

    def last_key(*keys):
        times = []
        for _ in range(REPEATS):
            times.append([press(key) for key in keys][-1])
            press(Qt.Key.Key_N)
        return sorted(times)[REPEATS // 2]

    start = gm.campaign
    yield "Next Turn", last_key(Qt.Key.Key_N)
    assert gm.campaign != start
    yield "a typed hit", last_key(Qt.Key.Key_1, Qt.Key.Key_Return)
    yield "a rolled attack", last_key(Qt.Key.Key_Q, Qt.Key.Key_Return)
    yield "an undo", painted_ms(gm.workspace.document.undo, 2 * REPEATS)
