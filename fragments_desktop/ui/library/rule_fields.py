"""Fields for the house rules that hold more than one value."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.words import name_key
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.house_rules import (
    PUBLISHED_ALLY_ATTITUDES,
    AttackRule,
    HouseRules,
    SizeRule,
)
from fragments_desktop.rules.terms import Attribute, Size
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import GAP, STRETCH, button, column, label, row
from fragments_desktop.ui.widgets.fields import Choice, DecimalField, Field, NumberField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.notation_field import NotationField


class LineRule(Field, QWidget):
    """A checked line of text with its problem under it."""

    edited = Signal(object)

    def __init__(
        self, name: str, read: Callable[[str], object], write: Callable[..., str] = str
    ) -> None:
        super().__init__()
        self._write = write
        self.field = NotationField(name, read)
        self.field.edited.connect(self.edited)
        self.setLayout(column(self.field, self.field.problem, gap=3))
        keep_width(self, 200, least=140)

    def show_value(self, value: object) -> None:
        self.field.show_value(self._write(value))


def read_falling_dice(text: str) -> str:
    return HouseRules(falling_dice=str(parse_dice(text))).falling_dice


def read_attitudes(text: str) -> tuple[str, ...]:
    names = {name_key(name): " ".join(name.split()) for name in text.split(",") if name.strip()}
    for published in PUBLISHED_ALLY_ATTITUDES:
        if name_key(published) in names:
            raise InputError(f"{published} is always there, and makes an Ally.")
    return tuple(names.values())


class AttackRuleField(Field, QWidget):
    edited = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._rule = HouseRules().melee
        self._attribute = Choice(f"{name} Attribute", Attribute)
        self._attribute.edited.connect(lambda a: self.edited.emit(replace(self._rule, attribute=a)))
        self._bonus = NotationField(f"{name} damage bonus", self._with_bonus)
        self._bonus.edited.connect(self.edited)
        keep_width(self._bonus, 112, least=80)
        fields = row(
            label("Roll", "muted"), self._attribute, label("Damage +", "muted"), self._bonus
        )
        self.setLayout(column(fields, self._bonus.problem, gap=3))

    def show_value(self, rule: AttackRule) -> None:
        self._rule = rule
        self._attribute.show_value(rule.attribute)
        self._bonus.show_value(rule.damage_bonus)

    def _with_bonus(self, text: str) -> AttackRule:
        return AttackRule(self._rule.attribute, str(parse_dice(text.strip() or "0")))


class SizesField(Field, QWidget):
    edited = Signal(object)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._fields: list[tuple[DecimalField, NumberField]] = []
        grid = _grid(len(Size) + 1)
        self.setLayout(grid)
        grid.addWidget(label("Space", "caption"), 1, 0)
        grid.addWidget(label("Reach", "caption"), 2, 0)
        for position, size in enumerate(Size, start=1):
            space = DecimalField(f"{size} space", 0, MAX_MODIFIER, step=2.5)
            reach = NumberField(f"{size} Reach", 0, MAX_MODIFIER, digits=3, step=5)
            grid.addWidget(label(size, "caption"), 0, position)
            for line, field in enumerate((space, reach), start=1):
                keep_width(field, 66, least=56)
                grid.addWidget(field, line, position)
            space.edited.connect(self._changed)
            reach.edited.connect(self._changed)
            self._fields.append((space, reach))

    def show_value(self, sizes: tuple[SizeRule, ...]) -> None:
        for (space, reach), rule in zip(self._fields, sizes, strict=True):
            space.show_value(rule.space)
            reach.show_value(rule.reach)

    def _changed(self) -> None:
        self.edited.emit(tuple(SizeRule(s.value(), r.value()) for s, r in self._fields))


class NumbersField(Field, QWidget):
    """A number for each score or Level, from 1. With `longest`, there may be more or fewer."""

    edited = Signal(object)
    _COLUMNS = 5

    def __init__(self, name: str, each: str, least: int, most: int, longest: int = 0) -> None:
        super().__init__()
        self._make = partial(NumberField, least=least, most=most, digits=7)
        self._name, self._each, self._longest = name, each, longest
        self._values: tuple[int, ...] = ()
        self._cells: list[tuple[QWidget, NumberField]] = []
        self._grid = _grid(self._COLUMNS)
        self._more = button(f"Add a {each}", self._lengthen, look="link")
        self._fewer = button(f"Remove the last {each}", self._shorten, look="link")
        self.setLayout(column(self._grid, row(self._more, self._fewer, STRETCH), gap=4))
        if not longest:
            self._more.hide()
            self._fewer.hide()

    def show_value(self, values: tuple[int, ...]) -> None:
        self._values = values
        while len(self._cells) < len(values):
            self._add_cell()
        for position, (cell, field) in enumerate(self._cells):
            cell.setVisible(position < len(values))
            if position < len(values):
                field.show_value(values[position])
        self._more.setEnabled(len(values) < self._longest)
        self._fewer.setEnabled(len(values) > 1)

    def _add_cell(self) -> None:
        position = len(self._cells)
        caption = f"{self._each} {position + 1}"
        field = self._make(f"{self._name}, {caption}")
        field.edited.connect(partial(self._changed, position))
        cell = captioned(field, caption)
        self._grid.addWidget(cell, *divmod(position, self._COLUMNS))
        # A field made later would otherwise come last on the page for the Tab key.
        QWidget.setTabOrder(self._cells[-1][1] if self._cells else self._more, field)
        QWidget.setTabOrder(field, self._more)
        self._cells.append((cell, field))

    def _changed(self, position: int, value: int) -> None:
        self.edited.emit((*self._values[:position], value, *self._values[position + 1 :]))

    def _lengthen(self) -> None:
        self.edited.emit((*self._values, self._values[-1]))

    def _shorten(self) -> None:
        self.edited.emit(self._values[:-1])


def _grid(columns: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setContentsMargins(0, 0, 0, 0)
    grid.setSpacing(GAP)
    grid.setColumnStretch(columns, 1)
    return grid
