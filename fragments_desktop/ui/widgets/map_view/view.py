"""Shows a map with its tokens, fog and overlays, and repaints only what changed."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.extent import drawn_area
from fragments_desktop.drawing.fog import paint_fog
from fragments_desktop.drawing.inks import DAY, NIGHT, Inks
from fragments_desktop.drawing.maps import map_rect
from fragments_desktop.drawing.tokens import Token
from fragments_desktop.rules.layout import Square
from fragments_desktop.ui.theme import DARK, colors
from fragments_desktop.ui.widgets.basics import plain_tip
from fragments_desktop.ui.widgets.map_view.camera import Camera
from fragments_desktop.ui.widgets.map_view.canvas import Canvas, Scene
from fragments_desktop.ui.widgets.map_view.parts import ARROWS, Keys, Overlay, Tool

ZOOM_STEP = 1.25
_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: ZOOM_STEP,
    Qt.Key.Key_Equal: ZOOM_STEP,
    Qt.Key.Key_Minus: 1 / ZOOM_STEP,
}
_PAN_STEP = 64
_SETTLE_MS = 90
_CLICK_SLACK = 4
_UNSEEN = "#000000"
_GM_FOG = QColor(10, 12, 24, 105)
_LEFT = Qt.MouseButton.LeftButton


class MapView(QWidget):
    """For `players`, fog hides all that is under it, and looks like what surrounds the map."""

    menu_wanted = Signal(QPointF)  # A right click, in squares.
    token_chosen = Signal(str)  # A double click.
    camera_moved = Signal()

    def __init__(self, name: str = "Map", *, players: bool = False, digging: bool = False) -> None:
        """Unless it is for `digging`, the view is fitted to what is drawn and not to bare rock."""
        super().__init__()
        self.map: Map | None = None
        self.tokens: tuple[Token, ...] = ()
        self.camera = Camera()
        self.tool = Tool()
        self._players, self._digging = players, digging
        self._picture: Picture | None = None
        self._revealed: frozenset[Square] | None = None
        self._overlays: dict[str, Overlay] = {}
        self._carried: Mapping[str, Square] = {}
        self._canvas = Canvas()
        self._fitted = True  # Until the camera is moved, it follows the view's size.
        self._button = Qt.MouseButton.NoButton
        self._pressed_at = self._last_at = QPointF()
        self._tool_drags = self._panning = self._space_held = False
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._sharpen)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)

    @property
    def inks(self) -> Inks:
        return NIGHT if colors() is DARK else DAY

    @property
    def map_area(self) -> QRectF:
        return map_rect(self.map) if self.map else QRectF(0, 0, 1, 1)

    def show_map(self, shown: Map | None, picture: Picture | None = None) -> None:
        """Another map is fitted to the view. An edit of the same one leaves the camera alone."""
        if (shown, picture) == (self.map, self._picture):
            return
        another = not (shown and self.map and shown.id == self.map.id)
        self.map, self._picture = shown, picture
        if another:
            self._cancel()
        if another or self._fitted:
            self.fit()
        self.update()

    def show_tokens(self, tokens: Iterable[Token]) -> None:
        before = self._painted_tokens()
        self.tokens = tuple(tokens)
        self._tokens_changed(before)

    def carry(self, moves: Mapping[str, Square]) -> None:
        """Shows those tokens there, and faintly where they are, until it is called with none."""
        before = self._painted_tokens()
        self._carried = moves
        self._tokens_changed(before)

    def show_fog(self, revealed: frozenset[Square] | None) -> None:
        """With None there is no fog."""
        if revealed != self._revealed:
            self._revealed = revealed
            self.update()

    def show_overlay(self, name: str, overlay: Overlay | None) -> None:
        """Replaces the one with that name. They are painted in the order of their names."""
        if overlay is self._overlays.get(name):
            return
        for each in (self._overlays.pop(name, None), overlay):
            if each:
                self.update(self._pixels(each.extent))
        if overlay:
            self._overlays[name] = overlay

    def use(self, tool: Tool) -> None:
        self._cancel()
        self.tool = tool
        self.setCursor(tool.cursor)

    def token_at(self, at: QPointF) -> Token | None:
        return next((t for t in reversed(_stacked(self.tokens)) if t.space.contains(at)), None)

    def look(self, camera: Camera) -> None:
        self._fitted = False
        camera = camera.snapped(self.devicePixelRatioF())
        if camera != self.camera:
            self.camera = camera
            self.update()
            self.camera_moved.emit()

    def fit(self) -> None:
        area = QRectF(drawn_area(self.map)) if self.map and not self._digging else self.map_area
        self.look(Camera.fitting(area, QSizeF(self.size())))
        self._fitted = True

    def pan(self, by: QPointF) -> None:
        self.look(self.camera.panned(by).holding(self.map_area, QSizeF(self.size())))

    def zoom(self, factor: float, about: QPointF | None = None) -> None:
        camera = self.camera.zoomed(
            factor, QRectF(self.rect()).center() if about is None else about
        )
        self._canvas.rough = True
        self._settle.start()
        self.look(camera.holding(self.map_area, QSizeF(self.size())))

    def bring_into_view(self, area: QRectF) -> None:
        if not self.camera.seen(QRectF(self.rect())).contains(area):
            self.look(self.camera.centred(area.center(), QSizeF(self.size())))

    def minimumSizeHint(self) -> QSize:
        return QSize(160, 120)

    def paintEvent(self, event: QPaintEvent) -> None:
        surround = _UNSEEN if self._players else colors().rail
        with QPainter(self) as painter:
            if not self.map:
                painter.fillRect(self.rect(), QColor(surround))
                return
            size, ratio = self.size(), self.devicePixelRatioF()
            scene = Scene(self.map, self._picture, self.inks, self._players, surround, size, ratio)
            self._canvas.paint_ground(painter, scene, self.camera)
            if not self._players:
                self._paint_fog(painter, _GM_FOG)
            self._paint_overlays(painter, event.region(), over_tokens=False)
            for token, faint in self._painted_tokens():
                if event.region().intersects(self._pixels(token.extent)):
                    painter.setOpacity(0.35 if faint else 1)
                    self._canvas.paint_token(painter, token, scene, self.camera)
            painter.setOpacity(1)
            self._paint_overlays(painter, event.region(), over_tokens=True)
            if self._players:
                self._paint_fog(painter, QColor(_UNSEEN))
            elif self.hasFocus():
                painter.setPen(QColor(colors().accent))
                painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._fitted:
            self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._button.value or not self.map:
            return
        self._button, self._panning = event.button(), False
        self._pressed_at = self._last_at = event.position()
        if event.button() == _LEFT and not self._space_held:
            self._tool_drags = self.tool.press(*self._pointed(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._tool_drags:
            self.tool.drag(*self._pointed(event))
        elif not self._button.value:
            if self.map:
                self.tool.hover(*self._pointed(event))
        elif (
            self._panning or (event.position() - self._pressed_at).manhattanLength() > _CLICK_SLACK
        ):
            self._panning = True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.pan(event.position() - self._last_at)
            self._last_at = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != self._button:
            return
        dragged, self._tool_drags, self._button = self._tool_drags, False, Qt.MouseButton.NoButton
        if dragged:
            self.tool.release(*self._pointed(event))
        elif self._panning:
            self.setCursor(self.tool.cursor)
        elif event.button() == _LEFT:
            self.tool.click(*self._pointed(event))
        elif event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(self.camera.to_map(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        token = self.token_at(self.camera.to_map(event.position()))
        self.mousePressEvent(event)
        if token and event.button() == _LEFT:
            self.token_chosen.emit(token.id)

    def wheelEvent(self, event: QWheelEvent) -> None:
        touchpad = event.phase() != Qt.ScrollPhase.NoScrollPhase and not event.pixelDelta().isNull()
        if touchpad and not event.modifiers() & Keys.ControlModifier:
            self.pan(QPointF(event.pixelDelta()))
        else:
            self.zoom(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key == Qt.Key.Key_Escape and self._tool_drags:
            self._cancel()
        elif self.map and self.tool.key(event):
            pass
        elif event.modifiers() & (Keys.ControlModifier | Keys.AltModifier):
            event.ignore()
        elif key in ARROWS:
            self.pan(QPointF(*ARROWS[key]) * -_PAN_STEP)
        elif key in _ZOOM_KEYS:
            self.zoom(_ZOOM_KEYS[key])
        elif key == Qt.Key.Key_Home:
            self.fit()
        elif key == Qt.Key.Key_Space:
            self._space_held = True
        else:
            event.ignore()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            self._space_held = False

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            token = self.token_at(self.camera.to_map(QPointF(event.pos())))
            where = self._pixels(token.space) if token else QRect()
            QToolTip.showText(event.globalPos(), plain_tip(_words(token)), self, where)
            return True
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.zoom(1 + event.value(), event.position())
        elif kind in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._space_held = False
            self._cancel()
        elif kind == QEvent.Type.Leave and not self._tool_drags:
            self.tool.cancel()
        return super().event(event)

    def _cancel(self) -> None:
        self._tool_drags, self._button = False, Qt.MouseButton.NoButton
        self.tool.cancel()

    def _sharpen(self) -> None:
        self._canvas.rough = False
        self.update()

    def _pointed(self, event: QMouseEvent) -> tuple[QPointF, Keys]:
        return self.camera.to_map(event.position()), event.modifiers()

    def _pixels(self, area: QRectF) -> QRect:
        return self.camera.transform.mapRect(area).toAlignedRect().adjusted(-2, -2, 2, 2)

    def _painted_tokens(self) -> list[tuple[Token, bool]]:
        tokens, carried = _stacked(self.tokens), self._carried
        moved = [(replace(t, at=carried[t.id]), False) for t in tokens if t.id in carried]
        return [(token, token.id in carried) for token in tokens] + moved

    def _tokens_changed(self, before: list[tuple[Token, bool]]) -> None:
        for token, _ in set(before).symmetric_difference(self._painted_tokens()):
            self.update(self._pixels(token.extent))

    def _paint_overlays(self, painter: QPainter, changed: QRegion, *, over_tokens: bool) -> None:
        for _, overlay in sorted(self._overlays.items()):
            pixels = self._pixels(overlay.extent)
            if overlay.over_tokens == over_tokens and changed.intersects(pixels):
                painter.save()
                painter.setClipRect(pixels)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setTransform(self.camera.transform, combine=True)
                overlay.paint(painter)
                painter.restore()

    def _paint_fog(self, painter: QPainter, ink: QColor) -> None:
        if self.map and self._revealed is not None:
            whole = QRegion(self.camera.transform.mapRect(self.map_area).toAlignedRect())
            painter.save()
            if self._players:
                # An overlay may reach past the map's edge, and would show where that is.
                painter.setClipRegion(QRegion(self.rect()).subtracted(whole))
                painter.fillRect(self.rect(), ink)
            painter.setClipRegion(whole)
            painter.setTransform(self.camera.transform, combine=True)
            paint_fog(painter, self.map.layout, self._revealed, ink)
            painter.restore()


def _stacked(tokens: Iterable[Token]) -> list[Token]:
    """From the bottom up, so that none is lost under a larger or a fallen one."""
    return sorted(tokens, key=lambda token: (not token.fallen, -token.span, token.selected))


def _words(token: Token | None) -> str:
    if not token:
        return ""
    notes = (token.side, token.size, *(["Hidden"] if token.hidden else []), *token.conditions)
    return f"{token.full_name}\n{', '.join(notes)}"
