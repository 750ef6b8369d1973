"""A passer-by in two keys."""

from fragments_desktop.campaign.random_npc import random_npc
from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.ui.creatures.subject import add_creature
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import STRETCH, button, column, label, on_card, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.stat_block import StatBlock
from fragments_desktop.ui.workspace import Workspace


class RandomNpcDialog(Dialog):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.window, "Random NPC", "Add to campaign")
        self._workspace = workspace
        level = next((pc.level for pc in workspace.campaign.party), 1)
        self._level = NumberField("Level", 0, MAX_LEVEL, digits=3, value=level, live=True)
        self._level.edited.connect(self._level_edited)
        self._block = StatBlock()
        self._personality = label(look="muted", wrap=True)
        choice = row(
            label("Level"), self._level, STRETCH, button("Roll &another", self._roll, icon="dices")
        )
        card = on_card((self._block, 1), self._personality, margin=12)
        self.set_body(column(choice, (card, 1)), scaled(500), scaled(600), focus=self._level)
        self._roll()

    def confirm(self) -> None:
        add_creature(self._workspace, self._npc)

    def _level_edited(self, level: int) -> None:
        # Enter signals the Level again, on its way to adding the one on show.
        if level != self._npc.level:
            self._roll()

    def _roll(self) -> None:
        campaign = self._workspace.campaign
        self._npc = random_npc(campaign, self._level.value(), self._workspace.roller)
        self._block.show_creature(campaign.statistics(self._npc))
        self._personality.setText(self._npc.personality)
