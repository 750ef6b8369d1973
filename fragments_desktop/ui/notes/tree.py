"""The notes in their folders, or what a search found. A tree, laid out as a plain list of rows."""

from collections.abc import Iterator

from msgspec import Struct
from PySide6.QtCore import QModelIndex, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFont,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QStyleOptionViewItem

from fragments_desktop.campaign.highlights import excerpt, folded, spans
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.notes import all_folders, found_notes
from fragments_desktop.markup.plain_text import unmarked
from fragments_desktop.ui.theme import colors, font, icon, scaled
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.file_drops import accept_copy
from fragments_desktop.ui.widgets.painted_text import RIGHT, paint_text
from fragments_desktop.ui.widgets.prose.inks import highlight_color
from fragments_desktop.ui.widgets.rows_model import DRAGGABLE, Index, RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView
from fragments_desktop.ui.widgets.side_list import paint_row_background

NOTES = "application/x-fragments-note-ids"
FOLDER = "folder:/"  # With its path, the id of a folder's row.
_LINE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_SHORT, _TALL, _STEP = 28, 46, 16
_FEW_NOTES = 60  # With more, folders start closed.


class Row(Struct, frozen=True, gc=False):
    id: str
    name: str
    folder: str  # That a note is in, or a folder's own path.
    depth: int = 0
    is_open: bool | None = None  # None for a note.

    @property
    def is_folder(self) -> bool:
        return self.is_open is not None


class _Rows(RowsModel[Row]):
    drag_kind = NOTES

    def text(self, row: Row, column: int) -> str:
        return row.name

    def other_data(self, row: Row, column: int, role: int) -> str | None:
        if role == Qt.ItemDataRole.AccessibleDescriptionRole and row.is_folder:
            return "Open folder" if row.is_open else "Closed folder"
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return DRAGGABLE if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled


