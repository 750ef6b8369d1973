"""Finds a sheet's header, works out which kind of table it is, and matches its columns."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed
from fragments_desktop.exchange.tables.cells import (
    cleaned,
    match_key,
    quoted,
    says_nothing,
    unguarded,
    word_key,
)
from fragments_desktop.exchange.tables.columns import ABILITIES, Column, Context
from fragments_desktop.exchange.tables.entry_columns import (
    FEAT_ABILITIES,
    POOL,
    POOLS,
    PREREQUISITE,
    STRENGTH_COLUMNS,
)
from fragments_desktop.exchange.tables.kinds import (
    CREATURES,
    FEATS,
    GEAR,
    SKILL_FEATS,
    SPELL_EFFECTS,
    Kind,
    header_score,
    is_header,
)
from fragments_desktop.exchange.tables.reading import Source
from fragments_desktop.exchange.tables.worksheet import (
    TOP_ROWS,
    Worksheet,
    check_size,
    column_letters,
)
from fragments_desktop.rules.entries import Feat, SkillFeat
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Attribute

_SAMPLE = 200  # Of cells, to tell notation from prose.
# Headers that only one kind has.
_FEAT_SIGNS = re.compile(r"feat(name|type|list)?$|skillfeat(name)?$|.*req|ability$|pool$")
_GEAR_SIGNS = re.compile(r"(bulk|price|cost|item|itemname)(gold|gp)?$")


class Table(Struct, frozen=True):
    """A sheet, and how it is to be read."""

    sheet: Worksheet
    header: int  # The index of that row.
    kind: Kind | None = None  # None leaves the sheet out.
    columns: tuple[Column | None, ...] = ()  # For each header.
    remark: str = ""  # Why it is left out, or what was assumed.
    undecided: bool = False  # It is a table of ours, but the GM has to say which kind.
    prose: str = ""  # Why its Abilities column was not taken for notation.

    @property
    def headers(self) -> list[str]:
        """One for each column that holds anything, even if the header row stops short."""
        rows = self.sheet.rows[self.header :]
        headers = [cleaned(cell) for cell in rows[0]] if rows else []
        return headers + [""] * (max(map(len, rows), default=0) - len(headers))

    def cells(self, index: int) -> list[str]:
        """Those of a column that are not empty."""
        rows = self.sheet.rows[self.header + 1 :]
        return [row[index] for row in rows if index < len(row) and row[index].strip()]

    def values(self, column: Column) -> list[str]:
        return self.cells(self.columns.index(column)) if column in self.columns else []

    def read_as(self, kind: Kind | None) -> "Table":
        table = Table(self.sheet, self.header, kind, kind.match(self.headers) if kind else ())
        if FEAT_ABILITIES in table.columns and PREREQUISITE not in table.columns:
            # Notation has colons. With none, this is the column that goes with Ability req.
            cells = table.values(FEAT_ABILITIES)
            scored = any(column and column.field == "scores" for column in table.columns)
            if (cells or scored) and not any(":" in cell for cell in cells):
                return table.matched(table.columns.index(FEAT_ABILITIES), PREREQUISITE)
        return table

    def matched(self, index: int, column: Column | None) -> "Table":
        """A column of ours comes from one of theirs, so the one that had it lets go."""
        columns = [None if each is column else each for each in self.columns]
        columns[index] = column
        return replace(self, columns=tuple(columns))

    def hit_points(self) -> int | None:
        """Which column could be either current or max HP."""
        keys = map(word_key, self.headers if self.kind is CREATURES else ())
        return next((i for i, key in enumerate(keys) if key in ("hitpoints", "health")), None)

    def like(self, earlier: Sequence["Table"]) -> "Table":
        """With the choices made for this sheet before its file was read again, if they fit."""
        for table in earlier:
            if (table.sheet.title, table.headers) == (self.sheet.title, self.headers):
                return replace(table, sheet=self.sheet, header=self.header)
        return self

    def lacking(self) -> list[str]:
        wanted = self.kind.columns if self.kind else ()
        return [column.title for column in wanted if column.required and column not in self.columns]

    def faults(self) -> list[str]:
        """What keeps every row from being read."""
        if self.kind is None:
            return [self.remark] * self.undecided
        faults = []
        if lacking := self.lacking():
            columns = "columns" if lacking[1:] else "column"
            faults.append(f"A table of {self.kind.title} needs the {columns} {listed(lacking)}.")
        for column, count in Counter(filter(None, self.columns)).items():
            if count > 1:
                places = [column_letters(i) for i, c in enumerate(self.columns) if c is column]
                faults.append(f"Columns {listed(places)} each give {column.title}. Keep one.")
        return faults

    def passed_over(self) -> str:
        """Says so of prose, and of more than titles above the header: another table, perhaps."""
        above, said = self.sheet.rows[: self.header], []
        if self.kind and any(sum(bool(cell.strip()) for cell in row) > 2 for row in above):
            number = self.sheet.top + self.header + 1
            said.append(f"The header is row {number}, and what is above it is not read.")
        if self.prose and {ABILITIES, FEAT_ABILITIES}.isdisjoint(self.columns):
            said.append(self.prose)
        return " ".join(said)

    def unused(self) -> list[str]:
        return [
            quoted(header) if header else f"column {column_letters(index)} (no header)"
            for index, (header, column) in enumerate(zip(self.headers, self.columns, strict=False))
            if column is None and (header or self.cells(index))
        ]


def tables_of(source: Source, library: Library, kind: Kind | None = None) -> list[Table]:
    """One for each table of each sheet. `kind` is the GM's word on what to import."""
    stem = source.path.stem if source.path else ""
    sheets = [
        part for sheet in source.sheets if any(map(any, sheet.rows)) for part in _parts(sheet)
    ]
    check_size(sheets=len(sheets))
    for number, sheet in enumerate(sheets, 1):
        if not sheet.name and len(sheets) > 1:
            sheets[number - 1] = replace(sheet, part=number)
    tables = [_recognised(sheet, stem, library) for sheet in sheets]
    for table in tables:
        check_size(len(table.sheet.rows), 0, table.header + 1)
    if kind:
        tables = _only(tables, kind)
    tables = [_without_prose(table, library) for table in tables]
    if not any(table.kind and not table.lacking() for table in tables):
        return tables
    # Beside a good table, a sheet that lacks columns is the GM's notes or sums.
    return [
        Table(table.sheet, table.header, remark=table.faults()[0]) if table.lacking() else table
        for table in tables
    ]


