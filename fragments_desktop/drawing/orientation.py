"""Turns a PNG or WebP picture as its Exif data says. Qt does that only for JPEG and TIFF."""

from PySide6.QtGui import QImage, QTransform

from fragments_desktop.storage.picture_headers import chunk_orientation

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
    return picture.transformed(_TRANSFORMS.get(chunk_orientation(file), QTransform()))
