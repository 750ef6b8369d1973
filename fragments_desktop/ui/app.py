"""Starts the application."""

import sys
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QApplication

from fragments_desktop import __version__
from fragments_desktop.ui.files.commands import start
from fragments_desktop.ui.window import MainWindow


def run(path: Path | None) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("fragments-desktop")
    app.setApplicationVersion(__version__)
    settings = QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, app.applicationName(), "settings"
    )
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    window = MainWindow(settings, Path(data))
    start(window.workspace, path)
    window.show()
    return app.exec()
