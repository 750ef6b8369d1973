"""Copies of a campaign that are cheap enough to make while the GM works."""

import time
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.rules.library import Library
from fragments_desktop.storage.campaign_file import wrapped

_LISTS = ("creatures", "encounters", "fights", "notes", "printed")
_SLICE = 100

# For each list, half-open ranges of the base's records followed by the changed ones.
Order = dict[str, list[tuple[int, int]]]


def encode_gently(campaign: Campaign) -> bytes:
    """An unindented campaign file, for a second thread to make.

    msgspec holds the interpreter while it encodes, so it gets a slice at a time.
    """
    slices: dict[str, list[msgspec.Raw]] = {}
    for name, records in _lists(campaign).items():
        slices[name] = []
        for start in range(0, len(records), _SLICE):
            encoded = msgspec.json.encode(records[start : start + _SLICE])
            slices[name].append(msgspec.Raw(encoded[1:-1]))
            time.sleep(0)
    return msgspec.json.encode(wrapped(_with_lists(campaign, slices)))


def has_fewer(after: Campaign, before: Campaign) -> bool:
    """Whether an edit deleted something. Quick enough to ask of every edit."""
    old = _lists(before)
    return any(len(records) < len(old[name]) for name, records in _lists(after).items())


def holds_deleted(copy: Campaign, before: Campaign, after: Campaign) -> bool:
    """Whether `copy` has all that the edit from `before` to `after` deleted, just as it was."""
    copied, remaining = _lists(copy), _lists(after)
    for name, records in _lists(before).items():
        ids, held = {record.id for record in remaining[name]}, set(map(id, copied[name]))
        if any(record.id not in ids and id(record) not in held for record in records):
            return False
    return True


def count_records(campaign: Campaign) -> int:
    return sum(map(len, _lists(campaign).values()))


def changes_since(base: Campaign, campaign: Campaign) -> tuple[Campaign, Order]:
    """`campaign` with only the records that `base` lacks, and how to put the two together."""
    old, order = _lists(base), Order()
    changed: dict[str, list[Any]] = {}
    for name, records in _lists(campaign).items():
        changed[name] = []
        if records is old[name]:
            order[name] = [(0, len(records))]
            continue
        # An edit shares what it leaves alone, so identity tells.
        positions = dict(zip(map(id, old[name]), range(len(old[name])), strict=True))
        runs = order[name] = []
        start = end = 0
        for record in records:
            position = positions.get(id(record))
            if position is None:
                position = len(old[name]) + len(changed[name])
                changed[name].append(record)
            if position != end:
                runs.append((start, end))
                start = position
            end = position + 1
        runs.append((start, end))
    return _with_lists(campaign, changed), order


def with_changes(base: Campaign, changes: Campaign, order: Order) -> Campaign:
    """Undoes `changes_since`."""
    old, merged = _lists(base), {}
    for name, records in _lists(changes).items():
        pool = (*old[name], *records)
        merged[name] = [record for start, end in order[name] for record in pool[start:end]]
    return _with_lists(changes, merged)


def _lists(campaign: Campaign) -> dict[str, tuple[Any, ...]]:
    return {"entries": campaign.library.entries} | {key: getattr(campaign, key) for key in _LISTS}


def _with_lists(campaign: Campaign, lists: Mapping[str, Sequence[Any]]) -> Campaign:
    library = Library(tuple(lists["entries"]))
    return replace(campaign, library=library, **{key: tuple(lists[key]) for key in _LISTS})
