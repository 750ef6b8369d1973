"""The forecast and the Encounters screen. The fight is four Level 3 PCs against six foes."""

import random
from collections import deque
from contextlib import contextmanager
from itertools import count, cycle, pairwise
from statistics import median
from time import thread_time

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from fragments_desktop import compiled
from fragments_desktop.campaign.encounter import Member
from fragments_desktop.campaign.encounters import put_encounter, recounted
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.starter import sample_campaign, unused_bestiary
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.running import FIGHTS, Forecast
from fragments_desktop.forecast.tuning import Tuning
from fragments_desktop.forecast.verdict import SCALE
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.library import Library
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


def without_abilities(campaign):
    """Its attacks still cost Energy, run out and inflict conditions."""

    def bare(record):
        blank = {"abilities": (), "healing": "", "spell_effects": ()}
        return replace(record, **{k: v for k, v in blank.items() if hasattr(record, k)})

    library = Library(tuple(map(bare, campaign.library.entries)))
    return replace(campaign, library=library, creatures=tuple(map(bare, campaign.creatures)))


def in_two_halls(campaign, encounter):
    """30 by 20, with pillars. The sides start 70 ft apart, with a door and an arch between them."""
    corners = ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))
    pillars = [
        Wall((x + a, y + b), (x + c, y + d))
        for x in (5, 10, 19, 24)
        for y in (5, 14)
        for (a, b), (c, d) in pairwise(corners)
    ]
    between = [Wall((15, top), (15, bottom)) for top, bottom in ((0, 7), (8, 11), (13, 20))]
    walls = (*pillars, *between, Wall((15, 7), (15, 8), Barrier.DOOR))
    halls = Map(id="halls", name="Halls", layout=Layout(columns=30, rows=20, walls=walls))
    rows = {side: count(7) for side in Side}
    members = tuple(
        replace(m, places=tuple((column, next(rows[m.side])) for _ in range(m.count)))
        for m in encounter.members
        for column in [8 if m.side is Side.PARTY else 22]
    )
    campaign = replace(campaign, maps=(*campaign.maps, halls))
    return campaign, replace(encounter, map=halls.id, members=members)


def speed_figures(campaign, encounter):
    plain = encounter_lineup(without_abilities(campaign), encounter)
    how = "compiled" if compiled.in_use() else "interpreted"
    for what, lineup, target in (
        ("plain", plain, 1.0),
        ("with abilities and healing", encounter_lineup(campaign, encounter), 0.5),
        ("on a 30×20 map", encounter_lineup(*in_two_halls(campaign, encounter)), 0.05),
    ):
        # By turns, as a shared machine's speed drifts.
        runs = (lambda lineup=lineup: Forecast(lineup).finish(), lambda: bare_loop(plain, FIGHTS))
        pairs = [[median_ms(run, 1) for run in runs] for _ in range(3 if lineup.layout else 7)]
        ours, bare = sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]
        baseline = f"10,000 fights {ours:,.0f} ms {how}, a bare loop {bare:,.0f} ms"
        yield Figure(f"Forecast speed: {what}", bare / ours, "×", target, baseline, at_least=True)


def core_figures(campaign, encounter):
    # Attacks made go with the creatures on the field and the Rounds that they last.
    def cost(times):
        members = tuple(replace(m, count=m.count * times) for m in encounter.members)
        crowd = encounter_lineup(campaign, replace(encounter, members=members))
        fights = FIGHTS // times // 2
        rounds = Forecast(crowd, fights=100).finish().mean_rounds
        return median_ms(lambda: Forecast(crowd, fights=fights).finish(), 3) / rounds

    what = "Forecast, plain: a creature's Round among 100, against among 10"
    yield Figure(what, cost(10) / cost(1), "×", 1.25)


def tuning_figure(campaign, encounter, where, target):
    def suggest(wanted):
        changes, fresh = (Tuning(campaign, encounter, wanted) for _ in range(2))
        deque(changes.changes(now), maxlen=0)
        deque(fresh.fresh((*campaign.creatures, *unused_bestiary(campaign))), maxlen=0)

    with builder(campaign, encounter) as gm:
        now = gm.screen.forecast.summary.verdict  # The dialog is told it too.
        slowest = max(median_ms(lambda wanted=wanted: suggest(wanted), 1) for wanted in SCALE)
    return Figure(f"Tune for me, {where}: the slowest verdict", slowest, "ms", target)