class NoteTree(RowsView[Row]):
    # The ids of the rows dropped, their new folder, and the note that they go ahead of or None.
    moved = Signal(list, str, object)

    def __init__(self) -> None:
        super().__init__("List of notes", _Rows(), many=True, row_height=_SHORT)
        self.words: list[str] = []
        self.found: dict[str, Note] = {}
        self._campaign = Campaign()
        self._open: dict[str, bool] = {}
        self._landing: QRect | None = None
        self.setItemDelegate(_Delegate(self))
        self.setMouseTracking(True)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDragDropOverwriteMode(False)
        self.setDropIndicatorShown(False)
        self.clicked.connect(self._clicked)

    def show_notes(self, campaign: Campaign, words: list[str], keep: str = "") -> None:
        """With words, only the notes that have them all, and the one with the id `keep`."""
        self._campaign = campaign
        if bool(words) != bool(self.words):
            self.set_row_height(_TALL if words else _SHORT)
        self.words = words
        self.found = {n.id: n for n in found_notes(campaign.notes, words, keep)} if words else {}
        rows = (Row(note.id, note.title, note.folder) for note in self.found.values())
        self.show_rows(rows if words else self._branches())

    def forget_folders(self) -> None:
        self._open.clear()

    def open_to(self, folder: str) -> None:
        """Opens it, and all that hold it."""
        before = dict(self._open)
        while folder:
            self._open[folder], folder = True, folder.rpartition("/")[0]
        if before != self._open and not self.words:
            self.show_rows(self._branches())

    def turn(self, row: Row) -> None:
        self._open[row.folder] = not row.is_open
        self.show_rows(self._branches())

    def _branches(self) -> Iterator[Row]:
        notes: dict[str, list[Note]] = {}
        folders: dict[str, list[str]] = {}
        for note in self._campaign.notes:
            notes.setdefault(note.folder, []).append(note)
        for path in all_folders(self._campaign):
            folders.setdefault(path.rpartition("/")[0], []).append(path)
        usually = len(self._campaign.notes) <= _FEW_NOTES

        def inside(folder: str, depth: int) -> Iterator[Row]:
            yield from (Row(n.id, n.title, folder, depth) for n in notes.get(folder, ()))
            for path in folders.get(folder, ()):
                is_open = self._open.get(path, usually)
                yield Row(FOLDER + path, path.rpartition("/")[2], path, depth, is_open)
                yield from inside(path, depth + 1) if is_open else ()

        return inside("", 0)

    def _clicked(self, index: QModelIndex) -> None:
        if (row := self.source.rows[index.row()]).is_folder and len(self.selected()) == 1:
            self.turn(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self.current(), event.key()
        if not row or self.words or key not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)
        elif row.is_open is (key == Qt.Key.Key_Left):
            self.turn(row)
        elif key == Qt.Key.Key_Left and row.depth:
            self.select([FOLDER + (row.folder.rpartition("/")[0] if row.is_folder else row.folder)])

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # Scrolls near an edge.
        # What a search found is in no order that a drop could change.
        event.setAccepted(event.mimeData().hasFormat(NOTES) and not self.words)
        self._land(self._drop_place(event.position().toPoint())[2] if event.isAccepted() else None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._land(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self._land(None)
        if (ids := drags.unpack(NOTES, event.mimeData())) and not self.words:
            # As a copy, or the view would go on to remove the rows that were dragged.
            accept_copy(event)
            self.moved.emit(ids, *self._drop_place(event.position().toPoint())[:2])

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._landing is not None:
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(colors().accent))
                painter.drawRoundedRect(QRectF(self._landing).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)

    def _land(self, area: QRect | None) -> None:
        self._landing = area
        self.viewport().update()

    def _drop_place(self, at: QPoint) -> tuple[str, str | None, QRect]:
        """The folder, the note to go ahead of, and what to outline."""
        index, rows = self.indexAt(at), self.source.rows
        if not index.isValid():
            return "", None, self.viewport().rect()
        row, area = rows[index.row()], self.visualRect(index)
        if row.is_folder:
            return row.folder, None, area
        below = at.y() > area.center().y()
        following = rows[index.row() + below : index.row() + below + 1]
        before = next((r.id for r in following if r.folder == row.folder and not r.is_folder), None)
        left = scaled(_STEP) * row.depth
        line = QRect(
            left, area.bottom() if below else max(0, area.top() - 1), area.width() - left, 2
        )
        return row.folder, before, line


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: NoteTree) -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, theme, step = self._view.source.rows[index.row()], colors(), scaled(_STEP)
        painter.save()
        paint_row_background(painter, self._view, index)
        area = option.rect.adjusted(8 + step * min(row.depth, 8), 0, -8, 0)
        if note := self._view.found.get(row.id):
            area.adjust(0, 6, 0, -5)
            upper = QRect(area.left(), area.top(), area.width(), area.height() * 11 // 20)
            side = upper.adjusted(upper.width() * 2 // 3, 0, 0, 0)
            taken = paint_text(
                painter, side, row.folder.rpartition("/")[2], font("small"), theme.muted, RIGHT
            )
            self._draw(
                painter,
                upper.adjusted(0, 0, -taken - 6, 0),
                row.name,
                font(strong=True),
                theme.text,
            )
            line = excerpt(note.text, note.searchable, self._view.words) or "Empty"
            line = line if note.plain else " ".join(unmarked(line).split())
            self._draw(
                painter, area.adjusted(0, upper.height(), 0, 0), line, font("small"), theme.muted
            )
        elif row.is_folder:
            arrow = icon("chevron-down" if row.is_open else "chevron-right")
            arrow.paint(painter, QRect(area.left() - 3, area.top(), step - 2, area.height()))
            paint_text(
                painter, area.adjusted(step - 2, 0, 0, 0), row.name, font(strong=True), theme.text
            )
        else:
            paint_text(painter, area, row.name, font(), theme.text)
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
