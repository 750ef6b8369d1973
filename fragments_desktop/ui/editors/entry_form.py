"""What the forms of all kinds of entry share: name, origin, description, and binding a field."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.rules.entries import BaseEntry
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.terms import Origin
from fragments_desktop.ui.editors.list_editor import ListEditor
from fragments_desktop.ui.editors.notation_editors import (
    AbilitiesEditor,
    AttacksEditor,
    EffectsEditor,
)
from fragments_desktop.ui.editors.rows_editor import RowsEditor
from fragments_desktop.ui.widgets.basics import (
    MARGIN,
    STRETCH,
    column,
    label,
    on_card,
    plain_tip,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import (
    Field,
    SpinField,
    TextField,
)
from fragments_desktop.ui.widgets.forms import Binding, captioned
from fragments_desktop.ui.widgets.labels import ElidedLabel, Message
from fragments_desktop.ui.widgets.notation_field import NotationField

E = TypeVar("E", bound=BaseEntry)
# Takes the changed entry, the field's name, and whether edits in a row are one undo step.
# An `InputError` refuses the change, and shows in the form.
Apply = Callable[[Any, str, bool], None]

ORIGIN_MEANINGS = {
    Origin.PUBLISHED: "Stated by the game.",
    Origin.RULING: "Our reading where the game is unclear.",
    Origin.STARTER: "Our invention, not the game's.",
    Origin.CUSTOM: "Made, changed or imported by you.",
}


class EntryForm(QWidget, Generic[E]):
    """Subclasses give `mechanics`. The owner answers `apply` with `show_value`."""

    entry: E

    def __init__(self, library: Callable[[], Library], apply: Apply) -> None:
        super().__init__()
        self.library = library
        self._apply = apply
        self._shown_id = ""
        self.fields = Binding[E](self._change)
        self.name = styled(NotationField("Name", self._read_name, "Name", MAX_NAME), "title")
        self.fields.add("name", self.name)
        self._title_row = row((self.name, 1))
        self._origin = label(look="badge")
        self._meaning = ElidedLabel("small")
        self._origin_row = row(4, self._origin, self._meaning, STRETCH)
        self._problem = Message("error")
        text = TextField(
            "Description", "Reminder text, and whatever no effect or ability can say", lines=3
        )
        self.fields.add("text", text)
        mechanics = column(*self.mechanics(), self._problem, gap=12)
        description = captioned(text, "Description")
        card = on_card(mechanics, description, gap=12, margin=MARGIN)
        heading = column(self._title_row, self.name.problem, self._origin_row, gap=4)
        self.setLayout(column(heading, card, gap=12))

    def mechanics(self) -> list[QWidget | QLayout]:
        raise NotImplementedError

    def add_buttons(self, beside_name: QLayout, beside_origin: QWidget) -> None:
        """Adds the owner's own buttons to the heading."""
        self._title_row.addLayout(beside_name)
        self._origin_row.insertWidget(self._origin_row.count() - 1, beside_origin)

    def show_value(self, entry: E) -> None:
        another = entry.id != self._shown_id
        self.entry, self._shown_id = entry, entry.id
        self.fields.show(entry, another=another)
        meaning = ORIGIN_MEANINGS[entry.origin]
        if entry.starter_values:
            meaning = "The game's entry, but its numbers are our invention."
        self._origin.setText(entry.origin_label)
        self._origin.setToolTip(plain_tip(meaning))
        self._meaning.setText(meaning)
        self._problem.hide()

    def commit_all(self) -> None:
        """Takes in whatever is half typed. Raises `InputError` if some of it is refused."""
        for field in self.fields.fields:
            if isinstance(field, RowsEditor):
                field.commit()
                if field.unfinished():
                    field.go_to_draft()
                    raise InputError(f"A line under {field.accessibleName()} needs mending first.")
            elif (line := _line_of(field)) and line.isVisible():
                line.commit()
                if line.problem.text():
                    line.setFocus()
                    raise InputError(f"{line.accessibleName()} needs mending first.")
            elif isinstance(field, SpinField):
                field.commit()

    def part(self, field: Field, attribute: str) -> QFrame:
        """A bound field under its name."""
        self.fields.add(attribute, field)
        return captioned(field, (_line_of(field) or field).accessibleName())

    def effects_part(self) -> QFrame:
        return self.part(EffectsEditor(self.vocabulary), "effects")

    def attacks_part(self) -> QFrame:
        return self.part(AttacksEditor(self.vocabulary), "attacks")

    def abilities_part(self) -> QFrame:
        return self.part(AbilitiesEditor(self.vocabulary), "abilities")

    def vocabulary(self) -> Vocabulary:
        return self.library().vocabulary

    def _change(self, field: Field, attribute: str, value: Any) -> None:
        line = _line_of(field)
        stepwise = isinstance(field, SpinField | TextField)
        entry = replace(self.entry, **{attribute: value})
        try:
            self._apply(entry, (line or field).accessibleName(), stepwise)
        except InputError as error:
            if line:
                line.refuse(str(error))
            else:
                self._problem.say(str(error))

    def _read_name(self, text: str) -> str:
        name, entry = " ".join(text.split()), self.entry
        if not name:
            raise InputError(f"The {entry.noun} needs a name.")
        other = self.library().named(type(entry), name)
        if other and other.id != entry.id:
            raise InputError(f"“{other.name}” is already among the Library's {other.plural}.")
        return name


def _line_of(field: Field) -> NotationField[Any] | None:
    if isinstance(field, ListEditor):
        return field.field
    return field if isinstance(field, NotationField) else None
