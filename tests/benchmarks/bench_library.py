"""The Library screen, up to the repaint: with the sample, and with 10,000 Feats."""

import tempfile
from itertools import count, cycle
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSettings, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Origin
from fragments_desktop.ui.window import MainWindow
from tests.benchmarks.measure import Figure, median_ms
from tests.ui.driver import Driver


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
    app = QApplication.instance() or QApplication([])
    for title, campaign, target in (
        ("sample", sample_campaign(), 16),
        ("10,000 Feats", with_feats(10_000), 50),
    ):
        with tempfile.TemporaryDirectory() as folder:
            settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
            window = MainWindow(settings, Path(folder))
            window.workspace.document.load(campaign)
            window.resize(1366, 768)
            window.show()
            for what, action in actions(Driver(window, None)):
                time = median_ms(lambda action=action: (action(), app.processEvents()), 12)
                repaint = median_ms(window.repaint)
                baseline = f"a repaint of the whole window takes {repaint:.1f} ms"
                yield Figure(f"Library, {title}: {what}", time, "ms", target, baseline)
            window.workspace.close_guards.clear()
            window.close()
