"""Reads the tables in a Markdown document."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from fragments_desktop.exchange.tables.web_tables import read_html, visible_text
from fragments_desktop.exchange.tables.worksheet import Worksheet, check_size

_MARKS = re.compile(r"[*_~`\[<&\\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")


def read_markdown(text: str) -> list[Worksheet]:
    """A sheet for each table, named after the heading above it. A row's number is its line's."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    lines = re.split(r"\r\n?|\n", text)
    check_size(len(lines) - lines.count(""), 0)
    references: dict[str, object] = {}

    def plain(source: str) -> str:
        if not _MARKS.search(source):
            return source
        return visible_text(parser.renderInline(_WIKI_LINK.sub(r"\1", source), references))

    def cells(line: str) -> list[str]:
        """From the line, as the parser would pad a short row and silently cut a long one."""
        found = escapedSplit(line.lstrip("> \t").rstrip())
        return [plain(cell) for cell in found[not found[0] : len(found) - (not found[-1])]]

    sheets: list[Worksheet] = []
    heading, html_end = "", 0
    blocks = MarkdownIt("commonmark").enable("table").disable("inline").parse(text, references)
    for block, inside in pairwise([*blocks, *blocks[-1:]]):
        start, end = block.map or (0, 0)
        if start < html_end:
            continue
        # Rows after an empty line, or under a faulty rule, were meant as a table too.
        stray = block.type == "paragraph_open" and inside.content[:1] == "|"
        if block.type == "heading_open":
            heading = plain(inside.content)[:60]
        elif block.type == "html_block" and "<table" in block.content.lower():
            # An empty line ends the block, but not its table.
            html_end = end
            if block.content.lower().count("<table") > block.content.lower().count("</table"):
                closing = (n for n in range(end, len(lines)) if "</table" in lines[n].lower())
                html_end = next(closing, len(lines)) + 1
            sheets += read_html("\n".join(lines[start:html_end]), heading)
        elif block.type == "table_open" or stray:
            rows = list(map(cells, lines[start:end]))
            if stray and sheets and (sheets[-1].name, sheets[-1].separator) == (heading, "|"):
                above = sheets[-1].rows
                above += [[]] * (start - sheets[-1].top - len(above)) + rows
            else:
                sheets.append(Worksheet(rows, heading, "|", top=start))
    for sheet in sheets:
        check_size(len(sheet.rows), max(map(len, sheet.rows)), sheets=len(sheets))
    return sheets
