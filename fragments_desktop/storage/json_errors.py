"""Says in plain words what msgspec found wrong with a JSON file, and in which record."""

import json
import re
from collections import Counter
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

import msgspec
from msgspec import Raw

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import shortened

_TOO_DEEP = "Its lists and objects are nested far deeper than the format allows."
# msgspec's words and ours. {} is the value at fault.
_WORDING = (
    (r"Expected `str` of length >= 1$", "cannot be empty"),
    (r"Expected `str` of length <= (\d+)", r"can have at most \1 characters"),
    (r"Expected `\w+` <= (\S+?)(\.0)?$", r"must be at most \1, not {}"),
    (r"Expected `\w+` >= (\S+?)(\.0)?$", r"must be at least \1, not {}"),
    (r"Expected `int[^`]*`, got.*", "must be a whole number, not {}"),
    (r"Expected `float[^`]*`, got.*", "must be a number, not {}"),
    (r"Expected `bool`, got.*", "must be true or false, not {}"),
    (r"Expected `str[^`]*`, got.*", "must be text in quotes, not {}"),
    (r"Object missing required field `(\w+)`", r"“\1” is missing"),
    (r"Object contains unknown field `(.*)`", r"the format has no key “\1”"),
    (r"Invalid (enum )?value .*", "{} is not one of the choices"),
    (r"trailing comma.*", "a comma must not follow the last item"),
    (r"expected '\"'", "expected a key in straight double quotes"),
    (r"expected ',' or .*", "a comma or a closing bracket is missing before this"),
    (
        r"invalid character",
        "JSON cannot have this here. Look for a comment or a missing quote",
    ),
    (r"invalid escape.*", "a backslash in text must be doubled"),
)


class _Named(msgspec.Struct):
    name: str = ""
    title: str = ""


def explained(error: Exception, data: bytes, kind: type) -> str:
    """For an error that msgspec raised as it decoded `data` into `kind`."""
    # After a power cut the unwritten part of a file reads as zeros.
    data = data.rstrip(b"\0 \t\r\n")
    try:
        data.decode()
        # A wrong value may be only a symptom, as of a missing bracket further on.
        whole = msgspec.json.decode(data, type=Raw)
        if isinstance(error, msgspec.ValidationError):
            return _wrong_value(str(error), whole, kind)
        raise error
    except RecursionError:
        return _TOO_DEEP
    except UnicodeDecodeError as bad:
        if bad.end < len(data):
            return f"{_at(data, bad.start)}: this is not UTF-8 text. Save the file again as UTF-8."
    except msgspec.DecodeError as broken:
        match = re.fullmatch(r"JSON is malformed: (.*) \(byte (\d+)\)", str(broken))
        # A file that ends at a decimal point is cut short too.
        if match and not (match[1] == "invalid number" and int(match[2]) >= len(data)):
            return f"{_at(data, int(match[2]))}: {_plainly(match[1])}."
    return f"{_at(data, len(data))}: the file is cut short." if data else "It is empty."


def refuse_repeated_keys(data: bytes) -> None:
    """`data` is sound JSON."""

    def check(pairs: list[tuple[str, Any]]) -> None:
        if len(dict(pairs)) < len(pairs):
            key = shortened(Counter(key for key, _ in pairs).most_common(1)[0][0])
            plain = [f"{name}: {value}" for name, value in pairs if isinstance(value, str)]
            where = shortened(", ".join(plain), 100)
            raise InputError(f"The key “{key}” is given twice, in {{{where}}}. Remove one.")

    try:
        json.loads(data.decode(errors="replace"), object_pairs_hook=check, parse_int=str)
    except RecursionError as error:
        raise InputError(_TOO_DEEP) from error


def _at(data: bytes, offset: int) -> str:
    lines = (data[:offset] + b" ").splitlines()
    return f"Line {len(lines)}, column {len(lines[-1].decode(errors='replace'))}"


def _plainly(problem: str) -> str:
    for theirs, ours in _WORDING:
        problem = re.sub(f"^{theirs}", ours, problem)
    return problem


def _wrong_value(message: str, value: Raw, kind: type) -> str:
    match = re.fullmatch(r"(.*) - at `\$([\w.\[\]]*)`", message, re.DOTALL)
    problem, path = match.groups() if match else (message, "")
    names = []
    with suppress(msgspec.DecodeError, LookupError):
        for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
            if key:
                value = msgspec.json.decode(value, type=dict[str, Raw])[key]
                continue
            value = msgspec.json.decode(value, type=list[Raw])[int(index)]
            with suppress(msgspec.DecodeError):
                record = msgspec.json.decode(value, type=_Named)
                if name := record.name or record.title:
                    names.append(f"“{shortened(name)}”")
    shown = shortened(bytes(memoryview(value)[:200]).decode(errors="ignore"), 40)
    told = shortened(_plainly(problem).replace("{}", shown), 400)
    told += "" if told.endswith(("?", ".")) else "."
    if wrong := re.match(r"(?:.* unknown field|Invalid.* value) .(.{1,60}).$", problem):
        told += _hint(wrong[1], kind)
    where = ", ".join(filter(None, [*names, path.strip(".").removeprefix("campaign.")]))
    return f"At {where or 'the top'}: {told}"


def _hint(wrong: str, kind: type) -> str:
    """The nearest of the format's keys and choices."""
    words: list[str] = []
    for record in msgspec.json.schema(kind)["$defs"].values():
        fields = record.get("properties", {})
        words += fields
        words += [str(word) for each in (record, *fields.values()) for word in each.get("enum", ())]
    known = {word.lower(): word for word in words}
    close = [] if wrong in words else get_close_matches(wrong.lower(), known, 1, 0.75)
    return f" Did you mean “{known[close[0]]}”?" if close else ""
