"""Turns JSON that anyone may have edited into records, and records into JSON."""

import codecs
import gc
import json
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import R, Record

MAX_FILE_BYTES = 500_000_000
MAX_VALUES = 2_000_000


def _too_large(most: int) -> InputError:
    return InputError(f"It is larger than the limit of {most // 1_000_000} MB.")


def read_limited(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """Raises `InputError` with the cause alone; the caller names the file."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError("It is a folder.")
        if status.st_size > most:
            raise _too_large(most)
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            data = file.read(-1 if stat.S_ISREG(status.st_mode) else most + 1)
    except FileNotFoundError as error:
        raise InputError("There is no such file.") from error
    except OSError as error:
        raise InputError(f"{error.strerror or error}.") from error
    if len(data) > most:
        raise _too_large(most)
    return data


def encode_record(record: Record) -> bytes:
    """Indented UTF-8. Equal records give equal bytes."""
    try:
        return msgspec.json.format(msgspec.json.encode(record)) + b"\n"
    except UnicodeError as error:
        raise InputError("Some text contains a broken character.") from error


def decode_record(data: bytes, kind: type[R]) -> R:
    """From UTF-8. Raises `InputError` with the place and the cause; the caller names the file."""
    record = decode_own(data, kind)
    # msgspec keeps the last of two equal keys. Looking for them is slow, and what is laid out as
    # we write it has none.
    if encode_record(record) != data.replace(b"\r\n", b"\n"):
        from fragments_desktop.storage.json_errors import refuse_repeated_keys

        with no_collections():
            refuse_repeated_keys(data)
    return record


def decode_own(data: bytes, kind: type[R]) -> R:
    """For UTF-8 that cannot have a key twice, such as this program's own."""
    with no_collections():
        try:
            return msgspec.json.decode(data, type=kind)
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            error.__cause__ = error.__context__ = None  # They would keep all that was decoded.
            if "got `float`" in str(error) and (mended := _without_point_zero(data)) != data:
                return decode_own(mended, kind)
            from fragments_desktop.storage.json_errors import explained

            raise InputError(explained(error, data, kind)) from error


def refuse_oversized(data: bytes) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise _too_large(MAX_FILE_BYTES)
    # A small value costs far more memory than its bytes, so they are counted before any is built.
    if len(data) > MAX_VALUES and data.count(b",") > MAX_VALUES:
        raise InputError(f"It holds more than the limit of {MAX_VALUES:,} values.")


def as_utf8(data: bytes) -> bytes:
    """From UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    encoding = json.detect_encoding(data)
    if encoding.startswith("utf-8"):
        return data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode(encoding).encode()
    except UnicodeError as error:
        raise InputError("It is not text, or it is damaged or cut short.") from error


def _without_point_zero(data: bytes) -> bytes:
    """To JSON, and to the scripts that write it, 3.0 is a whole number. To msgspec it is not."""
    text_or_number = rb'("(?:[^"\\]++|\\.)*+"?)|(?<![\w.+-])(-?\d++)\.0++(?=[\s,\]}])'
    return re.sub(text_or_number, lambda match: match[1] or match[2], data)


@contextmanager
def no_collections() -> Iterator[None]:
    """The collector would walk the new records again and again, which doubles the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
