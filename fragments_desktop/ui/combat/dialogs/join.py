"""Adds creatures to a fight under way, from the campaign or the starter bestiary."""

from fragments_desktop.campaign.encounter import MAX_COUNT
from fragments_desktop.campaign.fights import join_fight, put_fight
from fragments_desktop.campaign.search import CreatureIndex
from fragments_desktop.campaign.starter import adopt, unused_bestiary
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import CheckField, Choice, NumberField
from fragments_desktop.ui.widgets.forms import form
from fragments_desktop.ui.widgets.pick_list import PickList
from fragments_desktop.ui.widgets.side_list import Names


class JoinDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.workspace.window, "Add Creatures", "Add")
        self._desk = desk
        campaign = desk.workspace.campaign
        here = {each.sheet.id for each in desk.fight.combatants if each.individual}
        starters = unused_bestiary(campaign)
        self._starter_ids = frozenset(creature.id for creature in starters)
        self._own, self._starters = CreatureIndex(), CreatureIndex()
        self._own.update(c for c in campaign.creatures if c.id not in here or c.role is not Role.PC)
        self._starters.update(starters)
        self._list = PickList(
            "Creatures", Names(self._remark), self._find, empty="No creature matches."
        )
        self._list.chosen.connect(self.accept)
        self._list.picked.connect(self._show_side)
        self._count = NumberField("How many", 1, MAX_COUNT, digits=3)
        self._side = Choice("Side", Side)
        self._hidden = CheckField("&Hidden from the players")
        body = form((self._list.body, 1), [self._count, (self._side, 1)], self._hidden)
        self.set_body(body, scaled(440), scaled(520), focus=self._list.search)
        self._list.refresh()

    def confirm(self) -> None:
        creature, workspace = self._list.choice(), self._desk.workspace
        campaign = adopt(workspace.campaign, [creature.id])
        fight = join_fight(
            campaign,
            self._desk.fight,
            creature.id,
            self._side.value(),
            workspace.roller,
            self._count.value(),
            self._hidden.value(),
        )
        campaign = put_fight(campaign, fight)
        workspace.edit(f"Add {creature.name}", lambda _: campaign)

    def _find(self, query: str) -> list[Creature]:
        return self._own.matching(query) + self._starters.matching(query)

    def _remark(self, item: Creature) -> str:
        kind = "Starter" if item.id in self._starter_ids else item.role
        return f"{kind} · Level {item.level}" + " · Dead" * (item.dead and kind is not Role.MONSTER)

    def _show_side(self) -> None:
        for creature in self._list.items():
            self._side.show_value(natural_side(creature))
