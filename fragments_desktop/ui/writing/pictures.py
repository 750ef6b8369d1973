"""Takes pictures from files, a paste or a drop."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData
from PySide6.QtGui import QImage

from fragments_desktop.campaign.picture import MAX_PICTURE_BYTES, Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.drawing.pictures import picture_image
from fragments_desktop.exchange.pictures import SUFFIXES, sound_picture
from fragments_desktop.markup.source import PICTURE_SUFFIXES
from fragments_desktop.storage.json_records import read_limited

KINDS = f"Pictures (*{' *'.join(SUFFIXES)})"
Named = tuple[str, Picture]


def has_pictures(data: QMimeData) -> bool:
    """Word processors and spreadsheets offer a picture of the text that was copied, too."""
    worded = data.hasText() and data.text().strip() and not data.hasUrls()
    return bool(_paths(data)) or (data.hasImage() and not worded)


def pictures_in(data: QMimeData) -> list[Named]:
    if paths := _paths(data):
        return [read_picture(path) for path in paths]
    buffer = QBuffer()
    QImage(data.imageData()).save(buffer, "PNG")  # type: ignore[call-overload]
    return [("Pasted picture.png", sound_picture(bytes(buffer.data().data()), "The picture"))]


def read_picture(path: Path) -> Named:
    try:
        picture = sound_picture(read_limited(path, MAX_PICTURE_BYTES))
        if picture_image(picture, 700).isNull():
            raise InputError("It is damaged.")
    except InputError as error:
        raise InputError(f"“{path.name}” was not added. {error}") from error
    suffix = path.suffix if path.suffix.lower() in PICTURE_SUFFIXES else ".jpg"
    return path.stem + suffix, picture


def _paths(data: QMimeData) -> list[Path]:
    paths = (Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile())
    return [path for path in paths if path.suffix.lower() in SUFFIXES]
