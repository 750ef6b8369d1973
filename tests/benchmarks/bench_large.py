"""What reads every sheet, with 10,000 creatures. Each is a first time, in a new window."""

from collections import defaultdict
from itertools import count
from statistics import median

from fragments_desktop.campaign.links import link_key
from fragments_desktop.common.words import name_key
from fragments_desktop.rules.entries import Condition, Feat, Skill
from fragments_desktop.ui.files.commands import session_of
from tests.benchmarks.measure import Figure, large_campaign
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on


def actions(gm):
    """Each with what it measures, once the window is ready for it."""
    numbers, library = count(), gm.campaign.library

    def rename():
        name = gm.find("Name")
        return lambda: (name.setText(f"Renamed {'I' * next(numbers)}x"), name.commit())

    yield "renaming a creature that notes link to", rename()
    yield "opening Ctrl+K", gm.workspace.actions["edit.find_anything"].trigger
    search = gm.dialog.focusWidget()
    yield "its first key", lambda: search.setText("w")
    gm.dialog.reject()
    for kind in (Feat, Condition, Skill):
        *_, other, entry = library.all(kind)
        gm.workspace.document.load(large_campaign(10_000))
        # Builds the form, which is no part of the campaign's size.
        gm.go("library", other.id)
        yield f"the first look at a {kind.noun}", lambda e=entry: gm.go("library", e.id)
        yield f"renaming a {kind.noun}", rename()


def figures():
    times = defaultdict(list)
    for _ in range(5):
        link_key.cache_clear()
        name_key.cache_clear()
        with window_on(large_campaign(10_000)) as gm:
            baseline = repaint_baseline(gm)
            for what, action in actions(gm):
                session_of(gm.workspace).net.flush()  # Its pauses have a figure of their own.
                times[what].append(painted_ms(action))
    for what, taken in times.items():
        yield Figure(f"10,000 creatures: {what}", median(taken), "ms", 50, baseline)
