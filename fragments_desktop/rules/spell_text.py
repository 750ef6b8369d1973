"""A caster's Spell Effects in words, with its own numbers in them."""

from msgspec import Struct

from fragments_desktop.common.words import capitalized, listed
from fragments_desktop.rules.abilities import Affect, Give, Remind, Strike
from fragments_desktop.rules.ability_text import resolved_step, step_text
from fragments_desktop.rules.composing import highest_level
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.entries import SpellEffect, Strength
from fragments_desktop.rules.notation_text import infliction_text
from fragments_desktop.rules.sources import Source
from fragments_desktop.rules.spell_notation import area_text, distance_text, duration_text
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.usage import Shape


class ComposingTables(Struct, frozen=True):
    """All that a player needs to compose on paper, up to the highest Level that it can Cast."""

    advice: str
    effects: list[tuple[SpellEffect, list[tuple[str, ...]]]]  # Energy, and what it does.
    others: list[tuple[str, ...]]  # Energy, and the Duration, Range or Area that it buys.


def composing_tables(stats: Statistics[Sheet]) -> ComposingTables:
    rules, level, extra = stats.rules, highest_level(stats), stats.spell_cost_change
    advice = (
        f"Put up to {level} Energy into each of Effect, Duration, Range and Area, "
        f"and pay the sum{f' {extra:+}' * bool(extra)}. Casting is one Action."
    )

    def rows(effect: SpellEffect) -> list[tuple[str, ...]]:
        shown = [each for each in effect.strengths if each.energy <= level] or effect.strengths[:1]
        return [(str(each.energy), strength_text(stats, effect, each)) for each in shown]

    def other(energy: int) -> tuple[str, ...]:
        areas = listed(list(dict.fromkeys(area_text(energy, s, rules) for s in Shape)), "or")
        return str(energy), duration_text(energy, rules), distance_text(energy, rules), areas

    effects = [(effect, rows(effect)) for effect in stats.spell_effects]
    return ComposingTables(advice, effects, [other(energy) for energy in range(level + 1)])


def known_text(stats: Statistics[Sheet]) -> str:
    """Such as "Evoke Fire, Freeze (up to Level 2)"."""
    names = ", ".join(each.name for each in stats.spell_effects)
    capped = names and stats.spell_level is not None
    return f"{names} (up to Level {stats.spell_level})" if capped else names


def strength_text(stats: Statistics[Sheet], effect: SpellEffect, strength: Strength) -> str:
    """Such as "+12 vs Physical: 2d6 + 11 Fire; Burning 1 for the Duration"."""
    words, roll = stats.library.vocabulary, ""
    at_once: list[str] = []
    lasting: list[str] = []
    for step in strength.steps:
        if isinstance(step, Strike):
            ready = stats.ready(step.attack, Source(effect.name, entry=effect), "cast", effect.name)
            bonus = " ".join((f"{ready.check.bonus.total:+}", *ready.check.advantage_words))
            roll = f"{bonus} vs {step.attack.defense}: "
            at_once += filter(None, [ready.damage_text])
            for each in step.attack.inflicts:
                (at_once if each.rounds else lasting).append(infliction_text(each, words))
        elif isinstance(step, Remind):
            at_once.append(step.text)
        else:
            text = step_text(resolved_step(step, stats.variables), words)
            untimed = isinstance(step, Give | Affect) and not step.rounds
            (lasting if untimed else at_once).append(text)
    parts = (", ".join(at_once), f"{listed(lasting)} for the Duration" if lasting else "")
    return capitalized(roll + "; ".join(filter(None, parts)))
