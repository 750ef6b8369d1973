"""The Library beside the sheet, to drag from."""

from fragments_desktop.campaign.search import matches
from fragments_desktop.common.words import search_key
from fragments_desktop.rules.entries import ENTRY_KINDS, Entry, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.ui.editors.entries_model import EntriesModel
from fragments_desktop.ui.widgets.side_list import Heading, SideList


class Shelf(SideList[Entry]):
    def __init__(self) -> None:
        model = EntriesModel(lambda: self._shown[0] if self._shown else Library())
        super().__init__("Library entries", model, many=True)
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
