"""Starts the application."""

import signal
import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QIcon

from fragments_desktop import __version__
from fragments_desktop.assets import RESOURCES
from fragments_desktop.storage.folders import data_folder, settings_file
from fragments_desktop.ui import about
from fragments_desktop.ui.collector import Collector
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.error_log import ErrorLog
from fragments_desktop.ui.error_reporter import ErrorReporter, survivably
from fragments_desktop.ui.file_open_event import Application, open_when_free
from fragments_desktop.ui.files.commands import start
from fragments_desktop.ui.screens import START
from fragments_desktop.ui.window import MainWindow

_ID = "fragments-desktop"


def create() -> Application:
    """Qt ends the process here if it cannot reach a display."""
    # macOS also sends each argument as a file-open event; Qt drops those that it was given.
    arguments = sys.argv if sys.platform == "darwin" else sys.argv[:1]
    # Not `setStyle`: to hand a QStyle back, PySide would first make its 570 constants.
    app = Application([*arguments, "-style=fusion"])
    app.setApplicationName(_ID)
    app.setApplicationVersion(__version__)
    app.setDesktopFileName(_ID)
    app.setWindowIcon(QIcon(str(RESOURCES / "app-icon.svg")))
    return app


def open_window(app: Application, path: Path | None) -> MainWindow:
    settings = QSettings(str(settings_file()), QSettings.Format.IniFormat)
    data = data_folder()
    log = ErrorLog(data)
    try:
        window = MainWindow(settings, data)
    except Exception as error:
        log.record(error)
        raise
    workspace = window.workspace
    reporter = ErrorReporter(workspace, log)
    about.install(workspace)
    app.file_sent.connect(partial(open_when_free, workspace))
    try:
        start(workspace, path)
    except Exception as error:
        # Otherwise one bad campaign could keep the app from ever starting.
        reporter.report(error)
        workspace.go(Place(START))
    window.show()
    return window


def run(app: Application, path: Path | None) -> int:
    # Python would notice Ctrl+C in the terminal only at the next click.
    signal.signal(signal.SIGINT, signal.SIG_DFL)

    def session() -> int:
        window = open_window(app, path)
        Collector(window)
        code = app.exec()
        window.workspace.settings.sync()
        return code

    return survivably(session)
