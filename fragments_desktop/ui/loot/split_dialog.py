"""Asks how much Gold to split and among whom, and shows each share."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from fragments_desktop.campaign import looting
from fragments_desktop.campaign.looting import Holder, Lot
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.common.words import listed
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    label,
    no_mnemonic,
    on_card,
    scrolling_column,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import CheckField, NumberField
from fragments_desktop.ui.widgets.forms import form


class SplitDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        campaign: Campaign,
        purses: Sequence[Lot],
        takers: Sequence[Holder],
        then: Callable[[int, list[str]], object],
    ) -> None:
        super().__init__(parent, "Split Gold", "Split")
        self._then = then
        most = min(sum(purse.quantity for purse in purses), MAX_POINTS)
        self._gold = NumberField("Gold to split", 1, most, digits=7, value=most, live=True)
        self._gold.edited.connect(self._show_shares)
        grid, usual = QGridLayout(), looting.living_pcs(campaign)
        grid.setColumnStretch(0, 1)
        self._boxes = {
            each.key: CheckField(no_mnemonic(each.name[:40]), value=each.key in usual)
            for each in takers
        }
        self._shares = {each.key: label() for each in takers}
        for index, (key, box) in enumerate(self._boxes.items()):
            box.toggled.connect(self._show_shares)
            grid.addWidget(box, index, 0)
            grid.addWidget(self._shares[key], index, 1)
        names = [looting.holder(campaign, purse.holder).name for purse in purses]
        body = form(
            [self._gold, STRETCH],
            label(f"From {listed(names, most=4)}.", "muted", wrap=True),
            (on_card(scrolling_column(grid, margin=12), margin=0), 1),
        )
        self.set_body(body, scaled(380), scaled(min(220 + 30 * len(takers), 560)), focus=self._gold)
        self._show_shares()

    def confirm(self) -> None:
        self._then(self._gold.value(), self._sharers())

    def _sharers(self) -> list[str]:
        return [key for key, box in self._boxes.items() if box.isChecked()]

    def _show_shares(self) -> None:
        shares = looting.shares(self._gold.value(), self._sharers())
        for key, shown in self._shares.items():
            shown.setText(f"{shares[key]:,} Gold" if key in shares else "")
