"""Finds what is cut off, or has to be scrolled to sideways."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QScrollArea,
    QWidget,
)

from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.screen import Screen
from tests.ui.driver import name_of

# What a desktop leaves of 1366×768 at 125%, and of 2732×1536 at 200%, above its task bar.
DESKTOPS = {"125%": (1093, 574), "200%": (1366, 728)}


def misfits(root):
    for _ in range(10):  # A change of layout climbs one parent at a time.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    found = []
    for widget in root.findChildren(QWidget):
        if widget.isVisible() and widget.window() is root.window() and (fault := _fault(widget)):
            text = widget.text() if isinstance(widget, QLabel) else ""
            found.append(f"{type(widget).__name__} “{name_of(widget) or text[:40]}” {fault}")
    return found


def _fault(widget):
    if isinstance(widget, QScrollArea) and widget.widget():
        over = widget.widget().width() - widget.viewport().width()
        if isinstance(widget.widget(), Screen) and (below := widget.verticalScrollBar().maximum()):
            return f"scrolls the whole screen by {below} px"
        return f"is {over} px too narrow for {type(widget.widget()).__name__}" * (over > 0)
    if isinstance(widget, QAbstractScrollArea):
        over = widget.horizontalScrollBar().maximum()
        return f"scrolls {over} px sideways" * (over > 0)
    if isinstance(widget, ElidedLabel) or not isinstance(widget, QLabel | QAbstractButton):
        return ""
    if not widget.parentWidget().rect().contains(widget.geometry()):
        return "sticks out"
    if not widget.text():
        return ""
    if isinstance(widget, QLabel) and widget.wordWrap():
        short = widget.heightForWidth(widget.width()) - widget.height()
        return f"is {short} px too low" * (short > 0)
    short = widget.sizeHint().width() - widget.width()
    return f"is {short} px too narrow" * (short > 0)
