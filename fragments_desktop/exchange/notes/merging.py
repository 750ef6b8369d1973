"""Brings notes that were read from files into a campaign that may have them already."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.links import link_key
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import new_note, put_note
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.words import counted, listed
from fragments_desktop.exchange.notes.reading import Vault, digest_of
from fragments_desktop.exchange.notes.writing import file_paths, markdown_of

Sign = Callable[[Note], str]


class Merged(Struct, frozen=True):
    campaign: Campaign
    added: list[Note]
    updated: list[Note]
    overwritten: list[Note]  # Those of `updated` whose text is in none of the files.
    kept: list[Note]  # Changed here, while their files have not.
    unchanged: list[Note]

    @property
    def summary(self) -> str:
        sentences = (
            (self.added, f"{counted(len(self.added), 'note')} added."),
            (self.updated, f"Updated {titles(self.updated)}."),
            (self.kept, f"Kept your changes to {titles(self.kept)}."),
            (self.unchanged, f"{counted(len(self.unchanged), 'note')} unchanged."),
        )
        return " ".join(sentence for notes, sentence in sentences if notes)


def titles(notes: Sequence[Note]) -> str:
    return listed([f"“{note.title}”" for note in notes], most=3)


def merged(campaign: Campaign, vault: Vault, *, keep_mine: bool = False) -> Merged:
    """With `keep_mine`, no note that was written in here is overwritten."""
    result = Merged(campaign, [], [], [], [], [])
    notes = {note.id: note for note in campaign.notes}
    mine = _matched(campaign, campaign.notes, vault.notes)
    if _belongs_apart(campaign, vault, mine):
        vault = _in_own_folder(vault)
        own = [n for n in campaign.notes if not n.file or n.file.vault == vault.name]
        mine = _matched(campaign, own, vault.notes)
    for new in vault.notes:
        old = mine.get(new.id)
        if old is None:
            result.added.append(new)
            notes[new.id] = new
            continue
        digest = old.file.digest if old.file else ""
        written_in = digest != digest_of(old.text) or _strangers(old, new)
        if markdown_of(old) == new.text:
            result.unchanged.append(old)
            notes[old.id] = replace(old, file=new.file) if old.file else old
        elif digest == digest_of(new.text) or (keep_mine and written_in):
            result.kept.append(old)
        else:
            result.updated.append(old)
            result.overwritten.extend([old] * written_in)
            notes[old.id] = replace(old, text=new.text, plain=False, file=new.file)
    attachments = {each.path: each for each in (*campaign.attachments, *vault.attachments)}
    pictures = {each.id: each for each in (*campaign.pictures, *vault.pictures)}
    after = replace(
        campaign,
        notes=tuple(notes.values()),
        attachments=tuple(attachments.values()),
        pictures=tuple(pictures.values()),
    )
    return replace(result, campaign=after)


def with_copies(result: Merged) -> Campaign:
    """Its campaign, with each text that was overwritten kept as a note of its own."""
    campaign = result.campaign
    for old in result.overwritten:
        copy = new_note(campaign, f"{old.title[: MAX_NAME - 12]} (mine)", old.text, old.folder)
        campaign = put_note(campaign, replace(copy, plain=old.plain))
    return campaign


def _belongs_apart(campaign: Campaign, vault: Vault, mine: dict[str, Note]) -> bool:
    """Whether it is another adventure, whose Introduction or map.png would replace one here."""
    earlier = {(n.file.vault, n.file.path) for n in campaign.notes if n.file}
    if any((vault.name, f"{vault.name}/{_came_from(n)}") in earlier for n in vault.notes):
        return True
    if mine:
        return 2 * sum(_strangers(mine[n.id], n) for n in vault.notes if n.id in mine) > len(mine)
    pictures = {each.path: each.picture for each in campaign.attachments}
    return all(name != vault.name for name, _ in earlier) and any(
        pictures.get(each.path, each.picture) != each.picture for each in vault.attachments
    )


def _strangers(old: Note, new: Note) -> bool:
    """From folders of different names, and with little wording in common."""
    if not (old.file and new.file) or old.file.vault == new.file.vault or _moved(old, new):
        return False
    one, other = (set(pairwise(["", *note.text.split()])) for note in (old, new))
    return 3 * len(one & other) < min(len(one), len(other))


def _in_own_folder(vault: Vault) -> Vault:
    def inside(path: str) -> str:
        return f"{vault.name}/{path}".rstrip("/")

    notes = (
        replace(n, folder=inside(n.folder), file=replace(n.file, path=inside(n.file.path)))
        for n in vault.notes
        if n.file
    )
    files = (replace(each, folder=inside(each.folder)) for each in vault.attachments)
    return replace(vault, notes=tuple(notes), attachments=tuple(files))


def _matched(
    campaign: Campaign, among: Sequence[Note], arriving: Sequence[Note]
) -> dict[str, Note]:
    """For the id of an arriving note, the campaign's note that it is. The surest sign is first."""
    exported = file_paths(campaign)
    free, found = {note.id: note for note in among}, {}

    def match(mine: Sign, theirs: Sign, same: Callable[[Note, Note], bool] | None = None) -> None:
        alike = defaultdict(list)
        for note in free.values():
            alike[mine(note)].append(note)
        for new in (each for each in arriving if each.id not in found):
            fits = [o for o in alike[theirs(new)] if o.id in free and (not same or same(o, new))]
            if len(fits) == 1 or (fits and not same):
                found[new.id] = free.pop(fits[0].id)

    match(_came_from, _came_from)
    match(lambda note: exported[note.id], _came_from)
    match(_loose_path, _loose_path)
    # A name alone is too little to go by, as two adventures may each have an Introduction.
    match(_file_name, _file_name, _moved)
    match(_file_name, _file_name, _from_another_top)
    return found


def _came_from(note: Note) -> str:
    return note.file.path if note.file else ""


def _loose_path(note: Note) -> str:
    return "/".join(map(link_key, note.path.split("/")))


def _file_name(note: Note) -> str:
    return _came_from(note).rpartition("/")[2]


def _moved(old: Note, new: Note) -> bool:
    return bool(old.file and old.file.digest == digest_of(new.text))


def _from_another_top(old: Note, new: Note) -> bool:
    shorter, longer = sorted((f"/{_came_from(old)}", f"/{_came_from(new)}"), key=len)
    return longer.endswith(shorter)
