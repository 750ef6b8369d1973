"""Dice rolled at the table and typed in: "14 7" gives faces, and "=21" gives a total."""

from collections.abc import Sequence
from typing import Annotated

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import FEW, Points
from fragments_desktop.common.record import Record
from fragments_desktop.common.words import counted, listed
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import Dice, Roll, Roller, typed_roller
from fragments_desktop.rules.scanner import Scanner
from fragments_desktop.rules.terms import DamageType


class Typed(Record, frozen=True):
    """Whatever is not typed is rolled."""

    numbers: Annotated[tuple[Points, ...], FEW] = ()
    totals: bool = False

    def refuse_more_than(self, most: int) -> None:
        if len(self.numbers) > most:
            needed = counted(most, "total") if self.totals else counted(most, "die", "dice")
            typed = counted(len(self.numbers), "number")
            raise InputError(f"This roll has {needed}, but you typed {typed}.")


ROLLED = Typed()


def read_typed(text: str) -> Typed:
    scanner = Scanner(text)
    totals = bool(scanner.take("="))
    numbers: list[int] = []
    while not scanner.done or (totals and not numbers):
        # Not `scanner.number` alone, which takes "3,4" for a decimal.
        before_comma = scanner.take(r"[0-9]{1,4}(?=,)")
        expected = "a total" if totals else "a die's face, or = and a total"
        numbers.append(int(before_comma[0]) if before_comma else scanner.number(expected))
        scanner.take(r"[,+]?\s*=?" if totals else "[,+]")
    return Typed(tuple(numbers), totals)


class Thrown(Record, frozen=True):
    """One part of some damage or healing, as it came out."""

    total: Points
    type: DamageType = DamageType.PHYSICAL
    dice: str = ""  # Blank if no die was rolled.
    faces: tuple[int, ...] = ()
    dropped: tuple[int, ...] = ()

    @property
    def roll(self) -> Roll:
        return Roll(self.faces, self.total - sum(self.faces), self.dropped)


Parts = Sequence[tuple[Dice, DamageType]]


def throw(parts: Parts, typed: Typed, roller: Roller) -> tuple[Thrown, ...]:
    """Typed faces fill the dice in order. Typed totals leave nothing to roll."""
    if typed.totals:
        return _totalled([kind for _, kind in parts], typed)
    if typed.numbers:
        typed.refuse_more_than(sum(abs(pool.count) for dice, _ in parts for pool in dice.pools))
        roller = typed_roller(typed.numbers, roller)
    rolls = [(dice, kind, dice.roll(roller)) for dice, kind in parts]
    return tuple(
        Thrown(roll.total, kind, str(dice) if roll.faces else "", roll.faces, roll.dropped)
        for dice, kind, roll in rolls
    )


def by_type(damage: Sequence[Thrown]) -> dict[DamageType, int]:
    """Like types are added before protections meet them (ruling)."""
    totals: dict[DamageType, int] = {}
    for part in damage:
        totals[part.type] = totals.get(part.type, 0) + part.total
    return totals


def refuse_one_total(parts: Parts, typed: Typed, protections: Protections, target: str) -> None:
    """One total will do for several types of damage, unless the split would matter."""
    kinds = list(dict.fromkeys(kind for _, kind in parts))
    matters = any(effect.type in (None, *kinds) for effect in protections.effects)
    if typed.totals and len(typed.numbers) == 1 < len(kinds) and matters:
        raise InputError(
            f"The protections of {target} meet each type alone. "
            f"Type a total each for {listed(kinds)}, as in =8 4."
        )


def _totalled(kinds: list[DamageType], typed: Typed) -> tuple[Thrown, ...]:
    """One for each part, one for each type, or one for the whole."""
    typed.refuse_more_than(len(kinds))
    for choice in (kinds, list(dict.fromkeys(kinds)), kinds[:1]):
        if len(choice) == len(typed.numbers):
            return tuple(map(Thrown, typed.numbers, choice))
    raise InputError(f"Type one total for the whole, or one each for {listed(kinds)}.")
