"""Fields that only these forms need. They behave as those of widgets/fields.py do."""

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QValidator, QWheelEvent
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox

from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.fields import DraftingSpinBox, NotationField, NumberField


class DecimalField(DraftingSpinBox, QDoubleSpinBox):
    """Shows 2.5 and 1, not 2.500 and 1.000."""

    edited = Signal(float)

    def __init__(self, name: str, least: float, most: float, step: float = 1) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDecimals(3)
        self.setRange(least, most)
        self.setSingleStep(step)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        keep_width(self, 76)
        self.valueChanged.connect(self.edited)
        self.watch_typing()

    def show_value(self, value: float) -> None:
        if value != self.value():
            with QSignalBlocker(self):
                self.setValue(value)
            self.note_draft()

    def textFromValue(self, value: float) -> str:
        return super().textFromValue(value).rstrip("0").rstrip(self.locale().decimalPoint())

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Tables and the rules write 0.1, whatever the system's decimal mark.
        point = self.locale().decimalPoint()
        if event.text() in (".", ",") and event.text() != point:
            self.lineEdit().insert(point)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        keys = QKeySequence.StandardKey
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            return not any(map(event.matches, (keys.Undo, keys.Redo))) and super().event(event)
        return super().event(event)


class BlankableField(NumberField):
    """Its least value stands for "none", which emptying the field gives."""

    def __init__(self, name: str, least: int, most: int, blank: str = "None") -> None:
        super().__init__(name, least, most, digits=len(blank))
        self.setSpecialValueText(blank)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if not text.strip():
            return QValidator.State.Acceptable, text, position
        return super().validate(text, position)

    def valueFromText(self, text: str) -> int:
        return super().valueFromText(text) if text.strip() else self.minimum()


class CheckField(QCheckBox):
    edited = Signal(bool)

    def __init__(self, text: str, name: str = "") -> None:
        super().__init__(text)
        self.setAccessibleName(name or text)
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def show_value(self, value: bool) -> None:
        self.setChecked(value)


def optional_dice_field(name: str, placeholder: str) -> NotationField[str]:
    return NotationField(name, lambda t: str(parse_dice(t)) if t.strip() else "", placeholder)
