"""The form that builds an ability. It shows only what applies."""

from contextlib import suppress

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.common.record import checked
from fragments_desktop.common.words import capitalized
from fragments_desktop.rules.abilities import (
    OF_ATTACKS,
    ONE_IN_REACH,
    WITH_ANOTHER,
    Ability,
    Affect,
    Among,
    Harm,
    Targets,
    Trigger,
    When,
    Who,
)
from fragments_desktop.rules.ability_text import targets_text
from fragments_desktop.rules.ability_words import usual_targets
from fragments_desktop.rules.attacks import DamagePart
from fragments_desktop.rules.effects import Modifier
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.terms import AttackKind, Stat
from fragments_desktop.ui.editors.ability_parts import StepForm, proviso_form
from fragments_desktop.ui.editors.item_form import ItemForm, Parts, number
from fragments_desktop.ui.editors.usage_forms import AreaForm, LimitForm
from fragments_desktop.ui.widgets.basics import STRETCH, column, frame, row, rule
from fragments_desktop.ui.widgets.fields import Choice, Field, LineField
from fragments_desktop.ui.widgets.forms import captioned, form

_WHEN = {
    When.ACTION: "As an Action",
    When.FREE: "As a Free Action",
    When.REACTION: "As a Reaction",
    When.AUTOMATIC: "By itself",
    When.WHILE: "While something holds",
}
_WHO = {
    Who.SELF: "Itself",
    Who.CHOSEN: "Those picked",
    Who.ANOTHER: "Others picked",
    Who.ALL: "All nearby",
    Who.AREA: "An area",
}


class AbilityForm(ItemForm[Ability]):
    def __init__(self, words: Vocabulary) -> None:
        super().__init__()
        self._name = self.first_field = LineField("Ability name", live=True)
        self._kind = Choice("When", _WHEN)
        self._actions = number("Actions", 1, MAX_MODIFIER)
        self._trigger = Choice[Trigger | None](
            "Trigger", text=lambda t: t or "whenever the GM says", width=Choice.FITTED
        )
        self._by = Choice("Narrowed to", [None, *AttackKind], lambda kind: kind or "any attack")
        self._steps = Parts("Steps", "Add a step", lambda: StepForm(words, holding=self._holds))
        self._targets = _TargetsForm()
        self._energy = number("Energy cost", 0, MAX_MODIFIER)
        self._limit = LimitForm()
        self._only_if = Parts("Only if", "Add a requirement", lambda: proviso_form(words))
        # Whom it reaches follows what it does, as in notation, until the GM says.
        self._aimed = False
        self._targets.edited.connect(lambda: setattr(self, "_aimed", True))
        for field in (self._kind, self._trigger, self._steps):
            field.edited.connect(self._fit)
        self.watch(self._name, self._kind, self._actions, self._trigger, self._by, self._steps)
        self.watch(self._targets, self._energy, self._limit, self._only_if)

        costs = (captioned(self._energy, "Energy"), captioned(self._limit, "Limit"))
        self._costs = frame(row(*costs, STRETCH))
        self._timing: tuple[Field, ...] = (self._actions, self._trigger, self._by)
        top = form([(captioned(self._name, "Name"), 1), self._kind, *self._timing])
        rest = (self._targets, self._costs, rule(), self._only_if)
        self.setLayout(column(top, rule(), self._steps, rule(), *rest, gap=10))

    @property
    def _holds(self) -> bool:
        return self._kind.value() is When.WHILE

    def blank(self) -> Ability:
        return Ability(name="New ability", steps=(Harm((DamagePart("1d6"),)),))

    def show_value(self, item: Ability) -> None:
        self._name.show_value(item.name)
        self._kind.show_value(item.kind)
        self._show_triggers()
        self._trigger.show_value(item.trigger)
        self._by.show_value(item.by)
        self._actions.show_value(item.actions)
        self._steps.show_value(item.steps)
        self._energy.show_value(item.energy)
        self._limit.show_value(item.limit)
        self._only_if.show_value(item.only_if)
        self._aimed = item.targets != usual_targets(item.kind, item.trigger, item.steps)
        self._fit()
        self._targets.show_value(item.targets)

    def value(self) -> Ability:
        name, trigger = self._name.value(), self._trigger.value()
        if not name or ";" in name:
            raise InputError("An ability needs a name, with no semicolon in it.")
        ability = Ability(
            name=name,
            kind=self._kind.value(),
            trigger=trigger,
            by=self._by.value() if trigger in OF_ATTACKS else None,
            actions=self._actions.value(),
            energy=0 if self._holds else self._energy.value(),
            limit=None if self._holds else self._limit.value(),
            only_if=self._only_if.value(),
            targets=self._targets.value(),
            steps=self._steps.value(),
        )
        return checked(ability, name)

    def _show_triggers(self) -> None:
        kind = self._kind.value()
        triggers = list(Trigger) * (kind in (When.REACTION, When.AUTOMATIC))
        self._trigger.set_values([None] * (kind is not When.AUTOMATIC) + triggers)

    def _fit(self) -> None:
        self._show_triggers()
        kind, trigger = self._kind.value(), self._trigger.value()
        applies = (kind is When.ACTION, self._trigger.count() > 1, trigger in OF_ATTACKS)
        for part, shown in zip(self._timing, applies, strict=True):
            part.set_shown(shown)
        self._costs.setVisible(not self._holds)
        self._targets.allow(kind, trigger)
        for step in self._steps.findChildren(StepForm):
            step.set_holding(self._holds)
        with suppress(InputError):  # The dialog tells of it.
            steps = self._steps.value()
            if self._holds and steps == self.blank().steps:
                self._steps.show_value([Affect(Modifier(Stat.ATTACK.value, 1))])
            if not self._aimed:
                self._targets.show_value(usual_targets(kind, trigger, steps) or ONE_IN_REACH)


