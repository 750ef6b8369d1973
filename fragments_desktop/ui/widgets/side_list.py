"""The list down a screen's left side: names under headings, each with a short remark."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QCursor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from fragments_desktop.common.record import HasId
from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets.painted_text import RIGHT, paint_text
from fragments_desktop.ui.widgets.rows_model import DRAGGABLE, Index, RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView


class _Named(HasId, Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=HasId)
N = TypeVar("N", bound=_Named)

# A Mac laptop has no Delete key.
DELETE_KEYS = ("Del", "Ctrl+Backspace")


class Heading(Struct, frozen=True):
    title: str
    remark: str = ""

    @property
    def id(self) -> str:
        return f"heading:{self.title}"


class Option(Struct, frozen=True):
    """A row that is only its words."""

    id: str
    name: str
    remark: str = ""


class SideListModel(RowsModel[T | Heading]):
    """Subclasses give `name` and perhaps `remark`. With a `drag_kind`, rows drag out by id."""

    remark_size = "small"

    def name(self, item: T) -> str:
        raise NotImplementedError

    def remark(self, item: T) -> str:
        return ""

    def text(self, row: T | Heading, column: int) -> str:
        return row.title if isinstance(row, Heading) else self.name(row)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or isinstance(self.rows[index.row()], Heading):
            return Qt.ItemFlag.NoItemFlags
        return DRAGGABLE


class Names(SideListModel[N]):
    """For things that have a `name`."""

    def __init__(self, remark: Callable[[N], str] = lambda item: "") -> None:
        super().__init__()
        self._remark = remark

    def name(self, item: N) -> str:
        return item.name

    def remark(self, item: N) -> str:
        return self._remark(item)


class OptionsModel(Names[Option]):
    def remark(self, item: Option) -> str:
        return item.remark


def under_headings(groups: Iterable[tuple[str, Sequence[T]]]) -> list[T | Heading]:
    """Each group that has anything, under its title and its count."""
    rows: list[T | Heading] = []
    for title, items in groups:
        if items:
            rows += (Heading(title, f"{len(items):,}"), *items)
    return rows


class SideList(RowsView[T | Heading], Generic[T]):
    def __init__(
        self, name: str, model: SideListModel[T], *, empty: str = "", many: bool = False
    ) -> None:
        super().__init__(name, model, empty=empty, many=many, row_height=28)
        self.setItemDelegate(_Delegate(self, model))
        self.setMouseTracking(True)
        self.setDragEnabled(bool(model.drag_kind))

    def items(self) -> list[T]:
        """The selected ones."""
        return [row for row in self.selected() if not isinstance(row, Heading)]

    def item(self) -> T | None:
        row = self.current()
        return next(iter(self.items()), None) if isinstance(row, Heading) else row

    def first_item(self) -> T | None:
        return next((row for row in self.source.rows if not isinstance(row, Heading)), None)

    def select_first(self) -> None:
        self.select([first.id] if (first := self.first_item()) else [])


def paint_row_background(painter: QPainter, view: RowsView[T], index: Index) -> None:
    """The rounded shape behind a row that is selected or under the mouse."""
    # The view is asked, as reading an option's state would load QStyle during the start.
    theme, area = colors(), view.visualRect(index)
    selected = view.selectionModel().isSelected(index)
    if selected or (view.underMouse() and area.contains(view.mapFromGlobal(QCursor.pos()))):
        focused = view.hasFocus() and index == view.currentIndex()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(theme.accent) if focused else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.selection if selected else theme.hover))
        # Clear of the row's edges: at 125%, a line on one is left behind by a repaint.
        painter.drawRoundedRect(QRectF(area).adjusted(1, 1.5, -1, -1.5), 6, 6)


class _Delegate(QStyledItemDelegate, Generic[T]):
    def __init__(self, view: SideList[T], model: SideListModel[T]) -> None:
        super().__init__(view)
        self._view, self._model = view, model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, theme = self._model.rows[index.row()], colors()
        area = option.rect.adjusted(10, 0, -10, 0)
        painter.save()
        if isinstance(row, Heading):
            area.setTop(area.top() + 6)
            name, remark, ink = row.title.upper(), row.remark, theme.muted
            name_font = font("small", strong=True)
        else:
            name, remark, ink = self._model.name(row), self._model.remark(row), theme.text
            name_font = font(strong=self._view.selectionModel().isSelected(index))
            paint_row_background(painter, self._view, index)
        taken = paint_text(painter, area, remark, font(self._model.remark_size), theme.muted, RIGHT)
        paint_text(painter, area.adjusted(0, 0, -taken - 8, 0), name, name_font, ink)
        painter.restore()
