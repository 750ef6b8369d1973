"""The map in the tracker, with its tools. It shares the order's selection."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainterPath
from PySide6.QtWidgets import QFrame

from fragments_desktop.campaign import bearings
from fragments_desktop.campaign.fight import NO_FIGHT
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.drawing.cast import token_of
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.engine.scene import Fog
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.combat.on_map import marks, showing
from fragments_desktop.ui.combat.on_map.bar import MapBar
from fragments_desktop.ui.combat.on_map.moving import BY_KEYS, MoveTool, work_door
from fragments_desktop.ui.combat.on_map.targeting import AimTool
from fragments_desktop.ui.combat.on_map.tools import Brush, FrameTool, RoomTool, Ruler
from fragments_desktop.ui.combat.on_map.view import FightTool, FightView, Hints
from fragments_desktop.ui.combat.order import OrderView
from fragments_desktop.ui.combat.players.display import Display
from fragments_desktop.ui.combat.turn.card import TurnCard
from fragments_desktop.ui.widgets.basics import (
    button,
    column,
    styled,
    yielding,
)
from fragments_desktop.ui.widgets.map_view.parts import Overlay


class MapPanel(QFrame):
    def __init__(self, desk: Desk, order: OrderView, turn: TurnCard) -> None:
        super().__init__()
        self._desk, self._order, self._turn = desk, order, turn
        self._display = Display.of(desk)
        self._fight = NO_FIGHT
        self._tokens: list[Token] = []
        self._aiming: AimTool | None = None
        self._marked: dict[str, object] = {}
        self._ranges: Overlay | None = None
        self.view = view = FightView()
        self._move = MoveTool(view, desk, order)
        self._chosen: FightTool = self._move
        self._ruler, self._frame = Ruler(view, desk), FrameTool(view, desk)
        self._room, self._brush = RoomTool(view, desk), Brush(view, desk)
        self._tools = {
            tool: button(name, partial(self.choose, tool), look="chip", tip=tip, checked=False)
            for tool, name, tip in (
                (self._move, "Move", "Drag tokens, and click doors"),
                (self._ruler, "Ruler", "Drag to measure"),
                (self._room, "Room", "Reveal a room with a click"),
                (self._brush, "Brush", "Reveal by dragging"),
                (self._frame, "TV", "Choose the part of the map that the TV shows"),
            )
        }
        self.bar = MapBar(desk, view, *self._tools.values())
        self.bar.done.connect(turn.take_focus)
        self.setLayout(column(yielding(self.bar), (view, 1), gap=3, margin=4))
        styled(self, "card")
        view.done.connect(turn.take_focus)
        order.picked.connect(self._picked)
        turn.changed.connect(self.refresh)
        self._display.framed.connect(self._show_frame)

    @property
    def hints(self) -> Hints:
        return self.view.tool.hints if isinstance(self.view.tool, FightTool) else ()

    def run(self, name: str) -> None:
        """One of the Map menu's commands."""
        desk = self._desk
        commands: dict[str, Callable[[], object]] = {
            "move": self._by_keys,
            "put": partial(self._by_keys, put=True),
            "door": self._door,
            "ruler": partial(self.choose, self._ruler),
            "room": partial(self._reveal_with, self._room),
            "brush": partial(self._reveal_with, self._brush),
            "show_map": partial(showing.toggle_shown, desk),
            "hold": partial(showing.toggle_held, desk),
            "screen": lambda: showing.ask_screen(desk),
        }
        commands[name]()

    def choose(self, tool: FightTool) -> None:
        self._chosen = tool
        if self._turn.form:
            self._turn.form.cancel()
        self.refresh()

    def put_tool_away(self) -> bool:
        """False if none was out."""
        out = self._chosen is not self._move
        if out:
            self.choose(self._move)
        return out

    def refresh(self) -> None:
        fight, form, view = self._order.order.fight, self._turn.form, self.view
        if fight.scene is None:
            return
        if self._aiming and not (
            self._aiming.form is form and self._aiming.opening == form.openings
        ):
            self._aiming.abandon()
            self._aiming = None
        if fight is not self._fight:
            self._show_fight()
        if form and not self._aiming:
            self._aiming = AimTool(view, form)
        if (tool := self._aiming or self._chosen) is not view.tool:
            view.use(tool)
            view.hinted.emit()
        selected = set(self._order.selected_ids())
        view.show_tokens(replace(t, selected=True) if t.id in selected else t for t in self._tokens)
        view.show_overlay("1 ranges", self._ranges if tool is self._move else None)
        if self._aiming:
            self._aiming.show(fight)
        for each, chip in self._tools.items():
            chip.setChecked(each is self._chosen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.put_tool_away()
            self._turn.take_focus()
        else:
            super().keyPressEvent(event)

    def _show_fight(self) -> None:
        before, fight, view = self._fight, self._order.order.fight, self.view
        self._fight, campaign, scene = fight, self._desk.workspace.campaign, fight.scene
        assert scene is not None
        if not self._aiming:
            view.tool.cancel()  # What it holds may be gone.
        picture = find(campaign.pictures, fight.backdrop.picture) if fight.backdrop else None
        view.show_map(fight.map, picture)
        view.show_fog(bearings.clear_of_fog(fight))
        self._tokens = [token_of(campaign, fight, unit) for unit in fight.battle.units]
        acting = fight.battle.acting
        found = bearings.ranges(fight, acting) if acting else []
        if found != self._marked.get("ranges"):
            self._marked["ranges"], self._ranges = found, marks.ranges(found)
        if (auras := bearings.auras(fight)) != self._marked.get("auras"):
            self._marked["auras"] = auras
            view.show_overlay("2 auras", marks.auras(auras))
        if fight.id != before.id:
            view.show_tokens(self._tokens)
            view.look_at_the_fight()
        elif fight.turn != before.turn:
            for token in (token for token in self._tokens if token.acting):
                view.bring_into_view(token.space)

        foggy = scene.fog is not Fog.OFF
        if fight.id != before.id or (self._chosen in (self._room, self._brush) and not foggy):
            self._chosen = self._move
        self._tools[self._room].setVisible(foggy)
        self._tools[self._brush].setVisible(foggy)
        self.bar.show_scene(scene)
        if fight.id != before.id:
            self._show_frame()

    def _show_frame(self) -> None:
        frame, path = self._display.frame, QPainterPath()
        self._tools[self._frame].setVisible(frame is not None)
        if frame is None and self._chosen is self._frame:
            self.choose(self._move)
        path.addRect(frame or QRectF())
        self.view.show_overlay("3 frame", marks.outline(path, marks.FRAME) if frame else None)

    def _picked(self) -> None:
        if self._aiming and self._order.is_stepping:
            self._aiming.keep()

    def _by_keys(self, *, put: bool = False) -> None:
        fight = self._desk.fight
        ids = self._order.selected_ids() if put or not fight.turn else [fight.turn]
        if not ids:
            raise InputError("Select a creature in the order first.")
        x, y = next(token.at for token in self._tokens if token.id == ids[0])
        self.view.setFocus()
        self.view.pointer = QPointF(x + 0.5, y + 0.5)
        if self.view.tool is self._move:
            self._move.take_up(ids, BY_KEYS, put=put)
        else:
            self.view.tool.hover(self.view.pointer, Qt.KeyboardModifier.NoModifier)

    def _door(self) -> None:
        fight = self._desk.fight
        if (unit := fight.battle.acting) is None:
            raise InputError("It is nobody’s Turn yet. Click a door to open it.")
        if (door := bearings.door_beside(fight, unit)) is None:
            raise InputError(f"{unit.name} is not beside a door.")
        if bearings.grid_in(fight).layout.walls[door].locked:
            raise InputError("That door is locked. Click it to open it all the same.")
        work_door(self._desk, bearings.door_use(fight, door))

    def _reveal_with(self, tool: FightTool) -> None:
        if bearings.clear_of_fog(self._desk.fight) is None:
            raise InputError("There is no fog to reveal. Choose one above the map.")
        self.choose(tool)
