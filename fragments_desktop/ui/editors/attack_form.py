"""The form that builds an attack."""

from typing import TypeVar

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.record import checked
from fragments_desktop.rules.abilities import Give
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.terms import AttackKind, DamageType, Defense
from fragments_desktop.ui.editors.item_form import ItemForm, LineForm, Parts, RecordForm, number
from fragments_desktop.ui.editors.usage_forms import AreaForm, LimitForm
from fragments_desktop.ui.widgets.basics import STRETCH, column, frame, label, row
from fragments_desktop.ui.widgets.fields import Choice, Field, LineField
from fragments_desktop.ui.widgets.forms import captioned, form

C = TypeVar("C", Infliction, Give)


class AttackForm(ItemForm[Attack]):
    def __init__(self, vocabulary: Vocabulary, *, step: bool = False) -> None:
        """As a `step`, it leaves its name, area and costs to its ability."""
        super().__init__()
        name = LineField("Attack name", live=True)
        kind = Choice("Kind of attack", AttackKind, str.capitalize)
        defense = Choice("Against", Defense, "{} Defense".format)
        feet = number("Range in feet", 0, MAX_MODIFIER, "None", " ft")
        feet.setToolTip("The Range Increment, a long weapon's Reach, or a Spell's range")
        to_hit = number("To hit", -MAX_MODIFIER, MAX_MODIFIER)
        energy = number("Energy cost", 0, MAX_MODIFIER)
        area, limit = AreaForm(optional=True), LimitForm()
        damage = damage_parts("Damage")
        inflicts = Parts(
            "On a hit", "Add a condition", lambda: condition_form(Infliction, vocabulary)
        )
        inflicts.add_button.setEnabled(bool(vocabulary.conditions))
        self._fields: dict[str, Field] = {
            "name": name,
            "kind": kind,
            "damage": damage,
            "range": feet,
            "defense": defense,
            "energy": energy,
            "to_hit": to_hit,
            "inflicts": inflicts,
            "area": area,
            "limit": limit,
        }
        self.watch(*self._fields.values())
        named = captioned(name, "Name")
        aim = form([captioned(kind, "Kind"), captioned(feet, "Range"), to_hit, defense, STRETCH])
        costs = (captioned(energy, "Energy"), captioned(limit, "Limit"))
        usage = frame(row(captioned(area, "Area"), *costs, STRETCH))
        self.setLayout(column(named, aim, usage, damage, inflicts))
        if step:
            named.hide()
            usage.hide()
        self.first_field = name

    def blank(self) -> Attack:
        return Attack("Strike", AttackKind.MELEE, (DamagePart("1d6"),))

    def show_value(self, item: Attack) -> None:
        for name, field in self._fields.items():
            field.show_value(getattr(item, name))

    def value(self) -> Attack:
        values = {name: field.value() for name, field in self._fields.items()}
        if not values["name"] or ";" in values["name"]:
            raise InputError("An attack needs a name, with no semicolon in it.")
        return checked(Attack(**values), values["name"])


def dice_form(name: str) -> LineForm:
    return LineForm(LineField(name, "1d6", live=True), lambda text: str(parse_dice(text)))


def damage_parts(caption: str) -> Parts[DamagePart]:
    def make() -> ItemForm[DamagePart]:
        dice, kind = dice_form("Damage dice"), Choice("Damage type", DamageType)
        form = RecordForm(DamagePart("1d6"), {"dice": dice, "type": kind}, (dice, 1), kind)
        form.setAccessibleName("this damage")
        form.first_field = dice.first_field
        return form

    return Parts(caption, "Add damage", make)


def condition_choice(vocabulary: Vocabulary) -> Choice[str]:
    keys = [key for _, key in sorted(vocabulary.conditions.items())]
    choice = Choice("Condition", keys, vocabulary.name, width=Choice.ELASTIC)
    choice.setMinimumContentsLength(10)
    return choice


def condition_form(kind: type[C], vocabulary: Vocabulary) -> ItemForm[C]:
    """A condition with its value and its time."""
    condition = condition_choice(vocabulary)
    value = number("Condition's value", 0, MAX_MODIFIER, "None")
    rounds = number("Rounds", 0, MAX_MODIFIER, "Until removed")
    form = RecordForm(
        kind(condition.value()),
        {"condition": condition, "value": value, "rounds": rounds},
        *((condition, 1), label("Value"), value, label("Rounds"), rounds),
    )
    form.setAccessibleName("this condition")
    form.first_field = condition
    return form
