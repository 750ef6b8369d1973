"""A Spell that is composed while Casting. Its ability's id says all that was chosen."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from fragments_desktop.common.limits import SPELL_LEVELS
from fragments_desktop.rules.abilities import Remind
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.entries import Spell, SpellEffect
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.sources import Source
from fragments_desktop.rules.spells import ability_of, lasts, least_duration, strength_for
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.usage import Shape

_ID = re.compile(
    rf"cast ([0-9]{{1,2}}) ([0-9]{{1,2}}) ([0-9]{{1,2}}) ([0-9]{{1,2}}) ({'|'.join(Shape)}) (.+)",
    re.DOTALL,
)


def choice_of(effect: SpellEffect, like: Spell | None = None) -> Spell:
    """The cheapest Spell of that Effect, or the nearest to `like`. It goes by the Effect's name."""
    spell = like or Spell(id="-", name="-")
    strength = strength_for(effect, spell.effect) or effect.strengths[0]
    return replace(
        spell,
        id=effect.id,
        name=effect.name,
        spell_effect=effect.id,
        effect=strength.energy,
        duration=max(spell.duration, least_duration(strength)) * lasts(strength),
    )


def stepped(effect: SpellEffect, spell: Spell, part: str, energy: int) -> Spell:
    """With that Energy in one part. Effect passes over the blank rows of its table."""
    if part == "effect" and energy > spell.effect:
        energy = next((each.energy for each in effect.strengths if each.energy >= energy), energy)
    return choice_of(effect, replace(spell, **{part: energy}))


def id_of(spell: Spell) -> str:
    shape = spell.shape if spell.area else Shape.BLAST
    parts = f"{spell.effect} {spell.duration} {spell.range} {spell.area}"
    return f"cast {parts} {shape} {spell.spell_effect}"


def composed(stats: Statistics[Sheet], ability_id: str) -> ReadyAbility | None:
    """None unless the id is that of a Spell of an Effect that the creature knows."""
    found = _ID.fullmatch(ability_id)
    known = {each.id: each for each in stats.spell_effects} if found else {}
    if not found or found[6] not in known:
        return None
    effect = known[found[6]]
    spell = Spell(
        id=effect.id,
        name=effect.name,
        origin=effect.origin,
        text=effect.text,
        spell_effect=effect.id,
        effect=int(found[1]),
        duration=int(found[2]),
        range=int(found[3]),
        area=int(found[4]),
        shape=Shape(found[5]),
    )
    ability = ability_of(spell, stats.library, stats.rules)
    if ability is None:
        return None
    attack, source = ability.attack, Source(spell.name, entry=spell)
    strike = stats.ready(attack, source, ability.id, attack.name) if attack else None
    return ReadyAbility(ability_id, ability, spell, stats.energy_cost(0, spell), strike)


def highest_level(stats: Statistics[Sheet]) -> int:
    """Of the Spells that its Feats allow and its Energy could pay for."""
    most = max(min(stats.max_energy.total, SPELL_LEVELS), 1)
    return min(stats.spell_level or most, most)


def objections(stats: Statistics[Sheet], spell: Spell, energy: int) -> list[str]:
    """They warn and never block. `energy` is what the caster has now."""
    found = []
    if not stats.casts_spells:
        found.append("No Feat allows Casting.")
    elif stats.spell_level is not None and spell.level > stats.spell_level:
        found.append(f"Its Feats allow Spells up to Level {stats.spell_level}.")
    if (short := stats.energy_cost(0, spell) - energy) > 0:
        found.append(f"It is {short} Energy short.")
    return found


def sensible(stats: Statistics[Sheet]) -> list[str]:
    """The ids of the few that a forecast considers. A guess at play, not a rule."""
    effects = stats.spell_effects if stats.casts_spells else ()
    return list(dict.fromkeys(id_of(spell) for each in effects for spell in _few(stats, each)))


def _few(stats: Statistics[Sheet], effect: SpellEffect) -> Iterator[Spell]:
    """At a short Range: the cheapest; and the strongest that is plain, lasting or a blast."""
    level, energy = highest_level(stats), stats.max_energy.total
    strengths = [each for each in effect.strengths if each.energy <= level]
    if strengths and all(isinstance(s, Remind) for each in strengths for s in each.steps):
        yield choice_of(effect)  # So that the forecast names it as not simulated.
        return
    for duration, area in ((0, 0), (1, 0), (0, 1)):
        wish = Spell(id="-", name="-", duration=duration, range=1, area=area)
        spells = [choice_of(effect, replace(wish, effect=each.energy)) for each in strengths]
        if not duration + area:
            spells = [s if s.cost <= energy else replace(s, range=0) for s in spells]
        spells = [spell for spell in spells if spell.cost <= energy]
        yield from spells[:1] * (not duration + area) + spells[-1:]
