"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from functools import partial

from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace

SCREEN = "nights"
NAME = "name"  # A part of a Place on that screen. Any other is the id of a row.


def install(workspace: Workspace) -> None:
    plan = partial(_plan, workspace)
    workspace.command(
        "night.new", "Plan a &Game Night", plan, menu="Campaign/preparation", icon="calendar"
    )
    workspace.screen_keys["In a game night"] = [
        ("Add notes and encounters", "Ins, +"),
        ("Open a note or an encounter on its own screen", "Enter"),
        ("Move a row earlier or later", "Alt+Up, Alt+Down"),
        ("Take a row out of the night", "Del"),
    ]


def _plan(workspace: Workspace) -> None:
    from fragments_desktop.campaign.nights import new_night, put_night

    night = new_night(workspace.campaign)
    if workspace.edit(
        "Plan a game night", partial(put_night, night=night), Place(SCREEN, night.id)
    ):
        workspace.go(Place(SCREEN, night.id, NAME))
