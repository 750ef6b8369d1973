"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from pathlib import Path

from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    """Adds this part's commands to the window."""


def start(workspace: Workspace, path: Path | None) -> None:
    """Decides what the window shows first. Called just before it is shown."""
    workspace.go(Place("start"))
