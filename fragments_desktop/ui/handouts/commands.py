"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from functools import partial

from fragments_desktop.ui.workspace import Workspace

_COMMANDS = (
    ("show", "&Show the Note or Portrait", "F6"),
    ("show_picture", "Show the Note’s &Picture", "Shift+F6"),
    ("show_file", "Show a Picture from a &File…", ()),
    ("up", "Scroll the Handout &Up", "Shift+F7"),
    ("down", "Scroll the Handout &Down", "F7"),
    ("take_down", "&Take the Handout Down", "F8"),
)


def install(workspace: Workspace) -> None:
    menu = workspace.submenu("Combat/table", "Show to Players")
    for name, text, keys in _COMMANDS:
        shows = name.startswith("show")
        action = workspace.command(
            f"players.{name}", text, partial(_run, workspace, name), shortcut=keys,
            needs_campaign=shows,
        )  # fmt: skip
        if not shows:
            action.setEnabled(False)  # Until something is up.
        menu.addAction(action)


def _run(workspace: Workspace, name: str) -> None:
    from fragments_desktop.ui.handouts.choosing import HANDLERS

    HANDLERS[name](workspace)
