"""The Library's entries: a searchable list, and the selected one's form beside it."""

from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QScrollArea, QStackedWidget, QWidget

from fragments_desktop.campaign.authoring import duplicate_entry, new_entry
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.rules.entries import Entry, Feat, Skill
from fragments_desktop.ui.editors.entries_model import EntriesModel
from fragments_desktop.ui.library import entry_actions
from fragments_desktop.ui.library.entry_index import EntryIndex
from fragments_desktop.ui.library.entry_pane import EntryPane
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    button,
    empty_state,
    icon_button,
    row,
    scrolling,
    side_panel,
)
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.menus import on_right_click, pop_up
from fragments_desktop.ui.widgets.screen import own_action
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS, Heading, SideList, under_headings
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.places import place_of

_NARROWEST_FORM = 376
_EXCHANGE = ("exchange.share", "exchange.export", "exchange.import")


class EntriesPage(QWidget):
    kind_shown = Signal()

    def __init__(self, workspace: Workspace, index: EntryIndex) -> None:
        super().__init__()
        self._workspace, self._index = workspace, index
        self.kind: type[Entry] = Feat
        self._browsed: type[Entry] = Feat  # A search lists this kind first, whatever is picked.
        self.entry: Entry | None = None
        self._last: dict[type[Entry], str] = {}
        self._panes: dict[type[Entry], tuple[EntryPane, QScrollArea]] = {}

        self.list = SideList("Entries", EntriesModel(lambda: workspace.campaign.library), many=True)
        self._search = SearchField("Search the Library", self.list)
        self._new = button("", self._create, look="primary")
        more = icon_button("ellipsis", "More for the Library")
        more.clicked.connect(lambda: pop_up(more, self._fill_menu))
        top = row((self._new, 1), more, gap=4)
        panel = side_panel(self._search, top, (self.list, 1), width=248, least=190)
        self._nothing = empty_state(
            "Nothing to show",
            "Pick an entry from the list or make a new one. Starter entries that you deleted "
            "can be brought back.",
            button("Restore starter entries…", partial(workspace.run, "library.restore")),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self._nothing)
        self.setLayout(row(panel, (self._stack, 1), gap=0))
        self._fit()
        self.first_field = self.list

        action = partial(own_action, workspace)
        self._give = action(self, "&Give to…", "user-plus", self._choose_receivers)
        self._duplicate = action(self, "D&uplicate", "copy", self._copy, "Ctrl+D")
        self._delete = action(self.list, "&Delete", "trash-2", self._remove, *DELETE_KEYS)
        on_right_click(self.list, self._fill_menu)
        self.list.picked.connect(self._picked)
        self.list.chosen.connect(self._give.trigger)
        self._search.textChanged.connect(self._searched)
        workspace.document.loaded.connect(self._search.clear)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.layout():  # The text size, perhaps.
            self._fit()
        super().changeEvent(event)

    def _fit(self) -> None:
        """A form is in a scrolling area, which would never ask the lists to give way."""
        self._stack.setMinimumWidth(scaled(_NARROWEST_FORM))

    def refresh(self) -> None:
        shown = self.entry.id if self.entry else ""
        position = self.list.source.position(shown) or 0
        self._show_list(keep=shown)
        if not self.list.items():
            # The entry is gone: its neighbour takes over.
            rows = self.list.source.rows
            near = (*rows[position : position + 2], *reversed(rows[:position]))
            self.list.select([each.id for each in near if not isinstance(each, Heading)][:1])
        self._show_entry()

    def show_kind(self, kind: type[Entry]) -> None:
        self._browse(kind, self._last.get(kind, ""))

    def reveal(self, entry: Entry) -> None:
        if self.list.source.position(entry.id) is None:
            self._browse(type(entry), entry.id)
        else:
            self.list.select([entry.id])
        self._show_entry()

    def _browse(self, kind: type[Entry], entry_id: str) -> None:
        self.kind = kind
        self.list.select([])
        with QSignalBlocker(self._search):
            self._search.clear()
        self._show_list()
        self._select_or_first(entry_id)

    def _searched(self, query: str) -> None:
        self.list.select([])  # Carrying thousands of selected rows along would be slow.
        self._show_list()
        self._select_or_first("" if query.strip() else self._last.get(self.kind, ""))

    def _select_or_first(self, entry_id: str) -> None:
        if self.list.source.position(entry_id) is None:
            entry_id = first.id if (first := self.list.first_item()) else ""
            self.list.scrollToTop()
        self.list.select([entry_id])
        self._show_entry()

    def _picked(self) -> None:
        self._workspace.commit_edits()
        self._show_entry()

    def _show_list(self, keep: str = "") -> None:
        query = self._search.text().strip()
        groups = (
            self._index.found(query, self._browsed, keep)
            if query
            else self._index.groups(self.kind)
        )
        if not query:
            self._browsed = self.kind
        self.list.empty_text = (
            "Nothing in the Library matches. Try fewer words."
            if query
            else f"No {self.kind.plural} yet."
        )
        self.list.show_rows(under_headings(groups))

    def _show_entry(self) -> None:
        entry = self.entry = self.list.item()
        for action in (self._duplicate, self._delete):
            action.setEnabled(entry is not None)
        self._give.setEnabled(entry is not None and not isinstance(entry, Skill))
        if entry is None:
            self._stack.setCurrentWidget(self._nothing)
        else:
            self.kind = type(entry)
            self._last[self.kind] = entry.id
            pane, area = self._pane(self.kind)
            pane.show_entry(entry)
            self._stack.setCurrentWidget(area)
        self._new.setText(f"New {self.kind.noun}")
        self.kind_shown.emit()

    def _pane(self, kind: type[Entry]) -> tuple[EntryPane, QScrollArea]:
        if kind not in self._panes:
            buttons: list[QWidget] = [
                icon_button("copy", "Duplicate", self._duplicate.trigger),
                icon_button("trash-2", "Delete", self._delete.trigger),
            ]
            if kind is not Skill:
                buttons.insert(0, button("Give to…", self._give.trigger, icon="user-plus"))
            pane = EntryPane(self._workspace, kind, buttons)
            pane.setMaximumWidth(scaled(880))
            self._panes[kind] = (pane, scrolling(pane))
            self._stack.addWidget(self._panes[kind][1])
        return self._panes[kind]

    def _fill_menu(self, menu: QMenu) -> None:
        actions = self._workspace.actions
        menu.addActions([self._give, self._duplicate, self._delete])
        menu.addSeparator()
        menu.addActions([actions[name] for name in _EXCHANGE])
        menu.addSeparator()
        menu.addAction(actions["library.restore"])

    def _create(self) -> None:
        self._workspace.commit_edits()
        entry = new_entry(self._workspace.campaign.library, self.kind)
        self._add(f"New {entry.noun}", entry)

    def _copy(self) -> None:
        if original := self.entry:
            copy = duplicate_entry(self._workspace.campaign.library, original)
            self._add(f"Duplicate {original.name}", copy)

    def _add(self, what: str, entry: Entry) -> None:
        place = place_of(entry)
        if self._workspace.edit(what, partial(put_entry, entry=entry), place):
            self.reveal(entry)
            name = self._pane(type(entry))[0].form.name
            name.setFocus()
            name.selectAll()

    def _remove(self) -> None:
        if entries := self.list.items():
            entry_actions.delete(self._workspace, entries)

    def _choose_receivers(self) -> None:
        entry_actions.choose_receivers(self._workspace, self.list.items())
