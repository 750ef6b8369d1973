"""Writes abilities in the notation that `ability_notation` reads, which stat blocks print too."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, assert_never

from msgspec.structs import replace

from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.rules.abilities import (
    OTHER,
    SELF,
    WITH_ANOTHER,
    Ability,
    Affect,
    AllyInReach,
    Among,
    AtHalfHp,
    Circumstance,
    End,
    Energize,
    Focus,
    Give,
    Harm,
    Heal,
    Proviso,
    Push,
    Remind,
    Step,
    Strike,
    TargetHas,
    Targets,
    Trigger,
    UnlessHurt,
    When,
    Who,
    strike,
)
from fragments_desktop.rules.ability_words import (
    ALLY_IN_REACH,
    HALF_HP,
    OWN_ATTACKS,
    TARGET_HAS,
    TRIGGERS,
    is_standing,
    mistyped,
    usual_targets,
)
from fragments_desktop.rules.attacks import DamagePart, Infliction
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.effects import Effect, ExtraDamage, Targeted
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.notation_text import (
    attack_body,
    effect_text,
    infliction_text,
    limit_text,
    no_condition,
    riders,
    rounds_text,
    typed_text,
)
from fragments_desktop.rules.scanner import Scanner
from fragments_desktop.rules.terms import DamageType

if TYPE_CHECKING:
    from fragments_desktop.rules.creature import Sheet
    from fragments_desktop.rules.ready_ability import ReadyAbility
    from fragments_desktop.rules.ready_attack import ReadyAttack
    from fragments_desktop.rules.statistics import Statistics

_ONE = {Among.ANYONE: "creature", Among.ALLIES: "Ally", Among.ENEMIES: "Enemy"}
_MANY = {Among.ANYONE: "creatures", Among.ALLIES: "Allies", Among.ENEMIES: "Enemies"}


def abilities_text(abilities: Iterable[Ability], words: Vocabulary) -> str:
    return "; ".join(ability_text(ability, words) for ability in abilities)


def ability_text(ability: Ability, words: Vocabulary) -> str:
    name = " ".join(ability.name.split())
    if re.search('^["“\u200b\ufeff]|:', name):
        name = _quoted(name)
    return f"{name}: {ability_body(ability, words)}"


def ability_body(ability: Ability, words: Vocabulary) -> str:
    """What follows its name."""
    return _body(ability, words, None)


def ready_ability_body(ready: ReadyAbility, stats: Statistics[Sheet]) -> str:
    """What follows its name, with its creature's numbers: for reading, and not for parsing."""
    ability = replace(resolved_ability(ready.ability, stats.variables), energy=ready.energy)
    return _body(ability, stats.library.vocabulary, ready.attack)


def resolved_ability(ability: Ability, values: Mapping[str, int]) -> Ability:
    """With numbers in place of Level and the Attributes."""
    return replace(ability, steps=tuple(resolved_step(step, values) for step in ability.steps))


def resolved_effect(effect: Effect, values: Mapping[str, int]) -> Effect:
    if isinstance(effect, ExtraDamage):
        return replace(effect, dice=_filled(effect.dice, values))
    return effect


def targets_text(targets: Targets, trigger: Trigger | None = None) -> str:
    among, count = targets.among, targets.count
    within = f" within {targets.feet} ft" if targets.feet else ""
    everyone = "all" if among is Among.ANYONE else _MANY[among]
    if targets.area:
        feet = targets.area.feet
        article = "an" if re.fullmatch(r"8\d*|1[18]", str(feet)) else "a"
        return f"{everyone} in {article} {feet} ft {targets.area.shape}{within}"
    if targets.who is Who.SELF:
        return "itself"
    if targets.who is Who.OTHER:
        if trigger is Trigger.ENEMY_LEAVES:
            return "that Enemy"
        return "the target" if trigger in OWN_ATTACKS else "the attacker"
    if targets.who is Who.ALL:
        return everyone + (within or " within Reach")
    another = targets.who is Who.ANOTHER
    if count > 1:
        return f"up to {count} {'other ' * another}{_MANY[among]}{within}"
    article = "another" if another else "a" if among is Among.ANYONE else "an"
    return f"{article} {_ONE[among]}{within}"


def proviso_text(proviso: Proviso, words: Vocabulary, holding: bool = False) -> str:
    """`holding` is for an ability that holds while the proviso does."""
    lead = "while" if holding else "if"
    match proviso:
        case AtHalfHp():
            return f"{lead} at half HP"
        case UnlessHurt(types):
            return f"unless hurt by {' or '.join(types)}"
        case AllyInReach():
            return f"{lead} an Ally is in Reach of the target"
        case TargetHas(condition):
            return f"{lead} the target is {words.name(condition)}"
        case Circumstance(text):
            return f"{'when' if holding else 'if'} {_circumstance(' '.join(text.split()))}"
        case _:
            assert_never(proviso)


def step_text(step: Step, words: Vocabulary) -> str:
    match step:
        case Strike(attack):
            return attack_body(attack, words)
        case Harm(damage):
            text = " plus ".join(typed_text(part.dice, part.type) for part in damage)
            text += " damage" * (damage[-1].type is DamageType.PHYSICAL)
            return text if text[0].isdigit() else f"deal {text}"
        case Heal(dice):
            return f"heal {dice}"
        case Give(condition, value, rounds):
            return f"give {infliction_text(Infliction(condition, value, rounds), words)}"
        case End(condition):
            return f"end {words.name(condition)}"
        case Affect(effect, rounds):
            return effect_text(effect, words) + rounds_text(rounds)
        case Energize(change):
            return f"{'drain' if change < 0 else 'restore'} {abs(change)} Energy"
        case Focus():
            return "Focus"
        case Push(feet):
            return f"push {feet} ft"
        case Remind(text):
            return f"remind {_quoted(' '.join(text.split()))}"
        case _:
            assert_never(step)


