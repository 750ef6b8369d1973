"""The fields that forms and dialogs are made of.

They leave Undo to the campaign's history and the wheel to the page that they are on. What is
typed and not yet taken in is a draft, which the workspace keeps.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QResizeEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QWidget,
)

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.ui.theme import font, icon, keep_width
from fragments_desktop.ui.widgets.basics import button, plain_tip, row, set_state
from fragments_desktop.ui.widgets.drafting import Drafting
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.limited_line import LimitedLine, qt_length
from fragments_desktop.ui.widgets.painted_text import text_width

T = TypeVar("T")


_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)

if TYPE_CHECKING:
    _Mixin = QWidget
else:
    _Mixin = object  # A class can have only one Qt base.


class Field(_Mixin):
    """Anything that a form can hold. It goes by its accessible name."""

    edited: ClassVar[Signal]  # Only the GM causes it.
    box: QWidget | None = None  # Itself with its caption, once it has one.

    def show_value(self, value: Any, /) -> None:
        """Never signals."""
        raise NotImplementedError

    def value(self) -> Any:
        """Raises `InputError` if what it holds makes no value."""
        raise NotImplementedError

    def set_shown(self, shown: bool) -> None:
        (self.box or self).setVisible(shown)


class KeepsTyping(Field):
    """What is typed into it stays on show when it is shown a value."""

    def show_value(self, value: Any, /, *, another: bool = False) -> None:
        """Unless the value is that of `another` thing."""
        raise NotImplementedError


class LeavesUndo(_Mixin):
    """A text box would otherwise keep the Undo and Redo keys for itself."""

    def has_typing_to_undo(self) -> bool:
        return False

    def event(self, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, _HISTORY))
            and not self.has_typing_to_undo()
        ):
            return False
        return super().event(event)


class _LeavesWheel(_Mixin):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class SpinField(LeavesUndo, _LeavesWheel, Drafting, Field):
    """What whole and decimal numbers share."""

    def set_up(self, name: str, least: float, most: float, step: float, *, live: bool) -> None:
        box: Any = self
        box.setAccessibleName(name)
        box.setRange(least, most)
        box.setSingleStep(step)
        # Unless it is live, typing 12 must not pass through 1, which could lower a maximum.
        box.setKeyboardTracking(live)
        box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        box.valueChanged.connect(box.edited)
        for signal in (box.lineEdit().textEdited, box.editingFinished, box.valueChanged):
            signal.connect(self.note_draft)

    def show_value(self, value: float) -> None:
        box: Any = self
        if box.textFromValue(value) != box.textFromValue(box.value()):
            with QSignalBlocker(self):
                box.setValue(value)
            self.note_draft()

    def commit(self) -> None:
        box: Any = self
        box.interpretText()
        box.lineEdit().setModified(False)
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


class NumberField(SpinField, QSpinBox):
    """Signals on Enter, on a step or on leaving; if `live`, at every key."""

    edited = Signal(int)

    def __init__(
        self,
        name: str,
        least: int,
        most: int,
        *,
        digits: int = 0,
        value: int = 0,
        step: int = 1,
        prefix: str = "",
        unit: str = "",
        blank: str = "",
        live: bool = False,
    ) -> None:
        """`digits` sizes it for usual values. `blank` is the word for its least value."""
        super().__init__()
        self._digits = digits or len(blank)
        self.set_up(name, least, most, step, live=live)
        self.setPrefix(prefix)
        self.setSuffix(unit)
        self.setSpecialValueText(blank)
        self.setValue(value)

    def value(self) -> int:
        return QSpinBox.value(self)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if self.specialValueText() and not text.strip():
            return QValidator.State.Acceptable, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text.strip() else self.minimum()

    def sizeHint(self) -> QSize:
        hint = super().sizeHint()
        if self._digits:
            text = self.prefix() + "0" * self._digits + self.suffix()
            hint.setWidth(self.fontMetrics().horizontalAdvance(text) + 36)
        return hint

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class DecimalField(SpinField, QDoubleSpinBox):
    """Shows 2.5 and 1, not 2.500 and 1.000."""

    edited = Signal(float)

    def __init__(
        self, name: str, least: float, most: float, *, step: float = 1, places: int = 3
    ) -> None:
        super().__init__()
        self.setDecimals(places)
        self.set_up(name, least, most, step, live=False)
        keep_width(self, 76)

    def value(self) -> float:
        return QDoubleSpinBox.value(self)

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Tables and the rules write 0.1, whatever the system's decimal mark.
        point = self.locale().decimalPoint()
        if event.text() in (".", ",") and event.text() != point:
            self.lineEdit().insert(point)
        else:
            super().keyPressEvent(event)


class CheckField(Field, QCheckBox):
    edited = Signal(bool)

    def __init__(self, text: str, name: str = "", *, value: bool = False, tip: str = "") -> None:
        """It needs a `name` only if its text is empty or changes."""
        super().__init__(text)
        self.setAccessibleName(name or re.sub("&(.)", r"\1", text))
        self.setChecked(value)
        self.setToolTip(plain_tip(tip))
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def show_value(self, value: bool) -> None:
        self.setChecked(value)

    def value(self) -> bool:
        return self.isChecked()


class Choice(_LeavesWheel, Field, QComboBox, Generic[T]):
    """Keeps its values in Python, as Qt would hand an enum back as a string."""

    edited = Signal(object)

    # How wide it is: as its first values, as its present ones, or as the layout leaves it.
    FIRST = QComboBox.SizeAdjustPolicy.AdjustToContentsOnFirstShow
    FITTED = QComboBox.SizeAdjustPolicy.AdjustToContents
    ELASTIC = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon

    def __init__(
        self,
        name: str,
        values: Iterable[T] = (),
        text: Callable[[T], str] | None = None,
        *,
        width: QComboBox.SizeAdjustPolicy = FIRST,
        tip: str = "",
    ) -> None:
        """With no `text`, a value is its own words, or a mapping gives the words for each."""
        super().__init__()
        self._values: list[T] = []
        self._text = text
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(width)
        self.setMaxVisibleItems(16)
        self.setToolTip(plain_tip(tip))
        self.set_values(values)
        self.currentIndexChanged.connect(self._chosen)

    def value(self) -> T:
        if not self._values:
            raise InputError(f"There is nothing to choose for “{self.accessibleName()}”.")
        return self._values[self.currentIndex()]

    def set_values(self, values: Iterable[T]) -> None:
        new = list(values)
        words = values.__getitem__ if isinstance(values, Mapping) else str
        texts = list(map(self._text or words, new))
        if new == self._values and texts == [self.itemText(i) for i in range(self.count())]:
            return
        kept = [self.value()] if self._values else []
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

    def _chosen(self) -> None:
        self.edited.emit(self.value())


class Chips(Field, QWidget, Generic[T]):
    """A choice whose few values are all on show, as a row of buttons."""

    edited = Signal(object)

    def __init__(self, values: Iterable[T], first: T, look: str = "chip", gap: int = 2) -> None:
        super().__init__()
        self.buttons = {
            each: button(str(each), look=look, checked=each == first) for each in values
        }
        self._group = QButtonGroup(self)
        for each in self.buttons.values():
            each.setAccessibleName(each.text())
            self._group.addButton(each)
        # Not a click: the arrow keys choose too.
        self._group.buttonToggled.connect(self._toggled)
        self.setLayout(row(*self.buttons.values(), gap=gap))

    def show_value(self, value: T) -> None:
        with QSignalBlocker(self):
            self.buttons[value].setChecked(True)

    def value(self) -> T:
        return next(value for value, each in self.buttons.items() if each.isChecked())

    def _toggled(self, _: QAbstractButton, down: bool) -> None:
        if down:
            self.edited.emit(self.value())


class TypedLine(LeavesUndo, Drafting, Field, LimitedLine):
    """What a plain line and a line of notation share."""

    def __init__(self, name: str, placeholder: str, most: int) -> None:
        super().__init__(most=most)
        self._shown = ""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.textChanged.connect(self._fit_title)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()
        super().resizeEvent(event)

    def _fit_title(self) -> None:
        """A title that is too long for its room is set smaller."""
        if self.property("look") == "title":
            wanted = text_width(self.text(), font("title", strong=True))
            set_state(self, "long", wanted > self.width() - 12)

    def show_draft(self, text: str | None) -> None:
        if text is None:
            self._show(self._shown)
        else:
            self.selectAll()
            self.insert(text)
            self.setModified(True)
        self.note_draft()

    def has_typing_to_undo(self) -> bool:
        return self.draft() is not None

    def _show(self, text: str) -> None:
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(qt_length(text) if self.hasFocus() else 0)
        self.setModified(False)


class LineField(TypedLine):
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

    def value(self) -> str:
        return " ".join(self.text().split())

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


class TextField(LeavesUndo, Field, QPlainTextEdit):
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

    def value(self) -> str:
        return self.toPlainText()

    def sizeHint(self) -> QSize:
        return QSize(200, self.fontMetrics().lineSpacing() * self._lines + 20)

    def minimumSizeHint(self) -> QSize:
        return QSize(80, self.sizeHint().height())

    def _changed(self) -> None:
        self.edited.emit(self.toPlainText())


class SearchField(LeavesUndo, QLineEdit):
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
            if key in ENTER_KEYS:
                self.selectAll()  # The next name that is typed takes its place.
            self._results.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)


_LIST_KEYS = (
    Qt.Key.Key_Down,
    Qt.Key.Key_Up,
    Qt.Key.Key_PageDown,
    Qt.Key.Key_PageUp,
    *ENTER_KEYS,
)
