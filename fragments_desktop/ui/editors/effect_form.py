"""The form that builds an effect."""

from msgspec.structs import asdict

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_ATTRIBUTE, MAX_LEVEL, MAX_MODIFIER
from fragments_desktop.common.record import checked
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.effects import (
    Advantage,
    Burrowing,
    Companion,
    Disadvantage,
    Effect,
    ExtraDamage,
    Flying,
    Immunity,
    MaxDex,
    Modifier,
    Resistance,
    SkillAttribute,
    Spellcasting,
    Vulnerability,
)
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.terms import ROLLED_STATS, Attribute, CreatureType, DamageType, Stat
from fragments_desktop.ui.editors.item_form import ItemForm, number
from fragments_desktop.ui.widgets.basics import STRETCH
from fragments_desktop.ui.widgets.fields import CheckField, Choice, Field, LineField
from fragments_desktop.ui.widgets.forms import form

_KINDS: dict[type[Effect], str] = {
    Modifier: "Bonus or penalty",
    Resistance: "Resistance",
    Vulnerability: "Vulnerability",
    Immunity: "Immunity",
    Advantage: "Advantage",
    Disadvantage: "Disadvantage",
    ExtraDamage: "Extra damage",
    MaxDex: "Max DEX",
    SkillAttribute: "A Skill may use another Attribute",
    Spellcasting: "Spellcasting",
    Flying: "Flying",
    Burrowing: "Burrowing",
    Companion: "A companion",
}


class EffectForm(ItemForm[Effect]):
    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        skills = [key for _, key in sorted(vocabulary.skills.items())]
        self._kind = Choice("Kind of effect", _KINDS)
        self._kind.edited.connect(self._kind_chosen)
        self.first_field = self._kind

        rolled = Choice("Roll", [*map(str, ROLLED_STATS), *skills], vocabulary.name)
        against = Choice("Against", [*DamageType, None], lambda kind: kind or "All")
        amount = number("Value", 0, MAX_MODIFIER, start=5)
        penalty_type = LineField(
            "Type", "Of penalties of one Type, only the worst counts", live=True, most=40
        )
        dice = LineField("Dice", "1d6", live=True)
        dice.show_value("1d6")
        # Each kind's fields, by the names that its record gives them.
        self._fields: dict[type[Effect], dict[str, Field]] = {
            Modifier: {
                "target": Choice(
                    "Changes", [*map(str, Attribute), *map(str, Stat), *skills], vocabulary.name
                ),
                "value": number("By", -MAX_MODIFIER, MAX_MODIFIER, start=1),
                "per_level": CheckField("Per Level"),
                "in_armor": CheckField("Only in Armor"),
                "type": penalty_type,
            },
            Resistance: {"type": against, "value": amount},
            Vulnerability: {"type": against, "value": amount},
            Immunity: {"type": against},
            Advantage: {"target": rolled},
            Disadvantage: {"target": rolled},
            ExtraDamage: {"dice": dice, "type": Choice("Damage type", DamageType)},
            MaxDex: {"value": number("Highest DEX", 0, MAX_ATTRIBUTE, start=5)},
            SkillAttribute: {
                "target": Choice("Skill", skills, vocabulary.name),
                "attribute": Choice("Attribute", Attribute),
            },
            Spellcasting: {"level": number("Highest Spell Level", 0, MAX_LEVEL, "Any")},
            Flying: {},
            Burrowing: {},
            Companion: {
                "level": number("Highest Level", 0, MAX_LEVEL, start=3),
                "type": Choice("Creature type", [None, *CreatureType], lambda kind: kind or "Any"),
            },
        }
        self._rows = list(dict.fromkeys(f for kind in self._fields.values() for f in kind.values()))
        self.watch(*self._rows)
        # Each kind's fields come to one row, with its ticks under it.
        ticks = [field for field in self._rows if isinstance(field, CheckField)]
        rest = [field for field in self._rows if field not in (*ticks, penalty_type)]
        self.setLayout(form(self._kind, [*rest, STRETCH], [*ticks, STRETCH], penalty_type))

    def blank(self) -> Effect:
        return Modifier(Attribute.STR.value, 1)

    def show_value(self, item: Effect) -> None:
        self._kind.show_value(type(item))
        for name, value in asdict(item).items():
            self._fields[type(item)][name].show_value(value)
        self._show_rows()

    def value(self) -> Effect:
        kind = self._kind.value()
        values = {name: field.value() for name, field in self._fields[kind].items()}
        if kind is ExtraDamage:
            values["dice"] = str(parse_dice(values["dice"]))
        if kind is Modifier and set(values["type"]) & set(";()"):
            raise InputError("A Type has no semicolon or parenthesis.")
        return checked(kind(**values), "The effect")

    def _kind_chosen(self) -> None:
        self._show_rows()
        self.edited.emit()

    def _show_rows(self) -> None:
        shown: list[Field] = list(self._fields[self._kind.value()].values())
        for field in self._rows:
            field.set_shown(field in shown)
