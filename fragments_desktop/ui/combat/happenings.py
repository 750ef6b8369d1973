"""The dialogs for a marker, a countdown, a hazard, Delay and Ready."""

from collections.abc import Sequence

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from fragments_desktop.campaign import hazards
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_NAME, MAX_NOTATION
from fragments_desktop.common.words import listed
from fragments_desktop.engine import commands as c
from fragments_desktop.engine import waiting
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.unit import Unit
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import STRETCH, column, label, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice, NumberField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.limited_line import LimitedLine


class _Happening(Dialog):
    def __init__(self, desk: Desk, title: str, action: str) -> None:
        super().__init__(desk.workspace.window, title, action)
        self.desk = desk

    def lay_out(
        self, first: QWidget, *rest: QWidget | QLayout, typed: str, width: int = 420
    ) -> None:
        """`typed` does the same on the typed line."""
        advice = label(f"Or type it under the order: {typed}", "small", wrap=True)
        self.set_body(column(captioned(first), *rest, advice), scaled(width))
        first.setFocus()


class MarkerDialog(_Happening):
    def __init__(self, desk: Desk, chosen: Sequence[Combatant]) -> None:
        super().__init__(desk, "Marker", "Mark")
        self._ids = tuple(each.id for each in chosen)
        self._names = listed([each.name[:40] for each in chosen], most=2)
        self.text, self.shown = _line(f"Marker on {self._names}", "has the key"), _shown()
        self.lay_out(self.text, self.shown, typed="mark has the key")

    def confirm(self) -> None:
        command = c.Mark(self._ids, _required(self.text), self.shown.isChecked())
        self.desk.play(f"Mark {self._names}", command)


class CountdownDialog(_Happening):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Countdown", "Start")
        self.text = _line("What happens", "roof falls")
        self.rounds, self.shown = _number("In how many Rounds", 1, 3), _shown()
        rounds = row(captioned(self.rounds), STRETCH)
        self.lay_out(self.text, rounds, self.shown, typed="roof falls in 3 Rounds")

    def confirm(self) -> None:
        command = c.SetCountdown(_required(self.text), self.rounds.value(), self.shown.isChecked())
        self.desk.play("Start a countdown", command)


class HazardDialog(_Happening):
    def __init__(self, desk: Desk, beside: Combatant | None) -> None:
        super().__init__(desk, "Hazard", "Add")
        self._near, now = beside.place if beside else None, max(desk.fight.round, 1)
        self.text = _line("Its name, and what it does on its Turn", hazards.EXAMPLE, MAX_NOTATION)
        self.initiative = _number("Initiative", -MAX_MODIFIER, hazards.INITIATIVE)
        self.arrives, self.shown = _number("From Round", min(now, MAX_MODIFIER), now), _shown()
        numbers = row(captioned(self.initiative), captioned(self.arrives), STRETCH)
        self.lay_out(self.text, numbers, self.shown, typed=f"hazard {hazards.EXAMPLE}", width=520)

    def confirm(self) -> None:
        hazard = hazards.hazard_of(
            self.desk.fight,
            self.text.text(),
            self.initiative.value(),
            self.shown.isChecked(),
            self.arrives.value(),
        )
        self.desk.play(f"Add {hazard.name}", c.Join((hazard,), self._near))


class DelayDialog(_Happening):
    def __init__(self, desk: Desk, actor: Unit) -> None:
        later = waiting.could_wait_for(desk.fight.battle, actor)
        super().__init__(desk, "Delay", "Delay")
        self._actor = actor
        self.after = Choice(f"{actor.name[:40]} acts after", later, lambda unit: unit.name[:60])
        rule = label("It keeps the new place in the order (a starter rule).", "muted", wrap=True)
        self.lay_out(self.after, rule, typed=f"delay after {later[0].name[:40]}")

    def confirm(self) -> None:
        self.desk.play(f"{self._actor.name} Delays", c.Delay(self._actor.id, self.after.value().id))


class ReadyDialog(_Happening):
    def __init__(self, desk: Desk, actor: Unit) -> None:
        waiting.check_ready(desk.fight.battle, actor)
        super().__init__(desk, "Ready an Action", "Ready")
        self._actor = actor
        self.text = _line(f"{actor.name[:40]} is Ready", "when the door opens", MAX_NAME // 2)
        rule = label(
            "It takes an Action now, and a Reaction then (a starter rule).", "muted", wrap=True
        )
        self.lay_out(self.text, rule, typed="ready when the door opens")

    def confirm(self) -> None:
        self.desk.play(f"{self._actor.name} Readies", c.Ready(self._actor.id, self.text.text()))


def _line(name: str, example: str, most: int = MAX_NAME) -> LimitedLine:
    line = LimitedLine(most=most)
    line.setAccessibleName(name)
    line.setPlaceholderText(example)
    return line


def _number(name: str, least: int, value: int) -> NumberField:
    field = NumberField(name, least, MAX_MODIFIER, digits=3)
    field.setValue(value)
    return field


def _shown() -> QCheckBox:
    return QCheckBox("&Show it to the players")


def _required(line: LimitedLine) -> str:
    if not line.text().strip():
        raise InputError(f"Write a few words, such as “{line.placeholderText()}”.")
    return line.text()
