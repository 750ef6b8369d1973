"""Comparing, numbering and listing names."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from fragments_desktop.common.limits import MAX_NAME

_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these apart into a letter and an accent.
_STROKES = str.maketrans("łøđħı", "lodhi")


# Every Library edit indexes all of its names again.
@lru_cache(maxsize=1 << 16)
def name_key(name: str) -> str:
    """Equal for two names that differ only in case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def search_key(text: str) -> str:
    """Text as searches and sorts see it: "zoe" finds Zoë."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold().translate(_STROKES)


def unused_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or the first of "name 2", "name 3" and so on that is free."""
    keys = {name_key(other) for other in taken}
    stem = re.sub(r" \d+$", "", name)[: MAX_NAME - 8]
    candidate, number = name, 1
    while name_key(candidate) in keys:
        number += 1
        candidate = f"{stem} {number}"
    return candidate


def listed(words: Sequence[str], last: str = "and", most: int = 12) -> str:
    """Words as a sentence lists them: "a, b and c"."""
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest alone, such as "HP"."""
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int = 60) -> str:
    """On one line, and safe to print: a file may hold terminal codes."""
    shown = "".join(c if c.isprintable() else " " for c in text[:most])
    return shown + ("…" if len(text) > most else "")
