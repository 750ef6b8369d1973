"""Makes the Tab key follow the layout, where Qt would follow the order of creation."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def follow_layout(root: QWidget, first: Sequence[QWidget] = ()) -> None:
    """Orders the stops inside `root`. Those in `first` come before the rest."""
    stops = dict.fromkeys((*first, *_stops(root)))
    for before, after in pairwise(stops):
        QWidget.setTabOrder(before, after)


def first_stop(root: QWidget) -> QWidget | None:
    return next(_stops(root), None)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    if isinstance(widget, QScrollArea) and (content := widget.widget()):
        yield from _stops(content)
    elif widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value:
        yield widget
    elif layout := widget.layout():
        yield from _stops_in(layout)


def _stops_in(layout: QLayout) -> Iterator[QWidget]:
    for index in range(layout.count()):
        item = layout.itemAt(index)
        if item and (widget := item.widget()):
            yield from _stops(widget)
        elif item and (inner := item.layout()):
            yield from _stops_in(inner)
