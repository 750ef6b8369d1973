"""Reads text whose cells are separated by commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.tables.kinds import header_score
from fragments_desktop.exchange.tables.worksheet import (
    MAX_COLUMNS,
    MAX_FILE_BYTES,
    TOP_ROWS,
    Worksheet,
    check_size,
)

_SEPARATORS = "\t,;|"

csv.field_size_limit(MAX_FILE_BYTES)


def read_separated(text: str, separator: str) -> Worksheet:
    text = text.replace("\0", "").lstrip("\ufeff")
    # Excel obeys this line and does not show it.
    if told := re.match(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        text = text[told.end() :]
    separator = told[1] if told and told[1] in _SEPARATORS else separator
    rows: list[list[str]] = []
    blanks = 0
    for row in _rows(text, separator):
        if not "".join(row).strip():
            blanks += 1
            continue
        while len(row) > MAX_COLUMNS and not row[-1]:
            row.pop()
        check_size(len(rows) + blanks + 1, len(row))
        rows += [*([] for _ in range(blanks)), row]
        blanks = 0
    return Worksheet(rows, separator=separator)


def likeliest_separator(text: str) -> tuple[str, int]:
    """By the best header, and its score. Counting would not do: notation is full of ; and ,"""

    def merit(separator: str) -> tuple[int, int]:
        top: list[list[str]] = []
        with suppress(InputError):
            top += islice(_rows(text[:100_000], separator), TOP_ROWS)
        return max(map(header_score, top), default=0), sum(len(row) > 1 for row in top)

    best = max(_SEPARATORS, key=merit)
    return best, merit(best)[0]


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    """Strictly, or one stray quote would swallow the rows after it unnoticed."""
    source = io.StringIO(text, newline="")
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    while True:
        number += 1
        start = source.tell()
        try:
            yield next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            source.seek(start)
            line = source.readline().rstrip("\r\n")
            if separator in "\t|":  # Browsers and Markdown do not quote.
                yield line.split(separator)
            elif line.count('"') % 2 == 0:
                yield next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            else:
                raise InputError(
                    f'Row {number:,} opens a quotation mark (") and does not close it.'
                ) from error
