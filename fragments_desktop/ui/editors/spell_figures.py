"""What a Spell costs and its Level, in large figures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fragments_desktop.ui.widgets.basics import MARGIN, label, row
from fragments_desktop.ui.widgets.forms import captioned


class SpellFigures(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._figures = [label(look="figure", name=name) for name in ("Energy cost", "Spell Level")]
        for figure in self._figures:
            figure.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setLayout(row(*map(captioned, self._figures), gap=MARGIN))

    def show_figures(self, cost: int, level: int) -> None:
        for figure, value in zip(self._figures, (cost, level), strict=True):
            figure.setNum(value)
            figure.setAccessibleDescription(figure.text())
