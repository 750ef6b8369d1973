"""The strip of buttons down the window's left edge."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from fragments_desktop.ui.widgets.basics import STRETCH, column


class Rail(QFrame):
    def __init__(self, screens: Sequence[QAction], tools: Sequence[QAction]) -> None:
        super().__init__()
        self.setObjectName("rail")
        buttons = (*map(_button, screens), STRETCH, *map(_button, tools))
        self.setLayout(column(*buttons, gap=2, margin=5))


def _button(action: QAction) -> QToolButton:
    made = QToolButton()
    made.setDefaultAction(action)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    made.setIconSize(QSize(22, 22))
    made.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(f"{action.iconText()} ({keys})")
    return made
