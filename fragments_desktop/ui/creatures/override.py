"""The GM's word on a statistic: giving it, and the list of those given."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.rules.breakdown import Breakdown, NumberKey
from fragments_desktop.rules.creature import Override
from fragments_desktop.rules.overrides import named_overrides, with_override
from fragments_desktop.ui.creatures.section import Rows, Section
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    column,
    icon_button,
    label,
    on_card,
    row,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import LineField, NumberField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.working import working_html


def set_override(
    subject: Subject, name: str, key: NumberKey, value: int | None = None, reason: str = ""
) -> None:
    what = f"{'Remove the override of' if value is None else 'Override'} {name}"
    subject.change(what, lambda s: with_override(s.creature, key, value, reason), name)


class OverrideDialog(Dialog):
    def __init__(self, parent: QWidget, subject: Subject, number: Breakdown) -> None:
        super().__init__(parent.window(), f"Override {number.name}", "Override")
        self._subject = subject
        self._number = (number.name, number.key)
        working = label(working_html(number))
        working.setTextFormat(Qt.TextFormat.RichText)
        working.setMaximumWidth(scaled(640))
        self._value = NumberField("Value", -MAX_POINTS, MAX_POINTS, digits=6, value=number.total)
        self._reason = LineField("Reason", "For you alone; it stays off the player’s sheet")
        for override in subject.creature.overrides:
            if override.key == number.key:
                self._reason.show_value(override.reason)
                self.add_button("Remove override", self._remove)
        fields = row(captioned(self._value, "&Value"), (captioned(self._reason, "&Reason"), 1))
        body = column(on_card(working, margin=10), fields, gap=12)
        self.set_body(body, scaled(480), focus=self._value)

    def confirm(self) -> None:
        set_override(self._subject, *self._number, self._value.value(), self._reason.value())

    def _remove(self) -> None:
        set_override(self._subject, *self._number)
        self.reject()


class _OverrideRow(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._number: tuple[str, NumberKey]
        self._name, self._reason = ElidedLabel("strong"), ElidedLabel("muted")
        self._remove = icon_button("x", "", lambda: set_override(subject, *self._number))
        self.setLayout(row(self._name, (self._reason, 1), self._remove))

    def show_override(self, override: Override, name: str) -> None:
        self._number = (name, override.key)
        self._name.show_text(f"{name} {override.value}")
        self._reason.show_text(override.reason)
        self._remove.setAccessibleName(f"Remove the override of {name}")


class OverridesSection(Section):
    """An override outlives its number, as when a weapon is put away, so all are listed here."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "GM overrides")
        self._rows = Rows(lambda: _OverrideRow(subject))
        self.set_body(self._rows.layout)

    def refresh(self) -> None:
        overrides = named_overrides(self.subject.creature, self.subject.stats.library)
        for each, override in self._rows.showing(overrides):
            each.show_override(*override)
        self.setVisible(bool(overrides))
