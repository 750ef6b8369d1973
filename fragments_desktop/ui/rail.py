"""The strip of buttons down the window's left edge."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.basics import STRETCH, column
from fragments_desktop.ui.widgets.keys import keys_of

_HOVER_MS = 300
_LEAST_HEIGHT = 30
_ROOMY_WINDOW = 1_000


class Rail(QFrame):
    def __init__(self, screens: Sequence[QAction], tools: Sequence[QAction]) -> None:
        super().__init__()
        self.setObjectName("rail")
        doors = [_RailButton(action) for action in screens]
        for door in doors:
            door.setAcceptDrops(True)
        self.setLayout(column(*doors, STRETCH, *map(_RailButton, tools), gap=2, margin=5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()

    def fit(self) -> None:
        """In a low or narrow window the buttons do without their words."""
        buttons, styles = self.findChildren(QToolButton), Qt.ToolButtonStyle
        high = self.height() >= len(buttons) * (38 + scaled(14))
        roomy = high and self.window().width() >= scaled(_ROOMY_WINDOW)
        for each in buttons:
            each.setToolButtonStyle(
                styles.ToolButtonTextUnderIcon if roomy else styles.ToolButtonIconOnly
            )


class _RailButton(QToolButton):
    """Opens its screen when a drag rests on it, so that a drag can cross screens."""

    def __init__(self, action: QAction) -> None:
        super().__init__()
        self.setDefaultAction(action)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
        self.setIconSize(QSize(22, 22))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.setMinimumHeight(_LEAST_HEIGHT)
        keys = keys_of(action)
        action.setToolTip(f"{action.iconText()} ({keys})")
        self._resting = QTimer(self, singleShot=True, interval=_HOVER_MS)
        self._resting.timeout.connect(action.trigger)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(map(event.mimeData().hasFormat, (drags.CREATURES, drags.ENTRIES))):
            event.accept()
            self._resting.start()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.ignore()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._resting.stop()
