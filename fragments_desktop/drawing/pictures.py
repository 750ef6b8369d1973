"""Decodes a picture when it is first drawn, and keeps it at the scales that were asked for."""

from math import ceil, floor, log2

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageIOHandler, QImageReader, QPainter

from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.orientation import upright
from fragments_desktop.drawing.strokes import pixels_per_square

_MOST_PIXELS = 36_000_000  # A larger picture is drawn from a half or a quarter of its size.
_MOST_KEPT_BYTES = 200_000_000
# Qt unpacks a PNG whole before it scales it, and by default refuses that over 256 MiB.
_MOST_UNPACKED_MIB = 1024
_QUARTER_TURN = QImageIOHandler.Transformation.TransformationRotate90

_sizes: dict[str, QSize] = {}
_kept: dict[tuple[str, int], QImage] = {}  # By id and halvings, the last used last.


def picture_size(picture: Picture) -> QSize:
    """In pixels, upright, from its header. It is empty if that cannot be read."""
    if not picture.data:  # It is missing, and may yet be brought back.
        return QSize()
    if picture.id not in _sizes:
        reader = _Reader(picture)
        size = reader.size()
        turned = reader.transformation()
        sideways = (
            _QUARTER_TURN in turned
            if turned.value
            else upright(QImage(2, 1, QImage.Format.Format_RGB32), picture.data).width() == 1
        )
        _sizes[picture.id] = size.transposed() if sideways else size
    return _sizes[picture.id]


def picture_image(picture: Picture, width: float) -> QImage:
    """Upright, and `width` pixels wide or more if it has them. Null if it is damaged."""
    size = picture_size(picture)
    if size.isEmpty():
        return QImage()
    fewest = ceil(log2(size.width() * size.height() / _MOST_PIXELS) / 2)
    halvings = max(0, fewest, floor(log2(size.width() / max(width, 1))))
    key = (picture.id, halvings)
    coarser_only = halvings < min((kept for of, kept in _kept if of == picture.id), default=0)
    if coarser_only and halvings > max(0, fewest):
        # The GM is zooming in. Decode it in full now, and not again at every scale on the way.
        picture_image(picture, size.width())
    image = _kept.pop(key) if key in _kept else _made(picture, halvings)
    while _kept and sum(i.sizeInBytes() for i in (image, *_kept.values())) > _MOST_KEPT_BYTES:
        del _kept[next(iter(_kept))]
    _kept[key] = image
    return image


def paint_picture(
    painter: QPainter, picture: Picture, place: QRectF, area: QRectF, finest: float
) -> None:
    """The part of it in `area`. A PDF would otherwise hold all of it on every page."""
    image = picture_image(picture, place.width() * min(pixels_per_square(painter), finest))
    if image.isNull():
        return
    across, down = image.width() / place.width(), image.height() / place.height()
    part = area.translated(-place.topLeft())
    wanted = QRectF(part.x() * across, part.y() * down, part.width() * across, part.height() * down)
    source = wanted.toAlignedRect().adjusted(-2, -2, 2, 2) & image.rect()
    if not source.isEmpty():
        target = QRectF(
            source.x() / across, source.y() / down, source.width() / across, source.height() / down
        )
        painter.drawImage(target.translated(place.topLeft()), image, QRectF(source))


class _Reader(QImageReader):
    def __init__(self, picture: Picture) -> None:
        super().__init__()
        self._buffer = QBuffer()
        self._buffer.setData(QByteArray(picture.data))
        self.setDevice(self._buffer)
        self.setAutoTransform(True)


def _halved(size: QSize, times: int) -> QSize:
    return QSize(max(1, size.width() >> times), max(1, size.height() >> times))


def _made(picture: Picture, halvings: int) -> QImage:
    for fewer in reversed(range(halvings)):
        if (larger := _kept.get((picture.id, fewer))) is not None and not larger.isNull():
            size = _halved(picture_size(picture), halvings)
            return larger.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    reader = _Reader(picture)
    reader.setScaledSize(_halved(reader.size(), halvings))
    turned_by_qt = bool(reader.transformation().value)
    usual = QImageReader.allocationLimit()
    QImageReader.setAllocationLimit(_MOST_UNPACKED_MIB)
    try:
        image = reader.read()
    finally:
        QImageReader.setAllocationLimit(usual)
    if not turned_by_qt:
        image = upright(image, picture.data)
    # Qt paints these two formats without converting them each time.
    clear, solid = QImage.Format.Format_ARGB32_Premultiplied, QImage.Format.Format_RGB32
    return image.convertToFormat(clear if image.hasAlphaChannel() else solid)
