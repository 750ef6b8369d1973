"""Attacks or abilities, a row each: a line of notation, and a form that builds the same line."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import ClassVar, Generic, TypeVar

from msgspec import json
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.keys import Keyed, keys_of, with_keys_of
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.ui.editors.list_editor import NotationEditor
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    column,
    frame,
    icon_button,
    label,
    plain_tip,
    row,
    scrolling_column,
    yielding,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.drafting import Drafting
from fragments_desktop.ui.widgets.notation_field import NotationField

K = TypeVar("K", bound=Keyed)
_NEW = ""  # The key of the last row, which is empty and adds one.


class _Row(QWidget, Generic[K]):
    def __init__(self, editor: "RowsEditor[K]", name: str, opening: str) -> None:
        super().__init__()
        self.key = _NEW
        self.field = NotationField(name.capitalize(), partial(editor.parse, self))
        self.field.edited.connect(partial(editor.put, self))
        self.opener = icon_button("sliders-horizontal", opening, partial(editor.open_form, self))
        self.remove = icon_button("x", f"Remove {name}", partial(editor.remove, self))
        for each in (self.opener, self.remove):
            # Leaving the line may add a row, which would move the button from under the click.
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.stops = (self.field, self.opener)
        line = row((self.field, 1), self.remove, self.opener, gap=4)
        self.setLayout(column(line, self.field.problem, gap=3))


class RowsEditor(Drafting, NotationEditor[K]):
    """Its draft is the typing of all its rows, by the keys of their items."""

    most: ClassVar[int]

    def __init__(self, vocabulary: Callable[[], Vocabulary], *, single: bool = False) -> None:
        """`single` allows one at most."""
        super().__init__(vocabulary)
        self._most = 1 if single else self.most
        self._words: Vocabulary | None = None  # As last shown.
        self.setAccessibleName(self.noun.capitalize() if single else self.title)
        self._spare: list[_Row[K]] = []  # Reused, as building them would take an edit's time.
        self.new_row = _Row(self, f"new {self.noun}", f"Build a new {self.noun} in a form")
        self.new_row.field.setPlaceholderText(f"Add one, such as {self.example}")
        self.new_row.remove.hide()
        self._layout = column(self.new_row, gap=4)
        self.setLayout(self._layout)

    @property
    def rows(self) -> list[_Row[K]]:
        return [*self._spare[: len(self.items)], self.new_row]

    def show_value(self, items: tuple[K, ...], *, another: bool = False) -> None:
        if another:
            self.set_draft_aside()
        elif items is self.items and self.vocabulary() is self._words and not self._has_offered():
            return
        typing = {} if another else self._typing()
        self.items, self._words = items, self.vocabulary()
        while len(self._spare) < len(items):
            self._add_row()
        for each, key, item in zip(self._spare, keys_of(items), items, strict=False):
            moved, each.key, text = each.key != key, key, self.write([item])
            each.field.show_value(text, another=another or moved)
            each.field.setToolTip(plain_tip(text))
        for position, each in enumerate(self._spare):
            if each.isHidden() == (position < len(items)):
                each.setVisible(position < len(items))
        self.new_row.field.show_value("", another=another)
        self._show_typing(typing)

    def draft(self) -> str | None:
        return json.encode(typing).decode() if (typing := self._typing()) else None

    def show_draft(self, text: str | None) -> None:
        self._show_typing(json.decode(text or "{}", type=dict[str, str]))

    def go_to_draft(self) -> None:
        if field := self.unfinished():
            field.go_to_draft()

    def unfinished(self) -> NotationField[tuple[K, ...]] | None:
        return next((each.field for each in self.rows if each.field.draft() is not None), None)

    def commit(self) -> None:
        """What is half typed and can be read is taken in."""
        for each in reversed(self.rows):
            each.field.commit()

    def parse(self, line: _Row[K], text: str) -> tuple[K, ...]:
        items = self.read(text)
        if len(self.items) - (line.key != _NEW) + len(items) > self._most:
            room = f"one {self.noun}" if self._most == 1 else f"{self._most:,} {self.title.lower()}"
            raise InputError(f"There is room for {room} only.")
        return items

    def put(self, line: _Row[K], items: tuple[K, ...]) -> None:
        """A line may hold several, which then get a row each, or none, which removes it."""
        old, at = self.items, self.rows.index(line)
        self.edited.emit(with_keys_of(old, (*old[:at], *items, *old[at + 1 :])))
        if line.field.is_offered():  # It was refused, and stays as a draft.
            line.field.setModified(True)

    def remove(self, line: _Row[K]) -> None:
        line.field.show_draft(None)
        self.put(line, ())

    def open_form(self, line: _Row[K]) -> None:
        count = len(self.items)
        line.opener.setFocus()
        line.field.commit()
        if line is self.new_row and len(self.items) > count:
            line = self.rows[-2]
        elif line not in self.rows:  # It had been emptied.
            line = self.new_row
        at = self.rows.index(line)
        _FormDialog(self, line, self.items[at] if at < len(self.items) else None).open()

    def _add_row(self) -> None:
        name = f"{self.noun} {len(self._spare) + 1}"
        made = _Row(self, name, f"Edit {name} in a form")
        self._layout.insertWidget(len(self._spare), made)
        self._spare.append(made)
        # For the Tab key, it would otherwise come last in the window.
        before = self._spare[-2].opener if self._spare[1:] else self.new_row.field
        for pair in pairwise((before, made.field, made.remove, made.opener, *self.new_row.stops)):
            QWidget.setTabOrder(*pair)

    def _has_offered(self) -> bool:
        """A line that came to no change must still go back to its usual spelling."""
        return any(each.field.is_offered() for each in self.rows)

    def _typing(self) -> dict[str, str]:
        return {each.key: text for each in self.rows if (text := each.field.draft()) is not None}

    def _show_typing(self, typing: dict[str, str]) -> None:
        # What was typed over one that has gone, as by an undo, goes to the last row.
        keys = {each.key for each in self.rows} - {_NEW}
        loose = "; ".join(text for key, text in typing.items() if key not in keys)
        for each in self.rows:
            text = (loose or None) if each.key == _NEW else typing.get(each.key)
            if text != each.field.draft():
                each.field.show_draft(text)
        self.new_row.setVisible(len(self.items) < self._most or bool(loose))
        self.note_draft()


class _FormDialog(Dialog, Generic[K]):
    """The row shows the line meanwhile, as a draft, so that it reaches recovery."""

    def __init__(self, editor: RowsEditor[K], line: _Row[K], item: K | None) -> None:
        title = f"{'Edit' if item else 'New'} {editor.noun}".title()
        super().__init__(editor.window(), title, "Apply" if item else "Add")
        self._editor, self._row = editor, line
        self._form = editor.make_form()
        self._form.setContentsMargins(0, 0, GAP, 0)
        self._line = yielding(label(look="strong", wrap=True, name="The line"))
        self._line.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        preview = frame(
            column(label("In notation", "caption"), self._line, gap=2, margin=10), "card"
        )
        body = column((scrolling_column(self._form), 1), preview, gap=12)
        self.set_body(body, scaled(760), scaled(180 + editor.form_height))
        self._form.show_value(item or self._form.blank())
        self._show_line()
        self._form.order_stops()
        self._form.edited.connect(self._form_edited)
        self.rejected.connect(partial(line.field.show_draft, line.field.draft()))
        self._form.first_field.setFocus(Qt.FocusReason.TabFocusReason)

    def confirm(self) -> None:
        item = self._form.value()
        self._row.field.show_draft(None)
        self._editor.put(self._row, (item,))

    def _form_edited(self) -> None:
        if self._show_line():
            self._row.field.show_draft(self._line.text())
            self._row.field.show_problem("")

    def _show_line(self) -> bool:
        problem = ""
        try:
            self._line.setText(self._editor.write([self._form.value()]))
        except InputError as error:
            problem = str(error)
        self._line.setEnabled(not problem)
        self.problem.say(problem)
        return not problem
