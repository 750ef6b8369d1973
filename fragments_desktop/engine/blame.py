"""Whom a forecast holds to account for the HP that the PCs lose. It changes no fight."""

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.vitals import reapplied_value


def note_harm(
    battle: Battle, unit: Unit, amount: int, by: Unit | None, cause: str, condition: str
) -> None:
    """`condition` is the one that does it, if any: one of `by`, or else of the victim."""
    harms = unit.harms
    if harms is not None:
        hp = min(amount, max(unit.hp, 0))
        for name, share in _shares(battle, by or unit, condition) if by or condition else []:
            harms[name, cause] = harms.get((name, cause), 0.0) + hp * share


def giver(battle: Battle, by: Unit, condition: str) -> str:
    """What one condition gives in its turn is the doing of whoever gave the first."""
    return max(_shares(battle, by, condition), key=lambda each: each[1])[0]


def _shares(battle: Battle, unit: Unit, condition: str) -> list[tuple[str, float]]:
    """Among those who gave it that condition. Nobody is named for one that it came with."""
    givers = unit.givers
    if givers is None or not condition:
        return [(unit.stem, 1.0)]
    held = [
        (next((name for given, name in reversed(givers) if given is each), ""), each.value)
        for each in unit.applied
        if each.condition == condition
    ]
    if not held:  # An earlier step of the same ability has ended it.
        held = [(name, each.value) for each, name in givers if each.condition == condition][-1:]
    total = sum([value for _, value in held])
    if battle.adds_values and total:
        return [(name, value / total) for name, value in held]
    counts = ("", 0)
    for each in held:
        if reapplied_value(counts[1], each[1], battle.rules) == each[1]:
            counts = each
    return [(counts[0], 1.0)]
