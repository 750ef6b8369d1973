"""Levelling up one creature, or several at once."""

from collections.abc import Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures, settled
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.growth import levelled_up
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.vitals import restored


def levelled(stats: Statistics, *, charge: bool, restore: bool) -> Creature:
    creature = levelled_up(stats.creature, stats.rules, charge=charge)
    after = Statistics(creature, stats.library, stats.rules)
    return restored(after) if restore else settled(stats, after)


def relevelled(stats: Statistics, level: int, *, restore: bool) -> Creature:
    after = Statistics(replace(stats.creature, level=level), stats.library, stats.rules)
    return restored(after) if restore else settled(stats, after)


def level_up(campaign: Campaign, ids: Sequence[str], *, charge: bool, restore: bool) -> Campaign:
    campaign = adopt(campaign, ids)
    each = (campaign.statistics(campaign.creature_by_id[key]) for key in ids)
    return put_creatures(campaign, [levelled(s, charge=charge, restore=restore) for s in each])
