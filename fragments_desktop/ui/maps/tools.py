"""The editor's tools. Each shows what a drag would do, and does it as one edit on release."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from fragments_desktop.campaign import map_edits as edits
from fragments_desktop.campaign.map import Map, MapLabel
from fragments_desktop.campaign.wall_pieces import corner_near, edge_near, inside, wall_near
from fragments_desktop.drawing.maps import label_box
from fragments_desktop.drawing.strokes import pen, text_box, write
from fragments_desktop.rules.layout import Barrier, Ground, Layout, Point, Square, Wall
from fragments_desktop.ui.theme import colors
from fragments_desktop.ui.widgets.dialogs import ask_text
from fragments_desktop.ui.widgets.fields import CheckField, LineField
from fragments_desktop.ui.widgets.keys import ENTER_KEYS, is_shifted
from fragments_desktop.ui.widgets.map_view.parts import ARROWS, Keys, Overlay, Tool
from fragments_desktop.ui.widgets.map_view.view import MapView

# Takes the name of the undo step, and the change.
Draw = Callable[[str, Callable[[Map], Map]], object]

_SHORTEST_DRAG = 6  # Pixels.


def point_of(at: QPointF) -> Point:
    return at.x(), at.y()


def label_at(drawn: Map, at: QPointF) -> MapLabel | None:
    return next((each for each in reversed(drawn.labels) if label_box(each).contains(at)), None)


class DrawingTool(Tool):
    cursor = Qt.CursorShape.CrossCursor
    hint = ""

    def __init__(self, view: MapView, draw: Draw) -> None:
        self.view, self.draw = view, draw
        self.start = QPointF()
        self.dragged = False
        self._pencil: QPointF | None = None  # Stands for the mouse, for drawing by keys.
        self._pencil_down = False

    @property
    def map(self) -> Map:
        assert self.view.map
        return self.view.map

    @property
    def layout(self) -> Layout:
        return self.map.layout

    def preview(self, at: QPointF, keys: Keys) -> None:
        """What `finish` would do there."""

    def finish(self, at: QPointF, keys: Keys) -> None:
        pass

    def hover(self, at: QPointF, keys: Keys) -> None:
        self.cancel()
        self.start = at
        if self._on_map(at):
            self.preview(at, keys)

    def press(self, at: QPointF, keys: Keys) -> bool:
        self.hover(at, keys)
        return True

    def drag(self, at: QPointF, keys: Keys) -> None:
        self.dragged |= QLineF(self.start, at).length() * self.view.camera.square > _SHORTEST_DRAG
        self.preview(at, keys)

    def release(self, at: QPointF, keys: Keys) -> None:
        self.drag(at, keys)
        if self._on_map(self.start) or self._on_map(at) or self._spans_map(at):
            self.finish(at, keys)
        self.cancel()

    def cancel(self) -> None:
        self.dragged = self._pencil_down = False
        self.view.show_overlay("tool", None)
        self.view.show_overlay("tool pencil", None)

    def key(self, event: QKeyEvent) -> bool:
        """The arrows move by half squares. Enter starts a stroke, and Enter again ends it."""
        key, keys, whole = event.key(), event.modifiers(), self.view.map_area
        if key == Qt.Key.Key_Escape:
            self.cancel()
        if key not in (*ARROWS, *ENTER_KEYS):
            return False
        at = whole.center() if self._pencil is None else self._pencil
        at = self._pencil = QPointF(
            *inside(self.layout, point_of(at + QPointF(*ARROWS.get(key, (0, 0))) / 2))
        )
        if key in ARROWS:
            (self.drag if self._pencil_down else self.hover)(at, keys)
        elif self._pencil_down:
            self.release(at, keys)
        else:
            self._pencil_down = self.press(at, keys)
        dot = QRectF(at.x() - 0.12, at.y() - 0.12, 0.24, 0.24)
        mark = Overlay(dot, lambda painter: painter.fillRect(dot, colors().danger))
        self.view.show_overlay("tool pencil", mark)
        self.view.bring_into_view(dot)
        return True

    def block(self, at: QPointF) -> edits.Block:
        return edits.block_between(self.layout, point_of(self.start), point_of(at))

    def show_block(self, block: edits.Block, ink: str) -> None:
        across, down, feet = block.right - block.left, block.bottom - block.top, self.layout.feet
        box = QRectF(block.left, block.top, across, down)
        self.show_box(box, ink, f"{across * feet} × {down * feet} ft" if self.dragged else "")

    def show_box(self, box: QRectF, ink: str, words: str = "") -> None:
        pixel = 1 / self.view.camera.square

        def paint(painter: QPainter) -> None:
            painter.setPen(pen(ink, 2 * pixel))
            painter.setBrush(wash(ink))
            painter.drawRect(box)
            write(painter, words, box.center(), 13 * pixel, colors().text, colors().card)

        self.show(box | text_box(words, box.center(), 13 * pixel), paint)

    def show_wall(self, wall: Wall, ink: str) -> None:
        line = QLineF(*wall.start, *wall.end)

        def paint(painter: QPainter) -> None:
            painter.setPen(pen(ink, 0.16))
            painter.drawLine(line)

        self.show(QRectF(line.p1(), line.p2()).normalized(), paint)

    def show(self, area: QRectF, paint: Callable[[QPainter], None]) -> None:
        self.view.show_overlay("tool", Overlay(area.adjusted(-0.3, -0.3, 0.3, 0.3), paint))

    def _on_map(self, at: QPointF) -> bool:
        return self.view.map_area.adjusted(-0.3, -0.3, 0.3, 0.3).contains(at)

    def _spans_map(self, at: QPointF) -> bool:
        return self.view.map_area.intersects(QRectF(self.start, at).normalized())


class Look(DrawingTool):
    cursor = Qt.CursorShape.OpenHandCursor
    hint = "Drag to pan, and turn the wheel to zoom. Right-click a door or a label to change it."

    def press(self, at: QPointF, keys: Keys) -> bool:
        return False

    def key(self, event: QKeyEvent) -> bool:
        return False


class Room(DrawingTool):
    hint = "Drag out a room or a corridor. Rooms that overlap join up. Shift fills in with rock."

    def preview(self, at: QPointF, keys: Keys) -> None:
        self.show_block(self.block(at), colors().muted if is_shifted(keys) else colors().accent)

    def finish(self, at: QPointF, keys: Keys) -> None:
        if is_shifted(keys):
            self.draw("Fill in with rock", partial(edits.with_rock, block=self.block(at)))
        else:
            self.draw("Draw a room", partial(edits.with_room, block=self.block(at)))


class Build(DrawingTool):
    def __init__(self, view: MapView, draw: Draw, kind: Barrier) -> None:
        super().__init__(view, draw)
        self._kind = kind
        self.hint = {
            Barrier.WALL: "Drag from corner to corner, or click a side. Shift leaves the grid.",
            Barrier.WINDOW: "Click a wall, or drag for a wide one. It stops movement, not sight.",
            Barrier.DOOR: "Click a wall, or drag for a wide door. Click a door to lock it.",
            Barrier.SECRET_DOOR: "Click a wall. Players see only wall. Click again to lock it.",
        }[kind]

    def preview(self, at: QPointF, keys: Keys) -> None:
        self.show_wall(self._line(at, keys), colors().accent)

    def finish(self, at: QPointF, keys: Keys) -> None:
        old = self._line(at, keys)
        if old.is_door and old.kind is self._kind:
            toggle_lock(self.draw, old)
        else:
            new = Wall(old.start, old.end, self._kind)
            self.draw(f"Draw a {self._kind}", partial(edits.with_wall, wall=new))

    def _line(self, at: QPointF, keys: Keys) -> Wall:
        if self.dragged:
            start, end = (
                corner_near(self.layout, point_of(each), free=is_shifted(keys))
                for each in (self.start, at)
            )
            if start != end:
                return Wall(start, end)
        return edge_near(self.layout, point_of(self.start))


class Brush(DrawingTool):
    hint = "Paint over squares, or Shift-drag a block. Start on a painted square to clear."

    def __init__(self, view: MapView, draw: Draw, ground: Ground, noun: str) -> None:
        super().__init__(view, draw)
        self._ground, self._noun = ground, noun
        self._stroke: set[Square] = set()
        self._last = QPointF()

    def hover(self, at: QPointF, keys: Keys) -> None:
        self._stroke, self._last = set(), at
        super().hover(at, keys)

    def preview(self, at: QPointF, keys: Keys) -> None:
        self._stroke |= edits.squares_along(self.layout, point_of(self._last), point_of(at))
        self._last, ink = at, colors().danger if self._clears() else colors().accent
        if is_shifted(keys):
            self.show_block(self.block(at), ink)
            return
        boxes, whole = [QRectF(x, y, 1, 1) for x, y in self._stroke], QRectF()
        for box in boxes:
            whole |= box

        def paint(painter: QPainter) -> None:
            for box in boxes:
                painter.fillRect(box, wash(ink))

        self.show(whole, paint)

    def finish(self, at: QPointF, keys: Keys) -> None:
        squares = self.block(at).squares() if is_shifted(keys) else self._stroke
        verb, ground = ("Clear", Ground.FLOOR) if self._clears() else ("Paint", self._ground)
        change = partial(edits.with_ground, squares=squares, ground=ground)
        self.draw(f"{verb} {self._noun}", change)

    def _clears(self) -> bool:
        first = edits.square_at(self.layout, point_of(self.start))
        return self.layout.ground_at(*first) is self._ground


class Label(DrawingTool):
    cursor = Qt.CursorShape.IBeamCursor
    hint = "Click to write a label, or to change one. Drag a label to move it."

    def preview(self, at: QPointF, keys: Keys) -> None:
        if label := label_at(self.map, self.start):
            self.show_box(label_box(label).translated(at - self.start), colors().accent)

    def finish(self, at: QPointF, keys: Keys) -> None:
        old = label_at(self.map, self.start)
        if old and self.dragged:
            new = replace(old, at=point_of(QPointF(*old.at) + at - self.start))
            self.draw("Move a label", partial(edits.with_label, old=old, new=new))
        else:
            write_label(self.view, self.draw, old, point_of(at))


class Erase(DrawingTool):
    hint = "Click a wall, door, label or painted square. Drag to wipe a block back to blank."

    def preview(self, at: QPointF, keys: Keys) -> None:
        found, ink = self._found(at), colors().danger
        if isinstance(found, MapLabel):
            self.show_box(label_box(found), ink)
        elif isinstance(found, Wall):
            self.show_wall(found, ink)
        else:
            self.show_block(self.block(at), ink)

    def finish(self, at: QPointF, keys: Keys) -> None:
        found, block = self._found(at), self.block(at)
        if found:
            erase(self.draw, found)
        elif self.dragged:
            self.draw("Erase", partial(edits.erased, block=block))
        else:
            change = partial(edits.with_ground, squares=block.squares(), ground=Ground.FLOOR)
            self.draw("Erase", change)

    def _found(self, at: QPointF) -> MapLabel | Wall | None:
        return None if self.dragged else thing_at(self.map, at)


def thing_at(drawn: Map, at: QPointF) -> MapLabel | Wall | None:
    return label_at(drawn, at) or wall_near(drawn.layout, point_of(at))


def erase(draw: Draw, thing: MapLabel | Wall) -> None:
    if isinstance(thing, Wall):
        draw(f"Erase a {thing.kind}", partial(edits.without_wall, gone=thing))
    else:
        draw("Erase a label", partial(edits.with_label, old=thing, new=None))


def toggle_lock(draw: Draw, door: Wall) -> None:
    new = replace(door, locked=not door.locked, open=False)
    draw("Unlock a door" if door.locked else "Lock a door", partial(edits.with_wall, wall=new))


def toggle_open(draw: Draw, door: Wall) -> None:
    new = replace(door, open=not door.open, locked=False)
    draw("Shut a door" if door.open else "Open a door", partial(edits.with_wall, wall=new))


def write_label(view: MapView, draw: Draw, old: MapLabel | None, at: Point) -> None:
    public = CheckField("The &players see it too", value=bool(old and old.public))

    def keep(text: str) -> None:
        new = MapLabel(text, old.at if old else at, public.value()) if text else None
        draw("Write a label", partial(edits.with_label, old=old, new=new))

    field, words = LineField("Words", "Guard room"), old.text if old else ""
    ask_text(view.window(), "Label", "Write", field, public, text=words, then=keep)


def wash(ink: str) -> QColor:
    color = QColor(ink)
    color.setAlpha(70)
    return color
