"""A creature's finished attacks, and the attacks and effects that are its own."""

from PySide6.QtWidgets import QFormLayout, QWidget

from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.notation_text import protection_text
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.ui.creatures.figure import Figure
from fragments_desktop.ui.creatures.section import Rows, Section
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.creatures.using import uses_text
from fragments_desktop.ui.editors.notation_editors import AttacksEditor, EffectsEditor
from fragments_desktop.ui.theme import keep_width
from fragments_desktop.ui.widgets.basics import column, label, plain_tip, row, rule
from fragments_desktop.ui.widgets.labels import ElidedLabel


class _AttackRow(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._subject = subject
        self._name = ElidedLabel("strong")
        keep_width(self._name, 140)
        self.bonus = Figure(subject, size="heading")
        self.damage = Figure(subject, size="heading")
        self._details = ElidedLabel("muted")
        self.setLayout(row(self._name, self.bonus, self.damage, (self._details, 1)))

    def show_attack(self, ready: ReadyAbility) -> None:
        attack, left = ready.attack, uses_text(self._subject, ready)
        assert attack
        details = " · ".join(filter(None, (left, attack.range_text, *attack.riders)))
        self._name.show_text(attack.name)
        self._details.show_text(details)
        self.setToolTip(plain_tip(f"{attack.name}: {details}"))
        self.bonus.show_attack(ready, attack.check.bonus, f"{attack.check.bonus.total:+}")
        self.damage.setVisible(bool(attack.damage))
        if attack.damage:
            self.damage.show_attack(ready, attack.damage[0].bonus, attack.damage_text)


class AttacksSection(Section):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Attacks")
        self._rows = Rows(lambda: _AttackRow(subject), column(gap=0))
        self._protections = label(look="strong", wrap=True)
        self._attacks = AttacksEditor(self._vocabulary)
        self._effects = EffectsEditor(self._vocabulary)
        self._attacks.edited.connect(lambda value: subject.set("attacks", "attacks", value))
        self._effects.edited.connect(lambda value: subject.set("effects", "effects", value))
        self._form = QFormLayout()
        self._form.setVerticalSpacing(6)
        self._form.addRow(label("Protections", "muted"), self._protections)
        self._form.addRow(label("Own attacks", "muted"), self._attacks)
        self._form.addRow(label("Own effects", "muted"), self._effects)
        self.set_body(self._rows.layout, rule(), self._form)
        self.parts = {"attacks": self._attacks, "effects": self._effects}

    def refresh(self) -> None:
        stats, fresh = self.subject.stats, self.subject.is_new
        self.remark.setText("" if stats.attacks else "Equip a weapon, or type an attack below.")
        shown = list(self._rows.showing(self.subject.abilities[: len(stats.attacks)]))
        for each, ready in shown:
            each.show_attack(ready)
        _line_up([each.bonus for each, _ in shown])
        _line_up([each.damage for each, _ in shown if not each.damage.isHidden()])
        protections = stats.protections.effects
        self._protections.setText(" · ".join(map(protection_text, protections)))
        if self._form.isRowVisible(0) != bool(protections):
            self._form.setRowVisible(0, bool(protections))
        self._attacks.show_value(stats.creature.attacks, another=fresh)
        self._effects.show_value(stats.creature.effects, another=fresh)

    def _vocabulary(self) -> Vocabulary:
        return self.subject.stats.library.vocabulary


def _line_up(figures: list[Figure]) -> None:
    widest = max((figure.sizeHint().width() for figure in figures), default=0)
    for figure in figures:
        figure.setMinimumWidth(widest)
