"""Rolling a Check from the sheet, with the circumstances that bear on it."""

from fragments_desktop.rules.circumstances import check_in, circumstances
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, label
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.ticks import CircumstanceTicks
from fragments_desktop.ui.workspace import RollRequest


def roll_check(subject: Subject, name: str) -> None:
    if offered := circumstances(subject.stats, name):
        _CircumstanceDialog(subject, name, offered).open()
    else:
        _roll(subject, name, [])


def _roll(subject: Subject, name: str, ticked: list[str]) -> None:
    check = check_in(subject.stats, name, ticked)
    subject.workspace.roll_requested.emit(RollRequest(subject.creature.name, check, tuple(ticked)))


class _CircumstanceDialog(Dialog):
    def __init__(self, subject: Subject, name: str, offered: dict[str, list[str]]) -> None:
        super().__init__(subject.workspace.window, f"Roll {name}", "Roll")
        self._subject, self._name = subject, name
        self._ticks = CircumstanceTicks()
        self._result = label(look="muted", wrap=True)
        body = column(label("Tick what holds for this roll."), self._ticks, self._result)
        self.set_body(body, scaled(420))
        self._ticks.show_circumstances(offered)
        self._ticks.changed.connect(self._show_check)
        self._show_check()
        self.resize(self.width(), self.sizeHint().height())
        self._ticks.take_focus()

    def confirm(self) -> None:
        _roll(self._subject, self._name, self._ticks.ticked())

    def _show_check(self) -> None:
        check = check_in(self._subject.stats, self._name, self._ticks.ticked())
        self._result.setText(", ".join((f"d20{check.bonus.total:+}", *check.advantage_words)))
