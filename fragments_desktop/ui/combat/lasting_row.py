"""A line for something that lasts in a fight: a condition, a marker, a countdown or being Ready."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fragments_desktop.ui.widgets.basics import button, icon_button, plain_tip, row
from fragments_desktop.ui.widgets.labels import SteadyLabel


class Lasts(Struct, frozen=True):
    name: str
    text: str
    tip: str
    end: Callable[[], object]
    verb: str = ""  # Of what else can be done with it, if anything.
    act: Callable[[], object] = str


class LastingRow(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._item: Lasts | None = None
        self.text = SteadyLabel("warning")
        self.act = button("", lambda: self._item and self._item.act(), look="link")
        self.end = icon_button("x", "End", lambda: self._item and self._item.end())
        for each in (self.act, self.end):
            each.setStyleSheet("padding: 0 4px")  # Several rows must fit on a small screen.
        self.setLayout(row((self.text, 1), self.act, self.end, gap=4))
        self.hide()

    def show_item(self, item: Lasts | None) -> None:
        self._item = item
        self.setVisible(item is not None)
        if item:
            self.text.setText(item.text)
            self.text.setToolTip(plain_tip(item.tip))
            self.act.setText(item.verb)
            self.act.setVisible(bool(item.verb))
            self.end.setAccessibleName(f"End {item.name}")
