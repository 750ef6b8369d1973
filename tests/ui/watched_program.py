"""The real program, with an onlooker that writes down where things are. It changes nothing.

python -m tests.ui.watched_program REPORT CAMPAIGN
"""

import json
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QToolButton

from fragments_desktop.ui import app
from fragments_desktop.ui.encounters.screen import EncountersScreen
from fragments_desktop.ui.encounters.sides import SideCard
from fragments_desktop.ui.window import MainWindow


def middle(widget, area=None):
    return widget.mapToGlobal((area or widget.rect()).center()).toTuple()


def rows(prefix, view):
    for position in range(view.model().rowCount()):
        index = view.model().index(position, 0)
        yield f"{prefix} {index.data()}", middle(view.viewport(), view.visualRect(index))


def look(window):
    workspace, screen = window.workspace, window.front
    yield "window", int(window.winId())
    yield "active", window.isActiveWindow()
    yield "saved", bool(workspace.campaign.encounters) and not workspace.document.modified
    for button in window.findChildren(QToolButton):
        if button.defaultAction() is workspace.actions["view.encounters"] and button.isVisible():
            yield "rail", middle(button)
    # The forecast speaks only after the screen has been laid out.
    if isinstance(screen, EncountersScreen) and not screen.forecast.busy:
        yield "verdict", screen.forecast.summary and screen.forecast.summary.verdict
        yield from rows("bestiary", screen.bestiary.list)
        for card in screen.findChildren(SideCard):
            side = card.view.side
            yield side, middle(card)
            yield f"{side} lit", card.property("dropping")
            yield from rows(side, card.view)


def main(report, campaign):
    application = app.create()

    def write():
        for window in application.topLevelWidgets():
            if isinstance(window, MainWindow) and window.windowHandle().isExposed():
                draft = report.with_suffix(".draft")
                draft.write_text(json.dumps(dict(look(window))))
                draft.replace(report)

    timer = QTimer(interval=40, timeout=write)
    timer.start()
    return app.run(application, campaign)


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
