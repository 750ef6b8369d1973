"""Next Turn, a hit and undo, each up to the repaint, in fights small, large and on a map."""

from functools import partial
from math import cos, sin
from statistics import median
from string import ascii_uppercase

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.fights import put_fight, start_fight
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.engine.commands import GiveTurn, NextTurn, SetFog
from fragments_desktop.engine.scene import Fog
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Role
from tests.benchmarks.bench_maps import picture_map, tokens
from tests.benchmarks.measure import Figure
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on
from tests.cases import creature
from tests.engine.table import campaign_of, fight_of, id_of, pc, row, started, turns
from tests.ui.driver import LEFT
from tests.ui.fight_steps import able
from tests.ui.map_steps import pixel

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
    campaign = with_map()
    with window_on(campaign, "combat", campaign.fights[0].id) as gm:
        for what, value, target in map_measures(gm):
            what = f"Combat on a 48×27 picture, 500 walls, 30 tokens: {what}"
            yield Figure(what, value, "ms", target, repaint_baseline(gm))


def with_map():
    """Four PCs whose sight clears the fog, and 26 foes."""
    shown, picture = picture_map()
    spells = "Bolt: spell 30 ft 1d8; Breath: spell cone 30 ft 2d6 Fire"
    cast = [pc(f"Hero {letter}", fights=spells) for letter in "ABCD"]
    cast += [creature(f"Wolf {letter}") for letter in ascii_uppercase]
    campaign = replace(campaign_of(*cast), maps=(shown,), pictures=(picture,))
    rows = (row(made, places=(token.at,)) for made, token in zip(cast, tokens(), strict=True))
    fight = started(campaign, *rows, map=shown.id)
    first = GiveTurn(id_of(fight, cast[0].name))
    commands = [NextTurn(), first, SetFog(fog=Fog.SIGHT, shown=True)]
    return put_fight(campaign, play(fight, commands, random_roller(1)))


def map_measures(gm):
    """Every frame is on another square, and the player view is open."""
    gm.run("combat.player_view")
    gm.window.activateWindow()
    view, start = gm.find("Battle map"), (14.5, 8.5)
    view.fit()
    ring = [(14.5 + 7 * cos(n / 6), 8.5 + 7 * sin(n / 6)) for n in range(38)]

    def frames():
        way = iter(ring)
        return painted_ms(lambda: QTest.mouseMove(view, pixel(view, next(way))), len(ring))

    QTest.mousePress(view, LEFT, pos=pixel(view, start))
    yield "drag, with the path", frames(), 16
    QTest.mouseRelease(view, LEFT, pos=pixel(view, start))
    gm.press("W")
    QTest.mousePress(view, LEFT, pos=pixel(view, ring[-1]))
    yield "aim a cone", frames(), 16
    QTest.mouseRelease(view, LEFT, pos=pixel(view, ring[-1]))
    gm.press("Escape")
    times = []
    for end in [(int(x) + 0.5, int(y) + 0.5) for x, y in ring[::3]]:
        QTest.mousePress(view, LEFT, pos=pixel(view, start))
        QTest.mouseMove(view, pixel(view, end))
        times.append(painted_ms(partial(QTest.mouseRelease, view, LEFT, pos=pixel(view, end))))
        assert gm.campaign.fights[0].acting.place == (int(end[0]), int(end[1]))
        gm.press("Ctrl+Z")
    yield "a move, with sight, on both screens", median(times), 100
    yield "Next Turn", median(press(Qt.Key.Key_N) for _ in range(REPEATS)), 50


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
    fight = start_fight(
        campaign, replace(encounter, members=(*others, last), map=""), random_roller(1)
    )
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
