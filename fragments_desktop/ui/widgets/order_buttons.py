"""The buttons and keys that move a list's selected row, or take it out."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from fragments_desktop.ui.widgets.basics import add_action, icon_button, row
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS


class OrderButtons(QWidget):
    def __init__(
        self,
        view: QWidget,
        shift: Callable[[int], object],
        removal: str,
        remove: Callable[[], object],
    ) -> None:
        super().__init__()
        self._buttons = []
        for name, picture, run, keys in (
            ("Earlier", "arrow-up", partial(shift, -1), ("Alt+Up",)),
            ("Later", "arrow-down", partial(shift, 1), ("Alt+Down",)),
            (removal, "x", remove, DELETE_KEYS),
        ):
            add_action(view, name, run, *keys)
            self._buttons.append(icon_button(picture, name, run))
        self.setLayout(row(*self._buttons, gap=4))

    def show_place(self, selected: object, rows: Sequence[object]) -> None:
        for each, edge in zip(self._buttons, (rows[:1], rows[-1:], ()), strict=True):
            each.setEnabled(selected is not None and selected not in edge)
