"""Making, moving, renaming and deleting what is in the tree of notes."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from fragments_desktop.campaign import notes
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.common.record import find
from fragments_desktop.common.words import counted
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.notes.commands import SCREEN, TITLE
from fragments_desktop.ui.notes.tree import FOLDER, NoteTree
from fragments_desktop.ui.widgets.dialogs import ask_text
from fragments_desktop.ui.widgets.fields import LineField
from fragments_desktop.ui.workspace import Workspace


def name_folder(workspace: Workspace, tree: NoteTree, parent: str, old: str = "") -> None:
    """Adds a folder in `parent`, or renames the one there with the path `old`."""

    def named(name: str) -> None:
        campaign, path = workspace.campaign, notes.folder_path(parent, name)
        if old:
            label, after = f"Rename {old}", notes.move_folder(campaign, old, path)
        else:
            label, after = f"New folder {path}", notes.add_folder(campaign, path)
        workspace.edit(label, lambda _: after)
        tree.open_to(path)
        tree.select([FOLDER + path])

    title, action = ("Rename Folder", "Rename") if old else ("New Folder", "Add")
    field = LineField("Folder name")
    ask_text(workspace.window, title, action, field, text=old.rpartition("/")[2], then=named)


def split(ids: Sequence[str]) -> tuple[list[str], list[str]]:
    """The outermost folders among the ids of rows, and the notes."""
    paths = [each.removeprefix(FOLDER) for each in ids if each.startswith(FOLDER)]
    outer = [
        p for p in paths if not any(p != other and notes.is_within(p, other) for other in paths)
    ]
    return outer, [each for each in ids if not each.startswith(FOLDER)]


def notes_in(campaign: Campaign, ids: Sequence[str]) -> list[Note]:
    folders, own = split(ids)
    wanted = set(own)
    return [
        note
        for note in campaign.notes
        if note.id in wanted or any(notes.is_within(note.folder, path) for path in folders)
    ]


def move(workspace: Workspace, ids: Sequence[str], folder: str, before: str | None) -> bool:
    folders, own = split(ids)

    def change(campaign: Campaign) -> Campaign:
        carried = {note.id for note in notes_in(campaign, [FOLDER + path for path in folders])}
        for path in (path for path in folders if path != folder):
            new = notes.folder_path(folder, path.rpartition("/")[2])
            campaign = notes.move_folder(campaign, path, new)
        loose = [each for each in own if each not in carried]
        return notes.move_notes(campaign, loose, before, folder) if loose else campaign

    return workspace.edit(f"Move {_named(workspace.campaign, ids)}", change)


def remove(workspace: Workspace, ids: Sequence[str]) -> None:
    folders, own = split(ids)
    what, held = _named(workspace.campaign, ids), len(notes_in(workspace.campaign, ids))

    def change(campaign: Campaign) -> Campaign:
        for path in folders:
            campaign = notes.remove_folder(campaign, path)
        return notes.remove_notes(campaign, own)

    if workspace.edit(f"Delete {what}", change):
        inside = f", with {counted(held, 'note')}" * bool(folders and held)
        workspace.offer_undo(f"Deleted {what}{inside}.")


def duplicate(workspace: Workspace, note: Note) -> None:
    copy = replace(
        notes.new_note(workspace.campaign, note.title, note.text, note.folder), plain=note.plain
    )
    place = Place(SCREEN, copy.id)
    if workspace.edit(f"Duplicate {note.title}", partial(notes.put_note, note=copy), place):
        workspace.go(replace(place, part=TITLE))


def remove_unused_pictures(workspace: Workspace) -> None:
    if not (unused := notes.unused_attachments(workspace.campaign)):
        workspace.notify("Every picture is shown in some text.")
        return
    what = counted(len(unused), "unused picture")
    if workspace.edit(f"Remove {what}", partial(notes.remove_attachments, unwanted=unused)):
        workspace.offer_undo(f"Removed {what}.")


def _named(campaign: Campaign, ids: Sequence[str]) -> str:
    if len(ids) > 1:
        return counted(len(ids), "item" if split(ids)[0] else "note")
    note = find(campaign.notes, ids[0])
    return note.title if note else f"the folder {ids[0].rpartition('/')[2]}"
