"""Makes a map from a file, and a file from a map."""

from functools import partial
from pathlib import Path

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.maps import arriving, put_map
from fragments_desktop.common.errors import InputError
from fragments_desktop.drawing.pictures import picture_image
from fragments_desktop.exchange.maps.reading import SUFFIXES, is_map_file, read_map
from fragments_desktop.printing import map_export
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.maps.names import FIT_GRID, LOOK, SCREEN
from fragments_desktop.ui.widgets.dialogs import ask, choose_file
from fragments_desktop.ui.widgets.folder import export_file, last_folder, remember_folder
from fragments_desktop.ui.workspace import Workspace

EXPORTS = {"Universal VTT file…": ".dd2vtt", "PNG picture…": ".png"}
_KINDS = f"Pictures and Universal VTT files (*{' *'.join(SUFFIXES)});;All files (*)"
_FITTED_WIDTH = 1000  # Pixels. The view will want about this many.


def choose_map_file(workspace: Workspace) -> None:
    add = partial(_add, workspace)
    choose_file(workspace.window, "New Map", _KINDS, add, last_folder(workspace))


def take_map_file(workspace: Workspace, path: Path) -> bool:
    if wanted := is_map_file(path):
        _add(workspace, path)
    return wanted


def export_map(workspace: Workspace, shown: Map, kind: str) -> None:
    def write(path: Path) -> str:
        map_export.export_map(workspace.campaign, shown, path)
        return f"Exported {path.name}."

    suffix = EXPORTS[kind]
    kinds = f"{kind.rstrip('…')} (*{suffix})"
    export_file(workspace, "Export", kinds, legal_file_name(shown.name, suffix), write)


def _add(workspace: Workspace, path: Path) -> None:
    try:
        read, picture, guessed = read_map(path)
        if picture and picture_image(picture, _FITTED_WIDTH).isNull():
            raise InputError(f"The picture in “{path.name}” is damaged, and cannot be drawn.")
    except InputError as error:
        ask(workspace.window, "No map was added", str(error))
        return
    remember_folder(workspace, path)
    workspace.need_campaign()
    new = arriving(workspace.campaign, read)
    change = partial(put_map, new=new, picture=picture)
    if workspace.edit(f"Add {new.name}", change, Place(SCREEN, new.id)):
        workspace.go(Place(SCREEN, new.id, FIT_GRID if guessed else LOOK))
        if guessed:
            workspace.notify("The grid is a guess, as the file's name does not give it.")
