"""Follows a path such as `creatures[3].level` through JSON, without building what is beside it."""

import re
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec import Raw, Struct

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


class Spot(Struct, frozen=True):
    offset: int
    value: bytes
    words: str  # Such as: creature “Wolf”, attacks 2, kind


def steps_of(path: str) -> list[Step]:
    """Of a path as msgspec writes it."""
    return [key or int(index) for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path)]


def line_and_column(data: bytes, offset: int) -> tuple[int, int]:
    start = max(data.rfind(b"\n", 0, offset), data.rfind(b"\r", 0, offset)) + 1
    breaks = data.count(b"\n", 0, offset) or data.count(b"\r", 0, offset)
    return breaks + 1, len(data[start:offset].decode(errors="replace")) + 1


def shortened(text: str, most: int = 60) -> str:
    """On one line, and safe to print: a file may hold terminal codes."""
    shown = "".join(c if c.isprintable() else " " for c in text[:most])
    return shown + ("…" if len(text) > most else "")


def locate(data: bytes, steps: Sequence[Step]) -> Spot:
    """Goes as far as the path leads. Raises `msgspec.DecodeError` if the JSON is broken."""
    value, words = data.lstrip(), list[str]()
    offset = len(data) - len(value)
    for step in steps:
        child = _child(value, step)
        if child is None:
            break
        offset, value = offset + child[0], child[1]
        if isinstance(step, str):
            words.append(shortened(step))
        else:
            key = words.pop() if words else "item"
            name = _name_of(value)
            words.append(f"{_NOUNS.get(key, key)} {f'“{name}”' if name else step + 1}")
    told = [word for word in words[:-1] if word not in _WRAPPERS] + words[-1:]
    return Spot(offset, value, ", ".join(told))


def _child(parent: bytes, step: Step) -> tuple[int, bytes] | None:
    position = 1
    if isinstance(step, int) and parent.startswith(b"["):
        for index, item in enumerate(msgspec.json.decode(parent, type=list[Raw])):
            value = bytes(item)
            position = parent.index(value, position)
            if index == step:
                return position, value
            position += len(value)
    elif isinstance(step, str) and parent.startswith(b"{"):
        for key, item in msgspec.json.decode(parent, type=dict[str, Raw]).items():
            value = bytes(item)
            # With a repeated key the values are out of order, and the search starts again.
            found = parent.find(value, parent.find(b":", position) + 1)
            position = found if found >= 0 else parent.index(value)
            if key == step:
                return position, value
            position += len(value)
    return None


def _name_of(value: bytes) -> str:
    with suppress(msgspec.DecodeError):
        fields = msgspec.json.decode(value, type=dict[str, Raw])
        if name := fields.get("name") or fields.get("title"):
            return shortened(msgspec.json.decode(name, type=str))
    return ""
