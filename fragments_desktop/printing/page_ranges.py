"""Choosing some of a printout's pages."""

import re
from collections import Counter
from collections.abc import Sequence

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted
from fragments_desktop.printing.marks import Page

_RANGE = re.compile(r"(\d{1,9})|(\d{0,9})-(\d{0,9})")


def pages_in(text: str, count: int) -> list[int]:
    """The indexes of the pages in a range such as "1-3, 5, 8-". Blank is all."""
    wanted: set[int] = set()
    for part in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–]\s*", "-", text)) or ["-"]:
        found = _RANGE.fullmatch(part)
        if not found:
            raise InputError(f"“{part}” is not a page or a range. Write them like 1-3, 5.")
        first, last = int(found[1] or found[2] or 1), int(found[1] or found[3] or count)
        for number in (first, last):
            if not 1 <= number <= count:
                raise InputError(f"There is no page {number}: this is {counted(count, 'page')}.")
        wanted.update(range(min(first, last) - 1, max(first, last)))
    return sorted(wanted)


def whole_sheets(chosen: Sequence[Page], pages: Sequence[Page]) -> list[str]:
    """The creatures that have every page of their character sheet among those chosen."""
    lengths = Counter(page.creature for page in pages)
    counts = Counter(page.creature for page in chosen if page.creature)
    return [creature for creature, count in counts.items() if count == lengths[creature]]
