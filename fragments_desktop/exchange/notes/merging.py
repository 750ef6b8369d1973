"""Brings notes that were read from files into a campaign that may have them already."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.links import link_key
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import all_folders, new_note, put_note
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.words import counted, listed, unused_name
from fragments_desktop.exchange.notes.reading import Vault, digest_of
from fragments_desktop.exchange.notes.writing import file_paths, markdown_of, tops_of

Sign = Callable[[Note], str]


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
    placed = _under(_top_for(campaign, vault), vault)
    mine = _matched(campaign, placed)
    notes = {note.id: note for note in campaign.notes}
    if apart or _is_another_adventure(campaign, placed, mine):
        placed, mine = _under(unused_name(vault.name, all_folders(campaign)), vault), {}
        taken = set(map(_place, vault.notes))
        for old in campaign.notes:
            if old.file and old.file.place in taken:
                notes[old.id] = replace(old, file=replace(old.file, place=""))
    vault = placed
    result = Merged(campaign, [], [], [], [], [], [], [])
    rewritten = not any(_alike(old, new) for old, new in _pairs(vault, mine))
    for new in vault.notes:
        if new.id not in mine:
            result.added.append(new)
            notes[new.id] = new
            continue
        old = mine[new.id]
        digest = old.file.digest if old.file else ""
        doubtful = bool(old.file) and (rewritten or _place(old) != _place(new))
        written_in = digest != digest_of(old.text)
        if markdown_of(old) == new.text:
            result.unchanged.append(old)
            notes[old.id] = replace(old, file=new.file) if old.file else old
        elif digest == digest_of(new.text):
            result.kept.append(old)
            notes[old.id] = replace(old, file=new.file)
        elif keep_mine and written_in:
            result.kept.append(old)
        else:
            result.updated.append(old)
            result.overwritten.extend([old] * written_in)
            result.doubtful.extend([old] * doubtful)
            notes[old.id] = replace(old, text=new.text, plain=False, file=new.file)
    result.pictures.extend(_replaced_pictures(campaign, vault))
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


def _top_for(campaign: Campaign, vault: Vault) -> str:
    """The folder here that the vault is: the top, unless it came before under another."""
    ending: dict[str, list[tuple[str, Note]]] = defaultdict(list)
    sizes = Counter[str]()
    for old in campaign.notes:
        for top, rest in tops_of(old.file) if old.file else ():
            ending[rest].append((top, old))
            sizes[top] += 1
    same, alike = Counter[str](), Counter[str]()
    for new in vault.notes:
        for top, old in ending[_came_from(new)]:
            same[top] += _place(old) == _place(new)
            alike[top] += _alike(old, new)
    likely = [
        top for top in alike if same[top] or 2 * alike[top] > min(sizes[top], len(vault.notes))
    ]
    return max(sorted(likely), key=lambda top: (same[top], alike[top]), default="")


def _is_another_adventure(campaign: Campaign, vault: Vault, mine: dict[str, Note]) -> bool:
    """Whether its Introduction or its map.png would replace one that is not its own.

    A folder's name tells nothing, as two may be called Notes and one may be renamed.
    """
    pairs = list(_pairs(vault, mine))
    alike = sum(_alike(old, new) for old, new in pairs)
    unlike, pictures = len(pairs) - alike, _replaced_pictures(campaign, vault)
    if any(_place(old) == _place(new) for old, new in pairs):
        return not alike and unlike + bool(pictures) > 1
    own = len(mine) - len(pairs)  # Notes that were written here, and may have been exported.
    return unlike > alike + own or (bool(pictures) and 2 * (alike + own) <= len(vault.notes))


def _pairs(vault: Vault, mine: dict[str, Note]) -> Iterator[tuple[Note, Note]]:
    """Each note that came from a file, with the one that arrives for it."""
    return ((old, new) for new in vault.notes if (old := mine.get(new.id)) and old.file)


def _alike(old: Note, new: Note) -> bool:
    """Whether they have a fair part of their wording in common."""
    if _moved(old, new):
        return True
    one, other = (set(pairwise(["", *note.text.split()])) for note in (old, new))
    return 3 * len(one & other) >= min(len(one), len(other))


def _replaced_pictures(campaign: Campaign, vault: Vault) -> list[str]:
    held = {each.path: each.picture for each in campaign.attachments}
    return [new.path for new in vault.attachments if held.get(new.path, new.picture) != new.picture]


def _under(top: str, vault: Vault) -> Vault:
    def inside(path: str) -> str:
        return f"{top}/{path}".strip("/")

    notes = (
        replace(n, folder=inside(n.folder), file=replace(n.file, path=inside(n.file.path)))
        for n in vault.notes
        if n.file
    )
    files = (replace(each, folder=inside(each.folder)) for each in vault.attachments)
    return replace(vault, notes=tuple(notes), attachments=tuple(files))


def _matched(campaign: Campaign, vault: Vault) -> dict[str, Note]:
    """For the id of an arriving note, the campaign's note that it is. The surest sign is first."""
    exported = file_paths(campaign)
    free, found = {note.id: note for note in campaign.notes}, {}

    def match(mine: Sign, theirs: Sign, same: Callable[[Note, Note], bool] | None = None) -> None:
        alike = defaultdict(list)
        for note in free.values():
            alike[mine(note)].append(note)
        for new in (each for each in vault.notes if each.id not in found):
            fits = [o for o in alike[theirs(new)] if o.id in free and (not same or same(o, new))]
            if len(fits) == 1 or (fits and not same):
                found[new.id] = free.pop(fits[0].id)

    match(_place, _place)
    match(_came_from, _came_from)
    match(lambda note: exported[note.id], _came_from)
    match(_loose_path, _loose_path)
    # A name alone is too little to go by, as two adventures may each have an Introduction.
    match(_file_name, _file_name, _moved)
    match(_file_name, _file_name, _from_another_top)
    return found


def _place(note: Note) -> str:
    return note.file.place if note.file else ""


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
    return longer.endswith(shorter) and _alike(old, new)
