"""The open fight: the order, whoever is acting, the selected creature and the log."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QAbstractButton, QMenu, QPushButton, QWidget

from fragments_desktop.campaign.fight import NO_FIGHT, Fight
from fragments_desktop.campaign.fights import outdated
from fragments_desktop.campaign.links import Target
from fragments_desktop.common.words import listed
from fragments_desktop.engine.turns import up_next
from fragments_desktop.ui.combat.banners import Banners
from fragments_desktop.ui.combat.beside import Beside
from fragments_desktop.ui.combat.body import Body
from fragments_desktop.ui.combat.commands import (
    CREATURE_COMMANDS,
    FIGHT_COMMANDS,
    MAP_COMMANDS,
    MORE_COMMANDS,
)
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.entry_line import EntryLine
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.combat.order_rows import OrderHeading
from fragments_desktop.ui.combat.pending import Pending
from fragments_desktop.ui.combat.selected_card import SelectedCard
from fragments_desktop.ui.combat.turn_card import TurnCard
from fragments_desktop.ui.widgets.basics import (
    GAP,
    MARGIN,
    button,
    column,
    icon_button,
    label,
    plain_tip,
    row,
    show_words,
)
from fragments_desktop.ui.widgets.keys import (
    keys_of,
    native,
    title_of,
)
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.log_view import LogView
from fragments_desktop.ui.widgets.menus import on_right_click, pop_up
from fragments_desktop.ui.widgets.painting import KeyHints
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.writing.reader import OpensBeside

if TYPE_CHECKING:
    from fragments_desktop.ui.combat.on_map.panel import MapPanel

_NAMES = [command[0] for command in (*FIGHT_COMMANDS, *CREATURE_COMMANDS, *MORE_COMMANDS)]
_HINTS = (
    ("↑↓", "Target"),
    ("Q W E", "Abilities"),
    ("0–9", "Damage"),
    ("+", "Heal"),
    ("N", "Next Turn"),
    ("Enter", "Type words"),
    ("C", "Conditions"),
    ("K", "Skill Check"),
    ("D", "Change result"),
    ("M", "Spend Action"),
    ("X", "React"),
    ("A", "Add"),
    ("H", "Hide"),
    ("Del", "Remove"),
    ("L", "Log"),
)
_MAP_HINTS = (*_HINTS[:2], ("Z", "Move"), ("J", "Door"), *_HINTS[2:])


class Tracker(OpensBeside, QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.fight = NO_FIGHT
        self.order = OrderView()
        self.entry = EntryLine(desk, self.order)
        self.turn = TurnCard(desk, self.order)
        self.selected = SelectedCard(desk)
        self.log = LogView()
        self._notes = Beside(desk.workspace)
        self._round, self._name, self._next = (
            label(look="title"),
            SteadyLabel("strong"),
            SteadyLabel("small"),
        )
        self._next_turn = self._button("", "combat.next_turn", look="primary")
        self.refresh_button = self._button(
            "Sheets changed: Refresh", "combat.refresh", "link", "triangle-alert"
        )
        self._compared: object = None
        self.banners = Banners(desk)
        self.pending = Pending(desk, self._react_with)
        self._hints = KeyHints(_HINTS)
        self.map: MapPanel | None = None
        listing = column(
            OrderHeading(self.order, self.order.order),
            (self.order, 1),
            self.pending,
            self.banners,
            gap=0,
        )
        self.body = Body(listing, self.entry, self.turn, self.selected, self.log, self._notes)
        self.body.folded.connect(self._show_details)
        self.body.latest.clicked.connect(partial(desk.workspace.run, "combat.log"))
        self._lay_out()

        actions = desk.workspace.actions
        self.commands = [actions[f"combat.{name}"] for name in _NAMES]
        self.map_commands = [actions[f"combat.{name}"] for name, *_ in MAP_COMMANDS]
        on_right_click(self.order, self._fill_creature_menu)
        more = self.selected.menu_button
        more.clicked.connect(lambda: pop_up(more, self._fill_creature_menu))
        self.order.picked.connect(self._picked)
        self.order.chosen.connect(self.entry.begin)
        self._notes.turned.connect(self.body.set_reading)
        self._order_the_keys()

    def _order_the_keys(self) -> None:
        # A click leaves the keyboard on the order, where the fight's keys work.
        for each in self.findChildren(QAbstractButton):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        follow_layout(self)
        self.turn.initiative.after_in_tab_order = self.entry.field

    def _button(self, text: str, command: str, look: str = "", icon: str = "") -> QPushButton:
        workspace = self.desk.workspace
        action = workspace.actions[command]
        tip = f"{title_of(action)}   {keys_of(action)}".strip()
        return button(text, partial(workspace.run, command), look=look, icon=icon, tip=tip)

    def _lay_out(self) -> None:
        workspace = self.desk.workspace
        back = icon_button(
            "chevron-left", "Pause, and list all fights", partial(workspace.run, "combat.pause")
        )
        players = self._button("Player view", "combat.player_view", icon="monitor")
        showing = workspace.actions["combat.player_view"]
        players.setCheckable(True)
        players.setChecked(showing.isChecked())
        showing.toggled.connect(players.setChecked)
        self._tools = (
            self.refresh_button,
            self._button("Add", "combat.join", icon="user-plus"),
            self._button("Forecast", "combat.forecast", icon="chart-column"),
            players,
            self._button("End…", "combat.end", icon="flag"),
        )
        names = column(self._name, self._next, gap=0)
        header = row(back, self._round, GAP, (names, 1), *self._tools, self._next_turn)
        self.setLayout(
            column(header, (self.body, 1), self._hints, margin=(MARGIN, 10, MARGIN, GAP))
        )

    def make_room(self, cramped: bool) -> None:
        self.body.close_up(cramped)
        for each in self._tools:
            show_words(each, not cramped)

    def _arrange(self, with_map: bool) -> None:
        if with_map and self.map is None:
            # A fight with no map needs none of the drawing.
            from fragments_desktop.ui.combat.on_map.panel import MapPanel

            self.map = MapPanel(self.desk, self.order, self.turn)
            self.map.view.hinted.connect(self._show_hints)
            self.map.view.menu_wanted.connect(self._map_menu)
        self.body.arrange(self.map if with_map else None)
        self.order.close_up(with_map)
        self._order_the_keys()
        self._show_hints()

    def run_on_map(self, name: str) -> None:
        if self.map:
            self.map.run(name)

    def show_fight(self, fight: Fight) -> None:
        before, self.fight = self.fight, fight
        if (fight.scene is None) != (before.scene is None):
            self._arrange(fight.scene is not None)
        if fight.id != before.id:
            self.order.show_fight(NO_FIGHT)
            self.entry.field.clear()
            self.body.tabs.setCurrentIndex(int(bool(fight.notes) and not fight.round))
        elif fight.round and not before.round and not self.body.reading:
            self.body.tabs.setCurrentIndex(0)
        self.order.show_fight(fight)
        self.banners.show_fight(before, fight)
        self.pending.show_fight(fight)
        if (fight.id, fight.round, fight.turn) != (before.id, before.round, before.turn):
            self.turn.react_with("")
            self.aim()
        elif self.turn.needs_new_target(fight):
            self.aim()
        elif closer := self.turn.closed_in_on(before, fight):
            self.order.select([closer.id])
        self.turn.show_fight(fight)
        self.entry.refresh()
        self._show_details()
        self._notes.show_fight(fight)
        self._flag_changes()
        self._round.setText(f"Round {fight.round}" if fight.round else "Get ready")
        self._name.setText(fight.name)
        coming = up_next(fight.battle)
        self._next.setText(f"{'Next' if fight.round else 'First'}: {coming.name}" if coming else "")
        self._next_turn.setText(
            f"{'Next Turn' if fight.round else 'Begin'}   {native('Ctrl+Return')}"
        )
        self._next_turn.setAccessibleName("Next Turn" if fight.round else "Begin")

    def open_beside(self, target: Target, heading: str) -> None:
        self.body.show_notes()
        self._notes.open(target, heading)
        self.order.setFocus()

    def aim(self) -> None:
        """Selects the actor's likely target, and brings the actor into sight."""
        target = self.turn.likely_target(self.fight) or next(iter(self.fight.combatants), None)
        self.order.select([target.id] if target else [])
        if (position := self.order.order.position(self.fight.turn)) is not None:
            self.order.scrollTo(self.order.order.index(position, 0))

    def select(self, ids: Sequence[str]) -> None:
        if any(self.order.order.position(each) is not None for each in ids):
            self.order.pick(ids)

    def take_focus(self) -> None:
        if self.fight.round or not self.turn.initiative.begin():
            self.order.setFocus()

    def hasHeightForWidth(self) -> bool:
        """Or one wrapped label would make the window scroll to every list's preferred height."""
        return False

    def _react_with(self, unit_id: str) -> None:
        self.select([unit_id])
        self.desk.workspace.run("combat.react")
        self.order.setFocus()

    def _picked(self) -> None:
        self.turn.retarget(self.fight)
        self._show_selected()
        self.entry.refresh()

    def _show_details(self) -> None:
        """What is folded away is left as it is, which keeps a move quick."""
        self._show_selected()
        if self.body.unfolded:
            self.log.show_fight(self.fight)
        if self.map and self.fight.scene:
            self.body.latest.show_fight(self.fight)
            self.map.details.setChecked(self.body.unfolded)

    def _show_selected(self) -> None:
        if self.body.unfolded:
            others = max(len(self.order.selected()) - 1, 0)
            self.selected.show_combatant(self.fight, self.order.current(), others)

    def _flag_changes(self) -> None:
        campaign, fight = self.desk.workspace.campaign, self.fight
        sheets = [each.sheet for each in fight.combatants]
        now = (
            campaign.creatures,
            campaign.library,
            campaign.rules,
            sheets,
            fight.library,
            fight.rules,
        )
        if now != self._compared:
            self._compared, changed = now, outdated(campaign, fight)
            self.refresh_button.setVisible(bool(changed))
            tip = f"Changed since this fight took its copies: {listed(changed, most=6)}."
            self.refresh_button.setToolTip(plain_tip(tip))

    def _show_hints(self) -> None:
        on_map = self.map if self.fight.scene else None
        self._hints.show_hints((on_map.hints or _MAP_HINTS) if on_map else _HINTS)

    def _map_menu(self, at: QPointF) -> None:
        assert self.map is not None
        view = self.map.view
        if token := view.token_at(at):
            if not token.selected:
                self.select([token.id])
            self.order.setFocus()
            pop_up(view, self._fill_creature_menu, view.camera.transform.map(at).toPoint())

    def _fill_creature_menu(self, menu: QMenu) -> None:
        names = ("enter", "condition", "marker", *(command[0] for command in CREATURE_COMMANDS))
        menu.addActions([self.desk.workspace.actions[f"combat.{name}"] for name in names])
