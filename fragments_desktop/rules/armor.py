"""Armor's bonus and max DEX as plain numbers. Both are stored among its effects."""

from collections.abc import Callable

from fragments_desktop.rules.effects import Effect, MaxDex, Modifier
from fragments_desktop.rules.terms import Stat


def armor_bonus(effects: tuple[Effect, ...]) -> int:
    return sum(e.value for e in effects if isinstance(e, Modifier) and _is_bonus(e))


def max_dex(effects: tuple[Effect, ...]) -> int | None:
    return min((effect.value for effect in effects if isinstance(effect, MaxDex)), default=None)


def with_armor_bonus(effects: tuple[Effect, ...], bonus: int) -> tuple[Effect, ...]:
    new = (Modifier(Stat.PHYSICAL_DEFENSE.value, bonus),) if bonus else ()
    return _swapped(effects, _is_bonus, new)


def with_max_dex(effects: tuple[Effect, ...], most: int | None) -> tuple[Effect, ...]:
    new = () if most is None else (MaxDex(most),)
    return _swapped(effects, lambda effect: isinstance(effect, MaxDex), new)


def _is_bonus(effect: Effect) -> bool:
    return (
        isinstance(effect, Modifier)
        and effect.target == Stat.PHYSICAL_DEFENSE
        and effect.value > 0
        and not (effect.per_level or effect.in_armor)
    )


def _swapped(
    effects: tuple[Effect, ...], is_old: Callable[[Effect], bool], new: tuple[Effect, ...]
) -> tuple[Effect, ...]:
    """`new` takes the place of the first old one, so that the line does not shuffle."""
    first = next((index for index, effect in enumerate(effects) if is_old(effect)), len(effects))
    return (*effects[:first], *new, *(e for e in effects[first:] if not is_old(e)))
