"""The Library beside the sheet, to drag from."""

from fragments_desktop.campaign.search import matches
from fragments_desktop.rules.entries import ENTRY_KINDS, Entry, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.words import search_key
from fragments_desktop.ui.editors.entry_text import summary
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.side_list import Heading, SideList, SideListModel


class _Model(SideListModel[Entry]):
    drag_kind = drags.ENTRIES

    def name(self, item: Entry) -> str:
        return item.name

    def remark(self, item: Entry) -> str:
        return item.origin

    def tip(self, row: Entry | Heading, column: int) -> str:
        if isinstance(row, Heading):
            return ""
        return "\n".join(filter(None, (row.name, summary(row), row.text[:400])))


class Shelf(SideList[Entry]):
    def __init__(self) -> None:
        super().__init__("Library entries", _Model(), many=True)
        self._shown: tuple[Library, str] | None = None

    def show_library(self, library: Library, query: str) -> None:
        if self._shown == (library, query):
            return
        self._shown = (library, query)
        rows: list[Entry | Heading] = []
        for kind in ENTRY_KINDS:
            entries: list[Entry] = [e for e in library.all(kind) if matches(query, e.name)]
            if entries and kind is not Skill:
                entries.sort(key=lambda entry: search_key(entry.name))
                rows += [Heading(kind.plural, f"{len(entries):,}"), *entries]
        self.empty_text = "No entry matches that search." if query else "The Library is empty."
        self.show_rows(rows)
