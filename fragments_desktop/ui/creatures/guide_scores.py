"""The guide's first page: who the character is, and Attributes by Block, Rolling or Point Buy."""

from functools import partial
from typing import Any

from msgspec.structs import astuple, replace
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.rules import creation
from fragments_desktop.rules.creature import Creature, Scores
from fragments_desktop.rules.house_rules import AttributeMethod
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Attribute, CreatureType, Size
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    frame,
    label,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import Choice, Field, LineField, NumberField
from fragments_desktop.ui.widgets.forms import Binding, captioned, form

_USES = {
    Attribute.STR: "HP, melee attacks, damage and carrying",
    Attribute.DEX: "Physical Defense, ranged attacks, Speed",
    Attribute.ESS: "Spell attacks and Energy",
    Attribute.MND: "Mental Defense",
}


class ScoresPage(QWidget):
    def __init__(self, draft: Subject) -> None:
        super().__init__()
        self._draft = draft
        self.name = LineField("Name", "The character's name", live=True, required=True)
        self.name.edited.connect(partial(draft.set, "name", "name"))
        self._fields = fields = Binding[Creature](self._change)
        player = fields.add("player", LineField("Player", "Optional", live=True))
        level = fields.add("level", NumberField("Level", 0, MAX_LEVEL, digits=2))
        size = fields.add("size", Choice("Size", Size))
        kind = fields.add("type", Choice("Type", CreatureType))
        self.method = Choice("Method", AttributeMethod)
        self.method.show_value(draft.stats.rules.attribute_method)
        self.method.edited.connect(self._start_method)
        self._roll = button("Roll again", self._start_method, icon="dices")
        self._advice = label(look="muted", wrap=True)
        self._assigners: dict[Attribute, Choice[int]] = {}
        self._counters: dict[Attribute, NumberField] = {}
        boxes = [(self._box(attribute), 1) for attribute in Attribute]

        self.setLayout(
            form(
                [(self.name, 1), (player, 1)],
                [level, size, kind, STRETCH],
                4,
                captioned(frame(row(self.method, self._roll, STRETCH)), "Attributes"),
                row(*boxes),
                self._advice,
                STRETCH,
                gap=10,
            )
        )
        draft.shown.connect(self._refresh)
        self._start_method()

    def show_creature(self, creature: Creature, name: str, method: AttributeMethod) -> None:
        self.name.show_value(name)
        self.method.show_value(method)
        self._draft.change("Recover", lambda _: creature)

    def _box(self, attribute: Attribute) -> QWidget:
        name = ATTRIBUTE_NAMES[attribute]
        assigner = self._assigners[attribute] = styled(Choice[int](name), "figure")
        assigner.edited.connect(
            lambda score: self._set(
                creation.assigned(self._draft.creature.scores, attribute, score)
            )
        )
        counter = NumberField(name, creation.LOWEST_SCORE, creation.HIGHEST_SCORE, digits=2)
        counter.edited.connect(
            lambda score: self._set(
                replace(self._draft.creature.scores, **{attribute.value: score})
            )
        )
        self._counters[attribute] = styled(counter, "figure")
        uses = label(_USES[attribute], "small", wrap=True)
        return frame(
            column(label(name, "strong"), assigner, counter, uses, STRETCH, gap=6, margin=10),
            "card",
        )

    def _start_method(self) -> None:
        if self.method.value() is AttributeMethod.BLOCK:
            self._set(Scores(*creation.BLOCK))
        elif self.method.value() is AttributeMethod.ROLLING:
            self._set(creation.rolled_scores(self._draft.workspace.roller))
        else:
            self._set(Scores())

    def _change(self, field: Field, attribute: str, value: Any) -> None:
        if attribute == "level":
            self._draft.change("Level", lambda s: creation.starting_at(s.creature, value, s.rules))
        else:
            self._draft.set(attribute, attribute, value)

    def _set(self, scores: Scores) -> None:
        self._draft.set("Attributes", "scores", scores)

    def _refresh(self) -> None:
        scores, method = self._draft.creature.scores, self.method.value()
        self._fields.show(self._draft.creature)
        buying = method is AttributeMethod.POINT_BUY
        for attribute in Attribute:
            assigner, counter = self._assigners[attribute], self._counters[attribute]
            assigner.set_values(sorted(set(astuple(scores)), reverse=True))
            for field, shown in ((assigner, not buying), (counter, buying)):
                field.show_value(scores[attribute])
                field.setVisible(shown)
        self._roll.setVisible(method is AttributeMethod.ROLLING)
        left = creation.points_left(scores, self._draft.stats.rules)
        swap = "Choosing a score swaps it with the Attribute that has it."
        if buying:
            state = (
                f"{left} of {creation.POINT_BUDGET} points left"
                if left >= 0
                else f"{-left} over the budget of {creation.POINT_BUDGET} points"
            )
            advice = f"{state}. The price of each score is a house rule."
        elif method is AttributeMethod.ROLLING:
            advice = f"Each is {creation.ROLLED_SCORE}. Keep them in order, or assign them. {swap}"
        else:
            advice = f"Assign {', '.join(map(str, creation.BLOCK))}. {swap}"
        self._advice.setText(advice)
        styled(self._advice, "warning" if buying and left < 0 else "muted")