def _without_prose(table: Table, library: Library) -> Table:
    """Many a table has an Abilities column in plain words. A typo in notation is not that."""
    column = next((c for c in table.columns if c in (ABILITIES, FEAT_ABILITIES)), None)
    if column is None:
        return table
    cells = dict.fromkeys(unguarded(cleaned(cell)) for cell in table.values(column)[:_SAMPLE])
    tried = [cell for cell in cells if not says_nothing(cell)]
    context, unread = Context(library), {}
    for cell in tried:
        try:
            column.read(cell, context)
        except InputError as error:
            unread[cell] = error
    if 2 * len(unread) <= len(tried) and all(":" in cell for cell in unread):
        return table
    cell, why = next(iter(unread.items()))
    prose = (
        f"Abilities is not read, as it has text that is not notation, like {quoted(cell)}. {why}"
    )
    return replace(table.matched(table.columns.index(column), None), prose=prose)


def _parts(sheet: Worksheet) -> Iterator[Worksheet]:
    """A new header starts a new table, and so does the same one under a title of its own."""
    rows, starts = sheet.rows, [0]
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    headers = [index for index, row in enumerate(rows) if is_header(row)]
    for last, index in pairwise(headers):
        start = index
        while start > last + 1 and filled[start - 1] < 2:
            start -= 1
        # Lone cells straight under the table are its own rows. Those after a gap are titles.
        gap = next((i for i in range(start, index) if not filled[i]), index)
        start = next(i for i in range(gap, index + 1) if filled[i])
        above, own = ([word_key(cell) for cell in rows[i]] for i in (last, index))
        same = all(a == b for a, b in zip_longest(above, own, fillvalue=""))
        # With no gap, two words could be data: the Item called Gold.
        sure = gap < index or header_score(rows[index]) > 2 or "name" in own
        if sure and any(filled[last + 1 : start]) and (start < index or not same):
            starts.append(start)
    for part, (start, end) in enumerate(pairwise([*starts, len(rows)]), 1):
        part *= len(starts) > 1
        yield replace(sheet, rows=rows[start:end], top=sheet.top + start, part=part)


def _only(tables: list[Table], kind: Kind) -> list[Table]:
    # An entry needs only a Name, so nothing else would stop creatures from becoming Feats.
    shown = [
        table
        for table in tables
        if not table.sheet.hidden and (kind is CREATURES or table.kind is not CREATURES)
    ]
    chosen = (
        [table for table in shown if table.kind is kind]
        or [table for table in shown if table.undecided]
        or [table for table in shown if table.kind and table.kind.columns is kind.columns]
        or sorted(shown, key=lambda table: len(table.read_as(kind).lacking()))[:1]
    )
    return [
        table.read_as(kind)
        if any(table is other for other in chosen)
        else Table(table.sheet, table.header, remark=_passed_over(table, kind))
        for table in tables
    ]


