"""Reads a Markdown file, or a folder of them, with the pictures that they show."""

import codecs
import os
import posixpath
import re
from collections.abc import Callable, Iterator
from glob import escape
from hashlib import blake2b
from itertools import islice
from pathlib import Path
from typing import TypeVar

from msgspec import Struct

from fragments_desktop.campaign.links import Links
from fragments_desktop.campaign.model import MAX_NOTES, Campaign
from fragments_desktop.campaign.note import Attachment, Note, NoteFile
from fragments_desktop.campaign.picture import MAX_ALL_PICTURES_BYTES, MAX_PICTURE_BYTES, Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME, MAX_TEXT
from fragments_desktop.common.record import checked, new_id
from fragments_desktop.common.words import shortened
from fragments_desktop.exchange.decoding import decode
from fragments_desktop.exchange.pictures import SUFFIXES, sound_picture
from fragments_desktop.markup.blocks import Image
from fragments_desktop.markup.source import MARKDOWN, PICTURE_SUFFIXES
from fragments_desktop.storage.atomic import real_path
from fragments_desktop.storage.json_records import read_limited

T = TypeVar("T")

_MOST_FILES = 200_000
_MOST_TOLD = 10


class Vault(Struct, frozen=True):
    name: str
    root: Path  # The folder that its paths start from.
    notes: tuple[Note, ...]
    attachments: tuple[Attachment, ...]
    pictures: tuple[Picture, ...]
    remarks: tuple[str, ...]  # What did not come in, and why.


def read_vault(source: Path, encoding: str = "") -> Vault:
    """Raises `InputError`, naming each file that cannot be read."""
    try:
        return _Reader(source, encoding).read()
    except InputError as error:
        raise InputError(f"Nothing was imported from {source.name or source}. {error}") from error


