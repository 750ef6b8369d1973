"""What can be put into a text with no knowledge of Markdown."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from fragments_desktop.markup.typing_aids import boxed, quotes_of, tick_turned
from fragments_desktop.ui.writing.editor import Editor

_TABLE = "| Name | Detail |\n|---|---|\n|  |  |\n|  |  |"
_ROLL_TABLE = """| d6 | What happens |
|---|---|
| 1-2 | Something bad |
| 3-5 | Nothing |
| 6 | Something good |"""


def insert_menu(editor: Editor, add_picture: Callable[[], None]) -> QMenu:
    """Its keys work while the editor has the focus."""

    def box(kind: str, example: str) -> None:
        editor.insert_block(lambda text: boxed(kind, text or example), example)

    def table(text: str, first: str) -> None:
        editor.insert_block(lambda chosen: f"{chosen}\n\n{text}".lstrip("\n"), first)

    groups: Sequence[Sequence[tuple[str, Callable[[], object], str]]] = (
        (
            ("Read-&Aloud Box", partial(box, "read-aloud", "What the players see and hear."), ""),
            ("&Secret", partial(box, "secret", "What only you know."), ""),
            ("Re&mark", partial(editor.wrap, "%%", "%%"), ""),
        ),
        (
            ("&Heading", partial(editor.change_lines, partial(_led, "## ")), ""),
            ("&List", partial(editor.change_lines, partial(_led, "- ")), ""),
            ("Tick Bo&x", partial(editor.change_lines, tick_turned), "Ctrl+L"),
            ("&Table", partial(table, _TABLE, "Name"), ""),
            ("&Roll Table", partial(table, _ROLL_TABLE, "Something bad"), ""),
            ("&Picture…", add_picture, ""),
        ),
        (
            ("Lin&k", partial(editor.wrap, "[[", "]]"), "Ctrl+Shift+K"),
            ("&Bold", partial(editor.wrap, "**", "**"), "Ctrl+B"),
            ("&Italic", partial(editor.wrap, "*", "*"), "Ctrl+I"),
        ),
    )
    menu = QMenu("&Insert", editor)
    for group in groups:
        menu.addSeparator()
        for text, run, keys in group:
            action = QAction(text, editor)
            action.triggered.connect(lambda _=False, run=run: run())
            action.setShortcut(QKeySequence(keys))
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            action.setShortcutVisibleInContextMenu(True)
            editor.addAction(action)
            menu.addAction(action)
    return menu


def _led(mark: str, line: str) -> str:
    """With that mark in place of any other, or without it if it had it."""
    quotes = quotes_of(line)
    rest = line.removeprefix(quotes)
    return quotes + mark * (not rest.startswith(mark)) + re.sub(r"^(?:#{1,6}|[-*+]) ", "", rest)
