"""Which character sheets have changed since they were last printed."""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign, Printed
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry, Feat, Gear
from fragments_desktop.rules.record import find
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import FeatList


def sheet_digest(stats: Statistics) -> str:
    """Of what the sheet shows. Current HP and Energy are kept in pencil, so they do not count."""
    creature = stats.creature
    held = (stats.library.by_id.get(entry_id) for entry_id in creature.entry_ids())
    shown = (
        replace(creature, hp=0, energy=0, gm_notes="", tags=(), attitude=""),
        [_as_shown(entry) for entry in held if entry],
        [stats.max_hp, stats.max_energy, stats.physical_defense, stats.mental_defense],
        [stats.reach.total, stats.actions.total, stats.reactions.total, stats.focus.total],
        [stats.space, stats.rules.critical_multiplier],
        stats.skills,
        [(attack.check.bonus.total, attack.damage_text) for attack in stats.attacks],
    )
    return blake2b(msgspec.json.encode(shown), digest_size=8).hexdigest()


def was_printed(campaign: Campaign, creature: Creature) -> bool:
    return find(campaign.printed, creature.id) is not None


def needs_printing(campaign: Campaign, creature: Creature) -> bool:
    """Its sheet has changed, or was never printed."""
    last = find(campaign.printed, creature.id)
    return last is None or last.digest != sheet_digest(campaign.statistics(creature))


def changed_sheets(campaign: Campaign) -> list[Creature]:
    """Of the party."""
    return [creature for creature in campaign.party if needs_printing(campaign, creature)]


def mark_printed(campaign: Campaign, creature_ids: Iterable[str]) -> Campaign:
    """Starter creatures that the campaign has not adopted are passed over."""
    printed = {each.id: each for each in campaign.printed}
    for creature in filter(None, map(campaign.creature_by_id.get, creature_ids)):
        printed[creature.id] = Printed(creature.id, sheet_digest(campaign.statistics(creature)))
    return replace(campaign, printed=tuple(printed.values()))


def _as_shown(entry: Entry) -> Entry:
    if isinstance(entry, Feat):
        return replace(entry, feat_list=FeatList.COMMON, level=0, minimums=(), requires=())
    return replace(entry, price=0) if isinstance(entry, Gear) else entry
