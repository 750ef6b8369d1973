"""The base of everything that is saved, and helpers for tuples of such records."""

import os
from collections.abc import Iterable
from typing import Protocol, TypeVar

import msgspec

from fragments_desktop.common.errors import InputError


class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """An immutable value. Defaults are left out of files, so a released default never changes."""


class HasId(Protocol):
    @property
    def id(self) -> str: ...


R = TypeVar("R", bound=Record)
T = TypeVar("T", bound=HasId)


def new_id() -> str:
    """Random, so that records from two GMs' campaigns do not collide."""
    return os.urandom(6).hex()


def checked(record: R, what: str) -> R:
    """The record, if it could be saved and opened again: msgspec checks limits on decode only."""
    try:
        msgspec.json.decode(msgspec.json.encode(record), type=type(record))
    except UnicodeError as error:
        raise InputError(f"{what} contains a broken character that cannot be saved.") from error
    except msgspec.ValidationError as error:
        problem, _, field = str(error).partition(" - at `$.")
        where = f" ({field.rstrip('`').replace('_', ' ')})" if field else ""
        raise InputError(f"{what}{where}: {_plainly(problem)}.") from error
    return record


def _plainly(problem: str) -> str:
    for jargon, plain in (
        ("Expected `str` of length >= 1", "cannot be empty"),
        ("Expected `str` of length <=", "the most characters it can have is"),
        ("Expected `array` of length <=", "the most it can hold is"),
        ("Expected `int` <=", "must be at most"),
        ("Expected `int` >=", "must be at least"),
        ("Expected `float` <=", "must be at most"),
        ("Expected `float` >=", "must be at least"),
    ):
        problem = problem.replace(jargon, plain)
    return problem.rstrip(".")


def put(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    """`items` with `item` in place of the one with its id, or at the end."""
    for index, old in enumerate(items):
        if old.id == item.id:
            return (*items[:index], item, *items[index + 1 :])
    return (*items, item)


def without(items: tuple[T, ...], ids: Iterable[str]) -> tuple[T, ...]:
    gone = set(ids)
    return tuple(item for item in items if item.id not in gone)


def find(items: Iterable[T], item_id: str) -> T | None:
    return next((item for item in items if item.id == item_id), None)
