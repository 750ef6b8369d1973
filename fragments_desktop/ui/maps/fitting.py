"""The controls and the tool that fit the grid to a picture."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign import grid_fitting as fit
from fragments_desktop.campaign.map import Backdrop, Map
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.drawing.pictures import picture_size
from fragments_desktop.drawing.strokes import pen
from fragments_desktop.rules.layout import MAX_SIDE
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.maps.names import SCREEN
from fragments_desktop.ui.maps.tools import Draw, DrawingTool, point_of
from fragments_desktop.ui.widgets.basics import STRETCH, button, icon_button, label, row
from fragments_desktop.ui.widgets.fields import DecimalField, NumberField
from fragments_desktop.ui.widgets.folding import FoldingRow
from fragments_desktop.ui.widgets.map_view.parts import ARROWS, Keys
from fragments_desktop.ui.widgets.map_view.view import MapView
from fragments_desktop.ui.workspace import Workspace

_NUDGE = 0.02  # Of a square.
_SMALLEST_BOX = 12  # Pixels.
_NUDGES = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}


class FitBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._map: Map | None = None
        self._shape = 1.0
        self._across = DecimalField("Squares across the picture", 1, MAX_SIDE, places=2)
        self._across.edited.connect(self._type_across)
        self._down = DecimalField("Squares down the picture", 1, MAX_SIDE, places=2)
        self._down.edited.connect(self._type_down)
        self.count = NumberField("Squares across a dragged box", 1, 20, digits=2, value=3)
        twice = button("×2", partial(self._scale, 2), tip="Twice as many squares")
        half = button("÷2", partial(self._scale, 0.5), tip="Half as many squares")
        nudges = (
            icon_button(f"chevron-{way}", f"Nudge the grid {way}", partial(self.nudge, *step))
            for way, step in _NUDGES.items()
        )
        size = row(label("Picture", "muted"), self._across, label("×"), self._down, twice, half)
        box = row(label("Dragged box", "muted"), self.count, label("across", "muted"))
        size.addStretch(1)
        placing = row(row(label("Nudge", "muted"), 4, *nudges, gap=0), box, STRETCH, gap=12)
        self.setLayout(row(FoldingRow(size, placing, gap=12)))

    def show_map(self, shown: Map, picture: Picture | None) -> None:
        self._map = shown
        if back := shown.backdrop:
            size = picture_size(picture) if picture else QSize()
            width, height = (
                (back.width, back.height) if size.isEmpty() else (size.width(), size.height())
            )
            self._shape = height / width
            self._across.show_value(back.width)
            self._down.show_value(back.height)

    def nudge(self, across: float, down: float) -> None:
        self._fit("nudge", partial(fit.nudged, across=across * _NUDGE, down=down * _NUDGE))

    def take_box(self, one: QPointF, other: QPointF) -> None:
        corners, count = (point_of(one), point_of(other)), self.count.value()
        self._fit("", lambda back: fit.from_box(back, *corners, count, self._shape))

    def _type_across(self, across: float) -> None:
        self._fit("across", partial(fit.with_squares_across, across=across, shape=self._shape))

    def _type_down(self, down: float) -> None:
        self._fit("down", lambda back: replace(back, height=down))

    def _scale(self, factor: float) -> None:
        self._fit("", partial(fit.scaled_by, factor=factor))

    def _fit(self, run: str, change: Callable[[Backdrop], Backdrop]) -> None:
        """Changes in a row with the same `run` are one undo step."""
        if not (self._map and (back := self._map.backdrop)):
            return
        edit = partial(fit.refitted, map_id=self._map.id, backdrop=change(back))
        if not self._workspace.step("Fit the grid", edit, Place(SCREEN, self._map.id), run):
            self._across.show_value(back.width)
            self._down.show_value(back.height)


class FitGrid(DrawingTool):
    hint = "Type the squares, or drag a box over a few of the picture's own. Arrow keys nudge."

    def __init__(self, view: MapView, draw: Draw, bar: FitBar) -> None:
        super().__init__(view, draw)
        self._bar = bar

    def preview(self, at: QPointF, keys: Keys) -> None:
        if not self.dragged:
            return
        box, count = QRectF(self.start, at).normalized(), self._bar.count.value()
        shares = [step / count for step in range(count + 1)]
        lines = [
            QLineF(x, box.top(), x, box.bottom())
            for x in (box.left() + box.width() * share for share in shares)
        ] + [
            QLineF(box.left(), y, box.right(), y)
            for y in (box.top() + box.height() * share for share in shares)
        ]

        def paint(painter: QPainter) -> None:
            for ink, pixels in (("#000000", 3.5), ("#ffe14d", 1.5)):
                painter.setPen(pen(ink, pixels / self.view.camera.square))
                painter.drawLines(lines)

        self.show(box, paint)

    def finish(self, at: QPointF, keys: Keys) -> None:
        size = (at - self.start) * self.view.camera.square
        if min(abs(size.x()), abs(size.y())) >= _SMALLEST_BOX:
            self._bar.take_box(self.start, at)

    def key(self, event: QKeyEvent) -> bool:
        if step := ARROWS.get(event.key()):
            times = 5 if Keys.ShiftModifier in event.modifiers() else 1
            self._bar.nudge(step[0] * times, step[1] * times)
        return bool(step)
