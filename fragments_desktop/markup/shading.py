"""What each part of a typed line is, for an editor to colour. It errs towards "not secret"."""

import re
from enum import Enum, IntFlag, auto

from msgspec import Struct

from fragments_desktop.markup.source import NO_REMARK, SECRET, WIKI_LINK


class Shade(Enum):
    MARK = auto()
    HEADING = auto()
    BOLD = auto()
    ITALIC = auto()
    CODE = auto()
    LINK = auto()
    QUOTED = auto()
    SECRET = auto()
    REMARK = auto()


class Within(IntFlag):
    """What a line leaves open for the next."""

    NOTHING = 0
    PERCENTS = auto()
    COMMENT = auto()
    FENCE = auto()
    QUOTE = auto()
    WORDS = auto()  # A paragraph in a quotation, which a line with no ">" goes on with.


class Shaded(Struct, frozen=True):
    spans: list[tuple[int, int, Shade]]  # Later ones lie over earlier ones.
    within: Within
    secret_depth: int  # How many ">" the open secret has, or 0.


_QUOTES = re.compile(r"(?:[ \t]*>)*[ \t]*")
_FENCE = re.compile(r"(?:`{3,}|~{3,})[^`]*$")
_HEADING = re.compile(r"(#{1,6}) ")
_LEAD = re.compile(r"(?:[-*+]|\d{1,9}[.)]) +(?:\[[ xX]\](?= |$))?|\[![^]]*\]")
_INLINE = re.compile(
    rf"\\.|(?P<CODE>`[^`]{{1,500}}`)|(?P<LINK>{WIKI_LINK.pattern}|!?\[[^][]*\]\([^()]*\))"
    r"|(?P<BOLD>\*\*(?=\S).{1,500}?\*\*)|(?P<ITALIC>\*(?=[^\s*])[^*]{1,500}\*|\b_[^_]{1,500}_\b)"
    r"|(?P<MARK>\|)"
)
_OPENING = re.compile(f"{NO_REMARK}|(%%|<!--)")
_CLOSED = re.compile(r"%%.*?%%|<!--.*?-->")
_ENDS = {Within.PERCENTS: "%%", Within.COMMENT: "-->"}
_REMARK = Within.PERCENTS | Within.COMMENT


def shaded(line: str, before: Within = Within.NOTHING, secret_depth: int = 0) -> Shaded:
    quotes = _QUOTES.match(line)
    assert quotes
    start, depth, end = quotes.end(), quotes[0].count(">"), len(line)
    wordy = line[start : start + 1].isalpha()
    runs_on = Within.WORDS in before and wordy
    if depth < secret_depth and not (runs_on or before & _REMARK):
        secret_depth = 0
    within = Within.QUOTE if depth or runs_on or secret_depth else Within.NOTHING
    spans = [(0, end, Shade.SECRET if secret_depth else Shade.QUOTED)] if within else []

    fence = not before & _REMARK and bool(_FENCE.match(line, start))
    if fence or Within.FENCE in before:
        spans.append((start, end, Shade.CODE))
        spans += [(*found.span(), Shade.REMARK) for found in _CLOSED.finditer(line)]
        if fence != (Within.FENCE in before):
            within |= Within.FENCE
        return Shaded(spans, within, secret_depth)

    remarks, still_open = _remarks(line, before & _REMARK)
    mark = SECRET.search(line)
    if mark and not any(a <= mark.start() < b for a, b in remarks) and "`" not in line:
        spans.append((mark.start(), end, Shade.SECRET))
        if depth and mark.start() == start:
            secret_depth = secret_depth or depth
    if heading := _HEADING.match(line, start):
        spans += [(start, end, Shade.HEADING), (*heading.span(1), Shade.MARK)]
    elif lead := _LEAD.match(line, start):
        spans.append((*lead.span(), Shade.BOLD if lead[0][0] == "[" else Shade.MARK))
        wordy = lead[0][0] == "["
    spans.append((0, start, Shade.MARK))
    for found in _INLINE.finditer(line, start):
        if found.lastgroup:
            shade, (left, right) = Shade[found.lastgroup], found.span()
            spans.append((left, right, shade))
            if stars := {Shade.BOLD: 2, Shade.ITALIC: 1}.get(shade):
                spans += [(left, left + stars, Shade.MARK), (right - stars, right, Shade.MARK)]
                spans += [(*m.span(), Shade.LINK) for m in WIKI_LINK.finditer(line, left, right)]
    spans += [(*span, Shade.REMARK) for span in remarks]
    if within and wordy:
        within |= Within.WORDS
    return Shaded(spans, within | still_open, secret_depth)


def _remarks(line: str, inside: Within) -> tuple[list[tuple[int, int]], Within]:
    spans, start, done = list[tuple[int, int]](), 0, 0
    while True:
        if inside:
            end = line.find(_ENDS[inside], done)
            if end < 0:
                return [*spans, (start, len(line))], inside
            done = end + len(_ENDS[inside])
            spans.append((start, done))
        opening = next((found for found in _OPENING.finditer(line, done) if found[1]), None)
        if opening is None:
            return spans, Within.NOTHING
        start, done = opening.span()
        inside = Within.PERCENTS if opening[1] == "%%" else Within.COMMENT