@contextmanager
def builder(campaign, encounter):
    """The window on that encounter, with its forecast finished."""
    with window_on(put_encounter(campaign, encounter), "encounters", encounter.id) as gm:
        longest_pause(lambda: gm.screen.forecast.busy)
        yield gm


def longest_pause(busy):
    """Runs the event loop while `busy()`, and gives its longest turn in ms of CPU time."""
    pauses = [0]
    while busy():
        start = thread_time()
        QApplication.processEvents()
        pauses.append((thread_time() - start) * 1000)
    return max(pauses)


def forecast_figures(campaign, encounter, where, target):
    last = encounter.members[-1]
    firsts, pauses = [], []
    with builder(campaign, recounted(encounter, [last.id], -1)) as gm:
        panel, side = gm.screen.forecast, gm.find("Foes")
        for kind in [c for c in campaign.creatures if c.role is Role.MONSTER][:5]:
            before = panel.summary

            def drop(kind=kind, before=before):
                gm.drop(side, drags.pack(drags.CREATURES, [kind.id]))
                longest_pause(lambda: panel.summary is before or panel.summary is None)
                QApplication.sendPostedEvents()

            firsts.append(median_ms(drop, 1))
            pauses.append(longest_pause(lambda: panel.busy))
            gm.run("edit.undo")
            longest_pause(lambda: panel.busy)
        gm.run("encounter.tune")
        tune = gm.dialog
        pauses.append(longest_pause(lambda: tune.changes.slices.busy or tune.fresh.slices.busy))
        tune.reject()
    yield Figure(f"Forecast, {where}: first figures after a drop", median(firsts), "ms", target)
    yield Figure(f"Forecast and tuning, {where}: longest block", max(pauses), "ms", 30)


def first_figures(campaign, encounter):
    """In ms, from an edit that makes the sample's first encounter into that one."""
    with builder(campaign, campaign.encounters[0]) as gm:
        panel, before = gm.screen.forecast, gm.screen.forecast.summary
        changed = put_encounter(gm.campaign, replace(encounter, id=campaign.encounters[0].id))

        def edit():
            gm.workspace.document.apply("Change the encounter", changed)
            longest_pause(lambda: panel.summary is before or panel.summary is None)

        return median_ms(edit, 1)


def hard_figures(campaign, encounter):
    kinds = [c for c in (*campaign.creatures, *unused_bestiary(campaign)) if c.role is Role.MONSTER]
    hundred = [
        replace(kind, id=f"kind-{n}", name=f"Kind {n}", level=kind.level + n // len(kinds))
        for n, kind in zip(range(100), cycle(kinds))
    ]
    sides = cycle((Side.PARTY, Side.FOES))
    rows = tuple(Member(id=each.id, creature=each.id, side=next(sides)) for each in hundred)
    crowded = replace(campaign, creatures=(*campaign.creatures, *hundred))
    for what, each in (("plain", without_abilities(crowded)), ("with abilities", crowded)):
        first = first_figures(each, replace(encounter, members=rows))
        yield Figure(f"Forecast: first figures for 100 kinds, {what}", first, "ms", 1_000)

    tough = tuple(replace(member, hp_change=9_000) for member in encounter.members)
    first = first_figures(campaign, replace(encounter, members=tough))
    yield Figure("Forecast: first figures for a stalemate", first, "ms", 150)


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
    encounter = replace(campaign.encounters[1], map="")
    assert sum(m.count for m in encounter.members if m.side is Side.FOES) == 6
    mapped = in_two_halls(campaign, encounter)
    yield from speed_figures(campaign, encounter)
    yield from core_figures(without_abilities(campaign), encounter)
    yield tuning_figure(campaign, encounter, "no map", 3_000)
    yield tuning_figure(*mapped, "on a map", 6_000)
    yield from forecast_figures(campaign, encounter, "no map", 150)
    yield from forecast_figures(*mapped, "on a map", 300)
    yield from hard_figures(campaign, encounter)
    yield from editing_figures(encounter)
