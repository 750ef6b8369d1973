"""The Feat, Skill Feat and gear tables."""

import re
from typing import Any

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import (
    MAX_ATTRIBUTE,
    MAX_LEVEL,
    MAX_MODIFIER,
    MAX_NOTATION,
    SPELL_LEVELS,
)
from fragments_desktop.common.record import new_id
from fragments_desktop.common.words import counted
from fragments_desktop.exchange.tables.cells import keyword, match_key, number, quoted, word_key
from fragments_desktop.exchange.tables.columns import (
    ABILITIES,
    ATTACKS,
    EFFECTS,
    Column,
    Context,
    gold_column,
    keep_keys,
    keyword_column,
    keywords,
    text_column,
    whole_column,
)
from fragments_desktop.rules.dice import parse_dice
from fragments_desktop.rules.entries import (
    Feat,
    Gear,
    GearCategory,
    Minimum,
    SkillFeat,
    SpellEffect,
)
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.prerequisites import Requires, parse_requires, requires_text
from fragments_desktop.rules.references import bound
from fragments_desktop.rules.spell_notation import parse_steps, steps_text
from fragments_desktop.rules.terms import ATTRIBUTE_NAMES, Attribute, FeatList, Origin

Tabled = Feat | Gear | SpellEffect

_ATTRIBUTES = keywords(Attribute, ATTRIBUTE_NAMES)
_AND = re.compile(r"\s*(?:[,;&\n]|\band\b)\s*", re.IGNORECASE)
_LONGEST_NAME = 12  # In words.

POOLS = {
    word_key(word): pool.noun for pool in (Feat, SkillFeat) for word in (pool.noun, pool.plural)
}
# Feats and Skill Feats have the same columns, so an export says which it holds.
POOL = Column("Pool", "pool", lambda cell, _: keyword(cell, POOLS), lambda feat, _: feat.noun)


def _read_requires(cell: str, context: Context) -> Requires:
    if len(cell) > MAX_NOTATION:
        raise InputError(f"It is longer than {MAX_NOTATION:,} characters.")
    text, names = cell.replace("\n", ", "), context.feat_names
    # Handing over only the names that occur keeps a long table linear.
    words = list(re.finditer(r"[^\s,;]+", text))
    phrases = (
        text[first.start() : last.end()]
        for index, first in enumerate(words)
        for last in words[index : index + _LONGEST_NAME]
    )
    known = [phrase for phrase in phrases if match_key(phrase) in names]
    return tuple(
        tuple(names.get(match_key(name), name) for name in group)
        for group in parse_requires(text, known)
    )


def _read_attributes(cell: str, _: Context) -> tuple[Attribute, ...]:
    if re.search(r"/|\bor\b", cell, re.IGNORECASE):
        raise InputError(
            f"A Feat needs all of its Attributes, so {quoted(cell)} cannot be a choice. "
            "Name one, or several with commas."
        )
    return tuple(keyword(word, _ATTRIBUTES) for word in _AND.split(cell[:200]) if word)


def _read_abilities(cell: str, context: Context) -> object:
    """The game calls an Attribute an Ability too."""
    named = all(word_key(word) in _ATTRIBUTES for word in _AND.split(cell[:200]) if word)
    return (_read_attributes if named else ABILITIES.read)(cell, context)


def _read_scores(cell: str, context: Context) -> tuple[int, ...]:
    words = [cell] if re.fullmatch(r"\d+,0+(?:[eE].+)?", cell) else _AND.split(cell[:200])
    return tuple(context.whole(word.rstrip("+"), 0, MAX_ATTRIBUTE) for word in words if word)


def _read_bulk(cell: str, context: Context) -> float:
    amount = re.sub(r"(?i) ?bulk$", "", cell) or cell
    return float(number(amount, 0, MAX_MODIFIER, thousands=context.thousands, whole=False)[0])


PREREQUISITE = Column(
    "Ability",
    "attributes",
    _read_attributes,
    lambda feat, _: ", ".join(minimum.attribute for minimum in feat.minimums),
    "Attribute, Attributes",
    (),
)
FEAT_ABILITIES = replace(ABILITIES, read=_read_abilities)
FEAT_COLUMNS = (
    text_column("Name", "name", "Feat, Feat Name, Skill Feat, Skill Feat Name, Title", line=True),
    keyword_column("Type", "feat_list", keywords(FeatList, {}), "List, Feat List, Feat Type"),
    text_column("Short Description", "text", "Description, Desc, Text, Summary, Benefit, Notes"),
    Column(
        "Feat Reqs",
        "requires",
        _read_requires,
        lambda feat, library: requires_text(feat.requires, library),
        "Feat Req, Feat Requirements, Required Feats, Requires, Requirements, Prerequisites, "
        "Prerequisite, Prereqs, Prereq",
        (),
    ),
    whole_column(
        "Level Req",
        "level",
        MAX_LEVEL,
        "Level, Lvl, Lvl Req, Level Reqs, Level Requirement, Required Level, Min Level",
    ),
    PREREQUISITE,
    Column(
        "Ability req",
        "scores",
        _read_scores,
        lambda feat, _: ", ".join(str(minimum.score) for minimum in feat.minimums),
        "Ability Reqs, Ability Requirement, Ability Score, Attribute Req, Attribute Requirement",
        (),
    ),
    EFFECTS,
    ATTACKS,
    POOL,
    FEAT_ABILITIES,
)

