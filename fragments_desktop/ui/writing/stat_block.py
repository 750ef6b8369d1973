"""A stat block whose GM notes can be clicked."""

from fragments_desktop.campaign.starter import lookup
from fragments_desktop.rules.creature import Creature, Sheet
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.ui.widgets.stat_block import StatBlock
from fragments_desktop.ui.workspace import Workspace
from fragments_desktop.ui.writing.reader import Reader


class LiveStatBlock(StatBlock):
    def __init__(self, workspace: Workspace, name: str = "Stat block", *, heading: bool = True):
        super().__init__(name, heading=heading)
        self._workspace = workspace
        self.creature_id = ""  # Whose GM notes they are.
        Reader(workspace, self, self._creature)

    def show_creature(self, stats: Statistics[Sheet] | None) -> None:
        if stats is not self._stats:
            self.creature_id = stats.creature.id if stats else ""
            self.scroll_to(0)
        self._links = self._workspace.document.links
        super().show_creature(stats)

    def _creature(self) -> Creature | None:
        campaign = self._workspace.campaign
        if known := campaign.creature_by_id.get(self.creature_id):
            return known
        return stats.creature if (stats := lookup(campaign, self.creature_id)) else None
