"""Reads the tables in a web page, or in the piece of one that a browser copies."""

import re
from html.parser import HTMLParser

from fragments_desktop.exchange.tables.worksheet import MAX_COLUMNS, MAX_ROWS, Worksheet, check_size

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_PARAGRAPHS = (*_HEADINGS, "p", "blockquote", "pre", "hr", "section", "article", "figure")
_LINES = ("div", "li", "ul", "ol", "dt", "dd", "tr", "table", "summary", "details")
# Marks for the edges of blocks, which meet and merge. Text itself never holds them.
_EDGES = dict.fromkeys(_PARAGRAPHS, "\f") | dict.fromkeys(_LINES, "\v") | {"td": " ", "th": " "}
_UNSEEN = ("script", "style", "svg", "title", "template", "comment")
_GRID = ("tr", "td", "th")
_EMPTY = ("br", "hr", "img", "input", "col", "meta", "link", "wbr")
_HIDDEN = re.compile(r"display: *none|visibility: *hidden", re.IGNORECASE)
# The marks that Excel and wikis leave where a comment or a footnote belongs.
_NOTE_MARK = re.compile(r"msocom|\breference\b|footnote-ref")


def visible_text(html: str) -> str:
    return "".join(cell for sheet in read_html(f"<td>{html}") for cell in sheet.rows[0])


def read_html(html: str, heading: str = "") -> list[Worksheet]:
    """A sheet for each table, named after its caption or the heading above it."""
    parser = _Tables(heading)
    try:
        parser.feed(html)
        parser.close()
    except AssertionError:  # How html.parser gives up on a broken declaration.
        return []
    parser.end_table()
    return parser.sheets


class _Tables(HTMLParser):
    def __init__(self, heading: str) -> None:
        super().__init__()
        self.sheets: list[Worksheet] = []
        self._rows: list[list[str]] = []
        self._heading = [heading]
        self._text: list[str] | None = None  # Where words go: a cell or the heading.
        self._span: tuple[int, int] | None = None  # Of the open cell: columns, rows.
        self._hanging: dict[int, tuple[int, str]] = {}  # By column: its last row, its text.
        self._nested = 0  # A table in a cell is that cell's text.
        self._unseen: list[str] = []  # An element that is not shown, and some open within it.
        self._as_typed = ""  # The element whose line breaks are kept.
        self._hidden_rows: set[int] = set()
        self._cell_count = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._stays_unseen(tag):
            self._unseen += [tag] * (tag in (self._unseen[0], "table"))
            return
        given = {key: value or "" for key, value in attrs}
        hidden = "hidden" in given or bool(_HIDDEN.search(given.get("style", "")))
        if tag == "pre" or re.search(r"white-space: *pre", given.get("style", "")):
            self._as_typed = self._as_typed or tag
        aside = self._span and tag not in (*_GRID, *_EMPTY)
        if tag in _UNSEEN or (aside and (hidden or _NOTE_MARK.search(given.get("class", "")))):
            self._unseen = [tag]
        elif tag == "table" and self._span:
            self._nested += 1
        elif tag == "tr" and not self._nested:
            self._end_row()
            self._rows.append([])
            self._hidden_rows.update([len(self._rows)] * hidden)
        elif tag in ("td", "th") and not self._nested:
            self._end_cell()
            self._rows = self._rows or [[]]  # A selection can start inside a row.
            self._fill_from_above()
            self._span = (_count(given.get("colspan")), _count(given.get("rowspan")))
            self._text = []
        elif tag in _HEADINGS and not self._span:
            self._text = self._heading = []
        elif self._text is not None:
            self._text.append("\n" if tag == "br" else _EDGES.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        if tag == self._as_typed:
            self._as_typed = ""
        if self._stays_unseen("tr" if tag == "table" else tag):
            del self._unseen[len(self._unseen) - (tag == self._unseen[-1]) :]
            return
        if self._text is not None:
            self._text.append(_EDGES.get(tag, ""))
        if self._nested:
            self._nested -= tag == "table"
        elif tag in ("td", "th"):
            self._end_cell()
        elif tag == "table":
            self.end_table()
        elif tag in _HEADINGS and not self._span:
            self._text = None

    def handle_data(self, data: str) -> None:
        if self._text is not None and not self._unseen:
            self._text.append(re.sub(r"[^\S\n]+" if self._as_typed else r"\s+", " ", data))

    def end_table(self) -> None:
        self._end_row()
        if self._rows:
            name, hidden = " ".join("".join(self._heading).split()), frozenset(self._hidden_rows)
            self.sheets.append(Worksheet(self._rows, name[:60], hidden_rows=hidden))
            check_size(sheets=len(self.sheets))
        self._rows, self._heading, self._hanging, self._hidden_rows = [], [], {}, set()

    def _stays_unseen(self, tag: str) -> bool:
        """What was left open ends with its cell."""
        if tag in _GRID and not {"table", "template"} & {*self._unseen}:
            self._unseen = []
        return bool(self._unseen)

    def _end_row(self) -> None:
        self._end_cell()
        if self._rows:
            self._fill_from_above()
            self._cell_count += len(self._rows[-1])
            check_size(cells=self._cell_count)

    def _end_cell(self) -> None:
        if not self._span:
            return
        (columns, rows), row = self._span, self._rows[-1]
        text = re.sub(r"\s+", _gap, "".join(self._text or ()).strip())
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


def _gap(spaces: re.Match[str]) -> str:
    """An empty line between paragraphs, a line break between lines, or else a space."""
    if "\f" in spaces[0] or spaces[0].count("\n") > 1:
        return "\n\n"
    return "\n" if spaces[0].strip(" ") else " "


def _count(span: str | None) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", span or "")
    return min(max(int(digits[1]), 1), MAX_ROWS) if digits else 1
