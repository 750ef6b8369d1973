"""Keys that several widgets take, and how commands and keys are named outside a menu."""

import re
import sys
from collections.abc import Iterable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QMenu, QWidget

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
CONTROL = "⌘" if sys.platform == "darwin" else "Ctrl"  # Qt swaps the two keys there.


def letter_of(event: QKeyEvent) -> str:
    """What a key stands for, in capitals. On a Russian layout that is not what it types."""
    is_letter = Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and event.text()
    return chr(event.key()) if is_letter else event.text().upper()


def give_keys(widget: QWidget, actions: Iterable[QAction]) -> None:
    """While `widget` has the focus, each action answers to the key that its text names.

    As the action's own shortcut it would work everywhere on macOS, whose menu bar has no contexts.
    """
    for action in actions:
        if keys := action.text().partition("\t")[2]:
            context = Qt.ShortcutContext.WidgetShortcut
            shortcut = QShortcut(QKeySequence(keys), widget, context=context)
            shortcut.setEnabled(action.isEnabled())
            shortcut.activated.connect(action.trigger)
            action.enabledChanged.connect(shortcut.setEnabled)


def title_of(action: QAction) -> str:
    return re.sub(r"&(.)", r"\1", action.text().partition("\t")[0]).rstrip("…")


def menu_paths(menu: QWidget, *path: str) -> Iterator[tuple[QAction, tuple[str, ...]]]:
    """Each command of a menu or a menu bar, with the titles of the menus that lead to it."""
    for action in menu.actions():
        if submenu := QMenu.menuInAction(action):
            yield from menu_paths(submenu, *path, title_of(action))
        else:
            yield action, path


def keys_of(action: QAction) -> str:
    """Its shortcut, or the one that its text names because a screen owns the key."""
    shortcut = action.shortcut()
    if shortcut.isEmpty():
        shortcut = QKeySequence(action.text().partition("\t")[2])
    return shortcut.toString(QKeySequence.SequenceFormat.NativeText)


def native(keys: str) -> str:
    """Keys as this system writes them, such as ⌘D. A description of keys stays as it is."""
    sequence = QKeySequence(keys)
    if sequence.toString() != keys:
        return keys
    return sequence.toString(QKeySequence.SequenceFormat.NativeText)


def is_adding(keys: Qt.KeyboardModifier) -> bool:
    """Whether a click with them adds to a selection."""
    return bool(keys & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier))


def is_shifted(keys: Qt.KeyboardModifier) -> bool:
    return bool(keys & Qt.KeyboardModifier.ShiftModifier)
