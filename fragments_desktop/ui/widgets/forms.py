"""The one way to lay fields out, and to tie them to a record."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QVBoxLayout, QWidget

from fragments_desktop.ui.widgets.basics import GAP, Item, column, frame, label, row
from fragments_desktop.ui.widgets.fields import Field, KeepsTyping
from fragments_desktop.ui.widgets.notation_field import NotationField

F = TypeVar("F", bound=Field)
R = TypeVar("R")

FormLine = Item | list[Item]


def form(*lines: FormLine, gap: int = GAP) -> QVBoxLayout:
    """Like `column`, but a list is a row, and each field is put under its name."""
    laid = (row(*map(_named, line)) if isinstance(line, list) else _named(line) for line in lines)
    return column(*laid, gap=gap)


def captioned(field: QWidget, caption: str = "", *under: QWidget) -> QFrame:
    """For a caption other than its name, where "&" marks a key. Its problem goes under it."""
    problem = [field.problem] if isinstance(field, NotationField) else []
    title = label(caption or field.accessibleName(), "caption")
    if caption:
        title.setBuddy(field)
    layout = column(title, field, *problem, *under, gap=3)
    layout.setAlignment(Qt.AlignmentFlag.AlignTop)
    box = frame(layout)
    if isinstance(field, Field):
        field.box = box
    return box


def _named(item: Item) -> Item:
    widget, stretch = item if isinstance(item, tuple) else (item, 0)
    takes_caption = isinstance(widget, Field | QLineEdit) and not isinstance(widget, QCheckBox)
    if takes_caption and isinstance(widget, QWidget) and widget.accessibleName():
        return captioned(widget), stretch
    return item


class Binding(Generic[R]):
    """Fields, each tied to an attribute of a record."""

    def __init__(self, change: Callable[[Field, str, Any], object] | None = None) -> None:
        """`change` hears of each edit: the field, the attribute and its new value."""
        self._change = change
        self._bound: list[tuple[Field, str, Callable[[R], Any]]] = []

    def add(
        self,
        attribute: str,
        field: F,
        read: Callable[[R], Any] | None = None,
        write: Callable[[Any], Any] = lambda value: value,
    ) -> F:
        """`read` gives what the field shows; `write` turns its value into the attribute's."""
        self._bound.append((field, attribute, read or attrgetter(attribute)))
        if change := self._change:
            field.edited.connect(lambda value: change(field, attribute, write(value)))
        return field

    @property
    def fields(self) -> list[Field]:
        return [field for field, _, _ in self._bound]

    def by_attribute(self) -> dict[str, QWidget]:
        return {attribute: field for field, attribute, _ in self._bound}

    def show(self, record: R, *, another: bool = False) -> None:
        """With `another`, what was being typed for the last record is set aside."""
        for field, _, read in self._bound:
            if another and isinstance(field, KeepsTyping):
                field.show_value(read(record), another=True)
            else:
                field.show_value(read(record))

    def values(self) -> dict[str, Any]:
        return {attribute: field.value() for field, attribute, _ in self._bound}
