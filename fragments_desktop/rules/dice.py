"""Dice expressions such as `2d6 + Level`: reading, rolling and their exact odds."""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import (
    MAX_DICE,
    MAX_EXPRESSION,
    MAX_FACES,
    MAX_MODIFIER,
    MAX_SIDES,
)
from fragments_desktop.rules.distribution import Distribution
from fragments_desktop.rules.scanner import Scanner
from fragments_desktop.rules.terms import Attribute

LEVEL = "Level"
_VARIABLES = {str(name): str(name) for name in (LEVEL, *Attribute)}
_SIGNS = r"[+-](?:\s*[+-])?"  # A formula that adds a negative number writes 1d6 + -1.

# Given a die's number of sides, gives the face that came up.
Roller = Callable[[int], int]


def random_roller(seed: int | None = None) -> Roller:
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


def typed_roller(faces: Iterable[int], then: Roller | None = None) -> Roller:
    """Gives faces rolled at the table, in order, and after them the rolls of `then`."""
    remaining = iter(faces)

    def roll(sides: int) -> int:
        face = next(remaining, None)
        if face is None:
            if then is None:
                raise InputError(f"One more d{sides} is needed.")
            return then(sides)
        if not 1 <= face <= sides:
            raise InputError(f"A d{sides} cannot show {face}.")
        return face

    return roll


class Pool(Struct, frozen=True):
    """Like dice. A negative count subtracts them."""

    count: int
    sides: int
    keep: int = 0  # Only that many of the highest count; below 0, of the lowest. 0 keeps all.

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count:+}d{self.sides}{kept}"


@lru_cache(maxsize=256)
def _odds(pool: Pool) -> Distribution:
    count, keep = abs(pool.count), abs(pool.keep)
    if not keep:
        odds = Distribution.of_dice(count, pool.sides)
    else:
        odds = Distribution.of_highest(keep, count, pool.sides)
        if pool.keep < 0:  # The lowest dice are the highest, turned over.
            odds = odds.map(lambda total: keep * (pool.sides + 1) - total)
    return odds if pool.count > 0 else odds.map(operator.neg)


class Roll(Struct, frozen=True):
    """What an expression came to. Subtracted dice have negative faces."""

    faces: tuple[int, ...]
    flat: int
    dropped: tuple[int, ...] = ()  # Rolled, and not kept.

    @property
    def total(self) -> int:
        return sum(self.faces) + self.flat

    def __str__(self) -> str:
        if not self.faces:
            return str(self.flat)
        dropped = f"; dropped {', '.join(map(str, self.dropped))}" if self.dropped else ""
        flat = spaced(self.flat) if self.flat else ""
        return f"[{', '.join(map(str, self.faces))}{dropped}]{flat}"


class Dice(Struct, frozen=True):
    pools: tuple[Pool, ...] = ()
    flat: int = 0
    variables: tuple[tuple[int, str], ...] = ()  # Each is a sign, and Level or an Attribute.

    def __str__(self) -> str:
        text = "".join(map(str, self.pools))
        text += "".join(f" {'+' if sign > 0 else '-'} {name}" for sign, name in self.variables)
        if self.flat or not text:
            text += spaced(self.flat) if self.variables else f"{self.flat:+}"
        return text.lstrip(" +")

    def resolved(self, values: Mapping[str, int]) -> Dice:
        """The same dice with a creature's Level and Attributes filled in."""
        return Dice(self.pools, self.flat + sum(sign * values[v] for sign, v in self.variables))

    def roll(self, roller: Roller) -> Roll:
        self._require_resolved()
        faces: list[int] = []
        dropped: list[int] = []
        for pool in self.pools:
            rolled = [roller(pool.sides) for _ in range(abs(pool.count))]
            if pool.keep:
                for face in sorted(rolled, reverse=pool.keep > 0)[abs(pool.keep) :]:
                    rolled.remove(face)
                    dropped.append(face)
            faces += rolled if pool.count > 0 else map(operator.neg, rolled)
        return Roll(tuple(faces), self.flat, tuple(dropped))

    def distribution(self) -> Distribution:
        self._require_resolved()
        return sum(map(_odds, self.pools), Distribution.certain(self.flat))

    def _require_resolved(self) -> None:
        if self.variables:
            raise InputError(f"{self.variables[0][1]} needs a creature to take its value from.")


def spaced(value: int) -> str:
    """A term of a written sum: " + 3" or " - 3"."""
    return f" {'-' if value < 0 else '+'} {abs(value)}"


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Dice:
    if len(text) > MAX_EXPRESSION:
        raise NotationError(f"A dice expression can have at most {MAX_EXPRESSION} characters.")
    scanner = Scanner(text)
    dice = read_dice(scanner)
    if not scanner.done:
        scanner.fail("+ or -")
    return dice


def read_dice(scanner: Scanner) -> Dice:
    start = scanner.position
    pools: list[Pool] = []
    variables: list[tuple[int, str]] = []
    flat = 0
    sign_match = scanner.take(_SIGNS)
    while True:
        sign = -1 if sign_match and sign_match[0].count("-") == 1 else 1
        if dice_match := scanner.take(r"([0-9]*)\s*d(?=\s*[0-9%])"):
            count = dice_match[1] or "1"
            if len(count) > 6 or not 1 <= int(count) <= MAX_DICE:
                raise NotationError(f"Roll from 1 to {MAX_DICE} dice at once.", *dice_match.span(1))
            percent = scanner.take("%")
            sides = 100 if percent else scanner.number("the number of sides", 1, MAX_SIDES)
            pools.append(Pool(sign * int(count), sides, _read_keep(scanner, int(count))))
        elif variable := scanner.phrase(_VARIABLES):
            variables.append((sign, variable))
        else:
            flat += sign * scanner.number("dice such as 2d6, a number, Level or an Attribute")
        if not (sign_match := scanner.take(_SIGNS)):
            break
    dice = Dice(tuple(pools), flat, tuple(variables))
    if problem := too_many(pools) or _too_long(dice):
        raise NotationError(problem, start, scanner.position)
    return dice


def _read_keep(scanner: Scanner, count: int) -> int:
    """Keep or drop, the highest or the lowest: kh3 (or k3), kl1, dh1 and dl1."""
    found = scanner.take(r"(k[hl]?|d[hl])([0-9]{0,6})(?!\w)")
    if not found:
        return 0
    how, number = found[1].lower(), int(found[2] or 1)
    keep = number if how[0] == "k" else count - number
    if not 1 <= keep <= count:
        raise NotationError(f"Keep from 1 to {count} of these dice.", *found.span())
    return 0 if keep == count else -keep if how in ("kl", "dh") else keep


def too_many(pools: Iterable[Pool]) -> str:
    """Why these dice cannot be rolled together, or "" if they can."""
    sizes = [(abs(pool.count), pool.sides) for pool in pools]
    if sum(count for count, _ in sizes) > MAX_DICE:
        return f"Roll at most {MAX_DICE} dice at once."
    if sum(count * sides for count, sides in sizes) > MAX_FACES:
        return f"Dice rolled together can have at most {MAX_FACES:,} faces, as 20d100 has."
    return ""


def _too_long(dice: Dice) -> str:
    """Dice are saved as their text, which has to read back."""
    if abs(dice.flat) > MAX_MODIFIER:
        return f"The numbers can add up to at most {MAX_MODIFIER:,}."
    if len(str(dice)) > MAX_EXPRESSION:
        return f"A dice expression can have at most {MAX_EXPRESSION} characters."
    return ""
