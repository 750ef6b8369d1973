"""The list of notes: each a title over a line of its text, with a search's matches marked."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from PySide6.QtCore import QMimeData, QModelIndex, QRect, Qt, Signal
from PySide6.QtGui import QColor, QDragMoveEvent, QDropEvent, QFont, QPainter
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from fragments_desktop.campaign.highlights import excerpt, folded, spans
from fragments_desktop.campaign.note import Note
from fragments_desktop.ui.theme import colors, font
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.rows_model import Index, RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import paint_row_background

NOTES = "application/x-fragments-note-ids"
_LINE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


class Page(Struct, frozen=True):
    """A note, with its title and text as searches see them."""

    id: str
    note: Note
    title: str
    text: str


class _Pages(RowsModel[Page]):
    def text(self, row: Page, column: int) -> str:
        return row.note.title

    def flags(self, index: Index) -> Qt.ItemFlag:
        flag = Qt.ItemFlag
        if not index.isValid():
            return flag.ItemIsDropEnabled
        return flag.ItemIsEnabled | flag.ItemIsSelectable | flag.ItemIsDragEnabled

    def mimeTypes(self) -> list[str]:
        return [NOTES]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return drags.pack(NOTES, (self.rows[index.row()].id for index in indexes))


class NoteList(RowsView[Page]):
    moved = Signal(list, object)  # The ids dropped, and the id that they go ahead of or None.

    def __init__(self) -> None:
        super().__init__("List of notes", _Pages(), many=True, row_height=46)
        self.words: list[str] = []
        self._pages: dict[str, Page] = {}
        self.setItemDelegate(_Delegate(self))
        self.setMouseTracking(True)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDragDropOverwriteMode(False)

    def show_notes(self, notes: Iterable[Note], words: list[str], keep: str = "") -> None:
        """Those that have every word, and the one with the id `keep`."""
        self.words = words
        self._pages = {note.id: self._page(note) for note in notes}
        self.show_rows(
            page
            for page in self._pages.values()
            if page.id == keep or all(word in page.title or word in page.text for word in words)
        )

    def _page(self, note: Note) -> Page:
        known = self._pages.get(note.id)
        if known and known.note is note:
            return known
        return Page(note.id, note, folded(note.title), folded(note.text))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # Draws the line, and scrolls near an edge.
        event.setAccepted(event.mimeData().hasFormat(NOTES))

    def dropEvent(self, event: QDropEvent) -> None:
        at, rows = event.position().toPoint(), self.source.rows
        index = self.indexAt(at)
        position = len(rows)
        if index.isValid():
            position = index.row() + (at.y() > self.visualRect(index).center().y())
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()
        if ids := drags.unpack(NOTES, event.mimeData()):
            # As a copy, or the view would go on to remove the rows that were dragged.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.moved.emit(ids, rows[position].id if position < len(rows) else None)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: NoteList) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        page, theme = self._view.source.rows[index.row()], colors()
        painter.save()
        paint_row_background(painter, option)
        area = option.rect.adjusted(10, 6, -10, -5)
        upper = QRect(area.left(), area.top(), area.width(), area.height() * 11 // 20)
        lower = area.adjusted(0, upper.height(), 0, 0)
        line = excerpt(page.note.text, page.text, self._view.words) or "Empty"
        self._draw(painter, upper, page.note.title, font(strong=True), theme.text)
        self._draw(painter, lower, line, font("small"), theme.muted)
        painter.restore()

    def _draw(self, painter: QPainter, area: QRect, text: str, face: QFont, ink: str) -> None:
        painter.setFont(face)
        metrics = painter.fontMetrics()
        shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, area.width())
        for start, end in spans(folded(shown), self._view.words):
            left, right = (metrics.horizontalAdvance(shown[:edge]) for edge in (start, end))
            mark = QRect(area.left() + left, area.top(), right - left, area.height())
            painter.fillRect(mark, highlight_color())
        painter.setPen(QColor(ink))
        painter.drawText(area, _LINE, shown)


def highlight_color() -> QColor:
    color = QColor(colors().warning)
    color.setAlpha(70)
    return color