def _passed_over(table: Table, wanted: Kind) -> str:
    if table.kind is None:
        return table.remark
    return f"It is a table of {table.kind.title}, not of {wanted.title}."


def _recognised(sheet: Worksheet, file_stem: str, library: Library) -> Table:
    top = sheet.rows[:TOP_ROWS]
    header = max(range(len(top)), key=lambda i: (header_score(top[i]), sum(map(bool, top[i]))))
    table = Table(sheet, header)
    if sheet.hidden:
        return replace(table, remark="It is hidden.")
    titles = [cell for row in top[:header] for cell in row[:3]]
    names = (*titles, sheet.name) if sheet.part else (sheet.name, *titles)
    hint = next(filter(None, map(_named_kind, (*names, file_stem))), None)
    keys = [word_key(cell) for cell in table.headers]
    creatures = table.read_as(CREATURES)
    if sum(attribute not in creatures.lacking() for attribute in Attribute) > 1:
        return creatures
    signs = {
        kind: count
        for kind, sign in ((FEATS, _FEAT_SIGNS), (GEAR, _GEAR_SIGNS))
        if (count := sum(bool(sign.match(key) and kind.column(key)) for key in keys))
    }
    if not signs and any(SPELL_EFFECTS.column(key) in STRENGTH_COLUMNS for key in keys):
        return table.read_as(SPELL_EFFECTS)
    if len(signs) == 2 and signs[FEATS] == signs[GEAR] and not hint:
        return replace(table, remark="Its headers fit both Feats and Gear.", undecided=True)
    kind = max(signs, key=lambda k: (signs[k], k is hint)) if signs else None
    if kind is None and header_score(top[header]) > 1:
        kind = FEATS if "shortdescription" in keys and hint is not GEAR else hint
    if kind is None:
        return replace(table, remark=_not_ours(creatures))
    if kind.columns is FEATS.columns:
        return _pooled(table.read_as(FEATS), hint, library)
    return table.read_as(kind)


def _named_kind(name: str) -> Kind | None:
    for kind, pattern in (
        (SKILL_FEATS, r"skill[\W_]*feat|^skills?$"),
        (FEATS, r"feats?(?![a-z])"),
        (GEAR, r"gear|equipment|weapons|armou?r|items"),
    ):
        if re.search(pattern, name[:200].lower()):
            return kind
    return None


def _not_ours(creatures: Table) -> str:
    found = [quoted(header) for header in creatures.headers if header]
    return (
        f"Its headers ({listed(found, most=6)}) are not those of a Fragments table. "
        f"For creatures it lacks {listed(creatures.lacking())}. Feats need Name and a column "
        "such as Level Req or Feat Reqs, and gear needs Name and Bulk or Price."
    )


def _pooled(table: Table, hint: Kind | None, library: Library) -> Table:
    """Feats and Skill Feats have the same headers, so everything else has a say."""
    said = {POOLS.get(word_key(cell)) for cell in table.values(POOL)} - {None}
    if len(said) == 1:
        return replace(table, kind=FEATS if Feat.noun in said else SKILL_FEATS)
    if any(word_key(header).startswith("skillfeat") for header in table.headers):
        hint = SKILL_FEATS
    names = {match_key(cleaned(cell)) for cell in table.values(FEATS.columns[0])}
    entries = Context(library).entries
    in_feats, in_skill_feats = (names & entries.get(pool, {}).keys() for pool in (Feat, SkillFeat))
    feats, skill_feats = len(in_feats - in_skill_feats), len(in_skill_feats - in_feats)
    if hint is SKILL_FEATS:
        kind = SKILL_FEATS if skill_feats >= feats else None
    elif skill_feats > 3 * feats:
        # "Feats" may be short for Skill Feats, but it takes more than a stray name to say so.
        kind = SKILL_FEATS if hint is not FEATS or 2 * skill_feats >= len(names) else None
    else:
        kind = FEATS if feats >= 3 * skill_feats else None
    if kind is None:
        called = f"It is called {hint.title}, and of" if hint else "Of"
        remark = (
            f"It could be Feats or Skill Feats. {called} its names the Library has {feats:,} "
            f"among its Feats and {skill_feats:,} among its Skill Feats."
        )
        return Table(table.sheet, table.header, remark=remark, undecided=True)
    if kind is FEATS and hint is not FEATS and not feats:
        return replace(table, remark="Nothing says whether these are Feats or Skill Feats.")
    return replace(table, kind=kind)
