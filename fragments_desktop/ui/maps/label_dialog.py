"""Asks for a label's words, and who may read them."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QWidget

from fragments_desktop.campaign.map import MapLabel
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.limited_line import LimitedLine


class LabelDialog(Dialog):
    def __init__(
        self, parent: QWidget, old: MapLabel | None, keep: Callable[[str, bool], object]
    ) -> None:
        super().__init__(parent, "Label", "Write")
        self._keep = keep
        self._text = LimitedLine(old.text if old else "")
        self._text.setAccessibleName("Words")
        self._text.setPlaceholderText("Guard room")
        self._public = QCheckBox("The &players see it too")
        self._public.setChecked(bool(old and old.public))
        self.set_body(column(self._text, self._public), scaled(340))
        self._text.setFocus()
        self._text.selectAll()

    def confirm(self) -> None:
        self._keep(self._text.text().strip(), self._public.isChecked())
