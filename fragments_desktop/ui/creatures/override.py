"""The GM's word on a statistic: giving it, and the list of those given."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QWidget

from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.rules.breakdown import Breakdown
from fragments_desktop.rules.creature import Override
from fragments_desktop.rules.holdings import with_override
from fragments_desktop.ui.creatures.section import Rows, Section
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import button, column, frame, icon_button, label, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import LineField, NumberField
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.working import working_html


def set_override(
    subject: Subject, statistic: str, value: int | None = None, reason: str = ""
) -> None:
    what = f"{'Remove the override of' if value is None else 'Override'} {statistic}"
    subject.change(what, lambda s: with_override(s.creature, statistic, value, reason), statistic)


class OverrideDialog(Dialog):
    def __init__(self, parent: QWidget, subject: Subject, number: Breakdown) -> None:
        super().__init__(parent.window(), f"Override {number.name}", "Override")
        self._subject = subject
        self._statistic = number.name
        working = label(working_html(number))
        working.setTextFormat(Qt.TextFormat.RichText)
        working.setMaximumWidth(scaled(640))
        self._value = NumberField("Value", -MAX_POINTS, MAX_POINTS)
        self._value.show_value(number.total)
        self._reason = LineField("Reason", "Shown in the working")
        form = QFormLayout()
        form.addRow("&Value", self._value)
        form.addRow("&Reason", self._reason)
        for override in subject.creature.overrides:
            if override.statistic == number.name:
                self._reason.show_value(override.reason)
                remove = button("Remove override", self._remove)
                self.buttons.addButton(remove, QDialogButtonBox.ButtonRole.ResetRole)
        self.set_body(column(frame(column(working, margin=10), "card"), form, gap=12), scaled(380))
        self._value.setFocus()
        self._value.selectAll()

    def confirm(self) -> None:
        self._value.commit()
        set_override(
            self._subject, self._statistic, self._value.value(), self._reason.text().strip()
        )

    def _remove(self) -> None:
        set_override(self._subject, self._statistic)
        self.reject()


class _OverrideRow(QWidget):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self._statistic = ""
        self._name, self._reason = ElidedLabel("strong"), ElidedLabel("muted")
        self._remove = icon_button("x", "", lambda: set_override(subject, self._statistic))
        self.setLayout(row(self._name, (self._reason, 1), self._remove))

    def show_override(self, override: Override) -> None:
        self._statistic = override.statistic
        self._name.show_text(f"{override.statistic} {override.value}")
        self._reason.show_text(override.reason)
        self._remove.setAccessibleName(f"Remove the override of {override.statistic}")


class OverridesSection(Section):
    """An override outlives its number, as when a weapon is put away, so all are listed here."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "GM overrides")
        self._rows = Rows(lambda: _OverrideRow(subject))
        self.set_body(self._rows.layout)

    def refresh(self) -> None:
        overrides = self.subject.creature.overrides
        for each, override in self._rows.showing(overrides):
            each.show_override(override)
        self.setVisible(bool(overrides))
