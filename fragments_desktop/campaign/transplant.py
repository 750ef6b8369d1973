"""Fits creatures and entries that were made for one Library to another."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from fragments_desktop.common.record import new_id
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.references import referred_to, rekeyed

T = TypeVar("T", bound=Creature | Entry)


def transplanted(
    records: Sequence[T], source: Library, target: Library
) -> tuple[list[T], list[Entry]]:
    """The records in `target`'s terms, and the entries that `target` must gain for them.

    An entry that `target` has, by id or else by name, is used as it is there.
    """
    ids = {record.id: record.id for record in records if not isinstance(record, Creature)}
    lacking: list[Entry] = []
    pending = [entry for record in records for entry in referred_to(record, source)]
    for entry in pending:  # Grows as lacking entries bring needs of their own.
        if entry.id in ids:
            continue
        found = target.get(type(entry), entry.id) or target.named(type(entry), entry.name)
        if found is None:
            found = replace(entry, id=new_id()) if entry.id in target.by_id else entry
            lacking.append(found)
            pending += referred_to(entry, source)
        ids[entry.id] = found.id

    def swap(_: type[Entry], key: str) -> str:
        return ids.get(key, key)

    return [rekeyed(each, swap) for each in records], [rekeyed(each, swap) for each in lacking]
