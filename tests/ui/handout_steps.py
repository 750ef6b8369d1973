"""Looks at the players' screen."""

from fragments_desktop.ui.combat.desk import Desk


def window(gm):
    return Desk.of(gm.workspace).player_window


def read(gm):
    handout = window(gm).handout
    return " ".join(handout.text.toPlainText().split()) if handout.isVisible() else None
