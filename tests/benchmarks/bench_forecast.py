"""The forecast and the Encounters screen. The fight is four Level 3 PCs against six foes."""

import random
from collections import deque
from contextlib import contextmanager
from itertools import cycle
from statistics import median

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.encounters import put_encounter, recounted
from fragments_desktop.campaign.starter import sample_campaign, unused_bestiary
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import FIGHTS, Forecast
from fragments_desktop.forecast.tuning import Tuning
from fragments_desktop.forecast.verdict import SCALE
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.ui.widgets import drags
from tests.benchmarks.measure import Figure, large_campaign, median_ms
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on


def bare_loop(lineup, fights):
    """The same creatures with one attack each, and no rule beyond hit, critical and damage."""
    sheets = []
    for entrant in lineup.entrants:
        stats = Statistics(entrant.combatant.sheet, lineup.library, lineup.rules)
        attack = stats.attacks[0]
        damage = attack.damage[0]
        sheet = (
            entrant.combatant.side is Side.PARTY,
            stats.physical_defense.total,
            attack.check.bonus.total,
            damage.pools[0].sides,
            damage.bonus.total,
            stats.initiative.bonus.total,
            stats.max_hp.total,
        )
        sheets += [sheet] * entrant.count
    roll, everyone = random.Random(0).random, range(len(sheets))
    for _ in range(fights):
        hp = [sheet[6] for sheet in sheets]
        order = sorted(everyone, key=lambda i: roll() * -20 - sheets[i][5])
        standing = [[i for i in everyone if sheets[i][0] is side] for side in (False, True)]
        while standing[0] and standing[1]:
            for me in order:
                side, _, to_hit, sides, bonus, _, _ = sheets[me]
                enemies = standing[not side]
                for _ in (1, 2):
                    if hp[me] > 0 and enemies:
                        target = enemies[int(roll() * len(enemies))]
                        over = int(roll() * 20) + 1 + to_hit - sheets[target][1]
                        if over >= 0:
                            hp[target] -= (int(roll() * sides) + 1 + bonus) * (1 + (over >= 10))
                            if hp[target] <= 0:
                                enemies.remove(target)


def core_figures(campaign, encounter):
    lineup = encounter_lineup(campaign, encounter)
    ours = median_ms(lambda: Forecast(lineup).finish(), 3)
    bare = median_ms(lambda: bare_loop(lineup, FIGHTS), 3)
    baseline = f"a bare loop {bare:,.0f} ms"
    yield Figure("Forecast: 10,000 fights", ours, "ms", 1_000, baseline)
    yield Figure("Forecast: speed against a bare loop", bare / ours, "×", 0.5, at_least=True)

    # Attacks made go with the creatures on the field and the Rounds that they last.
    def cost(times):
        members = tuple(replace(m, count=m.count * times) for m in encounter.members)
        crowd = encounter_lineup(campaign, replace(encounter, members=members))
        fights = FIGHTS // times // 2
        rounds = Forecast(crowd, fights=100).finish().mean_rounds
        return median_ms(lambda: Forecast(crowd, fights=fights).finish(), 3) / rounds

    what = "Forecast: a creature's Round among 100, against among 10"
    yield Figure(what, cost(10) / cost(1), "×", 1.25)

    def suggest(wanted):
        changes, fresh = (Tuning(campaign, encounter, wanted) for _ in range(2))
        deque(changes.changes(), maxlen=0)
        deque(fresh.fresh((*campaign.creatures, *unused_bestiary(campaign))), maxlen=0)

    slowest = max(median_ms(lambda wanted=wanted: suggest(wanted), 1) for wanted in SCALE)
    yield Figure("Tune for me: changes and fresh foes, slowest verdict", slowest, "ms", 3_000)


@contextmanager
def builder(campaign, encounter):
    """The window on that encounter, with its forecast finished."""
    with window_on(put_encounter(campaign, encounter), "encounters", encounter.id) as gm:
        longest_pause(lambda: gm.screen.forecast.busy)
        yield gm


def longest_pause(busy):
    """Runs the event loop while `busy()`, and gives its longest turn in ms."""
    pauses = [0]
    while busy():
        pauses.append(median_ms(QApplication.processEvents, 1))
    return max(pauses)


def forecast_figures(campaign, encounter):
    last = encounter.members[-1]
    firsts, pauses = [], []
    with builder(campaign, recounted(encounter, [last.id], -1)) as gm:
        panel, side = gm.screen.forecast, gm.find("Foes")
        for kind in [c for c in campaign.creatures if c.role is Role.MONSTER][:5]:
            before = panel.summary

            def drop(kind=kind, before=before):
                gm.drop(side, drags.pack(drags.CREATURES, [kind.id]))
                longest_pause(lambda: panel.summary is before)
                QApplication.sendPostedEvents()

            firsts.append(median_ms(drop, 1))
            pauses.append(longest_pause(lambda: panel.busy))
            gm.run("edit.undo")
            longest_pause(lambda: panel.busy)
        gm.run("encounter.tune")
        tune = gm.dialog
        pauses.append(longest_pause(lambda: tune.changes.slices.busy or tune.fresh.slices.busy))
        tune.reject()
    yield Figure("Forecast: first figures after a drop", median(firsts), "ms", 150)
    yield Figure("Forecast and tuning: longest block of the window", max(pauses), "ms", 30)


def editing_actions(gm):
    own, editor = gm.creature("Marsh Wolf").id, gm.screen.editor
    yield "a drop", lambda: editor.add([own], Side.FOES)
    starters = iter(unused_bestiary(gm.campaign))
    yield "a starter's first drop", lambda: editor.add([next(starters).id], Side.FOES)
    yield "an undo of that", gm.workspace.document.undo
    longest_pause(lambda: gm.screen.forecast.busy)  # Its slices would be timed with the keys.
    search, queries = gm.find("Search the bestiary"), cycle(("o", "ol", "olf", "ol", "o", ""))
    yield "a search key", lambda: search.setText(next(queries))
    orders = cycle(gm.find("Sort the bestiary").menu().actions())
    yield "a sort", lambda: next(orders).trigger()


def editing_figures(encounter):
    for title, campaign, target in (
        ("sample", sample_campaign(), 16),
        ("10,000 creatures", large_campaign(10_000), 50),
    ):
        with builder(campaign, encounter) as gm:
            baseline = repaint_baseline(gm)
            for what, action in editing_actions(gm):
                most = 50 if what in ("a search key", "a sort") else target
                yield Figure(
                    f"Encounters, {title}: {what}", painted_ms(action, 6), "ms", most, baseline
                )


def figures():
    campaign = sample_campaign()
    encounter = campaign.encounters[1]
    assert sum(m.count for m in encounter.members if m.side is Side.FOES) == 6
    yield from core_figures(campaign, encounter)
    yield from forecast_figures(campaign, encounter)
    yield from editing_figures(encounter)
