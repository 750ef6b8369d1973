"""Adds creatures to a fight under way, from the campaign or the starter bestiary."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox

from fragments_desktop.campaign.encounter import MAX_COUNT
from fragments_desktop.campaign.fights import join_fight, put_fight
from fragments_desktop.campaign.search import CreatureIndex
from fragments_desktop.campaign.starter import adopt, unused_bestiary
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.ui.combat.desk import Desk
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, frame, row
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import Choice, NumberField, SearchField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.side_list import SideList, SideListModel


class _CreaturesModel(SideListModel[Creature]):
    starters: frozenset[str] = frozenset()

    def name(self, item: Creature) -> str:
        return item.name

    def remark(self, item: Creature) -> str:
        kind = "Starter" if item.id in self.starters else item.role
        return f"{kind} · Level {item.level}" + " · Dead" * (item.dead and kind is not Role.MONSTER)


class JoinDialog(Dialog):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.workspace.window, "Add Creatures", "Add")
        self._desk = desk
        campaign, model = desk.workspace.campaign, _CreaturesModel()
        here = {each.sheet.id for each in desk.fight.combatants if each.individual}
        starters = unused_bestiary(campaign)
        model.starters = frozenset(creature.id for creature in starters)
        self._own, self._starters = CreatureIndex(), CreatureIndex()
        self._own.update(c for c in campaign.creatures if c.id not in here or c.role is not Role.PC)
        self._starters.update(starters)
        self._list = SideList("Creatures", model, empty="No creature matches.")
        self._list.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._list.chosen.connect(self.accept)
        self._list.picked.connect(self._show_side)
        search = SearchField("Search creatures", self._list)
        search.textChanged.connect(self._filter)
        self._count = NumberField("How many", 1, MAX_COUNT, digits=3)
        self._side = Choice("Side", Side)
        self._hidden = QCheckBox("&Hidden from the players")
        fields = row(captioned(self._count), (captioned(self._side), 1))
        card = frame(column(self._list, margin=4), "card")
        self.set_body(column(search, (card, 1), fields, self._hidden), scaled(440), scaled(520))
        self._filter("")
        search.setFocus()

    def confirm(self) -> None:
        if not (chosen := self._list.items()):
            raise InputError("Choose a creature from the list.")
        self._count.commit()
        creature, workspace = chosen[0], self._desk.workspace
        campaign = adopt(workspace.campaign, [creature.id])
        fight = join_fight(
            campaign,
            self._desk.fight,
            creature.id,
            self._side.value(),
            workspace.roller,
            self._count.value(),
            self._hidden.isChecked(),
        )
        campaign = put_fight(campaign, fight)
        workspace.edit(f"Add {creature.name}", lambda _: campaign)

    def _filter(self, query: str) -> None:
        found = self._own.matching(query) + self._starters.matching(query)
        self._list.show_rows(found)
        self._list.select([creature.id for creature in found[:1]])
        self._show_side()

    def _show_side(self) -> None:
        for creature in self._list.items():
            self._side.show_value(natural_side(creature))
