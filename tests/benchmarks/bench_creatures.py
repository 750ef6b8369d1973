"""The Creatures screen: an edit, an undo and a search key, each up to the repaint."""

from itertools import cycle
from statistics import median

from msgspec.structs import replace

from fragments_desktop.campaign.fights import start_fight
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.rules.dice import random_roller
from tests.benchmarks.measure import Figure, large_campaign
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on


def edits(gm):
    strength, scores, document = gm.find("Strength"), cycle((9, 7, 10)), gm.workspace.document

    def change_strength():
        document.undo_stack.setClean()  # Keeps each edit a step of its own.
        strength.setValue(next(scores))

    yield "an edit", change_strength
    yield "an undo", document.undo


def search_key_ms(search, before, after):
    def once():
        painted_ms(lambda: search.setText(before))
        return painted_ms(lambda: search.setText(after))

    return median(once() for _ in range(7))


def caster_in_a_fight():
    campaign = sample_campaign()
    fight = start_fight(campaign, campaign.encounters[0], random_roller(1))
    with window_on(replace(campaign, fights=(fight,))) as gm:
        gm.go("creatures", gm.creature("Ysolde Marr").id)
        baseline, hp, values = repaint_baseline(gm), gm.find("HP"), cycle((20, 30, 25))
        took = painted_ms(lambda: hp.setValue(next(values)), 21)
        return Figure("Creatures, sample: an edit that reaches a fight", took, "ms", 16, baseline)


def figures():
    yield caster_in_a_fight()
    for title, campaign, target in (
        ("sample", sample_campaign(), 16),
        ("10,000 creatures", large_campaign(10_000), 50),
    ):
        with window_on(campaign) as gm:
            baseline = repaint_baseline(gm)
            for what, action in edits(gm):
                yield Figure(
                    f"Creatures, {title}: {what}", painted_ms(action, 21), "ms", target, baseline
                )
            search = gm.find("Search creatures")
            keys = (("", "w"), ("w", "wo"), ("wo", "w"), ("w", ""), ("", "1"), ("1", ""))
            slowest = max(search_key_ms(search, *pair) for pair in keys)
            yield Figure(f"Creatures, {title}: the slowest search key", slowest, "ms", 50, baseline)
