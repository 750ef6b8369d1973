"""Reads a file or a paste into sheets. What it is shows in its bytes, more than its name."""

import re
from pathlib import Path

from msgspec import Struct

from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.decoding import decode
from fragments_desktop.exchange.tables.kinds import header_score
from fragments_desktop.exchange.tables.separated import likeliest_separator, read_separated
from fragments_desktop.exchange.tables.web_tables import read_html
from fragments_desktop.exchange.tables.worksheet import (
    MAX_FILE_BYTES,
    MEGABYTE,
    TOP_ROWS,
    Worksheet,
)
from fragments_desktop.markup.source import MARKDOWN
from fragments_desktop.storage.json_records import no_collections, read_limited

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_TABLE_SIGN = re.compile(r"-:? *\| *:?-|<table", re.IGNORECASE)


class Source(Struct, frozen=True):
    sheets: list[Worksheet]
    path: Path | None = None  # None for a paste.
    encoding: str = ""  # What it was read as, if it is text that does not say.


def read_file(path: Path, encoding: str = "") -> Source:
    """Raises `InputError`, naming the file and the cause."""
    try:
        data = read_limited(path, MAX_FILE_BYTES)
        with no_collections():
            sheets, encoding = _read_bytes(data, encoding, path.suffix.lower() in MARKDOWN)
    except InputError as error:
        raise InputError(f"Cannot import {path.name}. {error}") from error
    return Source(sheets, path, encoding)


def read_paste(html: str, text: str) -> Source:
    """A clipboard offers both. HTML keeps the cells apart even where they hold line breaks."""
    try:
        # A spreadsheet's HTML is many times the size of its text.
        sheets = read_html(html) if len(html) <= MAX_FILE_BYTES // 4 or not text else []
        if not any(map(has_header, sheets)):
            sheets = _read_text(text) if text.strip() else sheets
    except InputError as error:
        raise InputError(f"Cannot paste that table. {error}") from error
    return Source([sheet for sheet in sheets if _is_table(sheet)])


def _is_table(sheet: Worksheet) -> bool:
    """Prose has commas too."""
    if sheet.separator in ("", "\t"):
        return any(sum(map(bool, row)) > 1 for row in sheet.rows[:TOP_ROWS])
    return has_header(sheet)


def has_header(sheet: Worksheet) -> bool:
    return any(header_score(row) > 1 for row in sheet.rows[:TOP_ROWS])


def _read_bytes(data: bytes, encoding: str, markdown: bool) -> tuple[list[Worksheet], str]:
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            "It is an old .xls workbook, or is locked with a password. Save it as plain xlsx."
        )
    if data.startswith(b"%PDF"):
        raise InputError("It is a PDF. Copy the table into a spreadsheet and import that.")
    if data.startswith(_ZIP):
        from fragments_desktop.exchange.tables.workbooks import read_workbook

        sheets, encoding = read_workbook(data), ""
    else:
        text, encoding = decode(data, encoding)
        sheets = _read_text(text.lstrip("\ufeff"), markdown)
    if not any(any(row) for sheet in sheets for row in sheet.rows):
        raise InputError("It is empty.")
    return sheets, encoding


def _read_text(text: str, markdown: bool = False) -> list[Worksheet]:
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"It is larger than {MAX_FILE_BYTES // MEGABYTE} MB. Import it in parts.")
    if re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        raise InputError("It is JSON, not a table. Campaigns and share files open in the window.")
    if not markdown and re.match(r"\s*<", text) and (sheets := read_html(text)):
        return sheets
    separator, score = likeliest_separator(text)
    # A note within a CSV file may hold Markdown, so a header between commas has the first word.
    if markdown or ((separator == "|" or score < 2) and _TABLE_SIGN.search(text)):
        from fragments_desktop.exchange.tables.markdown_tables import read_markdown

        if any(map(has_header, sheets := read_markdown(text))):
            return sheets
    return [read_separated(text, separator)]
