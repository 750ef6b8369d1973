"""The Notes screen: the campaign's pages down the left, and the one being written."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QStackedWidget, QWidget

from fragments_desktop.campaign.highlights import search_words
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import move_notes, new_note, put_note, remove_notes
from fragments_desktop.common.limits import MAX_TEXT
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.notes.note_editor import NoteEditor
from fragments_desktop.ui.notes.note_list import NoteList
from fragments_desktop.ui.theme import icon, keep_width
from fragments_desktop.ui.widgets.basics import (
    GAP,
    button,
    column,
    empty_state,
    frame,
    icon_button,
    row,
)
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.screen import Screen
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS
from fragments_desktop.ui.workspace import Workspace


class NotesScreen(Screen):
    key = "notes"

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._note: Note | None = None
        self._list = NoteList()
        self._search = SearchField("Search notes", self._list)
        create = partial(workspace.run, "notes.new")
        new = button("New note", create, look="primary")
        panel = frame(column(self._search, new, (self._list, 1), margin=GAP), "panel")
        keep_width(panel, 280)

        self._up = self._action("Move &Up", "arrow-up", "Alt+Up", partial(self._shift, -1))
        self._down = self._action("Move Do&wn", "arrow-down", "Alt+Down", partial(self._shift, 1))
        self._duplicate = self._action("Du&plicate", "copy", "Ctrl+D", self._copy)
        self._delete = self._action("&Delete", "trash-2", "", self._remove, self._list)
        self._delete.setShortcuts([QKeySequence(keys) for keys in DELETE_KEYS])
        self._delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._up_button = icon_button("arrow-up", "Move up", self._up.trigger)
        self._down_button = icon_button("arrow-down", "Move down", self._down.trigger)
        self._editor = NoteEditor(
            self._up_button,
            self._down_button,
            icon_button("trash-2", "Delete note", self._delete.trigger),
        )
        self._no_notes = empty_state(
            "No notes yet",
            "Keep the adventure's outline, places, secrets and what happened last time here.",
            button("Write the first note", create),
        )
        self._none_picked = empty_state("No note to show", "Pick one, or search for fewer words.")
        self._stack = QStackedWidget()
        for page in (self._editor, self._no_notes, self._none_picked):
            self._stack.addWidget(page)
        self.setLayout(row(panel, (self._stack, 1), gap=0))

        self._search.textChanged.connect(self._searched)
        self._list.picked.connect(self._show_note)
        self._list.chosen.connect(self._chosen)
        self._list.moved.connect(self._move)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._list.customContextMenuRequested.connect(self._menu)
        self._editor.title.edited.connect(self._retitle)
        self._editor.text.edited.connect(self._rewrite)
        workspace.document.loaded.connect(self._search.clear)

    def take_focus(self) -> None:
        self._list.setFocus()

    def refresh(self) -> None:
        # The note being written stays listed, even if the edit took its last match away.
        shown = self._note.id if self._note else ""
        position = self._list.source.position(shown) or 0
        self._show_list(shown, position)

    def reveal(self, place: Place) -> None:
        if not find(self.campaign.notes, place.id):
            return
        if self._list.source.position(place.id) is None:
            self._search.clear()
        self._list.select([place.id])
        self._show_note()
        if place.part == "title":
            self._editor.title.setFocus()
            self._editor.title.selectAll()

    def place(self) -> Place:
        return Place(self.key, self._note.id if self._note else "")

    def _searched(self) -> None:
        self._show_list("", 0)

    def _show_list(self, keep: str, fallback: int) -> None:
        words = search_words(self._search.text())
        self._list.empty_text = "No note has all of those words." if words else ""
        self._list.show_notes(self.campaign.notes, words, keep)
        if (rows := self._list.source.rows) and not self._list.current():
            self._list.select([rows[min(fallback, len(rows) - 1)].id])
        self._show_note()

    def _show_note(self) -> None:
        page, rows, picked = self._list.current(), self._list.source.rows, self._list.selected()
        self._note = page.note if page else None
        for action in (self._duplicate, self._delete):
            action.setEnabled(page is not None)
        for end, controls in (
            (0, (self._up, self._up_button)),
            (-1, (self._down, self._down_button)),
        ):
            for control in controls:
                control.setEnabled(bool(picked) and picked[end] is not rows[end])
        if page:
            self._editor.show_note(page.note, self._list.words)
        blank = self._none_picked if self.campaign.notes else self._no_notes
        self._stack.setCurrentWidget(self._editor if page else blank)

    def _chosen(self) -> None:
        if not (self._search.hasFocus() and self._editor.next_match()):
            self._editor.text.setFocus()

    def _retitle(self, title: str) -> None:
        if note := self._note:
            self._put(f"Rename {note.title}", replace(note, title=title))

    def _rewrite(self, text: str) -> None:
        if not (note := self._note):
            return
        if len(text) > MAX_TEXT:
            self.workspace.refuse(f"A note holds {MAX_TEXT:,} characters at most. Start another.")
        # Each new line starts an undo step, so that one Undo cannot take a whole evening's writing.
        elif self._put(
            f"Write in {note.title}", replace(note, text=text), f"{text.count(chr(10))}"
        ):
            return
        self._show_note()

    def _put(self, what: str, note: Note, merge: str = "") -> bool:
        change = partial(put_note, note=note)
        return self.workspace.edit(what, change, Place(self.key, note.id), merge)

    def _copy(self) -> None:
        if note := self._note:
            copy = new_note(self.campaign, note.title, note.text)
            if self._put(f"Duplicate {note.title}", copy):
                self.reveal(Place(self.key, copy.id, "title"))

    def _remove(self) -> None:
        if pages := self._list.selected():
            what = pages[0].note.title if len(pages) == 1 else counted(len(pages), "note")
            change = partial(remove_notes, ids=[page.id for page in pages])
            self.workspace.edit(f"Delete {what}", change)
            self.workspace.notify(f"Deleted {what}.", "Undo", self.workspace.document.undo)

    def _shift(self, step: int) -> None:
        ids, listed = self._list.selected_ids(), [page.id for page in self._list.source.rows]
        position = listed.index(ids[0]) - 1 if step < 0 else listed.index(ids[-1]) + 2
        self._move(ids, listed[position] if position < len(listed) else None)

    def _move(self, ids: list[str], before: str | None) -> None:
        self.workspace.edit("Reorder notes", partial(move_notes, ids=ids, before=before))
        self._list.scrollTo(self._list.currentIndex())

    def _action(
        self, text: str, picture: str, key: str, run: Callable[[], None], on: QWidget | None = None
    ) -> QAction:
        action = QAction(icon(picture), text, self)
        action.setShortcut(QKeySequence(key))
        action.triggered.connect(self.workspace.commit_edits)
        action.triggered.connect(lambda: run())
        (on or self).addAction(action)
        return action

    def _menu(self, at: QPoint) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions([self.workspace.actions["notes.new"], self._duplicate])
        menu.addSeparator()
        menu.addActions([self._up, self._down])
        menu.addSeparator()
        menu.addAction(self._delete)
        menu.popup(self._list.viewport().mapToGlobal(at))
