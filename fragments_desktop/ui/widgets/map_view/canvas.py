"""Keeps the map and its tokens as pixels, so that a frame is mostly copying."""

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.inks import Inks
from fragments_desktop.drawing.maps import paint_map
from fragments_desktop.drawing.tokens import Token, paint_token
from fragments_desktop.ui.widgets.map_view.camera import Camera

_MOST_TOKEN_PIXELS = 16_000_000


class Scene(Struct, frozen=True):
    """All that the ground's pixels depend on, but for the camera."""

    map: Map
    picture: Picture | None
    inks: Inks
    players: bool
    surround: str
    size: QSize
    ratio: float


class _Sheet(Struct):
    scene: Scene
    camera: Camera
    pixels: QPixmap


class Canvas:
    """While `rough`, as during a zoom, it stretches what it has and paints nothing anew."""

    def __init__(self) -> None:
        self.rough = False
        self._sheet: _Sheet | None = None
        self._widest: _Sheet | None = None  # Fills the margins of a rough zoom outwards.
        self._tokens: dict[tuple[Token, Inks], tuple[float, QPixmap]] = {}
        self._token_pixels = 0

    def paint_ground(self, painter: QPainter, scene: Scene, camera: Camera) -> None:
        sheet = self._sheet
        if sheet and sheet.scene == scene and sheet.camera.square == camera.square:
            _scroll(sheet, camera)
        elif sheet and sheet.scene == scene and self.rough:
            self._stretch(painter, sheet, camera)
            return
        else:
            sheet = self._sheet = _Sheet(scene, camera, QPixmap(scene.size * scene.ratio))
            sheet.pixels.setDevicePixelRatio(scene.ratio)
            _paint(sheet, sheet.pixels.rect())
            widest = self._widest
            if not widest or widest.scene != scene or camera.square <= widest.camera.square:
                self._widest = replace(sheet, pixels=QPixmap(sheet.pixels))
        painter.drawPixmap(0, 0, sheet.pixels)

    def paint_token(self, painter: QPainter, token: Token, scene: Scene, camera: Camera) -> None:
        key, square = (replace(token, id="", at=(0, 0)), scene.inks), camera.square * scene.ratio
        known = self._tokens.get(key)
        if not known or (known[0] != square and not self.rough):
            known = square, _token_pixels(*key, square, scene.ratio)
            self._token_pixels += known[1].width() ** 2
            if self._token_pixels > _MOST_TOKEN_PIXELS:
                self._tokens, self._token_pixels = {}, 0
            self._tokens[key] = known
        place = camera.transform.mapRect(token.extent)
        if known[0] == square:
            painter.drawPixmap(place.topLeft(), known[1])
        else:
            painter.drawPixmap(place, known[1], QRectF(known[1].rect()))

    def _stretch(self, painter: QPainter, sheet: _Sheet, camera: Camera) -> None:
        view = QRectF(QPointF(), QSizeF(sheet.scene.size))
        sheets = [sheet]
        if not sheet.camera.seen(view).contains(camera.seen(view)):
            painter.fillRect(view, QColor(sheet.scene.surround))
            if self._widest and self._widest.camera != sheet.camera:
                sheets.insert(0, self._widest)
        for each in sheets:
            place = camera.transform.mapRect(each.camera.seen(view))
            painter.drawPixmap(place, each.pixels, QRectF(each.pixels.rect()))


def _scroll(sheet: _Sheet, camera: Camera) -> None:
    if camera == sheet.camera:
        return
    ratio, whole = sheet.scene.ratio, sheet.pixels.rect()
    across = round((camera.x - sheet.camera.x) * ratio)
    down = round((camera.y - sheet.camera.y) * ratio)
    sheet.pixels.scroll(across, down, whole)
    sheet.camera = camera
    width, height = whole.width(), whole.height()
    if across:
        _paint(sheet, whole & QRect(0 if across > 0 else width + across, 0, abs(across), height))
    if down:
        _paint(sheet, whole & QRect(0, 0 if down > 0 else height + down, width, abs(down)))


def _paint(sheet: _Sheet, pixels: QRect) -> None:
    scene, camera = sheet.scene, sheet.camera
    part = QRectF(QPointF(pixels.topLeft()) / scene.ratio, QSizeF(pixels.size()) / scene.ratio)
    with QPainter(sheet.pixels) as painter:
        painter.setClipRect(part)
        painter.fillRect(part, QColor(scene.surround))
        painter.setTransform(camera.transform)
        area = camera.seen(part.adjusted(-2, -2, 2, 2))
        paint_map(painter, scene.map, scene.picture, scene.inks, players=scene.players, area=area)


def _token_pixels(token: Token, inks: Inks, square: float, ratio: float) -> QPixmap:
    pixels = QPixmap((token.extent.size() * square).toSize())
    pixels.fill(Qt.GlobalColor.transparent)
    with QPainter(pixels) as painter:
        painter.scale(square, square)
        painter.translate(-token.extent.topLeft())
        paint_token(painter, token, inks)
    pixels.setDevicePixelRatio(ratio)
    return pixels
