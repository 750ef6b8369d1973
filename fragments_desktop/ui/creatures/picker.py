"""Chooses Feats, gear, Spells, conditions or Scars for a creature."""

from functools import partial
from typing import Any

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHeaderView, QTextBrowser, QWidget

from fragments_desktop.campaign.creatures import lacking
from fragments_desktop.campaign.search import matches
from fragments_desktop.common.record import find
from fragments_desktop.common.words import search_key
from fragments_desktop.rules.entries import Entry, Feat, Gear, Spell, SpellEffect
from fragments_desktop.rules.growth import feat_allowance
from fragments_desktop.rules.holdings import bought, returned
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.prerequisites import FEAT_LISTS
from fragments_desktop.rules.terms import CreatureType, Role
from fragments_desktop.ui.creatures.section import gist
from fragments_desktop.ui.creatures.subject import Subject
from fragments_desktop.ui.editors.entry_text import details_html
from fragments_desktop.ui.theme import colors, font, keep_width, scaled
from fragments_desktop.ui.widgets.basics import button, column, frame, label, on_card, row
from fragments_desktop.ui.widgets.fields import CheckField, SearchField
from fragments_desktop.ui.widgets.rows_model import RowsModel
from fragments_desktop.ui.widgets.rows_view import RowsView

_FONT = int(Qt.ItemDataRole.FontRole)


class _Offer(Struct, frozen=True):
    entry: Entry
    held: int
    lacks: str  # Why the creature should not have it; the GM may add it all the same.
    standing: str
    library: Library

    @property
    def gist(self) -> str:
        return gist(self.entry, self.library)

    @property
    def id(self) -> str:
        return self.entry.id


class _Offers(RowsModel[_Offer]):
    headers = ("Name", "What it does", "")

    def text(self, row: _Offer, column: int) -> str:
        return row.gist if column == 1 else row.standing if column else row.entry.name

    def tip(self, row: _Offer, column: int) -> str:
        return self.text(row, column)

    def ink(self, row: _Offer, column: int) -> str | None:
        theme = colors()
        state = theme.accent if row.held else theme.warning if row.lacks else theme.muted
        return (None, theme.muted, state)[column]

    def other_data(self, row: _Offer, column: int, role: int) -> Any:
        return font(strong=True) if role == _FONT and row.held and not column else None


