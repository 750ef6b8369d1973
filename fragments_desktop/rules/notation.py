"""Reads the one-line notation for effects and attacks. `notation_text` writes it."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from fragments_desktop.common.errors import InputError, NotationError
from fragments_desktop.common.limits import (
    MAX_ATTRIBUTE,
    MAX_LEVEL,
    MAX_LIST,
    MAX_MODIFIER,
    MAX_NAME,
)
from fragments_desktop.common.words import listed, name_key
from fragments_desktop.rules.attacks import Attack, DamagePart, Infliction
from fragments_desktop.rules.dice import read_dice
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
    Resistance,
    SkillAttribute,
    Spellcasting,
    Vulnerability,
)
from fragments_desktop.rules.scanner import END_OF_WORD, Scanner
from fragments_desktop.rules.terms import (
    ATTRIBUTE_NAMES,
    ROLLED_STATS,
    AttackKind,
    Attribute,
    CreatureType,
    DamageType,
    Defense,
    Stat,
)
from fragments_desktop.rules.usage import RECHARGE_DIE, Area, Limit, Period, Shape

T = TypeVar("T")

_ATTRIBUTES = {word: key for key, name in ATTRIBUTE_NAMES.items() for word in (key.value, name)}
# A Skill may have these names, and then keeps them.
YIELDING_STATS = {s.value: s.value for s in (Stat.SPELL_COST, Stat.SPELL_EFFECTS)}
_STATS = {
    **{word: attribute.value for word, attribute in _ATTRIBUTES.items()},
    **{stat.value: stat.value for stat in Stat if stat not in YIELDING_STATS},
    "Physical Defence": Stat.PHYSICAL_DEFENSE.value,
    "Mental Defence": Stat.MENTAL_DEFENSE.value,
    "Action": Stat.ACTIONS.value,
    "Reaction": Stat.REACTIONS.value,
    "Attacks": Stat.ATTACK.value,
}
_MOVEMENT: dict[str, Effect] = {"Flying": Flying(), "Burrowing": Burrowing()}
DAMAGE_TYPES = {kind.value: kind for kind in DamageType} | {"Electricity": DamageType.ELECTRIC}
KINDS = {kind.value: kind for kind in AttackKind}
_SHAPES = {shape.value: shape for shape in Shape} | dict.fromkeys(("burst", "radius"), Shape.BLAST)
_PERIODS = {period.value: period for period in Period}
_PERIODS |= dict.fromkeys(("encounter", "combat", "battle"), Period.FIGHT)
_TIMES = {"once": 1, "twice": 2}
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
RANGE = rf"[0-9]+[\s-]*(?:{_FEET})"
_SHAPE = rf"(?:{'|'.join(_SHAPES)}){END_OF_WORD}"
_SIZE_FIRST = rf"{RANGE}\s*{_SHAPE}(?!\s*{RANGE})"
AREA = rf"(?:{RANGE}\s*)?{_SHAPE}"
_PER = r"(?:(?:times?|uses?|x|×)\s*)?(?:/|(?:an?|per|each)\b)"
LIMIT = rf"recharges?{END_OF_WORD}|(?:[0-9]+|once|twice)\s*{_PER}"
_AFTER_DAMAGE = r"(?:plus|damage|to|for|on|in|within|against|and|then|if|unless)\b"
# A name may hold a colon, but not a whole attack: that would be a comma typed for a semicolon.
_HEADING = rf"([^;]+?):(?=\s*(?:{'|'.join(KINDS)})\s*(?:,|d?[0-9]|d%)|[^;:]*(?:;|$))"

# Words that a Skill cannot start with, as notation would take them for its own.
RESERVED_WORDS = (*_STATS, *_KEYWORDS, "Extra")
RESERVED_FOR_CONDITIONS = ("vs",)
EFFECT_WORDS = (*_KEYWORDS, *_MOVEMENT)


class Vocabulary:
    """A campaign's Skills and conditions: notation has their names, and a file their ids."""

    def __init__(self, skills: Mapping[str, str], conditions: Mapping[str, str]) -> None:
        self.skills = dict(skills)
        self.conditions = dict(conditions)
        own = set(map(name_key, skills))
        self.targets = self.skills | _STATS
        self.targets |= {w: stat for w, stat in YIELDING_STATS.items() if name_key(w) not in own}
        self.rolls = self.skills | {w: stat for w, stat in _STATS.items() if stat in ROLLED_STATS}
        self._names = {key: name for names in (skills, conditions) for name, key in names.items()}

    def name(self, key: str) -> str:
        """A statistic is its own name."""
        return self._names.get(key, key)

    def starts_modifier(self, scanner: Scanner) -> bool:
        """Whether a statistic or a Skill comes next, with a change to it."""
        start = scanner.position
        found = scanner.phrase(self.targets) and scanner.peek(r"[+-]\s*[0-9]|uses\b")
        scanner.position = start
        return bool(found)


