"""The Library beside the sheet, to drag from."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.search import matches
from fragments_desktop.common.words import search_key
from fragments_desktop.rules.entries import ENTRY_KINDS, Entry, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.ui.editors.entries_model import EntriesModel
from fragments_desktop.ui.widgets.basics import column, label
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.side_list import Heading, SideList


class Shelf(QWidget):
    def __init__(self, give: Callable[[list[Entry]], object]) -> None:
        super().__init__()
        self._library = Library()
        self._list = SideList("Library entries", EntriesModel(lambda: self._library), many=True)
        self._list.chosen.connect(lambda: give(self._list.items()))
        self._search = SearchField("Search the Library", self._list)
        self._search.textChanged.connect(self._show_entries)
        hint = label("Drag onto the sheet, or press Enter.", "small", wrap=True)
        self.setLayout(column(self._search, self._list, hint))

    def show_library(self, library: Library) -> None:
        if library is not self._library:
            self._library = library
            self._show_entries()

    def take_focus(self) -> None:
        self._list.setFocus()

    def _show_entries(self) -> None:
        library, query = self._library, self._search.text()
        rows: list[Entry | Heading] = []
        for kind in ENTRY_KINDS:
            entries: list[Entry] = [e for e in library.all(kind) if matches(query, e.name)]
            if entries and kind is not Skill:
                entries.sort(key=lambda entry: search_key(entry.name))
                rows += [Heading(kind.plural, f"{len(entries):,}"), *entries]
        nothing = "No entry matches that search." if query else "The Library is empty."
        self._list.empty_text = nothing
        self._list.show_rows(rows)
        if not self._list.item():
            self._list.select_first()
