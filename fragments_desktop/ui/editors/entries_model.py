"""The rows of the list of entries, which can be dragged onto a sheet."""

from collections.abc import Callable
from typing import Any

from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.library import Library
from fragments_desktop.ui.editors.entry_text import details_html
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.rows_model import DISPLAY, TOOLTIP, Index
from fragments_desktop.ui.widgets.side_list import Heading, SideListModel


class EntriesModel(SideListModel[Entry]):
    drag_kind = drags.ENTRIES

    def __init__(self, library: Callable[[], Library]) -> None:
        super().__init__()
        self._library = library

    def name(self, item: Entry) -> str:
        return item.name

    def remark(self, item: Entry) -> str:
        return item.origin.value

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == TOOLTIP and index.isValid():
            row = self.rows[index.row()]
            return None if isinstance(row, Heading) else details_html(row, self._library())
        return super().data(index, role)
