"""The Library screen: a list of sections, which leads to entries, House Rules and Rules."""

from PySide6.QtWidgets import QStackedWidget

from fragments_desktop.rules.entries import ENTRY_KINDS
from fragments_desktop.ui.document import HOUSE_RULES, Place
from fragments_desktop.ui.library.commands import RULES
from fragments_desktop.ui.library.entries_page import EntriesPage
from fragments_desktop.ui.library.entry_index import EntryIndex
from fragments_desktop.ui.library.house_rules_page import HouseRulesPage
from fragments_desktop.ui.library.rules_page import RulesPage
from fragments_desktop.ui.widgets.basics import row, side_panel
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.widgets.side_list import Heading, Option, OptionsModel, SideList
from fragments_desktop.ui.workspace import Selection, Workspace

_KINDS = {kind.plural: kind for kind in ENTRY_KINDS}
_Page = EntriesPage | HouseRulesPage | RulesPage


class LibraryScreen(Screen):
    key = "library"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._index = EntryIndex()
        self._sections = SideList("Library sections", OptionsModel())
        self._sections.picked.connect(self._section_picked)
        self._sections.chosen.connect(lambda: self._page.first_field.setFocus())
        self._panel = side_panel(self._sections, width=160, least=124)
        self._entries = EntriesPage(workspace, self._index)
        self._entries.kind_shown.connect(self._mark_section)
        self._entries.kind_shown.connect(self.show_drafts)
        # The other two are built when first visited.
        self._others: dict[str, HouseRulesPage | RulesPage] = {}
        self._page: _Page = self._entries
        self._section = ""
        self._stack = QStackedWidget()
        self._stack.addWidget(self._entries)
        self.setLayout(row(self._panel, (self._stack, 1), gap=0))

    def take_focus(self) -> None:
        self._page.first_field.setFocus()

    def make_room(self, cramped: bool) -> None:
        self._panel.setHidden(cramped)

    def refresh(self) -> None:
        self._index.update(self.campaign.library)
        kinds = (Option(key, key, f"{self._index.count(kind):,}") for key, kind in _KINDS.items())
        rules = (Option(HOUSE_RULES, "House Rules"), Option(RULES, "Rules"))
        rows: list[Option | Heading] = [Heading("Library"), *kinds, Heading("How to play"), *rules]
        if rows != self._sections.source.rows:
            self._sections.show_rows(rows)
        self._page.refresh()
        self._mark_section()

    def reveal(self, place: Place) -> None:
        before = self._page
        if place.id in (HOUSE_RULES, RULES):
            self._turn_to(place.id)
            self._others[place.id].reveal(place.part)
        elif entry := self.campaign.library.by_id.get(place.id):
            self._turn_to("")
            self._entries.reveal(entry)
        elif place.id:
            self._turn_to("")
        if self._page is not before:
            self._page.first_field.setFocus()

    def place(self) -> Place:
        entry = self._entries.entry
        return Place(self.key, self._section or (entry.id if entry else ""))

    def selection(self) -> Selection:
        entries = [] if self._section else self._entries.list.items()
        return Selection(entries=tuple(entry.id for entry in entries))

    def _section_picked(self) -> None:
        self.workspace.commit_edits()
        section = self._sections.item()
        if section and section.id in _KINDS:
            self._turn_to("")
            self._entries.show_kind(_KINDS[section.id])
        elif section:
            self._turn_to(section.id)
            self.show_drafts()
        self._mark_section()

    def _turn_to(self, section: str) -> None:
        """To House Rules, to Rules, or with "" to the entries."""
        if section == self._section:
            return
        if section and section not in self._others:
            page_type = HouseRulesPage if section == HOUSE_RULES else RulesPage
            self._others[section] = page_type(self.workspace)
            self._stack.addWidget(self._others[section])
        self._section, self._page = section, self._others.get(section, self._entries)
        self._page.refresh()
        self._stack.setCurrentWidget(self._page)
        self._mark_section()

    def _mark_section(self) -> None:
        wanted = [self._section or self._entries.kind.plural]
        if wanted != self._sections.selected_ids():
            self._sections.select(wanted)
