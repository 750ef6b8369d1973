"""Tells which notes came from a folder on the computer, and where in the campaign they went."""

from collections import Counter
from collections.abc import Callable, Iterator
from os.path import lexists
from pathlib import Path

from fragments_desktop.campaign.model import MAX_NOTES, Campaign
from fragments_desktop.campaign.note import Note, NoteFile
from fragments_desktop.exchange.notes.reading import place_of


def top_of(
    campaign: Campaign, root: Path, fits: Callable[[Note, str], bool | None], files: int = MAX_NOTES
) -> str | None:
    """The folder here that was imported from `root`, or from a copy. Blank is the top.

    `fits` says whether the file at a path in `root` reads like the note, or None if there is none.
    """
    sizes, once, still, alike = (Counter[str]() for _ in range(4))
    for note in campaign.notes:
        for top, rest in _splits(note.file):
            same, fit = _was_at(note, root, rest), fits(note, rest)
            sizes[top] += 1
            once[top] += same
            still[top] += same and fit is not None
            alike[top] += bool(fit)
    likely = [top for top in sizes if once[top] or 2 * alike[top] > min(sizes[top], files)]
    # In an earlier export, the top has at least as much to show as any folder.
    return max(sorted(likely), key=lambda top: (still[top], alike[top], once[top]), default=None)


def source_of(note: Note, root: Path) -> Path | None:
    """Where its file was, if it was imported from `root` or from a folder that holds that."""
    places = ((folder, rest) for _, rest in _splits(note.file) for folder in (root, *root.parents))
    return next((folder / rest for folder, rest in places if _was_at(note, folder, rest)), None)


def has_lost_its_file(note: Note, root: Path) -> bool:
    return (source := source_of(note, root)) is not None and not lexists(source)


def _splits(file: NoteFile | None) -> Iterator[tuple[str, str]]:
    """Each folder that its vault could be, from the top down, with its path in that one."""
    names = file.path.split("/") if file else []
    return (("/".join(names[:at]), "/".join(names[at:])) for at in range(len(names)))


def _was_at(note: Note, folder: Path, path: str) -> bool:
    return note.file is not None and note.file.place == place_of(folder, path)
