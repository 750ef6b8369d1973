"""Commands for finding things. Dialogs are imported on use."""

from functools import partial

from fragments_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    command = partial(workspace.command, needs_campaign=False)
    find = command(
        "edit.find_anything",
        "Find &Anything…",
        partial(_find, workspace),
        menu="Edit/find",
        shortcut="Ctrl+K",
        icon="search",
    )
    find.setIconText("Find")
    command(
        "help.shortcuts",
        "&Keyboard Shortcuts",
        partial(_shortcuts, workspace),
        menu="Help/help",
        shortcut="Ctrl+/",
    )


def _find(workspace: Workspace) -> None:
    from fragments_desktop.ui.help.finder import Finder

    Finder(workspace).open()


def _shortcuts(workspace: Workspace) -> None:
    from fragments_desktop.ui.help.shortcuts import ShortcutList

    ShortcutList(workspace).open()
