"""A line of text whose length is counted as the campaign counts it."""

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QLineEdit

from fragments_desktop.common.limits import MAX_NAME


class _Length(QValidator):
    """Counts characters, as the campaign does. Qt's `maxLength` counts an emoji as two."""

    most = 0

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if (excess := len(text) - self.most) > 0:
            # What was just typed or pasted gives way, and not the end of the line.
            head = up_to(text, position)
            kept = head[:-excess]
            text, position = (kept + text[len(head) :])[: self.most], qt_length(kept)
        return QValidator.State.Acceptable, text, position


def qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def up_to(text: str, qt_position: int) -> str:
    units = text.encode("utf-16-le", "surrogatepass")
    return units[: 2 * qt_position].decode("utf-16-le", "surrogatepass")


class LimitedLine(QLineEdit):
    """Limits what is typed into it, and never cuts what it is given to show."""

    def __init__(self, text: str = "", most: int = MAX_NAME) -> None:
        super().__init__()
        self._most = most
        self._length = _Length(self)
        self.setMaxLength(2**30)
        self.setValidator(self._length)
        self.setText(text)

    def setText(self, text: str | None) -> None:
        self._length.most = max(self._most, len(text or ""))
        super().setText(text)
