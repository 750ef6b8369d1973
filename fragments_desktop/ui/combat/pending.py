"""What the fight is waiting for, under the order: its countdowns, and who is Ready."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import countdown_text
from fragments_desktop.engine.commands import Lift, SetCountdown, StopCountdown
from fragments_desktop.engine.countdowns import running
from fragments_desktop.engine.waiting import readied
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.lasting_row import LastingRow, Lasts
from fragments_desktop.ui.widgets.basics import column, plain_tip
from fragments_desktop.ui.widgets.labels import SteadyLabel

_MOST_ROWS = 4


class Pending(QWidget):
    def __init__(self, desk: Desk, react: Callable[[str], None]) -> None:
        """`react` is given the id of a creature whose moment has come."""
        super().__init__()
        self._desk, self._react = desk, react
        self.rows = [LastingRow() for _ in range(_MOST_ROWS)]
        self._more = SteadyLabel("small")
        self.setLayout(column(*self.rows, self._more, gap=0, margin=(6, 4, 0, 4)))
        self.hide()

    def show_fight(self, fight: Fight) -> None:
        items, play = [], self._desk.try_play
        for each, left in running(fight, fight.round):
            text = countdown_text(each.id, left) + " (secret)" * (not each.shown)
            verb = "Hide" if each.shown else "Show"
            flip = partial(play, f"{verb} a countdown", SetCountdown(each.id, left, not each.shown))
            stop = partial(play, "Stop a countdown", StopCountdown(each.id))
            items.append(Lasts(text, text, text, stop, verb, flip))
        for unit in fight.battle.units:
            if unit.up and unit.id != fight.turn and (held := readied(unit)):
                end = partial(play, "End Ready", Lift((unit.id,), applied=held))
                act = partial(self._react, unit.id)
                text = f"{unit.name} is {held.marker}"
                items.append(Lasts(text, text, text, end, "Act now", act))
        for index, line in enumerate(self.rows):
            line.show_item(items[index] if index < len(items) else None)
        rest = [item.text for item in items[_MOST_ROWS:]]
        self._more.setText(f"And {len(rest)} more")
        self._more.setToolTip(plain_tip("\n".join(rest[:20])))
        self._more.setVisible(bool(rest))
        self.setVisible(bool(items))
