"""Levels up several creatures in one undo step, showing what each gains."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QGridLayout

from fragments_desktop.campaign.levelling import level_up, levelled
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.common.words import listed
from fragments_desktop.rules.growth import newly_in_reach
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.ui.creatures.levelling import LevellingDialog
from fragments_desktop.ui.creatures.subject import CHOOSE_FEATS, LEVEL_TOGETHER, SCREEN
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import (
    column,
    label,
    no_mnemonic,
    on_card,
    plain_tip,
    scrolling_column,
    styled,
)
from fragments_desktop.ui.widgets.fields import CheckField
from fragments_desktop.ui.workspace import Workspace

_HEADINGS = ("Who", "Level", "Max HP", "Max Energy", "Gold", "Feats newly in reach")
_GOLD = 3  # Among a row's cells.


class PartyLevelDialog(LevellingDialog):
    def __init__(self, workspace: Workspace, everyone: Sequence[Statistics]) -> None:
        title = "Level Up Together"
        super().__init__(workspace.drafts, LEVEL_TOGETHER, workspace.window, title, "Level up")
        self._workspace = workspace
        self._everyone = everyone
        grid = QGridLayout()
        grid.setHorizontalSpacing(20)
        grid.setVerticalSpacing(10)
        grid.setColumnStretch(len(_HEADINGS) - 1, 1)
        for index, heading in enumerate(_HEADINGS):
            grid.addWidget(label(heading, "caption"), 0, index)
        self._boxes = [CheckField(no_mnemonic(each.creature.name[:30])) for each in everyone]
        self._cells = [[label() for _ in _HEADINGS[1:]] for _ in everyone]
        for index, (stats, box) in enumerate(zip(everyone, self._boxes, strict=True)):
            box.setEnabled(stats.creature.level < MAX_LEVEL)
            box.setChecked(box.isEnabled() and not stats.creature.dead)
            self._cells[index][-1].setWordWrap(True)
            for place, widget in enumerate((box, *self._cells[index])):
                grid.addWidget(widget, index + 1, place)
        self._charge = CheckField("Each pays for the Level", value=True)
        self._restore = CheckField("Restore HP and Energy")
        card = on_card(scrolling_column(grid, margin=12), margin=0)
        height = scaled(min(190 + 32 * len(everyone), 600))
        self.set_body(column((card, 1), self._charge, self._restore), scaled(780), height)
        self._charge.setVisible(workspace.campaign.rules.purchasing_levels)
        for box in (*self._boxes, self._charge):
            box.toggled.connect(self._show)
        self._show()
        self.action_button.setFocus()

    def confirm(self) -> None:
        pairs = zip(self._everyone, self._boxes, strict=True)
        chosen = [stats.creature for stats, box in pairs if box.isChecked()]
        if not chosen:
            raise InputError("Tick those who gain a Level.")
        workspace, names = self._workspace, listed([each.name for each in chosen], most=4)
        change = partial(
            level_up,
            ids=[each.id for each in chosen],
            charge=self._charge.isChecked(),
            restore=self._restore.isChecked(),
        )
        if workspace.edit(f"Level up {names}", change, Place(SCREEN, chosen[0].id, "level")):
            feats = partial(workspace.go, Place(SCREEN, chosen[0].id, CHOOSE_FEATS))
            workspace.notify(f"{names} gained a Level.", "Choose Feats", feats)

    def _show(self) -> None:
        for before, box, cells in zip(self._everyone, self._boxes, self._cells, strict=True):
            after = before
            if box.isChecked():
                grown = levelled(before, charge=self._charge.isChecked(), restore=False)
                after = self._workspace.campaign.statistics(grown)
            for cell, old, new in zip(cells, _figures(before), _figures(after), strict=False):
                cell.setText(f"{old:,}" + f" → {new:,}" * (new != old))
            styled(cells[_GOLD], "warning" * (after.creature.gold < 0))
            feats = [feat.name for feat in newly_in_reach(before, after)]
            cells[-1].setText(listed(feats, most=3) or "None" * box.isChecked())
            cells[-1].setToolTip(plain_tip(listed(feats, most=40)))


def _figures(stats: Statistics) -> tuple[int, ...]:
    return stats.creature.level, stats.max_hp.total, stats.max_energy.total, stats.creature.gold
