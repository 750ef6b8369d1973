"""The starter bestiary's Levels mean something: the forecast holds each creature to its own."""

from statistics import fmean

import pytest

from fragments_desktop.campaign.starter import adopt, new_campaign, starter_bestiary
from fragments_desktop.forecast.lineup import named_lineup
from fragments_desktop.forecast.running import Forecast
from fragments_desktop.rules.terms import Side

CAMPAIGN = adopt(new_campaign(), [creature.id for creature in starter_bestiary()])
FIGHTERS = [creature for creature in CAMPAIGN.creatures if CAMPAIGN.statistics(creature).attacks]


def wins(creature, level):
    """Its mean chance in a duel with each of the bestiary's fighters of that Level."""

    def duel(other):
        lineup = named_lineup(CAMPAIGN, [(creature, Side.PARTY), (other, Side.FOES)])
        return Forecast(lineup, fights=150).finish().win.value

    return fmean(duel(other) for other in FIGHTERS if other.level == level)


@pytest.mark.parametrize("creature", FIGHTERS, ids=lambda creature: creature.name)
def test_each_beats_the_level_below_and_loses_to_the_level_above(creature):
    levels = {other.level for other in FIGHTERS}
    if creature.level - 1 in levels:
        assert wins(creature, creature.level - 1) > 0.5
    if creature.level + 1 in levels:
        assert wins(creature, creature.level + 1) < 0.5
