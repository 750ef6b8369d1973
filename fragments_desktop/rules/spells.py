"""Turns a choice of Energy for a Spell's four parts into an ordinary ability."""

from collections.abc import Iterator

from msgspec.structs import replace

from fragments_desktop.common.limits import SPELL_LEVELS
from fragments_desktop.rules.abilities import (
    MAX_REMINDER,
    Ability,
    Affect,
    Give,
    Remind,
    Step,
    Strike,
    Targets,
    Who,
)
from fragments_desktop.rules.entries import Spell, SpellEffect, Strength
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.usage import Area, Shape

PARTS = ("effect", "duration", "range", "area")


def rounds_for(energy: int, rules: HouseRules) -> int:
    return _bought(rules.spell_rounds, energy)


def feet_for(energy: int, rules: HouseRules) -> int:
    """0 is within Reach."""
    return _bought(rules.spell_feet, energy)


def area_for(energy: int, shape: Shape, rules: HouseRules) -> Area | None:
    return Area(shape, _bought(getattr(rules, f"spell_{shape}"), energy)) if energy else None


def strength_for(effect: SpellEffect, energy: int) -> Strength | None:
    """The best row of its table that so much Energy pays for."""
    return next((each for each in reversed(effect.strengths) if each.energy <= energy), None)


def lasts(strength: Strength) -> bool:
    """Whether Energy in Duration adds anything to it."""
    return _timed(strength, 0) != _timed(strength, 1)


def least_duration(strength: Strength) -> int:
    """1 if it would do nothing in an instant."""
    return int(not _timed(strength, 0))


def ability_of(spell: Spell, library: Library, rules: HouseRules) -> Ability | None:
    """What the tables make of it. None if it has lines of its own, or buys nothing."""
    effect = library.get(SpellEffect, spell.spell_effect) if spell.is_composed else None
    strength = strength_for(effect, spell.effect) if effect else None
    steps = _timed(strength, rounds_for(spell.duration, rules)) if strength else ()
    if not steps:
        return None
    feet, area = feet_for(spell.range, rules), area_for(spell.area, spell.shape, rules)
    if isinstance(first := steps[0], Strike):
        steps, feet = (Strike(replace(first.attack, range=feet)), *steps[1:]), 0
    targets = Targets(Who.AREA if area else Who.CHOSEN, feet=feet, area=area)
    return Ability(name=spell.name.replace(";", ","), targets=targets, steps=steps, id="cast")


def written_out(spell: Spell, library: Library, rules: HouseRules) -> Spell:
    """With a line of its own for what it does today, so that it needs no Spell Effect."""
    ability = ability_of(spell, library, rules)
    abilities = (ability,) if ability else spell.abilities
    return replace(spell, spell_effect="", abilities=abilities)


def _bought(table: tuple[int, ...], energy: int) -> int:
    return table[min(energy, SPELL_LEVELS) - 1] if energy else 0


def _timed(strength: Strength, rounds: int) -> tuple[Step, ...]:
    """What has no time of its own lasts the Duration, and is left out with none (ruling)."""

    def steps() -> Iterator[Step]:
        for step in strength.steps:
            if isinstance(step, Strike):
                given = (replace(e, rounds=e.rounds or rounds) for e in step.attack.inflicts)
                attack = replace(step.attack, inflicts=tuple(e for e in given if e.rounds))
                yield Strike(attack)
            elif isinstance(step, Give | Affect) and not step.rounds:
                yield from [replace(step, rounds=rounds)] * bool(rounds)
            elif isinstance(step, Remind) and rounds:
                time = f" ({rounds} Round{'s' * (rounds > 1)})"
                yield Remind(step.text[: MAX_REMINDER - len(time)] + time)
            else:
                yield step

    found = tuple(steps())
    first = found[0] if len(found) == 1 else None
    idle = isinstance(first, Strike) and not (first.attack.damage or first.attack.inflicts)
    return () if idle else found
