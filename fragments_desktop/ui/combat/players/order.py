"""Paints the players' order: across their whole screen, or in a strip beside the map."""

from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QImage, QPainter, QPainterPath

from fragments_desktop.campaign.player_screen import PlayerScreen
from fragments_desktop.campaign.player_view import Seen
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets import painting as p
from fragments_desktop.ui.widgets.painted_text import CENTER, RIGHT

# More rows would make the letters too small to read from across a table.
_ROWS, _COLUMNS = 6, 2
_COUNTDOWNS = 3


def paint_page(painter: QPainter, whole: QRect, screen: PlayerScreen) -> None:
    theme, view = colors(), screen.view
    unit = min(whole.height() / 100, whole.width() / 160)
    margin = round(3 * unit)
    page = whole.adjusted(margin, margin, -margin, -margin)
    if not view.order:
        p.write(painter, page, "All is quiet", _face(8 * unit), theme.muted, CENTER)
        return
    top = QRect(page.x(), page.y(), page.width(), round(12 * unit))
    taken = p.write(painter, top, _when(screen), _face(7 * unit), theme.muted, RIGHT)
    if view.acting:
        whose = top.adjusted(0, 0, -taken - margin, 0)
        p.write(painter, whose, f"{view.acting.name}’s Turn", _face(9 * unit), theme.text)
    page.setTop(top.bottom() + round(2 * unit))
    _paint_countdowns(painter, page, screen, unit)
    columns = ceil(min(len(view.order), _ROWS * _COLUMNS) / _ROWS)
    _paint_rows(painter, page, screen, columns, unit * (0.86 if columns > 1 else 1))


def paint_strip(painter: QPainter, whole: QRect, screen: PlayerScreen) -> None:
    unit = min(whole.height() / 185, whole.width() / 82)
    margin = round(2.5 * unit)
    page = whole.adjusted(margin, margin, -margin, -margin)
    top = QRect(page.x() + margin // 2, page.y(), page.width(), round(13 * unit))
    p.write(painter, top, _when(screen), _face(8.5 * unit), colors().text)
    page.setTop(top.bottom() + margin)
    _paint_countdowns(painter, page, screen, unit)
    if screen.view.order:
        _paint_rows(painter, page, screen, 1, unit)


def _paint_countdowns(painter: QPainter, page: QRect, screen: PlayerScreen, unit: float) -> None:
    """The soonest few, which take their room from the top of `page`."""
    for text in screen.view.countdowns[:_COUNTDOWNS]:
        line, pad = QRect(page.x(), page.y(), page.width(), round(7 * unit)), round(2 * unit)
        p.fill(painter, line, colors().warning_wash, unit)
        p.write(painter, line.adjusted(pad, 0, -pad, 0), text, _face(4.6 * unit), colors().warning)
        page.setTop(line.bottom() + round(1.5 * unit))


def _when(screen: PlayerScreen) -> str:
    return f"Round {screen.view.round}" if screen.view.round else "Roll Initiative"


def _paint_rows(
    painter: QPainter, page: QRect, screen: PlayerScreen, columns: int, unit: float
) -> None:
    shown, gap = screen.view.at_most(_ROWS * _COLUMNS), round(1.5 * unit)
    rows = ceil(len(shown) / columns)
    width = (page.width() + gap) // columns
    height = min((page.height() + gap) // rows, round(17 * unit))
    for index, seen in enumerate(shown):
        x, y = page.x() + index // rows * width, page.y() + index % rows * height
        _paint_row(painter, QRect(x, y, width - gap, height - gap), screen, seen, unit)


def _paint_row(
    painter: QPainter, box: QRect, screen: PlayerScreen, seen: Seen, unit: float
) -> None:
    theme, pad, middle = colors(), round(2 * unit), box.center().y()
    ink = theme.muted if seen.down else theme.text
    p.fill(painter, box, theme.accent if seen.acting else theme.border, unit * 1.4)
    edge = max(round(unit / 2), 2) if seen.acting else 1
    back = theme.selection if seen.acting else theme.card
    p.fill(painter, box.adjusted(edge, edge, -edge, -edge), back, unit * 1.2)

    # Its place in the order, which says how to read two columns.
    place = QRect(box.x() + pad * 2 // 3, middle - round(3.2 * unit), *[round(6.4 * unit)] * 2)
    if seen.acting:
        p.fill(painter, place, theme.accent, unit)
    number = str(screen.view.place_of(seen))
    figure = theme.on_accent if seen.acting else theme.muted
    p.write(painter, place, number, _face(4.2 * unit), figure, CENTER)

    side, x = theme.outline if seen.down else p.side_color(seen.side), place.right() + pad // 2
    wide = min(box.height() - pad, round(11 * unit))
    if portrait := screen.portraits.get(seen.sheet):
        _paint_portrait(painter, QRect(x, middle - wide // 2 + 1, wide, wide), portrait, side)
        x += wide
    else:
        stripe = QRect(x, box.y() + pad, max(round(unit * 0.7), 2), box.height() - 2 * pad)
        p.fill(painter, stripe, side, 2)
        x += stripe.width()

    inner = QRect(QPoint(x + pad * 3 // 4, box.y()), box.bottomRight() - QPoint(pad, 0))
    if seen.fraction is None:
        taken = p.write(painter, inner, seen.health, _face(3.6 * unit, False), ink, RIGHT)
    else:
        above = inner.adjusted(0, 0, 0, -pad)
        taken = max(p.write(painter, above, seen.health, _face(4.6 * unit), ink, RIGHT), 8 * pad)
        bar = QRect(inner.right() - taken, middle + round(2.6 * unit), taken, round(1.2 * unit))
        p.hp_bar(painter, bar, seen.fraction)
    inner.setRight(inner.right() - taken - pad)
    remarks = ", ".join(("Neutral",) * (seen.side is Side.NEUTRAL) + seen.conditions)
    lift = round(1.9 * unit) if remarks else 0
    p.write(painter, inner.translated(0, -lift), seen.name, _face(5 * unit), ink)
    below = inner.translated(0, round(3.1 * unit))
    p.write(painter, below, remarks, _face(3.3 * unit), theme.warning)


def _paint_portrait(painter: QPainter, box: QRect, portrait: bytes, ring: str) -> None:
    p.fill(painter, box, ring, box.width() / 2)
    edge = box.width() / 16
    inner, shape = QRectF(box).adjusted(edge, edge, -edge, -edge), QPainterPath()
    shape.addEllipse(inner)
    painter.save()
    painter.setClipPath(shape)
    pixels = round(inner.width() * painter.device().devicePixelRatioF())
    painter.drawImage(inner, _cropped(portrait, pixels))
    painter.restore()


@lru_cache(maxsize=32)
def _cropped(portrait: bytes, pixels: int) -> QImage:
    image = QImage.fromData(portrait)
    side = min(image.width(), image.height())
    face = image.copy((image.width() - side) // 2, 0, side, side)
    smooth = Qt.TransformationMode.SmoothTransformation
    return face if face.isNull() else face.scaledToWidth(pixels, smooth)


def _face(pixels: float, strong: bool = True) -> p.Face:
    made = font(strong=strong)
    made.setPixelSize(max(round(pixels), 1))
    return made, QFontMetrics(made)
