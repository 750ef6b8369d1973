"""Checks a portrait from its header, as a few kilobytes can unpack to gigabytes of pixels."""

import struct

MAX_PORTRAIT_SIDE = 4_096

_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_JPEG = b"\xff\xd8"
# The JPEG segments that start a frame. The three left out are tables.
_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def portrait_problem(image: bytes) -> str:
    """Why this cannot be a portrait, or "" if it can."""
    try:
        size = _size(image)
    except struct.error:
        size = None
    if size is None:
        return "is not a PNG or JPEG picture"
    if max(size) > MAX_PORTRAIT_SIDE:
        return f"is {size[0]} × {size[1]} pixels, and the limit is {MAX_PORTRAIT_SIDE} a side"
    return ""


def _size(image: bytes) -> tuple[int, ...] | None:
    if image.startswith(_PNG):
        return struct.unpack_from(">II", image, len(_PNG))
    position = len(_JPEG)
    while image.startswith(_JPEG):
        lead, marker, length = struct.unpack_from(">BBH", image, position)
        if lead != 0xFF:
            break
        if marker in _FRAMES:
            return struct.unpack_from(">HH", image, position + 5)[::-1]
        position += 1 if marker == 0xFF else 2 + length
    return None
