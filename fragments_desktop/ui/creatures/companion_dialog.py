"""Chooses and names a creature's companion."""

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import new_companion, put_creature
from fragments_desktop.campaign.search import CreatureIndex
from fragments_desktop.campaign.starter import adopt, lookup, unused_bestiary
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.rules.companions import allowance_text, allows, grant, unfit
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.creatures.subject import COMPANIONS, SCREEN
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.theme import scaled
from fragments_desktop.ui.widgets.basics import column, label, on_card, row
from fragments_desktop.ui.widgets.creature_rows import CreatureRows
from fragments_desktop.ui.widgets.dialogs import Dialog
from fragments_desktop.ui.widgets.fields import LineField
from fragments_desktop.ui.widgets.forms import captioned
from fragments_desktop.ui.widgets.pick_list import PickList
from fragments_desktop.ui.widgets.side_list import Heading
from fragments_desktop.ui.widgets.stat_block import StatBlock
from fragments_desktop.ui.workspace import Workspace


class CompanionDialog(Dialog):
    def __init__(self, workspace: Workspace, owner: Statistics) -> None:
        super().__init__(workspace.window, f"A Companion for {owner.creature.name}", "Add")
        self._workspace, self._owner = workspace, owner
        campaign = workspace.campaign
        taken = {owner.creature.id, *campaign.companions}
        self._index = CreatureIndex()
        everyone = (*campaign.creatures, *unused_bestiary(campaign))
        self._index.update(c for c in everyone if not (c.one_of_a_kind or c.id in taken))
        self._list = PickList("Creatures", CreatureRows(), self._find)
        self._name = LineField("Companion's name")
        self._block = StatBlock()
        self._flags = label(look="warning", wrap=True)
        card = on_card((self._block, 1), self._flags, margin=12)
        choice = column((self._list.body, 1), captioned(self._name, "Name"))
        body = row((choice, 1), (card, 1), gap=14)
        self.set_body(body, scaled(720), scaled(480), focus=self._list.search)
        self._list.picked.connect(self._show_picked)
        self._list.chosen.connect(self.accept)
        self._list.refresh()

    def confirm(self) -> None:
        picked, owner = self._list.choice(), self._owner.creature
        campaign = adopt(self._workspace.campaign, [owner.id])
        # A starter creature brings the entries that it needs, and only its copy joins.
        adopted = adopt(campaign, [picked.id])
        campaign, pattern = (
            replace(campaign, library=adopted.library),
            adopted.creature_by_id[picked.id],
        )
        name = self._name.value() or self._name.placeholderText()
        companion = new_companion(campaign, owner, pattern, name)
        place = Place(SCREEN, owner.id, COMPANIONS)
        self._workspace.document.apply(
            f"Give {owner.name} {companion.name}", put_creature(campaign, companion), place
        )
        self._workspace.go(place)

    def _find(self, query: str) -> list[Creature | Heading]:
        found, allowed = self._index.matching(query), grant(self._owner)
        rows: list[Creature | Heading] = [*found]
        if allowed:
            fit = [each for each in found if allows(allowed, each)]
            rest = [each for each in found if not allows(allowed, each)]
            rows = [Heading(allowance_text(allowed)), *fit] if fit else []
            rows += [Heading("Others"), *rest] if rest else []
        return rows

    def _show_picked(self) -> None:
        picked = self._list.item()
        self._block.show_creature(lookup(self._workspace.campaign, picked.id) if picked else None)
        self._flags.setText("\n".join(unfit(self._owner, picked)) if picked else "")
        name = picked.name if picked else ""
        if picked and picked.role is Role.MONSTER:
            name = f"{self._owner.creature.name}'s {name}"[:MAX_NAME]
        self._name.setPlaceholderText(name)
