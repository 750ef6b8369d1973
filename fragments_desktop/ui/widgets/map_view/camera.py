"""Which part of a map is in view."""

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

_SMALLEST, _LARGEST = 2.0, 400.0
_LARGEST_FITTED = 96.0
_MARGIN = 10
_KEPT_IN_VIEW = 60


class Camera(Struct, frozen=True):
    square: float = 32.0  # Its side, in the view's pixels.
    x: float = 0.0  # Of the map's top left corner, in the view.
    y: float = 0.0

    @classmethod
    def fitting(cls, area: QRectF, view: QSizeF) -> "Camera":
        across, down = view.width() - 2 * _MARGIN, view.height() - 2 * _MARGIN
        square = max(_SMALLEST, min(across / area.width(), down / area.height(), _LARGEST_FITTED))
        return cls(square).centred(area.center(), view)

    @property
    def transform(self) -> QTransform:
        return QTransform(self.square, 0, 0, self.square, self.x, self.y)

    def to_map(self, point: QPointF) -> QPointF:
        return (point - QPointF(self.x, self.y)) / self.square

    def seen(self, part: QRectF) -> QRectF:
        """The squares in that part of the view."""
        return QRectF(self.to_map(part.topLeft()), part.size() / self.square)

    def centred(self, point: QPointF, view: QSizeF) -> "Camera":
        at = point * self.square
        return Camera(self.square, view.width() / 2 - at.x(), view.height() / 2 - at.y())

    def panned(self, by: QPointF) -> "Camera":
        return Camera(self.square, self.x + by.x(), self.y + by.y())

    def zoomed(self, factor: float, about: QPointF) -> "Camera":
        square = min(max(self.square * factor, _SMALLEST), _LARGEST)
        corner = about - self.to_map(about) * square
        return Camera(square, corner.x(), corner.y())

    def holding(self, area: QRectF, view: QSizeF) -> "Camera":
        """Moved as little as it takes for some of `area` to stay in view."""
        width, height = area.width() * self.square, area.height() * self.square
        return Camera(
            self.square,
            min(max(self.x, _KEPT_IN_VIEW - width), view.width() - _KEPT_IN_VIEW),
            min(max(self.y, _KEPT_IN_VIEW - height), view.height() - _KEPT_IN_VIEW),
        )

    def filling(self, area: QRectF, view: QSizeF) -> "Camera":
        """Moved as little as it takes to show more of `area` and less beyond its edges."""

        def along(at: float, spare: float) -> float:
            return spare / 2 if spare > 0 else min(max(at, spare), 0)

        spare = view - area.size() * self.square
        return Camera(self.square, along(self.x, spare.width()), along(self.y, spare.height()))

    def snapped(self, ratio: float) -> "Camera":
        """To whole pixels of the screen, so that a pan can reuse what is painted."""
        return Camera(self.square, round(self.x * ratio) / ratio, round(self.y * ratio) / ratio)
