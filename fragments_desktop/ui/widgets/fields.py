"""Input fields bound to the campaign.

Each has `show_value`, which never signals, and `edited`, which only the GM causes. They leave
Undo to the campaign's history and the wheel to the page that they are on. What is typed and not
yet taken in is a draft, which the workspace keeps.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, QRect, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
)

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import MAX_NAME, MAX_NOTATION
from fragments_desktop.ui.theme import colors, icon
from fragments_desktop.ui.widgets.basics import label, set_state
from fragments_desktop.ui.widgets.drafting import Drafting
from fragments_desktop.ui.widgets.keys import ENTER_KEYS

T = TypeVar("T")


def _is_undo_key(event: QEvent) -> bool:
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and any(map(event.matches, (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)))
    )


class DraftingSpinBox(Drafting):
    """What every kind of spin box shares."""

    def watch_typing(self) -> None:
        assert isinstance(self, QSpinBox | QDoubleSpinBox)
        for signal in (self.lineEdit().textEdited, self.editingFinished, self.valueChanged):
            signal.connect(self.note_draft)

    def commit(self) -> None:
        assert isinstance(self, QSpinBox | QDoubleSpinBox)
        self.interpretText()
        self.lineEdit().setModified(False)
        self.note_draft()

    def draft(self) -> str | None:
        box: Any = self
        if not box.lineEdit().isModified() or box.keyboardTracking():
            return None
        settled = (box.textFromValue(box.value()), box.specialValueText())
        return None if box.cleanText() in settled else str(box.cleanText())

    def show_draft(self, text: str | None) -> None:
        box: Any = self
        if text is None:
            box.setValue(box.value())
        else:
            box.setFocus()  # Leaving it is what takes it in.
            box.selectAll()
            box.lineEdit().insert(text)
        self.note_draft()


class NumberField(DraftingSpinBox, QSpinBox):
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
        self.watch_typing()

    def show_value(self, value: int) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
            self.note_draft()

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


class _Length(QValidator):
    """Counts characters, as the campaign does. Qt's `maxLength` counts an emoji as two."""

    most = 0

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if (excess := len(text) - self.most) > 0:
            # What was just typed or pasted gives way, and not the end of the line.
            head = _up_to(text, position)
            kept = head[:-excess]
            text, position = (kept + text[len(head) :])[: self.most], _qt_length(kept)
        return QValidator.State.Acceptable, text, position


def _qt_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _up_to(text: str, qt_position: int) -> str:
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


class _TypedLine(Drafting, LimitedLine):
    def __init__(self, name: str, placeholder: str, most: int) -> None:
        super().__init__(most=most)
        self._shown = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def show_draft(self, text: str | None) -> None:
        if text is None:
            self._show(self._shown)
        else:
            self.selectAll()
            self.insert(text)
            self.setModified(True)
        self.note_draft()

    def event(self, event: QEvent) -> bool:
        return False if _is_undo_key(event) and self.draft() is None else super().event(event)

    def _show(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(_qt_length(text) if self.hasFocus() else 0)
        self.setModified(False)


class LineField(_TypedLine):
    """Signals on Enter or on leaving; if `live`, at every key. `required` never signals a blank."""

    edited = Signal(str)

    def __init__(
        self,
        name: str,
        placeholder: str = "",
        *,
        live: bool = False,
        required: bool = False,
        most: int = MAX_NAME,
    ) -> None:
        super().__init__(name, placeholder, most)
        self._required = required
        self.editingFinished.connect(self.commit)
        if live:
            self.textEdited.connect(self._offer)
        self.textEdited.connect(self.note_draft)

    def show_value(self, text: str) -> None:
        # What is half typed survives a change elsewhere.
        typing = self.hasFocus() and self.isModified()
        if not (typing and text in (self._shown, self.text().strip())):
            self._show(text)
        self._shown = text
        if self._kept:
            self.note_draft()

    def commit(self) -> None:
        self._offer()
        if self._required and not self.text().strip():
            self.setText(self._shown)
        self.setModified(False)
        self.note_draft()

    def draft(self) -> str | None:
        return self.text() if self.text().strip() != self._shown.strip() else None

    def show_draft(self, text: str | None) -> None:
        if text is not None:
            self.setFocus()  # Leaving it is what takes it in.
        super().show_draft(text)

    def _offer(self) -> None:
        text = self.text().strip()
        if self.draft() is not None and (text or not self._required):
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


class NotationField(_TypedLine, Generic[T]):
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
        self.problem = label(look="error", wrap=True)
        self.problem.hide()
        self.textEdited.connect(self.check)
        self.textEdited.connect(self.note_draft)
        self.editingFinished.connect(self.commit)

    def show_value(self, text: str, *, another: bool = False) -> None:
        """A draft stays on show, unless the value is that of `another` thing."""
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
                self._fault = (_qt_length(text[: error.start]), _qt_length(text[: error.end]))
                self.update()
            return error
        self.show_problem("")
        return None

    def show_problem(self, message: str) -> None:
        self._fault = (0, 0)
        if message != self.problem.text():
            self.problem.setText(message)
            self.setAccessibleDescription(message)
            set_state(self, "problem", bool(message))
        if self.problem.parent() and self.problem.isHidden() == bool(message):
            self.problem.setVisible(bool(message))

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
                self.fontMetrics().horizontalAdvance(_up_to(self.text(), at))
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
