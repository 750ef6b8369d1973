"""The list of keyboard shortcuts, read from the menus so that it cannot go stale."""

from fragments_desktop.campaign.search import matches
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.keys import keys_of, menu_paths, native, title_of
from fragments_desktop.ui.widgets.pick_list import PickList
from fragments_desktop.ui.widgets.side_list import (
    Heading,
    Option,
    OptionsModel,
)
from fragments_desktop.ui.workspace import Workspace


class _Shortcuts(OptionsModel):
    remark_size = "body"


class ShortcutList(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Keyboard Shortcuts", dismiss="Close")
        self._groups: dict[str, list[tuple[str, str]]] = {}
        for action, path in menu_paths(workspace.window.menuBar()):
            if keys := keys_of(action):
                self._groups.setdefault(path[0], []).append((title_of(action), keys))
        for group, pairs in workspace.screen_keys.items():
            self._groups[group] = [(title, native(keys)) for title, keys in pairs]
        empty = "No shortcut matches that search."
        shortcuts = PickList("Shortcuts", _Shortcuts(), self._find, empty=empty)
        self.set_body(shortcuts.body, scaled(520), scaled(620), focus=shortcuts.search)
        shortcuts.refresh()

    def _find(self, query: str) -> list[Option | Heading]:
        rows: list[Option | Heading] = []
        for group, pairs in self._groups.items():
            found = [
                Option(f"{group}/{title}/{keys}", title, keys)
                for title, keys in pairs
                if matches(query, f"{group} {title} {keys}")
            ]
            rows += [Heading(group), *found] if found else []
        return rows
