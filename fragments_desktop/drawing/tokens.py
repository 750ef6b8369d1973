"""A creature on the map. Its side shows in its shape as well as in its colour."""

from functools import cache, lru_cache
from math import cos, pi, sin

from msgspec import Struct
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from fragments_desktop.drawing.inks import Inks
from fragments_desktop.drawing.strokes import NO_BRUSH, NO_PEN, pen, text_box, write
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.terms import Side, Size

_SIDES = {Side.PARTY: "#0d7a70", Side.FOES: "#b3261e", Side.NEUTRAL: "#5d6675"}
_SHRUNK = {Size.DIMINUTIVE: 0.62, Size.TINY: 0.72, Size.SMALL: 0.88}
_WHITE, _DARK, _GOLD, _BLUE = "#ffffff", "#1c2028", "#ffbe2e", "#2f8cff"
_MOST_CONDITIONS = 3
_MIDDLE = QPointF()


class Token(Struct, frozen=True, kw_only=True):
    id: str
    name: str  # Without its number.
    at: Square
    span: int  # The squares along one side of its space.
    side: Side
    size: Size = Size.MEDIUM
    number: int = 0  # Tells one wolf from another.
    portrait: bytes = b""
    health: float | None = None  # The share of its HP that is left. With None there is no bar.
    conditions: tuple[str, ...] = ()
    acting: bool = False
    selected: bool = False
    hidden: bool = False
    fallen: bool = False
    cut_out: bool = False  # Its number stays within its space, clear of the scissors.

    @property
    def full_name(self) -> str:
        return f"{self.name} {self.number}" if self.number else self.name

    @property
    def space(self) -> QRectF:
        return QRectF(*self.at, self.span, self.span)

    @property
    def extent(self) -> QRectF:
        """All that painting it may touch."""
        spare = 0.12 * self.span
        return self.space.adjusted(-spare, -spare, spare, spare)


def initials(name: str) -> str:
    words = [word for word in name.split() if word[0].isalnum()] or [name]
    if len(words) > 1 and words[0].lower() == "the":
        del words[0]
    return (words[0][0] + words[-1][0]).upper() if len(words) > 1 else words[0][:2].capitalize()


def paint_token(painter: QPainter, token: Token, inks: Inks) -> None:
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.translate(token.space.center())
    scale = token.span * _SHRUNK.get(token.size, 1)
    painter.scale(scale, scale)
    shape = _shape(token.side)
    if token.selected:
        painter.setPen(pen(_BLUE, 0.06 / scale))
        painter.setBrush(QColor(47, 140, 255, 70))
        half = token.span / 2 / scale
        painter.drawRoundedRect(QRectF(-half, -half, 2 * half, 2 * half), 0.1, 0.1)
    if token.acting:
        painter.strokePath(shape, pen(_DARK, 0.26))
        painter.strokePath(shape, pen(_GOLD, 0.22))
    _paint_face(painter, token, shape, solid=inks.solid_tokens)
    # The marks of a large creature grow less than it does.
    _paint_marks(painter, token, token.span**-0.6)
    painter.restore()


def _paint_face(painter: QPainter, token: Token, shape: QPainterPath, *, solid: bool) -> None:
    side = "#70757e" if token.fallen else _SIDES[token.side]
    portrait = _portrait(token.portrait)
    filled = solid and not token.hidden
    if not token.hidden:
        painter.strokePath(shape, pen(_WHITE, 0.12))
    painter.fillPath(shape, QColor(side if filled else _WHITE))
    if portrait is not None:
        painter.setOpacity(0.45 if token.hidden or token.fallen else 1)
        painter.fillPath(shape, portrait)
        painter.setOpacity(1)
    else:
        write(painter, initials(token.name), _MIDDLE, 0.35, _WHITE if filled else side)
    painter.strokePath(shape, pen(side, 0.065, dashed=token.hidden))
    if token.fallen:
        painter.setPen(pen(_DARK, 0.06))
        painter.drawLines([QLineF(-0.26, -0.26, 0.26, 0.26), QLineF(-0.26, 0.26, 0.26, -0.26)])


def _paint_marks(painter: QPainter, token: Token, scale: float) -> None:
    painter.scale(scale, scale)
    edge = 0.5 / scale
    if token.health is not None and not token.fallen:
        bar = QRectF(-0.68 * edge, edge - 0.15, 1.36 * edge, 0.13)
        share = min(max(token.health, 0), 1)
        painter.setPen(NO_PEN)
        painter.setBrush(QColor(_DARK))
        painter.drawRoundedRect(bar, 0.05, 0.05)
        bar.adjust(0.025, 0.025, -0.025, -0.025)
        bar.setWidth(bar.width() * share)
        painter.fillRect(
            bar, QColor("#5fd37c" if share > 0.5 else _GOLD if share > 0.25 else "#ff6b5e")
        )
    if token.number:
        number, size, inset = str(token.number), 0.32, QPointF(-0.14, 0.14)
        if token.cut_out:
            size = 0.22
            inset = _badge_box(number, _MIDDLE, size).bottomLeft() + QPointF(-0.04, 0.04)
        _paint_badge(painter, number, QPointF(edge, -edge) + inset, size, _WHITE)
    marks = [name[:1].upper() for name in token.conditions]
    if len(marks) > _MOST_CONDITIONS:
        marks[_MOST_CONDITIONS - 1 :] = ["+"]
    for index, mark in enumerate(marks):
        _paint_badge(painter, mark, QPointF(0.1 - edge, 0.13 - edge + 0.27 * index), 0.2, _GOLD)


def _badge_box(text: str, centre: QPointF, size: float) -> QRectF:
    box = text_box(text, centre, size)
    spare = max(box.height() - box.width(), 0.08) / 2
    return box.adjusted(-spare, 0, spare, 0)


def _paint_badge(painter: QPainter, text: str, centre: QPointF, size: float, ink: str) -> None:
    box = _badge_box(text, centre, size)
    painter.setPen(pen(_DARK, 0.022))
    painter.setBrush(QColor(ink))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    painter.setBrush(NO_BRUSH)
    write(painter, text, centre, size, _DARK)


@cache
def _shape(side: Side) -> QPainterPath:
    """A disc for the party, a hexagon for foes, and a square for the neutral."""
    path = QPainterPath()
    if side is Side.PARTY:
        path.addEllipse(_MIDDLE, 0.41, 0.41)
    elif side is Side.FOES:
        path.addPolygon([QPointF(sin(k * pi / 3), cos(k * pi / 3)) * 0.44 for k in range(6)])
        path.closeSubpath()
    else:
        path.addRoundedRect(QRectF(-0.37, -0.37, 0.74, 0.74), 0.08, 0.08)
    return path


@lru_cache(maxsize=64)
def _portrait(data: bytes) -> QBrush | None:
    image = QImage.fromData(data) if data else QImage()
    if image.isNull():
        return None
    side = min(image.width(), image.height())
    face = image.copy((image.width() - side) // 2, 0, side, side)
    brush = QBrush(face.scaledToWidth(256, Qt.TransformationMode.SmoothTransformation))
    brush.setTransform(QTransform(0.88 / 256, 0, 0, 0.88 / 256, -0.44, -0.44))
    return brush
