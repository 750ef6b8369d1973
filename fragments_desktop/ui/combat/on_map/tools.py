"""The ruler, the two ways to reveal, and the frame of a flat TV."""

from math import ceil, dist

from PySide6.QtCore import QPointF, QRectF, Qt

from fragments_desktop.campaign import bearings
from fragments_desktop.engine.commands import Reveal
from fragments_desktop.rules.layout import Square
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.on_map import marks
from fragments_desktop.ui.combat.on_map.view import FightTool, FightView
from fragments_desktop.ui.combat.players.display import Display
from fragments_desktop.ui.widgets.keys import CONTROL, is_shifted
from fragments_desktop.ui.widgets.map_view.parts import Keys

_BACK = ("Esc", "Back to moving")
_COVER = ("Shift", "Cover it again")


class SquareTool(FightTool):
    cursor = Qt.CursorShape.CrossCursor

    def __init__(self, view: FightView, desk: Desk) -> None:
        super().__init__(view)
        self.desk = desk

    def square(self, at: QPointF) -> Square:
        return bearings.square_at(self.desk.fight, self.view.on_map(at))

    def cancel(self) -> None:
        self.view.show_overlay("tool", None)
        self.view.show_tag()


class Ruler(SquareTool):
    hints = (("Drag", "Measure"), ("Z", "Measure with the arrows"), _BACK)
    _start: Square | None = None

    def press(self, at: QPointF, keys: Keys) -> bool:
        self._start = self.square(at)
        return True

    def hover(self, at: QPointF, keys: Keys) -> None:
        if self.view.hasFocus():
            self.drag(at, keys)

    def drag(self, at: QPointF, keys: Keys) -> None:
        end = self.square(at)
        start = self._start = self._start or end
        ends = [(x + 0.5, y + 0.5) for x, y in (start, end)]
        line = marks.together([marks.line(ends, marks.DEARER, ends)], over_tokens=True)
        self.view.show_overlay("tool", line)
        feet = bearings.feet_apart(self.desk.fight, start, end)
        self.view.show_tag(f"{feet} ft", QRectF(*end, 1, 1))

    def cancel(self) -> None:
        self._start = None
        super().cancel()


class _Revealing(SquareTool):
    squares: frozenset[Square] = frozenset()

    def show(self, squares: frozenset[Square], keys: Keys) -> None:
        self.squares = squares
        ink = marks.WRONG if is_shifted(keys) else marks.FINE
        self.view.show_overlay("tool", marks.patch(squares, ink, 60) if squares else None)

    def reveal(self, keys: Keys) -> None:
        squares, cover = tuple(sorted(self.squares)), is_shifted(keys)
        self.cancel()
        self.desk.try_play(f"{'Cover' if cover else 'Reveal'} the map", Reveal(squares, cover))

    def cancel(self) -> None:
        self.squares = frozenset()
        super().cancel()


class RoomTool(_Revealing):
    hints = (("Click", "Reveal the room that is outlined"), _COVER, _BACK)

    def hover(self, at: QPointF, keys: Keys) -> None:
        if not self.view.map_area.contains(at):
            self.cancel()
        elif (square := self.square(at)) not in self.squares:
            self.show(bearings.room_at(self.desk.fight, square), keys)

    def click(self, at: QPointF, keys: Keys) -> None:
        self.hover(at, keys)
        self.reveal(keys)


class Brush(_Revealing):
    """A stroke reaches the players when it ends, so Esc can still take a slip back."""

    hints = (("Drag", "Reveal"), _COVER, (CONTROL, "One square wide"), _BACK)
    _last = QPointF()

    def hover(self, at: QPointF, keys: Keys) -> None:
        if (under := self._under(at, keys)) != self.squares:
            self.show(under, keys)

    def press(self, at: QPointF, keys: Keys) -> bool:
        self._last = at
        self.show(self._under(at, keys), keys)
        return True

    def drag(self, at: QPointF, keys: Keys) -> None:
        last, self._last = self._last, at
        steps = ceil(2 * dist((last.x(), last.y()), (at.x(), at.y())))
        way = (last + (at - last) * (step / steps) for step in range(1, steps + 1))
        squares = self.squares.union(*(self._under(point, keys) for point in way))
        if squares != self.squares:
            self.show(squares, keys)

    def release(self, at: QPointF, keys: Keys) -> None:
        self.drag(at, keys)
        self.reveal(keys)

    def _under(self, at: QPointF, keys: Keys) -> frozenset[Square]:
        around = (0,) if keys & Keys.ControlModifier else (-1, 0, 1)
        points = (at + QPointF(x, y) for x in around for y in around)
        return frozenset(self.square(p) for p in points if self.view.map_area.contains(p))


class FrameTool(SquareTool):
    """It moves by whole squares, so that the grid stays under the miniatures."""

    cursor = Qt.CursorShape.SizeAllCursor
    hints = (("Click or drag", "Put the middle of the TV there"), _BACK)

    def press(self, at: QPointF, keys: Keys) -> bool:
        self.drag(at, keys)
        return True

    def drag(self, at: QPointF, keys: Keys) -> None:
        display, fight_id, (x, y) = Display.of(self.desk), self.desk.fight_id, self.view.on_map(at)
        old_x, old_y = display.setup.centres.get(fight_id, (0, 0))
        centre = (old_x + round(x - old_x), old_y + round(y - old_y))
        if centre != display.setup.centres.get(fight_id):
            display.centre_on(fight_id, centre)
