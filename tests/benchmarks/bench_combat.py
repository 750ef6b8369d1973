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
from fragments_desktop.rules.terms import Role
from tests.benchmarks.measure import Figure
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on
from tests.engine.table import campaign_of, fight_of, turns
from tests.ui.fight_steps import able

REPEATS = 15


def figures():
    for size, played, target in ((10, 20, 16), (100, 1_000, 50)):
        campaign = with_fight(size, played)
        with window_on(campaign, "combat", campaign.fights[0].id) as gm:
            baseline = repaint_baseline(gm)
            for what, value in measures(gm):
                yield Figure(f"Combat, {size} creatures: {what}", value, "ms", target, baseline)
    campaign = with_five_abilities()
    with window_on(campaign, "combat", campaign.fights[0].id) as gm:
        what = "Combat, 10 creatures: a hit that sets off five abilities"
        yield Figure(what, chain_ms(gm), "ms", 16, repaint_baseline(gm))


def with_five_abilities():
    """The first creature's attack on the second sets off three of its own, and two of theirs."""
    hero = able(
        "Hero",
        "Sear: on a hit, 1d6 Fire to the target; Daze: on a hit, give Dazed for 1 Round to the "
        "target; Thrill: on a hit, restore 1 Energy",
        fights="Sword: melee 1d8",
        role=Role.PC,
        level=9,
    )
    spiky = "Spines: when hit, 1d4 Acid to the attacker; Sap: when hit, heal 1d4"
    cast = (hero, *(able(f"Urchin {letter}", spiky, level=9) for letter in "ABCDEFGHI"))
    return put_fight(campaign_of(*cast), turns(fight_of(*cast), 20))


def chain_ms(gm):
    times = []
    for _ in range(REPEATS):
        gm.press("Q")
        gm.type("19")
        times.append(press(Qt.Key.Key_Return))
        log = " ".join(gm.rows("Log"))
        assert all(name in log for name in ("Sear", "Daze", "Thrill", "Spines", "Sap"))
        gm.press("Ctrl+Z")
    return sorted(times)[REPEATS // 2]


def press(key):
    return painted_ms(lambda: QTest.keyClick(QApplication.focusWidget(), key))


def with_fight(size, played):
    campaign = sample_campaign()
    encounter = campaign.encounters[1]
    *others, last = encounter.members
    last = replace(last, count=size - sum(member.count for member in others))
    fight = start_fight(campaign, replace(encounter, members=(*others, last)), random_roller(1))
    for _ in range(played):
        fight = play(fight, [NextTurn()], random_roller(1))
    return put_fight(campaign, fight)


def measures(gm):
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
