"""Writes a campaign's notes to a folder: a Markdown file for each, and their pictures."""

import os
import posixpath
from functools import partial
from itertools import count
from pathlib import Path

from msgspec.structs import replace
from pathvalidate import is_valid_filename

from fragments_desktop.campaign.handouts import leaves_plain
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import all_folders, is_within
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted, name_key
from fragments_desktop.exchange.notes.origins import top_of
from fragments_desktop.exchange.notes.reading import digest_of
from fragments_desktop.markup.plain_text import escaped
from fragments_desktop.storage.atomic import real_path, write_failure
from fragments_desktop.storage.file_names import legal_file_name

TRASH = ".trash"  # Where Obsidian puts what it deletes, too.


def file_paths(campaign: Campaign) -> dict[str, str]:
    """Where each note goes, by its id. No two differ only in case."""
    taken: set[str] = set()
    paths = {}
    came = _imported_folders(campaign)
    for note in campaign.notes:
        stem, suffix = posixpath.splitext(note.file.path if note.file else "")
        if stem == note.path:
            name = _legal(note.title, suffix, keep=True)
        else:
            name = _legal(note.title, ".md", keep=False)
        stem, suffix = posixpath.splitext(posixpath.join(_folder(note.folder, came), name))
        tries = (stem + f" {number}" * (number > 1) + suffix for number in count(1))
        path = paths[note.id] = next(each for each in tries if name_key(each) not in taken)
        taken.add(name_key(path))
    return paths


def markdown_of(note: Note) -> str:
    return escaped(note.text) if leaves_plain(note) else note.text


def export_notes(campaign: Campaign, folder: Path) -> str:
    """Says what it did. A file that it replaces may hold later writing, so that one is kept."""
    if not campaign.notes:
        raise InputError("This campaign has no notes yet.")
    try:
        top = top_of(campaign, real_path(folder), partial(_is_unchanged_in, folder))
    except OSError as error:
        raise write_failure(folder, error) from error
    campaign = _part_of(campaign, top) if top else campaign
    paths, came = file_paths(campaign), _imported_folders(campaign)
    files = {paths[note.id]: _bytes(note) for note in campaign.notes}
    pictures = {picture.id: picture.data for picture in campaign.pictures}
    for each in campaign.attachments:
        name = _legal(*posixpath.splitext(each.name), keep=True)
        if data := pictures.get(each.picture):
            files.setdefault(posixpath.join(_folder(each.folder, came), name), data)
    own = [(note, note.file) for note in campaign.notes if note.file and top is not None]
    # Back in its own vault, a note that was not written in has no news for its file.
    idle = {f.path: f for n, f in own if f.path == paths[n.id] and f.digest == digest_of(n.text)}
    target, replaced, newer = folder, 0, 0
    try:
        if folder.is_file():
            raise OSError("it is a file, and notes need a folder")
        for inner in ("", *all_folders(campaign)):
            (target := folder / _folder(inner, came)).mkdir(parents=True, exist_ok=True)
        for note, came_as in own:
            # The file of a note that was renamed or moved would come back as a second note.
            target = _file_in(folder, came_as.path)
            if came_as.path not in files and _is_unchanged_in(folder, note, came_as.path):
                _set_aside(target, folder / TRASH)
                replaced += 1
        for path, data in files.items():
            if (target := folder / path).is_file():
                if target.read_bytes() == data:
                    continue
                if path in idle and target.stat().st_mtime >= idle[path].modified:
                    newer += 1
                    continue
                _set_aside(target, folder / TRASH)
                replaced += 1
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                file.write(data)
    except OSError as error:
        raise write_failure(target, error) from error
    others = len(files) - len(paths)
    what = counted(len(paths), "note") + f" and {counted(others, 'picture')}" * bool(others)
    kept = f" {counted(replaced, 'file')} that differed went to its {TRASH} folder."
    left = f" Left {counted(newer, 'file')} that changed only there. Import the folder to catch up."
    part = f" Only “{top}” came from that folder, so the other notes were left out." * bool(top)
    return f"Wrote {what} to {folder}." + part + kept * bool(replaced) + left * bool(newer)


def _part_of(campaign: Campaign, top: str) -> Campaign:
    """What is in that folder, or came into it, as if it were the top."""

    def out(path: str) -> str:
        return f"{path}/".removeprefix(f"{top}/").rstrip("/")

    notes = (
        replace(n, folder=out(n.folder), file=n.file and replace(n.file, path=out(n.file.path)))
        for n in campaign.notes
        if is_within(n.folder, top) or (n.file and is_within(n.file.path, top))
    )
    files = (each for each in campaign.attachments if is_within(each.folder, top))
    return replace(
        campaign,
        notes=tuple(notes),
        folders=(),
        attachments=tuple(replace(each, folder=out(each.folder)) for each in files),
    )


def _file_in(folder: Path, path: str) -> Path:
    return folder / _folder(path, {*path.split("/")})


def _is_unchanged_in(folder: Path, note: Note, path: str) -> bool | None:
    """Whether that file is as the note's was when it came. None if there is no such file."""
    if not (note.file and (file := _file_in(folder, path)).is_file()):
        return None
    return digest_of(file.read_text("utf-8-sig", "replace")) == note.file.digest


def _bytes(note: Note) -> bytes:
    text, file = markdown_of(note), note.file
    if file and file.crlf:
        text = text.replace("\n", "\r\n")
    return text.encode("utf-8-sig" if file and file.bom else "utf-8")


def _set_aside(file: Path, trash: Path) -> None:
    trash.mkdir(exist_ok=True)
    tries = (trash / (file.stem + f" {n}" * (n > 1) + file.suffix) for n in count(1))
    file.rename(next(each for each in tries if not os.path.lexists(each)))


def _imported_folders(campaign: Campaign) -> set[str]:
    return {name for n in campaign.notes if n.file for name in n.file.path.split("/")[:-1]}


def _folder(path: str, came: set[str]) -> str:
    return "/".join(_legal(name, "", keep=name in came) for name in path.split("/") if name)


def _legal(stem: str, suffix: str, *, keep: bool) -> str:
    """A name that came from a file stays if it can. Others must suit every system."""
    name = stem + suffix
    if keep and not name.startswith(".") and is_valid_filename(name, platform="auto"):
        return name
    return legal_file_name(stem, suffix if is_valid_filename(f"a{suffix}") else "")
