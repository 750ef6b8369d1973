"""Reads a map from a Universal VTT file or a plain picture."""

from pathlib import Path
from typing import NamedTuple

from fragments_desktop.campaign.map import Backdrop, Map
from fragments_desktop.campaign.picture import MAX_PICTURE_BYTES, Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.record import checked, new_id
from fragments_desktop.exchange import pictures
from fragments_desktop.exchange.maps import universal_vtt
from fragments_desktop.exchange.maps.grid import grid_of, whole_squares
from fragments_desktop.rules.layout import Layout
from fragments_desktop.storage.json_records import read_limited
from fragments_desktop.storage.picture_headers import format_problem, header

SUFFIXES = universal_vtt.SUFFIXES + pictures.SUFFIXES
# Base64 adds a third, and the walls need some room.
_MOST_BYTES = MAX_PICTURE_BYTES * 5 // 3


class ReadMap(NamedTuple):
    """`put_map(campaign, read.map, read.picture)` adds it."""

    map: Map
    picture: Picture | None
    guessed: bool = False  # Nothing told of the grid, so the GM should look at it.


def is_map_file(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_map(path: Path) -> ReadMap:
    """It is named after its file. Raises `InputError`, naming the file and the cause."""
    try:
        return decode_map(read_limited(path, _MOST_BYTES), path)
    except InputError as error:
        raise InputError(f"Cannot read “{path.name}” as a map. {error}") from error


def decode_map(data: bytes, path: Path) -> ReadMap:
    """By what it holds, as a download often has the wrong suffix."""
    # A file's name need not be valid text.
    name = path.stem.encode(errors="ignore").decode().strip()[:MAX_NAME] or "Map"
    found = header(data)
    if not (found or format_problem(data)) and path.suffix.lower() not in pictures.SUFFIXES:
        if b"{" not in data[:1000] and data.strip():
            raise InputError("It is not a Universal VTT file, or a PNG, JPEG or WebP picture.")
        new, held = universal_vtt.decode_vtt(data, name)
        return ReadMap(checked(new, "The map"), held)
    picture = pictures.sound_picture(data)
    assert found
    grid = grid_of(name, found.width, found.height)
    layout = Layout(columns=whole_squares(grid.across), rows=whole_squares(grid.down))
    backdrop = Backdrop(picture.id, float(grid.across), float(grid.down))
    new = Map(id=new_id(), name=name, layout=layout, backdrop=backdrop)
    return ReadMap(new, picture, grid.guessed)
