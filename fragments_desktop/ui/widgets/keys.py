"""Keys that several widgets take, and how commands and keys are named outside a menu."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def title_of(action: QAction) -> str:
    return re.sub(r"&(.)", r"\1", action.text().partition("\t")[0]).rstrip("…")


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
