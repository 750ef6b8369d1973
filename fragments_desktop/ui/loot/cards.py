"""A card of things that can be dragged out, and that takes what is dropped on it."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QFrame

from fragments_desktop.campaign import looting
from fragments_desktop.campaign.looting import GOLD, Holder, Lot
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.record import find
from fragments_desktop.ui.theme import font, scaled
from fragments_desktop.ui.widgets import drags
from fragments_desktop.ui.widgets.basics import column, label, row, set_state, styled
from fragments_desktop.ui.widgets.labels import ElidedLabel
from fragments_desktop.ui.widgets.side_list import Heading, SideList, SideListModel

CARD_WIDTH = 190  # At least.
LOTS = "application/x-fragments-lot-ids"


class Thing(Struct, frozen=True):
    lot: Lot
    name: str
    remark: str

    @property
    def id(self) -> str:
        return f"{self.lot.holder}\n{self.lot.item}"


class _Owner(Heading, frozen=True):
    """Two piles may have one name."""

    key: str = ""

    @property
    def id(self) -> str:
        return self.key


class _Things(SideListModel[Thing]):
    drag_kind = LOTS

    def name(self, item: Thing) -> str:
        return item.name

    def remark(self, item: Thing) -> str:
        return item.remark

    def tip(self, row: Thing | Heading, column: int) -> str:
        return f"{self.text(row, column)}\n{row.remark}".strip()


class ThingList(SideList[Thing]):
    numbered = Signal(int)  # A digit was pressed.
    stepped = Signal(int)  # Left or Right.

    def __init__(self, name: str, empty: str) -> None:
        super().__init__(name, _Things(), empty=empty, many=True)
        self.set_row_height(25)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if Qt.Key.Key_0 <= event.key() <= Qt.Key.Key_9:
            self.numbered.emit(event.key() - Qt.Key.Key_0)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(1 if event.key() == Qt.Key.Key_Right else -1)
        else:
            super().keyPressEvent(event)


class Card(QFrame):
    """Of one holder, or with no `key` of all the spoils, each under a heading."""

    dropped = Signal(str)  # The key of the holder that the selection was dropped on.

    def __init__(
        self, key: str, name: str, empty: str, dragged: Callable[[list[str]], list[Lot]]
    ) -> None:
        """`dragged` gives the lots for the ids that a drag carries."""
        super().__init__()
        self.key = key
        self._dragged = dragged
        self._campaign = Campaign()
        self._holders: Sequence[Holder] = ()
        self.list = ThingList(name, empty)
        self._number = label(look="muted")
        self._number.setToolTip("Press this key to give the selection here.")
        self._title = ElidedLabel("strong")
        self._load = label()
        self._load.setFont(font("small"))
        top = row(self._number, (self._title, 1), self._load, margin=(10, 4, 10, 0))
        self.setLayout(column(top, (self.list, 1), gap=4, margin=4))
        self.setMinimumSize(scaled(CARD_WIDTH), scaled(170))
        self.setAcceptDrops(True)
        styled(self, "card")

    def show_holders(
        self, campaign: Campaign, holders: Sequence[Holder], title: str, number: str = ""
    ) -> None:
        self._campaign, self._holders = campaign, holders
        self._title.show_text(title)
        self._number.setText(number)
        self._number.setHidden(not number)
        rows: list[Thing | Heading] = []
        for each in holders:
            rows += [_Owner(each.name, each.remark[:24], each.key)] * (not self.key)
            rows += [_thing(campaign, each, lot) for lot in each.lots]
        self.list.show_rows(rows)
        self._show_load()

    def bring_into_view(self, lot: Lot) -> None:
        if (position := self.list.source.position(Thing(lot, "", "").id)) is not None:
            self.list.scrollTo(self.list.source.index(position, 0))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if lots := self._dragged(drags.unpack(LOTS, event.mimeData())):
            event.acceptProposedAction()
            if self.key and any(lot.holder != self.key for lot in lots):
                self._show_load(lots)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(bool(self._target(event)))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._show_load()

    def dropEvent(self, event: QDropEvent) -> None:
        self._show_load()
        if self._dragged(drags.unpack(LOTS, event.mimeData())) and (to := self._target(event)):
            event.acceptProposedAction()
            self.dropped.emit(to)

    def _target(self, event: QDropEvent) -> str:
        if self.key:
            return self.key
        at = self.list.indexAt(self.list.viewport().mapFrom(self, event.position().toPoint()))
        if not at.isValid():
            return ""
        under = self.list.source.rows[at.row()]
        return under.lot.holder if isinstance(under, Thing) else under.id

    def _show_load(self, coming: Sequence[Lot] = ()) -> None:
        """While something is held over it, the Bulk that it would have."""
        set_state(self, "dropping", bool(coming))
        text, heavy = "", False
        if self.key:
            text, heavy = looting.load(self._campaign, self._holders[0], coming)
        self._load.setText(text)
        styled(self._load, "warning" if heavy else "small")


def _thing(campaign: Campaign, holder: Holder, lot: Lot) -> Thing:
    name = "".join(looting.words(campaign, [lot]))
    if lot.item == GOLD:
        return Thing(lot, name, "")
    carried, bulk = find(holder.gear, lot.item), looting.bulk(campaign, [lot])
    parts = ["equipped"] * bool(carried and carried.equipped) + [f"{bulk:,g} Bulk"] * bool(bulk)
    return Thing(lot, name, " · ".join(parts))
