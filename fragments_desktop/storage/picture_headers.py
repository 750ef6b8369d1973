"""Checks a picture from its header, as a few kilobytes can unpack to gigabytes of pixels."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from fragments_desktop.campaign.picture import (
    MAX_PICTURE_BYTES,
    MAX_PICTURE_PIXELS,
    MAX_PICTURE_SIDE,
)

MAX_PORTRAIT_SIDE = 4_096

_PNG = b"\x89PNG\r\n\x1a\n"
_JPEG = b"\xff\xd8"
# The JPEG segments that start a frame. The three left out are tables.
_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_EXIF = b"Exif\0\0"
_ORIENTATION = 0x0112
# By the brands in its first box. AVIF comes first, as it has the general ones too.
_UNREADABLE = {"an AVIF": {b"avif", b"avis"}, "a HEIC": {b"heic", b"heix", b"mif1", b"msf1"}}


class Header(NamedTuple):
    kind: str  # "PNG", "JPEG" or "WebP".
    width: int  # As it is shown, so after any turn that a camera asks for.
    height: int
    turned: bool = False  # Or mirrored.


def header(image: bytes) -> Header | None:
    with suppress(struct.error):
        if image.startswith(_PNG + b"\0\0\0\rIHDR"):
            width, height = struct.unpack_from(">II", image, 16)
            return _shown("PNG", width, height, chunk_orientation(image))
        if image.startswith(_JPEG):
            position, orientation = _jpeg_frame(image)
            height, width = struct.unpack_from(">HH", image, position + 5)
            return _shown("JPEG", width, height, orientation) if position else None
        if image.startswith(b"RIFF") and image[8:12] == b"WEBP" and (size := _webp(image)):
            return _shown("WebP", *size, chunk_orientation(image))
    return None


def chunk_orientation(image: bytes) -> int:
    """The Exif orientation of a PNG or WebP picture, or 0."""
    for name, start, end in _chunks(image):
        if name.upper() == b"EXIF":
            return _orientation(image[start:end].removeprefix(_EXIF))
    return 0


def portrait_problem(image: bytes) -> str:
    """Why this cannot be a portrait, or "" if it can."""
    found = header(image)
    if found is None or found.kind == "WebP":
        return "is not a PNG or JPEG picture"
    if max(found.width, found.height) > MAX_PORTRAIT_SIDE:
        return (
            f"is {found.width} × {found.height} pixels, and the limit is {MAX_PORTRAIT_SIDE} a side"
        )
    return ""


def format_problem(start: bytes) -> str:
    """For a kind of picture that phones and web sites make, and that Qt cannot read. Or ""."""
    if start[4:8] != b"ftyp":
        return ""
    brands = {start[at : at + 4] for at in range(8, min(int.from_bytes(start[:4]), 64), 4)}
    for kind, known in _UNREADABLE.items():
        if brands & known:
            return f"is {kind} picture, which Fragments cannot read. Convert it to JPEG or PNG"
    return ""


def picture_problem(image: bytes) -> str:
    """Why a campaign cannot hold this picture, or "" if it can."""
    found = header(image)
    if found is None or not (found.width and found.height):
        return format_problem(image) or "is not a PNG, JPEG or WebP picture"
    _, width, height, _ = found
    if max(width, height) > MAX_PICTURE_SIDE or width * height > MAX_PICTURE_PIXELS:
        return (
            f"is {width:,} × {height:,} pixels, and the limit is {MAX_PICTURE_SIDE:,} a side "
            f"and {MAX_PICTURE_PIXELS // 1_000_000} million in all"
        )
    if len(image) > MAX_PICTURE_BYTES:
        return f"is larger than the limit of {MAX_PICTURE_BYTES // 1_000_000} MB"
    return ""


def is_whole(image: bytes) -> bool:
    """As far as can be told without decoding it: a download that broke off is not."""
    if image.startswith(_JPEG):
        # Each scan starts with the first of these. A thumbnail's come before the picture's.
        return image.rfind(b"\xff\xd9") > image.find(b"\xff\xda", _jpeg_frame(image)[0]) > 0
    if not image.startswith(_PNG):
        return len(image) >= 8 + int.from_bytes(image[4:8], "little")
    view, pixels = memoryview(image), False
    for name, start, end in _chunks(image):
        # Readers pass over damage to the optional chunks, whose names start in lower case.
        checksum = image[end : end + 4]
        if name[:1].isupper() and zlib.crc32(view[start - 4 : end]).to_bytes(4) != checksum:
            return False
        if name == b"IEND":
            return pixels
        pixels = pixels or name == b"IDAT"
    return False


def _chunks(image: bytes) -> Iterator[tuple[bytes, int, int]]:
    """Of a PNG or WebP picture: each one's name, and where its contents start and end."""
    png, webp = image.startswith(_PNG), image.startswith(b"WEBP", 8)
    at = 8 if png else 12
    while (png or webp) and at + 8 <= len(image):
        if png:
            size, name = struct.unpack_from(">I4s", image, at)
        else:
            name, size = struct.unpack_from("<4sI", image, at)
        yield name, at + 8, at + 8 + size
        at += 8 + size + (4 if png else size % 2)  # A checksum, or padding.


def _shown(kind: str, width: int, height: int, orientation: int) -> Header:
    if orientation in (5, 6, 7, 8):
        width, height = height, width
    return Header(kind, width, height, 1 < orientation <= 8)


def _jpeg_frame(image: bytes) -> tuple[int, int]:
    """Where the frame starts, or 0, and its Exif orientation."""
    position, orientation = len(_JPEG), 0
    while True:
        lead, marker, length = struct.unpack_from(">BBH", image, position)
        if lead != 0xFF:
            return 0, 0
        if marker in _FRAMES:
            return position, orientation
        if marker == 0xE1 and image.startswith(_EXIF, position + 4):
            orientation = orientation or _orientation(image[position + 10 : position + 2 + length])
        position += 1 if marker == 0xFF else 2 + length


def _orientation(exif: bytes) -> int:
    order = "<" if exif.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", exif, 4)
        (count,) = struct.unpack_from(f"{order}H", exif, start)
        for number in range(count):
            tag, value = struct.unpack_from(f"{order}H6xH", exif, start + 2 + 12 * number)
            if tag == _ORIENTATION:
                return int(value)
    return 0


def _webp(image: bytes) -> tuple[int, int] | None:
    match image[12:16]:
        case b"VP8 ":
            width, height = struct.unpack_from("<HH", image, 26)
            return width & 0x3FFF, height & 0x3FFF
        case b"VP8L":
            (bits,) = struct.unpack_from("<I", image, 21)
            return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"VP8X":
            sides = struct.unpack_from("3s3s", image, 24)
            width, height = (int.from_bytes(side, "little") + 1 for side in sides)
            return width, height
    return None
