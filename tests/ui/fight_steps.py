"""Steps that the tests of the Combat screen share."""

from fragments_desktop.campaign.fights import put_fight
from tests.cases import abilities, creature
from tests.engine.maps import OPEN, campaign_on, on_map

LINE = "Damage, healing or condition"


def able(name, text, **more):
    return creature(name, abilities=abilities(text), **more)


def now(gm):
    return gm.campaign.fights[-1]


def selected(gm):
    return [each.name for each in gm.find("Order").selected()]


def enter(gm, line):
    gm.press("Return")
    gm.type(line)
    gm.press("Return")


def attack(gm, d20, damage=""):
    """With the first ability, at whoever is selected."""
    gm.press("Q")
    gm.type(str(d20))
    gm.fill("Damage dice", damage, then="Return")


def open_fight(launch, campaign, fight):
    gm = launch(put_fight(campaign, fight))
    gm.go("combat", fight.id)
    return gm


def open_on_map(launch, *placed, layout=OPEN):
    """A window on a fight of pairs of a creature and its square, on the first one's Turn."""
    fight = on_map(*placed, layout=layout)
    return open_fight(launch, campaign_on(layout, *(made for made, _ in placed)), fight)
