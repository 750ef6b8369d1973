"""Showing the map to the players, and setting up their screen."""

from functools import partial

from msgspec.structs import replace

from fragments_desktop.engine.commands import SetFog
from fragments_desktop.engine.places import board_of
from fragments_desktop.engine.scene import Fog
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.players.display import Display, Setup
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import STRETCH, label
from fragments_desktop.ui.widgets.dialogs import FormDialog, ask
from fragments_desktop.ui.widgets.fields import CheckField, DecimalField
from fragments_desktop.ui.widgets.forms import Binding, form
from fragments_desktop.ui.widgets.showing import Showing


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
    Showing.of(desk.workspace).take_down()  # A handout would cover it.
    if not (desk.player_window and desk.player_window.isVisible()):
        desk.workspace.run("combat.player_view")


def ask_screen(desk: Desk) -> None:
    display = Display.of(desk)
    fields = Binding[Setup]()
    alone = fields.add("alone", CheckField("Show the map alone, without the order"))
    flat = fields.add("flat", CheckField("It is a TV laid flat: make each square one inch"))
    diagonal = fields.add("diagonal", DecimalField("Diagonal", 7, 150, places=1))
    diagonal.setSuffix(" inches")
    keep_width(diagonal, 116)
    diagonal.setEnabled(False)
    flat.toggled.connect(diagonal.setEnabled)
    fields.show(display.setup)
    advice = (
        "Measure the picture from corner to corner, without the frame. A dashed line on your "
        "map then marks what the TV shows, and the TV tool moves it."
    )
    FormDialog(
        desk.workspace.window,
        "The Players’ Screen",
        "Apply",
        *(alone, flat, form([diagonal, STRETCH]), label(advice, "small", wrap=True)),
        then=lambda: display.set_up(replace(display.setup, **fields.values())),
    ).open()
