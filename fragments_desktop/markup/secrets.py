"""Gives each secret the shape of a quotation, however loosely it was typed.

Markdown ends a quotation at a line that lacks its ">" unless that goes on with a paragraph, so
a list, or the words under a heading, would fall out of a secret.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from fragments_desktop.markup.source import SECRET

_ITEM = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_LEAD = re.compile(rf"(?:[\s\u200b\ufeff>]|{_ITEM})*+")
_QUOTES = re.compile(r"[\s>]*+")
_FENCE = re.compile(r"(?:`{3,}+|~{3,}+)[^`]*$")
_BREAK = re.compile(r"#{1,6} |(?:[-*_] *){3,}+$")
_OWN_SPAN = re.compile(r"[`|]|\[(?![ xX]\]|$)")  # Code, a cell or a link, which cannot be cut.


def with_secrets_quoted(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The lines to parse, each with the index of the one that it came from."""
    lines, fenced, until = list(lines), False, 0
    for index, line in enumerate(lines):
        lead = line[: _end(_LEAD, line)]
        fenced ^= bool(_FENCE.match(line, len(lead)))
        mark = None if fenced else SECRET.search(line)
        if not mark or _OWN_SPAN.search(before := line[len(lead) : mark.start()]):
            yield index, line
            continue
        lead = re.sub(r"[\u200b\ufeff]", "", re.sub(r"[^\S\t]", " ", lead))
        box = "" if lead.rstrip().endswith(">") else "> "
        quotes = re.sub(_ITEM, lambda item: " " * len(item[0]), lead) + box
        if re.search(r"[^\s#>*_=~[\\]", before):
            yield index, lead + before.rstrip("> \t")
            lead = quotes
        else:
            lead += box
        # Or it could run on from a list or an inner box, and hide only the rest of that.
        yield index, lead
        title = line[mark.end() :].removeprefix("]").removeprefix(":")
        title = title.removeprefix(before.lstrip("# ")[::-1]).lstrip()
        yield index, f"{quotes}\\[!secret\\] {title}"  # Escaped, so that it cannot be a link.
        if index >= until:  # One inside another is hidden with that.
            until = _take_in(lines, index + 1, quotes, empty=not title)


def _take_in(lines: list[str], start: int, quotes: str, *, empty: bool) -> int:
    """Quotes the lines up to a blank one, a heading, a rule or the next item of an outer list.

    A mark with no words is meant for those that follow. Gives the index at which it stopped.
    """
    depth, column = quotes.count(">"), quotes.rindex(">")
    own_quotes = re.compile(rf"(?:\s*>){{0,{depth}}} ?")
    for index, line in enumerate(islice(lines, start, None), start):
        at = _end(_QUOTES, line)
        if line.count(">", 0, at) < depth:
            outer_item = at < column and re.match(_ITEM, line[at:])
            ends = at == len(line) or _BREAK.match(line, at)
            if outer_item or SECRET.match(line, at) or (ends and not empty):
                return index
        lines[index] = f"{quotes.rstrip()} {line[_end(own_quotes, line) :]}"
        empty = empty and at == len(line)
    return len(lines)


def _end(lead: re.Pattern[str], line: str) -> int:
    found = lead.match(line)
    return found.end() if found else 0
