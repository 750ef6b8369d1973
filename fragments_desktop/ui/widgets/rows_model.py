"""The base of every list model: it turns a new list of rows into the smallest set of signals."""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QColor

from fragments_desktop.common.record import HasId
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.basics import plain_tip

T = TypeVar("T", bound=HasId)
Index = QModelIndex | QPersistentModelIndex

ROOT = QModelIndex()
# Plain numbers: looking an enum up costs more than the rest of `data`.
DISPLAY = int(Qt.ItemDataRole.DisplayRole)
TOOLTIP = int(Qt.ItemDataRole.ToolTipRole)
_SPOKEN = int(Qt.ItemDataRole.AccessibleTextRole)

_INK = int(Qt.ItemDataRole.ForegroundRole)
DRAGGABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
# Past this many separate runs, one reordering is cheaper than a signal for each.
_MOST_RUNS = 8


class RowsModel(QAbstractTableModel, Generic[T]):
    """Rows are matched by id, so selection and scroll position survive an edit.

    Subclasses set `headers` and give `text`, and perhaps `tip`, `spoken`, `ink` and `other_data`.
    """

    headers: Sequence[str] = ("Name",)
    # Set this where a row's looks depend on its value alone: only changed rows then repaint.
    self_contained = False
    drag_kind = ""  # The MIME type under which its rows' ids are dragged.

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[T] = []
        self._ids: list[str] = []

    def text(self, row: T, column: int) -> str:
        raise NotImplementedError

    def tip(self, row: T, column: int) -> str:
        """Plain text."""
        return ""

    def spoken(self, row: T, column: int) -> str:
        return self.text(row, column)

    def ink(self, row: T, column: int) -> str | None:
        return None

    def other_data(self, row: T, column: int, role: int) -> Any:
        return None

    def position(self, row_id: str) -> int | None:
        try:
            return self._ids.index(row_id)
        except ValueError:
            return None

    def set_rows(self, rows: Iterable[T]) -> None:
        new = list(rows)
        ids = [row.id for row in new]
        if ids != self._ids:
            wanted = set(ids)
            if len(ids) != len(self._ids) or not wanted.issuperset(self._ids):
                self._remove_all_but(wanted)
                kept = set(self._ids)
                self._reorder([row for row in new if row.id in kept])
                self._insert(new, [n for n, row_id in enumerate(ids) if row_id not in kept])
            self._reorder(new)
        old, self.rows = self.rows, new
        changed: Sequence[int] = range(len(new))
        if self.self_contained:
            changed = [i for i in changed if old[i] is not new[i] and old[i] != new[i]]
        if changed:
            last = self.index(changed[-1], len(self.headers) - 1)
            self.dataChanged.emit(self.index(changed[0], 0), last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], index.column()
        if role == DISPLAY:
            return self.text(row, column)
        if role == _SPOKEN:
            return self.spoken(row, column)
        if role == _INK:
            return QColor(ink) if (ink := self.ink(row, column)) else None
        if role == TOOLTIP:
            return plain_tip(self.tip(row, column)) or None
        return self.other_data(row, column, role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and orientation == Qt.Orientation.Horizontal:
            return self.headers[section] if 0 <= section < len(self.headers) else None
        return None

    def mimeTypes(self) -> list[str]:
        return [self.drag_kind]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return drags.pack(self.drag_kind, (self.rows[index.row()].id for index in indexes))

    def _remove_all_but(self, wanted: set[str]) -> None:
        gone = [index for index, row_id in enumerate(self._ids) if row_id not in wanted]
        runs = _runs(gone)
        if len(runs) > _MOST_RUNS:
            kept = [row for row in self.rows if row.id in wanted]
            self._reorder(kept + [self.rows[index] for index in gone])
            runs = [(len(kept), len(self._ids))]
        for start, end in reversed(runs):
            self.beginRemoveRows(ROOT, start, end - 1)
            del self.rows[start:end], self._ids[start:end]
            self.endRemoveRows()

    def _insert(self, new: list[T], added: list[int]) -> None:
        blocks = [(start, new[start:end]) for start, end in _runs(added)]
        if len(blocks) > _MOST_RUNS:
            blocks = [(len(self.rows), [new[index] for index in added])]
        for start, block in blocks:
            self.beginInsertRows(ROOT, start, start + len(block) - 1)
            self.rows[start:start] = block
            self._ids[start:start] = [row.id for row in block]
            self.endInsertRows()

    def _reorder(self, rows: list[T]) -> None:
        ids = [row.id for row in rows]
        if ids == self._ids:
            return
        self.layoutAboutToBeChanged.emit()
        old_ids, self.rows, self._ids = self._ids, rows.copy(), ids
        if held := self.persistentIndexList():
            few = len(held) <= _MOST_RUNS
            position = ids.index if few else {key: n for n, key in enumerate(ids)}.__getitem__
            moved = [self.createIndex(position(old_ids[i.row()]), i.column()) for i in held]
            self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()


def _runs(indexes: list[int]) -> list[tuple[int, int]]:
    """Ascending indexes as half-open ranges."""
    runs: list[tuple[int, int]] = []
    for index in indexes:
        if runs and runs[-1][1] == index:
            runs[-1] = (runs[-1][0], index + 1)
        else:
            runs.append((index, index + 1))
    return runs
