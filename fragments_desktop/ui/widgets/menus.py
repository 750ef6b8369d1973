"""Menus that are filled as they open, and are deleted as they close."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QAbstractScrollArea, QMenu, QPushButton, QToolButton, QWidget

from fragments_desktop.ui.widgets.basics import icon_button
from fragments_desktop.ui.widgets.rows_view import RowsView

B = TypeVar("B", QPushButton, QToolButton)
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
    def offer(at: QPoint) -> None:
        pop_up(widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget, fill, at)

    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
    widget.customContextMenuRequested.connect(offer)


def with_menu(opener: B, menu: QMenu) -> B:
    opener.setMenu(menu)
    if isinstance(opener, QToolButton):
        opener.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return opener


def menu_button(name: str, fill: Fill, icon: str = "ellipsis") -> QToolButton:
    made = icon_button(icon, name)
    menu = QMenu(made)
    menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(lambda: fill(menu))
    return with_menu(made, menu)


def offer_actions(view: RowsView[Any]) -> None:
    """Makes the view's actions the context menu of its selected rows."""
    on_right_click(view, lambda menu: menu.addActions(view.actions() if view.selected() else []))
