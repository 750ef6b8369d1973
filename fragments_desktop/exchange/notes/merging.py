"""Brings notes that were read from files into a campaign that may have them already."""

from collections.abc import Sequence
from posixpath import splitext

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import (
    all_folders,
    new_note,
    put_note,
    remove_attachments,
    shown_attachments,
)
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.words import counted, listed, unused_name
from fragments_desktop.exchange.notes.clashes import (
    attachments_with,
    intrudes,
    is_another_adventure,
    its_own,
    replaced_pictures,
)
from fragments_desktop.exchange.notes.matching import (
    are_alike,
    came_from,
    file_place,
    matches,
    pairs_of,
    was_renamed,
)
from fragments_desktop.exchange.notes.origins import top_of
from fragments_desktop.exchange.notes.reading import Vault, digest_of
from fragments_desktop.exchange.notes.writing import markdown_of


class Merged(Struct, frozen=True):
    campaign: Campaign
    added: list[Note]
    updated: list[Note]
    overwritten: list[Note]  # Those of `updated` whose text is in none of the files.
    doubtful: list[Note]  # Those of `updated` that may have come from another adventure.
    kept: list[Note]  # Changed here, while their files have not.
    unchanged: list[Note]
    pictures: list[str]  # The paths of those that were replaced.

    @property
    def summary(self) -> str:
        sentences = (
            (self.added, f"{counted(len(self.added), 'note')} added."),
            (self.updated, f"Updated {titles(self.updated)}."),
            (self.kept, f"Kept your changes to {titles(self.kept)}."),
            (self.unchanged, f"{counted(len(self.unchanged), 'note')} unchanged."),
            (self.pictures, f"Replaced {listed(self.pictures, most=3)}."),
        )
        return " ".join(sentence for notes, sentence in sentences if notes)


def titles(notes: Sequence[Note]) -> str:
    return listed([f"“{note.title}”" for note in notes], most=3)


def merged(
    campaign: Campaign, vault: Vault, *, keep_mine: bool = False, apart: bool = False
) -> Merged:
    """`keep_mine` spares what was written here. `apart` takes it for another adventure."""
    files = {came_from(new): new for new in vault.notes}

    def fits(old: Note, path: str) -> bool | None:
        return are_alike(old, files[path]) if path in files else None

    top = top_of(campaign, vault.root, fits, len(files)) or ""
    placed = _under(top, vault)
    mine = matches(campaign, placed)
    notes = {note.id: note for note in campaign.notes}
    if apart or is_another_adventure(campaign, placed, mine) or intrudes(campaign, placed, mine):
        folder = unused_name(vault.name, all_folders(campaign))
        taken = set(map(file_place, vault.notes))
        for old in campaign.notes:
            if old.file and old.file.place in taken:
                notes[old.id] = replace(old, file=replace(old.file, place=""))
        # What came from it before goes along, or it would be here twice.
        mine = {new.id: _rehoused(old, top, folder) for old, new in its_own(placed, mine)}
        placed = _under(folder, vault)
    vault = placed
    result = Merged(campaign, [], [], [], [], [], [], [])
    rewritten = not any(are_alike(old, new) for old, new in pairs_of(vault, mine))
    for new in vault.notes:
        if new.id not in mine:
            result.added.append(new)
            notes[new.id] = new
            continue
        old = mine[new.id]
        digest = old.file.digest if old.file else ""
        doubtful = bool(old.file) and (rewritten or file_place(old) != file_place(new))
        if follows := was_renamed(old, new, vault) and old.path == splitext(came_from(old))[0]:
            old = replace(old, title=new.title, folder=new.folder)
        written_in = digest != digest_of(old.text)
        if markdown_of(old) == new.text:
            (result.updated if follows else result.unchanged).append(old)
            notes[old.id] = replace(old, file=new.file) if old.file else old
        elif digest == digest_of(new.text):
            result.kept.append(old)
            notes[old.id] = replace(old, file=new.file)
        elif keep_mine and written_in:
            result.kept.append(old)
            notes[old.id] = old
        else:
            result.updated.append(old)
            result.overwritten.extend([old] * written_in)
            result.doubtful.extend([old] * doubtful)
            notes[old.id] = replace(old, text=new.text, plain=False, file=new.file)
    result.pictures.extend(replaced_pictures(campaign, vault))
    pictures = {each.id: each for each in (*campaign.pictures, *vault.pictures)}
    after = replace(
        campaign,
        notes=tuple(notes.values()),
        attachments=attachments_with(campaign, vault),
        pictures=tuple(pictures.values()),
    )
    if after.attachments != campaign.attachments:
        arrived = {each.picture for each in vault.attachments}
        unshown = shown_attachments(campaign) - shown_attachments(after)
        after = remove_attachments(after, (a for a in unshown if a and a.picture in arrived))
    return replace(result, campaign=after)


def with_copies(result: Merged) -> Campaign:
    """Its campaign, with each text that was overwritten kept as a note of its own."""
    campaign = result.campaign
    for old in result.overwritten:
        copy = new_note(campaign, f"{old.title[: MAX_NAME - 12]} (mine)", old.text, old.folder)
        campaign = put_note(campaign, replace(copy, plain=old.plain))
    return campaign


def _rehoused(note: Note, old: str, new: str) -> Note:
    def moved(path: str) -> str:
        return f"{new}/" + f"{path}/".removeprefix(f"{old}/")

    file = note.file and replace(note.file, path=moved(note.file.path).rstrip("/"), vault=new)
    return replace(note, folder=moved(note.folder).rstrip("/"), file=file)


def _under(top: str, vault: Vault) -> Vault:
    def inside(path: str) -> str:
        return f"{top}/{path}".strip("/")

    outermost = top.partition("/")[0]
    notes = (
        replace(n, folder=inside(n.folder), file=replace(f, path=inside(f.path), vault=outermost))
        for n in vault.notes
        if (f := n.file)
    )
    files = (replace(a, folder=inside(a.folder), vault=outermost) for a in vault.attachments)
    return replace(vault, notes=tuple(notes), attachments=tuple(files))
