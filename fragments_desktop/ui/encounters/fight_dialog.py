"""The forecast for the rest of a running fight. It stays open and follows the fight."""

from functools import partial

from fragments_desktop.common.record import find
from fragments_desktop.forecast.lineup import fight_lineup
from fragments_desktop.ui.encounters.forecast_panel import ForecastPanel
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import MARGIN, column, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.workspace import Workspace


class FightForecast(Dialog):
    def __init__(self, workspace: Workspace, fight_id: str) -> None:
        super().__init__(workspace.window, "Forecast", dismiss="Close")
        self._workspace = workspace
        self.fight_id = fight_id
        self._heading = label(look="heading", wrap=True)
        self.panel = ForecastPanel(workspace)
        self.set_body(column(self._heading, (self.panel, 1)), scaled(360), scaled(700))
        # At the window's right edge, where it leaves the order and the attacks in sight.
        corner = workspace.window.geometry().topRight()
        self.move(corner.x() - self.width() - MARGIN, corner.y() + MARGIN)
        workspace.document.changed.connect(self.refresh)
        workspace.document.loaded.connect(self.reject)
        workspace.closed.connect(self.reject)

    def refresh(self) -> None:
        fight = find(self._workspace.campaign.fights, self.fight_id)
        if fight is None:
            self.reject()
            return
        self._heading.setText(f"{fight.name}, from Round {max(fight.round, 1)} on")
        self.panel.watch(partial(fight_lineup, fight), fight.map)


def show_fight_forecast(workspace: Workspace, fight_id: str) -> None:
    showing = (each for each in workspace.window.findChildren(FightForecast) if each.isVisible())
    dialog = next(showing, None) or FightForecast(workspace, fight_id)
    dialog.fight_id = fight_id
    dialog.refresh()
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
