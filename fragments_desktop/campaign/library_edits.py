"""Changing the Library and the house rules. An edit reaches every creature it concerns."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import settled
from fragments_desktop.campaign.mentions import renamed, reworded
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked, without
from fragments_desktop.common.words import name_key
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.effects import Targeted
from fragments_desktop.rules.entries import Condition, Entry, Feat, Skill
from fragments_desktop.rules.holdings import stripped
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import RESERVED_FOR_CONDITIONS, RESERVED_WORDS
from fragments_desktop.rules.prerequisites import find_cycle


class Users(Struct, frozen=True):
    """Who holds or mentions an entry."""

    creatures: tuple[Creature, ...]
    entries: tuple[Entry, ...]


def users_of(campaign: Campaign, *entries: Entry) -> Users:
    """Of any of `entries`, leaving out those entries themselves."""
    library, ids = campaign.library, {entry.id for entry in entries}
    names = {entry.name for entry in entries if isinstance(entry, Skill | Condition)}
    keys = {name_key(entry.name) for entry in entries if isinstance(entry, Feat)}
    marked = [(entry, "?") for entry in entries if isinstance(entry, Skill | Condition)]
    return Users(
        tuple(
            creature
            for creature in campaign.creatures
            if not ids.isdisjoint(creature.entry_ids())
            or (_may_name(creature, names) and renamed(creature, marked, library) is not creature)
        ),
        tuple(
            other
            for other in (library.entries if names or keys else ())
            if other.id not in ids
            and (
                (marked and renamed(other, marked, library) is not other)
                or (_requires(other, keys) and _requires_one_of(other, ids, library))
            )
        ),
    )


def put_entry(campaign: Campaign, entry: Entry) -> Campaign:
    return put_entries(campaign, [entry])


def put_entries(campaign: Campaign, entries: Sequence[Entry]) -> Campaign:
    """Adds each entry, or replaces the one with its id. A new name reaches every mention."""
    old = campaign.library
    for entry in entries:
        _check_name(checked(entry, entry.name or f"The {entry.noun}"))
    everything = tuple((old.by_id | {entry.id: entry for entry in entries}).values())
    creatures = campaign.creatures
    names = [
        (before, entry.name)
        for entry in entries
        if (before := old.by_id.get(entry.id)) and before.name != entry.name
    ]
    if names:
        in_notation = any(isinstance(before, Skill | Condition) for before, _ in names)
        keys = {name_key(before.name) for before, _ in names}
        everything = tuple(
            [renamed(e, names, old) if in_notation or _requires(e, keys) else e for e in everything]
        )
        if in_notation:
            former = {before.name for before, _ in names}
            creatures = tuple(
                [renamed(c, names, old) if _may_name(c, former) else c for c in creatures]
            )
    library = Library(everything)
    if names or len(everything) > len(old.entries):
        _refuse_clashes(library, entries)
    changed = (library.by_id[entry.id] for entry in entries)
    if cycle := find_cycle((feat for feat in changed if isinstance(feat, Feat)), library):
        circle = " needs ".join(cycle if len(cycle) < 12 else [*cycle[:10], "…", cycle[-1]])
        raise InputError(f"Prerequisites cannot go in a circle: {circle}.")
    edited = {e.id for e in entries if _workings(old.by_id.get(e.id, e)) != _workings(e)}
    return _resettled(campaign, replace(campaign, library=library, creatures=creatures), edited)


def remove_entry(campaign: Campaign, entry: Entry) -> Campaign:
    """Takes it from all who have it as well. Show the GM `users_of` first."""
    old = campaign.library
    entries = tuple(reworded(e, entry, None, old) for e in without(old.entries, [entry.id]))
    creatures = tuple(
        reworded(stripped(c, entry.id) if entry.id in c.entry_ids() else c, entry, None, old)
        for c in campaign.creatures
    )
    after = replace(campaign, library=Library(entries), creatures=creatures)
    return _resettled(campaign, after, {entry.id})


def with_rules(campaign: Campaign, rules: HouseRules) -> Campaign:
    after = replace(campaign, rules=checked(rules, "House Rules"))
    # No other house rule moves a maximum.
    if rules.energy_attribute is campaign.rules.energy_attribute:
        return after
    return _resettled(campaign, after, None)


def _workings(entry: Entry) -> tuple[object, ...]:
    """All of it that can move a creature's maximums."""
    return tuple(getattr(entry, field, None) for field in ("effects", "category"))


def _requires(entry: Entry, keys: set[str]) -> bool:
    """A quick test, which spares `renamed` most of a large Library."""
    for group in entry.requires if isinstance(entry, Feat) else ():
        if not keys.isdisjoint(map(name_key, group)):
            return True
    return False


def _requires_one_of(entry: Entry, ids: set[str], library: Library) -> bool:
    """By id, as a Feat and a Skill Feat may share a name."""
    return isinstance(entry, Feat) and any(
        feat.id in ids
        for group in entry.requires
        for name in group
        if (feat := library.prerequisite(entry, name))
    )


def _may_name(creature: Creature, names: set[str]) -> bool:
    """A quick test for Skills and conditions, which spares `renamed` most of 10,000 creatures."""
    if not names:
        return False
    for effect in creature.effects:
        if isinstance(effect, Targeted) and effect.target in names:
            return True
    for attack in creature.attacks:
        for infliction in attack.inflicts:
            if infliction.condition in names:
                return True
    return bool(creature.overrides)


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
