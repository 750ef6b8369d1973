"""Writes effects and attacks in the notation that `notation` reads, and what a creature holds."""

from collections.abc import Iterable
from typing import assert_never

from fragments_desktop.rules.attacks import Attack, Infliction
from fragments_desktop.rules.creature import Carried, Sheet
from fragments_desktop.rules.effects import (
    Advantage,
    Burrowing,
    Companion,
    Disadvantage,
    Effect,
    ExtraDamage,
    Flying,
    Immunity,
    MaxDex,
    Modifier,
    Protection,
    Resistance,
    SkillAttribute,
    Spellcasting,
    Vulnerability,
)
from fragments_desktop.rules.entries import Condition, Gear
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import YIELDING_STATS, Vocabulary
from fragments_desktop.rules.scanner import Scanner
from fragments_desktop.rules.terms import DamageType, Defense
from fragments_desktop.rules.usage import Limit


def effects_text(effects: Iterable[Effect], words: Vocabulary) -> str:
    return "; ".join(effect_text(effect, words) for effect in effects)


def attacks_text(attacks: Iterable[Attack], words: Vocabulary) -> str:
    return "; ".join(attack_text(attack, words) for attack in attacks)


def protections_text(protections: Iterable[Protection]) -> str:
    return "; ".join(map(protection_text, protections))


def protection_text(protection: Protection) -> str:
    what = protection.type or "All"
    if isinstance(protection, Immunity):
        return f"Immune {what}"
    return f"{'Resist' if isinstance(protection, Resistance) else 'Vuln'} {what} {protection.value}"


def effect_text(effect: Effect, words: Vocabulary) -> str:
    match effect:
        case Modifier(target, value, per_level, in_armor, penalty_type):
            taken = target in YIELDING_STATS and words.targets.get(target) != target
            text = f"({target}) {value:+}" if taken else f"{words.name(target)} {value:+}"
            text += " per Level" * per_level + " in Armor" * in_armor
            return f"{text} ({penalty_type})" if penalty_type else text
        case Resistance() | Vulnerability() | Immunity():
            return protection_text(effect)
        case MaxDex(value):
            return f"Max DEX {value}"
        case Advantage(target):
            return f"Advantage {words.name(target)}"
        case Disadvantage(target):
            return f"Disadvantage {words.name(target)}"
        case ExtraDamage(dice, kind):
            return f"Extra Damage {typed_text(dice, kind)}"
        case SkillAttribute(target, attribute):
            return f"{words.name(target)} uses {attribute}"
        case Spellcasting(level):
            return f"Spellcasting {level}" if level else "Spellcasting"
        case Flying():
            return "Flying"
        case Burrowing():
            return "Burrowing"
        case Companion(level, creature_type):
            return f"{creature_type or ''} Companion up to Level {level}".lstrip()
        case _:
            assert_never(effect)


def attack_text(attack: Attack, words: Vocabulary) -> str:
    return f"{' '.join(attack.name.split())}: {attack_body(attack, words)}"


def attack_body(attack: Attack, words: Vocabulary) -> str:
    """What follows its name."""
    parts = [range_text(attack, attack.range)]
    extras = [f"{attack.to_hit:+} to hit"] * bool(attack.to_hit)
    extras += riders(attack, attack.energy, words)
    if attack.damage:
        parts.append(" plus ".join(typed_text(part.dice, part.type) for part in attack.damage))
    elif not extras:
        # Not "0", which would read back as damage and gain the creature's bonus.
        parts.append("no damage")
    return ", ".join((" ".join(parts), *extras))


def range_text(attack: Attack, feet: int) -> str:
    """Its kind, with its area and how far it reaches."""
    if attack.area:
        area = f"{attack.kind} {attack.area.shape} {attack.area.feet} ft"
        return f"{area} within {feet} ft" if feet else area
    return f"{attack.kind} {feet} ft" if feet else attack.kind.value


def limit_text(limit: Limit) -> str:
    if limit.recharge:
        return f"recharge {limit.recharge}"
    return f"{'once' if limit.uses == 1 else limit.uses} a {limit.per}"


def no_condition(text: str, words: Vocabulary) -> str:
    """In parentheses if, after an attack, it would be read as one of the campaign's conditions."""
    scanner = Scanner(text)
    if words.starts_modifier(scanner) or scanner.phrase(words.conditions) is None:
        return text
    return f"({text})"


def riders(attack: Attack, energy: int, words: Vocabulary) -> list[str]:
    """What follows the damage: conditions, costs, and the Defense if it is unusual."""
    extras = [infliction_text(infliction, words) for infliction in attack.inflicts]
    if energy:
        extras.append(f"{energy} Energy")
    if attack.limit:
        extras.append(no_condition(limit_text(attack.limit), words))
    if attack.defense is not Defense.PHYSICAL:
        extras.append(f"vs {attack.defense}")
    return extras


def infliction_text(infliction: Infliction, words: Vocabulary) -> str:
    text = condition_text(words.name(infliction.condition), infliction.value)
    return text + rounds_text(infliction.rounds)


def rounds_text(rounds: int) -> str:
    """To follow what lasts so long. With no thousands separator, as a comma ends a part."""
    return f" for {rounds} Round{'s' * (rounds > 1)}" if rounds else ""


def condition_text(name: str, value: int) -> str:
    return f"{name} {value}" if value else name


def typed_text(amount: object, kind: DamageType) -> str:
    """Damage with its type, which goes unsaid when it is Physical."""
    return str(amount) if kind is DamageType.PHYSICAL else f"{amount} {kind}"


def named_conditions(creature: Sheet, library: Library) -> list[tuple[Condition, str]]:
    """Each with its name and value."""
    return [
        (condition, condition_text(condition.name, suffered.value))
        for suffered in creature.conditions
        if (condition := library.get(Condition, suffered.id))
    ]


def conditions_text(creature: Sheet, library: Library, separator: str = ", ") -> str:
    return separator.join(name for _, name in named_conditions(creature, library))


def named_gear(creature: Sheet, library: Library) -> list[tuple[Carried, Gear, str]]:
    """Each with its name and how many there are."""
    return [
        (carried, gear, gear.name + f" ×{carried.quantity}" * (carried.quantity != 1))
        for carried in creature.gear
        if (gear := library.get(Gear, carried.id))
    ]
