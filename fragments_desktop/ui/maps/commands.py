"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from functools import partial
from pathlib import Path

from fragments_desktop.rules.layout import Ground
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.maps.names import ROOM, SCREEN, TOOL_KEYS
from fragments_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    menu = workspace.submenu("Campaign/preparation", "New M&ap")
    for name, text, run in (
        ("dungeon", "New &Dungeon Map", partial(_new, workspace, Ground.ROCK)),
        ("open_ground", "New &Open Ground Map", partial(_new, workspace, Ground.FLOOR)),
        ("file", "New Map from a &Picture or VTT File…", partial(_choose, workspace)),
    ):
        menu.addAction(workspace.command(f"maps.new_{name}", text, run))
    workspace.file_handlers.append(partial(_take_file, workspace))
    workspace.screen_keys["On any map"] = [
        ("Pan", "Arrow keys, Space+drag"),
        ("Zoom in or out", "+, -"),
        ("Fit the map to the view", "Home"),
        ("Give up a drag", "Esc"),
    ]
    workspace.screen_keys["In Maps"] = [
        *TOOL_KEYS.items(),
        ("Move the pencil by half a square", "Arrow keys"),
        ("Start or end a stroke", "Enter"),
        ("Duplicate the map", "Ctrl+D"),
        ("Delete the selected maps", "Del"),
    ]


def _new(workspace: Workspace, ground: Ground) -> None:
    from fragments_desktop.campaign.maps import new_map, put_map

    new = new_map(workspace.campaign, ground)
    if workspace.edit("New map", partial(put_map, new=new), Place(SCREEN, new.id)):
        workspace.go(Place(SCREEN, new.id, ROOM))


def _choose(workspace: Workspace) -> None:
    from fragments_desktop.ui.maps.files import choose_map_file

    choose_map_file(workspace)


def _take_file(workspace: Workspace, path: Path) -> bool:
    if path.suffix.lower() == ".json":  # Opening a campaign need not import the map readers.
        return False
    from fragments_desktop.ui.maps.files import take_map_file

    return take_map_file(workspace, path)
