"""Asks how much Gold to split and among whom, and shows each share."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from fragments_desktop.campaign import looting
from fragments_desktop.campaign.looting import Holder, Lot
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.common.words import listed
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    STRETCH,
    column,
    frame,
    label,
    no_mnemonic,
    row,
    scrolling,
)
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.forms import captioned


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
        self._gold = NumberField("Gold to split", 1, most, digits=7)
        self._gold.setKeyboardTracking(True)
        self._gold.show_value(most)
        self._gold.edited.connect(self._show_shares)
        grid, usual = QGridLayout(), looting.living_pcs(campaign)
        grid.setColumnStretch(0, 1)
        self._boxes = {each.key: QCheckBox(no_mnemonic(each.name[:40])) for each in takers}
        self._shares = {each.key: label() for each in takers}
        for index, (key, box) in enumerate(self._boxes.items()):
            box.setChecked(key in usual)
            box.toggled.connect(self._show_shares)
            grid.addWidget(box, index, 0)
            grid.addWidget(self._shares[key], index, 1)
        names = [looting.holder(campaign, purse.holder).name for purse in purses]
        body = column(
            row(captioned(self._gold), STRETCH),
            label(f"From {listed(names, most=4)}.", "muted", wrap=True),
            (frame(column(scrolling(frame(column(grid, STRETCH, margin=12)))), "card"), 1),
        )
        self.set_body(body, scaled(380), scaled(min(220 + 30 * len(takers), 560)))
        self._show_shares()
        self._gold.setFocus()
        self._gold.selectAll()

    def confirm(self) -> None:
        self._then(self._gold.value(), self._sharers())

    def _sharers(self) -> list[str]:
        return [key for key, box in self._boxes.items() if box.isChecked()]

    def _show_shares(self) -> None:
        shares = looting.shares(self._gold.value(), self._sharers())
        for key, shown in self._shares.items():
            shown.setText(f"{shares[key]:,} Gold" if key in shares else "")
