"""What the fight's lists and the player view paint: text, key caps, chips and HP bars."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from fragments_desktop.common.record import HasId
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.theme import colors, font, scaled
from fragments_desktop.ui.widgets.painted_text import CENTER, LEFT, paint_text
from fragments_desktop.ui.widgets.rows_model import Index
from fragments_desktop.ui.widgets.rows_view import RowsView

T = TypeVar("T", bound=HasId)

_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected, QStyle.StateFlag.State_HasFocus
_MOST_PICTURES = 64
_NO_PEN = Qt.PenStyle.NoPen

Face = tuple[QFont, QFontMetrics]
color = cache(QColor)


def face(size: str = "body", strong: bool = False) -> Face:
    return _face(size, strong, scaled(100))


@cache
def _face(size: str, strong: bool, _percent: int) -> Face:
    made = font(size, strong=strong)
    return made, QFontMetrics(made)


def percent(chance: Fraction) -> str:
    """Only what is certain reads 0% or 100%."""
    rounded = round(chance * 100)
    if 0 < chance < 1 and rounded in (0, 100):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


def side_color(side: Side) -> str:
    return {Side.PARTY: colors().accent, Side.FOES: colors().danger}.get(side, colors().disabled)


def write(
    painter: QPainter, box: QRect, text: str, type_: Face, ink: str, align: float = LEFT
) -> int:
    """One line, cut to fit. A name keeps its number, which tells one wolf from another."""
    metrics = type_[1]
    stem, _, number = text.rpartition(" ")
    if stem and number.isdigit() and metrics.horizontalAdvance(text) > box.width():
        room = box.width() - metrics.horizontalAdvance(f"  {number}")
        text = f"{metrics.elidedText(stem, Qt.TextElideMode.ElideRight, room)} {number}"
    return paint_text(painter, box, text, type_[0], ink, align)


def fill(painter: QPainter, box: QRect | QRectF, paint: str, radius: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(_NO_PEN)
    painter.setBrush(color(paint))
    painter.drawRoundedRect(box, radius, radius)


def hp_bar(painter: QPainter, box: QRect, fraction: float) -> None:
    theme, radius = colors(), box.height() / 2
    fill(painter, box, theme.border, radius)
    if fraction > 0:
        paint = theme.good if fraction > 0.5 else theme.warning if fraction > 0.25 else theme.danger
        width = max(round(box.width() * min(fraction, 1)), box.height())
        fill(painter, QRect(box.x(), box.y(), width, box.height()), paint, radius)


def key_width(keys: str) -> int:
    return max(face("small", True)[1].horizontalAdvance(keys) + scaled(10), scaled(20))


def key_cap(painter: QPainter, x: int, middle: int, keys: str) -> int:
    box = QRect(x, middle - scaled(10), key_width(keys), scaled(20))
    fill(painter, box, colors().outline, 4)
    fill(painter, box.adjusted(1, 1, -1, -2), colors().card, 3)
    write(painter, box, keys, face("small", True), colors().text, CENTER)
    return box.width()


def tick_box(painter: QPainter, x: int, middle: int, ticked: bool) -> int:
    theme, side = colors(), scaled(13)
    box = QRect(x, middle - side // 2, side, side)
    fill(painter, box, theme.accent if ticked else theme.outline, 3)
    if ticked:
        painter.setPen(QPen(color(theme.on_accent), side / 8))
        corners = ((0.24, 0.52), (0.43, 0.72), (0.77, 0.3))
        painter.drawPolyline([QPointF(x + a * side, box.y() + b * side) for a, b in corners])
    else:
        fill(painter, box.adjusted(1, 1, -1, -1), theme.card, 2)
    return side


class RowPainter(QStyledItemDelegate, Generic[T]):
    """Paints the selection and the keyboard's place, and leaves the rest to `paint_row`.

    It keeps each row's picture: an action changes a row or two, but repaints the whole list.
    """

    def __init__(self, view: RowsView[T]) -> None:
        super().__init__(view)
        self.view = view
        view.setItemDelegate(self)
        self._pictures: dict[str, tuple[object, QPixmap]] = {}

    def paint_row(self, painter: QPainter, box: QRect, row: T) -> None:
        raise NotImplementedError

    def context(self, row: T) -> object:
        """Whatever `paint_row` reads besides the row."""
        return None

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box, state = self.view.source.rows[index.row()], option.rect, option.state
        selected, focused = _SELECTED in state, _FOCUSED in state
        size, ratio = box.size(), self.view.devicePixelRatioF()
        shows = (row, self.context(row), selected, focused, size, ratio, colors(), scaled(100))
        known = self._pictures.pop(row.id, None)
        if known is None or known[0] != shows:
            picture = QPixmap(size * ratio)
            picture.setDevicePixelRatio(ratio)
            self._paint_picture(picture, QRect(QPoint(), size), row, selected, focused)
            known = (shows, picture)
        self._pictures[row.id] = known
        if len(self._pictures) > _MOST_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        painter.drawPixmap(box.topLeft(), known[1])

    def _paint_picture(
        self, picture: QPixmap, box: QRect, row: T, selected: bool, focused: bool
    ) -> None:
        theme, back = colors(), box.adjusted(0, 1, 0, -1)
        picture.fill(color(theme.card))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if focused:
                fill(painter, back, theme.accent, 6)
                back.adjust(1, 1, -1, -1)
            if focused or selected:
                fill(painter, back, theme.selection if selected else theme.card, 6 - focused)
            self.paint_row(painter, box, row)


class KeyHints(QWidget):
    """A line of keys and what they do. Those that do not fit are left off its end."""

    def __init__(self, hints: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.setAccessibleName("Keys")
        self._hints: Sequence[tuple[str, str]] = ()
        self._shows: object = None
        self._picture = QPixmap()
        self.show_hints(hints)

    def show_hints(self, hints: Sequence[tuple[str, str]]) -> None:
        if hints != self._hints:
            self._hints = hints
            self.setAccessibleDescription("; ".join(f"{keys}: {text}" for keys, text in hints))
            self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, scaled(22))

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        """From a picture, as the notice of each undo lies over it."""
        ratio = self.devicePixelRatioF()
        shows = (self._hints, self.size(), ratio, colors(), scaled(100))
        if shows != self._shows:
            self._shows, self._picture = shows, QPixmap(self.size() * ratio)
            self._picture.setDevicePixelRatio(ratio)
            self._paint_picture()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)

    def _paint_picture(self) -> None:
        x, small = 0, face("small")
        self._picture.fill(self.palette().window().color())
        with QPainter(self._picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for keys, text in self._hints:
                width = small[1].horizontalAdvance(text) + 2
                if x + key_width(keys) + 5 + width > self.width():
                    break
                x += key_cap(painter, x, self.height() // 2, keys) + 5
                write(painter, QRect(x, 0, width, self.height()), text, small, colors().muted)
                x += width + scaled(12)
