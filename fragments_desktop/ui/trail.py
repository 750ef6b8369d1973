"""Back and Forward, through the places that the GM has been to."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent, QWindow

from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace

_MOST_PLACES = 100
_BUTTONS = {Qt.MouseButton.BackButton: "view.back", Qt.MouseButton.ForwardButton: "view.forward"}


class Trail(QObject):
    def __init__(
        self, workspace: Workspace, go: Callable[[Place], None], here: Callable[[], Place | None]
    ) -> None:
        super().__init__(workspace)
        self._workspace, self._go, self._here = workspace, go, here
        self._behind, self._ahead = (deque[Place](maxlen=_MOST_PLACES) for _ in range(2))
        command = partial(workspace.command, menu="View/screens", needs_campaign=False)
        self._back = command(
            "view.back",
            "&Back",
            partial(self._step, self._behind, self._ahead),
            shortcut=("Alt+Left", QKeySequence.StandardKey.Back),
            icon="chevron-left",
        )
        self._forward = command(
            "view.forward",
            "&Forward",
            partial(self._step, self._ahead, self._behind),
            shortcut=("Alt+Right", QKeySequence.StandardKey.Forward),
            icon="chevron-right",
        )
        # Windows counts Backspace among them, which a slip outside a text field would set off.
        for action in (self._back, self._forward):
            keys = action.shortcuts()
            action.setShortcuts([key for key in keys if "Backspace" not in key.toString()])
        workspace.document.loaded.connect(self._forget)
        self._enable()

    def visit(self, place: Place) -> None:
        left = self._here()
        self._go(place)
        now = self._here()
        moved = left and now and (left.screen, left.id) != (now.screen, now.id)
        if left and (moved or place.part.startswith("#")) and self._workspace.document.is_open:
            self._behind.append(left)
            self._ahead.clear()
            self._enable()

    def watch(self, window: QWindow | None) -> None:
        """For the mouse's side buttons, which many widgets would take for a click."""
        if window:
            window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QMouseEvent) and (command := _BUTTONS.get(event.button()))):
            return False
        if event.type() == QEvent.Type.MouseButtonPress:
            self._workspace.run(command)
        return True

    def _step(self, source: deque[Place], other: deque[Place]) -> None:
        other.extend(filter(None, [self._here()]))
        self._go(source.pop())
        self._enable()

    def _forget(self) -> None:
        self._behind.clear()
        self._ahead.clear()
        self._enable()

    def _enable(self) -> None:
        self._back.setEnabled(bool(self._behind))
        self._forward.setEnabled(bool(self._ahead))
