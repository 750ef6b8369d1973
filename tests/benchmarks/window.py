"""The real window, for benchmarks."""

import gc
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QSettings, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from fragments_desktop.rules.dice import random_roller
from fragments_desktop.ui.collector import Collector
from fragments_desktop.ui.window import MainWindow
from tests.benchmarks.measure import median_ms
from tests.ui.driver import Driver


@contextmanager
def window_on(campaign, *place):
    """A driver of the window at 1366×768, with a profile of its own."""
    QApplication.instance() or QApplication([])
    qInstallMessageHandler(lambda *_: None)  # Qt's remarks would split the table.
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings.ini", QSettings.Format.IniFormat)
        window = MainWindow(settings, Path(folder))
        window.workspace.roller = random_roller(1)
        window.workspace.document.load(campaign)
        window.showNormal()
        window.resize(1366, 768)
        gm = Driver(window, None)
        gm.go(*place or ["creatures"])
        Collector(window)  # As the app does.
        yield gm
        gc.unfreeze()
        window.workspace.close_guards.clear()
        window.close()


def painted_ms(action, repeats=1):
    """The median time from the start of `action` to the end of the repaint that it causes."""

    def run():
        action()
        # The first pass lays out, and the second paints.
        QApplication.processEvents()
        QApplication.processEvents()

    return median_ms(run, repeats)


def repaint_baseline(gm):
    return f"repainting the whole window: {median_ms(gm.window.repaint):.1f} ms"
