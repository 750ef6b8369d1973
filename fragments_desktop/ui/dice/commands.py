"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from fragments_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    """Adds this part's commands to the window."""