_CATEGORIES = keywords(
    GearCategory,
    {
        GearCategory.WEAPON: "Weapons, Melee Weapon, Ranged Weapon",
        GearCategory.ARMOR: "Armour, Light Armor, Medium Armor, Heavy Armor",
        GearCategory.CONSUMABLE: "Consumables, Potion",
        GearCategory.MAGIC_ITEM: "Magic Items, Magic, Magical Item",
        GearCategory.OTHER: "Gear, Item, Tool, Misc, Miscellaneous, Equipment",
    },
)
GEAR_COLUMNS = (
    text_column("Name", "name", "Item, Item Name, Gear, Gear Name, Weapon, Armor", line=True),
    keyword_column("Category", "category", _CATEGORIES, "Type, Kind, Item Type"),
    Column("Bulk", "bulk", _read_bulk, blank=0.0),
    gold_column("Price", "price", 0, "Cost, Gold, GP, Value"),
    ATTACKS,
    EFFECTS,
    whole_column("Energy", "energy", MAX_MODIFIER, "Energy Cost"),
    Column("Healing", "healing", lambda cell, _: str(parse_dice(cell)), None, "Heals", ""),
    text_column("Description", "text", "Short Description, Desc, Text, Notes"),
    ABILITIES,
)


def _strength_column(energy: int) -> Column:
    def write(effect: SpellEffect, library: Library) -> str:
        return steps_text(effect.steps_at(energy), library.vocabulary)

    return Column(
        f"Effect {energy}",
        str(energy),
        lambda cell, context: parse_steps(cell, context.library.vocabulary),
        write,
        f"Energy {energy}, {energy} Energy",
        (),
    )


STRENGTH_COLUMNS = tuple(_strength_column(energy + 1) for energy in range(SPELL_LEVELS))
SPELL_EFFECT_COLUMNS = (
    text_column("Name", "name", "Spell Effect, Spell Effect Name", line=True),
    text_column("Description", "text", "Short Description, Desc, Text, Notes"),
    *STRENGTH_COLUMNS,
)


def built_entry(
    old: Tabled | None, values: dict[str, Any], kind: type[Tabled], library: Library
) -> Tabled:
    """`old` with a row's values, by field; or a new entry of that kind."""
    base = old or kind(id=new_id(), name=values["name"])
    changes = {key: value for key, value in values.items() if key != "name"}
    if (pool := changes.pop("pool", kind.noun)) != kind.noun:
        raise InputError(f"Its Pool says {pool}, but the table is being read as {kind.plural}.")
    if isinstance(base, Feat):
        if any(isinstance(each, Attribute) for each in changes.get("abilities", ())):
            named = changes.pop("abilities")
            changes["attributes"] = changes.get("attributes") or named
        changes["minimums"] = _minimums(
            changes.pop("attributes", tuple(minimum.attribute for minimum in base.minimums)),
            changes.pop("scores", tuple(minimum.score for minimum in base.minimums)),
        )
    if isinstance(base, SpellEffect):
        for field in [field for field in changes if field.isdigit()]:
            base = base.with_steps(int(field), changes.pop(field))
    keep_keys(base, changes)
    made = replace(base, **changes)
    made = bound(made, library) if isinstance(made, Feat) else made
    if old is None or made == old:
        return made
    # The game's own table may correct a published Feat. It has no notation, though:
    # other notation, like any change to an entry of our invention, is the GM's.
    same_numbers = all(
        getattr(made, f, ()) == getattr(old, f, ())
        for f in ("effects", "attacks", "abilities", "strengths")
    )
    if old.origin is Origin.PUBLISHED and same_numbers:
        return made
    return replace(made, origin=Origin.CUSTOM, starter_values=False)


def _minimums(abilities: tuple[Attribute, ...], scores: tuple[int, ...]) -> tuple[Minimum, ...]:
    if not abilities and not any(scores):
        return ()
    if abilities and len(scores) == 1:
        scores *= len(abilities)
    if len(abilities) != len(scores):
        raise InputError(
            f"Ability has {counted(len(abilities), 'Attribute')} and Ability req has "
            f"{counted(len(scores), 'score')}. Each Attribute needs one."
        )
    return tuple(map(Minimum, abilities, scores))
