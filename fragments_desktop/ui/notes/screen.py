"""The Notes screen: the campaign's notes in their folders, and the one that is open."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QStackedWidget

from fragments_desktop.campaign.highlights import search_words
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import all_folders, put_note
from fragments_desktop.common.record import find
from fragments_desktop.ui.document import BESIDE, Place
from fragments_desktop.ui.notes import filing
from fragments_desktop.ui.notes.commands import SCREEN, TEXT, TITLE, add_note
from fragments_desktop.ui.notes.page import NotePage
from fragments_desktop.ui.notes.tree import NoteTree
from fragments_desktop.ui.theme import icon
from fragments_desktop.ui.widgets.basics import (
    button,
    empty_state,
    icon_button,
    no_mnemonic,
    row,
    show_words,
    side_panel,
)
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.menus import menu_button, pop_up
from fragments_desktop.ui.widgets.screen import Screen, own_action
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS
from fragments_desktop.ui.widgets.slices import Slices
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.workspace import Selection, Workspace


class NotesScreen(Screen):
    key = SCREEN

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._note: Note | None = None
        self._listed: tuple[object, ...] = ()
        self._tree = tree = NoteTree()
        self._search = SearchField("Search notes", tree)
        self._folding = Slices(self)
        makers = row(
            (button("New note", self._new_note, look="primary"), 1),
            icon_button("folder-plus", "New folder", self._new_folder),
            menu_button("More for all notes", self._fill_campaign_menu),
            gap=2,
        )
        panel = side_panel(self._search, makers, (tree, 1), width=256, least=180)

        action = partial(own_action, workspace)
        self._rename = action(self, "&Rename", "pencil", self._start_renaming, "F2")
        self._duplicate = action(self, "D&uplicate", "copy", self._copy, "Ctrl+D")
        self._up = action(self, "Move U&p", "arrow-up", partial(self._shift, -1), "Alt+Up")
        self._down = action(self, "Move Do&wn", "arrow-down", partial(self._shift, 1), "Alt+Down")
        self._file = action(tree, "&Move to Folder…", "folder-open", self._offer_folders, "M")
        self._delete = action(tree, "&Delete", "trash-2", self._remove, *DELETE_KEYS)
        show = partial(self._run_on_open, "players.show")
        tip = "Put this note on the player view, without its secrets (F6)"
        self._players = button("Show to players", show, icon="monitor", tip=tip)
        self._page = page = NotePage(
            workspace,
            self._players,
            icon_button("printer", "Print", partial(self._run_on_open, "paper.preview")),
            menu_button("More for this note", self._fill_open_menu),
        )
        self.addAction(page.box.toggle)
        self._no_notes = empty_state(
            "No notes yet",
            "Keep the adventure here: its scenes, secrets, handouts and what happened last time. "
            "Or bring in a folder of Markdown files, such as an Obsidian vault.",
            button("Write the first note", self._new_note),
            button("Import a folder…", partial(workspace.run, "exchange.import_notes")),
        )
        self._none_picked = empty_state("No note to show", "Pick one, or search for fewer words.")
        self._stack = QStackedWidget()
        for each in (page, self._no_notes, self._none_picked):
            self._stack.addWidget(each)
        self.setLayout(row(panel, (self._stack, 1), gap=0))
        follow_layout(self)

        self._search.textChanged.connect(self._searched)
        tree.picked.connect(self._picked)
        tree.chosen.connect(self._chosen)
        tree.moved.connect(self._move)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tree.customContextMenuRequested.connect(
            lambda at: pop_up(tree.viewport(), partial(self._fill_tree_menu, at), at)
        )
        page.title.edited.connect(self._retitle)
        workspace.document.loaded.connect(self._search.clear)
        workspace.document.loaded.connect(tree.forget_folders)

    def take_focus(self) -> None:
        self._tree.setFocus()

    def make_room(self, cramped: bool) -> None:
        show_words(self._players, not cramped)
        self._page.make_room(cramped)

    def refresh(self) -> None:
        before, notes = self._note, self.campaign.notes
        note = find(notes, before.id) if before else None
        position = self._tree.source.position(before.id) if before else None
        # A key in the open note changes nothing in the tree.
        listed = (self.campaign.folders, [(n.id, n.path) if n is note else n for n in notes])
        if self._tree.words or listed != self._listed:
            # The note being written stays listed, even if the edit took its last match away.
            self._tree.show_notes(self.campaign, self._tree.words, note.id if note else "")
            self._folding.run(_folded(notes))
        self._listed = listed
        if note:
            self._show(note)
        else:
            self._open(self._nearest(position))

    def reveal(self, place: Place) -> None:
        if not (note := find(self.campaign.notes, place.id)):
            return
        if self._tree.words and note.id not in self._tree.found:
            self._search.clear()
        self._open(note)
        box, part = self._page.box, place.part
        if part == TITLE:
            self._page.title.setFocus()
            self._page.title.selectAll()
        elif part == TEXT:
            box.take_focus()
        elif part.startswith("@"):
            box.go_to_line(float(part[1:]))
        elif part.startswith("#") and not box.go_to_heading(part[1:]):
            self.workspace.notify(f"“{note.title}” has no heading “{part[1:]}”.")

    def place(self) -> Place:
        return Place(SCREEN, self._note.id if self._note else "")

    def bookmark(self) -> Place:
        return replace(self.place(), part=f"@{self._page.box.line()}")

    def selection(self) -> Selection:
        """The open note comes first."""
        ids = [self._note.id] if self._note else []
        return Selection(
            notes=tuple(dict.fromkeys(ids + filing.split(self._tree.selected_ids())[1]))
        )

    def _nearest(self, position: int | None) -> Note | None:
        rows, notes = self._tree.source.rows, self.campaign.notes
        near = [] if position is None else [*rows[position:], *reversed(rows[:position])]
        listed = (each.id for each in near or rows * bool(self._tree.words) if not each.is_folder)
        return find(notes, next(listed, "")) or (
            None if self._tree.words else next(iter(notes), None)
        )

    def _searched(self) -> None:
        words = search_words(self._search.text())
        self._tree.empty_text = "No note has all of those words." if words else ""
        self._tree.show_notes(self.campaign, words)
        self._open(self._note if self._note and not words else self._nearest(None))
        self._tree.scrollTo(self._tree.currentIndex())

    def _open(self, note: Note | None) -> None:
        if note:
            self._tree.open_to(note.folder)
            if note.id not in self._tree.selected_ids():
                self._tree.select([note.id])
        self._show(note)

    def _show(self, note: Note | None) -> None:
        self._note = note
        blank = self._none_picked if self.campaign.notes else self._no_notes
        self._stack.setCurrentWidget(self._page if note else blank)
        self._page.box.toggle.setEnabled(note is not None)
        if note:
            self._page.show_note(note, self._tree.words)

    def _picked(self) -> None:
        if (picked := self._tree.current()) and not picked.is_folder:
            self.workspace.go(Place(SCREEN, picked.id))

    def _chosen(self) -> None:
        if (picked := self._tree.current()) and picked.is_folder:
            self._tree.turn(picked)
        elif not (self._search.hasFocus() and self._page.next_match()):
            self._page.box.take_focus()

    def _ids(self) -> list[str]:
        return self._tree.selected_ids() or ([self._note.id] if self._note else [])

    def _folder(self) -> str:
        return picked.folder if (picked := self._tree.current()) else ""

    def _new_note(self) -> None:
        add_note(self.workspace, self._folder())

    def _new_folder(self, parent: str = "") -> None:
        self._search.clear()
        filing.name_folder(self.workspace, self._tree, parent)

    def _start_renaming(self) -> None:
        if (picked := self._tree.current()) and picked.is_folder:
            parent = picked.folder.rpartition("/")[0]
            filing.name_folder(self.workspace, self._tree, parent, picked.folder)
        else:
            self.reveal(replace(self.place(), part=TITLE))

    def _retitle(self, title: str) -> None:
        if note := self._note:
            change = partial(put_note, note=replace(note, title=title))
            if not self.workspace.edit(f"Rename {note.title}", change):
                self._page.title.setModified(False)
                self._show(note)

    def _copy(self) -> None:
        if self._note:
            filing.duplicate(self.workspace, self._note)

    def _remove(self) -> None:
        if ids := self._ids():
            filing.remove(self.workspace, ids)

    def _shift(self, step: int) -> None:
        folder, chosen = self._folder(), self._tree.selected_ids()
        listed = [note.id for note in self.campaign.notes if note.folder == folder]
        if (ids := [each for each in listed if each in chosen]) and not self._tree.words:
            position = max(0, listed.index(ids[0]) - 1) if step < 0 else listed.index(ids[-1]) + 2
            if ids != (listed[: len(ids)] if step < 0 else listed[-len(ids) :]):
                self._move(ids, folder, listed[position] if position < len(listed) else None)

    def _move(self, ids: list[str], folder: str, before: str | None = None) -> None:
        if ids and filing.move(self.workspace, ids, folder, before):
            self._tree.open_to(folder)
            if not self._tree.selected():
                self._open(self._note)
            self._tree.scrollTo(self._tree.currentIndex())

    def _offer_folders(self) -> None:
        at = self._tree.visualRect(self._tree.currentIndex()).bottomLeft()
        pop_up(self._tree.viewport(), self._list_folders, at)

    def _list_folders(self, menu: QMenu) -> None:
        ids = self._ids()
        menu.setStyleSheet("menu-scrollable: 1")
        for path in ("", *all_folders(self.campaign)):
            menu.addAction(no_mnemonic(path) or "No folder", partial(self._move, ids, path))
        menu.setActiveAction(menu.actions()[0])

    def _run_on_open(self, command: str) -> None:
        self.workspace.run(command, Selection(notes=(self.place().id,)))

    def _fill_tree_menu(self, at: QPoint, menu: QMenu) -> None:
        picked = self._tree.current() if self._tree.indexAt(at).isValid() else None
        folder = picked.folder if picked else ""
        menu.addAction("&New Note", partial(add_note, self.workspace, folder))
        menu.addAction("New &Folder…", partial(self._new_folder, folder))
        menu.addSeparator()
        if picked:
            self._fill_row_menu(menu, picked.is_folder)
        else:
            self._fill_campaign_menu(menu)

    def _fill_open_menu(self, menu: QMenu) -> None:
        self._open(self._note)
        self._tree.select([self.place().id])
        self._fill_row_menu(menu, is_folder=False)

    def _fill_row_menu(self, menu: QMenu, is_folder: bool) -> None:
        if not is_folder:
            show = partial(self._run_on_open, "players.show")
            menu.addAction(icon("monitor"), "&Show to Players\tF6", show)
        if not is_folder and self.campaign.fights:
            beside = Place("combat", part=BESIDE + self.place().id)
            menu.addAction(
                icon("swords"), "Open &Beside the Fight", partial(self.workspace.go, beside)
            )
        if held := filing.notes_in(self.campaign, self._ids()):
            chosen = Selection(notes=tuple(note.id for note in held))
            menu.addAction(
                icon("printer"), "Pr&int…", partial(self.workspace.run, "paper.preview", chosen)
            )
        menu.addSeparator()
        menu.addActions([self._rename, self._file])
        if not is_folder:
            menu.addActions([self._duplicate, *[self._up, self._down] * (not self._tree.words)])
        menu.addSeparator()
        menu.addAction(self._delete)

    def _fill_campaign_menu(self, menu: QMenu) -> None:
        menu.addAction(self.workspace.actions["night.new"])
        menu.addSeparator()
        for name in ("import", "import_notes", "export_notes"):
            menu.addAction(self.workspace.actions[f"exchange.{name}"])
        menu.addSeparator()
        menu.addAction(
            "Remove &Unused Pictures", partial(filing.remove_unused_pictures, self.workspace)
        )


def _folded(notes: Sequence[Note]) -> Iterator[None]:
    """Readies them for a search, so that its first key is as quick as the rest."""
    for note in notes:
        _ = note.searchable, note.links
        yield
