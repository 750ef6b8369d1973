"""Writes a map as a Universal VTT file or a PNG. Its picture shows only what players may see."""

from math import sqrt
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImageWriter

from fragments_desktop.campaign.map import Backdrop, Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import MAX_PICTURE_SIDE, Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.drawing.inks import DAY
from fragments_desktop.drawing.maps import map_image
from fragments_desktop.drawing.pictures import picture_image
from fragments_desktop.exchange.maps import universal_vtt
from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.picture_headers import header

_DRAWN_SQUARE = 100  # Pixels.
_MOST_PIXELS = 36_000_000


def export_map(campaign: Campaign, shown: Map, path: Path) -> None:
    """As the suffix of `path` says. Needs a QGuiApplication."""
    as_png = path.suffix.lower() == ".png"
    if not as_png and path.suffix.lower() not in universal_vtt.SUFFIXES:
        raise InputError(
            f"Cannot tell what kind of file “{path.name}” should be. "
            "End its name in .dd2vtt for a Universal VTT file, or in .png for a picture."
        )
    image, square = _image(shown, picture_of(campaign, shown), as_png)
    write_atomically(path, image if as_png else universal_vtt.encode_vtt(shown, image, square))


def picture_of(campaign: Campaign, shown: Map) -> Picture | None:
    """Raises `InputError` if it has one that cannot be drawn."""
    if shown.backdrop is None:
        return None
    picture = find(campaign.pictures, shown.backdrop.picture)
    if picture is None or picture_image(picture, MAX_PICTURE_SIDE).isNull():
        raise InputError(f"The picture of “{shown.name}” is missing or damaged. Import it again.")
    return picture


def _image(shown: Map, picture: Picture | None, as_png: bool) -> tuple[bytes, int]:
    """Covering the grid exactly, and its pixels to a square."""
    layout, square = shown.layout, _DRAWN_SQUARE
    columns, rows = layout.columns, layout.rows
    if picture and shown.backdrop and (found := header(picture.data)):
        square = max(round(found.width / shown.backdrop.width), 1)
        fits = (found.width, found.height) == (columns * square, rows * square)
        exact = fits and shown.backdrop == Backdrop(picture.id, columns, rows) and not found.turned
        bare = not layout.ground and not any(label.public for label in shown.labels)
        if exact and bare and (found.kind == "PNG" or not as_png):
            return picture.data, square
        shown = replace(shown, layout=replace(layout, walls=()))  # The picture has its own.
    square = min(
        square, int(sqrt(_MOST_PIXELS / columns / rows)), MAX_PICTURE_SIDE // max(columns, rows)
    )
    # A virtual table draws its own grid.
    painted = map_image(shown, picture, DAY, square, players=True, grid=as_png and not picture)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"JPEG" if picture and not as_png else b"PNG")
    if picture and not as_png:
        writer.setQuality(92)
    if not writer.write(painted):
        raise InputError(f"The picture of “{shown.name}” cannot be made: {writer.errorString()}.")
    return bytes(buffer.data().data()), square
