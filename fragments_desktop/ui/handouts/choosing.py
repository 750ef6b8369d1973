"""What each command puts up: it goes by what is selected on the screen in front."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from fragments_desktop.campaign.handouts import pictures_of
from fragments_desktop.campaign.links import Prose
from fragments_desktop.campaign.picture import MAX_PICTURE_BYTES, Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.exchange.pictures import sound_picture
from fragments_desktop.markup.players import for_players
from fragments_desktop.storage.json_records import read_limited
from fragments_desktop.ui.widgets.basics import no_mnemonic
from fragments_desktop.ui.widgets.dialogs import choose_file
from fragments_desktop.ui.widgets.showing import Showing
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.pictures import KINDS

_FOLDER = "players/folder"


def _show(workspace: Workspace) -> None:
    campaign, selection = workspace.campaign, workspace.selection()
    if note := find(campaign.notes, next(iter(selection.notes), "")):
        Showing.of(workspace).show_note(note)
    elif creature := campaign.creature_by_id.get(next(iter(selection.creatures), "")):
        if not creature.portrait:
            raise InputError(f"{creature.name} has no portrait.")
        Showing.of(workspace).show_picture(Picture.of(creature.portrait), creature.name)
    else:
        raise InputError("Select a note, or a creature with a portrait, to show to the players.")


def _show_picture(workspace: Workspace) -> None:
    """One in a secret is shown only once the GM has chosen it by name."""
    campaign = workspace.campaign
    if (note := find(campaign.notes, next(iter(workspace.selection().notes), ""))) is None:
        raise InputError("Select a note to show its picture to the players.")
    blocks = Prose.of(note).blocks(campaign)
    pictures = pictures_of(campaign, blocks, note.folder)
    public = pictures_of(campaign, for_players(blocks), note.folder)
    if not pictures:
        raise InputError(f"“{note.title}” has no picture.")
    menu = QMenu(workspace.window)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for image, picture in pictures.items():
        show = partial(_put_up, workspace, picture, image.name)
        menu.addAction(no_mnemonic(image.name[:60]) + " (secret)" * (image not in public), show)
    if len(pictures) == len(public) == 1:
        menu.actions()[0].trigger()
        menu.deleteLater()
    else:
        menu.popup(QCursor.pos())


def _put_up(workspace: Workspace, picture: Picture, name: str) -> None:
    workspace.attempt(partial(Showing.of(workspace).show_picture, picture, name))


def _show_file(workspace: Workspace) -> None:
    def take(path: Path) -> None:
        workspace.settings.setValue(_FOLDER, str(path.parent))
        try:
            picture = sound_picture(read_limited(path, MAX_PICTURE_BYTES))
        except InputError as error:
            workspace.refuse(f"Cannot show “{path.name}”. {error}")
        else:
            _put_up(workspace, picture, path.name)

    folder = Path(str(workspace.settings.value(_FOLDER, Path.home())))
    choose_file(workspace.window, "Show a Picture to the Players", KINDS, take, folder)


HANDLERS: dict[str, Callable[[Workspace], object]] = {
    "show": _show,
    "show_picture": _show_picture,
    "show_file": _show_file,
    "up": lambda workspace: Showing.of(workspace).scroll_wanted.emit(-1),
    "down": lambda workspace: Showing.of(workspace).scroll_wanted.emit(1),
    "take_down": lambda workspace: Showing.of(workspace).take_down(),
}
