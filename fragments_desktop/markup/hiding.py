"""Finds the parts of a typed text that are the GM's alone: properties, tags, remarks and secrets.

The parser cuts these out before it reads any Markdown, and the editor shades them, so the two
cannot disagree. It runs at every key: each pattern that crosses the whole text starts with a
literal character, which lets `re` skip ahead.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from fragments_desktop.markup.source import FENCED

_GMS = r"(?:secret|gm|dm|hidden|private|spoiler)"
SECRET = re.compile(  # Some programs put a backslash before each mark as they export.
    rf"(?:\[[^\S\n]?\\?!(?:\w{{1,20}}\|)?(?:[^\S\n]|[*_]){{0,3}}{_GMS}(?:[^]\n]{{0,80}}\])?"
    rf"|!\\?\[{_GMS}\\?\](?!\())[+-]? *",
    re.I,
)
# A remark is masked as one OPEN and then CLOSEs. Unicode sets these aside for such use.
OPEN, CLOSE = "\ufdd0", "\ufdd1"

_FRONT_MATTER = re.compile(
    r"[\ufeff\s]*---[ \t]*\n(?=\s*+(?:#|[^\n]*:))(.*?)\n(?:---+|\.\.\.)[ \t]*(?:\n|\Z)", re.S
)
_LISTINGS = re.compile(rf"\n{FENCED}", re.M)
# First what is no remark: an escape, or a mark quoted as code. Any other backtick may be a
# mistyped apostrophe. One that is never closed hides the rest, as it does in Obsidian.
_REMARKS = re.compile(
    rf"\n{FENCED}|\\.|`(?:%%|<!--)`|%%(?s:.*?)(?:%%|\Z)|<!--(?s:.*?)(?:-->|\Z)", re.M
)
_OPENING, _LAST_CLOSING = re.compile("%%|<!--"), re.compile(".*(?:%%|-->)", re.S)

# As in Obsidian, a number such as #3 is no tag.
_TAG = re.compile(r"#(?<!\S#)[\d/-]*+[^\W\d][\w/-]*+")
_TAGS = re.compile(rf"\n{FENCED}|\[\[[^][\n]++\]\]|`[^`\n]++`|(?P<tag>{_TAG.pattern})", re.M)
# Listings that Obsidian's plugins fill with other notes, or with a monster's numbers.
_QUERIES = re.compile(r"(?:dataview(?:js)?|query|tasks|base|statblock|encounter|leaflet)\b", re.I)

_ITEM = re.compile(r"(?:[-*+]|\d{1,9}[.)])[ \t]")
_LEAD = re.compile(rf"(?:[\s\u200b\ufeff>]|{_ITEM.pattern})*+")
_QUOTES = re.compile(r"[\s>]*+")
_BREAK = re.compile(r"#{1,6} |(?:[-*_] *){3,}+$")
_WORDS = re.compile(r"[^\s#>*_=~\\]")
_BRACKET = re.compile(r"!?\[")
_OPEN_CODE, _CODE_END = re.compile(r"(?<![^\s(])`[> ]*$"), re.compile(r"[^`\n]{0,80}`")

Span = tuple[int, int]


class Secret(Struct, frozen=True):
    """Its numbers are places in the text. It ends at the end of a line."""

    line: int  # The start of its first line.
    lead: int  # The end of that line's indent, ">" and bullets.
    start: int  # The same, unless words that are not secret come first.
    title: Span  # What stands beside its mark.
    body: int
    end: int
    depth: int  # How many ">" its lines should have.


class Hidden(Struct, frozen=True):
    masked: str  # The text, with every character in its place.
    front: str = ""  # Obsidian's properties, without the "---" lines.
    start: int = 0  # Of what follows them.
    remarks: list[Span] = []
    secrets: list[Secret] = []
    tags: list[Span] = []  # They are read as remarks.

    @property
    def marked(self) -> bool:
        return bool(self.start or self.remarks or self.secrets or self.tags)


def hidden(text: str) -> Hidden:
    text = text.replace(OPEN, "\ufffd").replace(CLOSE, "\ufffd")
    front = _FRONT_MATTER.match(text)
    start = front.end() if front else 0
    remarks = _remarks(text, start)
    masked = _masked(text, remarks)
    secrets, tags = [*_secrets(masked, start)], _tags(masked, start)
    return Hidden(_masked(masked, tags), front[1] if front else "", start, remarks, secrets, tags)


def _masked(text: str, spans: list[Span]) -> str:
    parts, done = [], 0
    for left, right in spans:
        parts += [text[done:left], OPEN.ljust(right - left, CLOSE)]
        done = right
    return "".join((*parts, text[done:]))


def _tags(text: str, start: int) -> list[Span]:
    found = _TAGS.finditer(f"\n{text}", start) if _TAG.search(text) else ()
    return [(each.start() - 1, each.end() - 1) for each in found if each["tag"]]


def _remarks(text: str, start: int) -> list[Span]:
    """In a listing a lone mark is only text, but all between two is still hidden."""
    spans, text = [], f"\n{text}"
    for found in _REMARKS.finditer(text, start) if "%%" in text or "<!--" in text else ():
        if found["fence"]:
            opening = _OPENING.search(text, *found.span())
            if opening and (closing := _LAST_CLOSING.match(text, opening.end(), found.end())):
                spans.append((opening.start(), closing.end()))
        elif (remark := found[0])[0] in "%<":
            spans.append(found.span())
            if remark.startswith("%%") and not remark[2:].endswith("%%"):
                # Any of them may be the one left open, which turns those after it inside out.
                first = next(left for left, _ in spans if text.startswith("%%", left))
                spans = [*(span for span in spans if span[0] < first), (first, len(text))]
    return [(left - 1, right - 1) for left, right in spans]


def _secrets(text: str, done: int) -> Iterator[Secret]:
    """A mark is honoured wherever it stands. One inside a secret is hidden with that."""
    listings = [
        (found.start(), found.end() - 1, found.end("fence") - 1)
        for found in _LISTINGS.finditer(f"\n{text}", done)
    ]
    at = done
    for start, end, language in (*listings, (len(text), len(text), len(text))):
        while mark := SECRET.search(text, at, start):
            at = mark.end()
            quoted = _OPEN_CODE.search(text, max(0, mark.start() - 9), mark.start())
            if not (quoted and _CODE_END.match(text, at)):
                yield (secret := _marked(text, mark, done))
                at = done = secret.end + 1
        if done < end:
            # Obsidian's Admonition plugin writes a callout as code in the language "ad-secret".
            name = text[language : _end_of_line(text, language)].strip().removeprefix("ad-")
            named = SECRET.match(f"[!{name}]") or _QUERIES.match(name)
            if named or SECRET.search(text, max(start, done), end):
                yield (secret := _listing(text, max(start, done), end))
                done = secret.end + 1
        at = max(done, end)


def _marked(text: str, mark: re.Match[str], earliest: int) -> Secret:
    line, end = text.rfind("\n", 0, mark.start()) + 1, _end_of_line(text, mark.end())
    lead = _past(_LEAD, text, line, mark.start())
    if text.startswith("|", lead):  # A table cannot be cut, so all of it is secret.
        while line > earliest:
            above = text.rfind("\n", 0, line - 1) + 1
            if not text.startswith("|", row := _past(_LEAD, text, above, line - 1)):
                break
            line, lead = above, row
        start, title, body = lead, (lead, lead), lead
    else:
        # Nor can a link, which would then show where it leads.
        unclosed = max(lead, text.rfind("]", lead, mark.start()))
        link = _BRACKET.search(text, unclosed, mark.start())
        start = (link or mark).start()
        words = text[mark.end() : end].removeprefix("]").removeprefix(":")
        if not _WORDS.search(text, lead, start):
            start, words = lead, words.removeprefix(text[lead:start].lstrip("# ")[::-1])
        title, body = (end - len(words.lstrip()), end), end + 1
    quotes = text[line:lead].rstrip()
    boxed = quotes.endswith(">")
    depth, column = quotes.count(">") + (not boxed), len(quotes) - 1 if boxed else lead - line
    end = _end(text, end, depth, column, empty=title == (end, end))
    return Secret(line, lead, start, title, body, end, depth)


def _listing(text: str, line: int, end: int) -> Secret:
    lead, end = _past(_LEAD, text, line, _end_of_line(text, line)), _end_of_line(text, end)
    if depth := text.count(">", line, lead):
        end = _end(text, end, depth, text.rindex(">", line, lead) - line, empty=False)
    return Secret(line, lead, lead, (lead, lead), lead, end, depth)


def _end(text: str, end: int, depth: int, column: int, *, empty: bool) -> int:
    """A line that lacks its ">" is still taken in, unless it is blank, a heading, a rule or the
    next item of an outer list. A mark with no words is meant for those that follow.
    """
    while end < len(text):
        line = text[end + 1 : _end_of_line(text, end + 1)]
        at = _past(_QUOTES, line, 0, len(line))
        quotes, blank = line.count(">", 0, at), at == len(line)
        if quotes <= depth and SECRET.match(line, at):
            break  # The next secret starts.
        if quotes < depth:
            outer_item = at < column and _ITEM.match(line, at)
            if outer_item or ((blank or _BREAK.match(line, at)) and not empty):
                break
        empty, end = empty and blank, end + 1 + len(line)
    return end


def _past(lead: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = lead.match(text, start, end)
    return found.end() if found else start


def _end_of_line(text: str, at: int) -> int:
    return end if (end := text.find("\n", at)) >= 0 else len(text)
