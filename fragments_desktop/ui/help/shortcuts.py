"""The list of keyboard shortcuts, read from the menus so that it cannot go stale."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from fragments_desktop.campaign.search import matches
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import SearchField
from fragments_desktop.ui.widgets.keys import keys_of, native, title_of
from fragments_desktop.ui.widgets.side_list import Heading, SideList, SideListModel
from fragments_desktop.ui.workspace import Workspace


class _Shortcut(Struct, frozen=True):
    id: str
    title: str
    keys: str


class _Shortcuts(SideListModel[_Shortcut]):
    remark_size = "body"

    def name(self, item: _Shortcut) -> str:
        return item.title

    def remark(self, item: _Shortcut) -> str:
        return item.keys


class ShortcutList(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Keyboard shortcuts", dismiss="Close")
        self._groups = {
            title_of(top): [(title_of(a), keys_of(a)) for a in _commands(top) if keys_of(a)]
            for top in workspace.window.menuBar().actions()
        }
        for group, pairs in workspace.screen_keys.items():
            self._groups[group] = [(title, native(keys)) for title, keys in pairs]
        self._list = SideList("Shortcuts", _Shortcuts(), empty="No shortcut matches that search.")
        search = SearchField("Search shortcuts", self._list)
        search.textChanged.connect(self._show)
        self.set_body(column(search, (self._list, 1)), scaled(520), scaled(620))
        self._show("")
        search.setFocus()

    def _show(self, query: str) -> None:
        rows: list[_Shortcut | Heading] = []
        for group, pairs in self._groups.items():
            found = [
                _Shortcut(f"{group}/{title}/{keys}", title, keys)
                for title, keys in pairs
                if matches(query, f"{group} {title} {keys}")
            ]
            rows += [Heading(group), *found] if found else []
        self._list.show_rows(rows)


def _commands(action: QAction) -> Iterator[QAction]:
    menu = QMenu.menuInAction(action)
    if menu is None:
        yield action
    else:
        for child in menu.actions():
            yield from _commands(child)
