"""A dialog that picks from a long list, by search."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import search_key
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, frame, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.keys import CONTROL
from fragments_desktop.ui.widgets.side_list import SideList, SideListModel


class Option(Struct, frozen=True):
    id: str
    name: str
    remark: str = ""


class OptionsModel(SideListModel[Option]):
    def name(self, item: Option) -> str:
        return item.name

    def remark(self, item: Option) -> str:
        return item.remark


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
        self.list = SideList("Choices", OptionsModel(), empty="Nothing matches.", many=True)
        self.list.chosen.connect(self.accept)
        search = SearchField("Search", self.list)
        search.textChanged.connect(self._filter)
        card = frame(column(self.list, margin=4), "card")
        hint = label(f"Hold {CONTROL} or Shift to choose several.", "small")
        self.set_body(column(search, (card, 1), hint, *extras), scaled(460), scaled(480))
        self._filter("")
        search.setFocus()

    def confirm(self) -> None:
        if not (chosen := self.list.items()):
            raise InputError("Choose at least one from the list.")
        self._then(chosen)

    def _filter(self, query: str) -> None:
        found = self._options
        for word in search_key(query).split():
            found = [pair for pair in found if word in pair[0]]
        self.list.show_rows(option for _, option in found)
        if found and not self.list.items():
            self.list.select([found[0][1].id])
