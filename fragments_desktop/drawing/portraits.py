"""Makes any picture small enough to be kept on a creature's sheet."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, QSize, Qt
from PySide6.QtGui import (
    QImage,
    QImageReader,
    QImageWriter,
    QPainter,
)

from fragments_desktop.common.errors import InputError
from fragments_desktop.drawing.orientation import upright
from fragments_desktop.storage.picture_headers import format_problem

KEPT_SIDE = 384
MOST_PIXELS = 60_000_000


def portrait_from(path: Path) -> bytes:
    """The picture as a small JPEG."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise InputError(f"“{path.name}” has more than {MOST_PIXELS // 1_000_000} megapixels.")
    picture = reader.read()
    if picture.isNull():
        with suppress(OSError), path.open("rb") as file:
            if problem := format_problem(file.read(64)):
                raise InputError(f"“{path.name}” {problem}.")
        raise InputError(f"“{path.name}” cannot be read as a picture: {reader.errorString()}.")
    if max(picture.width(), picture.height()) > KEPT_SIDE:
        fitted = picture.size().scaled(KEPT_SIDE, KEPT_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        picture = picture.scaled(
            fitted.expandedTo(QSize(1, 1)), mode=Qt.TransformationMode.SmoothTransformation
        )
    if not reader.transformation().value:  # Or Qt has turned it already.
        try:
            picture = upright(picture, path.read_bytes())
        except OSError as error:
            raise InputError(f"“{path.name}” cannot be read: {error.strerror}.") from error
    # JPEG has no transparency, and paper is white.
    flat = QImage(picture.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), picture)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(85)
    if not writer.write(flat):
        raise InputError(f"“{path.name}” cannot be kept: {writer.errorString()}.")
    return bytes(buffer.data().data())
