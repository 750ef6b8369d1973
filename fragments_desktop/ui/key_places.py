"""Names a key by its place on the keyboard, where the layout has no Latin letter or digit there."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_Held = Qt.KeyboardModifier
_ROWS = {0x02: "1234567890", 0x10: "QWERTYUIOP", 0x1E: "ASDFGHJKL", 0x2C: "ZXCVBNM"}
_SCAN_CODES = {first + at: key for first, row in _ROWS.items() for at, key in enumerate(row)}
_MAC_CODES = dict(enumerate("ASDFHGZXCV BQWERYT123465 97 80 OU IP LJ K    NM"))
_LAST_LATIN = 0x2FF


def by_place(event: QKeyEvent) -> QKeyEvent | None:
    """The same press as an American keyboard names it, with the text that it types here."""
    key, held, place = event.key(), event.modifiers(), _place(event)
    if place.isdigit():  # A French keyboard has its digits behind Shift.
        foreign = held == _Held.ControlModifier and not Qt.Key.Key_0 <= key <= Qt.Key.Key_9
    else:
        alt_gr = _Held.ControlModifier | _Held.AltModifier  # As Windows reports it.
        foreign = place.isalpha() and _LAST_LATIN < key <= sys.maxunicode and alt_gr not in held
    if not foreign:
        return None
    named = QKeyEvent(event.type(), ord(place), held, event.text(), event.isAutoRepeat())
    named.setTimestamp(event.timestamp())
    return named


def _place(event: QKeyEvent) -> str:
    if sys.platform == "darwin":  # It has no scan codes, and numbers its keys by place.
        return _MAC_CODES.get(event.nativeVirtualKey(), "")
    # X11 and Wayland count from 8.
    return _SCAN_CODES.get(event.nativeScanCode() - (0 if sys.platform == "win32" else 8), "")
