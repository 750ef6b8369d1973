"""Reads the one-line notation for effects and attacks. `notation_text` writes it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import MAX_ATTRIBUTE, MAX_LIST, MAX_MODIFIER, MAX_NAME
from fragments_desktop.common.words import listed
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.dice import read_dice
from fragments_desktop.rules.effects import (
    Advantage,
    Disadvantage,
    Effect,
    ExtraDamage,
    Immunity,
    MaxDex,
    Modifier,
    Resistance,
    SkillAttribute,
    Spellcasting,
    Vulnerability,
)
from fragments_desktop.rules.scanner import Scanner
from fragments_desktop.rules.terms import (
    ATTRIBUTE_NAMES,
    ROLLED_STATS,
    AttackKind,
    Attribute,
    DamageType,
    Defense,
    Stat,
)

T = TypeVar("T")

_ATTRIBUTES = {word: key for key, name in ATTRIBUTE_NAMES.items() for word in (key.value, name)}
_STATS = {
    **{word: attribute.value for word, attribute in _ATTRIBUTES.items()},
    **{stat.value: stat.value for stat in Stat},
    "Physical Defence": Stat.PHYSICAL_DEFENSE.value,
    "Mental Defence": Stat.MENTAL_DEFENSE.value,
    "Action": Stat.ACTIONS.value,
    "Reaction": Stat.REACTIONS.value,
    "Attacks": Stat.ATTACK.value,
}
_DAMAGE_TYPES = {kind.value: kind for kind in DamageType} | {"Electricity": DamageType.ELECTRIC}
_KINDS = {kind.value: kind for kind in AttackKind}
_DEFENSES = {defense.value: defense for defense in Defense}
_KEYWORDS = {
    **{word: word for word in ("Resist", "Vuln", "Immune", "Max DEX", "Advantage", "Disadvantage")},
    **{word: word for word in ("Extra Damage", "Spellcasting")},
    "Resistance": "Resist",
    "Vulnerable": "Vuln",
    "Vulnerability": "Vuln",
    "Immunity": "Immune",
}
_BETWEEN = r";[;\s]*"
_FEET = r"ft\.?|feet|foot|['’]"
_UNIT = f"{_FEET}|bulk"
_RANGE = rf"[0-9]+\s*(?:{_FEET})"
# A name may hold a colon, but not a whole attack: that would be a comma typed for a semicolon.
_HEADING = rf"([^;]+?):(?=\s*(?:{'|'.join(_KINDS)})\s*(?:,|d?[0-9])|[^;:]*(?:;|$))"

# Words that a Skill cannot start with, as notation would take them for its own.
RESERVED_WORDS = (*_STATS, *_KEYWORDS, "Extra")
RESERVED_FOR_CONDITIONS = ("vs",)


class Vocabulary:
    """A campaign's Skills and conditions: notation has their names, and a file their ids."""

    def __init__(self, skills: Mapping[str, str], conditions: Mapping[str, str]) -> None:
        self.skills = dict(skills)
        self.conditions = dict(conditions)
        self.targets = self.skills | _STATS
        self.rolls = self.skills | {w: stat for w, stat in _STATS.items() if stat in ROLLED_STATS}
        self._names = {key: name for names in (skills, conditions) for name, key in names.items()}

    def name(self, key: str) -> str:
        """A statistic is its own name."""
        return self._names.get(key, key)


def parse_effects(text: str, vocabulary: Vocabulary) -> tuple[Effect, ...]:
    return _entries(text, lambda scanner: _effect(scanner, vocabulary))


def parse_attacks(text: str, vocabulary: Vocabulary) -> tuple[Attack, ...]:
    return _entries(text, lambda scanner: _attack(scanner, vocabulary))


def read_damage_type(scanner: Scanner) -> DamageType:
    """The type that follows an amount of damage; Physical if none does."""
    found = scanner.phrase(_DAMAGE_TYPES)
    if found is None and scanner.peek(r"(?!plus\b)[^\W\d]"):
        scanner.fail(f"a damage type ({listed(list(DamageType), 'or')})", DamageType)
    return found or DamageType.PHYSICAL


def _entries(text: str, read: Callable[[Scanner], T]) -> tuple[T, ...]:
    scanner = Scanner(text, line_break=";")
    entries: list[T] = []
    scanner.take(_BETWEEN)
    while not scanner.done:
        if len(entries) == MAX_LIST:
            scanner.fail(f"at most {MAX_LIST:,} entries")
        entries.append(read(scanner))
        if not (scanner.done or scanner.take(_BETWEEN)):
            scanner.fail("a semicolon before the next entry")
    return tuple(entries)


