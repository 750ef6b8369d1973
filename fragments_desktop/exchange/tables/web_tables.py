"""Reads the tables in a web page, or in the piece of one that a browser copies."""

import re
from html.parser import HTMLParser

from fragments_desktop.exchange.tables.worksheet import (
    MAX_COLUMNS,
    MAX_ROWS,
    Worksheet,
    check_cell_count,
    check_sheet_count,
    check_size,
)

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_BREAKS = ("br", "p", "div", "li", "tr")
_UNSEEN = ("script", "style", "svg", "title")


def read_html(html: str) -> list[Worksheet]:
    """A sheet for each table, named after its caption or the heading above it."""
    parser = _Tables()
    try:
        parser.feed(html)
        parser.close()
    except AssertionError:  # How html.parser gives up on a broken declaration.
        return []
    parser.end_table()
    return parser.sheets


class _Tables(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sheets: list[Worksheet] = []
        self._rows: list[list[str]] = []
        self._heading: list[str] = []
        self._text: list[str] | None = None  # Where words go: a cell or the heading.
        self._span: tuple[int, int] | None = None  # Of the open cell: columns, rows.
        self._hanging: dict[int, tuple[int, str]] = {}  # By column: its last row, its text.
        self._nested = 0  # A table in a cell is that cell's text.
        self._unseen = False
        self._cell_count = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen = True
        elif tag == "table" and self._span:
            self._nested += 1
        elif tag == "tr" and not self._nested:
            self._end_row()
            self._rows.append([])
        elif tag in ("td", "th") and not self._nested:
            self._end_cell()
            self._rows = self._rows or [[]]  # A selection can start inside a row.
            self._fill_from_above()
            given = dict(attrs)
            self._span = (_count(given.get("colspan")), _count(given.get("rowspan")))
            self._text = []
        elif tag in _HEADINGS and not self._span:
            self._text = self._heading = []
        elif self._text is not None and tag in (*_BREAKS, "td"):
            self._text.append("\n" if tag in _BREAKS else " ")

    def handle_endtag(self, tag: str) -> None:
        if tag in _UNSEEN:
            self._unseen = False
        elif self._nested:
            self._nested -= tag == "table"
        elif tag in ("td", "th"):
            self._end_cell()
        elif tag == "table":
            self.end_table()
        elif tag in _HEADINGS and not self._span:
            self._text = None

    def handle_data(self, data: str) -> None:
        if self._text is not None and not self._unseen:
            self._text.append(re.sub(r"\s+", " ", data))

    def end_table(self) -> None:
        self._end_row()
        if self._rows:
            self.sheets.append(Worksheet(self._rows, " ".join("".join(self._heading).split())[:60]))
            check_sheet_count(len(self.sheets))
        self._rows, self._heading, self._hanging = [], [], {}

    def _end_row(self) -> None:
        self._end_cell()
        if self._rows:
            self._fill_from_above()
            self._cell_count += len(self._rows[-1])
            check_cell_count(self._cell_count)

    def _end_cell(self) -> None:
        if not self._span:
            return
        (columns, rows), row = self._span, self._rows[-1]
        text = re.sub(r" *\n[ \n]*", "\n", "".join(self._text or ())).strip()
        if rows > 1:
            self._hanging[len(row)] = (len(self._rows) + rows - 1, text)
        # A cell across the table, below its header, heads a section and is nobody's name.
        banner = not row and columns > 1 and len(self._rows) > 1 and columns >= len(self._rows[-2])
        row += ["" if banner else text, *[""] * (min(columns, MAX_COLUMNS - len(row)) - 1)]
        check_size(len(self._rows), len(row))
        self._span = self._text = None

    def _fill_from_above(self) -> None:
        row = self._rows[-1]
        while (above := self._hanging.get(len(row))) and above[0] >= len(self._rows):
            row.append(above[1])


def _count(span: str | None) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", span or "")
    return min(max(int(digits[1]), 1), MAX_ROWS) if digits else 1
