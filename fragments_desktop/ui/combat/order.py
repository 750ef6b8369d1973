"""The order of Turns, in which the GM selects and drags creatures."""

from collections.abc import Iterable

from PySide6.QtCore import QItemSelectionModel, QSize, Signal
from PySide6.QtGui import QDropEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.player_view import public_names
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.ui.combat.order_rows import COMBATANTS, OrderModel, OrderPainter, Spacing
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.keys import is_adding
from fragments_desktop.ui.widgets.rows_view import RowsView


class OrderView(RowsView[Combatant]):
    moved = Signal(list, int)  # Ids, and the index of the row that they go ahead of.

    def __init__(self) -> None:
        self.order = OrderModel()
        advice = "Nobody is in this fight. Press A to add creatures."
        super().__init__("Order", self.order, empty=advice, many=True, row_height=Spacing.ROOMY)
        self._piecemeal = False
        OrderPainter(self, self.order)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDragDropOverwriteMode(False)

    def show_fight(self, fight: Fight) -> None:
        # Whoever has left goes first, so that no row is ever missing from the model's fight.
        if any(row.id not in fight.battle.by_id for row in self.order.rows):
            self.show_rows([row for row in self.order.rows if row.id in fight.battle.by_id])
        self.order.fight, self.order.public = fight, public_names(fight)
        self.show_rows(fight.combatants)

    def close_up(self, spacing: Spacing) -> None:
        if spacing is not self.order.spacing:
            self.order.spacing = spacing
            self.set_row_height(spacing)
            self.viewport().update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * self.verticalHeader().defaultSectionSize())

    def sizeHint(self) -> QSize:
        return QSize(0, 5 * self.verticalHeader().defaultSectionSize())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A form or a banner that takes some of its room must not hide the target."""
        row = self.visualRect(self.currentIndex())
        super().resizeEvent(event)
        if event.size().height() <= row.bottom() < event.oldSize().height():
            self.scrollTo(self.currentIndex())

    @property
    def is_stepping(self) -> bool:
        """While `picked` is signalled: whether a plain key or click went on to one creature."""
        return not (self._piecemeal or is_adding(QApplication.keyboardModifiers()))

    def pick(self, ids: Iterable[str], *, scroll: bool = True) -> None:
        """Selects them, and signals as if the GM had. Without `scroll` the cursor stays put."""
        cursor = self.currentIndex()
        self.select(ids, scroll=scroll)
        if not scroll:
            self.selectionModel().setCurrentIndex(
                cursor, QItemSelectionModel.SelectionFlag.NoUpdate
            )
        self._piecemeal = True
        self.picked.emit()
        self._piecemeal = False

    def toggle(self, key: str, *, scroll: bool = True) -> None:
        self.pick(set(self.selected_ids()) ^ {key}, scroll=scroll)

    def toggle_current(self) -> None:
        if (row := self.currentIndex().row()) >= 0:
            self.toggle(self.order.rows[row].id, scroll=False)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here."""

    def dropEvent(self, event: QDropEvent) -> None:
        ids = drags.unpack(COMBATANTS, event.mimeData())
        # The gap nearest the pointer is above the row that is half a row further down.
        below = self.rowAt(round(event.position().y()) + self.rowHeight(0) // 2)
        self.stopAutoScroll()
        self.setState(QAbstractItemView.State.NoState)
        self.viewport().update()
        if ids:
            event.accept()
            self.moved.emit(ids, below if below >= 0 else len(self.order.rows))
