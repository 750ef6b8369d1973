"""Adding, changing, ordering and removing a campaign's notes."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign, Note
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked, new_id, put, without
from fragments_desktop.common.words import unused_name


def new_note(campaign: Campaign, title: str = "New note", text: str = "") -> Note:
    """With a free title, and not yet in the campaign."""
    return Note(id=new_id(), title=unused_name(title, (n.title for n in campaign.notes)), text=text)


def put_note(campaign: Campaign, note: Note) -> Campaign:
    """Adds it at the end, or replaces the one with its id."""
    if not note.title.strip():
        raise InputError("A note needs a title.")
    return replace(campaign, notes=put(campaign.notes, checked(note, "The note")))


def remove_notes(campaign: Campaign, ids: Iterable[str]) -> Campaign:
    return replace(campaign, notes=without(campaign.notes, ids))


def move_notes(campaign: Campaign, ids: Sequence[str], before: str | None) -> Campaign:
    """Puts them, in their order, ahead of the note with the id `before`, or else last."""
    notes = campaign.notes
    position = next((index for index, note in enumerate(notes) if note.id == before), len(notes))
    moved = (note for note in notes if note.id in ids)
    ahead, behind = without(notes[:position], ids), without(notes[position:], ids)
    return replace(campaign, notes=(*ahead, *moved, *behind))
