"""The line above the fight: the Round, who is next, and the buttons for the fight as a whole."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import outdated
from fragments_desktop.common.words import listed
from fragments_desktop.engine.turns import up_next
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.fields import command_button
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    column,
    icon_button,
    label,
    plain_tip,
    row,
    show_words,
)
from fragments_desktop.ui.widgets.keys import native
from fragments_desktop.ui.widgets.labels import SteadyLabel

_ROOMY = 1_120


class Header(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._workspace = workspace = desk.workspace
        self._compared: object = None
        self._narrow = self._tight = False
        button = partial(command_button, workspace)
        pause = partial(workspace.run, "combat.pause")
        back = icon_button("chevron-left", "Pause, and list all fights", pause)
        self._round = label(look="title")
        self._name, self._next = SteadyLabel("strong"), SteadyLabel("small")
        self.refresh_button = button("Sheets changed: Refresh", "refresh", "link", "triangle-alert")
        players = button("Player view", "player_view", icon="monitor")
        showing = workspace.actions["combat.player_view"]
        players.setCheckable(True)
        players.setChecked(showing.isChecked())
        showing.toggled.connect(players.setChecked)
        self._tools = (
            button("Add", "join", icon="user-plus"),
            button("Forecast", "forecast", icon="chart-column"),
            players,
            button("End…", "end", icon="flag"),
        )
        self._next_turn = button("", "next_turn", "primary")
        names = column(self._name, self._next, gap=0)
        buttons = (self.refresh_button, *self._tools, self._next_turn)
        self.setLayout(row(back, self._round, GAP, (names, 1), *buttons))

    def close_up(self, narrow: bool, tight: bool) -> None:
        self._narrow, self._tight = narrow, tight
        self._show_next_turn()
        # The buttons make way for the warning, or it would squeeze out who is next.
        warned = not self.refresh_button.isHidden() and self.width() < scaled(_ROOMY)
        show_words(self.refresh_button, not narrow)
        for each in self._tools:
            show_words(each, not (narrow or warned))

    def show_fight(self, fight: Fight) -> None:
        self._flag_changes(fight)
        self._round.setText(f"Round {fight.round}" if fight.round else "Get ready")
        self._name.setText(fight.name)
        coming = up_next(fight.battle)
        self._next.setText(f"{'Next' if fight.round else 'First'}: {coming.name}" if coming else "")
        self._next_turn.setAccessibleName("Next Turn" if fight.round else "Begin")
        self._show_next_turn()

    def _show_next_turn(self) -> None:
        go_on = self._next_turn.accessibleName()
        self._next_turn.setText(go_on if self._tight else f"{go_on}   {native('Ctrl+Return')}")

    def _flag_changes(self, fight: Fight) -> None:
        campaign = self._workspace.campaign
        copies = ([each.sheet for each in fight.combatants], fight.library, fight.rules)
        now = (campaign.creatures, campaign.library, campaign.rules, copies)
        if now != self._compared:
            self._compared, changed = now, outdated(campaign, fight)
            self.refresh_button.setVisible(bool(changed))
            self.close_up(self._narrow, self._tight)
            tip = f"Changed since this fight took its copies: {listed(changed, most=6)}."
            self.refresh_button.setToolTip(plain_tip(tip))
