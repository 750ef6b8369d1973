"""A number together with its working."""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.common.words import name_key
from fragments_desktop.rules.dice import spaced

# Which of a creature's numbers it is: a statistic, and for an attack's own, its entry and its key.
NumberKey = tuple[str, str, str]


class Line(Struct, frozen=True, gc=False):
    source: str
    value: int
    type: str = ""
    suppressed: str = ""  # Why this line does not count; it stays so that the GM can see why.

    @property
    def label(self) -> str:
        return f"{self.source} ({self.type})" if self.type else self.source


class Breakdown(Struct, frozen=True, gc=False):
    """The total is always the sum of the lines that count."""

    name: str
    lines: tuple[Line, ...] = ()
    overridden: bool = False
    key: NumberKey = ("", "", "")  # What an override of it refers to.

    @classmethod
    def stacked(cls, name: str, lines: Iterable[Line], key: NumberKey = ("", "", "")) -> Breakdown:
        """Everything stacks, except that of penalties with one Type only the worst counts."""
        result = list(lines)
        worst: dict[str, int] = {}
        for index, line in enumerate(result):
            if line.type and line.value < 0 and not line.suppressed:
                other = worst.setdefault(name_key(line.type), index)
                if other == index:
                    continue
                loser = index
                if line.value < result[other].value:
                    worst[name_key(line.type)], loser = index, other
                reason = f"only the worst {line.type} penalty counts"
                result[loser] = replace(result[loser], suppressed=reason)
        return cls(name, tuple(result), False, key)

    @property
    def total(self) -> int:
        return sum(line.value for line in self.lines if not line.suppressed)

    def plus(self, lines: Iterable[Line]) -> Breakdown:
        both = Breakdown.stacked(self.name, (*self.lines, *lines))
        return replace(self, lines=both.lines)

    def moved_to(self, total: int, source: str) -> Breakdown:
        """With one more line, which brings the total to `total`."""
        return replace(self, lines=(*self.lines, Line(source, total - self.total)))

    def at_least(self, least: int) -> Breakdown:
        return self if self.total >= least else self.moved_to(least, f"Never below {least}")

    def sum_text(self) -> str:
        """The lines that count, on one line: "12 Fire - 5 Resist Fire = 7"."""
        terms = "".join(
            f"{spaced(line.value)} {line.label}" for line in self.lines if not line.suppressed
        )
        return f"{terms.removeprefix(' + ').strip() or 0} = {self.total}"
