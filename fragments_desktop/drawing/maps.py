"""A whole map: its picture or its ground, the grid, walls and labels."""

from math import ceil, floor, inf

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fragments_desktop.campaign.map import Map, MapLabel
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.ground import terrain
from fragments_desktop.drawing.inks import Inks
from fragments_desktop.drawing.pictures import paint_picture
from fragments_desktop.drawing.strokes import pen, pixels_per_square, text_box, write
from fragments_desktop.drawing.walls import masonry

_LABEL_SIZE = 0.5
_GM_LABEL_SIZE = 0.4


def map_rect(shown: Map) -> QRectF:
    return QRectF(0, 0, shown.layout.columns, shown.layout.rows)


def paint_map(
    painter: QPainter,
    shown: Map,
    picture: Picture | None,
    inks: Inks,
    *,
    players: bool = False,
    grid: bool = True,
    area: QRectF | None = None,
    finest: float = inf,
) -> None:
    """`picture` is its backdrop's. Nothing is painted outside `area`, or outside the map.

    For `players` a shut secret door is a wall, and there are no locks and no GM's labels.
    `finest` is how many of the picture's pixels to a square are enough.
    """
    area = map_rect(shown) if area is None else area & map_rect(shown)
    if area.isEmpty():
        return
    ground, walls = terrain(shown.layout), masonry(shown.layout, players)
    painter.save()
    painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
    painter.fillRect(area, QColor(inks.floor))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    on_picture = bool(picture and shown.backdrop)
    if picture and (back := shown.backdrop):
        painter.setOpacity(inks.picture_strength)
        paint_picture(
            painter, picture, QRectF(back.left, back.top, back.width, back.height), area, finest
        )
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    ground.paint_surface(painter, inks, area, None if on_picture else walls.paint_shade)
    if grid:
        for ink in ("#40ffffff", "#50000000") if on_picture else (inks.grid,):
            paint_grid(painter, area, ink)
    ground.paint_rock(painter, inks, area)
    walls.paint(painter, inks, area, on_picture=on_picture)
    for label in shown.labels:
        if (label.public or not players) and label_box(label).intersects(area):
            _paint_label(painter, label, inks)
    painter.restore()


def paint_grid(painter: QPainter, area: QRectF, ink: str) -> None:
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    lines = [QLineF(x, top, x, bottom) for x in range(floor(left), ceil(right) + 1)]
    lines += [QLineF(left, y, right, y) for y in range(floor(top), ceil(bottom) + 1)]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    # Qt draws a line of one pixel far faster than any other.
    painter.setPen(pen(ink, 0.012 if pixels_per_square(painter) > 110 else 0))
    painter.drawLines(lines)
    painter.restore()


def map_image(
    shown: Map,
    picture: Picture | None,
    inks: Inks,
    square: int,
    *,
    players: bool = False,
    grid: bool = True,
) -> QImage:
    """The map with `square` pixels to a square."""
    layout = shown.layout
    image = QImage(layout.columns * square, layout.rows * square, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        painter.scale(square, square)
        paint_map(painter, shown, picture, inks, players=players, grid=grid)
    return image


def label_box(label: MapLabel) -> QRectF:
    size = _LABEL_SIZE if label.public else _GM_LABEL_SIZE
    return text_box(label.text, QPointF(*label.at), size).adjusted(-0.2, -0.08, 0.2, 0.08)


def _paint_label(painter: QPainter, label: MapLabel, inks: Inks) -> None:
    at = QPointF(*label.at)
    if label.public:
        write(painter, label.text, at, _LABEL_SIZE, inks.text, halo=inks.floor)
        return
    painter.setPen(pen(inks.secret, 0.03, dashed=True))
    painter.setBrush(QColor(inks.floor))
    painter.drawRoundedRect(label_box(label).adjusted(0.03, 0.03, -0.03, -0.03), 0.14, 0.14)
    write(painter, label.text, at, _GM_LABEL_SIZE, inks.secret)
