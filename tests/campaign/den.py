"""A fight that leaves things to take."""

from datetime import date

from msgspec.structs import replace

from fragments_desktop.campaign import looting
from fragments_desktop.campaign.aftermath import Settlement, end_fight
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fights import put_fight, start_fight
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.entries import Gear, GearCategory
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.storage.integrity import check_campaign
from tests.cases import creature
from tests.engine.table import campaign_of, pc, row, turns, typed

AXE = Gear(id="axe", name="Axe", category=GearCategory.WEAPON, bulk=2, price=11)
KIT = (Carried("potion", 2), Carried("axe", equipped=True))
ANN, BO = pc("Ann", gear=KIT), pc("Bo")
THUG, ROOK = creature("Thug", gear=KIT, gold=3), creature("Rook", role=Role.NPC, gear=KIT, gold=45)
ROWS = (row(ANN), row(BO), row(THUG, count=4), replace(row(ROOK), side=Side.FOES))
DEN = Encounter(id="den", name="Den", members=ROWS, reward=9, reward_items=(Carried("axe", 2),))
CAMPAIGN = replace(put_entry(campaign_of(ANN, BO, THUG, ROOK), AXE), encounters=(DEN,))
DAY = date(2031, 3, 7)


def fought(*fallen, campaign=CAMPAIGN):
    fight = turns(start_fight(campaign, campaign.encounters[0], random_roller(1)), 1)
    for name in fallen:
        fight = typed(fight, name, "=0")
    return fight


def ended(fight, campaign=CAMPAIGN, **choices):
    after = end_fight(put_fight(campaign, fight), fight, Settlement(**choices))
    check_campaign(after)
    return after


def spoils(campaign):
    return [(each.name, *looting.words(campaign, each.lots)) for each in looting.to_take(campaign)]
