"""What a column is, and the sorts of column that several kinds of table have."""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any, TypeVar

from msgspec import UNSET, Struct

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME, MAX_NOTATION, MAX_POINTS, MAX_TEXT
from fragments_desktop.exchange.tables.cells import keyword, match_key, number, word_key
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.ability_text import abilities_text
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.keys import with_keys_of
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import Vocabulary, parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text

S = TypeVar("S", bound=StrEnum)
Parser = Callable[[str, Vocabulary], tuple[object, ...]]

_GOLD = r"\s*(?:gold(?: pieces?)?|gp?)\.?"


class Context:
    """What a cell is read against."""

    def __init__(self, library: Library, thousands: str = ",") -> None:
        self.library = library
        self.thousands = thousands
        self.feat_names: dict[str, str] = {}  # By key: all that a prerequisite may name.
        self.remarks: list[str] = []  # On the cell being read.
        self.notation: dict[Parser, dict[str, tuple[object, ...]]] = {}  # Read so far.

    @cached_property
    def entries(self) -> dict[type[Entry], dict[str, Entry]]:
        """By kind, then by `match_key`."""
        kinds: dict[type[Entry], dict[str, Entry]] = {}
        for entry in self.library.entries:
            kinds.setdefault(type(entry), {})[match_key(entry.name)] = entry
        return kinds

    def whole(self, cell: str, least: int, most: int) -> int:
        value, remark = number(cell, least, most, thousands=self.thousands)
        self.remarks += filter(None, [remark])
        return int(value)


class Column(Struct, frozen=True, eq=False):
    title: str
    field: str
    read: Callable[[str, Context], object]
    writer: Callable[[Any, Library], str | int | float] | None = None  # Else the field, if any.
    synonyms: str = ""  # Other headers for it, with commas between.
    blank: object = UNSET  # What an empty cell means. UNSET leaves the field as it is.
    required: bool = False
    verbatim: bool = False  # A dash or "none" is the text itself.

    def write(self, record: object, library: Library) -> str | int | float:
        return self.writer(record, library) if self.writer else getattr(record, self.field, "")


def text_column(title: str, field: str, synonyms: str = "", *, line: bool = False) -> Column:
    most = MAX_NAME if line else MAX_TEXT

    def read(cell: str, _: Context) -> str:
        if len(cell) > most:
            raise InputError(f"It has {len(cell):,} characters, and the most is {most:,}.")
        return " ".join(cell.split()) if line else cell

    required = field == "name"
    return Column(title, field, read, None, synonyms, "", required, verbatim=True)


def whole_column(
    title: str, field: str, most: int, synonyms: str = "", *, least: int = 0, after: str = ""
) -> Column:
    """`after` is a pattern for what may follow the number."""

    def read(cell: str, context: Context) -> int:
        return context.whole(re.sub(f"(?i)(?:{after})$", "", cell[:100]) or cell, least, most)

    return Column(title, field, read, None, synonyms, 0)


def gold_column(title: str, field: str, least: int, synonyms: str) -> Column:
    return whole_column(title, field, MAX_POINTS, synonyms, least=least, after=_GOLD)


def keywords(values: Iterable[S], others: Mapping[S, str]) -> dict[str, S]:
    """`others` gives further words for a value, with commas between."""
    return {
        word_key(word): value
        for value in values
        for word in (value.value, *others.get(value, "").split(","))
        if word
    }


def keyword_column(title: str, field: str, meanings: Mapping[str, S], synonyms: str = "") -> Column:
    return Column(title, field, lambda cell, _: keyword(cell, meanings), None, synonyms)


def _notation_column(
    title: str, parse: Parser, text_of: Callable[[Any, Vocabulary], str], synonyms: str = ""
) -> Column:
    """An entry at a time: notation is slow to read, and rows share many of their entries."""

    def read(cell: str, context: Context) -> tuple[object, ...]:
        vocabulary, known = context.library.vocabulary, context.notation.setdefault(parse, {})
        if len(cell) > MAX_NOTATION:
            return parse(cell, vocabulary)
        entries: list[object] = []
        for text in map(str.strip, cell.split(";")):
            if text not in known:
                known[text] = parse(text, vocabulary)
            entries += known[text]
        return tuple(entries)

    def write(record: object, library: Library) -> str:
        return text_of(getattr(record, title.lower()), library.vocabulary)

    return Column(title, title.lower(), read, write, synonyms, ())


EFFECTS = _notation_column("Effects", parse_effects, effects_text, "Effect, Modifiers")
ATTACKS = _notation_column("Attacks", parse_attacks, attacks_text, "Attack")
ABILITIES = _notation_column("Abilities", parse_abilities, abilities_text)


def keep_keys(old: object, changes: dict[str, Any]) -> None:
    """So that overrides and spent uses follow an attack or an ability that the row renames."""
    for field in ("attacks", "abilities"):
        if field in changes and (held := getattr(old, field)):
            changes[field] = with_keys_of(held, changes[field])