def parse_effects(text: str, vocabulary: Vocabulary) -> tuple[Effect, ...]:
    return read_entries(text, lambda scanner: read_effect(scanner, vocabulary))


def parse_attacks(text: str, vocabulary: Vocabulary) -> tuple[Attack, ...]:
    return read_entries(text, lambda scanner: _attack(scanner, vocabulary))


def read_damage_type(scanner: Scanner) -> DamageType:
    """The type that follows an amount of damage; Physical if none does."""
    found = scanner.phrase(DAMAGE_TYPES)
    if found is None and scanner.peek(rf"(?!{_AFTER_DAMAGE})[^\W\d]"):
        scanner.fail(f"a damage type ({listed(list(DamageType), 'or')})", DamageType)
    return found or DamageType.PHYSICAL


def read_entries(text: str, read: Callable[[Scanner], T], most: int = MAX_LIST) -> tuple[T, ...]:
    scanner = Scanner(text, line_break=";")
    entries: list[T] = []
    scanner.take(_BETWEEN)
    while not scanner.done:
        if len(entries) == most:
            scanner.fail(f"at most {most:,} entries")
        entries.append(read(scanner))
        if not (scanner.done or scanner.take(_BETWEEN)):
            scanner.fail("a semicolon before the next entry")
    return tuple(entries)


def read_effect(scanner: Scanner, vocabulary: Vocabulary) -> Effect:
    effect = effect_if_any(scanner, vocabulary)
    if effect:
        return effect
    if scanner.phrase(vocabulary.targets):
        scanner.fail("+ or - and a number")
    return scanner.fail(
        "a statistic or Skill, or an effect such as Resist Fire 5",
        (*vocabulary.targets, *EFFECT_WORDS),
    )


def effect_if_any(scanner: Scanner, vocabulary: Vocabulary) -> Effect | None:
    if scanner.peek(r"\(\s*spell\s+(?:cost|effects)\s*\)"):
        stat = bracketed(scanner, lambda inner: inner.phrase(YIELDING_STATS))
        return _modifier(scanner, stat) if stat else None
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
            capped = scanner.peek("[0-9]")
            return Spellcasting(scanner.number("a Spell Level", 1, MAX_LEVEL) if capped else 0)
    target = scanner.phrase(vocabulary.targets) if vocabulary.starts_modifier(scanner) else None
    if target is None:
        return _companion(scanner) or scanner.phrase(_MOVEMENT)
    if target in vocabulary.skills.values() and scanner.word("uses"):
        attribute: Attribute | None = scanner.phrase(_ATTRIBUTES)
        return SkillAttribute(target, attribute or scanner.fail("an Attribute"))
    return _modifier(scanner, target)


def _companion(scanner: Scanner) -> Companion | None:
    if not scanner.peek(rf"(?:(?:{'|'.join(CreatureType)})\s+)?Companion\s+(?:up\s+to|Level)\b"):
        return None
    kind = scanner.phrase({each.value: each for each in CreatureType})
    scanner.word("Companion(?: up to)?")
    scanner.require("Level")
    return Companion(scanner.number("its highest Level", 0, MAX_LEVEL), kind)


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
    found = scanner.phrase(DAMAGE_TYPES)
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
    name = scanner.as_typed(start, heading.end(1))
    if not 0 < len(name) <= MAX_NAME:
        raise NotationError(f"An attack's name has 1 to {MAX_NAME} characters.", *heading.span())
    attack = read_attack(scanner, vocabulary, name)
    if scanner.take(","):
        if scanner.peek("[^;,]+:"):
            scanner.fail("a semicolon, not a comma, before the next attack")
        if scanner.take("[0-9]+"):
            scanner.fail("“Energy”, or uses as in “2 a fight”", ("Energy",))
        scanner.fail(
            "a condition, “2 Energy”, “+1 to hit”, “vs Mental”, “recharge 5” or “2 a fight”",
            (*vocabulary.conditions, "recharge"),
        )
    return attack


