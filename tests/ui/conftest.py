"""Starts the real window. A dialog left open fails the test, and so does any Qt warning."""

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.forecast.running import advance
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.storage.integrity import check_campaign
from fragments_desktop.ui.encounters import forecast_panel
from fragments_desktop.ui.exchange import import_dialog
from fragments_desktop.ui.widgets import slices, toast
from fragments_desktop.ui.window import MainWindow
from tests.cases import cases_campaign
from tests.engine.table import campaign_of, fight_of
from tests.ui.driver import Driver, open_dialogs
from tests.ui.fight_steps import open_fight


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch, few_printed_fights):
    """Gives a function that opens a window. All of a test's windows share one profile."""
    # However slow the machine, a notice waits to be read, and a table is read in one go.
    monkeypatch.setattr(toast, "_LEAST_MS", 600_000)
    monkeypatch.setattr(import_dialog, "_FIRST_SLICE_SECONDS", float("inf"))
    windows = []

    def launch(campaign=None):
        settings = QSettings(str(tmp_path / "profile" / "settings.ini"), QSettings.Format.IniFormat)
        window = MainWindow(settings, tmp_path / "profile" / "data")
        windows.append(window)
        window.workspace.roller = random_roller(1)
        if campaign is not None:
            window.workspace.document.load(campaign)
        window.showNormal()
        window.resize(1366, 768)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return Driver(window, qtbot)

    yield launch
    leaked = [dialog.windowTitle() for dialog in open_dialogs()]
    for dialog in open_dialogs():
        dialog.reject()
    campaigns = [window.workspace.campaign for window in windows]
    for window in windows:
        window.workspace.close_guards.clear()
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.clipboard().clear()
    assert not leaked
    for campaign in campaigns:
        check_campaign(campaign)


@pytest.fixture
def gm(launch):
    """The window, on the creatures of tests/data/creatures.csv."""
    return launch(cases_campaign())


@pytest.fixture
def sample(launch):
    """The window, on the sample campaign."""
    return launch(sample_campaign())


@pytest.fixture
def few_fights(monkeypatch):
    """The panel plays 60 fights. On a map, 10,000 are slow unless the engine is compiled."""
    monkeypatch.setattr(forecast_panel, "FIGHTS", 60)


@pytest.fixture
def one_step_at_a_time(monkeypatch):
    """Long work takes one step between events, so that any machine can catch it half done."""
    monkeypatch.setattr(slices, "advance", lambda steps, _: advance(steps, 0))


@pytest.fixture
def fight_with(launch):
    """Gives a function that opens a fight among creatures, in that order, on the first Turn."""

    def fight_with(*creatures):
        fight = fight_of(*creatures)
        return open_fight(launch, campaign_of(*creatures), fight)

    return fight_with
