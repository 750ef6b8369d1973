"""Showing the map to the players, and setting up their screen."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox

from fragments_desktop.engine.commands import SetFog
from fragments_desktop.engine.places import board_of
from fragments_desktop.engine.scene import Fog
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.display import Display
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import STRETCH, column, label, row
from fragments_desktop.ui.widgets.dialogs import Dialog, ask
from fragments_desktop.ui.widgets.forms import captioned

FOGS = {Fog.OFF: "No fog", Fog.SIGHT: "Fog: PCs’ sight", Fog.GM: "Fog: I reveal"}


def toggle_shown(desk: Desk) -> None:
    scene = board_of(desk.fight.battle).scene
    if scene.shown:
        desk.play("Take the map from the players", SetFog(shown=False))
    elif scene.fog is not Fog.OFF:
        _show(desk, scene.fog)
    else:
        choices = {
            "What the PCs see": partial(_show, desk, Fog.SIGHT),
            "What I reveal": partial(_show, desk, Fog.GM),
            "The whole map": partial(_show, desk, Fog.OFF),
        }
        text = (
            "Fog covers the rest. Hidden creatures, secret doors and your own labels never show, "
            "whichever you choose."
        )
        ask(desk.workspace.window, "How much may the players see?", text, choices, "Cancel")


def toggle_held(desk: Desk) -> None:
    held = board_of(desk.fight.battle).scene.held is None
    desk.play("Hold changes back" if held else "Release the changes", SetFog(held=held))


def _show(desk: Desk, fog: Fog) -> None:
    desk.try_play("Show the map to the players", SetFog(fog=fog, shown=True))
    if not (desk.player_window and desk.player_window.isVisible()):
        desk.workspace.run("combat.player_view")


class ScreenDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.workspace.window, "The Players’ Screen", "Apply")
        self._display = Display.of(desk)
        setup = self._display.setup
        self._alone = QCheckBox("Show the map alone, without the order")
        self._alone.setChecked(setup.alone)
        self._flat = QCheckBox("It is a TV laid flat: make each square one inch")
        self._flat.setChecked(setup.flat)
        self._diagonal = QDoubleSpinBox(decimals=1, minimum=7, maximum=150, suffix=" inches")
        self._diagonal.setAccessibleName("Diagonal")
        self._diagonal.setValue(setup.diagonal)
        self._diagonal.setEnabled(setup.flat)
        self._flat.toggled.connect(self._diagonal.setEnabled)
        advice = (
            "Measure the picture from corner to corner, without the frame. A dashed line on your "
            "map then marks what the TV shows, and the TV tool moves it."
        )
        size = row(captioned(self._diagonal), STRETCH)
        body = column(self._alone, self._flat, size, label(advice, "small", wrap=True))
        self.set_body(body, scaled(420))

    def confirm(self) -> None:
        alone, flat = self._alone.isChecked(), self._flat.isChecked()
        setup = replace(self._display.setup, alone=alone, flat=flat)
        self._display.set_up(replace(setup, diagonal=self._diagonal.value()))
