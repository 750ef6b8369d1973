"""The kinds of table, and which header means which column."""

import re
from collections.abc import Sequence
from functools import lru_cache

from fragments_desktop.exchange.tables.cells import word_key
from fragments_desktop.exchange.tables.columns import Column
from fragments_desktop.exchange.tables.creature_columns import CREATURE_COLUMNS
from fragments_desktop.exchange.tables.entry_columns import (
    FEAT_COLUMNS,
    GEAR_COLUMNS,
    SPELL_EFFECT_COLUMNS,
    Tabled,
)
from fragments_desktop.exchange.tables.worksheet import MAX_COLUMNS
from fragments_desktop.rules.entries import Feat, Gear, SkillFeat, SpellEffect


class Kind:
    def __init__(
        self, key: str, columns: tuple[Column, ...], entry: type[Tabled] | None = None
    ) -> None:
        self.key = key  # As `--as` takes it.
        self.columns = columns
        self.entry = entry
        self.title = entry.plural if entry else "Creatures"
        self._by_header = {
            word_key(header): column
            for column in columns
            for header in (column.title, *column.synonyms.split(","))
            if header
        }

    def column(self, header: str) -> Column | None:
        whole, bare = _keys(header[:100])
        return self._by_header.get(whole) or self._by_header.get(bare)

    def match(self, headers: Sequence[str]) -> tuple[Column | None, ...]:
        """A column's own title beats a synonym, as with both Notes and Description."""
        found = [self.column(header) for header in headers]
        exact = [
            column is not None and word_key(header) == word_key(column.title)
            for header, column in zip(headers, found, strict=True)
        ]
        taken = {column for column, sure in zip(found, exact, strict=True) if sure}
        return tuple(
            column if sure or column not in taken else None
            for column, sure in zip(found, exact, strict=True)
        )


@lru_cache(maxsize=1000)  # Each kind asks about the same cells.
def _keys(header: str) -> tuple[str, str]:
    """What is in brackets is a unit or a reminder, as in "Price (Gold)", unless it is "max"."""
    bare = re.sub(r"(?i)[(\[](?!max|mod|gm|dm)[^)\]]*[)\]]", "", header)
    return word_key(header), word_key(bare)


CREATURES = Kind("creatures", CREATURE_COLUMNS)
FEATS = Kind("feats", FEAT_COLUMNS, Feat)
SKILL_FEATS = Kind("skill-feats", FEAT_COLUMNS, SkillFeat)
GEAR = Kind("gear", GEAR_COLUMNS, Gear)
SPELL_EFFECTS = Kind("spell-effects", SPELL_EFFECT_COLUMNS, SpellEffect)
KINDS = {kind.key: kind for kind in (CREATURES, FEATS, SKILL_FEATS, GEAR, SPELL_EFFECTS)}
_NAMES = {
    word_key(header)
    for kind in KINDS.values()
    for header in ("Name", *kind.columns[0].synonyms.split(","))
}


def is_header(row: Sequence[str]) -> bool:
    """Whether a row among data is a header: it names a Name column, and mostly columns."""
    if any(map(str.isdigit, row)) or not any(word_key(cell[:100]) in _NAMES for cell in row):
        return False
    return header_score(row) > max(1, sum(bool(cell.strip()) for cell in row) / 3)


def header_score(row: Sequence[str]) -> int:
    """How many different columns of one kind the row names."""
    cells = [cell for cell in row[:MAX_COLUMNS] if cell]
    kinds = (CREATURES, FEATS, GEAR, SPELL_EFFECTS)
    return max(len(set(map(kind.column, cells)) - {None}) for kind in kinds)
