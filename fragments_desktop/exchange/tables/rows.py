"""Reads a table's rows into values, and says what is wrong with each cell that cannot be read."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache
from itertools import takewhile
from statistics import mode
from typing import Any

from msgspec import UNSET, Struct

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed
from fragments_desktop.exchange.tables.cells import (
    cleaned,
    quoted,
    refuse_error,
    says_nothing,
    unguarded,
    word_key,
)
from fragments_desktop.exchange.tables.columns import Column, Context
from fragments_desktop.exchange.tables.entry_columns import Tabled
from fragments_desktop.exchange.tables.layout import Table
from fragments_desktop.rules.creature import Creature

_Reading = tuple[object, str, tuple[str, ...]]  # A cell's value, its problem, and remarks.

_SUM = re.compile(r"(?:grand |sub-?)?(?:totals?|sum|average):?", re.IGNORECASE)
_FIGURES = re.compile(r"[-\d\s.,]*")
_DECORATION = re.compile(r"[-:=–—\s]*|```\w*")


class Outcome(StrEnum):
    NEW = "New"
    UPDATE = "Update"
    SAME = "No change"
    PROBLEM = "Problem"
    SKIPPED = "Left out"


class Finding(Struct, frozen=True):
    column: str  # Its header. Empty if it is about the whole row.
    text: str

    def __str__(self) -> str:
        return f"{self.column}: {self.text}" if self.column else self.text


class Change(Struct, frozen=True):
    column: str
    old: str
    new: str

    def __str__(self) -> str:
        # Of a long text, the part where it changes.
        equal = takewhile(bool, map(str.__eq__, self.old, self.new))
        same = max(sum(equal) - 100, 0)
        texts = ("…" * bool(same) + text[same:] for text in (self.old, self.new))
        old, new = (quoted(text, 200) if text else "nothing" for text in texts)
        return f"{self.column}: {old} becomes {new}"


class Row(Struct):
    """What one row comes to. Planning fills it in."""

    sheet: str
    number: int  # As the spreadsheet shows it.
    cells: dict[Column, str]  # A short row lacks some.
    name: str = ""
    outcome: Outcome = Outcome.NEW
    problems: tuple[Finding, ...] = ()  # They keep it from being imported.
    remarks: tuple[Finding, ...] = ()
    changes: tuple[Change, ...] = ()
    old: Creature | Tabled | None = None
    new: Creature | Tabled | None = None

    @property
    def id(self) -> str:
        """For list models. Two of a page's tables may have one name, and so one place twice."""
        return str(id(self))

    def refuse(self, column: str, text: str) -> None:
        self.problems += (Finding(column, text),)
        self.outcome, self.new = Outcome.PROBLEM, None

    def remark(self, column: str, text: str) -> None:
        self.remarks += (Finding(column, text),)


class RowReader:
    def __init__(self, table: Table, context: Context) -> None:
        self.table = table
        self.context = context
        self._places = {column: index for index, column in enumerate(table.columns) if column}
        headers = table.headers
        self._headers = {c: headers[index] or c.title for c, index in self._places.items()}
        # Cells repeat a great deal.
        self._cell = cache(self._read_cell)

    def header(self, field: str) -> str:
        return next((text for column, text in self._headers.items() if column.field == field), "")

    def rows(self) -> Iterator[Row]:
        """Leaves out what is plainly not data: empty rows, rules, and the header said again."""
        table, sheet = self.table, self.table.sheet
        header = sheet.rows[table.header]
        usual = mode(map(len, sheet.rows[table.header :]))
        name_column = next(column for column in self._places if column.field == "name")
        name_header = self._headers[name_column].casefold()
        for number, raw in enumerate(sheet.rows[table.header + 1 :], sheet.top + table.header + 2):
            whole = "".join(raw)
            plain = whole.isascii() and whole.isprintable() and "'" not in whole
            if _DECORATION.fullmatch(whole if plain else cleaned(whole)):
                continue
            tidy = [cell.strip() if plain else unguarded(cleaned(cell)) for cell in raw]
            cells = {column: tidy[at] for column, at in self._places.items() if at < len(tidy)}
            name = " ".join(cells.get(name_column, "").split())
            if name.casefold() == name_header and _keys(raw) == _keys(header):
                continue
            row = Row(sheet.title, number, cells, name)
            others = (cell for column, cell in cells.items() if column is not name_column)
            if _SUM.fullmatch(name) and _FIGURES.fullmatch("".join(others)):
                row.outcome = Outcome.SKIPPED
                row.remark("", "It is a row of totals, and is left out.")
            elif not any(cells.values()):
                row.outcome = Outcome.SKIPPED
                row.remark("", "It has nothing in the columns that are used, and is left out.")
            elif sheet.separator and "".join(raw[len(header) :]).strip():
                row.refuse(
                    "",
                    f"It has {len(raw)} cells and the header has {len(header)}. Give each column "
                    "a header, and put quotes around text that holds the separator.",
                )
            elif sheet.separator and len(raw) > max(len(header), usual):
                row.remark("", "It has more cells than other rows. Check that none has slipped.")
            if number in sheet.hidden_rows and row.outcome is not Outcome.SKIPPED:
                row.remark("", "It is hidden in the sheet, and is read like any other row.")
            yield row

    def value(self, row: Row, column: Column) -> Any:
        """What one cell says, or None."""
        return (self._cell(column, row.cells[column])[0] or None) if column in row.cells else None

    def values(self, row: Row) -> dict[str, Any]:
        """By field. A cell that says what `row.old` already has is left out."""
        values = {}
        lacking = [column for column in self._places if column not in row.cells]
        if lacking and row.old:
            headers = listed([self._headers[column] for column in lacking], most=4)
            row.remark("", f"It stops short of {headers}, so nothing changes there.")
        cells = row.cells if row.old else row.cells | dict.fromkeys(lacking, "")
        for column, cell in cells.items():
            if row.old and cell and self._written(column, row.old) == cell:
                continue
            value, problem, remarks = self._cell(column, cell)
            if problem:
                row.refuse(self._headers[column], problem)
            elif value is not UNSET:
                values[column.field] = value
            for remark in remarks:
                row.remark(self._headers[column], remark)
        return values

    def changes(self, row: Row) -> tuple[Change, ...]:
        """In every column of the kind: a row may change more than the table has columns for."""
        texts = (
            (c.title, self._written(c, row.old), self._written(c, row.new))
            for c in (self.table.kind.columns if self.table.kind else ())
            if getattr(row.old, c.field, 0) != getattr(row.new, c.field, 1)
        )
        return tuple(Change(title, old, new) for title, old, new in texts if old != new)

    def _written(self, column: Column, record: object) -> str:
        return cleaned(str(column.write(record, self.context.library)))

    def _read_cell(self, column: Column, cell: str) -> _Reading:
        self.context.remarks = []
        if not cell and column.required:
            return UNSET, "It is empty, and every row needs one.", ()
        if not cell or (says_nothing(cell) and not column.verbatim and not column.required):
            return column.blank, "", ()
        try:
            refuse_error(cell)
            return column.read(cell, self.context), "", tuple(self.context.remarks)
        except InputError as error:
            return UNSET, str(error), ()


def _keys(cells: list[str]) -> list[str]:
    return list(filter(None, map(word_key, cells)))
