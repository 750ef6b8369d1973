"""Reads a file or a paste into sheets. What it is shows in its bytes, whatever it is called."""

import re
from pathlib import Path

from msgspec import Struct

from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.tables.decoding import decode
from fragments_desktop.exchange.tables.kinds import header_score
from fragments_desktop.exchange.tables.separated import read_separated
from fragments_desktop.exchange.tables.web_tables import read_html
from fragments_desktop.exchange.tables.worksheet import (
    MAX_FILE_BYTES,
    MEGABYTE,
    TOP_ROWS,
    Worksheet,
)

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_TOO_LARGE = f"It is larger than {MAX_FILE_BYTES // MEGABYTE} MB. Import it in parts."


class Source(Struct, frozen=True):
    sheets: list[Worksheet]
    path: Path | None = None  # None for a paste.
    code_page: str = ""  # What text that is not Unicode was read as.


def read_file(path: Path, code_page: str = "") -> Source:
    """Raises `InputError`, naming the file and the cause."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
        sheets, code_page = _read_bytes(data, code_page)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"Cannot import {path.name}. {error}") from error
    return Source(sheets, path, code_page)


def read_paste(html: str, text: str) -> Source:
    """A clipboard offers both. HTML keeps the cells apart even where they hold line breaks."""
    try:
        # A spreadsheet's HTML is many times the size of its text.
        sheets = read_html(html) if len(html) <= MAX_FILE_BYTES // 4 or not text else []
        if not any(header_score(row) > 1 for sheet in sheets for row in sheet.rows[:TOP_ROWS]):
            sheets = _read_text(text) if text.strip() else sheets
    except InputError as error:
        raise InputError(f"Cannot paste that table. {error}") from error
    return Source([sheet for sheet in sheets if _is_table(sheet)])


def _is_table(sheet: Worksheet) -> bool:
    """Prose has commas too."""
    top = sheet.rows[:TOP_ROWS]
    if sheet.separator in ("", "\t"):
        return any(sum(map(bool, row)) > 1 for row in top)
    return any(header_score(row) > 1 for row in top)


def _read_bytes(data: bytes, code_page: str) -> tuple[list[Worksheet], str]:
    if len(data) > MAX_FILE_BYTES:
        raise InputError(_TOO_LARGE)
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            "It is an old .xls workbook, or is locked with a password. Save it as plain xlsx."
        )
    if data.startswith(b"%PDF"):
        raise InputError("It is a PDF. Copy the table into a spreadsheet and import that.")
    if data.startswith(_ZIP):
        from fragments_desktop.exchange.tables.workbooks import read_workbook

        sheets, code_page = read_workbook(data), ""
    else:
        text, code_page = decode(data, code_page)
        sheets = _read_text(text)
    if not any(any(row) for sheet in sheets for row in sheet.rows):
        raise InputError("It is empty.")
    return sheets, code_page


def _read_text(text: str) -> list[Worksheet]:
    if len(text) > MAX_FILE_BYTES:
        raise InputError(_TOO_LARGE)
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        raise InputError("It is JSON, not a table. Campaigns and share files open in the window.")
    if re.match(r"\s*<", text) and (sheets := read_html(text)):
        return sheets
    return [read_separated(text)]
