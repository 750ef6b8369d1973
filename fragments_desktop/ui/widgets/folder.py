"""The folder that imports and exports start in."""

from pathlib import Path

from fragments_desktop.ui.workspace import Workspace

_SETTING = "exchange/folder"


def last_folder(workspace: Workspace) -> Path:
    if saved := str(workspace.settings.value(_SETTING, "")):
        return Path(saved)
    return workspace.document.path.parent if workspace.document.path else Path.home()


def remember_folder(workspace: Workspace, file: Path) -> None:
    workspace.settings.setValue(_SETTING, str(file.absolute().parent))