def _effect(scanner: Scanner, vocabulary: Vocabulary) -> Effect:
    match scanner.phrase(_KEYWORDS):
        case "Resist":
            return Resistance(_protected_type(scanner), _value(scanner, "the Resistance's value"))
        case "Vuln":
            kind = _protected_type(scanner)
            return Vulnerability(kind, _value(scanner, "the Vulnerability's value"))
        case "Immune":
            return Immunity(_protected_type(scanner))
        case "Max DEX":
            return MaxDex(_value(scanner, "the highest DEX allowed", MAX_ATTRIBUTE))
        case "Advantage":
            return Advantage(_rolled(scanner, vocabulary))
        case "Disadvantage":
            return Disadvantage(_rolled(scanner, vocabulary))
        case "Extra Damage":
            return ExtraDamage(str(read_dice(scanner)), read_damage_type(scanner))
        case "Spellcasting":
            return Spellcasting()
    target = scanner.phrase(vocabulary.targets)
    if target is None:
        scanner.fail(
            "a statistic or Skill, or an effect such as Resist Fire 5",
            (*vocabulary.targets, *_KEYWORDS),
        )
    if target in vocabulary.skills.values() and scanner.word("uses"):
        attribute: Attribute | None = scanner.phrase(_ATTRIBUTES)
        return SkillAttribute(target, attribute or scanner.fail("an Attribute"))
    return _modifier(scanner, target)


def _modifier(scanner: Scanner, target: str) -> Modifier:
    value = _signed(scanner)
    scanner.word(_UNIT)
    per_level = scanner.word(r"per level|/\s*level")
    in_armor = scanner.word("in armou?r")
    penalty_type = ""
    if scanner.take(r"\("):
        found = scanner.take(r"([^;()]{1,40})\)") or scanner.fail("a Type and then “)”")
        penalty_type = " ".join(found[1].split())
    return Modifier(target, value, per_level, in_armor, penalty_type)


def _value(scanner: Scanner, expected: str, most: int = MAX_MODIFIER) -> int:
    scanner.take(":")
    return scanner.number(expected, most=most)


def _signed(scanner: Scanner) -> int:
    sign = scanner.take("[+-]") or scanner.fail("+ or - and a number")
    return scanner.number("a whole number") * (-1 if sign[0] == "-" else 1)


def _protected_type(scanner: Scanner) -> DamageType | None:
    scanner.take("[.:]")
    scanner.word("to")
    if scanner.word("all"):
        return None
    found = scanner.phrase(_DAMAGE_TYPES)
    return found or scanner.fail(f"a damage type ({', '.join(DamageType)}) or All", DamageType)


def _rolled(scanner: Scanner, vocabulary: Vocabulary) -> str:
    if target := scanner.phrase(vocabulary.rolls):
        return target
    scanner.word("on")
    target = scanner.phrase(vocabulary.rolls)
    return target or scanner.fail("Attack, Initiative or a Skill", vocabulary.rolls)


def _attack(scanner: Scanner, vocabulary: Vocabulary) -> Attack:
    start = scanner.position
    heading = scanner.take(_HEADING) or scanner.fail("a name and a colon, as in Bite: melee 1d6")
    name = " ".join(scanner.original[start : heading.end(1)].split())
    if not 0 < len(name) <= MAX_NAME:
        raise NotationError(f"An attack's name has 1 to {MAX_NAME} characters.", *heading.span())
    kind = scanner.phrase(_KINDS) or scanner.fail("melee, ranged, thrown or spell", _KINDS)
    feet = 0
    if scanner.peek(_RANGE):
        feet = scanner.number("a range")
        scanner.take(_FEET)
    scanner.take(r",(?=\s*[0-9]*d[0-9])")
    damage: list[DamagePart] = []
    if not (scanner.peek(",") or scanner.word("no damage")):
        while not damage or scanner.word("plus"):
            damage.append(DamagePart(str(read_dice(scanner)), read_damage_type(scanner)))

    defense, energy, to_hit = Defense.PHYSICAL, 0, 0
    inflicts: list[Infliction] = []
    while scanner.take(","):
        if condition := scanner.phrase(vocabulary.conditions):
            inflicts.append(_infliction(scanner, condition))
        elif scanner.take(r"vs\b\.?"):
            defense = scanner.phrase(_DEFENSES) or scanner.fail("Physical or Mental", _DEFENSES)
            scanner.word("defen[sc]e")
        elif scanner.peek("[+-]"):
            to_hit = _signed(scanner)
            _require(scanner, "to hit")
        elif scanner.peek("[0-9]"):
            energy = scanner.number("the Energy it costs")
            _require(scanner, "Energy")
        elif scanner.peek("[^;,]+:"):
            scanner.fail("a semicolon, not a comma, before the next attack")
        else:
            scanner.fail(
                "a condition, “2 Energy”, “+1 to hit” or “vs Mental”", vocabulary.conditions
            )
    try:
        return Attack(name, kind, tuple(damage), feet, defense, energy, to_hit, tuple(inflicts))
    except InputError as error:
        raise NotationError(str(error), start, scanner.position) from error


def _infliction(scanner: Scanner, condition: str) -> Infliction:
    value = scanner.number("the condition's value") if scanner.peek("[0-9]") else 0
    rounds = 0
    if scanner.word("for"):
        rounds = scanner.number("a number of Rounds", least=1)
        _require(scanner, "Rounds?", "Rounds")
    return Infliction(condition, value, rounds)


def _require(scanner: Scanner, pattern: str, shown: str = "") -> None:
    if not scanner.word(pattern):
        scanner.fail(f"“{shown or pattern}”")
