"""The GM's view of a fight's map. It has the keyboard only for a drag, or when asked to."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from fragments_desktop.rules.layout import Point
from fragments_desktop.ui.widgets.basics import label
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.map_view.camera import Camera
from fragments_desktop.ui.widgets.map_view.parts import ARROWS, Tool
from fragments_desktop.ui.widgets.map_view.view import MapView

Hints = tuple[tuple[str, str], ...]
_TAG = "background: #1c2028; color: #ffffff; border-radius: 5px; padding: 3px 6px; font-weight: 600"
_TAG_GAP = 6
_LEAST_SQUARE, _CLOSE_SQUARE = 22, 34  # Pixels.


class FightTool(Tool):
    """With the keyboard, the arrows move a pointer from square to square and Enter clicks."""

    hints: Hints = ()

    def __init__(self, view: "FightView") -> None:
        self.view = view

    def mark(self) -> None:
        """Space, or the right button, in the middle of a drag."""

    def key(self, event: QKeyEvent) -> bool:
        view, keys = self.view, event.modifiers()
        if step := ARROWS.get(event.key()):
            if view.map_area.contains(to := view.pointer + QPointF(*step)):
                view.pointer = to
            view.bring_into_view(QRectF(view.pointer - QPointF(1, 1), view.pointer + QPointF(1, 1)))
            self.hover(view.pointer, keys)
        elif event.key() in ENTER_KEYS:
            (self.release if self.press(view.pointer, keys) else self.click)(view.pointer, keys)
        else:
            return False
        return True


class FightView(MapView):
    done = Signal()  # With the keyboard.
    hinted = Signal()  # Its tool's keys have changed.

    def __init__(self) -> None:
        super().__init__("Battle map")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.pointer = QPointF(0.5, 0.5)  # The keyboard's.
        self.tag = label()
        self.tag.setParent(self)
        self.tag.setAccessibleName("Measure")
        self.tag.setStyleSheet(_TAG)
        self.tag.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.tag.hide()
        self._tagged = QRectF()
        self._own_camera: Camera | None = None
        self._lender: QWidget | None = None  # Of the keyboard, for one click or drag.
        self.camera_moved.connect(self._place_tag)

    def look_at_the_fight(self) -> None:
        """At the whole map, unless that would make the tokens too small to read."""
        area, room = QRectF(), QSizeF(self.size())
        for token in self.tokens:
            area |= token.space.adjusted(-2, -2, 2, 2)
        self.fit()
        if self.camera.square < _LEAST_SQUARE and self.tokens:
            square = min(Camera.fitting(area, room).square, _CLOSE_SQUARE)
            if square > self.camera.square:
                self.look(Camera(square).centred(area.center(), room).filling(self.map_area, room))
        self._own_camera = self.camera

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.camera == self._own_camera:  # The GM has not moved it.
            self.look_at_the_fight()
        else:
            super().resizeEvent(event)

    def show_tag(self, text: str = "", beside: QRectF | None = None) -> None:
        if text != self.tag.text():
            self.tag.setText(text)
            self.tag.adjustSize()
        self._tagged = QRectF() if beside is None else beside
        self._place_tag()
        self.tag.setVisible(bool(text))

    def on_map(self, at: QPointF) -> Point:
        area = self.map_area
        return min(max(at.x(), 0), area.width()), min(max(at.y(), 0), area.height())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and self.tag.isVisible():
            return True  # A token's tooltip would cover the path or the area.
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.hasFocus():
            self._lender = self.window().focusWidget()
            self.setFocus()
        others = event.buttons() & ~event.button()
        if others and isinstance(self.tool, FightTool):
            self.tool.mark()
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not event.buttons() and self.hasFocus():
            lender, self._lender = self._lender, None
            if lender and lender is not self and lender.isVisible():
                lender.setFocus()
            else:
                self.done.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and isinstance(self.tool, FightTool):
            self.tool.mark()
        else:
            super().keyPressEvent(event)

    def _place_tag(self) -> None:
        """Above what it is about, or below if it hides less there. With no place, at the top."""
        box, size = self.camera.transform.mapRect(self._tagged).toRect(), self.tag.size()
        if self._tagged.isNull():
            self.tag.move((self.width() - size.width()) // 2, _TAG_GAP)
            return
        x = min(box.center().x() - size.width() // 2, self.width() - size.width() - 2)
        tokens = [self.camera.transform.mapRect(token.space).toRect() for token in self.tokens]

        def hidden(place: QRect) -> tuple[bool, int]:
            cut_off = place.top() < 0 or place.bottom() > self.height()
            return cut_off, sum(map(place.intersects, tokens))

        tops = box.top() - size.height() - _TAG_GAP, box.bottom() + _TAG_GAP
        self.tag.move(min((QRect(QPoint(max(x, 2), y), size) for y in tops), key=hidden).topLeft())
