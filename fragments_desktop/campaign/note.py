"""A note, and the pictures that notes show."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from fragments_desktop.campaign.highlights import folded
from fragments_desktop.common.limits import Id, Label, Name, Text
from fragments_desktop.common.record import Record
from fragments_desktop.markup.source import Written, written_links

MAX_PATH = 1_000

# Names from the top down, with "/" between them. Blank is the top itself.
Folder = Annotated[str, Meta(max_length=MAX_PATH, pattern=r"^(?:[^/]+(?:/[^/]+)*)?$")]


class NoteFile(Record, frozen=True, kw_only=True):
    """The Markdown file that a note came from, as it was then."""

    # Within the folder that was imported, after any folder here that the import went under.
    path: Annotated[str, Meta(max_length=2 * MAX_PATH)]
    digest: Label  # Of its text.
    place: Label = ""  # A digest of where it was on the computer.
    modified: float = 0  # By the file system, in seconds since 1970.
    crlf: bool = False
    bom: bool = False
    vault: Folder = ""  # The outermost folder here that the import went under.


class Note(Record, frozen=True, kw_only=True, dict=True):
    id: Id
    title: Name
    folder: Folder = ""
    text: Text = ""
    plain: bool = False  # The text reads as it was typed, and is not Markdown.
    file: NoteFile | None = None

    @property
    def name(self) -> str:
        return self.title

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.title}" if self.folder else self.title

    @property
    def vault(self) -> str:
        return self.file.vault if self.file else ""

    @cached_property
    def links(self) -> tuple[Written, ...]:
        return () if self.plain else tuple(written_links(self.text))

    @cached_property
    def searchable(self) -> str:
        """Its text as searches see it, with every character in its place."""
        return folded(self.text)

    @cached_property
    def searchable_path(self) -> str:
        return folded(self.path)


class Attachment(Record, frozen=True, kw_only=True):
    """Gives a picture the file name by which a text can show it."""

    name: Name  # With its suffix.
    folder: Folder = ""
    picture: Id
    # If it came with a folder of notes, the outermost folder here that the import went under.
    vault: Folder | None = None

    @property
    def path(self) -> str:
        return f"{self.folder}/{self.name}" if self.folder else self.name
