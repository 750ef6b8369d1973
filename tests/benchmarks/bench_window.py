"""An edit, an undo and a search key, each up to the repaint."""

import itertools
import statistics
import tempfile
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.ui.window import MainWindow
from tests.benchmarks.measure import Figure, large_campaign, median_ms
from tests.ui.driver import Driver


def painted(action):
    def run():
        action()
        # The first pass lays out, and the second paints.
        QApplication.processEvents()
        QApplication.processEvents()

    return run


def search_key_ms(search, before, after):
    times = []
    for _ in range(7):
        painted(lambda: search.setText(before))()
        times.append(median_ms(painted(lambda: search.setText(after)), 1))
    return statistics.median(times)


def figures():
    app = QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        profile = Path(folder)
        window = MainWindow(
            QSettings(str(profile / "settings.ini"), QSettings.Format.IniFormat), profile
        )
        window.resize(1366, 768)
        gm = Driver(window, None)
        for name, campaign, target in (
            ("sample", sample_campaign(), 16),
            ("10,000", large_campaign(10_000), 50),
        ):
            window.workspace.document.load(campaign)
            window.show()
            gm.pick("Creatures list", "Brannoch")
            baseline = f"repainting the whole window: {median_ms(window.repaint):.1f} ms"
            strength, scores = gm.find("Strength"), itertools.cycle((9, 7, 10))
            document = window.workspace.document

            def edit(strength=strength, scores=scores, document=document):
                document.undo_stack.setClean()  # Keeps each edit a step of its own.
                strength.setValue(next(scores))

            pcs = itertools.cycle(pc.id for pc in campaign.party)
            for what, action in (
                ("Change STR", edit),
                ("Undo", document.undo),
                ("Open another sheet", lambda pcs=pcs: gm.go("creatures", next(pcs))),
            ):
                yield Figure(
                    f"{what}, {name}", median_ms(painted(action), 21), "ms", target, baseline
                )

        search = gm.find("Search creatures")
        keys = (("", "w"), ("w", "wo"), ("wo", "w"), ("w", ""), ("", "1"), ("1", ""))
        slowest = max(search_key_ms(search, *pair) for pair in keys)
        yield Figure("Slowest search key, 10,000 creatures", slowest, "ms", 50, baseline)
        window.workspace.close_guards.clear()
        window.close()
    app.quit()
