"""The list in which the GM ticks what to print."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QMenu, QStyledItemDelegate, QStyleOptionViewItem

from fragments_desktop.common.words import search_key
from fragments_desktop.printing.items import Item
from fragments_desktop.ui.paper.offer import Offer
from fragments_desktop.ui.theme import colors, font, scaled
from fragments_desktop.ui.widgets.menus import on_right_click
from fragments_desktop.ui.widgets.rows_model import Index, RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

_Role = Qt.ItemDataRole
_CHECK, _FONT = int(_Role.CheckStateRole), int(_Role.FontRole)
_INDENT = 18


class OffersModel(RowsModel[Offer]):
    headers = ("Name", "Note")

    def __init__(self, ticked: Iterable[Item]) -> None:
        super().__init__()
        self.ticked = set(ticked)
        self.groups: dict[str, set[Item]] = {}  # What the search has left of each.

    def items_of(self, row: Offer) -> set[Item]:
        return {row.item} if row.item else self.groups.get(row.group, set())

    def text(self, row: Offer, column: int) -> str:
        if column and not row.item:
            items = self.items_of(row)
            return f"{len(items & self.ticked):,} of {len(items):,}"
        return row.note if column else row.name

    def tip(self, row: Offer, column: int) -> str:
        return row.name

    def other_data(self, row: Offer, column: int, role: int) -> Any:
        if role == _CHECK and not column:
            items, state = self.items_of(row), Qt.CheckState
            if items <= self.ticked:
                return state.Checked
            return state.Unchecked if items.isdisjoint(self.ticked) else state.PartiallyChecked
        if role == _FONT:
            return font("small") if column else font(strong=not row.item)
        return None

    def ink(self, row: Offer, column: int) -> str | None:
        return colors().muted if column else None


class TickList(RowsView[Offer]):
    """A click, Space or Enter ticks a row; on a heading, all that shows under it."""

    changed = Signal()

    def __init__(self, offers: list[Offer], ticked: Iterable[Item]) -> None:
        self._model = OffersModel(ticked)
        super().__init__(
            "What to print", self._model, empty="Nothing matches. Clear the search.", row_height=24
        )
        self._offers = offers
        self.horizontalHeader().hide()
        self.setColumnWidth(1, scaled(74))
        self.setItemDelegateForColumn(0, _Indenting(self))
        on_right_click(self, self._fill_menu)
        self.clicked.connect(self._toggle)
        self.chosen.connect(self._toggle)
        self.search("")

    def items(self) -> list[Item]:
        """Ticked, whether the search shows them or not."""
        ticked = self._model.ticked
        return [offer.item for offer in self._offers if offer.item and offer.item in ticked]

    def search(self, text: str) -> None:
        found = self._offers
        for word in search_key(text).split():
            found = [offer for offer in found if word in offer.key]
        rows: list[Offer] = []
        self._model.groups = {}
        for group, members in groupby(found, key=lambda offer: offer.group):
            shown = list(members)
            self._model.groups[group] = {offer.item for offer in shown if offer.item}
            rows += [Offer(group, group, group), *shown]
        self.show_rows(rows)
        if text.strip() and found:
            self.select([found[0].id])

    def show_first_ticked(self) -> None:
        ticked = self._model.ticked
        self.select([row.id for row in self._model.rows if row.item in ticked][:1])

    def tick_only(self, items: Iterable[Item]) -> None:
        self._model.ticked = set(items)
        self._model.set_rows(self._model.rows)
        self.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space:
            self._toggle()
        else:
            super().keyPressEvent(event)

    def _toggle(self) -> None:
        if row := self.current():
            items, ticked = self._model.items_of(row), self._model.ticked
            self.tick_only(ticked - items if items <= ticked else ticked | items)

    def _fill_menu(self, menu: QMenu) -> None:
        if row := self.current():
            menu.addAction("Tick &Only This", lambda: self.tick_only(self._model.items_of(row)))
        menu.addAction("&Untick All", lambda: self.tick_only(()))


class _Indenting(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, moved = index.model(), QStyleOptionViewItem(option)
        if isinstance(model, OffersModel) and model.rows[index.row()].item:
            moved.rect = option.rect.adjusted(_INDENT, 0, 0, 0)
        super().paint(painter, moved, index)
