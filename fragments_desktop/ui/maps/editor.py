"""One map being drawn: its name and size, the tools, and the view."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from fragments_desktop.campaign.map import Map, MapLabel
from fragments_desktop.campaign.map_edits import resized, with_feet
from fragments_desktop.campaign.maps import changed_map, picture_of
from fragments_desktop.drawing.maps import paint_grid
from fragments_desktop.rules.layout import MAX_SIDE, Barrier, Ground, Wall
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.maps import tools
from fragments_desktop.ui.maps.fitting import FitBar, FitGrid
from fragments_desktop.ui.maps.names import FIT_GRID, LOOK, ROOM, SCREEN, TOOL_KEYS
from fragments_desktop.ui.theme import icon
from fragments_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    column,
    frame,
    label,
    row,
    styled,
)
from fragments_desktop.ui.widgets.fields import LineField, NumberField
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.map_view.buttons import zoom_buttons
from fragments_desktop.ui.widgets.map_view.parts import Overlay
from fragments_desktop.ui.widgets.map_view.view import MapView
from fragments_desktop.ui.widgets.menus import pop_up
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.mentions import Mentions

_MARGIN = 12


class MapEditor(QWidget):
    def __init__(self, workspace: Workspace, *buttons: QWidget) -> None:
        super().__init__()
        self._workspace = workspace
        self._tool = LOOK
        self.view = view = MapView(digging=True)
        self.name = styled(LineField("Map name", required=True), "title")
        self._columns = NumberField("Columns", 1, MAX_SIDE, digits=3)
        self._rows = NumberField("Rows", 1, MAX_SIDE, digits=3)
        self._feet = NumberField("Feet to a square", 1, 100, digits=2, unit=" ft")
        self._size = frame(row(self._columns, label("×"), self._rows, gap=4))
        self._squares = label(look="muted")
        self._fit_bar = FitBar(workspace)
        self._hint = ElidedLabel("muted")
        self._tools: dict[str, tools.DrawingTool] = {
            LOOK: tools.Look(view, self._draw),
            ROOM: tools.Room(view, self._draw),
            **{kind.capitalize(): tools.Build(view, self._draw, kind) for kind in Barrier},
            "Difficult ground": tools.Brush(view, self._draw, Ground.DIFFICULT, "difficult ground"),
            "Water": tools.Brush(view, self._draw, Ground.WATER, "water"),
            "Label": tools.Label(view, self._draw),
            "Erase": tools.Erase(view, self._draw),
            FIT_GRID: FitGrid(view, self._draw, self._fit_bar),
        }
        group = QActionGroup(self)
        self.tool_actions = {name: self._tool_action(name, group) for name in TOOL_KEYS}
        self._buttons = {name: _tool_button(each) for name, each in self.tool_actions.items()}
        head = row((self.name, 1), self._size, self._squares, self._feet, GAP, *buttons)
        bar = row(*self._buttons.values(), STRETCH, gap=0)
        foot = frame(row((self._hint, 1), zoom_buttons(view)))
        workspace.kept_in_sight.emit(foot)
        self._mentions = Mentions(workspace)
        self.setLayout(
            column(head, self._mentions, bar, self._fit_bar, (view, 1), foot, gap=6, margin=_MARGIN)
        )

        self.name.edited.connect(self._rename)
        self.name.returnPressed.connect(view.setFocus)
        self._columns.edited.connect(self._resize)
        self._rows.edited.connect(self._resize)
        self._feet.edited.connect(lambda feet: self._step("feet", partial(with_feet, feet=feet)))
        view.menu_wanted.connect(self._offer_menu)
        self.take_up(LOOK)

    def show_map(self, shown: Map) -> None:
        picture, layout = picture_of(self._workspace.campaign, shown), shown.layout
        self.view.show_map(shown, picture)
        self._fit_bar.show_map(shown, picture)
        self.name.show_value(shown.name)
        self._mentions.show_target(shown)
        self._columns.show_value(layout.columns)
        self._rows.show_value(layout.rows)
        self._feet.show_value(layout.feet)
        # A picture's size in squares is a matter of fitting its grid.
        drawn = shown.backdrop is None
        self._size.setVisible(drawn)
        self._squares.setText(f"{'' if drawn else f'{layout.columns} × {layout.rows} '}squares of")
        self.tool_actions[FIT_GRID].setEnabled(not drawn)
        if self._buttons[FIT_GRID].isHidden() != drawn:
            self._buttons[FIT_GRID].setHidden(drawn)
            self._name_tools()
        if drawn and self._tool == FIT_GRID:
            self.take_up(LOOK)
        self._show_guide()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._name_tools()

    def _name_tools(self) -> None:
        """Where their names would be cut, the tools show only their keys."""
        for name, action in self.tool_actions.items():
            action.setIconText(f"{name.removesuffix(' ground')}  {TOOL_KEYS[name]}")
        shown = (each for each in self._buttons.values() if not each.isHidden())
        if sum(each.sizeHint().width() for each in shown) > self.width() - 2 * _MARGIN:
            for name, action in self.tool_actions.items():
                action.setIconText(TOOL_KEYS[name])

    def take_up(self, name: str) -> None:
        self._tool = name
        self.tool_actions[name].setChecked(True)
        self.view.use(self._tools[name])
        self._hint.setText(self._tools[name].hint)
        self._fit_bar.setVisible(name == FIT_GRID)
        self._show_guide()

    def _show_guide(self) -> None:
        """Rock has no grid of its own to draw by, and a picture's is too faint to fit by."""
        area, shown = self.view.map_area, self.view.map
        ink = "#e0ff2fd0" if self._tool == FIT_GRID else "#20808080"
        needed = self._tool == FIT_GRID or (self._tool != LOOK and shown and not shown.backdrop)
        guide = Overlay(area, lambda painter: paint_grid(painter, area, ink))
        self.view.show_overlay("guide", guide if needed else None)

    def _tool_action(self, name: str, group: QActionGroup) -> QAction:
        action = QAction(icon(f"tool-{name.lower().replace(' ', '-')}"), name, group)
        action.setCheckable(True)
        action.setShortcut(QKeySequence(TOOL_KEYS[name]))
        action.setToolTip(f"{name} ({TOOL_KEYS[name]})")
        action.triggered.connect(lambda: self.take_up(name))
        action.triggered.connect(lambda: self.view.setFocus())
        return action

    def _draw(self, what: str, change: Callable[[Map], Map]) -> None:
        if shown := self.view.map:
            edit = partial(changed_map, map_id=shown.id, change=change)
            self._workspace.edit(what, edit, Place(SCREEN, shown.id))

    def _step(self, field: str, change: Callable[[Map], Map]) -> None:
        if shown := self.view.map:
            edit = partial(changed_map, map_id=shown.id, change=change)
            self._workspace.step(f"Change the map's {field}", edit, Place(SCREEN, shown.id), field)

    def _rename(self, name: str) -> None:
        self._draw("Rename the map", lambda old: replace(old, name=name))

    def _resize(self) -> None:
        self._step("size", partial(resized, columns=self._columns.value(), rows=self._rows.value()))

    def _offer_menu(self, at: QPointF) -> None:
        if self.view.map and (thing := tools.thing_at(self.view.map, at)):
            point = self.view.camera.transform.map(at).toPoint()
            pop_up(self.view, partial(self._fill_menu, thing), point)

    def _fill_menu(self, thing: MapLabel | Wall, menu: QMenu) -> None:
        draw = self._draw
        if isinstance(thing, MapLabel):
            menu.addAction("&Change…", partial(tools.write_label, self.view, draw, thing, thing.at))
        elif thing.is_door:
            lock = partial(tools.toggle_lock, draw, thing)
            menu.addAction("Un&lock" if thing.locked else "&Lock", lock)
            swing = partial(tools.toggle_open, draw, thing)
            menu.addAction("&Shut" if thing.open else "Leave &Open", swing)
        menu.addAction("&Erase", partial(tools.erase, draw, thing))


def _tool_button(action: QAction) -> QToolButton:
    made = styled(QToolButton(), "tool")
    made.setDefaultAction(action)
    made.setAccessibleName(action.text())
    made.setIconSize(QSize(20, 20))
    made.setMinimumWidth(32)
    made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
    return made
