"""The folder that imports and exports start in, and asking where an export goes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fragments_desktop.storage.campaign_file import refuse_campaign_file
from fragments_desktop.ui.widgets.dialogs import choose_target
from fragments_desktop.ui.workspace import Workspace

_SETTING = "exchange/folder"


def last_folder(workspace: Workspace) -> Path:
    if saved := str(workspace.settings.value(_SETTING, "")):
        return Path(saved)
    return workspace.document.path.parent if workspace.document.path else Path.home()


def remember_folder(workspace: Workspace, file: Path) -> None:
    workspace.settings.setValue(_SETTING, str(file.absolute().parent))


def export_file(
    workspace: Workspace, title: str, kinds: str, name: str, write: Callable[[Path], str]
) -> None:
    """Asks for a file, suggesting `name`. `write` gives what to tell the GM afterwards."""

    def export(path: Path) -> None:
        refuse_campaign_file(path, workspace.document.path)
        workspace.notify(write(path))
        remember_folder(workspace, path)

    def chosen(path: Path) -> None:
        workspace.attempt(partial(export, path))

    choose_target(workspace.window, title, kinds, chosen, last_folder(workspace) / name)
