"""Reads xlsx and ods workbooks."""

import html
import io
import posixpath
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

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
    check_cell_count,
    check_sheet_count,
    check_size,
)

# By row and column: cells that calamine gives as empty though the spreadsheet shows something.
Faults = dict[tuple[int, int], str]

_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,9})["'][^<>]*(?<!/)>""")
# A place from column CA or row 50,000 on. Few sheets have one, and this search is far quicker.
_FAR_PLACE = re.compile(rb"""r=["'](?i:[C-Z][A-Z]|[A-Z]{3}|[A-Z]++(?:[5-9]|\d\d)\d{4})""")
_ERROR_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^<>]* t="e"[^<>]*>(?:<f[^<]*(?:</f>)?)?<v>([^<]*)')
_UNWORKED_CELL = re.compile(
    rb'<c r="([A-Z]+)(\d+)"(?![^<>]*t="str")[^<>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell")
_ODS_ERROR = re.compile(rb'calcext:value-type="error"[^<>]*>\s*<text:p>([^<]*)')


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            faults = _inspect(archive)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            return list(_sheets(book, faults))
    except PasswordError as error:
        raise InputError("It is locked with a password. Save a copy without one.") from error
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # Damage shows as a dozen kinds of error from zipfile, zlib and the XML readers, and as a
    # Rust panic, which is not an Exception.
    except BaseException as error:
        raise InputError("It is damaged, or is not an xlsx or ods workbook.") from error


def _sheets(book: CalamineWorkbook, faults: dict[str, Faults]) -> Iterator[Worksheet]:
    cell_count = 0
    for about in book.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end is not None:
            height, width = sheet.end[0] + 1, sheet.end[1] + 1
            check_size(height, width)
            check_cell_count(cell_count := cell_count + height * width)
            rows = _cells(sheet, faults.get(about.name, {}))
            yield Worksheet(rows, about.name, hidden=about.visible != SheetVisibleEnum.Visible)


def _inspect(archive: ZipFile) -> dict[str, Faults]:
    """calamine lays a sheet out in full, so one far-off cell must be refused before it starts."""
    unpacked = sum(member.file_size for member in archive.infolist())
    if unpacked > MAX_UNPACKED_BYTES:
        raise InputError(
            f"It unpacks to {unpacked / MEGABYTE:,.0f} MB, and the limit is "
            f"{MAX_UNPACKED_BYTES // MEGABYTE} MB. Save the table in a workbook of its own."
        )
    if "content.xml" in archive.namelist():
        if b"encryption-data" in archive.read("META-INF/manifest.xml"):
            raise PasswordError
        tables = re.split(rb"<table:table\s", archive.read("content.xml"))[1:]
        check_sheet_count(len(tables))
        return {_ods_name(table): _ods_faults(table) for table in tables}
    parts = _xlsx_parts(archive)
    check_sheet_count(len(parts))
    return {name: _xlsx_faults(archive.read(part)) for name, part in parts.items()}


def _xlsx_parts(archive: ZipFile) -> dict[str, str]:
    """Where in the archive each sheet is, by its name."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    return {
        sheet.get("name", ""): posixpath.join("/xl", targets[value]).lstrip("/")
        for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id") and value
    }


def _xlsx_faults(xml: bytes) -> Faults:
    if _FAR_PLACE.search(xml) and (cells := _FILLED_CELL.findall(xml)):
        columns = {letters for letters, _ in cells}
        check_size(max(int(row) for _, row in cells), max(map(_column_index, columns)) + 1)
    found = _ERROR_CELL.findall(xml) if b't="e"' in xml else []
    if b"</f>" in xml:
        found += [(*place, b"#FORMULA!") for place in _UNWORKED_CELL.findall(xml)]
    return {
        (int(row) - 1, _column_index(letters)): shown.decode(errors="replace")
        for letters, row, shown in found
    }


def _column_index(letters: bytes) -> int:
    number = 0
    for letter in letters[:4].upper():
        number = number * 26 + letter - ord("A") + 1
    return number - 1


def _ods_name(table: bytes) -> str:
    name = re.search(rb'table:name="([^"]*)', table[:2000])
    return html.unescape(name[1].decode(errors="replace")) if name else ""


def _ods_faults(table: bytes) -> Faults:
    """The format says "repeat this a million times", as every sheet does of its empty end."""

    def repeats(xml: bytes, what: bytes) -> int:
        return sum(int(n) - 1 for n in re.findall(what + rb"""-repeated=["'](\d{1,18})""", xml))

    def width(row: bytes, within_tag: int) -> int:
        filled = row[: row.find(b">", within_tag)]
        return len(_ODS_CELL.findall(filled)) + repeats(filled, b"columns")

    faults, height = {}, 0
    for row in re.split(rb"<table:table-row[\s>]", table)[1:]:
        height += 1 + repeats(row[:400], b"rows")
        if (last := row.rfind(b"value-type")) >= 0:
            check_size(height, width(row, last))
            for error in _ODS_ERROR.finditer(row):
                faults[height - 1, width(row, error.start()) - 1] = error[1].decode(
                    errors="replace"
                )
    return faults


def _cells(sheet: CalamineSheet, faults: Faults) -> list[list[str]]:
    rows = [
        [cell if isinstance(cell, str) else _text(cell) for cell in row]
        for row in sheet.to_python(skip_empty_area=False)
    ]
    for (row, column), shown in faults.items():
        if row < len(rows) and column < len(rows[row]):
            rows[row][column] = shown
    # A cell merged downwards speaks for each of its rows.
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for cells in rows[top + 1 : bottom + 1]:
                cells[left] = rows[top][left]
    return rows


def _text(cell: object) -> str:
    # Spreadsheets show 15 digits, which hides the noise of binary fractions.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)
