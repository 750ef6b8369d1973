"""Format version 1, and its migration: campaign files, share files, backups and recovery.

Its creatures and entries have the shape of today's, but name what they refer to.
"""

from typing import TypeVar

from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.effects import Modifier
from fragments_desktop.rules.entries import Condition, Entry, Feat, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.overrides import by_name
from fragments_desktop.rules.references import STATISTICS, Swap, bound, rekeyed
from fragments_desktop.rules.terms import Stat

S = TypeVar("S", bound=Sheet)


def migrated(old: Campaign) -> Campaign:
    library = _library(old.library)
    creatures = tuple(_sheet(creature, library) for creature in old.creatures)
    fights = []
    for fight in old.fights:
        own = _library(fight.library)
        combatants, departed = (
            tuple(replace(each, creature=_sheet(each.creature, own)) for each in group)
            for group in (fight.combatants, fight.departed)
        )
        fights.append(replace(fight, library=own, combatants=combatants, departed=departed))
    return replace(old, library=library, creatures=creatures, fights=tuple(fights))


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
