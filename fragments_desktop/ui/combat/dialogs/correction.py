"""Changes a result in the log, and shows what would follow before it does."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QRadioButton

from fragments_desktop.campaign.corrections import (
    Changeable,
    consequences,
    corrected,
    is_healing,
    is_recent,
)
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.engine.events import Attacked, Event, Recharged, Result, TableRolled
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.dice import Roller
from fragments_desktop.rules.usage import RECHARGE_DIE
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import STRETCH, column, frame, label, row, scrolling
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.labels import Message

_OUTCOMES = {Outcome.FAILURE: "&Miss", Outcome.SUCCESS: "&Hit", Outcome.CRITICAL: "&Critical"}


class CorrectionDialog(Dialog):
    def __init__(self, desk: Desk, event: Changeable) -> None:
        super().__init__(desk.workspace.window, "Change the Result", "Change")
        self._desk, self._event = desk, event
        self._fight = desk.with_new_entries
        self._faces: dict[int, list[int]] = defaultdict(list)
        self._outcome: Outcome | None = None
        self._typed: int | None = None  # Until the GM types an amount, the dice give it.

        self._amount = NumberField(
            _amount_name(event), 0, MAX_POINTS, digits=4, value=event.amount, live=True
        )
        self._amount.edited.connect(self._type)
        fields = row(captioned(self._amount), STRETCH, gap=20)
        self._outcomes: dict[Outcome, QRadioButton] = {}
        if isinstance(event, Attacked):
            for outcome, text in _OUTCOMES.items():
                self._outcomes[outcome] = QRadioButton(text)
                self._outcomes[outcome].clicked.connect(partial(self._call, outcome))
            choices = frame(row(*self._outcomes.values(), gap=12))
            choices.setMinimumHeight(self._amount.sizeHint().height())
            fields.insertWidget(0, captioned(choices, "Outcome"))

        self._follows, self._undone = label(wrap=True), Message("muted")
        self._older = Message("warning")
        preview = column(self._follows, self._undone, self._older, STRETCH, margin=10)
        line = line_of(self._fight, event)
        body = column(
            label(line.text, "strong", wrap=True),
            label(line.working, "muted", wrap=True),
            fields,
            label("What follows", "caption"),
            (frame(column(scrolling(frame(preview))), "card"), 1),
        )
        self.set_body(body, scaled(480), scaled(400), focus=self._amount)
        self._preview()

    def confirm(self) -> None:
        self._desk.apply("Change a result", lambda _: self._changed())

    def _changed(self) -> Fight:
        event, outcome = self._event, self._outcome
        same = not isinstance(event, Attacked) or outcome in (None, event.outcome)
        if same and self._typed in (None, event.amount):
            return self._desk.fight
        return corrected(self._fight, event, self._same_dice(), outcome, self._typed)

    def _same_dice(self) -> Roller:
        """A die that a change calls for is rolled once, however often the GM tries another."""
        taken: Counter[int] = Counter()

        def roll(sides: int) -> int:
            faces = self._faces[sides]
            if taken[sides] == len(faces):
                faces.append(self._desk.workspace.roller(sides))
            taken[sides] += 1
            return faces[taken[sides] - 1]

        return roll

    def _call(self, outcome: Outcome) -> None:
        self._outcome, self._typed = outcome, None
        self._preview()

    def _type(self, amount: int) -> None:
        self._typed = amount
        self._preview()

    def _preview(self) -> None:
        before, event = self._fight, self._event
        self.problem.say("")
        older = consequences(before, event, self._outcome, self._typed)
        self._older.say("" if is_recent(before, event) else " ".join(older))
        try:
            after = self._changed()
        except InputError as error:
            self._follows.setText(str(error))
            self._undone.hide()
            return
        new, old = _only_in(after, before), _only_in(before, after)
        now = next((each for each in new if _is_same(each, event)), event)
        if isinstance(now, Attacked):
            self._outcomes[now.outcome].setChecked(True)
        if self._typed is None and isinstance(now, Result):
            self._amount.show_value(now.amount)
        lines = [line_of(after, each).text for each in new]
        undone = [line_of(before, each).text for each in old if not _is_same(each, event)]
        # A later event that only moved in the log is neither new nor undone.
        follows = [*(Counter(lines) - Counter(undone)).elements(), *_hp_changes(before, after)]
        undone = list((Counter(undone) - Counter(lines)).elements())
        self._follows.setText("\n".join(follows) or "Nothing is changed yet.")
        self._undone.say("\n".join(f"Taken back: {text}" for text in undone))


def _amount_name(event: Changeable) -> str:
    if isinstance(event, TableRolled | Recharged):
        return f"d{event.sides if isinstance(event, TableRolled) else RECHARGE_DIE}"
    return "HP regained" if is_healing(event) else "HP lost"


def _only_in(fight: Fight, other: Fight) -> Sequence[Event]:
    known = set(other.log)
    return [event for event in fight.log if event not in known]


def _is_same(event: Event, result: Changeable) -> bool:
    """Playing a command again may give its events other ids."""
    return isinstance(event, Result) and (event.key or event.id) == (result.key or result.id)


def _hp_changes(before: Fight, after: Fight) -> list[str]:
    was = {each.id: each.hp for each in before.combatants}
    changed = (each for each in after.combatants if was.get(each.id, each.hp) != each.hp)
    return [f"{each.name}: HP {was[each.id]} → {each.hp}" for each in changed]
