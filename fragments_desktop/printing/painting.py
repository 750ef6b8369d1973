"""Paints a page. Preview, printer and PDF all come through here."""

from collections.abc import Iterable
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen, QPolygonF

from fragments_desktop.drawing.maps import paint_map
from fragments_desktop.drawing.pictures import picture_image
from fragments_desktop.drawing.tokens import paint_token
from fragments_desktop.printing.marks import (
    Illustration,
    MapPart,
    Mark,
    Page,
    Picture,
    Piece,
    Placed,
    Shape,
    Words,
)
from fragments_desktop.printing.page_setup import INCH
from fragments_desktop.printing.text import FONT_SCALE, font_of

_PPI = 200  # Enough of a picture's pixels, as more only swell the file.
_DIRECTIONS = {
    None: Qt.LayoutDirection.LayoutDirectionAuto,
    False: Qt.LayoutDirection.LeftToRight,
    True: Qt.LayoutDirection.RightToLeft,
}


def paint_page(painter: QPainter, page: Page, scale: float) -> None:
    """`scale` is the painter's units to a point. No colour comes from the palette."""
    painter.save()
    painter.scale(scale / FONT_SCALE, scale / FONT_SCALE)
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    _paint(painter, page.marks, 0, 0)
    painter.restore()


@lru_cache(maxsize=4)
def decoded(image: bytes) -> QImage:
    """Null if it is not a picture."""
    return QImage.fromData(image) if image else QImage()


def _paint(painter: QPainter, marks: Iterable[Mark], x: float, y: float) -> None:
    for mark in marks:
        if isinstance(mark, MapPart | Piece) or (isinstance(mark, Placed) and mark.turned):
            painter.save()
            painter.translate(_point(x, y))
            _paint_transformed(painter, mark)
            painter.restore()
        elif isinstance(mark, Placed):
            _paint(painter, mark.marks, x + mark.x, y + mark.y)
        elif isinstance(mark, Words):
            painter.setFont(font_of(mark.style))
            painter.setPen(_pen(mark.style.color, 1))
            painter.setLayoutDirection(_DIRECTIONS[mark.leftward])
            painter.drawText(_point(x + mark.x, y + mark.y), mark.text)
        elif isinstance(mark, Illustration):
            frame = QRectF(_point(x + mark.x, y), _point(x + mark.x + mark.width, y + mark.height))
            painter.drawImage(frame, picture_image(mark.picture, mark.width / INCH * _PPI))
        else:
            outline = QPolygonF([_point(x + px, y + py) for px, py in mark.points])
            if isinstance(mark, Shape):
                _paint_shape(painter, mark, outline)
            else:
                _paint_picture(painter, mark, outline)


def _paint_transformed(painter: QPainter, mark: MapPart | Piece | Placed) -> None:
    painter.setLayoutDirection(_DIRECTIONS[None])
    if isinstance(mark, MapPart):
        area = QRectF(*mark.area)
        painter.scale(mark.square * FONT_SCALE, mark.square * FONT_SCALE)
        painter.translate(-area.topLeft())
        paint_map(
            painter,
            mark.map,
            mark.picture,
            mark.inks,
            players=mark.players,
            area=area,
            finest=mark.ppi * mark.square / INCH,
        )
        return
    painter.translate(_point(mark.x, mark.y))
    if isinstance(mark, Piece):
        square = mark.side / mark.token.span * FONT_SCALE
        painter.scale(square, square)
        paint_token(painter, mark.token, mark.inks)
    else:
        painter.rotate(90)
        _paint(painter, mark.marks, 0, 0)


def _paint_shape(painter: QPainter, shape: Shape, outline: QPolygonF) -> None:
    painter.setPen(_pen(shape.color, shape.weight))
    if len(shape.points) == 2:
        painter.drawPolyline(outline)
    else:
        painter.setBrush(QColor(shape.fill) if shape.fill else Qt.BrushStyle.NoBrush)
        painter.drawPolygon(outline)


def _paint_picture(painter: QPainter, picture: Picture, outline: QPolygonF) -> None:
    image, frame = decoded(picture.image), outline.boundingRect()
    size = frame.size().scaled(image.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
    # A face is more often near the top of a picture than near its foot.
    corner = QPointF((image.width() - size.width()) / 2, (image.height() - size.height()) / 4)
    clip = QPainterPath()
    clip.addPolygon(outline)
    painter.save()
    painter.setClipPath(clip, Qt.ClipOperation.IntersectClip)
    painter.drawImage(frame, image, QRectF(corner, size))
    painter.restore()


def _point(x: float, y: float) -> QPointF:
    return QPointF(x * FONT_SCALE, y * FONT_SCALE)


@cache
def _pen(color: str, weight: float) -> QPen:
    pen = QPen(QColor(color), weight * FONT_SCALE)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
    return pen
