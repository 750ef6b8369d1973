"""Chooses more for the loot dialog: found Gold or gear, a reward, a monster's things or an NPC."""

from collections.abc import Callable, Iterator

from PySide6.QtWidgets import QWidget

from fragments_desktop.campaign import looting, spoils
from fragments_desktop.campaign.loot import goods
from fragments_desktop.campaign.looting import SHEET
from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.common.words import listed
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.terms import Role
from fragments_desktop.ui.loot.ledger import Ledger
from fragments_desktop.ui.loot.steps import LayOut
from fragments_desktop.ui.widgets.basics import STRETCH, frame, label, row
from fragments_desktop.ui.widgets.fields import NumberField
from fragments_desktop.ui.widgets.options_dialog import OptionsDialog
from fragments_desktop.ui.widgets.side_list import Option

_FOUND, _REWARD = "found:", "reward:"


class AddDialog(OptionsDialog):
    def __init__(
        self, parent: QWidget, ledger: Ledger, then: Callable[[str, LayOut, list[str]], object]
    ) -> None:
        """`then` gets a label, a step, and the ids of the NPCs to show."""
        count = NumberField("How many to add", 1, MAX_POINTS, digits=6, live=True)
        extras = [
            frame(row(label("How much Gold, or how many of the gear"), count, STRETCH)),
            label("Adding a reward marks its encounter as fought.", "small"),
        ]

        def add(chosen: list[Option]) -> None:
            campaign, keys = ledger.campaign, [option.id for option in chosen]
            won = [each for each in campaign.encounters if _REWARD + each.id in keys]
            sheets = [each for each in campaign.creatures if SHEET + each.id in keys]
            found = [key.removeprefix(_FOUND) for key in keys if key.startswith(_FOUND)]
            piles = [spoils.found_pile(campaign, found, count.value())] if found else []
            piles += [spoils.reward_pile(campaign, each) for each in won]
            piles += [spoils.monster_pile(campaign, c) for c in sheets if c.role is Role.MONSTER]
            then(
                f"Add {listed([option.name for option in chosen], most=3)} to the loot",
                LayOut(piles, [each.id for each in won]),
                [each.id for each in sheets if each.role is not Role.MONSTER],
            )

        super().__init__(parent, "Add to the Loot", "Add", _options(ledger), add, extras)
        self.setTabOrder(self.list, count)


def _options(ledger: Ledger) -> Iterator[Option]:
    campaign = ledger.campaign
    yield Option(_FOUND + looting.GOLD, "Gold")
    playing = {fight.encounter for fight in campaign.fights}
    for each in campaign.encounters:
        reward = goods(each.reward, each.reward_items, campaign.library)
        if reward and not each.fought and each.id not in playing:
            yield Option(_REWARD + each.id, each.name, f"Reward: {listed(reward, most=1)}")
    shown = {h.key for h in (*looting.takers(campaign, ledger.guests), *looting.to_take(campaign))}
    for creature in (c for c in campaign.creatures if SHEET + c.id not in shown):
        if creature.role is Role.NPC:
            yield Option(SHEET + creature.id, creature.name, "NPC")
        elif creature.gear or creature.gold > 0:
            yield Option(SHEET + creature.id, creature.name, "Monster’s things")
    for gear in campaign.library.all(Gear):
        yield Option(_FOUND + gear.id, gear.name, "Gear")
