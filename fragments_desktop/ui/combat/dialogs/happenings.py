"""The dialogs for a marker, a countdown, a hazard, Delay and Ready."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign import hazards
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_NAME, MAX_NOTATION
from fragments_desktop.common.words import listed
from fragments_desktop.engine import commands as c
from fragments_desktop.engine import waiting
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.unit import Unit
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.widgets.basics import STRETCH, label
from fragments_desktop.ui.widgets.dialogs import FormDialog, ask_text
from fragments_desktop.ui.widgets.fields import CheckField, Choice, LineField, NumberField
from fragments_desktop.ui.widgets.forms import form

_SHOWN = "&Show it to the players"


def ask_marker(desk: Desk, chosen: Sequence[Combatant]) -> None:
    ids, names = tuple(e.id for e in chosen), listed([e.name[:40] for e in chosen], most=2)
    text, shown = LineField(f"Marker on {names}", "has the key"), CheckField(_SHOWN)

    def mark() -> None:
        desk.play(f"Mark {names}", c.Mark(ids, _required(text), shown.value()))

    lines = (text, shown, _typed("mark has the key"))
    FormDialog(desk.workspace.window, "Marker", "Mark", *lines, then=mark).open()


def ask_countdown(desk: Desk) -> None:
    text, shown = LineField("What happens", "roof falls"), CheckField(_SHOWN)
    rounds = _number("In how many Rounds", 1, 3)

    def start() -> None:
        command = c.SetCountdown(_required(text), rounds.value(), shown.value())
        desk.play("Start a countdown", command)

    lines = (text, form([rounds, STRETCH]), shown, _typed("roof falls in 3 Rounds"))
    FormDialog(desk.workspace.window, "Countdown", "Start", *lines, then=start).open()


def ask_hazard(desk: Desk, beside: Combatant | None) -> None:
    text = LineField("Its name, and what it does on its Turn", hazards.EXAMPLE, most=MAX_NOTATION)
    initiative = _number("Initiative", -MAX_MODIFIER, hazards.INITIATIVE)
    now, shown = max(desk.fight.round, 1), CheckField(_SHOWN)
    arrives = _number("From Round", min(now, MAX_MODIFIER), now)

    def add() -> None:
        hazard = hazards.hazard_of(
            desk.fight, text.value(), initiative.value(), shown.value(), arrives.value()
        )
        desk.play(f"Add {hazard.name}", c.Join((hazard,), beside.place if beside else None))

    lines = (text, form([initiative, arrives, STRETCH]), shown, _typed(f"hazard {hazards.EXAMPLE}"))
    FormDialog(desk.workspace.window, "Hazard", "Add", *lines, then=add, width=520).open()


def ask_delay(desk: Desk, actor: Unit) -> None:
    later = waiting.could_wait_for(desk.fight.battle, actor)
    after = Choice(f"{actor.name[:40]} acts after", later, lambda unit: unit.name[:60])
    rule = label("It keeps the new place in the order (a starter rule).", "muted", wrap=True)

    def delay() -> None:
        desk.play(f"{actor.name} Delays", c.Delay(actor.id, after.value().id))

    lines = (after, rule, _typed(f"delay after {later[0].name[:40]}"))
    FormDialog(desk.workspace.window, "Delay", "Delay", *lines, then=delay).open()


def ask_ready(desk: Desk, actor: Unit) -> None:
    waiting.check_ready(desk.fight.battle, actor)
    ask_text(
        desk.workspace.window,
        "Ready an Action",
        "Ready",
        LineField(f"{actor.name[:40]} is Ready", "when the door opens", most=MAX_NAME // 2),
        label("It takes an Action now, and a Reaction then (a starter rule).", "muted", wrap=True),
        _typed("ready when the door opens"),
        then=lambda text: desk.play(f"{actor.name} Readies", c.Ready(actor.id, text)),
    )


def _typed(line: str) -> QWidget:
    return label(f"The typed line does it too: {line}", "small", wrap=True)


def _number(name: str, least: int, value: int) -> NumberField:
    return NumberField(name, least, MAX_MODIFIER, digits=3, value=value)


def _required(line: LineField) -> str:
    if not line.value():
        raise InputError(f"Write a few words, such as “{line.placeholderText()}”.")
    return line.value()
