"""Backups and recovery name their pictures by id, and keep each once, in a folder beside them."""

import mmap
import os
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import MAX_PICTURE_BYTES, Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.folders import contents, make_private_folder
from fragments_desktop.storage.json_records import read_limited

NAME = "pictures"
_ID = "[0-9a-f]{32}"


def keep_pictures(beside: Path, pictures: Iterable[Picture], data_folder: Path) -> None:
    """Raises `InputError` unless all are safe. One that a backup has already is linked to."""
    others = contents(data_folder / "backups")
    for picture in pictures:
        path = beside / NAME / picture.id
        if not picture.data or _read(path) == picture.data:
            continue
        make_private_folder(path.parent)
        for other in others:
            with suppress(OSError):
                os.link(other / NAME / picture.id, path)
                break
        if _read(path) != picture.data:
            write_atomically(path, picture.data)


def with_pictures(campaign: Campaign, beside: Path, at_hand: Iterable[Picture] = ()) -> Campaign:
    """One that is gone or damaged stays missing, as the rest is still worth having."""
    if not campaign.missing_pictures():
        return campaign
    known = {picture.id: picture for picture in at_hand if picture.data}

    def found(wanted: Picture) -> Picture:
        picture = known.get(wanted.id) or Picture.of(_read(beside / NAME / wanted.id))
        return picture if picture.id == wanted.id else wanted

    pictures = tuple(each if each.data else found(each) for each in campaign.pictures)
    return replace(campaign, pictures=pictures)


def drop_pictures(beside: Path, needed: Collection[str]) -> None:
    """Also what is left of writes that were killed."""
    for path in contents(beside / NAME):
        if path.name not in needed and re.fullmatch(rf"{_ID}|\..*\.tmp", path.name):
            with suppress(OSError):
                path.unlink()


def pictures_named_in(path: Path) -> set[str]:
    """Raises `OSError`. A campaign's pictures come last, so only the end of the file is read."""
    if not path.stat().st_size:
        return set()
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        end = data[max(data.rfind(b'"pictures":'), 0) :]
    return {key.decode() for key in re.findall(f'"({_ID})"'.encode(), end)}


def _read(path: Path) -> bytes:
    try:
        return read_limited(path, MAX_PICTURE_BYTES) if os.path.isfile(path) else b""  # noqa: PTH113
    except InputError:
        return b""
