"""The starter content: its Library, the sample, and a bestiary that every campaign can draw on."""

from collections.abc import Iterable
from functools import cache

import msgspec

from fragments_desktop.assets import RESOURCES
from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.transplant import transplanted
from fragments_desktop.common.record import Record
from fragments_desktop.common.words import name_key
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.vitals import restored

BUILT = RESOURCES / "starter" / "built.json"


class Starter(Record, frozen=True):
    library: Library
    bestiary: tuple[Creature, ...]  # By Level, then by name.


@cache
def _starter() -> Starter:
    """Reading the notation would take a fifth of every start, so `starter_build` does it once."""
    return msgspec.json.decode(BUILT.read_bytes(), type=Starter)


def starter_library() -> Library:
    return _starter().library


def starter_bestiary() -> tuple[Creature, ...]:
    return _starter().bestiary


@cache
def new_campaign() -> Campaign:
    return Campaign(library=starter_library())


@cache
def sample_campaign() -> Campaign:
    from fragments_desktop.campaign.starter_sample import read_sample

    return read_sample(starter_library(), starter_bestiary())


def unused_bestiary(campaign: Campaign) -> list[Creature]:
    """Starter creatures that the campaign has neither copied nor given their name to another."""
    names = {name_key(creature.name) for creature in campaign.creatures}
    return [
        creature
        for creature in starter_bestiary()
        if creature.id not in campaign.creature_by_id and name_key(creature.name) not in names
    ]


def adopt(campaign: Campaign, creature_ids: Iterable[str]) -> Campaign:
    """Copies starter creatures in, with the entries they need. Other ids are ignored."""
    absent = [key for key in dict.fromkeys(creature_ids) if key not in campaign.creature_by_id]
    wanted = [_bestiary_by_id()[key] for key in absent if key in _bestiary_by_id()]
    if not wanted:
        return campaign
    creatures, entries = transplanted(wanted, starter_library(), campaign.library)
    if entries:
        campaign = put_entries(campaign, entries)
    return put_creatures(campaign, [restored(campaign.statistics(c)) for c in creatures])


def lookup(campaign: Campaign, creature_id: str) -> Statistics | None:
    """Of a campaign creature, or of a starter creature as it would be once adopted."""
    if creature := campaign.creature_by_id.get(creature_id):
        return campaign.statistics(creature)
    # The campaign's own creatures play no part, and copying thousands would be slow.
    trial = adopt(Campaign(library=campaign.library, rules=campaign.rules), [creature_id])
    return trial.statistics(trial.creatures[0]) if trial.creatures else None


@cache
def _bestiary_by_id() -> dict[str, Creature]:
    return {creature.id: creature for creature in starter_bestiary()}
