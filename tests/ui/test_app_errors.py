"""The unexpected-error dialog and its log."""

import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QWidget

from fragments_desktop import __version__
from fragments_desktop.common.errors import InputError
from fragments_desktop.ui import error_log, error_reporter
from fragments_desktop.ui.error_log import ErrorLog
from fragments_desktop.ui.error_reporter import ErrorReporter
from fragments_desktop.ui.widgets.dialogs import ask
from tests.ui.driver import open_dialogs

pytestmark = pytest.mark.qt_no_exception_capture


def fail():
    raise KeyError("<b>Þórr</b>")


@pytest.fixture
def log(gm):
    log = ErrorLog(gm.workspace.data_folder)
    ErrorReporter(gm.workspace, log)
    gm.workspace.command("test.fail", "Fail", fail)
    return log.path


def test_an_error_is_shown_and_logged_and_the_app_goes_on(gm, log):
    before = gm.campaign
    gm.run("test.fail")
    assert "Your campaign is still open" in gm.texts()
    assert str(log) in gm.texts()
    assert "KeyError" not in gm.texts()
    written = log.read_text(encoding="utf-8")
    assert "KeyError: '<b>Þórr</b>'" in written
    assert __version__ in written
    gm.click("Show details")
    assert "<b>Þórr</b>" in gm.find("Details").toPlainText()
    gm.click("Copy details")
    assert "in fail" in QGuiApplication.clipboard().text()
    gm.press("Return")
    assert not gm.dialog
    assert gm.campaign is before
    assert gm.window.isVisible()


def test_carry_on_is_the_only_answer(gm, log):
    gm.run("test.fail")
    shown = [b.text() for b in gm.dialog.findChildren(QAbstractButton) if b.isVisible()]
    assert sorted(shown) == ["Carry on", "Copy details", "Open log folder", "Show details"]
    gm.press("Escape")
    assert not gm.dialog


def test_the_same_fault_later_gets_a_notice(gm, log, monkeypatch):
    monkeypatch.setattr(error_reporter, "QUIET_SECONDS", 0)
    gm.run("test.fail")
    gm.click("Carry on")
    gm.run("test.fail")
    assert not gm.dialog
    assert "went wrong again" in gm.notice
    assert log.read_text(encoding="utf-8").count("Traceback") == 2


def test_a_storm_of_errors_gives_one_dialog_and_one_entry(gm, log, qtbot, monkeypatch):
    monkeypatch.setattr(error_reporter, "QUIET_SECONDS", float("inf"))
    for _ in range(50):
        QTimer.singleShot(0, fail)
    qtbot.waitUntil(lambda: gm.dialog is not None)
    assert len(open_dialogs()) == 1
    gm.click("Carry on")
    assert not gm.dialog
    assert log.read_text(encoding="utf-8").count("Traceback") == 1


def test_an_error_while_painting_does_not_lock_the_window(gm, log, qtbot):
    class Broken(QWidget):
        paints = 0

        def paintEvent(self, event):
            self.paints += 1
            fail()

    broken = Broken(gm.window)
    broken.show()
    qtbot.waitUntil(lambda: gm.dialog is not None)
    gm.click("Carry on")
    before = broken.paints
    broken.update()
    qtbot.waitUntil(lambda: broken.paints > before)
    broken.hide()
    gm.settle()
    assert not gm.dialog


def test_an_error_in_a_thread_is_shown(gm, log):
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()
    gm.settle()
    gm.click("Carry on")
    assert "KeyError" in log.read_text(encoding="utf-8")


def test_the_dialog_comes_over_another(gm, log):
    question = ask(gm.window, "A question", "")
    gm.run("test.fail")
    gm.click("Carry on")
    assert gm.dialog is question
    question.reject()


def test_bad_input_that_nothing_caught_is_a_notice_not_a_fault(gm, log):
    def refuse():
        raise InputError("There is no Goblin.")

    QTimer.singleShot(0, refuse)
    gm.settle()
    assert gm.notice == "There is no Goblin."
    assert not gm.dialog
    assert not log.exists()


def test_it_works_with_no_standard_error_and_no_writable_log(gm, log, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)
    log.mkdir(parents=True)
    gm.run("test.fail")
    assert "could not be written" in gm.texts()
    gm.click("Carry on")


def test_the_log_is_kept_small_and_takes_any_text(tmp_path, monkeypatch):
    monkeypatch.setattr(error_log, "MAX_BYTES", 10)
    log = ErrorLog(tmp_path / "new")
    for text in ("first", "second", "third \udcff"):
        assert log.record(ValueError(text))
    assert "third \\udcff" in log.path.read_text(encoding="utf-8")
    assert "second" in log.path.with_name("errors.old.log").read_text(encoding="utf-8")
    assert len(list(log.path.parent.iterdir())) == 2
