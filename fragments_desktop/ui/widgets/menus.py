"""Menus that are filled as they open, and are deleted as they close."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QWidget

Fill = Callable[[QMenu], object]


def pop_up(widget: QWidget, fill: Fill, at: QPoint | None = None) -> None:
    """At a point of the widget, or else under it. A menu that is left empty does not show."""
    menu = QMenu(widget)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    if menu.isEmpty():
        menu.deleteLater()
    else:
        menu.popup(widget.mapToGlobal(widget.rect().bottomLeft() if at is None else at))


def on_right_click(widget: QWidget, fill: Fill) -> None:
    area = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(lambda at: pop_up(area, fill, at))
