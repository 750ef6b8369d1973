"""The tray's four ways to roll. Each shows the exact odds before the dice fall."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.rules import table_rolls
from fragments_desktop.rules.checks import Check, CheckOdds
from fragments_desktop.rules.dice import Dice, parse_dice
from fragments_desktop.rules.table_rolls import Rolled
from fragments_desktop.ui.dice.choosers import CheckChooser, Who, live_number
from fragments_desktop.ui.dice.odds_chart import OddsChart
from fragments_desktop.ui.widgets.basics import button, column, label, row
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.labels import Message
from fragments_desktop.ui.widgets.notation_field import NotationField
from fragments_desktop.ui.workspace import Workspace

_MOST_PCS = 50
_USUAL_DC = 15


def percent(chance: Fraction) -> str:
    """Never says 0% or 100% of what can still happen."""
    if 0 < chance < Fraction(1, 1000) or Fraction(999, 1000) < chance < 1:
        return "under 0.1%" if chance < Fraction(1, 2) else "over 99.9%"
    return f"{round(float(chance) * 100, 1):g}%"


def _odds_text(odds: CheckOdds) -> str:
    return f"{percent(odds.success)} to succeed, {percent(odds.critical)} critical"


class Page(QWidget):
    """Enter rolls, wherever the focus is."""

    rolled = Signal(list)
    first_field: QWidget

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.odds = Message("muted")
        self.roll_button = button("Roll", self.roll, look="primary")

    def refresh(self) -> None:
        """Follows the campaign."""
        raise NotImplementedError

    def results(self) -> list[Rolled]:
        raise NotImplementedError

    def roll(self) -> None:
        self.workspace.attempt(lambda: self.rolled.emit(self.results()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.roll()
        else:
            super().keyPressEvent(event)


class DicePage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._who = Who("Whose Level and Attributes", workspace)
        self._who.setToolTip("Whose Level and Attributes the dice use")
        self._dice = NotationField("Dice to roll", self._parse, "2d6 + Level")
        self._dice.setText("2d6")
        self._target = live_number("At least", 0, "At least ")
        self._target.setSpecialValueText("No target")
        self._chart = OddsChart()
        quick = [
            button(f"d{n}", partial(self._roll_one, n), look="chip") for n in (4, 6, 8, 10, 12, 20)
        ]
        entry = row((self._dice, 1), self.roll_button, gap=6)
        options = row((self._who, 1), (self._target, 1), gap=6)
        self.setLayout(
            column(
                row(*quick, gap=0),
                entry,
                self._dice.problem,
                options,
                self._chart,
                self.odds,
                gap=6,
            )
        )
        self.first_field = self._dice
        for signal in (self._dice.textChanged, self._who.edited, self._target.edited):
            signal.connect(self._show_odds)

    def refresh(self) -> None:
        self._who.refresh()
        self._show_odds()

    def results(self) -> list[Rolled]:
        self._dice.selectAll()
        title = str(parse_dice(self._dice.text()))
        return [table_rolls.roll_dice(self._dice.value(), self.workspace.roller, title)]

    def _parse(self, text: str) -> Dice:
        dice, stats = parse_dice(text), self._who.stats()
        if dice.variables and not stats:
            raise InputError(f"Choose below whose {dice.variables[0][1]} to use.")
        return dice.resolved(stats.variables) if stats else dice

    def _roll_one(self, sides: int) -> None:
        self.rolled.emit([table_rolls.roll_dice(parse_dice(f"d{sides}"), self.workspace.roller)])

    def _show_odds(self) -> None:
        odds = None if self._dice.check() else self._dice.value().distribution()
        target = self._target.value() or None
        self._chart.show_odds(odds, target)
        self.odds.say(
            f"{percent(odds.at_least(target))} for {target} or more" if odds and target else ""
        )


class CheckPage(Page):
    def __init__(self, workspace: Workspace, *, party: bool = False) -> None:
        """With `party`, every PC makes the Check."""
        super().__init__(workspace)
        self._party = party
        self._chooser = CheckChooser(workspace, who=not party)
        self._dc = live_number("DC", -MAX_MODIFIER, "DC ", _USUAL_DC)
        self.setLayout(
            column(
                self._chooser, row((self._dc, 1), (self.roll_button, 1), gap=6), self.odds, gap=6
            )
        )
        self.first_field = self._chooser.skill if party else self._chooser.who
        self._chooser.changed.connect(self._show_odds)
        self._dc.edited.connect(self._show_odds)

    def refresh(self) -> None:
        self._chooser.refresh()
        self._show_odds()

    def results(self) -> list[Rolled]:
        roller, dc = self.workspace.roller, self._dc.value()
        if not (checks := self._checks()):
            raise InputError("The campaign has no living PC.")
        return [table_rolls.roll_check(title, check, roller, dc) for title, check in checks]

    def _checks(self) -> list[tuple[str, Check]]:
        if not self._party:
            return [self._chooser.chosen()]
        campaign = self.workspace.campaign
        living = [pc for pc in campaign.party if not pc.dead][:_MOST_PCS]
        return self._chooser.checks([campaign.statistics(pc) for pc in living])

    def _show_odds(self) -> None:
        dc = self._dc.value()
        lines = [
            f"{title} {check.bonus.total:+}, {percent(check.odds(dc).success)}"
            if self._party
            else f"d20{check.bonus.total:+}: {_odds_text(check.odds(dc))}"
            for title, check in self._checks()[:8]
        ]
        self.odds.say("\n".join(lines) or "Add PCs on the Creatures screen first.")


class OpposedPage(Page):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._sides = (CheckChooser(workspace, "Initiator: "), CheckChooser(workspace, "Other: "))
        first, second = self._sides
        self.setLayout(
            column(
                label("Initiator, who wins ties", "caption"),
                first,
                label("Against", "caption"),
                second,
                self.roll_button,
                self.odds,
                gap=6,
            )
        )
        self.first_field = first.who
        for side in self._sides:
            side.changed.connect(self._show_odds)

    def refresh(self) -> None:
        for side in self._sides:
            side.refresh()
        self._show_odds()

    def results(self) -> list[Rolled]:
        (title, check), (other_title, other) = (side.chosen() for side in self._sides)
        return [
            table_rolls.roll_opposed(
                "Opposed Check"
                if title == other_title == "Check"
                else f"{title} against {other_title}",
                check,
                other,
                self.workspace.roller,
            )
        ]

    def _show_odds(self) -> None:
        (_, check), (_, other) = (side.chosen() for side in self._sides)
        self.odds.say(_odds_text(check.opposed_odds(other)))
