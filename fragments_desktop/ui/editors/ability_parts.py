"""The rows of the ability form: one step, and one thing that must hold."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QGridLayout

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_NAME
from fragments_desktop.rules.abilities import (
    MAX_REMINDER,
    Affect,
    AllyInReach,
    AtHalfHp,
    Circumstance,
    End,
    Energize,
    Focus,
    Give,
    Harm,
    Heal,
    Proviso,
    Push,
    Remind,
    Step,
    Strike,
    TargetHas,
    UnlessHurt,
    strike,
)
from fragments_desktop.rules.attacks import DamagePart
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.terms import DamageType
from fragments_desktop.ui.editors.attack_form import (
    AttackForm,
    condition_choice,
    condition_form,
    damage_parts,
    dice_form,
)
from fragments_desktop.ui.editors.effect_form import EffectForm
from fragments_desktop.ui.editors.item_form import ItemForm, KindForm, LineForm, RecordForm, number
from fragments_desktop.ui.widgets.basics import STRETCH, column, frame, label, row
from fragments_desktop.ui.widgets.fields import CheckField, LineField

_Kinds = dict[type[Any], tuple[str, Callable[[], ItemForm[Any]]]]
_TYPES_ACROSS = 4


class StepForm(KindForm[Step]):
    def __init__(self, words: Vocabulary, *, holding: bool) -> None:
        self._words = words
        self._rounds = number("Rounds", 0, MAX_MODIFIER, "Until removed")
        self._time = frame(row(label("Rounds"), self._rounds, STRETCH))
        kinds: _Kinds = {
            Harm: (
                "Deal damage",
                lambda: _one(Harm((DamagePart("1d6"),)), "damage", damage_parts("")),
            ),
            Strike: ("Attack", self._attack),
            Heal: ("Heal", lambda: _one(Heal("1d6"), "dice", dice_form("Healing dice"))),
            Give: ("Give a condition", lambda: condition_form(Give, words)),
            End: ("End a condition", lambda: _condition(End, words)),
            Affect: ("Apply an effect", self._effect),
            Energize: ("Change Energy", _energy),
            Focus: ("Focus", lambda: RecordForm(Focus(), {}, STRETCH)),
            Push: ("Push", _push),
            Remind: ("Remind the GM", _reminder),
        }
        if not words.conditions:
            del kinds[Give], kinds[End]
        super().__init__("Step", kinds)
        self.setAccessibleName("this step")
        self._time.setParent(self)
        self._time.hide()
        self._holding = False
        self.set_holding(holding)

    def set_holding(self, holding: bool) -> None:
        """What holds while something does has only effects with no end, and reminders."""
        self._holding = holding
        allowed = [kind for kind in self._kinds if not holding or kind in (Affect, Remind)]
        # One that is filled in stays, for the GM to change, and the form says what is wrong.
        kept = [self.kind.value()] * bool(self._forms)
        self.kind.set_values(dict.fromkeys((*allowed, *kept)))
        if Affect in self._forms:
            self._time.setVisible(not holding)

    def value(self) -> Step:
        step = super().value()
        if isinstance(step, Affect) and self._holding:
            return Affect(step.effect)
        return strike(step.attack) if isinstance(step, Strike) else step

    def _attack(self) -> ItemForm[Strike]:
        form = AttackForm(self._words, step=True)
        return _one(strike(form.blank()), "attack", form)

    def _effect(self) -> ItemForm[Affect]:
        effect = EffectForm(self._words)
        fields = {"effect": effect, "rounds": self._rounds}
        form = RecordForm(Affect(effect.blank(), 1), fields, column(effect, self._time))
        self._time.setVisible(not self._holding)
        return form


def proviso_form(words: Vocabulary) -> ItemForm[Proviso]:
    kinds: _Kinds = {
        AtHalfHp: ("It is at half HP", lambda: RecordForm(AtHalfHp(), {}, STRETCH)),
        UnlessHurt: (
            "It was not hurt by",
            lambda: _one(UnlessHurt((DamageType.FIRE,)), "types", _Types()),
        ),
        AllyInReach: ("An Ally is by the target", lambda: RecordForm(AllyInReach(), {}, STRETCH)),
        TargetHas: ("The target is", lambda: _condition(TargetHas, words)),
        Circumstance: ("The GM ticks", _circumstance),
    }
    if not words.conditions:
        del kinds[TargetHas]
    form = KindForm[Proviso]("Only if", kinds)
    form.setAccessibleName("this requirement")
    return form


def _one(blank: Any, name: str, field: Any) -> ItemForm[Any]:
    return RecordForm(blank, {name: field}, (field, 1))


def _condition(kind: type[End | TargetHas], words: Vocabulary) -> ItemForm[Any]:
    choice = condition_choice(words)
    return _one(kind(choice.value()), "condition", choice)


def _energy() -> ItemForm[Energize]:
    change = number("Change in Energy", -MAX_MODIFIER, MAX_MODIFIER)
    hint = label("Below 0 drains it.", "muted")
    return RecordForm(Energize(1), {"change": change}, change, hint, STRETCH)


def _push() -> ItemForm[Push]:
    feet = number("Feet pushed", 1, MAX_MODIFIER, unit=" ft")
    return RecordForm(Push(5), {"feet": feet}, feet, STRETCH)


def _reminder() -> ItemForm[Remind]:
    return _one(Remind(""), "text", _words("Reminder", "What no other step can say", MAX_REMINDER))


def _circumstance() -> ItemForm[Circumstance]:
    return _one(Circumstance(""), "text", _words("Circumstance", "Such as: over a drop", MAX_NAME))


def _words(name: str, placeholder: str, most: int) -> LineForm:
    def read(text: str) -> str:
        if not text or ";" in text:
            raise InputError(f"A {name.lower()} needs some words, with no semicolon among them.")
        return text

    return LineForm(LineField(name, placeholder, live=True, most=most), read)


class _Types(ItemForm[tuple[DamageType, ...]]):
    def __init__(self) -> None:
        super().__init__()
        self._shown: tuple[DamageType, ...] = ()
        self._ticks = {kind: CheckField(kind) for kind in DamageType}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 4, 0, 0)
        for position, tick in enumerate(self._ticks.values()):
            grid.addWidget(tick, *divmod(position, _TYPES_ACROSS))
        self.watch(*self._ticks.values())

    def show_value(self, item: tuple[DamageType, ...]) -> None:
        self._shown = item
        for kind, tick in self._ticks.items():
            tick.show_value(kind in item)

    def value(self) -> tuple[DamageType, ...]:
        order = dict.fromkeys((*self._shown, *self._ticks))
        if not (types := tuple(kind for kind in order if self._ticks[kind].isChecked())):
            raise InputError("Tick at least one type of damage.")
        return types