def read_attack(scanner: Scanner, vocabulary: Vocabulary, name: str) -> Attack:
    """From its kind on. It stops before a comma that no part of an attack follows."""
    start = scanner.position
    kind = scanner.phrase(KINDS) or scanner.fail("melee, ranged, thrown or spell", KINDS)
    feet = read_feet(scanner) if scanner.peek(RANGE) and not scanner.peek(_SIZE_FIRST) else 0
    area = read_area(scanner)
    if area and not feet and scanner.word("within|at"):
        feet = read_feet(scanner)
    scanner.take(r",(?=\s*[0-9]*d[0-9%])")
    if scanner.peek(rf"[a-z]+\s+{RANGE}"):
        scanner.fail("blast, cone or line", Shape)
    damage = () if scanner.peek(",") or scanner.word("no damage") else read_damage(scanner)

    defense, energy, to_hit, limit = Defense.PHYSICAL, 0, 0, None
    inflicts: list[Infliction] = []
    while True:
        end = scanner.position
        if not (scanner.take(",") or scanner.peek(r"\(")):
            break
        if not vocabulary.starts_modifier(scanner) and (
            condition := scanner.phrase(vocabulary.conditions)
        ):
            inflicts.append(read_infliction(scanner, condition))
        elif scanner.take(r"vs\b\.?"):
            defense = scanner.phrase(_DEFENSES) or scanner.fail("Physical or Mental", _DEFENSES)
            scanner.word("defen[sc]e")
        elif scanner.peek("[+-]"):
            to_hit = _signed(scanner)
            scanner.require("to hit")
        elif scanner.peek(r"[0-9]+\s*energy"):
            energy = scanner.number("the Energy it costs")
            scanner.require("Energy")
        elif scanner.peek(rf"\(?\s*(?:{LIMIT})"):
            limit = bracketed(scanner, read_limit)
        else:
            scanner.position = end
            break
    try:
        return Attack(
            name, kind, damage, feet, defense, energy, to_hit, tuple(inflicts), area, limit
        )
    except InputError as error:
        raise NotationError(str(error), start, scanner.position) from error


def read_damage(scanner: Scanner) -> tuple[DamagePart, ...]:
    damage: list[DamagePart] = []
    while not damage or scanner.word("plus"):
        damage.append(DamagePart(str(read_dice(scanner)), read_damage_type(scanner)))
        scanner.word("damage")
    return tuple(damage)


def read_infliction(scanner: Scanner, condition: str) -> Infliction:
    value = scanner.number("the condition's value") if scanner.peek("[0-9]") else 0
    return Infliction(condition, value, read_rounds(scanner))


def read_rounds(scanner: Scanner) -> int:
    """0 if no time is given."""
    if not scanner.word("for"):
        return 0
    rounds = 1 if scanner.word("one|a") else scanner.number("a number of Rounds", least=1)
    scanner.require("Rounds?", "Rounds")
    return rounds


def read_feet(scanner: Scanner, least: int = 0) -> int:
    feet = scanner.number("a distance in feet", least)
    scanner.take("-(?=f)")
    if not scanner.take(_FEET):
        scanner.fail("“ft”")
    return feet


def read_area(scanner: Scanner) -> Area | None:
    """Either way round: cone 30 ft, or 30 ft cone."""
    feet = read_feet(scanner, least=1) if scanner.peek(_SIZE_FIRST) else 0
    shape = scanner.phrase(_SHAPES)
    return Area(shape, feet or read_feet(scanner, least=1)) if shape else None


def read_limit(scanner: Scanner) -> Limit:
    if scanner.word("recharges?(?: on(?: a)?)?"):
        needed = scanner.number("the d6 that recharges it", 1, RECHARGE_DIE)
        scanner.take(rf"\+|(?:-|to|or)\s*{RECHARGE_DIE}(?![0-9])|or\s+more")
        return Limit(recharge=needed)
    uses = scanner.phrase(_TIMES) or scanner.number("a number of uses", least=1)
    scanner.take(_PER)
    return Limit(uses, scanner.phrase(_PERIODS) or scanner.fail("Round, fight or day", Period))


def bracketed(scanner: Scanner, read: Callable[[Scanner], T]) -> T:
    """Parentheses are optional. They keep a word from being taken for a campaign's own name."""
    opened = scanner.take(r"\(")
    found = read(scanner)
    if opened and not scanner.take(r"\)"):
        scanner.fail("“)”")
    return found
