"""The searchable list of PCs, NPCs, monsters and starter creatures."""

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.search import CreatureIndex
from fragments_desktop.campaign.starter import unused_bestiary
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.widgets.creature_rows import CreatureRows
from fragments_desktop.ui.widgets.side_list import SideList, under_headings

_TITLES = {Role.PC: "Party", Role.NPC: "NPCs", Role.MONSTER: "Monsters"}


class Roster(SideList[Creature]):
    def __init__(self) -> None:
        super().__init__(
            "Creatures list", CreatureRows(), empty="No creature matches that search.", many=True
        )
        self._own = CreatureIndex()
        self._starters = CreatureIndex()
        self._creatures: tuple[Creature, ...] | None = None
        self._query = ""

    def show_campaign(self, campaign: Campaign) -> None:
        if campaign.creatures is not self._creatures:
            self._creatures = campaign.creatures
            self._own.update(campaign.creatures)
            self._starters.update(unused_bestiary(campaign))
            self.search(self._query)

    def search(self, query: str) -> None:
        self._query = query
        own = self._own.matching(query)
        groups = [(title, [c for c in own if c.role is role]) for role, title in _TITLES.items()]
        groups.append(("Starter bestiary", self._starters.matching(query)))
        self.show_rows(under_headings(groups))
