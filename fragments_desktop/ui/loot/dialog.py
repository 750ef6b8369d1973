"""The spoils, the stash and the party's packs side by side."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from fragments_desktop.campaign import looting
from fragments_desktop.campaign.looting import GOLD, STASH, Holder, Lot
from fragments_desktop.common.words import listed
from fragments_desktop.ui.loot.add_dialog import AddDialog
from fragments_desktop.ui.loot.cards import CARD_WIDTH, Card, Thing
from fragments_desktop.ui.loot.ledger import Ledger
from fragments_desktop.ui.loot.split_dialog import SplitDialog
from fragments_desktop.ui.loot.steps import Give, LeaveBehind, LootStep, Sell, Split
from fragments_desktop.ui.theme import keep_width, scaled
from fragments_desktop.ui.widgets.basics import (
    GAP,
    STRETCH,
    button,
    column,
    frame,
    label,
    no_mnemonic,
    row,
    scrolling,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.folding import FoldingRow
from fragments_desktop.ui.widgets.labels import SteadyLabel
from fragments_desktop.ui.widgets.menus import pop_up

_ADVICE = "Drag things to whoever takes them, or select them and press that card’s number."
_NO_SPOILS = "Nothing to take. A fight leaves its reward here, and what the fallen foes carried."
_MOST_COLUMNS = 3
_AROUND = 60  # The margins and a scroll bar.
_KEYS = 10  # Cards that a digit stands for.


class LootDialog(Dialog):
    def __init__(self, parent: QWidget, ledger: Ledger) -> None:
        super().__init__(parent, "Loot and Stash", dismiss="Done")
        self._ledger = ledger
        self._takers: list[Holder] = []
        self._cards: list[Card] = []
        self._selected_at: dict[int, list[str]] = {}  # By step, for undo to return to.
        self._spoils = self._card("", "Spoils", _NO_SPOILS)
        self._take_all = button("Stash a&ll", self._stash_all, tip="Put all spoils in the stash")
        self._leave = button("Leave &behind", self._leave_behind, tip="Clear the spoils away")
        add = button("&Add…", self._choose_more, tip="Gold, gear, a reward or an NPC")
        self._grid = QGridLayout()
        self._grid.setSpacing(GAP)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._area = scrolling(frame(self._grid))

        self._count = NumberField("How many", 1, 1, digits=5, live=True)
        self._count.edited.connect(self._show_price)
        self._count.lineEdit().returnPressed.connect(self._offer_takers)
        caption = label("&How many", "muted")
        caption.setBuddy(self._count)
        self._give = button("&Give to…", self._offer_takers)
        self._split = button("S&plit Gold…", self._ask_split)
        self._sell = button("", self._sell_selection, name="Sell")
        self._undo = button("Undo", self._take_back, icon="undo-2")
        QShortcut(QKeySequence.StandardKey.Undo, self, self._take_back)
        self._status = SteadyLabel("muted")

        left = column((self._spoils, 1), row(self._take_all, self._leave, add))
        tools = FoldingRow(
            row(caption, self._count, self._give, self._split, STRETCH),
            row(self._sell, STRETCH, self._undo),
        )
        body = row(left, (column((self._area, 1), tools), 1), gap=12)
        self.set_body(column(self._status, (body, 1)), scaled(1_180), scaled(680))
        spoils = 310 if self.width() >= scaled(1_000) else 250
        keep_width(self._spoils, spoils)
        fitting = (self.width() - scaled(spoils) - _AROUND) // (scaled(CARD_WIDTH) + GAP)
        self._columns = min(max(fitting, 1), _MOST_COLUMNS)
        self._show(_ADVICE)
        self._enter(next((c for c in self._cards if c.list.first_item()), self._spoils))

    def _card(self, key: str, name: str, empty: str) -> Card:
        card = Card(key, name, empty, self._dragged)
        card.dropped.connect(self._give_to)
        card.list.picked.connect(partial(self._picked, card))
        card.list.chosen.connect(self._offer_takers)
        card.list.numbered.connect(self._give_to_number)
        card.list.stepped.connect(partial(self._step, card))
        self._cards.append(card)
        return card

    def _show(self, status: str) -> None:
        campaign = self._ledger.campaign
        self._takers = looting.takers(campaign, self._ledger.guests)
        to_take = looting.to_take(campaign)
        self._spoils.show_holders(campaign, to_take, "Spoils")
        # Takers are only ever added, at the end.
        for index, each in enumerate(self._takers):
            if index + 1 == len(self._cards):
                empty = "What the party owns together." if each.key == STASH else "Nothing."
                card = self._card(each.key, each.name, empty)
                self._grid.addWidget(card, *divmod(index, self._columns))
                self._grid.setColumnStretch(index % self._columns, 1)
            remark = each.remark or f"owes {-each.gold:,} Gold" * (each.gold < 0)
            title = each.name + f" ({remark})" * bool(remark)
            self._cards[index + 1].show_holders(
                campaign, [each], title, str(index) * (index < _KEYS)
            )
        stops = [card.list for card in self._cards]
        for first, second in zip(stops, (*stops[1:], self._count), strict=True):
            QWidget.setTabOrder(first, second)
        self._take_all.setEnabled(bool(to_take))
        self._leave.setEnabled(bool(to_take))
        self._undo.setEnabled(bool(self._ledger.labels))
        self._status.show_text(status)
        self.problem.hide()
        self._show_selection()

    def _picked(self, card: Card) -> None:
        for other in self._cards:
            if other is not card:
                other.list.select([])
        self._show_selection()

    def _enter(self, card: Card) -> None:
        card.list.setFocus()
        self._area.ensureWidgetVisible(card)
        if not card.list.items():
            card.list.select_first()
        self._picked(card)

    def _step(self, card: Card, step: int) -> None:
        self._enter(self._cards[(self._cards.index(card) + step) % len(self._cards)])

    def _whole_lots(self) -> list[Lot]:
        return [thing.lot for card in self._cards for thing in card.list.items()]

    def _lots(self) -> list[Lot]:
        """What is selected. Of a single row, as many as the GM has asked for."""
        lots = self._whole_lots()
        return [replace(lots[0], quantity=self._count.value())] if len(lots) == 1 else lots

    def _dragged(self, ids: list[str]) -> list[Lot]:
        """A drag is always of the selection, so one from another window is nothing."""
        selected = {thing.id for card in self._cards for thing in card.list.items()}
        return self._lots() if set(ids) == selected else []

    def _show_selection(self) -> None:
        lots = self._whole_lots()
        most = lots[0].quantity if len(lots) == 1 else 1
        self._count.setMaximum(most)
        self._count.show_value(most)
        self._count.setEnabled(most > 1)
        self._give.setEnabled(bool(lots))
        self._split.setEnabled(bool(self._purses()))
        self._show_price()

    def _show_price(self) -> None:
        campaign, items = self._ledger.campaign, [lot for lot in self._lots() if lot.item != GOLD]
        self._sell.setEnabled(bool(items))
        self._sell.setText("&Sell" + f" for {looting.price(campaign, items):,} Gold" * bool(items))
        percent = campaign.rules.resale_percent
        self._sell.setToolTip(f"Gear sells for {percent}% of its price, by a house rule.")

    def _do(self, what: str, step: LootStep) -> None:
        """The selection passes to the next row, so that a list can be dealt out key by key."""
        card = next((card for card in self._cards if card.list.items()), None)
        at = card.list.currentIndex().row() if card else 0
        self._selected_at[len(self._ledger.labels)] = card.list.selected_ids() if card else []
        if not self.attempt(partial(self._ledger.do, what, step)):
            return
        self._show(f"{what}: done.")
        if card:
            rows = card.list.source.rows
            near = (each for each in (*rows[max(at, 0) :], *rows[::-1]) if isinstance(each, Thing))
            if not card.list.items() and (following := next(near, None)):
                card.list.select([following.id])
            self._enter(card)

    def _called(self, lots: Sequence[Lot]) -> str:
        return listed(looting.words(self._ledger.campaign, lots), most=3)

    def _give_to(self, key: str) -> None:
        if lots := [lot for lot in self._lots() if lot.holder != key]:
            name = "the stash" if key == STASH else looting.holder(self._ledger.campaign, key).name
            self._do(f"Give {self._called(lots)} to {name}", Give(lots, key))
            for card in self._cards:
                card.bring_into_view(replace(lots[-1], holder=key))

    def _give_to_number(self, number: int) -> None:
        if number < len(self._takers):
            self._give_to(self._takers[number].key)

    def _offer_takers(self) -> None:
        pop_up(self._give, self._list_takers)

    def _list_takers(self, menu: QMenu) -> None:
        lots = self._lots()
        for index, each in enumerate(self._takers):
            load, _ = looting.load(self._ledger.campaign, each, lots)
            text = f"&{index}  " * (index < _KEYS) + f"{no_mnemonic(each.name[:40])}\t{load}"
            action = menu.addAction(text, partial(self._give_to, each.key))
            action.setEnabled(any(lot.holder != each.key for lot in lots))

    def _stash_all(self) -> None:
        lots = [lot for each in looting.to_take(self._ledger.campaign) for lot in each.lots]
        self._do("Stash all the spoils", Give(lots, STASH))

    def _leave_behind(self) -> None:
        self._do("Leave the spoils behind", LeaveBehind())

    def _sell_selection(self) -> None:
        lots = [lot for lot in self._lots() if lot.item != GOLD]
        price = looting.price(self._ledger.campaign, lots)
        self._do(f"Sell {self._called(lots)} for {price:,} Gold", Sell(lots))

    def _purses(self) -> list[Lot]:
        """The selected Gold of the party's, or else all in the spoils, or else the stash's."""
        found = [lot for each in looting.to_take(self._ledger.campaign) for lot in each.lots]
        own = [] if self._spoils.list.items() else self._lots()
        choices = (own, found, self._takers[0].lots)
        return next(filter(None, ([lot for lot in c if lot.item == GOLD] for c in choices)), [])

    def _ask_split(self) -> None:
        purses = self._purses()

        def split(gold: int, sharers: list[str]) -> None:
            self._ledger.do(what := f"Split {gold:,} Gold", Split(purses, gold, sharers))
            self._show(f"{what}: done.")

        takers = (*self._takers[1:], self._takers[0])
        SplitDialog(self, self._ledger.campaign, purses, takers, split).open()

    def _take_back(self) -> None:
        if self._ledger.labels:
            what = self._ledger.labels[-1]
            self._ledger.undo()
            self._show(f"{what}: undone.")
            ids = self._selected_at.pop(len(self._ledger.labels), [])
            for card in self._cards:
                if any(card.list.source.position(key) is not None for key in ids):
                    card.list.select(ids)
                    self._enter(card)

    def _choose_more(self) -> None:
        def add(what: str, step: LootStep, guests: list[str]) -> None:
            before = set(self._spoils.list.source.rows)
            self._ledger.do(what, step)
            self._ledger.guests += guests
            self._show(f"{what}: done.")
            # A card's number now gives what was added, and not what had been selected.
            rows = self._spoils.list.source.rows
            if new := [each.id for each in rows if isinstance(each, Thing) and each not in before]:
                self._spoils.list.select(new[:1])
                self._enter(self._spoils)

        AddDialog(self, self._ledger, add).open()
