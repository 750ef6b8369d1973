"""Tells one holder's attacks apart, so that what refers to one survives a new name.

Notation has no ids. An attack goes by its name until it is renamed, and keeps that as its id.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Any, Protocol, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.record import new_id

Key = Annotated[str, Meta(max_length=MAX_NAME + 20)]


class Keyed(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def kind(self) -> object: ...


K = TypeVar("K", bound=Keyed)


def numbered(names: Iterable[str]) -> list[str]:
    """The second Bite is "Bite (2)"."""
    seen: Counter[str] = Counter()
    found = []
    for name in names:
        seen[name] += 1
        found.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return found


def keys_of(items: Iterable[Keyed]) -> list[str]:
    return numbered(item.id or item.name for item in items)


def with_keys_of(old: Sequence[K], new: Sequence[K]) -> tuple[K, ...]:
    """`new`, an edit of `old`, with each item keeping the key of the one that it was."""
    waiting = dict(zip(keys_of(old), old, strict=True))
    former = set(waiting)
    kept: dict[int, str] = {}
    likenesses: tuple[Callable[[K], object], ...] = (
        lambda item: _with(item, id=""),
        lambda item: item.name,
        lambda item: _with(item, id="", name=""),
        lambda item: item.kind,
    )
    for likeness in likenesses:
        free: dict[object, list[str]] = {}
        for key, item in waiting.items():
            free.setdefault(likeness(item), []).append(key)
        for index, item in enumerate(new):
            if index not in kept and (keys := free.get(likeness(item))):
                kept[index] = keys.pop(0)
                del waiting[kept[index]]
    plain = numbered(item.name for item in new)
    keys = [kept.get(i) or (new_id() if name in former else name) for i, name in enumerate(plain)]
    if keys == plain:
        return tuple(_with(item, id="") for item in new)
    return tuple(
        _with(item, id="" if key == item.name else key) for item, key in zip(new, keys, strict=True)
    )


def _with(item: K, **changes: str) -> K:
    record: Any = item
    changed: K = replace(record, **changes)
    return changed
