"""Changing the Library and the house rules. An edit reaches every creature it concerns."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import settled
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.loot import Items
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked, without
from fragments_desktop.common.words import name_key
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Condition, Entry, Feat, Skill, Spell
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import RESERVED_FOR_CONDITIONS, RESERVED_WORDS
from fragments_desktop.rules.prerequisites import find_cycle
from fragments_desktop.rules.references import bound, referring, rekeyed
from fragments_desktop.rules.spells import written_out


class Users(Struct, frozen=True):
    """Who holds or mentions an entry."""

    creatures: tuple[Creature, ...]
    entries: tuple[Entry, ...]
    encounters: tuple[Encounter, ...]  # In their rewards.
    loot: bool  # The stash, or the spoils.


def users_of(campaign: Campaign, *entries: Entry) -> Users:
    """Of any of `entries`, leaving out those entries themselves."""
    ids = {entry.id for entry in entries}

    def among(items: Items) -> bool:
        return any(each.id in ids for each in items)

    return Users(
        tuple(referring(campaign.creatures, ids)),
        tuple(each for each in referring(campaign.library.entries, ids) if each.id not in ids),
        tuple(each for each in campaign.encounters if among(each.reward_items)),
        among(campaign.stash.gear) or any(among(pile.gear) for pile in campaign.spoils.piles),
    )


def put_entry(campaign: Campaign, entry: Entry) -> Campaign:
    return put_entries(campaign, [entry])


def put_entries(campaign: Campaign, entries: Sequence[Entry]) -> Campaign:
    """Adds each entry, or replaces the one with its id."""
    old = campaign.library
    for entry in entries:
        _check_name(checked(entry, entry.name or f"The {entry.noun}"))
    library = Library(tuple((old.by_id | {entry.id: entry for entry in entries}).values()))
    new_names = any(getattr(old.by_id.get(e.id), "name", "") != e.name for e in entries)
    if new_names:
        _refuse_clashes(library, entries)
    library = _with_prerequisites_bound(library, library.entries if new_names else entries)
    changed = (library.by_id[entry.id] for entry in entries)
    if cycle := find_cycle((feat for feat in changed if isinstance(feat, Feat)), library):
        circle = " needs ".join(cycle if len(cycle) < 12 else [*cycle[:10], "…", cycle[-1]])
        raise InputError(f"Prerequisites cannot go in a circle: {circle}.")
    edited = {e.id for e in entries if _workings(old.by_id.get(e.id, e)) != _workings(e)}
    return _resettled(campaign, replace(campaign, library=library), edited)


def remove_entries(campaign: Campaign, entries: Sequence[Entry]) -> Campaign:
    """Takes them from all who have or mention them as well. Show the GM `users_of` first."""
    gone = {entry.id: entry for entry in entries}

    def dropped(_: type[Entry], key: str) -> str | None:
        return None if key in gone else key

    def from_entry(kind: type[Entry], key: str) -> str | None:
        # A deleted prerequisite stays, flagged as unknown: dropping it would open the Feat to all.
        return gone[key].name if kind is Feat and key in gone else dropped(kind, key)

    users = users_of(campaign, *entries)
    kept = (
        written_out(entry, campaign.library, campaign.rules)
        if isinstance(entry, Spell) and entry.spell_effect in gone
        else entry
        for entry in users.entries
    )
    changed = {entry.id: rekeyed(entry, from_entry) for entry in kept}
    library = Library(without(tuple((campaign.library.by_id | changed).values()), gone))
    holders = {creature.id: rekeyed(creature, dropped) for creature in users.creatures}
    creatures = tuple((campaign.creature_by_id | holders).values())
    after = replace(campaign, library=library, creatures=creatures)
    if users.encounters or users.loot:
        after = _without_loot(after, set(gone))
    return _resettled(campaign, after, set(gone))


def _without_loot(campaign: Campaign, gone: set[str]) -> Campaign:
    stash, spoils = campaign.stash, campaign.spoils
    encounters = tuple(
        each if kept == each.reward_items else replace(each, reward_items=kept)
        for each in campaign.encounters
        for kept in [without(each.reward_items, gone)]
    )
    piles = tuple(replace(pile, gear=without(pile.gear, gone)) for pile in spoils.piles)
    return replace(
        campaign,
        encounters=encounters,
        stash=replace(stash, gear=without(stash.gear, gone)),
        spoils=replace(spoils, piles=piles),
    )


def with_rules(campaign: Campaign, rules: HouseRules) -> Campaign:
    after = replace(campaign, rules=checked(rules, "House Rules"))
    # No other house rule moves a maximum.
    if rules.energy_attribute is campaign.rules.energy_attribute:
        return after
    return _resettled(campaign, after, None)


def _workings(entry: Entry) -> tuple[object, ...]:
    """All of it that can move a creature's maximums."""
    return tuple(getattr(entry, field, None) for field in ("effects", "category"))


def _with_prerequisites_bound(library: Library, entries: Iterable[Entry]) -> Library:
    feats = (entry for entry in entries if isinstance(entry, Feat) and entry.requires)
    changed = {new.id: new for feat in feats if (new := bound(feat, library)) is not feat}
    return Library(tuple((library.by_id | changed).values())) if changed else library


def _resettled(before: Campaign, after: Campaign, entry_ids: set[str] | None) -> Campaign:
    """Refits the current HP and Energy of those who held one of the entries, or of all."""
    if entry_ids is not None and not entry_ids:
        return after
    creatures = tuple(
        settled(before.statistics(old), after.statistics(new))
        if entry_ids is None or not entry_ids.isdisjoint(old.entry_ids())
        else new
        for old, new in zip(before.creatures, after.creatures, strict=True)
    )
    return replace(after, creatures=creatures)


def _refuse_clashes(library: Library, entries: Iterable[Entry]) -> None:
    wanted = {(type(entry), name_key(entry.name)): entry for entry in entries}
    for other in library.entries:
        entry = wanted.get((type(other), name_key(other.name)))
        if entry and entry.id != other.id:
            raise InputError(f"“{other.name}” is already among the Library's {other.plural}.")


def _check_name(entry: Entry) -> None:
    """Notation has to be able to read a Skill's or a condition's name back."""
    if not entry.name.strip():
        raise InputError(f"The {entry.noun} needs a name.")
    if not isinstance(entry, Skill | Condition):
        return
    if not re.fullmatch(r"[^\W\d_][^;:,+()\d\n]*", entry.name) or entry.name != entry.name.strip():
        raise InputError(
            f"The name of a {entry.noun} starts with a letter and has no digit or ; : , + ( )."
        )
    key = name_key(entry.name)
    for word in RESERVED_WORDS if isinstance(entry, Skill) else RESERVED_FOR_CONDITIONS:
        if re.match(rf"{re.escape(name_key(word))}\b", key):
            raise InputError(
                f"A {entry.noun}'s name cannot start with “{word}”, which the notation uses."
            )
