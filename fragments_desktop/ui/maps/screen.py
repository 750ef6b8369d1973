"""The Maps screen: the campaign's maps down the left, and the one being drawn."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.maps import arriving, put_map, remove_maps
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted, listed, search_key
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.maps.editor import MapEditor
from fragments_desktop.ui.maps.files import EXPORTS, export_map
from fragments_desktop.ui.maps.names import ROOM, SCREEN, TOOL_KEYS
from fragments_desktop.ui.widgets.basics import (
    button,
    empty_state,
    icon_button,
    row,
    side_panel,
)
from fragments_desktop.ui.widgets.menus import on_right_click, with_menu
from fragments_desktop.ui.widgets.screen import Screen, own_action
from fragments_desktop.ui.widgets.side_list import DELETE_KEYS, Names, SideList
from fragments_desktop.ui.workspace import Selection, Workspace

_NEW = {
    "Dungeon": "maps.new_dungeon",
    "Open ground": "maps.new_open_ground",
    "From a picture or VTT file…": "maps.new_file",
}


class MapsScreen(Screen):
    key = SCREEN

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._list = SideList("List of maps", Names[Map](), many=True)
        starts = {text: partial(workspace.run, name) for text, name in _NEW.items()}
        new = _offering(button("New map", look="primary"), starts.items())
        self._panel = side_panel(new, (self._list, 1), width=216, least=150)

        duplicate = own_action(workspace, self, "Du&plicate", "copy", self._copy, "Ctrl+D")
        delete = own_action(workspace, self._list, "&Delete", "trash-2", self._remove, *DELETE_KEYS)
        on_right_click(self._list, lambda menu: menu.addActions([duplicate, delete]))
        exports = ((text, partial(self._export, text)) for text in EXPORTS)
        self._editor = MapEditor(
            workspace,
            _offering(button("Export", icon="download"), exports),
            icon_button("copy", "Duplicate map", duplicate.trigger),
            icon_button("trash-2", "Delete map", delete.trigger),
        )
        self._no_maps = empty_state(
            "No maps yet",
            "Dig rooms out of rock, or draw on open ground. "
            "Or drop a picture or a Universal VTT file on this window.",
            *(button(text, start) for text, start in starts.items()),
        )
        self._stack = QStackedWidget()
        self._stack.addWidget(self._editor)
        self._stack.addWidget(self._no_maps)
        self.setLayout(row(self._panel, (self._stack, 1), gap=0))
        self._list.picked.connect(self._show_map)
        self._list.chosen.connect(self._start_naming)

    def take_focus(self) -> None:
        self._list.setFocus()

    def make_room(self, cramped: bool) -> None:
        self._panel.setHidden(cramped)

    def refresh(self) -> None:
        position = self._list.source.position(self.place().id) or 0
        maps = sorted(self.campaign.maps, key=lambda each: search_key(each.name))
        self._list.show_rows(maps)
        if maps and not self._list.item():
            self._list.select([maps[min(position, len(maps) - 1)].id])
        self._show_map()

    def reveal(self, place: Place) -> None:
        if find(self.campaign.maps, place.id):
            self._list.select([place.id])
            self._show_map()
            if place.part in TOOL_KEYS:
                self._editor.take_up(place.part)
                self._editor.view.setFocus()
            if place.part == ROOM:  # A new one.
                self._start_naming()

    def place(self) -> Place:
        shown = self._editor.view.map
        return Place(SCREEN, shown.id if shown else "")

    def selection(self) -> Selection:
        return Selection(maps=tuple(self._list.selected_ids()))

    def _show_map(self) -> None:
        if shown := self._list.item() or find(self.campaign.maps, self.place().id):
            self._editor.show_map(shown)
        else:
            self._editor.view.show_map(None)
        self._stack.setCurrentWidget(self._editor if shown else self._no_maps)

    def _start_naming(self) -> None:
        self._editor.name.setFocus()
        self._editor.name.selectAll()

    def _copy(self) -> None:
        if shown := self._editor.view.map:
            copy = arriving(self.campaign, shown)
            place = Place(SCREEN, copy.id)
            if self.workspace.edit(f"Duplicate {shown.name}", partial(put_map, new=copy), place):
                self.reveal(place)
                self._start_naming()

    def _remove(self) -> None:
        maps = self._list.items() or list(filter(None, [self._editor.view.map]))
        if not maps:
            return
        what = maps[0].name if len(maps) == 1 else counted(len(maps), "map")
        ids = {each.id for each in maps}
        users = [f"“{each.name}”" for each in self.campaign.encounters if each.map in ids]
        left = f" That leaves {listed(users, most=3)} with no map." if users else ""
        self.workspace.edit(f"Delete {what}", partial(remove_maps, ids=ids))
        self.workspace.offer_undo(f"Deleted {what}.{left}")

    def _export(self, kind: str) -> None:
        self.workspace.commit_edits()
        if shown := self._editor.view.map:
            export_map(self.workspace, shown, kind)


def _offering(opener: QPushButton, choices: Iterable[tuple[str, Callable[[], object]]]) -> QWidget:
    menu = QMenu(opener)
    for text, run in choices:
        menu.addAction(text, run)
    return with_menu(opener, menu)
