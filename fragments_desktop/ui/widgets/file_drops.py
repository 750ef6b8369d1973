"""A dropped file is only ever copied. Told that it was moved, a file manager deletes it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication, QWindow

from fragments_desktop.ui.theme import application

_COPY = Qt.DropAction.CopyAction


def accept_copy(event: QDropEvent) -> None:
    event.setDropAction(_COPY)
    event.setAccepted(event.dropAction() == _COPY)


class FileDropGuard(QObject):
    """For every widget of every window, as Qt's own text fields take whatever is proposed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._passing = False
        application().focusWindowChanged.connect(self.watch)

    def watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if self._passing or not (isinstance(event, QDropEvent) and event.mimeData().hasUrls()):
            return False
        if not event.possibleActions() & _COPY:
            event.ignore()
            return True
        self._passing = True
        try:
            QGuiApplication.sendEvent(window, event)
        finally:
            self._passing = False
        event.setDropAction(_COPY)
        return True