class _Reader:
    def __init__(self, source: Path, encoding: str) -> None:
        self._source, self._encoding = source, encoding
        self._whole = os.path.isdir(source)  # noqa: PTH112  Path's raises for a name too long.
        self._root = real_path(source if self._whole else source.parent)
        self._problems: list[str] = []
        self._remarks: list[str] = []
        self._weight = 0

    def read(self) -> Vault:
        paths = list(islice(self._walk(""), _MOST_FILES + 1)) if self._whole else []
        texts = [p for p in paths if p.lower().endswith(MARKDOWN)]
        if len(paths) > _MOST_FILES or len(texts) > MAX_NOTES:
            raise InputError(
                f"It has too many files. A campaign holds {MAX_NOTES:,} notes at most."
            )
        texts = [p for p in texts if self._is_inside(p)] if self._whole else [self._source.name]
        if not texts and not self._problems:
            raise InputError("It has no Markdown files.")
        notes = tuple(note for path in texts if (note := self._tried(path, self._note)))
        shown = self._shown(notes, paths if self._whole else self._beside(notes))
        pictures = {path: found for path in shown if (found := self._tried(path, self._picture))}
        if problems := self._problems:
            more = [f"There are {len(problems) - _MOST_TOLD:,} more."] * (
                len(problems) > _MOST_TOLD
            )
            raise InputError(
                "\n  ".join(("This could not be read:", *problems[:_MOST_TOLD], *more))
            )
        if others := len(set(paths) - {*texts, *shown}):
            self._remarks.append(f"Other files that were left out: {others:,}.")
        return Vault(
            self._root.name.encode(errors="replace").decode()[:MAX_NAME].strip(". ") or "Imported",
            self._root,
            notes,
            tuple(_attachment(path, picture.id) for path, picture in pictures.items()),
            tuple({picture.id: picture for picture in pictures.values()}.values()),
            tuple(dict.fromkeys(self._remarks)),
        )

    def _walk(self, folder: str) -> Iterator[str]:
        """Hidden files are a program's own, as .obsidian and .trash are."""
        try:
            entries = sorted(os.scandir(self._root / folder), key=lambda e: _natural(e.name))
        except OSError as error:
            self._problems.append(f"{shortened(folder or '.', 200)}: {error.strerror}.")
            return
        for entry in entries:
            path = posixpath.join(folder, entry.name)
            if entry.name.startswith(".") or entry.name == "__MACOSX":
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from self._walk(path)
            elif entry.is_file(follow_symlinks=False) or entry.is_symlink():
                yield path

    def _is_inside(self, path: str) -> bool:
        file = self._root / path
        inside = real_path(file).is_relative_to(self._root)
        if not inside:
            self._remarks.append(
                f"{shortened(path, 200)} leads outside the folder, so was left out."
            )
        return inside

    def _beside(self, notes: tuple[Note, ...]) -> list[str]:
        """For a single file, whose folder may be far too large to walk."""
        found = []
        for _, image in _images(notes):
            path = posixpath.normpath(image.source)
            if not (Path(path).anchor or ".." in Path(path).parts or "\0" in path):
                for pattern in (escape(path), f"*/{escape(posixpath.basename(path))}"):
                    files = sorted(f for f in self._root.glob(pattern) if os.path.isfile(f))  # noqa: PTH113
                    found += [file.relative_to(self._root).as_posix() for file in files]
        return found

    def _shown(self, notes: tuple[Note, ...], paths: list[str]) -> list[str]:
        """Only the folder's own files are looked among, so no text can name one elsewhere."""
        files = tuple(_attachment(p, "") for p in paths if p.lower().endswith(PICTURE_SUFFIXES))
        links, shown = Links(Campaign(), files), []
        for note, image in _images(notes):
            found, name = links.attachment(image, note.folder), shortened(image.source, 200)
            if not found:
                self._remarks.append(f"{note.title}: the picture {name} is not in the folder.")
            elif not found.name.lower().endswith(SUFFIXES):
                self._remarks.append(f"{note.title}: {name} is not a PNG, JPEG or WebP picture.")
            elif self._is_inside(found.path):
                shown.append(found.path)
        return list(dict.fromkeys(shown))

    def _tried(self, path: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(path)
        except InputError as error:
            self._problems.append(f"{shortened(path, 200)}: {error}")
            return None

    def _note(self, path: str) -> Note:
        data = read_limited(self._root / path, 5_000_000)
        typed = decode(data, self._encoding)[0].removeprefix("\ufeff")
        text = typed.replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            raise InputError("It is not text.")
        if len(text) > MAX_TEXT:
            raise InputError(f"A note holds {MAX_TEXT:,} characters at most. Split the file.")
        file = NoteFile(
            path=path,
            digest=digest_of(text),
            place=place_of(self._root, path),
            modified=_modified(self._root / path),
            crlf="\r\n" in typed,
            bom=data.startswith(codecs.BOM_UTF8),
        )
        folder, name = posixpath.split(path)
        title = posixpath.splitext(name)[0]
        note = Note(
            id=new_id(), title=title.strip() or "Untitled", folder=folder, text=text, file=file
        )
        return checked(note, "The note")

    def _picture(self, path: str) -> Picture:
        checked(_attachment(path, "picture"), "The picture")
        data = read_limited(self._root / path, MAX_PICTURE_BYTES)
        self._weight += len(data)
        if self._weight > MAX_ALL_PICTURES_BYTES:
            most = MAX_ALL_PICTURES_BYTES // 1_000_000
            raise InputError(f"A campaign can hold at most {most} MB of pictures.")
        return sound_picture(data)


def place_of(root: Path, path: str) -> str:
    """Tells one file from another without keeping the names of the GM's folders."""
    return digest_of(os.path.normcase(root / path))


def _modified(file: Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError as error:
        raise InputError(f"{error.strerror}.") from error


def digest_of(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _images(notes: tuple[Note, ...]) -> Iterator[tuple[Note, Image]]:
    return ((n, w.means) for n in notes for w in n.links if isinstance(w.means, Image))


def _attachment(path: str, picture: str) -> Attachment:
    folder, name = posixpath.split(path)
    return Attachment(name=name, folder=folder, picture=picture)


def _natural(name: str) -> str:
    """So that "Room 2" comes before "Room 10"."""
    return re.sub(
        "[0-9]+", lambda digits: digits[0].zfill(12), posixpath.splitext(name)[0].casefold()
    )