class _TargetsForm(ItemForm[Targets]):
    def __init__(self) -> None:
        super().__init__()
        self._who = Choice("Reaches", _WHO, width=Choice.FITTED)
        self._among = Choice("Among", Among, str.capitalize)
        self._count = number("Up to", 1, MAX_MODIFIER)
        self._area = AreaForm(optional=False)
        self._feet = number("Within", 0, MAX_MODIFIER, "Its Reach", " ft")
        self._who.edited.connect(self._fit)
        self.watch(self._who, self._among, self._count, self._area, self._feet)
        self._parts: tuple[Field, ...] = (self._count, self._area, self._among, self._feet)
        area = captioned(self._area, "Area")
        self.setLayout(form([self._who, self._count, area, self._among, self._feet, STRETCH]))

    def allow(self, kind: When, trigger: Trigger | None) -> None:
        words = dict(_WHO)
        if kind is When.WHILE:
            words = {Who.SELF: "Itself", Who.ALL: "An aura"}
        elif trigger in WITH_ANOTHER:
            words[Who.OTHER] = capitalized(targets_text(Targets(Who.OTHER), trigger))
        self._who.set_values(words)
        self._fit()

    def show_value(self, item: Targets) -> None:
        self._who.show_value(item.who)
        self._among.show_value(item.among)
        self._count.show_value(item.count)
        self._area.show_value(item.area)
        self._feet.show_value(item.feet)
        self._fit()

    def value(self) -> Targets:
        who = self._who.value()
        area = self._area.value() if who is Who.AREA else None
        return Targets(who, self._among.value(), self._feet.value(), self._count.value(), area)

    def _fit(self) -> None:
        who = self._who.value()
        others = who not in (Who.SELF, Who.OTHER)
        applies = (who in (Who.CHOSEN, Who.ANOTHER), who is Who.AREA, others, others)
        for part, shown in zip(self._parts, applies, strict=True):
            part.set_shown(shown)
        self._feet.setSpecialValueText("From itself" if who is Who.AREA else "Its Reach")
