"""The open note: its title and tools, its text, and what mentions it."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtWidgets import QFrame, QMenu, QTextEdit, QToolButton, QWidget

from fragments_desktop.campaign.note import Note
from fragments_desktop.common.words import counted, shortened
from fragments_desktop.markup.plain_text import unmarked
from fragments_desktop.ui.notes.matches import MOST_MARKS, mark_matches
from fragments_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    frame,
    icon_button,
    label,
    no_mnemonic,
    row,
    rule,
    show_words,
    styled,
)
from fragments_desktop.ui.widgets.fields import LineField
from fragments_desktop.ui.widgets.keys import keys_of, native, title_of
from fragments_desktop.ui.widgets.menus import menu_button
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.box import ProseBox
from fragments_desktop.ui.writing.field import PLAIN_TIP
from fragments_desktop.ui.writing.mentions import Mentions

_ADVICE = "Write here. Type [[ to link to a note, creature or encounter, or choose Insert."
_PAUSE_MS = 300


class NotePage(QFrame):
    def __init__(self, workspace: Workspace, *tools: QWidget) -> None:
        super().__init__()
        self.note: Note | None = None
        self._words: list[str] = []
        self._matches: list[QTextCursor] = []
        self._lines: dict[str, float] = {}  # Where each note was left.
        self.title = styled(LineField("Title", "Title", required=True), "title")
        self.box = box = ProseBox(workspace, "Text", _ADVICE, size="heading", margin=2)
        self._mentions, self._count = Mentions(workspace), label(look="small")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._insert = button("Insert", icon="plus")
        self._insert.setMenu(box.insert_menu)
        self._toggle = button(
            "Edit", box.toggle.trigger, icon="pencil", tip=native("Ctrl+E"), checked=False
        )
        outline = menu_button("Go to a heading", self._list_headings, "list")
        markdown = button("Use Markdown", box.use_markdown, look="link")
        self._plain = frame(row((label(PLAIN_TIP, wrap=True), 1), markdown, margin=GAP), "banner")

        steps = (_tool(workspace.actions[name]) for name in ("view.back", "view.forward"))
        heading = row(
            *steps, 4, (self.title, 1), self._insert, 4, self._toggle, 4, outline, *tools, gap=2
        )
        top = column(heading, self._plain, margin=GAP)
        foot = row((self._mentions, 100), STRETCH, self._count, margin=(14, 6, 14, 6))
        self.setLayout(column(top, rule(), (box, 1), rule(), foot, gap=0))
        styled(self, "page")

        self.title.returnPressed.connect(box.take_focus)
        self._insert.pressed.connect(box.take_focus)
        box.insert_menu.triggered.connect(box.take_focus)
        box.toggle.toggled.connect(self._toggle.setChecked)
        self._toggle.clicked.connect(self._turned)
        box.turned.connect(self._turned)
        box.view.retypeset.connect(self._mark)
        self._pause.timeout.connect(self._mark)
        workspace.document.loaded.connect(self._lines.clear)
        self._turned()

    def show_note(self, note: Note, words: list[str]) -> None:
        before, searched = self.note, words != self._words
        another = before is None or before.id != note.id
        if before and another:
            self._lines[before.id] = self.box.line()
            self.title.setModified(False)
        self.note, self._words = note, words
        self.title.show_value(note.title)
        self.box.show_holder(note)
        self._mentions.show_target(note)
        if not (another or searched):
            self._pause.start()
            return
        if another:
            self.box.go_to_line(self._lines.get(note.id, 0))
        self._mark()
        for match in self._matches[:1]:
            self._go_to(match)

    def make_room(self, cramped: bool) -> None:
        for each in (self._insert, self._toggle):
            show_words(each, not cramped)

    def next_match(self) -> bool:
        """Selects it, round to the first after the last. False if the text has none."""
        self._mark()
        here = self._text.textCursor().selectionStart()
        later = [match for match in self._matches if match.selectionStart() > here]
        for match in (later or self._matches)[:1]:
            self._go_to(match)
        return bool(self._matches)

    @property
    def _text(self) -> QTextEdit:
        return self.box.editor if self.box.writing else self.box.view

    def _go_to(self, match: QTextCursor) -> None:
        self._text.setTextCursor(match)
        self._text.ensureCursorVisible()

    def _turned(self) -> None:
        self._toggle.setChecked(self.box.writing)
        self._insert.setHidden(self.box.plain or not self.box.writing)
        self._plain.setHidden(not self.box.plain)
        self._mark()

    def _mark(self) -> None:
        self._matches = mark_matches(self._text, self._words)
        facts = [counted(len(unmarked(self.note.text).split()), "word")] if self.note else []
        if self._words:
            more = " or more" * (len(self._matches) == MOST_MARKS)
            facts.append(counted(len(self._matches), "match", "matches") + more)
        if len(self._matches) > 1:
            facts.append("Enter in the search goes to the next")
        self._count.setText(" · ".join(facts))

    def _list_headings(self, menu: QMenu) -> None:
        self.box.read()
        for text, position in self.box.view.typeset.headings:
            go = partial(self.box.go_to_position, position)
            menu.addAction(no_mnemonic(shortened(text, 60)), go)
        if menu.isEmpty():
            menu.addAction("This note has no headings").setEnabled(False)


def _tool(action: QAction) -> QToolButton:
    made = icon_button("chevron-left", title_of(action), action.trigger)
    made.setIcon(action.icon())
    made.setToolTip(f"{title_of(action)} ({keys_of(action)})")
    made.setEnabled(action.isEnabled())
    action.enabledChanged.connect(made.setEnabled)
    return made
