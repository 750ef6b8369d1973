"""The usual tool: it selects, moves the acting creature, puts any other, and works doors."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from fragments_desktop.campaign import bearings
from fragments_desktop.campaign.log_text import breaches_text
from fragments_desktop.common.words import counted, listed
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.engine.commands import Move, Put, SetDoor
from fragments_desktop.engine.movement import plan
from fragments_desktop.rules.layout import Square
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.on_map import marks
from fragments_desktop.ui.combat.on_map.view import FightTool, FightView, Hints
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.widgets.keys import ENTER_KEYS, is_adding, is_shifted
from fragments_desktop.ui.widgets.map_view.parts import ARROWS, Keys
from fragments_desktop.ui.widgets.map_view.token_tool import Moves, shifted

_LEAVE = ("Esc", "Leave it where it was")
_BY_MOUSE = (("Space", "Waypoint, as is a right click"), ("Shift", "Just put it there"), _LEAVE)
BY_KEYS = (
    ("←↑↓→", "Choose the square"),
    ("Space", "Waypoint"),
    ("Enter", "Go"),
    ("Shift+Enter", "Just put it there"),
    _LEAVE,
)


class MoveTool(FightTool):
    def __init__(self, view: FightView, desk: Desk, order: OrderView) -> None:
        super().__init__(view)
        self._desk, self._order = desk, order
        self._held: list[Token] = []
        self._moves: Moves = {}
        self._stops: list[Square] = []
        self._from, self._by = QPointF(), (0, 0)
        self._walks = self._strayed = self._put = False

    def take_up(self, ids: list[str], hints: Hints, *, put: bool = False) -> None:
        """With `put`, even the acting creature spends nothing."""
        self.cancel()
        self._held, self._put = [token for token in self.view.tokens if token.id in ids], put
        self._carry((0, 0), Keys.NoModifier)
        self._hint(hints)

    def press(self, at: QPointF, keys: Keys) -> bool:
        """It selects nothing yet, so that moving the actor keeps its target."""
        if not (token := self.view.token_at(at)):
            return False
        group = token.selected and not token.acting
        self.take_up(self._order.selected_ids() if group else [token.id], _BY_MOUSE)
        self._from = at
        return True

    def drag(self, at: QPointF, keys: Keys) -> None:
        by = at - self._from
        self._carry((round(by.x()), round(by.y())), keys)

    def release(self, at: QPointF, keys: Keys) -> None:
        self.drag(at, keys)
        if self._strayed:
            self._set_down()
        else:
            self.cancel()
            self.click(self._from, keys)

    def click(self, at: QPointF, keys: Keys) -> None:
        if door := self._door(at, keys):
            self.cancel()
            work_door(self._desk, door)
        elif token := self.view.token_at(at):
            if is_adding(keys):
                self._order.toggle(token.id)
            else:
                self._order.pick([token.id])

    def hover(self, at: QPointF, keys: Keys) -> None:
        if self._held:
            return
        door = self._door(at, keys)
        self.view.setCursor(Qt.CursorShape.PointingHandCursor if door else self.cursor)
        if not door:
            self.view.show_tag()
            return
        fight = self._desk.fight
        wall = bearings.grid_in(fight).layout.walls[door.door]
        text = "Unlock and open" if wall.locked and door.open else "Open" if door.open else "Close"
        if door.unit:
            text += f": 1 Action of {fight.names[door.unit]}’s. With Shift it is free."
        self.view.show_tag(text, QRectF(QPointF(*wall.start), QPointF(*wall.end)).normalized())

    def mark(self) -> None:
        if self._walks and (here := self._stop()) not in self._stops[-1:]:
            self._stops.append(here)
            self._show()

    def cancel(self) -> None:
        self._held, self._moves, self._stops = [], {}, []
        self._walks = self._strayed = False
        self.view.carry({})
        self.view.show_overlay("path", None)
        self.view.show_tag()
        self._hint(())

    def key(self, event: QKeyEvent) -> bool:
        if step := ARROWS.get(event.key()):
            if not self._held:
                turn = self._desk.fight.turn
                self.take_up([turn] if turn else self._order.selected_ids(), BY_KEYS)
            if self._held:
                first = self._held[0]
                x, y = self._moves.get(first.id, first.at)
                by = (x - first.at[0] + step[0], y - first.at[1] + step[1])
                self._carry(by, event.modifiers())
                self.view.bring_into_view(first.space.translated(*by))
        elif event.key() in ENTER_KEYS:
            self._carry(self._by, event.modifiers())
            self._set_down()
            self.view.done.emit()
        else:
            return False
        return True

    def _hint(self, hints: Hints) -> None:
        if hints != self.hints:
            self.hints = hints
            self.view.hinted.emit()

    def _door(self, at: QPointF, keys: Keys) -> SetDoor | None:
        fight = self._desk.fight
        door = bearings.door_at(fight, (at.x(), at.y()))
        return None if door is None else bearings.door_use(fight, door, free=is_shifted(keys))

    def _stop(self) -> Square:
        return self._moves.get(self._held[0].id, self._held[0].at)

    def _carry(self, by: tuple[int, int], keys: Keys) -> None:
        moves = shifted(self._held, *by, self.view.map_area)
        alone = len(self._held) == 1 and self._held[0].acting
        walks = alone and not (self._put or is_shifted(keys))
        self._by = by
        if (moves, walks) != (self._moves, self._walks):
            self._moves, self._walks = moves, walks
            self._strayed |= bool(moves)
            self._show()

    def _show(self) -> None:
        view, fight = self.view, self._desk.fight
        view.carry(self._moves)
        if not (self._moves or self._stops):
            view.show_overlay("path", None)
            view.show_tag()
            return
        token, stop = self._held[0], self._stop()
        there = QRectF(*stop, token.span, token.span)
        if not self._walks:
            view.show_overlay("path", None)
            view.show_tag(f"Put here, {bearings.feet_apart(fight, token.at, stop)} ft away", there)
            return
        grid, half = bearings.grid_in(fight), token.span / 2
        planned = plan(fight.battle, fight.unit(token.id), [*self._stops, stop])
        way = [grid.middle(at, token.span) for at in planned.path]
        ink = marks.WRONG if planned.breaches else marks.FINE
        view.show_overlay(
            "path", marks.line(way, ink, [(x + half, y + half) for x, y in self._stops])
        )
        cost = counted(planned.actions, "Action") if planned.actions else "no further Action"
        lines = [f"{planned.feet} ft · {cost}" + ", with standing up" * planned.stands]
        lines += [breaches_text((each,)) for each in planned.breaches]
        view.show_tag("\n".join(lines), there)

    def _set_down(self) -> None:
        moves, names = self._moves, self._desk.fight.names
        walk = None
        if self._walks and (moves or self._stops):
            walk = Move(self._held[0].id, (*self._stops, self._stop()))
        self.cancel()
        if walk:
            self._desk.try_play(f"Move {names[walk.unit]}", walk)
        elif moves:
            who = listed([names[key] for key in moves], most=2)
            self._desk.try_play(f"Put {who} on the map", *(Put(*each) for each in moves.items()))


def work_door(desk: Desk, door: SetDoor) -> None:
    desk.try_play("Open a door" if door.open else "Close a door", door)
