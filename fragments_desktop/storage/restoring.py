"""Brings one creature back from a backup."""

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.transplant import transplanted
from fragments_desktop.common.record import checked, find, put
from fragments_desktop.common.words import unused_name
from fragments_desktop.rules.creature import Creature
from fragments_desktop.storage.integrity import check_campaign


def restore_creature(campaign: Campaign, backup: Campaign, creature: Creature) -> Campaign:
    """With the Library entries it needs. A deleted creature rejoins the encounters it was in.

    So do its companions, unless they have a new owner.
    """
    check_campaign(Campaign(creatures=(replace(creature, owner=""),), library=backup.library))
    if creature.owner not in campaign.creature_by_id:
        creature = replace(creature, owner="")
    (fitted,), entries = transplanted([creature], backup.library, campaign.library)
    if entries:
        campaign = put_entries(campaign, entries)
    old = campaign.creature_by_id.get(creature.id)
    if old is None or old.name != creature.name:
        taken = (other.name for other in campaign.creatures if other is not old)
        fitted = replace(fitted, name=unused_name(creature.name, taken))
    if old:
        return put_creatures(campaign, [fitted])
    left = (campaign.creature_by_id.get(each.id) for each in backup.companions.get(creature.id, ()))
    companions = [replace(each, owner=creature.id) for each in left if each and not each.owner]
    returning = {creature.id, *(each.id for each in companions)}
    encounters = campaign.encounters
    for past in backup.encounters:
        if present := find(encounters, past.id):
            absent = returning - {member.creature for member in present.members}
            for member in (each for each in past.members if each.creature in absent):
                present = replace(present, members=put(present.members, member))
                encounters = put(encounters, checked(present, present.name))
    return replace(put_creatures(campaign, [fitted, *companions]), encounters=encounters)
