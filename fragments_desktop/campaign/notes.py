"""Adding, changing, filing and removing a campaign's notes, their folders and their pictures."""

import re
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.links import Holder, Links, link_key, linking, links_in
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.nights import unplanned
from fragments_desktop.campaign.note import MAX_PATH, Attachment, Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.search import one_named
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.record import checked, find, new_id, put, without
from fragments_desktop.common.words import listed, name_key, unused_name
from fragments_desktop.markup.blocks import Image, Link


def new_note(campaign: Campaign, title: str = "New note", text: str = "", folder: str = "") -> Note:
    """With a free title, and not yet in the campaign."""
    title = unused_name(title, (note.title for note in campaign.notes))
    return Note(id=new_id(), title=title, folder=folder, text=text)


def note_named(campaign: Campaign, name: str) -> Note:
    """By its title, or as "Folder/Title"."""
    key = name_key(name)
    found = [n for n in campaign.notes if name_key(n.path) == key]
    found = found or [note for note in campaign.notes if name_key(note.title) == key]
    if len({note.path for note in found if note.folder}) > 1:
        paths = listed([f"“{note.path}”" for note in found], "or")
        raise InputError(f"{len(found)} notes are named “{name}”. Say which: {paths}.")
    return found[0] if len(found) == 1 else one_named(campaign.notes, name, "note")


def note_for_link(campaign: Campaign, link: Link, folder: str) -> Note:
    """One that would mend a broken link from that folder. It is not yet in the campaign."""
    name = link.name.removeprefix("note:").removesuffix(".md")
    *folders, title = (part.strip()[:MAX_NAME] for part in re.split(r"(?<=\S)/(?=\S)", name))
    stated = "/".join(part for part in folders if part.strip("."))
    text = f"## {link.heading}\n" * bool(link.heading)
    return Note(id=new_id(), title=title, folder=stated or folder, text=text)


def found_notes(notes: Iterable[Note], words: Sequence[str], keep: str = "") -> list[Note]:
    """Those with every word in their title, folder or text, and the one with the id `keep`.

    The ones that are named for the words come first.
    """
    named, others = list[Note](), list[Note]()
    for note in notes:
        path = note.searchable_path
        if all(word in path for word in words):
            named.append(note)
        elif note.id == keep or all(word in path or word in note.searchable for word in words):
            others.append(note)
    return named + others


def put_note(campaign: Campaign, note: Note) -> Campaign:
    """Adds it at the end, or replaces the one with its id."""
    if not note.title.strip():
        raise InputError("A note needs a title.")
    old = find(campaign.notes, note.id)
    if old and old.path != note.path:
        _refuse_clash(campaign.notes, [note])
    return replace(campaign, notes=put(campaign.notes, checked(note, "The note")))


def remove_notes(campaign: Campaign, ids: Iterable[str]) -> Campaign:
    """The pictures that only they showed go with them."""
    gone = set(ids)
    after = unplanned(campaign, lambda part: part.is_note and part.subject in gone)
    after = replace(after, notes=without(campaign.notes, gone))
    if not campaign.attachments:
        return after
    return remove_attachments(after, shown_attachments(campaign) - shown_attachments(after))


def move_notes(
    campaign: Campaign, ids: Sequence[str], before: str | None, folder: str | None = None
) -> Campaign:
    """Puts them, in their order, ahead of the note with the id `before`, or else last."""
    notes = campaign.notes
    position = next((index for index, note in enumerate(notes) if note.id == before), len(notes))
    moved = [note for note in notes if note.id in ids]
    left = {note.folder for note in moved}
    if folder is not None:
        refiled = {n.id: replace(n, folder=folder) for n in moved if n.folder != folder}
        moved = [refiled.get(note.id, note) for note in moved]
        _refuse_clash((*without(notes, ids), *moved), refiled.values())
    ahead, behind = without(notes[:position], ids), without(notes[position:], ids)
    after = replace(campaign, notes=(*ahead, *moved, *behind))
    return replace(after, folders=(*after.folders, *sorted(left - {"", *all_folders(after)})))


