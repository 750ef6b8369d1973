"""The circumstances that the GM can tick for a Check."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from fragments_desktop.common.words import capitalized, listed
from fragments_desktop.ui.widgets.basics import column, label, row, yielding
from fragments_desktop.ui.widgets.tab_order import follow_layout


class _Tick(QWidget):
    """A tick box whose words wrap, as the tray is narrow."""

    def __init__(self) -> None:
        super().__init__()
        self.box, self.words = QCheckBox(), label(wrap=True)
        yielding(self.words)
        self.setLayout(layout := row(self.box, (self.words, 1), gap=0))
        layout.setAlignment(self.box, Qt.AlignmentFlag.AlignTop)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.box.click()


class CircumstanceTicks(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._boxes: dict[str, _Tick] = {}
        self._layout = column(gap=4)
        self.setLayout(self._layout)

    def show_circumstances(self, offered: Mapping[str, Sequence[str]]) -> None:
        """Each comes with the names of its abilities. One that is still offered keeps its tick."""
        for phrase in self._boxes.keys() - offered.keys():
            self._layout.removeWidget(self._boxes[phrase])  # Or PySide would keep its freed item.
            self._boxes[phrase].hide()
            self._boxes.pop(phrase).deleteLater()
        for phrase, names in offered.items():
            if phrase not in self._boxes:
                self._add(phrase)
            text = f"{capitalized(phrase)} ({listed(list(dict.fromkeys(names)))})"
            self._boxes[phrase].words.setText(text)
            self._boxes[phrase].box.setAccessibleName(text)
        self.setVisible(bool(offered))

    def ticked(self) -> list[str]:
        return [phrase for phrase, tick in self._boxes.items() if tick.box.isChecked()]

    def take_focus(self) -> None:
        next(iter(self._boxes.values())).box.setFocus()

    def _add(self, phrase: str) -> None:
        tick = self._boxes[phrase] = _Tick()
        tick.box.toggled.connect(self.changed)
        self._layout.addWidget(tick)
        tick.show()
        if parent := self.parentWidget():
            follow_layout(parent)
