"""The circumstances that the GM can tick for a Check."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from fragments_desktop.common.words import listed
from fragments_desktop.ui.widgets.basics import column, no_mnemonic, plain_tip
from fragments_desktop.ui.widgets.tab_order import follow_layout


class CircumstanceTicks(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._boxes: dict[str, QCheckBox] = {}
        self._layout = column(gap=4)
        self.setLayout(self._layout)

    def show_circumstances(self, offered: Mapping[str, Sequence[str]]) -> None:
        """Each comes with the names of its abilities. One that is still offered keeps its tick."""
        for phrase in self._boxes.keys() - offered.keys():
            self._boxes[phrase].hide()
            self._boxes.pop(phrase).deleteLater()
        for phrase, names in offered.items():
            if phrase not in self._boxes:
                self._add(phrase)
            text = f"{phrase[0].upper()}{phrase[1:]} ({listed(list(dict.fromkeys(names)))})"
            self._boxes[phrase].setText(no_mnemonic(text))
            self._boxes[phrase].setToolTip(plain_tip(text))
        self.setVisible(bool(offered))

    def ticked(self) -> list[str]:
        return [phrase for phrase, box in self._boxes.items() if box.isChecked()]

    def take_focus(self) -> None:
        next(iter(self._boxes.values())).setFocus()

    def _add(self, phrase: str) -> None:
        box = self._boxes[phrase] = QCheckBox()
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.toggled.connect(self.changed)
        self._layout.addWidget(box)
        if parent := self.parentWidget():
            follow_layout(parent)
