"""Reads a line of notation from left to right, and points at the word it cannot read."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NoReturn, TypeVar

from fragments_desktop.common.errors import NotationError
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_NOTATION

T = TypeVar("T")

# One character for one, so that positions in errors still fit the original text.
_PLAIN = str.maketrans("\u2212\u2013\u2014\u2010\u2011\uff0b\u200b\ufeff", "-----+  ")
_WORD = re.compile(r"[^\s;,]+|\S")
END_OF_WORD = r"(?![^\W\d])"


@lru_cache(maxsize=2048)
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


@lru_cache(maxsize=256)
def _whole_word(pattern: str) -> re.Pattern[str]:
    return _compiled("(?:" + pattern.replace(" ", r"\s+") + ")" + END_OF_WORD + r"\s*")


@lru_cache(maxsize=64)
def _any_phrase(phrases: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    longest_first = tuple(sorted(phrases, key=len, reverse=True))
    groups = (r"\s+".join(map(re.escape, p.translate(_PLAIN).split())) for p in longest_first)
    return "(?:" + "|".join(f"({group})" for group in groups) + ")" + END_OF_WORD, longest_first


class Scanner:
    def __init__(self, text: str, *, line_break: str = "\n") -> None:
        """Each line break is read as the one character `line_break`."""
        if len(text) > MAX_NOTATION:
            raise NotationError(f"That line is longer than {MAX_NOTATION:,} characters.")
        self.original = text
        self.text = (text if text.isascii() else text.translate(_PLAIN)).replace("\n", line_break)
        self._advance(0)

    def _advance(self, position: int) -> None:
        while self.text[position : position + 1].isspace():
            position += 1
        self.position = position

    @property
    def done(self) -> bool:
        return self.position >= len(self.text)

    def peek(self, pattern: str) -> re.Match[str] | None:
        return _compiled(pattern).match(self.text, self.position)

    def take(self, pattern: str) -> re.Match[str] | None:
        match = _compiled(pattern).match(self.text, self.position)
        if match:
            self._advance(match.end())
        return match

    def word(self, pattern: str) -> bool:
        """Take a whole word or phrase; a space in `pattern` stands for any spacing."""
        match = _whole_word(pattern).match(self.text, self.position)
        if match:
            self.position = match.end()
        return match is not None

    def phrase(self, meanings: Mapping[str, T]) -> T | None:
        """Take the longest of the phrases that fits, and give what it means."""
        if not meanings:
            return None
        pattern, phrases = _any_phrase(tuple(meanings))
        match = self.take(pattern)
        return meanings[phrases[match.lastindex - 1]] if match and match.lastindex else None

    def quoted(self) -> str | None:
        """Take text in quotation marks, within which a closing mark is doubled."""
        if not self.peek('["“]'):
            return None
        found = self.take('“(?:[^”;]|””)*+”|"(?:[^";]|"")*+"')
        if not found:
            self.fail("a closing quotation mark")
        mark = found[0][-1]
        return self.as_typed(found.start() + 1, found.end() - 1).replace(mark * 2, mark)

    def as_typed(self, start: int, end: int) -> str:
        return " ".join(self.original[start:end].split())

    def require(self, pattern: str, shown: str = "") -> None:
        if not self.word(pattern):
            self.fail(f"“{shown or pattern}”", (shown or pattern,))

    def number(self, expected: str, least: int = 0, most: int = MAX_MODIFIER) -> int:
        match = self.peek(r"[0-9]+(?![0-9]|[.,][0-9]+(?!\s*energy|[0-9])|d[0-9])")
        if not match:
            self.fail(expected)
        if len(match[0]) > 12 or not least <= int(match[0]) <= most:
            self.fail(f"a number from {least:,} to {most:,}")
        self._advance(match.end())
        return int(match[0])

    def fail(self, expected: str, near: Iterable[str] = ()) -> NoReturn:
        """Refuse the next word. `near` holds words to suggest if one is close to it."""
        word = _WORD.match(self.text, self.position)
        if not word or word[0] == ";":
            entry_start = self.text.rfind(";", 0, self.position) + 1
            before = self.original[entry_start : self.position].strip()[-40:]
            after = f" after “{before}”" if before else ""
            raise NotationError(f"Expected {expected}{after}.", self.position, self.position)
        shown = self.original[word.start() : word.end()][:40]
        close = closest(shown, near)
        message = f"Cannot read “{shown}”: expected {expected}."
        message += f" Did you mean {close}?" if close else ""
        raise NotationError(message, word.start(), word.end())


def closest(word: str, near: Iterable[str], cutoff: float = 0.72) -> str:
    from difflib import get_close_matches  # Start-up does without it.

    by_key = {candidate.lower(): candidate for candidate in near}
    close = get_close_matches(word.lower(), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else ""
