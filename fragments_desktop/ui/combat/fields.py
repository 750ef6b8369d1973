"""Fields and buttons that several parts of the Combat screen share."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QLineEdit, QPushButton

from fragments_desktop.common.limits import MAX_EXPRESSION
from fragments_desktop.rules.typed_dice import Typed, read_typed
from fragments_desktop.ui.widgets.basics import button
from fragments_desktop.ui.widgets.fields import CheckField, LeavesUndo
from fragments_desktop.ui.widgets.keys import keys_of, title_of
from fragments_desktop.ui.workspace import Workspace


def command_button(
    workspace: Workspace, text: str, name: str, look: str = "", icon: str = ""
) -> QPushButton:
    """For the Combat menu's command of that name."""
    action = workspace.actions[f"combat.{name}"]
    tip = f"{title_of(action)}   {keys_of(action)}".strip()
    return button(text, action.trigger, look=look, icon=icon, tip=tip)


class SteeringField(LeavesUndo, QLineEdit):
    """Up and Down go on choosing creatures in the order. While blank, it leaves Undo alone."""

    def __init__(self, name: str, placeholder: str, order: QAbstractItemView | None = None) -> None:
        super().__init__()
        self._order = order
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.setMaxLength(MAX_EXPRESSION)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._order and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
                self._order.setFocus()  # That moves only its cursor, which must then show.
            self._order.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def has_typing_to_undo(self) -> bool:
        return bool(self.text())


class TotalsBox(CheckField):
    """Whether a bare number in a dice field is a total. After "=" it always is."""

    def __init__(self) -> None:
        tip = "With every bonus added. Otherwise, type what the dice show."
        super().__init__("I type &totals", tip=tip)

    def read(self, field: QLineEdit) -> Typed:
        typed = read_typed(field.text())
        return Typed(typed.numbers, True) if typed.numbers and self.isChecked() else typed
