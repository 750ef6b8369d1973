"""Reads xlsx and ods workbooks.

calamine gives the cells. It has no word on errors, hidden rows or an ods file's merged cells, and
it lays a sheet out in full however far off its last cell is, so one pass over the XML comes first.
"""

import io
import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import IO
from xml.etree import ElementTree
from zipfile import ZipFile

from msgspec import Struct
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.tables.worksheet import (
    MAX_UNPACKED_BYTES,
    MEGABYTE,
    Worksheet,
    check_size,
)

Place = tuple[int, int]  # Row and column, from 0.

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# Of an error, a formula, a hidden row, or tags with a prefix.
_SIGNS = (b'"e"', b"'e'", b"<f>", b"<f ", b"<f/", b"hidden", b":c ", b":c>")
_FAR_CELL = re.compile(rb'<c[\s>](?!r="[AB]?[A-Z][1-4]?[0-9]{1,4}")')


class _Extras(Struct):
    errors: dict[Place, str] = {}  # calamine gives these cells as empty.
    merged: list[tuple[Place, Place]] = []
    hidden_rows: set[int] = set()


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            extras = _inspect(archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return list(_sheets(book, extras))
    except PasswordError as error:
        raise InputError("It is locked with a password. Save a copy without one.") from error
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # Damage shows as a dozen kinds of error from zipfile, zlib and the XML readers, and as a
    # Rust panic, which is not an Exception.
    except BaseException as error:
        raise InputError("It is damaged, or is not an xlsx or ods workbook.") from error


def _sheets(book: CalamineWorkbook, extras: dict[str, _Extras]) -> Iterator[Worksheet]:
    cell_count = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end is not None:
            height, width = sheet.end[0] + 1, sheet.end[1] + 1
            cell_count += height * width
            check_size(height, width, cells=cell_count)
            more, hidden = extras[about.name], about.visible != SheetVisibleEnum.Visible
            rows, hidden_rows = _cells(sheet, more), frozenset(more.hidden_rows)
            yield Worksheet(rows, about.name, hidden=hidden, hidden_rows=hidden_rows)


def _inspect(archive: ZipFile) -> dict[str, _Extras]:
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        raise InputError(
            f"It unpacks to {unpacked / MEGABYTE:,.0f} MB, and the limit is "
            f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Save the table in a workbook of its own."
        )
    if "content.xml" in archive.namelist():
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise PasswordError
        return dict(_ods_extras(archive.open("content.xml")))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet")
    check_size(sheets=len(sheets))
    return {
        sheet.get("name", ""): _xlsx_extras(archive.read(posixpath.join("/xl", targets[link])[1:]))
        for sheet in sheets
        for key, link in sheet.items()
        if key.endswith("}id") and link
    }


def _xlsx_extras(xml: bytes) -> _Extras:
    extras, height = _Extras(), 0
    # Most sheets have nothing to find, and searching them is many times faster than parsing.
    if b"<row " in xml and not (any(sign in xml for sign in _SIGNS) or _FAR_CELL.search(xml)):
        return extras
    for _, row in ElementTree.iterparse(io.BytesIO(xml)):
        if not row.tag.endswith("}row"):
            continue
        height, width = int(row.get("r", height + 1)), 0
        for cell in row:
            place = cell.get("r", "")
            letters = place.rstrip("0123456789")
            width = _column_number(letters) or width + 1
            if not len(cell):
                continue
            check_size(int(place[len(letters) :] or height), width)
            kind, formula = cell.get("t"), cell[0].tag.endswith("}f")
            if kind == "e" or (formula and kind != "str" and not cell.findtext("{*}v")):
                extras.errors[height - 1, width - 1] = cell.findtext("{*}v") or "#FORMULA!"
        if row.get("hidden") in ("1", "true"):
            extras.hidden_rows.add(height)
        row.clear()
    return extras


@lru_cache(maxsize=1000)
def _column_number(letters: str) -> int:
    return _column_number(letters[:-1]) * 26 + int(letters[-1], 36) - 9 if letters else 0


def _ods_extras(xml: IO[bytes]) -> Iterator[tuple[str, _Extras]]:
    """The format says "repeat this a million times", as every sheet does of its empty end."""
    extras, height, count = _Extras(), 0, 0
    for _, part in ElementTree.iterparse(xml):
        if part.tag == f"{_TABLE}table":
            check_size(sheets=(count := count + 1))
            yield part.get(f"{_TABLE}name", ""), extras
            extras, height = _Extras(), 0
        elif part.tag == f"{_TABLE}table-row":
            top, width = height, 0
            height += int(part.get(f"{_TABLE}number-rows-repeated", 1))
            for cell in part:
                left = width
                width += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
                types = [value for key, value in cell.items() if key.endswith("}value-type")]
                if types:
                    check_size(height, width)
                    if part.get(f"{_TABLE}visibility", "visible") != "visible":
                        extras.hidden_rows.update(range(top + 1, height + 1))
                if "error" in types or (
                    f"{_TABLE}formula" in cell.attrib and not (types or len(cell))
                ):
                    extras.errors[top, left] = cell.findtext("{*}p") or "#FORMULA!"
                if span := cell.get(f"{_TABLE}number-rows-spanned"):
                    extras.merged.append(((top, left), (top + int(span) - 1, left)))
            part.clear()


def _cells(sheet: CalamineSheet, extras: _Extras) -> list[list[str]]:
    rows = [
        [cell if isinstance(cell, str) else _text(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    for (row, column), shown in extras.errors.items():
        if row < len(rows) and column < len(rows[row]):
            rows[row][column] = shown
    # A cell merged downwards speaks for each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or extras.merged:
        if top < len(rows) and left < len(rows[top]):
            for cells in rows[top + 1 : bottom + 1]:
                cells[left] = rows[top][left]
    return rows


def _text(cell: object) -> str:
    # Spreadsheets show 15 digits, which hides the noise of binary fractions.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
