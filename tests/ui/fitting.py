"""Finds what is cut off, or has to be scrolled to sideways."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLayout,
    QScrollArea,
    QWidget,
    QWidgetItem,
)
from shiboken6 import getAllValidWrappers

from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.screen import Screen
from tests.ui.driver import name_of

# What a desktop leaves of 1366×768 at 125%, and of 2732×1536 at 200%, above its task bar.
DESKTOPS = {"125%": (1093, 574), "200%": (1366, 728)}
_TITLE_BAR = 30
WINDOWS = {scale: (width, height - _TITLE_BAR) for scale, (width, height) in DESKTOPS.items()}
SMALL_WINDOW = WINDOWS["125%"]


def misfits(root):
    for _ in range(10):  # A change of layout climbs one parent at a time.
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    found = []
    for widget in root.findChildren(QWidget):
        if widget.isVisible() and widget.window() is root.window() and (fault := _fault(widget)):
            text = widget.text() if isinstance(widget, QLabel) else ""
            found.append(f"{type(widget).__name__} “{name_of(widget) or text[:40]}” {fault}")
    return found


def freed_layout_items():
    """PySide would hand one out in place of whatever Qt next makes at its address."""
    windows = QApplication.topLevelWidgets()
    layouts = [layout for window in windows for layout in window.findChildren(QLayout)]
    in_use = {id(each.itemAt(index)) for each in layouts for index in range(each.count())}
    return [w for w in getAllValidWrappers() if type(w) is QWidgetItem and id(w) not in in_use]


def _fault(widget):
    if isinstance(widget, QScrollArea) and widget.widget():
        over = widget.widget().width() - widget.viewport().width()
        below = widget.verticalScrollBar().maximum()
        # Larger text may make a screen too high for a low window, but never too wide.
        if isinstance(widget.widget(), Screen) and below and scaled(100) == 100:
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
