"""Looks at the players' screen."""


def read(gm):
    handout = gm.players.handout
    return " ".join(handout.text.toPlainText().split()) if handout.isVisible() else None
