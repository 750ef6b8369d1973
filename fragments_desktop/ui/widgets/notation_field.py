"""The field for a line of notation."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import MAX_NOTATION
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.basics import set_state
from fragments_desktop.ui.widgets.fields import KeepsTyping, TypedLine
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.limited_line import qt_length, up_to

T = TypeVar("T")


class NotationField(TypedLine, KeepsTyping, Generic[T]):
    """A line that is checked as it is typed. Lay out its `problem` label under it.

    One that cannot be read stays until it is mended, or until Escape gives it up.
    """

    edited = Signal(object)

    def __init__(
        self,
        name: str,
        parse: Callable[[str], T],
        placeholder: str = "",
        most: int = MAX_NOTATION + 1,
    ) -> None:
        super().__init__(name, placeholder, most)
        self._parse = parse
        self._fault = (0, 0)  # The word at fault, as Qt counts.
        self.problem = Message("error")
        self.textEdited.connect(self.check)
        self.textEdited.connect(self.note_draft)
        self.editingFinished.connect(self.commit)

    def show_value(self, text: str, *, another: bool = False) -> None:
        if another:
            self.set_draft_aside()
        typed, self._shown = self.draft(), text
        if another or typed in (None, text):
            self._show(text)
            self.show_problem("")
        if typed is not None:
            self.note_draft()

    def value(self) -> T:
        """Raises `InputError` if the line cannot be read."""
        return self._parse(self.text())

    def check(self) -> InputError | None:
        try:
            self.value()
        except InputError as error:
            self.show_problem(str(error))
            if isinstance(error, NotationError):
                text = self.text()
                self._fault = (qt_length(text[: error.start]), qt_length(text[: error.end]))
                self.update()
            return error
        self.show_problem("")
        return None

    def show_problem(self, message: str) -> None:
        self._fault = (0, 0)
        if message != self.problem.text():
            self.setAccessibleDescription(message)
            set_state(self, "problem", bool(message))
        self.problem.say(message)

    def is_offered(self) -> bool:
        """Whether it has signalled a line, and has not been shown the outcome."""
        return not self.isModified() and self.text() != self._shown

    def refuse(self, message: str) -> None:
        """The line could be read, but not used. It stays for the GM to mend."""
        self.setModified(True)
        self.show_problem(message)

    def commit(self) -> None:
        if self.text() == self._shown:
            return
        if self.check() is None:
            self.setModified(False)
            self.edited.emit(self.value())
        else:
            self._point_at_fault()
        self.note_draft()

    def draft(self) -> str | None:
        return self.text() if self.isModified() and self.text() != self._shown else None

    def show_draft(self, text: str | None) -> None:
        super().show_draft(text)
        if text is None:
            self.show_problem("")
        elif self.check():
            self._point_at_fault()
        elif self.draft() is not None:
            self.show_problem("This line is not applied yet. Press Enter in it.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.draft() is not None:
            self.show_draft(None)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._fault[0] < self._fault[1]:
            cursor = self.cursorRect()
            start, end, here = (
                self.fontMetrics().horizontalAdvance(up_to(self.text(), at))
                for at in (*self._fault, self.cursorPosition())
            )
            line = QRect(cursor.center().x() + start - here, cursor.bottom(), end - start, 2)
            with QPainter(self) as painter:
                painter.fillRect(line & self.rect().adjusted(4, 0, -4, 0), QColor(colors().danger))

    def _point_at_fault(self) -> None:
        start, end = self._fault
        if end > start and self.hasFocus():
            self.setSelection(start, end - start)
        elif end > start:
            self.setCursorPosition(end)  # A long line scrolls to it.
