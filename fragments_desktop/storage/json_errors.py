"""Says in plain words what is wrong with a JSON file, and where."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import inspect

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed, shortened
from fragments_desktop.storage.json_places import (
    Step,
    line_and_column,
    locate,
    steps_of,
)

_TOO_DEEP = "Its lists and objects are nested far deeper than the format allows."
_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bytes": "Base64 text",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "an object in { }",
    "null": "null",
}
# msgspec's words and ours. {} is the value at fault.
_WORDING = (
    (r"Expected `str` of length >= 1", "cannot be empty"),
    (r"Expected `str` of length <= (\d+)", r"can have at most \1 characters"),
    (r"Expected `bytes` of length <= (\d+)", r"can have at most \1 bytes"),
    (r"Expected `array` of length <= (\d+)", r"can hold at most \1 items"),
    (r"Expected `array` of length >= (\d+)", r"must hold at least \1 items"),
    (r"Expected `array` of length (\d+).*", r"must hold \1 items"),
    (r"Expected `\w+` <= (\S+?)(\.0)?", r"must be at most \1, not {}"),
    (r"Expected `\w+` >= (\S+?)(\.0)?", r"must be at least \1, not {}"),
    (r"Expected `str` matching regex '\^\[\^(.*)\]\*\$'", r"cannot contain any of \1"),
    (r"Object missing required field `(\w+)`", r"“\1” is missing"),
    (r"(Number|Integer value) out of range", "{} is too large"),
    (r"Invalid base64 encoded string", "is not Base64 text"),
)
_SYNTAX = (
    ("trailing comma", "a comma must not follow the last item"),
    ("trailing characters", "there is more text after the end"),
    ("keys must be strings", "expected a key in straight double quotes"),
    ("expected '\"'", "expected a key in straight double quotes"),
    ("expected ':'", "a colon must follow the key"),
    ("expected ',' or", "a comma or a closing bracket is missing before this"),
    ("invalid escape", r"a backslash in text must be doubled, as \\"),
    ("invalid character", 'expected text in "quotes", a number, true, false, null, [ or {'),
    ("hex escape", "half of a two-part character stands alone"),
    ("surrogate", "half of a two-part character stands alone"),
)


def explained(error: Exception, data: bytes, kind: type) -> str:
    """For an error that msgspec raised as it decoded `data` into `kind`."""
    # After a power cut the unwritten part of a file reads as zeros.
    written = data.rstrip(b"\0")
    try:
        if not written.isascii():
            written.decode()
        # A wrong value may be only a symptom, as of a missing bracket further on.
        msgspec.json.decode(written, type=msgspec.Raw)
        if isinstance(error, msgspec.ValidationError):
            return _wrong_value(str(error), written, kind)
        raise error
    except UnicodeError as undecodable:
        start = undecodable.start if isinstance(undecodable, UnicodeDecodeError) else 0
        if "end of data" in str(undecodable):
            return _cut_short(data)
        return f"{_at(data, start)}: this is not UTF-8 text. Save the file again as UTF-8."
    except RecursionError:
        return _TOO_DEEP
    except msgspec.DecodeError as broken:
        return _broken(str(broken), data)


def refuse_repeated_keys(data: bytes) -> None:
    """`data` is sound JSON."""

    def paired(pairs: list[tuple[str, Any]]) -> Any:
        """Stands for an object: the path to a repeated key in it, or None."""
        if len(dict(pairs)) < len(pairs):
            found.append(True)
            return (Counter(key for key, _ in pairs).most_common(1)[0][0],)
        return first_path(pairs) if found else None

    def first_path(items: Sequence[tuple[Step, Any]]) -> tuple[Step, ...] | None:
        for step, value in items:
            path = first_path(list(enumerate(value))) if isinstance(value, list) else value
            if isinstance(path, tuple):
                return (step, *path)
        return None

    found: list[bool] = []
    try:
        path = json.loads(data.decode(errors="replace"), object_pairs_hook=paired, parse_int=str)
        if found:
            raise InputError(f"{_where(data, path)}: this key is given twice. Remove one.")
    except RecursionError as error:
        raise InputError(_TOO_DEEP) from error


def _at(data: bytes, offset: int) -> str:
    return "Line {}, column {}".format(*line_and_column(data, offset))


def _where(data: bytes, steps: Sequence[Step]) -> str:
    spot = locate(data, steps)
    line = f"Line {line_and_column(data, spot.offset)[0]}"
    return f"{line}, {spot.words}" if spot.words else line


def _cut_short(data: bytes) -> str:
    end = len(data.rstrip(b"\0 \t\r\n"))
    if not end:
        return "It is empty."
    return f"{_at(data, end)}: the file ends too soon. It is cut short, or lacks a closing bracket."


def _broken(message: str, data: bytes) -> str:
    match = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", message)
    if not match:
        return _cut_short(data)
    problem, offset = match[1], int(match[2])
    if "trailing comma" in problem:
        offset = data.rfind(b",", 0, offset + 1)
    elif "trailing characters" in problem or "invalid escape" in problem:
        offset -= 1
    plain = next((ours for theirs, ours in _SYNTAX if theirs in problem), problem)
    if data.startswith((b"//", b"/*", b"#"), offset):
        plain = "JSON has no comments"
    elif "invalid character" in problem and data.startswith((b"\r", b"\n", b"\t"), offset):
        plain = r"text must end with a quote before this. Write a line break as \n, a tab as \t"
    return f"{_at(data, offset)}: {plain}."


def _wrong_value(message: str, data: bytes, kind: type) -> str:
    match = re.fullmatch(r"(.*) - at `\$([\w.\[\]]*)`", message, re.DOTALL)
    problem, steps = (match[1], steps_of(match[2])) if match else (message, [])
    raw = locate(data, steps).value
    value = shortened(raw.decode(errors="ignore"), 40)
    value = {b"[": "a list", b"{": "an object"}.get(raw[:1], value)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        close = get_close_matches(unknown[1][:60].lower(), keys := _words_at(kind, steps), n=1)
        hint = f" Did you mean “{keys[close[0]]}”?" if close else ""
        return f"{_where(data, [*steps, unknown[1]])}: the format has no such key.{hint}"
    if problem.startswith(("Invalid enum value", "Invalid value")):
        choices = listed(list(_words_at(kind, steps).values()), "or", most=20)
        problem = f"must be {choices}, not {value}"
    elif types := re.fullmatch(r"Expected `([\w| ]+)`(, got `\w+`)?", problem):
        wanted = " or ".join(_TYPES.get(name, name) for name in types[1].split(" | "))
        problem = f"must be {wanted}, not {value}"
    for theirs, ours in _WORDING:
        if known := re.fullmatch(theirs, problem):
            problem = known.expand(ours).replace("{}", value)
            break
    stop = "" if problem.endswith(("?", ".")) else "."
    return f"{_where(data, steps)}: {shortened(problem, 400)}{stop}"


def _words_at(kind: type, steps: Sequence[Step]) -> dict[str, str]:
    """The keys or the values that the format allows there, by their lower case."""
    types = [inspect.type_info(kind)]
    for step in steps:
        types = [child for parent in _alternatives(types) for child in _children(parent, step)]
    words: list[str] = []
    for each in _alternatives(types):
        if isinstance(each, inspect.StructType):
            words += [field.encode_name for field in each.fields]
        elif isinstance(each, inspect.EnumType):
            words += [str(member.value) for member in each.cls]
        elif isinstance(each, inspect.LiteralType):
            words += map(str, each.values)
    return {word.lower(): word for word in words}


def _alternatives(types: Sequence[inspect.Type]) -> Iterator[inspect.Type]:
    for each in types:
        if isinstance(each, inspect.UnionType):
            yield from _alternatives(each.types)
        elif isinstance(each, inspect.Metadata):
            yield from _alternatives([each.type])
        else:
            yield each


def _children(parent: inspect.Type, step: Step) -> list[inspect.Type]:
    if isinstance(parent, inspect.StructType):
        if step == parent.tag_field:
            return [inspect.LiteralType((str(parent.tag),))]
        return [field.type for field in parent.fields if field.encode_name == step]
    return [parent.item_type] if isinstance(parent, inspect.CollectionType) else []
