"""Format version 1, and its migration: campaign files, share files, backups and recovery.

Its creatures and entries have the shape of today's, but name what they refer to.
"""

from typing import Literal, TypeVar

from msgspec.structs import asdict, replace

from fragments_desktop.campaign.links import H, Prose, with_prose
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.record import Record
from fragments_desktop.markup.plain_text import reads_as_typed
from fragments_desktop.rules.creature import Creature, Sheet
from fragments_desktop.rules.effects import Modifier
from fragments_desktop.rules.entries import Condition, Entry, Feat, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.overrides import by_name
from fragments_desktop.rules.references import STATISTICS, Swap, bound, rekeyed
from fragments_desktop.rules.terms import Stat
from fragments_desktop.storage.version_1_fights import OldFight, migrated_fight
from fragments_desktop.storage.version_1_starters import unchanged, with_abilities

S = TypeVar("S", bound=Sheet)


class OldCampaign(Campaign, frozen=True, kw_only=True):
    fights: tuple[OldFight, ...] = ()  # type: ignore[assignment]


class OldFile(Record, frozen=True, kw_only=True):
    format: Literal["fragments-campaign"]
    version: int
    campaign: OldCampaign


def migrated(old: OldCampaign) -> Campaign:
    library = _library(old.library)
    creatures = tuple(_sheet(creature, library) for creature in old.creatures)
    starters = unchanged(creatures)
    library, creatures = with_abilities(library, creatures, starters)
    campaign = replace(Campaign(**asdict(old)), library=library, creatures=creatures, fights=())
    fights = tuple(migrated_fight(_fight(fight, starters), campaign) for fight in old.fights)
    return _with_plain_notes(replace(campaign, fights=fights))


def _with_plain_notes(campaign: Campaign) -> Campaign:
    """Its texts were plain. Those that Markdown would change are marked to stay so."""

    def kept(holder: H) -> H:
        text = Prose.of(holder).text
        return holder if reads_as_typed(text) else with_prose(holder, text, plain=True)

    return replace(
        campaign,
        notes=tuple(map(kept, campaign.notes)),
        creatures=tuple(map(kept, campaign.creatures)),
        encounters=tuple(map(kept, campaign.encounters)),
        fights=tuple(map(kept, campaign.fights)),
    )


def _fight(fight: OldFight, starters: dict[str, Creature]) -> OldFight:
    library = _library(fight.library)
    sheets = [_sheet(each.creature, library) for each in (*fight.combatants, *fight.departed)]
    library, creatures = with_abilities(library, sheets, starters, fighting=True)
    in_order = iter(creatures)
    combatants, departed = (
        tuple(replace(each, creature=next(in_order)) for each in group)
        for group in (fight.combatants, fight.departed)
    )
    return replace(fight, library=library, combatants=combatants, departed=departed)


def _library(old: Library) -> Library:
    named = Library(tuple(map(_entry, old.entries)))
    swap = _by_id(named)
    entries = (rekeyed(entry, swap) for entry in named.entries)
    return Library(tuple(bound(e, named) if isinstance(e, Feat) else e for e in entries))


def _entry(entry: Entry) -> Entry:
    if isinstance(entry, Skill) and entry.id in STATISTICS:
        return replace(entry, id=f"skill {entry.id}")  # Nothing referred to a Skill's id.
    if not isinstance(entry, Condition):
        return entry
    # The starter ones are known by id, whatever they are called by now. Any Hidden hid.
    return replace(
        entry,
        hides=entry.id == "condition-hidden" or entry.name == "Hidden",
        holds=entry.id == "condition-grappled" and _stops(entry),
        prone=entry.id == "condition-prone",
    )


def _stops(condition: Condition) -> bool:
    """Unless the GM took that away, as no statistic may change."""
    return Modifier(Stat.SPEED.value, -100) in condition.effects


def _by_id(library: Library) -> Swap:
    words = library.vocabulary
    ids = {Skill: words.skills, Condition: words.conditions}
    return lambda kind, name: ids.get(kind, {}).get(name, name)


def _sheet(sheet: S, library: Library) -> S:
    if not (sheet.effects or sheet.attacks or sheet.overrides):
        return sheet
    # Held conditions had ids already, and an id may be another condition's name.
    bare = rekeyed(replace(sheet, conditions=(), overrides=()), _by_id(library))
    overrides = tuple(by_name(override, sheet, library) for override in sheet.overrides)
    return replace(bare, conditions=sheet.conditions, overrides=overrides)
