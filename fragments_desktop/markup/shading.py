"""What each part of a typed line is, for an editor to colour."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from enum import Enum, IntFlag, auto
from itertools import accumulate, islice, takewhile

from fragments_desktop.markup.hiding import hidden
from fragments_desktop.markup.source import WIKI_LINK


class Shade(Enum):
    MARK = auto()
    HEADING = auto()
    BOLD = auto()
    ITALIC = auto()
    CODE = auto()
    LINK = auto()
    SECRET = auto()
    REMARK = auto()


class Within(IntFlag):
    """What a line leaves open for the next."""

    NOTHING = 0
    FENCE = auto()
    QUOTE = auto()
    WORDS = auto()  # A paragraph in a quotation, which a line with no ">" goes on with.


Shading = tuple[int, int, Shade]  # From one place in a line to another.

_QUOTES = re.compile(r"(?:[ \t]*>)*[ \t]*")
_FENCE = re.compile(r"(?:`{3,}|~{3,})[^`]*$")
_HEADING = re.compile(r"(#{1,6}) ")
_LEAD = re.compile(r"(?:[-*+]|\d{1,9}[.)]) +(?:\[[ xX]\](?= |$))?|\[![^]]*\]")
_INLINE = re.compile(
    rf"\\.|(?P<CODE>`[^`]{{1,500}}`)|(?P<LINK>{WIKI_LINK.pattern}|!?\[[^][]*\]\([^()]*\))"
    r"|(?P<BOLD>\*\*(?=\S).{1,500}?\*\*)|(?P<ITALIC>\*(?=[^\s*])[^*]{1,500}\*|\b_[^_]{1,500}_\b)"
    r"|(?P<MARK>\|)"
)


class Veil:
    """What players do not get of a text, line by line."""

    def __init__(self, text: str) -> None:
        parts = hidden(text)
        self._before = [0, *accumulate(map(len, text.split("\n")))]  # Line breaks apart.
        # A secret that has its line to itself takes its ">" along.
        secrets = [(s.start if s.start > s.lead else s.line, s.end + 1) for s in parts.secrets]
        front = [(0, parts.start)] * bool(parts.start)
        self._spans = {
            Shade.SECRET: secrets,
            Shade.REMARK: sorted(front + parts.remarks + parts.tags),
        }

    def over(self, line: int) -> list[Shading]:
        """A span that goes on to the next line is one longer than this one."""
        left, right = self._before[line] + line, self._before[line + 1] + line + 1
        found = []
        for shade, spans in self._spans.items():
            later = islice(spans, bisect_right(spans, left, key=lambda span: span[1]), None)
            for start, end in takewhile(lambda span: span[0] < right, later):
                found.append((max(start, left) - left, min(end, right) - left, shade))
        return found


def shaded(line: str, before: Within, veil: Sequence[Shading]) -> tuple[list[Shading], Within]:
    """Later spans lie over earlier ones."""
    quotes = _QUOTES.match(line)
    assert quotes
    start, end = quotes.end(), len(line)
    wordy = line[start : start + 1].isalpha()
    quoted = ">" in quotes[0] or (Within.WORDS in before and wordy)
    within = Within.QUOTE if quoted else Within.NOTHING
    spans = [span for span in veil if span[2] is Shade.SECRET]
    remarks = [span for span in veil if span[2] is Shade.REMARK]

    fence = bool(_FENCE.match(line, start))
    if fence or Within.FENCE in before:
        if fence != (Within.FENCE in before):
            within |= Within.FENCE
        return [*spans, (start, end, Shade.CODE), *remarks], within

    if heading := _HEADING.match(line, start):
        # A heading's colour would hide that it is secret.
        spans = [(start, end, Shade.HEADING), *spans, (*heading.span(1), Shade.MARK)]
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
    if within and wordy:
        within |= Within.WORDS
    return spans + remarks, within
