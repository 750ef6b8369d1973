"""Fits creatures that were built on one Library to another."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.mentions import mentions, renamed
from fragments_desktop.common.record import new_id
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Condition, Entry, Feat, Skill
from fragments_desktop.rules.library import Library


def transplanted(
    creatures: Sequence[Creature], source: Library, target: Library
) -> tuple[list[Creature], list[Entry]]:
    """The creatures in `target`'s terms, and the entries that `target` must gain for them.

    An entry that `target` has, by id or else by name, is used as it is there.
    """
    counterparts: dict[str, Entry] = {}
    lacking: list[Entry] = []
    pending = [entry for creature in creatures for entry in _needs(creature, source)]
    for entry in pending:  # Grows as lacking entries bring needs of their own.
        if entry.id in counterparts:
            continue
        found = target.get(type(entry), entry.id) or target.named(type(entry), entry.name)
        if found is None:
            found = replace(entry, id=new_id()) if entry.id in target.by_id else entry
            lacking.append(found)
            pending += _needs(entry, source)
        counterparts[entry.id] = found

    names = [(source.by_id[key], there.name) for key, there in counterparts.items()]
    ids = {key: there.id for key, there in counterparts.items()}
    return (
        [rekeyed(renamed(creature, names, source), ids) for creature in creatures],
        [renamed(entry, names, source) for entry in lacking],
    )


def _needs(holder: Creature | Entry, library: Library) -> Iterator[Entry]:
    if isinstance(holder, Creature):
        yield from (library.by_id[entry_id] for entry_id in holder.entry_ids())
    nameable = Skill | Condition | Feat if isinstance(holder, Feat) else Skill | Condition
    for entry in library.entries:
        if isinstance(entry, nameable) and mentions(holder, entry, library):
            yield entry


def rekeyed(creature: Creature, ids: dict[str, str]) -> Creature:
    return replace(
        creature,
        feats=tuple(ids[key] for key in creature.feats),
        spells=tuple(ids[key] for key in creature.spells),
        scars=tuple(ids[key] for key in creature.scars),
        gear=tuple(replace(carried, id=ids[carried.id]) for carried in creature.gear),
        conditions=tuple(replace(held, id=ids[held.id]) for held in creature.conditions),
    )
