"""How much HP damage takes, through Resistance, Vulnerability and Immunity."""

from __future__ import annotations

from collections.abc import Container, Iterable

from msgspec import Struct

from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.dice import Dice, Pool, parse_dice, too_many
from fragments_desktop.rules.effects import Effect, Immunity, Protection, Resistance, Vulnerability
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import DamageType

_ALL_LAST = (*DamageType, None)


class Receipt(Struct, frozen=True):
    """The working of one hit, with a breakdown for each type of damage in it."""

    parts: tuple[Breakdown, ...]

    @property
    def hp_lost(self) -> int:
        return sum(part.total for part in self.parts)

    def __str__(self) -> str:
        return "; ".join(
            part.sum_text() if len(part.lines) > 1 else f"{part.total} {part.name}"
            for part in self.parts
        )


class Protections(Struct, frozen=True):
    """A creature's protections, with like ones added together."""

    effects: tuple[Protection, ...] = ()

    @classmethod
    def of(cls, effects: Iterable[Effect]) -> Protections:
        found = [effect for effect in effects if isinstance(effect, Protection)]
        if not found:
            return cls()
        merged: list[Protection] = [Immunity(kind) for kind in _ALL_LAST if Immunity(kind) in found]
        for shape in (Resistance, Vulnerability):
            for kind in _ALL_LAST:
                if value := sum(e.value for e in found if isinstance(e, shape) and e.type is kind):
                    merged.append(shape(kind, value))
        return cls(tuple(merged))

    def bearing_on(self, kinds: Container[DamageType]) -> Protections:
        return Protections(tuple(e for e in self.effects if e.type is None or e.type in kinds))

    def against(self, amount: int, kind: DamageType) -> Breakdown:
        """The HP lost to `amount` damage of one type."""
        lines = [Line(kind.value, max(amount, 0))]
        if amount > 0:
            for effect in self.effects:
                if effect.type not in (kind, None):
                    continue
                what = effect.type or "All"
                if isinstance(effect, Immunity):
                    lines.append(Line(f"Immune {what}", -amount))
                    break
                if isinstance(effect, Resistance):
                    lines.append(Line(f"Resist {what}", -effect.value))
                else:
                    lines.append(Line(f"Vuln {what}", effect.value))
        return Breakdown(kind.value, tuple(lines)).at_least(0)

    def receipt(self, damage: Iterable[tuple[int, DamageType]], multiplier: int = 1) -> Receipt:
        """Like types are added, a critical hit multiplies, then each type is resolved alone."""
        by_type: dict[DamageType, int] = {}
        for amount, kind in damage:
            by_type[kind] = by_type.get(kind, 0) + amount
        return Receipt(tuple(self.against(n * multiplier, kind) for kind, n in by_type.items()))


def falling_damage(feet: int, rules: HouseRules) -> Dice:
    """The Physical damage of a fall."""
    times = max(feet, 0) // rules.falling_feet
    each = parse_dice(rules.falling_dice)
    pools = tuple(Pool(pool.count * times, pool.sides) for pool in each.pools if times)
    if problem := too_many(pools):
        raise InputError(f"A fall of {feet:,} ft is too far to roll. {problem}")
    if any(pool.keep for pool in each.pools):  # Each stretch keeps its own dice.
        pools = each.pools * times
    return Dice(pools, each.flat * times)
