"""Universal VTT: the JSON in which map makers export a picture with its walls."""

import base64
import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from fragments_desktop.campaign.map import Backdrop, Map, MapLabel
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.wall_pieces import clipped
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import new_id
from fragments_desktop.exchange.maps.grid import whole_squares
from fragments_desktop.exchange.pictures import sound_picture
from fragments_desktop.rules.layout import MAX_SIDE, MAX_WALLS, Barrier, Layout, Point, Wall
from fragments_desktop.storage.json_errors import explained
from fragments_desktop.storage.json_records import as_utf8, no_collections, refuse_oversized

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

_Number = Annotated[float, Meta(ge=-1e9, le=1e9)]
_ON_ONE_LINE = bytes.maketrans(b"\r\n\t", b"   ")


class _Spot(Struct, gc=False):
    x: _Number
    y: _Number


class _Resolution(Struct):
    map_size: _Spot
    map_origin: _Spot | None = None


class _Portal(Struct):
    bounds: tuple[_Spot, _Spot]
    closed: bool = True


class _Ours(Struct, omit_defaults=True):
    """What the format has no place for. Other programs pass over it."""

    feet: int = 5
    ground: tuple[str, ...] = ()
    doors: tuple[Wall, ...] = ()  # Each stands for the wall or portal that has its ends.
    labels: tuple[MapLabel, ...] = ()


class _File(Struct):
    resolution: _Resolution | None = None
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None
    fragments: _Ours | None = None


def decode_vtt(data: bytes, name: str) -> tuple[Map, Picture | None]:
    """Raises `InputError` with the cause alone; the caller names the file."""
    file = _decoded(as_utf8(data))
    if file.resolution is None:
        raise InputError("It is not a Universal VTT file, as it has no “resolution”.")
    size, ours = file.resolution.map_size, file.fragments or _Ours()
    if not (min(size.x, size.y) >= 1 and max(size.x, size.y) <= MAX_SIDE):
        raise InputError(
            f"It is {size.x:g} × {size.y:g} squares, and a map can have 1 to {MAX_SIDE} a side."
        )
    columns, rows = whole_squares(size.x), whole_squares(size.y)
    edge = _rounded((min(size.x, columns), min(size.y, rows)))
    rounded = (replace(d, start=_rounded(d.start), end=_rounded(d.end)) for d in ours.doors)
    doors = {(door.start, door.end): door for door in rounded}
    found = _walls(file, file.resolution.map_origin or _Spot(0, 0), edge)
    walls = tuple(dict.fromkeys(doors.get((wall.start, wall.end), wall) for wall in found))
    if len(walls) > MAX_WALLS:
        raise InputError(f"It has {len(walls):,} pieces of wall, and the limit is {MAX_WALLS:,}.")
    picture = _picture(file.image or "")
    return Map(
        id=new_id(),
        name=name,
        layout=Layout(columns=columns, rows=rows, feet=ours.feet, ground=ours.ground, walls=walls),
        backdrop=Backdrop(picture.id, size.x, size.y) if picture else None,
        labels=ours.labels,
    ), picture


def encode_vtt(drawn: Map, image: bytes, pixels_per_square: int) -> bytes:
    """`image` covers the grid exactly."""
    layout = drawn.layout
    lines: list[list[Point]] = []
    portals = []
    for wall in layout.walls:
        # The format has no secret doors, and as portals other programs would show them to players.
        if wall.kind not in (Barrier.WALL, Barrier.SECRET_DOOR):
            portals.append(_portal(wall))
        elif wall.kind is Barrier.WALL and lines and lines[-1][-1] == wall.start:
            lines[-1].append(wall.end)
        else:
            lines.append([wall.start, wall.end])
    doors = tuple(
        wall
        for wall in layout.walls
        if wall.open or wall.locked or wall.kind is Barrier.SECRET_DOOR
    )
    file = {
        "format": 0.3,
        "resolution": {
            "map_origin": _Spot(0, 0),
            "map_size": _Spot(layout.columns, layout.rows),
            "pixels_per_grid": pixels_per_square,
        },
        "line_of_sight": [[_Spot(*point) for point in line] for line in lines],
        "objects_line_of_sight": [],
        "portals": portals,
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "fragments": _Ours(layout.feet, layout.ground, doors, drawn.labels),
        "image": image,
    }
    return msgspec.json.format(msgspec.json.encode(file)) + b"\n"


def _portal(wall: Wall) -> dict[str, Any]:
    (x1, y1), (x2, y2) = wall.start, wall.end
    return {
        "position": _Spot((x1 + x2) / 2, (y1 + y2) / 2),
        "bounds": [_Spot(x1, y1), _Spot(x2, y2)],
        "rotation": round(math.atan2(y2 - y1, x2 - x1) % math.tau, 6),
        "closed": wall.kind is Barrier.DOOR,  # One that is not closed is a window.
        "freestanding": False,
    }


def _decoded(data: bytes) -> _File:
    refuse_oversized(data)
    try:
        with no_collections():
            # Some exporters break the picture into lines, which JSON does not allow inside text.
            return msgspec.json.decode(data.translate(_ON_ONE_LINE), type=_File, strict=False)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise InputError(explained(error, data, _File)) from error


def _picture(text: str) -> Picture | None:
    if not text.strip():
        return None
    try:
        # After any "data:image/png;base64,". Spare padding is ignored.
        image = base64.b64decode(text.rpartition(",")[2] + "==")
    except ValueError as error:
        raise InputError("Its picture is damaged or cut short.") from error
    return sound_picture(image, "Its picture")


def _walls(file: _File, origin: _Spot, edge: Point) -> Iterator[Wall]:
    """A cropped export still has the walls and doors of its whole level."""
    lines = (file.line_of_sight or []) + (file.objects_line_of_sight or [])
    pieces = [(a, b, Barrier.WALL) for line in lines for a, b in pairwise(line)]
    for portal in file.portals or ():
        pieces.append((*portal.bounds, Barrier.DOOR if portal.closed else Barrier.WINDOW))
    for a, b, kind in pieces:
        start, end = (_rounded((p.x - origin.x, p.y - origin.y)) for p in (a, b))
        if wall := clipped(Wall(start, end, kind), *edge):
            yield wall


def _rounded(point: Point) -> Point:
    """As fine as map makers write, so that walls which met still meet once they are moved."""
    return round(point[0], 6), round(point[1], 6)
