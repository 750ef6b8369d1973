"""macOS hands an app its documents as events: from the Finder, the Dock or `open`."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from fragments_desktop.ui.workspace import Workspace

_RETRY_MS = 200


class Application(QApplication):
    """A subclass, because an event filter would run Python for every event of every widget."""

    file_sent = Signal(Path)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_sent.emit(Path(event.file()))
            return True
        return super().event(event)


def open_when_free(workspace: Workspace, path: Path) -> None:
    """Waits for any dialog to close, as the campaign must not be swapped beneath it."""
    if QApplication.activeModalWidget():
        QTimer.singleShot(_RETRY_MS, workspace, partial(open_when_free, workspace, path))
    else:
        workspace.open_file(path)
