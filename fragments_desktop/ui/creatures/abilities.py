"""A creature's finished abilities, from all its sources, and those that are its own."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from fragments_desktop.rules.ability_text import ready_ability_body
from fragments_desktop.rules.ready_ability import FOCUS, STAND_UP, ReadyAbility
from fragments_desktop.ui.creatures.section import Rows, Section
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.creatures.using import UseButton, is_usable, uses_text
from fragments_desktop.ui.editors.notation_editors import AbilitiesEditor
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import button, column, label, row, rule, yielding
from fragments_desktop.ui.widgets.labels import ElidedLabel


class _AbilityRow(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._name = ElidedLabel("strong")
        keep_width(self._name, 140)
        self._body = yielding(label(wrap=True))
        self._source = ElidedLabel("small")
        self._source.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._source.setMaximumWidth(self._name.maximumWidth())
        self._left = label(look="strong")
        self._use = UseButton(subject)
        self.setLayout(row(self._name, (self._body, 1), self._source, self._left, self._use))
        self.setMinimumHeight(self._use.sizeHint().height())

    def show_ability(self, ready: ReadyAbility) -> None:
        entry = ready.entry
        self._name.show_text(ready.name)
        self._body.setText(ready_ability_body(ready, self._subject.stats))
        source = entry.noun if entry and entry.name == ready.name else entry.name if entry else ""
        self._source.show_text(source)
        self._left.setText(uses_text(self._subject, ready))
        self._left.setVisible(bool(self._left.text()))
        self._use.show_uses([ready] * is_usable(ready), ready.name)


class AbilitiesSection(Section):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Abilities")
        self._rows = Rows(lambda: _AbilityRow(subject), column(gap=0))
        self._rule = rule()
        self._own = AbilitiesEditor(lambda: subject.stats.library.vocabulary)
        self._own.edited.connect(lambda value: subject.set("abilities", "abilities", value))
        self._restore = button("Restore uses", self._restore_uses, look="link")
        form = QFormLayout()
        form.addRow(label("Own abilities", "muted"), self._own)
        self.set_body(self._rows.layout, self._rule, form, tools=[self._restore])
        self.parts = {"abilities": self}

    def refresh(self) -> None:
        subject = self.subject
        listed = [
            ready
            for ready in subject.abilities[len(subject.stats.attacks) :]
            if ready.id not in (FOCUS, STAND_UP) and (ready.ability.steps or ready.ability.limit)
        ]
        for each, ready in self._rows.showing(listed):
            each.show_ability(ready)
        self._rule.setVisible(bool(listed))
        self._restore.setVisible(bool(subject.creature.spent))
        self._own.show_value(subject.creature.abilities, another=subject.is_new)

    def _restore_uses(self) -> None:
        self.subject.change("Restore uses", lambda s: replace(s.creature, spent=()), "abilities")
