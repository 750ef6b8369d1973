"""The rough weight of an encounter: a starter rule of thumb that looks at Levels alone."""

from collections.abc import Iterable

from fragments_desktop.rules.house_rules import HouseRules


def weight(level: int, rules: HouseRules) -> float:
    return rules.level_weight**level


def rough_weight(party: Iterable[int], foes: Iterable[int], rules: HouseRules) -> float | None:
    """Of the foes over the party, given a Level for each creature. None if there is no party."""
    ours = sum(weight(level, rules) for level in party)
    return sum(weight(level, rules) for level in foes) / ours if ours else None
