"""A dialog that picks from a long list, by search."""

from collections.abc import Callable, Iterable, Sequence

from PySide6.QtWidgets import QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import search_key
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.keys import CONTROL
from fragments_desktop.ui.widgets.pick_list import PickList
from fragments_desktop.ui.widgets.side_list import Option, OptionsModel


class OptionsDialog(Dialog):
    """`then` gets the options chosen; an `InputError` from it keeps the dialog open."""

    def __init__(
        self,
        parent: QWidget,
        title: str,
        action: str,
        options: Iterable[Option],
        then: Callable[[list[Option]], object],
        extras: Sequence[QWidget] = (),
    ) -> None:
        super().__init__(parent, title, action)
        self._options = [(search_key(f"{o.name}\n{o.remark}"), o) for o in options]
        self._then = then
        self.list = PickList("Choices", OptionsModel(), self._find, many=True)
        self.list.search.setPlaceholderText("Search")
        self.list.chosen.connect(self.accept)
        hint = label(f"Hold {CONTROL} or Shift to choose several.", "small")
        body = column((self.list.body, 1), hint, *extras)
        self.set_body(body, scaled(460), scaled(480), focus=self.list.search)
        self.list.refresh()

    def confirm(self) -> None:
        if not (chosen := self.list.items()):
            raise InputError("Choose at least one from the list.")
        self._then(chosen)

    def _find(self, query: str) -> list[Option]:
        found = self._options
        for word in search_key(query).split():
            found = [pair for pair in found if word in pair[0]]
        return [option for _, option in found]
