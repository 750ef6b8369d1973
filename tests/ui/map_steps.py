"""Works a map view with the mouse. Points are in squares."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT, PLAIN


def pixel(view, point):
    return view.camera.transform.map(QPointF(*point)).toPoint()


def drag(view, start, *way, button=LEFT, keys=PLAIN, release=True):
    """With no way to go, it is a click."""
    pixels = [pixel(view, point) for point in (start, *way)]
    view.setFocus()
    QTest.mousePress(view, button, keys, pixels[0])
    for each in pixels[1:]:
        QTest.mouseMove(view, each)
    if release:
        QTest.mouseRelease(view, button, keys, pixels[-1])
    QApplication.processEvents()


def wheel(view, at, notches):
    turn, phase = QPoint(0, round(120 * notches)), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(view, event)
