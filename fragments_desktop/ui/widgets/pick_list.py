"""The list in a dialog that the GM searches, to pick from it."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from PySide6.QtCore import Qt

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import HasId
from fragments_desktop.ui.widgets.basics import column, on_card
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.side_list import Heading, SideList, SideListModel

T = TypeVar("T", bound=HasId)


class PickList(SideList[T]):
    """Lay out its `body`, give `search` the focus, and call `refresh` to fill it."""

    def __init__(
        self,
        name: str,
        model: SideListModel[T],
        find: Callable[[str], Iterable[T | Heading]],
        *,
        empty: str = "Nothing matches.",
        many: bool = False,
    ) -> None:
        super().__init__(name, model, empty=empty, many=many)
        self._find, self._many = find, many
        self.setDragEnabled(False)
        if not many:  # The arrow keys work it from the search.
            self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.search = SearchField(f"Search {name.lower()}", self)
        self.search.textChanged.connect(self.refresh)
        self.body = column(self.search, (on_card(self), 1))

    def refresh(self) -> None:
        self.show_rows(self._find(self.search.text()))
        if not (self._many and self.items()):
            self.select_first()
        self.picked.emit()

    def choice(self) -> T:
        if (item := self.item()) is None:
            raise InputError("Choose one from the list.")
        return item
