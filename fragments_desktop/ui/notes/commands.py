"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign.links import Target
from fragments_desktop.common.record import find
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.workspace import Workspace

SCREEN = "notes"
# Parts of a Place on that screen. "#" starts that of a heading, and "@" that of a line.
TITLE, TEXT = "title", "text"


def install(workspace: Workspace) -> None:
    workspace.command(
        "notes.new",
        "New N&ote",
        partial(_new_beside_the_open_one, workspace),
        menu="Campaign/preparation",
        shortcut="Ctrl+Shift+T",
    )
    workspace.preview = partial(_preview, workspace)
    workspace.screen_keys["In the list of notes"] = [
        ("Close or open a folder", "Left, Right"),
        ("Rename the note or folder", "F2"),
        ("Move the note up", "Alt+Up"),
        ("Move the note down", "Alt+Down"),
        ("Move to a folder", "M"),
        ("Duplicate the note", "Ctrl+D"),
        ("Delete what is selected", "Del"),
        ("Next match, from the search", "Enter"),
    ]
    workspace.screen_keys["In a note, or any text with links"] = [
        ("Edit it, or read it", "Ctrl+E"),
        ("Stop editing", "Esc"),
        ("Go to the next link, roll or tick box, and use it", "Tab, Enter"),
        ("Bold", "Ctrl+B"),
        ("Italic", "Ctrl+I"),
        ("Link, as typing [[ does", "Ctrl+Shift+K"),
        ("Add a tick box, or tick it", "Ctrl+L"),
        ("Indent an item of a list, or outdent it", "Tab, Shift+Tab"),
    ]


def add_note(workspace: Workspace, folder: str) -> None:
    from fragments_desktop.campaign.notes import new_note, put_note

    note = new_note(workspace.campaign, folder=folder)
    if workspace.edit("New note", partial(put_note, note=note), Place(SCREEN, note.id)):
        workspace.go(Place(SCREEN, note.id, TITLE))


def _new_beside_the_open_one(workspace: Workspace) -> None:
    place = workspace.place()
    note = find(workspace.campaign.notes, place.id) if place and place.screen == SCREEN else None
    add_note(workspace, note.folder if note else "")


def _preview(
    workspace: Workspace, window: QWidget, at: QPoint, target: Target, heading: str
) -> QWidget:
    from fragments_desktop.ui.writing.preview import Popover

    popover = window.findChild(Popover) or Popover(workspace, window)
    popover.show_at(at, target, heading)
    return popover
