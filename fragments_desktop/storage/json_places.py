"""Follows a path such as `creatures[3].level` through JSON, without building what is beside it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec
from msgspec import Raw, Struct

from fragments_desktop.common.words import shortened

Step = str | int

# What one item of these lists is called.
_NOUNS = {
    "creatures": "creature",
    "encounters": "encounter",
    "fights": "fight",
    "notes": "note",
    "entries": "Library entry",
}
# Keys that only wrap others, and would tell the GM nothing.
_WRAPPERS = ("campaign", "library")
_GLIMPSE = 400


class Spot(Struct, frozen=True):
    offset: int
    value: bytes  # Its start, if it is long.
    words: str  # Such as: creature “Wolf”, attacks 2, kind


def steps_of(path: str) -> list[Step]:
    """Of a path as msgspec writes it."""
    return [key or int(index) for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path)]


def line_and_column(data: bytes, offset: int) -> tuple[int, int]:
    start = max(data.rfind(b"\n", 0, offset), data.rfind(b"\r", 0, offset)) + 1
    breaks = data.count(b"\n", 0, offset) or data.count(b"\r", 0, offset)
    return breaks + 1, len(str(memoryview(data)[start:offset], "utf-8", "replace")) + 1


def locate(data: bytes, steps: Sequence[Step]) -> Spot:
    """Goes as far as the path leads. `data` is sound JSON."""
    # Each Raw is a view of `data`, which may be large.
    value, words = msgspec.json.decode(data, type=Raw), list[str]()
    offset = _find(data, value, 0)
    for step in steps:
        child = _child(data, offset, value, step)
        if child is None:
            break
        offset, value = child
        if isinstance(step, str):
            words.append(shortened(step))
        else:
            key = words.pop() if words else "item"
            name = _name_of(value)
            words.append(f"{_NOUNS.get(key, key)} {f'“{name}”' if name else step + 1}")
    told = [word for word in words[:-1] if word not in _WRAPPERS] + words[-1:]
    return Spot(offset, _start_of(value), ", ".join(told))


def _child(data: bytes, offset: int, parent: Raw, step: Step) -> tuple[int, Raw] | None:
    children: Iterable[tuple[Step, Raw]] = ()
    if isinstance(step, int) and data.startswith(b"[", offset):
        children = enumerate(msgspec.json.decode(parent, type=list[Raw]))
    elif isinstance(step, str) and data.startswith(b"{", offset):
        children = msgspec.json.decode(parent, type=dict[str, Raw]).items()
    position = offset + 1
    for key, value in children:
        if isinstance(key, str):
            position = data.find(b":", position) + 1
        found = _find(data, value, position)
        # With a repeated key the values are out of order, and the search starts again.
        position = found if 0 <= found < offset + len(parent) else _find(data, value, offset)
        if key == step:
            return position, value
        position += len(value)
    return None


def _find(data: bytes, value: Raw, start: int) -> int:
    return data.find(_start_of(value), start)


def _start_of(value: Raw) -> bytes:
    return bytes(memoryview(value)[:_GLIMPSE])


def _name_of(value: Raw) -> str:
    with suppress(msgspec.DecodeError):
        fields = msgspec.json.decode(value, type=dict[str, Raw])
        if name := fields.get("name") or fields.get("title"):
            return shortened(msgspec.json.decode(name, type=str))
    return ""