class Picker(QWidget):
    """Stays open, so that several can be chosen in a row: type, Enter, type, Enter."""

    def __init__(self, subject: Subject, kind: type[Entry]) -> None:
        super().__init__()
        self._subject = subject
        self.kind = kind
        self._offers: list[_Offer] = []
        self._list = RowsView(f"{kind.plural} to choose from", _Offers(), row_height=26)
        header = self._list.horizontalHeader()
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(0, scaled(165))
        header.resizeSection(2, scaled(210 if issubclass(kind, Feat) else 120))
        header.hide()
        self.search = SearchField(f"Search {kind.plural}", self._list)
        self._tally = label(look="strong")
        self._details = QTextBrowser()
        self._details.setAccessibleName("Details")
        self._details.setOpenLinks(False)
        self._details.setFixedHeight(scaled(116))
        self._pay = CheckField("Pay for it", value=subject.creature.role is Role.PC)
        self._pay.toggled.connect(self._show_choice)
        self._take = button("", self._choose, name="Take or put back")
        self._return = button("", self._return_one, name="Put one back")
        # The list has room for the start of it only.
        self._lacks = label(look="warning", wrap=True)
        self._lacks.setAlignment(Qt.AlignmentFlag.AlignTop)
        actions = frame(column(self._take, self._return, self._pay, (self._lacks, 1), gap=6))
        keep_width(actions, 200)
        listing = on_card(self._list, margin=6)
        self.setLayout(
            column(
                row((self.search, 1), self._tally, gap=14),
                (listing, 1),
                row((self._details, 1), actions),
            )
        )
        self._pay.setVisible(kind is Gear)
        self._return.setVisible(kind is Gear)
        self.search.textChanged.connect(self._search)
        self._list.picked.connect(self._show_choice)
        self._list.chosen.connect(self._choose)
        subject.shown.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        super().showEvent(event)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        stats, kind = self._subject.stats, self.kind
        entries: list[Entry] = list(stats.library.all(kind))
        held = set(stats.creature.entry_ids())
        self._offers = [self._offer(entry, entry.id in held) for entry in entries]
        self._offers.sort(key=partial(_order, stats.creature.type))
        self._list.empty_text = (
            "Nothing matches that search." if entries else f"The Library has no {kind.plural} yet."
        )
        if issubclass(kind, Feat):
            allowed = feat_allowance(stats.creature.level, kind, stats.rules)
            self._tally.setText(f"{sum(offer.held for offer in self._offers)} of {allowed} taken")
        elif kind is Gear:
            load = f"{stats.bulk:g} of {stats.carrying_capacity.total} Bulk"
            self._tally.setText(f"{stats.creature.gold:,} Gold · {load}")
        elif kind is SpellEffect:
            most = stats.spell_effects_allowed
            self._tally.setText(f"{len(stats.creature.spell_effects)} of {most} taken")
        elif kind is Spell:
            self._tally.setText(f"{stats.max_energy.total} Energy")
        self._show_matches()

    def _offer(self, entry: Entry, held: bool) -> _Offer:
        stats = self._subject.stats
        if isinstance(entry, Gear):
            carried = find(stats.creature.gear, entry.id)
            count = carried.quantity if carried else 0
            price = f"{entry.price:,} Gold" + f" · has {count}" * bool(count)
            return _Offer(entry, count, "", price, stats.library)
        lacks = "; ".join(lacking(entry, stats))
        open_word = "Can take now" if isinstance(entry, Feat) else ""
        return _Offer(entry, held, lacks, "✓ Taken" if held else lacks or open_word, stats.library)

    def _search(self) -> None:
        self._list.select([])
        self._show_matches()

    def _show_matches(self) -> None:
        query, offers = self.search.text().strip(), self._offers
        if query:
            offers = [o for o in offers if matches(query, f"{o.entry.name} {o.gist} {_group(o)}")]
            # Enter takes the first, so a match by name goes before one in the text.
            key = search_key(query)
            offers.sort(
                key=lambda o: (
                    search_key(o.entry.name) != key,
                    not search_key(o.entry.name).startswith(key),
                    not matches(query, o.entry.name),
                )
            )
        self._list.show_rows(offers)
        if offers and not self._list.current():
            self._list.select([offers[0].id])
        self._show_choice()

    def _show_choice(self) -> None:
        offer = self._list.current()
        self._take.setEnabled(offer is not None)
        self._details.setHtml(details_html(offer.entry, offer.library) if offer else "")
        self._lacks.setText(offer.lacks.replace("; ", "\n") if offer else "")
        self._return.setEnabled(bool(offer and offer.held))
        if self.kind is Gear:
            gear = offer.entry if offer and isinstance(offer.entry, Gear) else None
            price = f"{gear.price:,} Gold" if gear and self._pay.isChecked() else ""
            self._take.setText(f"Buy for {price}" if price else "Add")
            self._return.setText(f"Return for {price}" if price else "Put one back")
        elif offer and offer.held:
            self._take.setText("Put back")
        else:
            self._take.setText("Take anyway" if offer and offer.lacks else "Take")

    def _choose(self) -> None:
        if (offer := self._list.current()) is None:
            return
        entry, subject = offer.entry, self._subject
        if isinstance(entry, Gear) and self._pay.isChecked():
            subject.change(
                f"Buy {entry.name}", lambda s: bought(s.creature, entry, 1, s.library), entry.noun
            )
        elif offer.held and not isinstance(entry, Gear):
            subject.take_away(entry)
        else:
            subject.give(entry)
        self._await_next()

    def _return_one(self) -> None:
        if (offer := self._list.current()) and isinstance(gear := offer.entry, Gear):
            refund = gear.price * self._pay.isChecked()
            self._await_next()
            self._subject.change(
                f"Return {gear.name}", lambda s: returned(s.creature, gear, refund), gear.noun
            )

    def _await_next(self) -> None:
        """After a click too, typing starts the next search."""
        self.search.setFocus()
        self.search.selectAll()


def _group(offer: _Offer) -> str:
    return offer.entry.category if isinstance(offer.entry, Gear) else ""


def _order(taker: CreatureType, offer: _Offer) -> tuple[object, ...]:
    entry = offer.entry
    category = list(type(entry.category)).index(entry.category) if isinstance(entry, Gear) else 0
    level = entry.level if isinstance(entry, Feat | Spell) and offer.lacks else 0
    return (
        bool(offer.lacks) and not offer.held,
        isinstance(entry, Feat) and entry.feat_list not in FEAT_LISTS[taker],
        category,
        level,
        search_key(entry.name),
    )
