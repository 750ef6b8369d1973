"""The list down a screen's left side: names under headings, each with a short remark."""

from typing import Generic, TypeVar

from msgspec import Struct
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from fragments_desktop.rules.record import HasId
from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets.rows_model import Index, RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

T = TypeVar("T", bound=HasId)

_ITEM = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Heading(Struct, frozen=True):
    title: str
    remark: str = ""

    @property
    def id(self) -> str:
        return f"heading:{self.title}"


class SideListModel(RowsModel[T | Heading]):
    """Subclasses give `name` and perhaps `remark`."""

    def name(self, item: T) -> str:
        raise NotImplementedError

    def remark(self, item: T) -> str:
        return ""

    def text(self, row: T | Heading, column: int) -> str:
        return row.title if isinstance(row, Heading) else self.name(row)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid() or isinstance(self.rows[index.row()], Heading):
            return Qt.ItemFlag.NoItemFlags
        return _ITEM


class SideList(RowsView[T | Heading], Generic[T]):
    def __init__(
        self, name: str, model: SideListModel[T], *, empty: str = "", many: bool = False
    ) -> None:
        super().__init__(name, model, empty=empty, many=many, row_height=28)
        self.setItemDelegate(_Delegate(self, model))
        self.setMouseTracking(True)

    def items(self) -> list[T]:
        """The selected ones."""
        return [row for row in self.selected() if not isinstance(row, Heading)]

    def item(self) -> T | None:
        row = self.current()
        return next(iter(self.items()), None) if isinstance(row, Heading) else row

    def first_item(self) -> T | None:
        return next((row for row in self.source.rows if not isinstance(row, Heading)), None)


class _Delegate(QStyledItemDelegate, Generic[T]):
    def __init__(self, view: SideList[T], model: SideListModel[T]) -> None:
        super().__init__(view)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, theme, state = self._model.rows[index.row()], colors(), option.state
        area = option.rect.adjusted(10, 0, -10, 0)
        painter.save()
        if isinstance(row, Heading):
            area.setTop(area.top() + 6)
            name, remark, ink = row.title.upper(), row.remark, theme.muted
            name_font = font("small", strong=True)
        else:
            name, remark, ink = self._model.name(row), self._model.remark(row), theme.text
            selected = bool(state & QStyle.StateFlag.State_Selected)
            name_font = font(strong=selected)
            if selected or state & QStyle.StateFlag.State_MouseOver:
                focused = state & QStyle.StateFlag.State_HasFocus
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme.accent) if focused else Qt.PenStyle.NoPen)
                painter.setBrush(QColor(theme.selection if selected else theme.hover))
                painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 1.5, -0.5, -0.5), 6, 6)
        painter.setFont(font("small"))
        painter.setPen(QColor(theme.muted))
        painter.drawText(area, _RIGHT, remark)
        width = area.width() - painter.fontMetrics().horizontalAdvance(remark) - 8
        painter.setFont(name_font)
        painter.setPen(QColor(ink))
        shown = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, width)
        painter.drawText(area, _LEFT | Qt.TextFlag.TextSingleLine, shown)
        painter.restore()
