"""Which character sheets have changed since they were last printed."""

from collections.abc import Iterable
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign, Printed
from fragments_desktop.rules.creature import Carried, Creature
from fragments_desktop.rules.entries import Entry, Feat, Gear
from fragments_desktop.rules.features import ability_line, own_abilities
from fragments_desktop.rules.spell_text import composing_tables
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import FeatList


def sheet_digest(stats: Statistics) -> str:
    """Of what the sheet shows, less what is kept in pencil.

    That is current HP and Energy, Gold, and all gear but what is equipped and changes the sheet.
    """
    worn = tuple(
        Carried(source.id, equipped=True)
        for source in stats.sources
        if isinstance(source.entry, Gear)
        and not source.entry.consumable
        and (source.effects or source.attacks)
    )
    creature = replace(stats.creature, gold=0, gear=worn)
    stats = Statistics(creature, stats.library, stats.rules)
    held = (stats.library.by_id.get(entry_id) for entry_id in creature.entry_ids())
    overrides = tuple(replace(each, reason="") for each in creature.overrides)
    creature = replace(creature, overrides=overrides, plain_notes=False)
    shown = (
        replace(creature, hp=0, energy=0, dead=False, spent=(), gm_notes="", tags=(), attitude=""),
        [_as_shown(entry) for entry in held if entry],
        [stats.max_hp, stats.max_energy, stats.physical_defense, stats.mental_defense],
        [stats.reach.total, stats.actions.total, stats.reactions.total, stats.focus.total],
        [stats.space, stats.rules.critical_multiplier],
        stats.skills,
        [(attack.check.bonus.total, attack.damage_text, attack.riders) for attack in stats.attacks],
        *(ability_line(each, stats) for each in own_abilities(stats)),
        *([composing_tables(stats)] if stats.spell_effects else ()),
    )
    return blake2b(msgspec.json.encode(shown), digest_size=8).hexdigest()


def printed_with(campaign: Campaign, creature_id: str) -> list[Creature]:
    """The companions whose sheets follow that creature's."""
    return [each for each in campaign.companions.get(creature_id, ()) if not each.dead]


def changed_sheets(campaign: Campaign) -> list[Creature]:
    """The PCs whose sheets or whose companions' sheets have changed, or were never printed."""
    digests = {each.id: each.digest for each in campaign.printed}
    return [
        pc
        for pc in campaign.party
        if any(
            each.id not in digests or digests[each.id] != sheet_digest(campaign.statistics(each))
            for each in (pc, *printed_with(campaign, pc.id))
        )
    ]


def mark_printed(campaign: Campaign, creature_ids: Iterable[str]) -> Campaign:
    """Starter creatures that the campaign has not adopted are passed over."""
    printed = {each.id: each for each in campaign.printed}
    for creature in filter(None, map(campaign.creature_by_id.get, creature_ids)):
        printed[creature.id] = Printed(creature.id, sheet_digest(campaign.statistics(creature)))
    return replace(campaign, printed=tuple(printed.values()))


def _as_shown(entry: Entry) -> Entry:
    if isinstance(entry, Feat):
        return replace(entry, feat_list=FeatList.COMMON, level=0, minimums=(), requires=())
    return replace(entry, price=0, bulk=0.0) if isinstance(entry, Gear) else entry
