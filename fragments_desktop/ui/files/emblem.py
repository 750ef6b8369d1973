"""The start page's picture: a twenty-sided die that is coming apart."""

from itertools import combinations

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QQuaternion, QVector3D
from PySide6.QtWidgets import QSizePolicy, QWidget

from fragments_desktop.ui.theme import DARK, LIGHT, font

_GOLDEN = (1 + 5**0.5) / 2
_EDGE = 2
_LAMP = QVector3D(-0.5, -0.6, 0.62).normalized()
_DRIFT = QVector3D(0.8, -0.6, 0)
# Loose splinters: where each is, its size and its turn, in radii of the die and degrees.
_SPLINTERS = ((1.32, -0.95, 0.13, 20), (0.72, -1.36, 0.09, 75), (1.5, -0.3, 0.07, 50),
              (1.2, -1.38, 0.05, 0), (1.62, -0.78, 0.04, 95))  # fmt: skip


class Emblem(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._faces = _near_faces()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return QSize(300, 290)

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = min(self.width() / 3.3, self.height() / 2.55)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() - radius * 1.05)
            for corners in self._faces:
                centre = (corners[0] + corners[1] + corners[2]) / 3
                loose = max(0.0, QVector3D.dotProduct(centre, _DRIFT) - 0.15)
                shift = centre * (0.05 + loose * 0.5) + _DRIFT * loose * 0.18
                points = [centre + (c - centre) * (0.97 - loose * 0.3) + shift for c in corners]
                _ink(painter, QVector3D.dotProduct(centre.normalized(), _LAMP))
                painter.drawPolygon([point.toPointF() * radius for point in points])
            for number, (x, y, size, turn) in enumerate(_SPLINTERS):
                painter.save()
                painter.translate(x * radius, y * radius)
                painter.rotate(turn)
                _ink(painter, 0.45 + 0.12 * number)
                outline = (QPointF(0, -1), QPointF(0.8, 0.6), QPointF(-0.7, 0.4))
                painter.drawPolygon([point * size * radius for point in outline])
                painter.restore()
            numerals = font(strong=True)
            numerals.setPixelSize(max(1, round(radius * 0.34)))
            painter.setFont(numerals)
            painter.setPen(QColor(LIGHT.on_accent))
            box = painter.fontMetrics().tightBoundingRect("20")
            painter.drawText(-box.center(), "20")


def _ink(painter: QPainter, light: float) -> None:
    """Between the two themes' accents, so that it suits both."""
    dim, bright = QColor(LIGHT.accent_hover), QColor(DARK.accent_hover)
    share = min(1.0, max(0.0, light)) ** 2
    color = QColor(
        *(
            round(getattr(dim, part)() * (1 - share) + getattr(bright, part)() * share)
            for part in ("red", "green", "blue")
        )
    )
    painter.setBrush(color)
    painter.setPen(QPen(color, 1.5, j=Qt.PenJoinStyle.RoundJoin))


def _near_faces() -> list[list[QVector3D]]:
    """Of an icosahedron of radius 1, with one face square to the viewer and pointing up."""
    pairs = [(a, b * _GOLDEN) for a in (-1, 1) for b in (-1, 1)]
    corners = [QVector3D(*point) for a, b in pairs for point in ((0, a, b), (a, b, 0), (b, 0, a))]
    faces = [
        face
        for face in combinations(corners, 3)
        if all(a.distanceToPoint(b) < _EDGE + 0.1 for a, b in combinations(face, 2))
    ]
    front = faces[0][0] + faces[0][1] + faces[0][2]
    turn = QQuaternion.fromDirection(front, -faces[0][0]).inverted()
    turned = [[turn.rotatedVector(corner).normalized() for corner in face] for face in faces]
    return [face for face in turned if sum(corner.z() for corner in face) > 0]
