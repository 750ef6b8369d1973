"""Input fields bound to the campaign.

Each has `show_value`, which never signals, and `edited`, which only the GM causes. They leave
Undo to the campaign's history and the wheel to the page that they are on.
"""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import MAX_NAME, MAX_NOTATION
from fragments_desktop.ui.theme import icon
from fragments_desktop.ui.widgets.basics import label, set_state
from fragments_desktop.ui.widgets.keys import ENTER_KEYS

T = TypeVar("T")


def _is_undo_key(event: QEvent) -> bool:
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))
    )


class NumberField(QSpinBox):
    edited = Signal(int)

    def __init__(self, name: str, least: int, most: int, *, digits: int = 0) -> None:
        """`digits` sizes the field for usual values, not for the largest allowed."""
        super().__init__()
        self._digits = digits
        self.setAccessibleName(name)
        self.setRange(least, most)
        # Typing 12 must not pass through 1, which could lower a maximum on the way.
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.valueChanged.connect(self.edited)

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)

    def commit(self) -> None:
        self.interpretText()

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self._digits:
            text = self.prefix() + "0" * self._digits + self.suffix()
            hint.setWidth(self.fontMetrics().horizontalAdvance(text) + 36)
        return hint

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        return False if _is_undo_key(event) else super().event(event)


class Choice(QComboBox, Generic[T]):
    """Keeps its values in Python, as Qt would hand an enum back as a string."""

    edited = Signal(object)

    def __init__(self, name: str, values: Iterable[T] = (), text: Callable[[T], str] = str) -> None:
        super().__init__()
        self._values: list[T] = []
        self._text = text
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMaxVisibleItems(16)
        self.set_values(values)
        self.currentIndexChanged.connect(self._chosen)

    @property
    def value(self) -> T:
        return self._values[self.currentIndex()]

    def set_values(self, values: Iterable[T]) -> None:
        new = list(values)
        texts = [self._text(value) for value in new]
        if new == self._values and texts == [self.itemText(i) for i in range(self.count())]:
            return
        kept = [self.value] if self._values else []
        self._values = new
        with QSignalBlocker(self):
            self.clear()
            self.addItems(texts)
        if kept:
            self.show_value(kept[0])

    def show_value(self, value: T) -> None:
        if value in self._values:
            with QSignalBlocker(self):
                self.setCurrentIndex(self._values.index(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def _chosen(self) -> None:
        self.edited.emit(self.value)


class LineField(QLineEdit):
    """Signals on Enter or on leaving; if `live`, at every key. `required` never signals a blank."""

    edited = Signal(str)

    def __init__(
        self, name: str, placeholder: str = "", *, live: bool = False, required: bool = False
    ) -> None:
        super().__init__()
        self._shown = ""
        self._required = required
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(MAX_NAME)
        self.editingFinished.connect(self.commit)
        if live:
            self.textEdited.connect(self._offer)

    def show_value(self, text: str) -> None:
        # What is half typed survives a change elsewhere.
        typing = self.hasFocus() and self.isModified()
        if not (typing and text in (self._shown, self.text().strip())) and text != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)
        self._shown = text

    def commit(self) -> None:
        self._offer()
        if self._required and not self.text().strip():
            self.setText(self._shown)
        self.setModified(False)

    def event(self, event: QEvent) -> bool:
        if _is_undo_key(event) and self.text().strip() == self._shown:
            return False
        return super().event(event)

    def _offer(self) -> None:
        text = self.text().strip()
        if text != self._shown and (text or not self._required):
            self._shown = text
            self.edited.emit(text)


class TextField(QPlainTextEdit):
    """Signals at every key, so give its edits a merge key."""

    edited = Signal(str)

    def __init__(self, name: str, placeholder: str = "", *, lines: int = 4) -> None:
        super().__init__()
        self._lines = lines
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setUndoRedoEnabled(False)
        self.textChanged.connect(self._changed)

    def show_value(self, text: str) -> None:
        if text != self.toPlainText():
            position = self.textCursor().position() if self.hasFocus() else 0
            with QSignalBlocker(self):
                self.setPlainText(text)
            cursor = self.textCursor()
            cursor.setPosition(min(position, self.document().characterCount() - 1))
            self.setTextCursor(cursor)

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().lineSpacing() * self._lines + 20)

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self.sizeHint().height())

    def event(self, event: QEvent) -> bool:
        return False if _is_undo_key(event) else super().event(event)

    def _changed(self) -> None:
        self.edited.emit(self.toPlainText())


class NotationField(QLineEdit, Generic[T]):
    """A line that is checked as it is typed. Lay out its `problem` label under it."""

    edited = Signal(object)

    def __init__(self, name: str, parse: Callable[[str], T], placeholder: str = "") -> None:
        super().__init__()
        self._parse = parse
        self._shown = ""
        self.problem = label(look="error", wrap=True)
        self.problem.hide()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(MAX_NOTATION + 1)
        self.textEdited.connect(self.check)
        self.editingFinished.connect(self.commit)

    def show_value(self, text: str, *, discard_typing: bool = False) -> None:
        """What the GM has typed stays, even if unreadable, until the value itself changes."""
        if text != self._shown or discard_typing or not self.isModified():
            self._shown = text
            if text != self.text():
                self.setText(text)
                self.setCursorPosition(len(text) if self.hasFocus() else 0)
            self.show_problem("")

    def value(self) -> T:
        """Raises `InputError` if the line cannot be read."""
        return self._parse(self.text())

    def check(self) -> InputError | None:
        try:
            self.value()
        except InputError as error:
            self.show_problem(str(error))
            return error
        self.show_problem("")
        return None

    def show_problem(self, message: str) -> None:
        self.problem.setText(message)
        if self.problem.parent():
            self.problem.setVisible(bool(message))
        self.setAccessibleDescription(message)
        set_state(self, "problem", bool(message))

    def commit(self) -> None:
        if self.text() == self._shown:
            return
        error = self.check()
        if error is None:
            self.setModified(False)
            self.edited.emit(self.value())
        elif isinstance(error, NotationError) and self.hasFocus() and error.end > error.start:
            self.setSelection(error.start, error.end - error.start)

    def event(self, event: QEvent) -> bool:
        if _is_undo_key(event) and self.text() == self._shown:
            return False
        return super().event(event)


class SearchField(QLineEdit):
    """The arrow keys and Enter work the list that it filters; Escape clears it."""

    def __init__(self, name: str, results: QAbstractItemView | None = None) -> None:
        super().__init__()
        self._results = results
        self.setAccessibleName(name)
        self.setPlaceholderText(name)
        self.setClearButtonEnabled(True)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape and self.text():
            self.clear()
        elif self._results and key in _LIST_KEYS:
            self._results.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        return False if _is_undo_key(event) else super().event(event)


_LIST_KEYS = (
    Qt.Key.Key_Down,
    Qt.Key.Key_Up,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_PageUp,
    *ENTER_KEYS,
)
