"""A list of short things: one line of notation, or a dialog for those who would rather click."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import new_id
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.ui.editors.item_form import ItemForm
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    add_action,
    button,
    column,
    icon_button,
    on_card,
    row,
    scrolling_column,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import KeepsTyping
from fragments_desktop.ui.widgets.notation_field import NotationField
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS, Option, OptionsModel, SideList

T = TypeVar("T")


class NotationEditor(KeepsTyping, QWidget, Generic[T]):
    """Subclasses say how their notation is read and written, and give the form."""

    edited = Signal(object)  # The new tuple.

    noun: ClassVar[str]
    title: ClassVar[str]
    example: ClassVar[str]
    form_height: ClassVar[int]

    def __init__(self, vocabulary: Callable[[], Vocabulary]) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.items: tuple[T, ...] = ()

    def read(self, text: str) -> tuple[T, ...]:
        raise NotImplementedError

    def write(self, items: Iterable[T]) -> str:
        raise NotImplementedError

    def make_form(self) -> ItemForm[T]:
        raise NotImplementedError

    def value(self) -> tuple[T, ...]:
        return self.items


class ListEditor(NotationEditor[T]):
    def __init__(self, vocabulary: Callable[[], Vocabulary]) -> None:
        super().__init__(vocabulary)
        self.field = NotationField(self.title, self.read, f"Such as {self.example}")
        self.field.edited.connect(self.edited)
        opener = icon_button(
            "sliders-horizontal", f"Edit {self.title.lower()} in a form", self._open
        )
        self.setLayout(column(row((self.field, 1), opener, gap=4), self.field.problem, gap=3))

    def show_value(self, items: tuple[T, ...], *, another: bool = False) -> None:
        self.items = items
        self.field.show_value(self.write(items), another=another)

    def _open(self) -> None:
        self.field.commit()
        _ListDialog(self, self.items, self._built).open()

    def _built(self, items: tuple[T, ...]) -> None:
        self.field.show_draft(None)
        self.edited.emit(items)


class _ListDialog(Dialog, Generic[T]):
    """The editor shows the line meanwhile, as a draft, so that it reaches recovery."""

    def __init__(
        self, editor: ListEditor[T], items: tuple[T, ...], done: Callable[[tuple[T, ...]], None]
    ) -> None:
        super().__init__(editor.window(), editor.title, "Apply")
        self._editor, self._done = editor, done
        self._items = {new_id(): item for item in items}
        self._form = editor.make_form()
        self._list = SideList(
            f"List of {editor.noun}s", OptionsModel(), empty=f"No {editor.noun}s. Add one."
        )
        self._list.setFixedHeight(self._list.verticalHeader().defaultSectionSize() * 4 + 2)
        self._add_button = button(f"Add {editor.noun}", self._add, icon="plus")
        self._remove_button = button("Remove", self._remove, icon="trash-2")
        buttons = column(self._add_button, self._remove_button, STRETCH)
        top = row((on_card(self._list), 1), buttons)
        self._form.setContentsMargins(0, 0, GAP, 0)
        body = column(top, (scrolling_column(self._form), 1), gap=12)
        self.set_body(body, scaled(580), scaled(200 + editor.form_height))

        self._list.picked.connect(self._show_selected)
        self._form.edited.connect(self._take_form)
        self.rejected.connect(partial(editor.field.show_draft, editor.field.draft()))
        add_action(self._list, "Remove", self._remove, *DELETE_KEYS)
        if items:
            self._select(next(iter(self._items)))
        else:
            self._add()

    def confirm(self) -> None:
        if line := self._list.current():
            self._items[line.id] = self._form.value()
        self._done(tuple(self._items.values()))

    def _add(self) -> None:
        key = new_id()
        self._items[key] = self._form.blank()
        self._select(key)
        self._form.first_field.setFocus(Qt.FocusReason.TabFocusReason)

    def _remove(self) -> None:
        if line := self._list.current():
            position = list(self._items).index(line.id)
            del self._items[line.id]
            keys = list(self._items)
            self._select(keys[min(position, len(keys) - 1)] if keys else "")

    def _select(self, key: str) -> None:
        self._show_lines()
        self._list.select([key])
        self._show_selected()

    def _show_lines(self) -> None:
        write = self._editor.write
        self._list.show_rows(Option(key, write([item])) for key, item in self._items.items())
        if self.isVisible():
            self._editor.field.show_draft(write(self._items.values()))
            self._editor.field.show_problem("")

    def _show_selected(self) -> None:
        line = self._list.current()
        if line:
            self._form.show_value(self._items[line.id])
        self._form.setVisible(line is not None)
        self._remove_button.setEnabled(line is not None)
        self.problem.hide()

    def _take_form(self) -> None:
        if not (line := self._list.current()):
            return
        try:
            self._items[line.id] = self._form.value()
        except InputError as error:
            self.problem.say(str(error))
        else:
            self.problem.hide()
            self._show_lines()
