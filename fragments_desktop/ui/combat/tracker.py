"""The open fight: the order, whoever is acting, the selected creature and the log."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QWidget

from fragments_desktop.campaign.fight import NO_FIGHT, Fight
from fragments_desktop.campaign.links import Target
from fragments_desktop.ui.combat.banners import Banners
from fragments_desktop.ui.combat.beside import Beside
from fragments_desktop.ui.combat.body import Body
from fragments_desktop.ui.combat.commands import CREATURE_COMMANDS, FIGHT_COMMANDS, MAP_COMMANDS
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.entry_line import EntryLine
from fragments_desktop.ui.combat.header import Header
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.combat.order_rows import OrderHeading, Spacing
from fragments_desktop.ui.combat.pending import Pending
from fragments_desktop.ui.combat.selected_card import SelectedCard
from fragments_desktop.ui.combat.turn.card import TurnCard
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    MARGIN,
    column,
)
from fragments_desktop.ui.widgets.log_view import LogView
from fragments_desktop.ui.widgets.menus import on_right_click, pop_up
from fragments_desktop.ui.widgets.painting import KeyHints
from fragments_desktop.ui.widgets.tab_order import follow_layout
from fragments_desktop.ui.writing.reader import OpensBeside

if TYPE_CHECKING:
    from fragments_desktop.ui.combat.on_map.panel import MapPanel

_NARROW, _LOW = 1_070, 660  # A smaller window is closed up.
_TIGHT, _TIGHT_BESIDE_TRAY = 800, 1_080  # In a narrower one the columns shrink too.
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
        self._cramped = False
        self.order = OrderView()
        self.entry = EntryLine(desk, self.order)
        self.turn = TurnCard(desk, self.order)
        self.selected = SelectedCard(desk)
        self.log = LogView()
        self._notes = Beside(desk.workspace)
        self.header = Header(desk)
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
        for each in (self.entry, self.body.strip):
            desk.workspace.kept_in_sight.emit(each)
        self.body.folded.connect(self._show_details)
        self.body.latest.clicked.connect(partial(desk.workspace.run, "combat.log"))
        margin = (MARGIN, 10, MARGIN, GAP)
        self.setLayout(column(self.header, (self.body, 1), self._hints, margin=margin))

        actions = desk.workspace.actions
        self.commands = [actions[f"combat.{name}"] for name, *_ in FIGHT_COMMANDS]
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

    def make_room(self, cramped: bool) -> None:
        self._cramped = cramped
        self._close_up()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._close_up()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange and self.layout():  # The text size, perhaps.
            self._close_up()
        super().changeEvent(event)

    def _close_up(self) -> None:
        """By the window's size, as its own never goes below what the present layout needs."""
        room, on_map = self.window().size(), self.fight.scene is not None
        narrow = self._cramped or room.width() < scaled(_NARROW)
        low = room.height() < scaled(_LOW)
        tight = room.width() < scaled(_TIGHT_BESIDE_TRAY if self._cramped else _TIGHT)
        self.header.close_up(narrow, tight)
        self.body.close_up(narrow, tight, low)
        self.turn.close_up(low and (on_map or tight))
        self.order.close_up(
            Spacing.SLIM if low and on_map else Spacing.CLOSE if low or on_map else Spacing.ROOMY
        )

    def _arrange(self, with_map: bool) -> None:
        if with_map and self.map is None:
            # A fight with no map needs none of the drawing.
            from fragments_desktop.ui.combat.on_map.panel import MapPanel

            self.map = MapPanel(self.desk, self.order, self.turn)
            self.map.view.hinted.connect(self._show_hints)
            self.map.view.menu_wanted.connect(self._map_menu)
        self.body.arrange(self.map if with_map else None)
        self._close_up()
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
        self.header.show_fight(fight)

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
            self.map.bar.details.setChecked(self.body.unfolded)

    def _show_selected(self) -> None:
        if self.body.unfolded:
            others = max(len(self.order.selected()) - 1, 0)
            self.selected.show_combatant(self.fight, self.order.current(), others)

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
        names = [command[0] for command in CREATURE_COMMANDS]
        names.insert(names.index("condition") + 1, "marker")
        menu.addActions([self.desk.workspace.actions[f"combat.{name}"] for name in names])
