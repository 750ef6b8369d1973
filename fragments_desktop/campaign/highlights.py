"""Where a search's words are in a text, so that they can be marked."""

import re
from collections.abc import Iterator

from fragments_desktop.common.words import search_key

Span = tuple[int, int]


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        key = search_key(chr(code))
        self[code] = key if len(key) == 1 else chr(code).lower()[0]
        return self[code]


_FOLDING = _Folding({ord("’"): "'"})


def folded(text: str) -> str:
    """Without case and accents. Unlike `search_key`, every character keeps its position."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


def search_words(query: str) -> list[str]:
    return folded(query).split()


def spans(folded_text: str, words: list[str]) -> Iterator[Span]:
    """In order, and never overlapping."""
    if words:
        pattern = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
        yield from (match.span() for match in re.finditer(pattern, folded_text))


def pieces(text: str, words: list[str]) -> Iterator[tuple[str, bool]]:
    """The whole text, cut into runs, each with whether it is a match."""
    position = 0
    for start, end in spans(folded(text), words):
        yield text[position:start], False
        yield text[start:end], True
        position = end
    yield text[position:], False


def excerpt(text: str, folded_text: str, words: list[str]) -> str:
    """One line from just before the first match, or else from the start."""
    first = next(spans(folded_text, words), (0, 0))[0]
    start = 0
    if first > 14:
        start = text.find(" ", first - 14, first) + 1 or first
    return "…" * bool(start) + " ".join(text[start : start + 160].split())
