"""The sample's caster, and a fight for her."""

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.starter import sample_campaign
from tests.cases import creature
from tests.engine import table

SAMPLE = sample_campaign()
YSOLDE = SAMPLE.creature_by_id["creature-ysolde-marr"]


def fight_in(campaign):
    dummy = creature("Dummy", id="dummy", level=9)
    campaign = put_creature(campaign, dummy)
    rows = (table.row(campaign.creature_by_id[YSOLDE.id]), table.row(dummy, count=2))
    fight = table.in_order(table.started(campaign, *rows), YSOLDE.name, "Dummy 1", "Dummy 2")
    return put_fight(campaign, fight), fight
