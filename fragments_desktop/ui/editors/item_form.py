"""Forms that build one effect, attack or ability by clicking, and the pieces that they share."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    Item,
    button,
    column,
    icon_button,
    label,
    row,
)
from fragments_desktop.ui.widgets.fields import Choice, Field, LineField, NumberField
from fragments_desktop.ui.widgets.tab_order import follow_layout

T = TypeVar("T")
TOP = Qt.AlignmentFlag.AlignTop


class ItemForm(Field, QWidget, Generic[T]):
    """The fields of one thing."""

    edited = Signal()
    first_field: QWidget  # Not a focus proxy, which would bend the Tab order.

    def blank(self) -> T:
        """What a newly added one starts as."""
        raise NotImplementedError

    def value(self) -> T:
        raise NotImplementedError

    def order_stops(self) -> None:
        """Fields made later would otherwise come after the dialog's buttons for the Tab key."""
        forms = self.window().findChildren(ItemForm)
        follow_layout(next((form for form in forms if form.isAncestorOf(self)), self))

    def watch(self, *fields: Field) -> None:
        for field in fields:
            field.edited.connect(self.edited)


def number(
    name: str, least: int, most: int, blank: str = "", unit: str = "", start: int = 0
) -> NumberField:
    """It signals at every key. `blank` is the word for its least value."""
    digits, step = 0 if blank else 3, 5 if unit == " ft" else 1
    return NumberField(
        name, least, most, digits=digits, step=step, unit=unit, blank=blank, value=start, live=True
    )


class LineForm(ItemForm[str]):
    """A line of text, which `read` tidies or refuses."""

    def __init__(self, line: LineField, read: Callable[[str], str]) -> None:
        super().__init__()
        self._line = self.first_field = line
        self._read = read
        self.watch(line)
        self.setLayout(row(line))

    def show_value(self, item: str) -> None:
        self._line.show_value(item)

    def value(self) -> str:
        return self._read(self._line.value())


class Parts(ItemForm[tuple[T, ...]]):
    """Rows that can be added and removed, such as an attack's parts of damage."""

    def __init__(self, caption: str, adding: str, make_row: Callable[[], ItemForm[T]]) -> None:
        """With no `caption` it is part of a row itself, and its first row cannot be removed."""
        super().__init__()
        self._make_row, self._inline = make_row, not caption
        self._lines: dict[ItemForm[T], QWidget] = {}
        self._layout = column(gap=6)
        self.add_button = self.first_field = button(adding, self._add, look="link")
        if caption:
            heading = row(label(caption, "caption"), STRETCH, self.add_button)
            self.setLayout(column(heading, self._layout, gap=0))
        else:
            self.setLayout(layout := row((self._layout, 1), self.add_button, gap=4))
            layout.setAlignment(self.add_button, TOP)

    @property
    def rows(self) -> list[ItemForm[T]]:
        return list(self._lines)

    def show_value(self, item: Sequence[T]) -> None:
        for part in self.rows:
            self._drop(part)
        for each in item:
            self._append(each)

    def value(self) -> tuple[T, ...]:
        return tuple(part.value() for part in self._lines)

    def _append(self, item: T | None = None) -> ItemForm[T]:
        part = self._make_row()
        self.watch(part)
        remove = icon_button("x", f"Remove {part.accessibleName()}", lambda: self._remove(part))
        line = self._lines[part] = QWidget()
        line.setLayout(layout := row((part, 1), remove, gap=4))
        layout.setAlignment(remove, TOP)
        remove.setHidden(self._inline and len(self._lines) == 1)
        self._layout.addWidget(line)
        part.show_value(part.blank() if item is None else item)
        line.show()
        return part

    def _add(self) -> None:
        part = self._append()
        self.order_stops()
        part.first_field.setFocus(Qt.FocusReason.TabFocusReason)
        self.edited.emit()

    def _remove(self, part: ItemForm[T]) -> None:
        self.add_button.setFocus()
        self._drop(part)
        self.edited.emit()

    def _drop(self, part: ItemForm[T]) -> None:
        line = self._lines.pop(part)
        self._layout.removeWidget(line)  # Or PySide would keep its layout item, once freed.
        line.hide()
        line.deleteLater()


class RecordForm(ItemForm[T]):
    """A record's fields, each by the name that the record gives it. `body` lays them out."""

    def __init__(self, blank: T, fields: Mapping[str, Field], *body: Item) -> None:
        super().__init__()
        self._blank, self._fields = blank, fields
        self.watch(*fields.values())
        self.setLayout(row(*body, gap=6))

    def blank(self) -> T:
        return self._blank

    def show_value(self, item: T) -> None:
        for name, field in self._fields.items():
            field.show_value(getattr(item, name))

    def value(self) -> T:
        return type(self._blank)(**{name: field.value() for name, field in self._fields.items()})


class KindForm(ItemForm[T]):
    """One of several kinds of record: a choice of kind, beside the fields of that kind alone."""

    def __init__(
        self, name: str, kinds: Mapping[type[T], tuple[str, Callable[[], ItemForm[T]]]]
    ) -> None:
        """Each kind has its words, and a way to make its form."""
        super().__init__()
        self._kinds = kinds
        self._forms: dict[type[T], ItemForm[T]] = {}
        self.kind = self.first_field = Choice(name, kinds, lambda kind: kinds[kind][0])
        self.kind.edited.connect(self._kind_chosen)
        self._layout = row(self.kind, gap=6)
        self._layout.setAlignment(self.kind, TOP)
        self.setLayout(self._layout)

    def blank(self) -> T:
        return self._shown_form().blank()

    def show_value(self, item: T) -> None:
        self.kind.show_value(type(item))
        self._shown_form().show_value(item)

    def value(self) -> T:
        return self._forms[self.kind.value()].value()

    def _shown_form(self) -> ItemForm[T]:
        kind = self.kind.value()
        if kind not in self._forms:
            form = self._forms[kind] = self._kinds[kind][1]()
            self._layout.addWidget(form, 1)
            form.show_value(form.blank())
            self.watch(form)
        for each, form in self._forms.items():
            form.setVisible(each is kind)
        return self._forms[kind]

    def _kind_chosen(self) -> None:
        self._shown_form()
        self.order_stops()
        self.edited.emit()
