"""The colours of a note's page, for the reading view and the editor alike."""

from msgspec import Struct
from PySide6.QtGui import QColor

from fragments_desktop.markup.blocks import Kind
from fragments_desktop.ui.theme import DARK, Colors, colors


class Inks(Struct, frozen=True):
    theme: Colors
    heading: str
    gilt: str
    parchment: str
    secret: str
    secret_wash: str

    def of_box(self, kind: Kind) -> tuple[QColor, QColor]:
        """Its edge and its ground."""
        edge, ground = {
            Kind.READ_ALOUD: (self.gilt, self.parchment),
            Kind.SECRET: (self.secret, self.secret_wash),
            Kind.ASIDE: (self.theme.outline, self.theme.window),
        }[kind]
        return QColor(edge), QColor(ground)


def inks() -> Inks:
    theme = colors()
    if theme is DARK:
        return Inks(theme, "#e9bf94", "#a8884a", "#2b2820", "#c3a8f0", "#2a2539")
    return Inks(theme, "#6e2417", "#b8964e", "#fbf5e6", "#62399f", "#f3eefb")


def wash(color: str, alpha: int = 36) -> QColor:
    made = QColor(color)
    made.setAlpha(alpha)
    return made


def highlight_color() -> QColor:
    """Behind what a search found."""
    return wash(colors().warning, 70)
