"""The Creatures screen: the list on the left, the chosen creature's sheet on the right."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget, QTabBar

from fragments_desktop.campaign.starter import lookup
from fragments_desktop.rules.entries import Entry, Feat, SkillFeat
from fragments_desktop.ui.creatures.commands import (
    NEW_COMMANDS,
    fill_creature_menu,
)
from fragments_desktop.ui.creatures.roster import Roster
from fragments_desktop.ui.creatures.sheet import SheetView
from fragments_desktop.ui.creatures.subject import CHOOSE_FEATS, NAME_IT, SCREEN
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import (
    add_action,
    button,
    column,
    empty_state,
    frame,
    row,
)
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.menus import on_right_click
from fragments_desktop.ui.widgets.on_sight import OnSight
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS
from fragments_desktop.ui.workspace import Selection, Workspace

if TYPE_CHECKING:
    from fragments_desktop.ui.creatures.shelf import Shelf


class CreaturesScreen(Screen):
    key = SCREEN

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        # The sheet stays on this creature while a search hides it from the list.
        self._shown_id = ""
        self._roster = Roster()
        self._shelf = OnSight(self._make_shelf)
        self._search = SearchField("Search creatures", self._roster)
        self._tabs = QTabBar()
        self._tabs.setAccessibleName("List to show")
        self._tabs.addTab("Creatures")
        self._tabs.addTab("Library")
        new = button("New creature", look="primary")
        new.setMenu(QMenu(new))
        new.menu().addActions([workspace.actions[name] for name in NEW_COMMANDS])
        self._lists = QStackedWidget()
        self._lists.addWidget(frame(column(self._search, self._roster, new)))
        self._lists.addWidget(self._shelf)
        panel = frame(column(self._tabs, self._lists, margin=10), "panel")
        keep_width(panel, 244, least=170)

        self.sheet = SheetView(workspace)
        self._welcome = OnSight(self._make_welcome)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._welcome)
        self._pages.addWidget(self.sheet)
        self.setLayout(row(panel, (self._pages, 1), gap=0))

        self._tabs.currentChanged.connect(self._lists.setCurrentIndex)
        self._tabs.currentChanged.connect(self._show_shelf)
        self._search.textChanged.connect(self._search_changed)
        self._roster.picked.connect(self._picked)
        self._roster.chosen.connect(self.sheet.header.name.setFocus)
        on_right_click(self._roster, lambda menu: fill_creature_menu(menu, workspace))
        add_action(self._roster, "Delete", lambda: workspace.run("creature.delete"), *DELETE_KEYS)
        QShortcut(QKeySequence("Ctrl+D"), self, lambda: workspace.run("creature.duplicate"))
        workspace.document.loaded.connect(self._start_over)

    def _make_shelf(self) -> "Shelf":
        from fragments_desktop.ui.creatures.shelf import Shelf

        return Shelf(self._give_from_shelf)

    def _make_welcome(self) -> QFrame:
        run = self.workspace.run
        return empty_state(
            "Start with the party",
            "Build each player's character with the guide, or pick a starter creature on the left.",
            button("New PC", lambda: run("creature.guided"), icon="plus"),
            button("New monster", lambda: run("creature.new_monster"), icon="plus"),
        )

    def refresh(self) -> None:
        position = self._roster.currentIndex().row()
        self._roster.show_campaign(self.campaign)
        self._show_shelf()
        if self._show(self._shown_id):
            # A new name or role moves its row, as does a starter creature's first edit.
            if self._roster.currentIndex().row() != position:
                self._roster.scrollTo(self._roster.currentIndex())
        else:
            # The neighbour of a deleted creature, or the first of a new campaign.
            own, rows = self.campaign.creature_by_id, self._roster.source.rows
            position = max(position, 0) if self._shown_id else 0
            nearby = (row.id for row in (*rows[position:], *reversed(rows[:position])))
            self._show(next((each for each in nearby if each in own), ""))
            self._roster.select([self._shown_id])

    def reveal(self, place: Place) -> None:
        if place.id and (place.id == self._shown_id or self._show(place.id)):
            # A search would hide the row as soon as it had a new name.
            if place.part == NAME_IT or self._roster.source.position(place.id) is None:
                self._search.clear()
            self._roster.select([place.id])
            if place.part == NAME_IT:
                self.sheet.header.name.setFocus()
                self.sheet.header.name.selectAll()
            elif place.part == CHOOSE_FEATS:
                from fragments_desktop.ui.creatures.picker_dialog import PickerDialog

                PickerDialog(self.sheet.subject, Feat, SkillFeat).open()
            elif place.part:
                self.sheet.point_at(place.part)

    def show_drafts(self) -> None:
        if self._shown_id and self.workspace.drafts.at(self.place()):
            self.sheet.complete()
        super().show_drafts()

    def take_focus(self) -> None:
        if self._tabs.currentIndex():
            self._shelf.build().take_focus()
        else:
            self._roster.setFocus()

    def place(self) -> Place:
        return Place(self.key, self._shown_id)

    def selection(self) -> Selection:
        ids = tuple(creature.id for creature in self._roster.items())
        return Selection(creatures=ids or ((self._shown_id,) if self._shown_id else ()))

    def _start_over(self) -> None:
        """Starter creatures have the same ids in every campaign, so one would stay on show."""
        self._shown_id = ""
        self._search.clear()
        self._tabs.setCurrentIndex(0)
        self.refresh()

    def _show(self, creature_id: str) -> bool:
        stats = lookup(self.campaign, creature_id) if creature_id else None
        if stats:
            self._shown_id = creature_id
            self.sheet.subject.show(stats)
        elif not creature_id:
            self._shown_id = ""
            self._welcome.build()
        if stats or not creature_id:
            self._pages.setCurrentWidget(self.sheet if stats else self._welcome)
        if stats and self.sheet.subject.is_new:
            self.show_drafts()
        return stats is not None

    def _picked(self) -> None:
        if creature := self._roster.item():
            self._show(creature.id)

    def _search_changed(self, query: str) -> None:
        self._roster.search(query)
        self._roster.select([self._shown_id])
        if query and not self._roster.item() and (first := self._roster.first_item()):
            self._roster.select([first.id])
            self._picked()

    def _show_shelf(self) -> None:
        if self._tabs.currentIndex():
            self._shelf.build().show_library(self.campaign.library)

    def _give_from_shelf(self, entries: list[Entry]) -> None:
        if self._shown_id:
            self.sheet.receive(entries)
        else:
            self.workspace.refuse("Choose a creature to give it to first.")