def _body(ability: Ability, words: Vocabulary, attack: ReadyAttack | None) -> str:
    holding = ability.kind is When.WHILE
    provisos = [_no_skill(proviso_text(each, words, holding), words) for each in ability.only_if]
    steps = _steps(ability, words, attack)
    if holding:
        return ", ".join((*_timing(ability), *provisos, *steps))
    costs = [f"{ability.energy} Energy"] * bool(ability.energy)
    costs += [limit_text(ability.limit)] if ability.limit else []
    parts = [*steps, *costs, *provisos]
    if ability.attack:
        parts[1:] = (no_condition(part, words) for part in parts[1:])
    return ", ".join((*_timing(ability), *parts))


def _timing(ability: Ability) -> list[str]:
    kind, targets = ability.kind, ability.targets
    if kind is When.WHILE:
        if targets.who is Who.ALL:
            return [f"aura {targets.feet} ft", *[targets.among] * (targets.among != Among.ANYONE)]
        return ["always"] * all(isinstance(each, UnlessHurt) for each in ability.only_if)
    if ability.trigger:
        by = f" {'with' if ability.trigger in OWN_ATTACKS else 'by'} {ability.by}"
        return ["Reaction " * (kind is When.REACTION) + ability.trigger + by * bool(ability.by)]
    if ability.actions > 1:
        return [f"{ability.actions} Actions"]
    plain = kind is When.ACTION and ability.steps and not is_standing(ability.steps)
    return [] if plain else [kind.value]


def _steps(ability: Ability, words: Vocabulary, attack: ReadyAttack | None) -> list[str]:
    """With whom they reach, which is said once, beside the first that reaches anyone."""
    steps, targets = ability.steps, ability.targets
    texts = [_step(step, words) for step in steps]
    first = next((step for step in steps if not isinstance(step, Remind)), None)
    whom = targets_text(targets, ability.trigger) if _says_whom(ability, first) else ""
    if isinstance(first, Strike):
        area = None if targets.feet else targets.area
        texts[0] = attack_body(replace(strike(first.attack).attack, area=area), words)
        texts[0] = _ready_attack(attack, words) if attack else _no_skill(texts[0], words)
        if area:
            texts[1:1] = [f"{targets.among} only"] * (targets.among is not Among.ANYONE)
        elif whom:
            texts.insert(1, f"against {whom}")
    elif whom and targets.feet and targets == Targets(Who.CHOSEN, feet=targets.feet):
        texts.append(f"within {targets.feet} ft")
    elif whom and first:
        texts[steps.index(first)] += f" {_preposition(first)} {whom}"
    elif whom:
        texts.append(f"for {whom}")
    return texts


def _step(step: Step, words: Vocabulary) -> str:
    text = step_text(step, words)
    own = isinstance(step, Affect) and isinstance(step.effect, Targeted)
    return text if own else _no_skill(text, words)


def _says_whom(ability: Ability, first: Step | None) -> bool:
    if ability.kind is When.WHILE:
        return False
    if ability.targets != usual_targets(ability.kind, ability.trigger, ability.steps):
        return True
    if ability.targets == OTHER:
        return not isinstance(first, Strike)
    unclear = isinstance(first, Harm) or (
        isinstance(first, Give) and ability.trigger in WITH_ANOTHER
    )
    return ability.targets == SELF and unclear


def _preposition(step: Step) -> str:
    if isinstance(step, Energize) and step.change < 0:
        return "from"
    if isinstance(step, Focus):
        return "for"
    return "on" if isinstance(step, End | Push | Heal) else "to"


def _ready_attack(ready: ReadyAttack, words: Vocabulary) -> str:
    extras = riders(replace(ready.attack, limit=None), 0, words)
    head = f"{ready.range_text} {ready.damage_text}".rstrip()
    return ", ".join(
        (head, f"{ready.check.bonus.total:+} to hit", *extras, *ready.check.advantage_words)
    )


def _filled(dice: str, values: Mapping[str, int]) -> str:
    found = parse_dice(dice).resolved(values)
    return str(found) if abs(found.flat) <= MAX_MODIFIER else dice


def resolved_step(step: Step, values: Mapping[str, int]) -> Step:
    def parts(damage: Iterable[DamagePart]) -> tuple[DamagePart, ...]:
        return tuple(replace(part, dice=_filled(part.dice, values)) for part in damage)

    if isinstance(step, Heal):
        return Heal(_filled(step.dice, values))
    if isinstance(step, Harm):
        return Harm(parts(step.damage))
    if isinstance(step, Strike):
        return replace(step, attack=replace(step.attack, damage=parts(step.attack.damage)))
    if isinstance(step, Affect):
        return replace(step, effect=resolved_effect(step.effect, values))
    return step


def _circumstance(text: str) -> str:
    """In quotation marks if it would be read as anything else."""
    set_phrase = any(Scanner(text).word(each) for each in (HALF_HP, ALLY_IN_REACH, TARGET_HAS))
    trigger = any(Scanner(f"when {text}").word(each) for each in TRIGGERS.values())
    odd = re.search('[,()"“]|^[\u200b\ufeff]', text)
    return _quoted(text) if odd or set_phrase or trigger or mistyped(text) else text


def _no_skill(text: str, words: Vocabulary) -> str:
    """In parentheses if it would be read as a change to one of the campaign's Skills."""
    return f"({text})" if words.starts_modifier(Scanner(text)) else text


def _quoted(text: str) -> str:
    return f"“{text.replace('”', '””')}”"
