"""What a caller adds to a map view: overlays to paint, and a tool for the mouse and keys."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

Keys = Qt.KeyboardModifier

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Overlay(Struct, frozen=True):
    """`paint` is given a painter whose unit is one square. It is clipped to `extent`."""

    extent: QRectF
    paint: Callable[[QPainter], object]
    over_tokens: bool = False


class Tool:
    """Points are in squares. What a tool does not take, the view uses to pan and zoom."""

    cursor = Qt.CursorShape.ArrowCursor

    def press(self, at: QPointF, keys: Keys) -> bool:
        """True takes the drag, which ends in `release` or `cancel`."""
        return False

    def drag(self, at: QPointF, keys: Keys) -> None:
        pass

    def release(self, at: QPointF, keys: Keys) -> None:
        pass

    def click(self, at: QPointF, keys: Keys) -> None:
        """A press that it did not take was let go where it began."""

    def hover(self, at: QPointF, keys: Keys) -> None:
        pass

    def cancel(self) -> None:
        """Escape, or the pointer left, or the map or the tool changed: clear any preview."""

    def key(self, event: QKeyEvent) -> bool:
        return False
