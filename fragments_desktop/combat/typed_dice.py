"""Dice rolled at the table and typed in: "14 7" gives faces, and "=21" gives a total."""

from collections.abc import Sequence

from msgspec import Struct

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import counted
from fragments_desktop.rules.dice import Dice, Roll, Roller, typed_roller
from fragments_desktop.rules.scanner import Scanner


class Typed(Struct, frozen=True):
    """Whatever is not typed is rolled."""

    numbers: tuple[int, ...] = ()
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
        scanner.take("[,+]")
    return Typed(tuple(numbers), totals)


def roll_all(parts: Sequence[Dice], typed: Typed, roller: Roller) -> list[Roll]:
    """Typed faces fill the dice in order. A typed total stands for one whole part."""
    if typed.totals:
        typed.refuse_more_than(len(parts))
        given = [Roll((), total) for total in typed.numbers]
        return given + [dice.roll(roller) for dice in parts[len(given) :]]
    typed.refuse_more_than(sum(abs(pool.count) for dice in parts for pool in dice.pools))
    roller = typed_roller(typed.numbers, roller)
    return [dice.roll(roller) for dice in parts]


def rolls_text(parts: Sequence[Dice], rolls: Sequence[Roll]) -> str:
    """Like "1d8+11: [5] + 11, 1d4: [2]", leaving out the parts where no die was rolled."""
    pairs = zip(parts, rolls, strict=True)
    return ", ".join(f"{dice}: {roll}" for dice, roll in pairs if roll.faces)
