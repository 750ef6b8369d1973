"""Waits for forecasts."""


def forecast(gm, panel=None):
    """Its summary, once every fight is played. The panel is the Encounters screen's by default."""
    panel = panel or gm.screen.forecast
    gm.qtbot.waitUntil(lambda: not panel.busy)
    return panel.summary


def finished(gm, worker):
    """A dialog or a list of suggestions, once its work is done."""
    gm.qtbot.waitUntil(lambda: not worker.slices.busy)
    return worker
