"""The Library screen, up to the repaint: with the sample, and with 10,000 Feats."""

from itertools import count, cycle

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Origin
from tests.benchmarks.measure import Figure
from tests.benchmarks.window import painted_ms, repaint_baseline, window_on


def with_feats(size):
    """The sample, with copies of its Feats, prerequisites and all, up to `size`."""
    sample = sample_campaign()
    feats = sample.library.all(Feat)
    copies = (
        replace(feat, id=f"copy-{n}", name=f"{feat.name} {n + 100}", origin=Origin.CUSTOM)
        for n, feat in zip(range(size - len(feats)), cycle(feats))
    )
    return replace(sample, library=Library((*sample.library.entries, *copies)))


def actions(gm):
    """Each with what it measures, once the window is ready for it."""
    gm.go("library", gm.campaign.library.named(Feat, "Acidic").id)
    entries = gm.find("Entries")
    yield "the next entry", lambda: QTest.keyClick(entries, Qt.Key.Key_Down)
    yield "a step of a number", gm.find("Minimum Level").stepUp
    description, name, numbers = gm.find("Description"), gm.find("Name"), count()
    yield "a key in a description", lambda: QTest.keyClicks(description, "a")
    yield "a rename", lambda: (name.setText(f"Renamed {next(numbers)}"), name.commit())
    search, queries = gm.find("Search the Library"), cycle(("a", "ac", "aci", "ac", "a", ""))
    yield "a search key", lambda: search.setText(next(queries))


def figures():
    for title, campaign, target in (
        ("sample", sample_campaign(), 16),
        ("10,000 Feats", with_feats(10_000), 50),
    ):
        with window_on(campaign, "library") as gm:
            baseline = repaint_baseline(gm)
            for what, action in actions(gm):
                most = 50 if "search" in what else target
                yield Figure(
                    f"Library, {title}: {what}", painted_ms(action, 12), "ms", most, baseline
                )
