"""Turns a PNG or WebP picture as its Exif data says. Qt does that only for JPEG and TIFF."""

import struct

from PySide6.QtGui import QImage, QTransform

_ORIENTATION_TAG = 0x112
_TRANSFORMS = {
    2: QTransform(-1, 0, 0, 1, 0, 0),
    3: QTransform(-1, 0, 0, -1, 0, 0),
    4: QTransform(1, 0, 0, -1, 0, 0),
    5: QTransform(0, 1, 1, 0, 0, 0),
    6: QTransform(0, 1, -1, 0, 0, 0),
    7: QTransform(0, -1, -1, 0, 0, 0),
    8: QTransform(0, -1, 1, 0, 0, 0),
}


def upright(picture: QImage, file: bytes) -> QImage:
    """`picture` was read from `file`. Damaged Exif data leaves it as it is."""
    try:
        orientation = _orientation(_exif(file).removeprefix(b"Exif\0\0"))
    except struct.error:
        return picture
    return picture.transformed(_TRANSFORMS.get(orientation, QTransform()))


def _exif(file: bytes) -> bytes:
    png, webp = file.startswith(b"\x89PNG"), file.startswith(b"WEBP", 8)
    at = 8 if png else 12
    while (png or webp) and at < len(file):
        if png:
            size, name = struct.unpack_from(">I4s", file, at)
        else:
            name, size = struct.unpack_from("<4sI", file, at)
        if name.upper() == b"EXIF":
            return file[at + 8 : at + 8 + size]
        at += 8 + size + (4 if png else size % 2)  # A checksum, or padding.
    return b""


def _orientation(exif: bytes) -> int:
    if not exif:
        return 1
    order = "<" if exif.startswith(b"II") else ">"
    (start,) = struct.unpack_from(order + "I", exif, 4)
    (count,) = struct.unpack_from(order + "H", exif, start)
    for index in range(count):
        tag, value = struct.unpack_from(order + "H6xH", exif, start + 2 + 12 * index)
        if tag == _ORIENTATION_TAG:
            return int(value)
    return 1
