"""Reads resources/starter/, where the starter content is written in the one-line notation."""

import re
import tomllib
from typing import Any, TypeVar

from fragments_desktop.assets import RESOURCES
from fragments_desktop.common.words import search_key
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.creature import Carried, Creature, Scores
from fragments_desktop.rules.entries import (
    BaseEntry,
    Condition,
    Entry,
    Feat,
    Gear,
    GearCategory,
    Minimum,
    Scar,
    Skill,
    SkillFeat,
    Spell,
    SpellEffect,
    Strength,
)
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation import Vocabulary, parse_attacks, parse_effects
from fragments_desktop.rules.references import bound
from fragments_desktop.rules.spell_notation import parse_steps
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import (
    Attribute,
    CreatureType,
    DamageType,
    FeatList,
    Origin,
    Role,
    Size,
)
from fragments_desktop.rules.vitals import restored

E = TypeVar("E", bound=BaseEntry)
Table = dict[str, Any]

_FOLDER = RESOURCES / "starter"
_FILES: dict[type[Entry], str] = {
    Skill: "skills",
    Condition: "conditions",
    Feat: "feats",
    SkillFeat: "skill_feats",
    Gear: "gear",
    SpellEffect: "spell_effects",
    Spell: "spells",
    Scar: "scars",
}


def read_table(name: str) -> Table:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def starter_id(kind: str, name: str) -> str:
    """Such as "feat-acid-resistance". Campaigns keep these, so a released name never changes."""
    return "-".join(re.findall("[a-z0-9]+", search_key(f"{kind} {name}").replace("'", "")))


def counted_name(text: str) -> tuple[int, str]:
    """Splits "3 Toll Bandit"; a bare name is one."""
    count, _, name = text.partition(" ")
    return (int(count), name) if count.isdigit() else (1, text)


def read_library() -> Library:
    rows = {
        kind: [
            (name, Origin(origin), row)
            for origin, section in read_table(file).items()
            for name, row in section.items()
        ]
        for kind, file in _FILES.items()
    }
    skills, conditions = (
        {name: starter_id(kind.noun, name) for name, _, _ in rows[kind]}
        for kind in (Skill, Condition)
    )
    words = Vocabulary(skills, conditions)
    named = Library(tuple(_entry(kind, *row, words) for kind in rows for row in rows[kind]))
    return Library(tuple(bound(e, named) if isinstance(e, Feat) else e for e in named.entries))


def read_creatures(table: Table, library: Library) -> list[Creature]:
    return [_creature(name, row, library) for name, row in table.items()]


def _entry(kind: type[Entry], name: str, origin: Origin, row: Table, words: Vocabulary) -> Entry:
    fields: Table = {}
    for key, value in row.items():
        match key:
            case "effects":
                fields[key] = parse_effects(value, words)
            case "attacks":
                fields[key] = parse_attacks(value, words)
            case "abilities":
                fields[key] = parse_abilities(value, words)
            case "attack":
                (fields[key],) = parse_attacks(value, words)
            case "strengths":
                rows = value.items()
                fields[key] = tuple(Strength(int(n), parse_steps(text, words)) for n, text in rows)
            case "needs":
                fields |= _prerequisites(value)
            case "list":
                fields["feat_list"] = FeatList(value)
            case "category":
                fields[key] = GearCategory(value)
            case "attribute":
                fields[key] = Attribute(value)
            case "ongoing":
                fields[key] = DamageType(value)
            case "bulk":
                fields[key] = float(value)
            case _:
                fields[key] = value
    return kind(id=starter_id(kind.noun, name), name=name, origin=origin, **fields)


def _prerequisites(text: str) -> Table:
    """Reads what `prerequisites_text` writes: "Level 3, DEX 7, Marksman or Dodge"."""
    level, minimums, requires = 0, [], []
    for part in text.split(", "):
        word, _, number = part.partition(" ")
        if word == "Level":
            level = int(number)
        elif word in Attribute.__members__:
            minimums.append(Minimum(Attribute(word), int(number)))
        else:
            requires.append(tuple(part.split(" or ")))
    return {"level": level, "minimums": tuple(minimums), "requires": tuple(requires)}


def _creature(name: str, row: Table, library: Library) -> Creature:
    fields: Table = row | {
        "role": Role(row.get("role", Role.MONSTER)),
        "type": CreatureType(row["type"]),
        "size": Size(row["size"]),
        "scores": Scores(*row["scores"]),
        "attacks": parse_attacks(row.get("attacks", ""), library.vocabulary),
        "abilities": parse_abilities(row.get("abilities", ""), library.vocabulary),
        "effects": parse_effects(row.get("effects", ""), library.vocabulary),
        "feats": tuple(_named(library, n, Feat, SkillFeat).id for n in row.get("feats", ())),
        "spells": tuple(_named(library, n, Spell).id for n in row.get("spells", ())),
        "spell_effects": tuple(
            _named(library, n, SpellEffect).id for n in row.get("spell_effects", ())
        ),
        "gear": tuple(_carried(text, library) for text in row.get("gear", ())),
        "tags": tuple(row.get("tags", ())),
    }
    creature = Creature(
        id=starter_id("creature", name), name=name, origin=Origin.STARTER, hp=0, energy=0, **fields
    )
    return restored(Statistics(creature, library, HouseRules()))


def _carried(text: str, library: Library) -> Carried:
    quantity, name = counted_name(text)
    gear = _named(library, name, Gear)
    return Carried(gear.id, quantity, gear.equippable)


def _named(library: Library, name: str, *kinds: type[E]) -> E:
    for kind in kinds:
        if entry := library.named(kind, name):
            return entry
    raise LookupError(f"The starter Library has no {kinds[0].noun} named “{name}”.")