def all_folders(campaign: Campaign) -> list[str]:
    """In order of name, each straight after the one that holds it."""
    found: set[str] = set()
    for folder in {*campaign.folders, *(note.folder for note in campaign.notes)}:
        while folder and folder not in found:
            found.add(folder)
            folder = folder.rpartition("/")[0]
    return sorted(found, key=lambda folder: (folder.casefold().split("/"), folder))


def is_within(folder: str, outer: str) -> bool:
    return f"{folder}/".startswith(f"{outer}/")


def folder_path(parent: str, name: str) -> str:
    name = " ".join(name.split())
    if not name.strip(".") or "/" in name:
        raise InputError("A folder needs a name, with no / in it.")
    path = f"{parent}/{name}" if parent else name
    if len(name) > MAX_NAME or len(path) > MAX_PATH:
        raise InputError("That folder's name is too long.")
    return path


def add_folder(campaign: Campaign, path: str) -> Campaign:
    _refuse_folder_clash(campaign, path, "")
    return replace(campaign, folders=(*campaign.folders, path))


def move_folder(campaign: Campaign, old: str, new: str) -> Campaign:
    """Renames it too. All that it holds goes along."""
    if new == old:
        return campaign
    if is_within(new, old):
        raise InputError("A folder cannot go inside itself.")
    _refuse_folder_clash(campaign, new, old)

    def moved(folder: str) -> str:
        return new + folder[len(old) :] if is_within(folder, old) else folder

    notes = tuple(
        checked(replace(n, folder=moved(n.folder)), n.title) if is_within(n.folder, old) else n
        for n in campaign.notes
    )
    return replace(campaign, notes=notes, folders=tuple(map(moved, campaign.folders)))


def remove_folder(campaign: Campaign, path: str) -> Campaign:
    """With the notes in it."""
    after = remove_notes(campaign, [n.id for n in campaign.notes if is_within(n.folder, path)])
    return replace(after, folders=tuple(f for f in after.folders if not is_within(f, path)))


def attached(campaign: Campaign, name: str, picture: Picture) -> tuple[Campaign, Attachment]:
    """Holds the picture under that file name, or under a free one like it."""
    if known := next((a for a in campaign.attachments if a.picture == picture.id), None):
        attachment, attachments = known, campaign.attachments
    else:
        stem, _, suffix = name.rpartition(".")
        stem = " ".join("".join(c if link_key(c) else " " for c in stem).split()) or "Picture"
        taken = (each.name.rpartition(".")[0] for each in campaign.attachments)
        name = f"{unused_name(stem[: MAX_NAME - 20], taken)}.{suffix}"
        attachment = checked(Attachment(name=name, picture=picture.id), "The picture")
        attachments = (*campaign.attachments, attachment)
    pictures = put(campaign.pictures, picture)
    return replace(campaign, attachments=attachments, pictures=pictures), attachment


def unused_attachments(campaign: Campaign) -> list[Attachment]:
    shown = shown_attachments(campaign)
    return [each for each in campaign.attachments if each not in shown]


def remove_attachments(campaign: Campaign, unwanted: Iterable[Attachment | None]) -> Campaign:
    gone = set(unwanted)
    return replace(campaign, attachments=tuple(a for a in campaign.attachments if a not in gone))


def shown_attachments(campaign: Campaign) -> set[Attachment | None]:
    return set(attachments_in(linking(campaign), Links(campaign)))


def attachments_in(holders: Iterable[Holder], links: Links) -> list[Attachment | None]:
    """For each picture in those texts, in turn. None is for one that is missing."""
    return [
        links.attachment(written.means, getattr(holder, "folder", ""))
        for holder in holders
        for written in links_in(holder)
        if isinstance(written.means, Image)
    ]


def _refuse_clash(notes: Iterable[Note], arriving: Iterable[Note]) -> None:
    """No link could tell the two apart, nor could their files."""
    wanted = {(note.folder, link_key(note.title)): note.id for note in arriving}
    for note in notes:
        if wanted.get((note.folder, link_key(note.title)), note.id) != note.id:
            where = f" in “{note.folder}”" * bool(note.folder)
            raise InputError(f"There is already a note called “{note.title}”{where}.")


def _refuse_folder_clash(campaign: Campaign, path: str, but: str) -> None:
    if any(f != but and f.casefold() == path.casefold() for f in all_folders(campaign)):
        raise InputError(f"There is already a folder called “{path}”.")
