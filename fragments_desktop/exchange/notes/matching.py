"""Tells which of the campaign's notes an arriving file is."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from fragments_desktop.campaign.links import link_key
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.exchange.notes.origins import has_lost_its_file
from fragments_desktop.exchange.notes.reading import Vault
from fragments_desktop.exchange.notes.writing import file_paths

Sign = Callable[[Note], str]


def matches(campaign: Campaign, vault: Vault) -> dict[str, Note]:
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

    match(file_place, file_place)
    match(came_from, came_from)
    match(lambda note: exported[note.id], came_from)
    match(_loose_path, _loose_path)
    match(_digest, _digest, partial(was_renamed, vault=vault))
    # A name alone is too little to go by, as two adventures may each have an Introduction.
    match(_file_name, _file_name, _same_text)
    match(_file_name, _file_name, _from_another_top)
    return found


def pairs_of(vault: Vault, mine: dict[str, Note]) -> Iterator[tuple[Note, Note]]:
    """Each note that came from a file, with the one that arrives for it."""
    return ((old, new) for new in vault.notes if (old := mine.get(new.id)) and old.file)


def are_alike(old: Note, new: Note) -> bool:
    """Whether they have a fair part of their wording in common."""
    if _same_text(old, new):
        return True
    one, other = (set(pairwise(["", *note.text.split()])) for note in (old, new))
    return 3 * len(one & other) >= min(len(one), len(other))


def was_renamed(old: Note, new: Note, vault: Vault) -> bool:
    """Or moved. Any two empty files read alike, so they tell nothing."""
    telling = _same_text(old, new) and bool(new.text.strip())
    return telling and file_place(old) != file_place(new) and has_lost_its_file(old, vault.root)


def file_place(note: Note) -> str:
    return note.file.place if note.file else ""


def came_from(note: Note) -> str:
    return note.file.path if note.file else ""


def _digest(note: Note) -> str:
    return note.file.digest if note.file else ""


def _loose_path(note: Note) -> str:
    return "/".join(map(link_key, note.path.split("/")))


def _file_name(note: Note) -> str:
    return came_from(note).rpartition("/")[2]


def _same_text(old: Note, new: Note) -> bool:
    return _digest(old) == _digest(new)


def _from_another_top(old: Note, new: Note) -> bool:
    shorter, longer = sorted((f"/{came_from(old)}", f"/{came_from(new)}"), key=len)
    return longer.endswith(shorter) and are_alike(old, new)
