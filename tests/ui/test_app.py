"""Starting the app, the About box, and files that macOS sends."""

import sys
from pathlib import Path
from textwrap import dedent

import pytest
from PySide6.QtCore import QObject, QUrl, Slot, qVersion
from PySide6.QtGui import QDesktopServices

from fragments_desktop import __version__, system_libraries
from fragments_desktop.cli import window
from fragments_desktop.storage.folders import data_folder, settings_file
from fragments_desktop.ui import about
from fragments_desktop.ui.file_open_event import open_when_free
from fragments_desktop.ui.widgets.dialogs import ask
from tests.programs import ROOT, python

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="about Linux displays and folders")


def run(code, **changes):
    """Runs code in a process of its own, as there can be only one QApplication."""
    return python("-c", dedent(code), **changes)


def logged():
    return (data_folder() / "errors.log").read_text(encoding="utf-8")


START = "import sys; from fragments_desktop.cli import main; sys.exit(main([]))"


@on_linux
def test_no_display_gives_a_plain_message():
    done = run(
        START, QT_QPA_PLATFORM=None, DISPLAY=None, WAYLAND_DISPLAY=None, XDG_SESSION_TYPE=None
    )
    assert done.returncode == 2
    assert done.stderr.startswith("fragments: There is no display")
    assert done.stderr.count("\n") == 1


@on_linux
def test_an_unknown_platform_is_named():
    done = run(START, QT_QPA_PLATFORM="abacus")
    assert done.returncode == 2
    assert "“abacus”" in done.stderr


@on_linux
def test_a_missing_library_is_named_with_the_line_that_installs_it(monkeypatch):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.delenv("QT_QPA_PLATFORM")
    monkeypatch.setattr(system_libraries, "_loads", lambda name: "cursor" not in name)
    monkeypatch.setattr("shutil.which", lambda name: name == "apt-get")
    assert window._why_no_window().endswith("\nsudo apt-get install -y libxcb-cursor0")


def test_qt_that_cannot_be_loaded_gives_a_plain_message():
    done = run(f"import sys; sys.modules['PySide6.QtWidgets'] = None; {START}")
    assert done.returncode == 2
    assert done.stderr.startswith("fragments: Qt cannot be loaded")


def test_the_style_is_fusion_whatever_the_desktop_asks_for():
    code = "from fragments_desktop.ui.app import create; print(create().style().name())"
    assert run(code, QT_STYLE_OVERRIDE="windows").stdout == "fusion\n"


def test_the_app_survives_a_bad_start_and_takes_a_file_open_event():
    done = run("""
        from PySide6.QtCore import QTimer
        from PySide6.QtGui import QFileOpenEvent
        from fragments_desktop.ui import app

        def start(workspace, path):
            workspace.file_handlers[:] = [take]
            raise RuntimeError("bad start")

        def take(path):
            print(path.name)
            QTimer.singleShot(0, application.quit)
            return True

        def answer():
            if not application.activeModalWidget():
                return QTimer.singleShot(0, answer)
            application.sendEvent(application, QFileOpenEvent("/games/Marsh.fragments"))
            print(application.activeModalWidget().windowTitle())
            application.activeModalWidget().accept()

        app.start = start
        application = app.create()
        QTimer.singleShot(0, answer)
        raise SystemExit(app.run(application, None))
    """)
    assert (done.returncode, done.stdout) == (0, "Something Went Wrong\nMarsh.fragments\n")
    assert "RuntimeError: bad start" in logged()


def test_an_error_in_a_qt_method_that_python_set_off_does_not_crash_the_app():
    done = run("""
        from PySide6.QtCore import QTimer
        from PySide6.QtWidgets import QWidget
        from fragments_desktop.ui import app

        class Broken(QWidget):
            def resizeEvent(self, event):
                [][0]

        def answer():
            if not application.activeModalWidget():
                return QTimer.singleShot(0, answer)
            application.activeModalWidget().accept()
            application.quit()

        def go_wrong():
            QTimer.singleShot(0, answer)
            Broken().show()

        application = app.create()
        QTimer.singleShot(0, go_wrong)
        raise SystemExit(app.run(application, None))
    """)
    assert done.returncode == 0
    assert logged().count("Traceback") == 1
    assert "IndexError" in logged()


def test_the_tests_have_settings_and_data_of_their_own(tmp_path_factory):
    for path in (settings_file(), data_folder()):
        assert path.is_relative_to(tmp_path_factory.getbasetemp())


@pytest.mark.skipif(sys.platform == "darwin", reason="There Qt ignores HOME.")
def test_settings_and_data_are_where_qt_kept_them_for_earlier_releases():
    done = run(
        """
        from PySide6.QtCore import QSettings, QStandardPaths as Paths
        from fragments_desktop.ui import app

        application = app.create()
        old = QSettings(QSettings.IniFormat, QSettings.UserScope, "fragments-desktop", "settings")
        print(app.Path(old.fileName()) == app.settings_file())
        print(app.Path(Paths.writableLocation(Paths.AppLocalDataLocation)) == app.data_folder())
        """,
        WIN_PD_OVERRIDE_APPDATA=None,
        WIN_PD_OVERRIDE_LOCAL_APPDATA=None,
    )
    assert done.stdout.split() == ["True", "True"]


def test_a_sent_file_waits_for_the_open_dialog(gm, qtbot):
    opened = []
    gm.workspace.file_handlers[:] = [lambda path: opened.append(path) or True]
    question = ask(gm.window, "A question", "")
    open_when_free(gm.workspace, Path("Marsh.fragments"))
    assert not opened
    question.reject()
    qtbot.waitUntil(lambda: opened == [Path("Marsh.fragments")])


class Desktop(QObject):
    """Stands in for the system's file manager."""

    opened = ()

    @Slot(QUrl)
    def open(self, url):
        self.opened += (Path(url.toLocalFile()),)


def test_the_about_box_gives_versions_and_leads_to_the_data_and_licences(launch, monkeypatch):
    monkeypatch.setattr(about, "NOTICES", ROOT / "LICENSE")
    gm, desktop = launch(), Desktop()
    about.install(gm.workspace)
    gm.run("help.about")
    for expected in (f"Version {__version__}", qVersion(), "unofficial", "LGPL"):
        assert expected in gm.texts()
    QDesktopServices.setUrlHandler("file", desktop, "open")
    try:
        gm.click("Open data folder")
        gm.click("Licences")
    finally:
        QDesktopServices.unsetUrlHandler("file")
    assert desktop.opened == (gm.workspace.data_folder, ROOT / "LICENSE")
    gm.click("Close")
