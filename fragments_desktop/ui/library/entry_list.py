"""The list of entries, which can be dragged onto a sheet."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView

from fragments_desktop.rules.entries import Entry
from fragments_desktop.ui.editors.entry_text import details_html
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.rows_model import DISPLAY, TOOLTIP, Index
from fragments_desktop.ui.widgets.side_list import Heading, SideList, SideListModel


class _Entries(SideListModel[Entry]):
    def name(self, item: Entry) -> str:
        return item.name

    def remark(self, item: Entry) -> str:
        return item.origin.value

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == TOOLTIP and index.isValid():
            row = self.rows[index.row()]
            return None if isinstance(row, Heading) else details_html(row)
        return super().data(index, role)

    def mimeTypes(self) -> list[str]:
        return [drags.ENTRIES]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return drags.pack(drags.ENTRIES, (self.rows[index.row()].id for index in indexes))

    def supportedDragActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction


class EntryList(SideList[Entry]):
    def __init__(self) -> None:
        super().__init__("Entries", _Entries(), many=True)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
