"""Attacks, typed as notation or built in a form."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.record import checked
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.keys import with_keys_of
from fragments_desktop.rules.notation import Vocabulary, parse_attacks
from fragments_desktop.rules.notation_text import attacks_text
from fragments_desktop.rules.terms import AttackKind, DamageType, Defense
from fragments_desktop.ui.editors.form_fields import BlankableField
from fragments_desktop.ui.editors.list_editor import ItemForm, ListEditor
from fragments_desktop.ui.widgets.basics import STRETCH, button, column, icon_button, label, row
from fragments_desktop.ui.widgets.fields import Choice, LineField, NumberField
from fragments_desktop.ui.widgets.labels import captioned
from fragments_desktop.ui.widgets.tab_order import follow_layout

T = TypeVar("T")


class AttacksEditor(ListEditor[Attack]):
    noun = "attack"
    example = "Bite: melee 1d6, Poisoned 2; Bow: ranged 30 ft 1d6"
    form_height = 320

    def read(self, text: str) -> tuple[Attack, ...]:
        return parse_attacks(text, self.vocabulary())

    def write(self, items: Iterable[Attack]) -> str:
        return attacks_text(items, self.vocabulary())

    def revised(self, old: tuple[Attack, ...], new: tuple[Attack, ...]) -> tuple[Attack, ...]:
        return with_keys_of(old, new)

    def make_form(self) -> ItemForm[Attack]:
        return _AttackForm(self.vocabulary())


class _AttackForm(ItemForm[Attack]):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        conditions = dict(sorted(vocabulary.conditions.items()))
        self._name = LineField("Attack name", live=True)
        self._kind = Choice("Kind of attack", AttackKind, str.capitalize)
        self._defense = Choice("Against", Defense, "{} Defense".format)
        self._range = BlankableField("Range in feet", 0, MAX_MODIFIER)
        self._range.setSingleStep(5)
        self._range.setToolTip("The Range Increment, a long weapon's Reach, or a Spell's range")
        self._to_hit = NumberField("To hit", -MAX_MODIFIER, MAX_MODIFIER, digits=4)
        self._energy = NumberField("Energy cost", 0, MAX_MODIFIER, digits=4)
        self._damage = _Parts("Damage", "Add damage", _DamageRow)
        self._inflicts = _Parts("On a hit", "Add a condition", lambda: _InflictionRow(conditions))
        self._inflicts.add_button.setEnabled(bool(conditions))
        for number in (self._range, self._to_hit, self._energy):
            number.setKeyboardTracking(True)
            number.edited.connect(self.changed)
        for field in (self._name, self._kind, self._defense, self._damage, self._inflicts):
            field.edited.connect(self.changed)
        self.setLayout(
            column(
                row((captioned(self._name, "Name"), 1), captioned(self._kind, "Kind")),
                row(
                    captioned(self._range, "Range (ft)"),
                    captioned(self._to_hit, "To hit"),
                    captioned(self._energy, "Energy"),
                    (captioned(self._defense, "Against"), 1),
                ),
                self._damage,
                self._inflicts,
            )
        )
        self.first_field = self._name

    def blank(self) -> Attack:
        return Attack("Strike", AttackKind.MELEE, (DamagePart("1d6"),))

    def show_value(self, item: Attack) -> None:
        self._name.show_value(item.name)
        self._kind.show_value(item.kind)
        self._defense.show_value(item.defense)
        self._range.show_value(item.range)
        self._to_hit.show_value(item.to_hit)
        self._energy.show_value(item.energy)
        self._damage.show_value(item.damage)
        self._inflicts.show_value(item.inflicts)

    def value(self) -> Attack:
        name = " ".join(self._name.text().split())
        if not name or ";" in name:
            raise InputError("An attack needs a name, with no semicolon in it.")
        attack = Attack(
            name,
            self._kind.value,
            self._damage.value(),
            self._range.value(),
            self._defense.value,
            self._energy.value(),
            self._to_hit.value(),
            self._inflicts.value(),
        )
        return checked(attack, name)


class _Parts(QWidget, Generic[T]):
    """Rows that can be added and removed: an attack's parts of damage, or its conditions."""

    edited = Signal()

    def __init__(self, caption: str, adding: str, make_row: Callable[[], ItemForm[T]]) -> None:
        super().__init__()
        self._make_row = make_row
        self._rows: list[ItemForm[T]] = []
        self._layout = column(gap=4)
        self.add_button = button(adding, self._add, look="link")
        heading = row(label(caption, "caption"), STRETCH, self.add_button)
        self.setLayout(column(heading, self._layout, gap=0))

    def show_value(self, parts: Sequence[T]) -> None:
        while self._rows:
            self._drop(self._rows[-1])
        for part in parts:
            self._append().show_value(part)

    def value(self) -> tuple[T, ...]:
        return tuple(part.value() for part in self._rows)

    def _append(self) -> ItemForm[T]:
        part = self._make_row()
        part.changed.connect(self.edited)
        layout = part.layout()
        assert layout
        layout.addWidget(
            icon_button("x", f"Remove {part.accessibleName()}", lambda: self._remove(part))
        )
        self._rows.append(part)
        self._layout.addWidget(part)
        # Rows made later would otherwise come after the dialog's buttons for the Tab key.
        follow_layout(self)
        return part

    def _add(self) -> None:
        part = self._append()
        part.show_value(part.blank())
        part.show()
        part.first_field.setFocus(Qt.FocusReason.TabFocusReason)
        self.edited.emit()

    def _remove(self, part: ItemForm[T]) -> None:
        self.add_button.setFocus()
        self._drop(part)
        self.edited.emit()

    def _drop(self, part: ItemForm[T]) -> None:
        self._rows.remove(part)
        part.hide()
        part.deleteLater()


class _DamageRow(ItemForm[DamagePart]):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("this damage")
        self._dice = LineField("Damage dice", "1d6", live=True)
        self._type = Choice("Damage type", DamageType)
        for field in (self._dice, self._type):
            field.edited.connect(self.changed)
        self.setLayout(row((self._dice, 1), self._type))
        self.first_field = self._dice

    def blank(self) -> DamagePart:
        return DamagePart("1d6")

    def show_value(self, item: DamagePart) -> None:
        self._dice.show_value(item.dice)
        self._type.show_value(item.type)

    def value(self) -> DamagePart:
        return DamagePart(str(parse_dice(self._dice.text())), self._type.value)


class _InflictionRow(ItemForm[Infliction]):
    def __init__(self, conditions: dict[str, str]) -> None:
        super().__init__()
        self.setAccessibleName("this condition")
        names = {key: name for name, key in conditions.items()}
        self._conditions = list(names)
        self._condition = Choice("Condition", names, names.__getitem__)
        self._value = BlankableField("Condition's value", 0, MAX_MODIFIER)
        self._rounds = BlankableField("Rounds", 0, MAX_MODIFIER, "Until removed")
        self._condition.edited.connect(self.changed)
        for number in (self._value, self._rounds):
            number.setKeyboardTracking(True)
            number.edited.connect(self.changed)
        self.setLayout(
            row((self._condition, 1), label("Value"), self._value, label("Rounds"), self._rounds)
        )
        self.first_field = self._condition

    def blank(self) -> Infliction:
        return Infliction(self._conditions[0])

    def show_value(self, item: Infliction) -> None:
        self._condition.show_value(item.condition)
        self._value.show_value(item.value)
        self._rounds.show_value(item.rounds)

    def value(self) -> Infliction:
        return Infliction(self._condition.value, self._value.value(), self._rounds.value())
