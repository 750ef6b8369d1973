"""The view of a `RowsModel`. A table even for one column, as a list view lays out every row."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from fragments_desktop.common.record import HasId
from fragments_desktop.ui.theme import colors, scaled
from fragments_desktop.ui.widgets.keys import ENTER_KEYS
from fragments_desktop.ui.widgets.rows_model import RowsModel

T = TypeVar("T", bound=HasId)


class RowsView(QTableView, Generic[T]):
    chosen = Signal()  # Enter or a double click.
    picked = Signal()  # The selection changed, other than through `show_rows` or `select`.

    def __init__(
        self,
        name: str,
        model: RowsModel[T],
        *,
        empty: str = "",
        many: bool = False,
        row_height: int = 30,
    ) -> None:
        """`empty` says what to do when there are no rows. The first column takes spare width."""
        super().__init__()
        self.source = model
        self.empty_text = empty
        self._row_height = row_height
        self._quiet = False
        model.setParent(self)
        self.setModel(model)
        self.setAccessibleName(name)
        modes = QAbstractItemView.SelectionMode
        self.setSelectionMode(modes.ExtendedSelection if many else modes.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.set_row_height(row_height)
        header = self.horizontalHeader()
        header.setVisible(len(model.headers) > 1)
        header.setHighlightSections(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.doubleClicked.connect(self.chosen)

    def show_rows(self, rows: Iterable[T]) -> None:
        """Keeps the selection on the same ids; it does not slide on to a neighbour."""
        selected = self.selected_ids()
        self._quiet = True
        try:
            self.source.set_rows(rows)
            if self.selected_ids() != selected:
                self.select(selected, scroll=False)
        finally:
            self._quiet = False

    def set_row_height(self, height: int) -> None:
        self._row_height = height
        self.verticalHeader().setDefaultSectionSize(scaled(height))

    def selected(self) -> list[T]:
        # By ranges: selectedRows() would call into the model for each of 10,000 rows.
        spans = self.selectionModel().selection()
        positions = {
            position
            for span in (spans.at(index) for index in range(spans.count()))
            for position in range(span.top(), span.bottom() + 1)
        }
        rows = self.source.rows
        return [rows[position] for position in sorted(positions) if 0 <= position < len(rows)]

    def selected_ids(self) -> list[str]:
        return [row.id for row in self.selected()]

    def current(self) -> T | None:
        """The selected row that the cursor is on, or else the first selected."""
        index = self.currentIndex()
        if index.isValid() and self.selectionModel().isSelected(index):
            return self.source.rows[index.row()]
        return next(iter(self.selected()), None)

    def select(self, ids: Iterable[str], *, scroll: bool = True) -> None:
        wanted, model = set(ids), self.source
        positions = [index for index, row in enumerate(model.rows) if row.id in wanted]
        selection = QItemSelection()
        for position in positions:
            selection.select(
                model.index(position, 0), model.index(position, len(model.headers) - 1)
            )
        flags = QItemSelectionModel.SelectionFlag
        was_quiet, self._quiet = self._quiet, True
        try:
            self.selectionModel().select(selection, flags.ClearAndSelect)
            if not positions:
                self.selectionModel().clearCurrentIndex()
            elif scroll:
                self.selectionModel().setCurrentIndex(model.index(positions[0], 0), flags.NoUpdate)
                self.scrollTo(model.index(positions[0], 0))
        finally:
            self._quiet = was_quiet

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        if not self._quiet:
            self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if event.key() in ENTER_KEYS and not editing:
            if self.current() is not None:
                self.chosen.emit()
            event.accept()
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self.set_row_height(self._row_height)
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.empty_text and not self.source.rows:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colors().muted))
                area = self.viewport().rect().adjusted(16, 8, -16, -8)
                painter.drawText(
                    area, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.empty_text
                )
