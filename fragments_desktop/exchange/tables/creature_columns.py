"""The creature table."""

import re
from typing import Any

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_ATTRIBUTE, MAX_LEVEL, MAX_NOTATION, MAX_POINTS
from fragments_desktop.common.record import new_id
from fragments_desktop.exchange.tables.cells import match_key, quoted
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
from fragments_desktop.exchange.tables.held_columns import HELD_COLUMNS, SPELL_EFFECTS_KNOWN
from fragments_desktop.rules.creature import Creature, Override, Scores
from fragments_desktop.rules.entries import Feat, Skill, SkillFeat
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.overrides import by_name, named_overrides, with_override
from fragments_desktop.rules.terms import (
    ATTRIBUTE_NAMES,
    Attribute,
    CreatureType,
    Origin,
    Role,
    Size,
    Stat,
)

# Putting a creature in a campaign lowers this to its maximum.
FULL = MAX_POINTS

_SCORES = [attribute.value for attribute in Attribute]
_REASON = r"\(((?:[^()]|\([^()]*\))*|.*?)\)"  # It may have brackets of its own.
_OVERRIDE = re.compile(rf"\s*([^=\n]{{1,300}}?) ?= ?([-−]?\d+)(?: ?{_REASON})? ?(?:[;\n]|$)")
_ROLES = keywords(
    Role,
    {
        Role.PC: "PCs, Player, Player Character, Party",
        Role.NPC: "NPCs, Non-Player Character",
        Role.MONSTER: "Monsters",
    },
)
_TYPES = keywords(CreatureType, {CreatureType.MAGICAL: "Magical, Magic Creature"})


def _score_column(attribute: Attribute) -> Column:
    made = whole_column(attribute.value, attribute.value, MAX_ATTRIBUTE, ATTRIBUTE_NAMES[attribute])
    return replace(made, writer=lambda creature, _: creature.scores[attribute], required=True)


def _vital_column(title: str, field: str, least: int, synonyms: str) -> Column:
    made = whole_column(title, field, MAX_POINTS, synonyms, least=least, after=r" ?(?:/|of) ?\d+")
    return replace(made, blank=FULL)


def _read_tags(cell: str, _: Context) -> tuple[str, ...]:
    tags = (" ".join(tag.split()) for tag in re.split("[;\n]" if ";" in cell else "[,\n]", cell))
    return tuple(dict.fromkeys(filter(None, tags)))


def _write_tags(creature: Creature, _: Library) -> str:
    text = "; ".join(creature.tags)
    # The semicolon says that a lone tag's comma is part of it.
    return f"{text};" if "," in text and ";" not in text else text


def _read_overrides(cell: str, context: Context) -> tuple[Override, ...]:
    skills = (skill.name for skill in context.library.all(Skill))
    names = {match_key(name): str(name) for name in (*Stat, *Attribute, *skills)}
    overrides, position = {}, 0
    while position < len(cell):
        match = _OVERRIDE.match(cell, position) if len(cell) <= MAX_NOTATION else None
        if not match:
            raise InputError(f"Cannot read {quoted(cell[position:])}: write Max HP = 40 (reason).")
        name = names.get(match_key(match[1]), match[1])
        if match_key(name) not in names and not name.endswith((" attack", " damage")):
            raise InputError(f"{quoted(name)} is not a statistic, an Attribute or a Skill.")
        value = context.whole(match[2], -MAX_POINTS, MAX_POINTS)
        overrides[name], position = Override(name, value, match[3] or ""), match.end()
    return tuple(overrides.values())


def _write_overrides(creature: Creature, library: Library) -> str:
    return "; ".join(
        f"{name} = {override.value}" + f" ({override.reason})" * bool(override.reason)
        for override, name in named_overrides(creature, library)
    )


HP = _vital_column("HP", "hp", -MAX_POINTS, "Current HP, Current Hit Points, Hit Points Current")
# Max HP is worked out, so no header means this column. The GM may match one to it by hand.
MAX_HP = whole_column("Max HP", "max_hp", MAX_POINTS, least=1)
ROLE = keyword_column("Role", "role", _ROLES)
# Tells apart creatures that share a name: 2 is the second of them.
NAMESAKE = whole_column("Namesake", "namesake", MAX_POINTS)
# The owner's name, which only a whole campaign can turn into an id or back.
OWNER = text_column("Companion Of", "companion_of", line=True)

CREATURE_COLUMNS = (
    text_column(
        "Name",
        "name",
        "Creature, Creature Name, Character, Character Name, Monster, Monster Name, NPC, NPC Name",
        line=True,
    ),
    ROLE,
    keyword_column("Type", "type", _TYPES, "Creature Type"),
    keyword_column("Size", "size", keywords(Size, {Size.MEDIUM: "Med, M", Size.SMALL: "S"})),
    replace(whole_column("Level", "level", MAX_LEVEL, "Lvl, Lv, Lev"), required=True),
    *map(_score_column, Attribute),
    ATTACKS,
    EFFECTS,
    gold_column("Gold", "gold", -MAX_POINTS, "GP, Money, Coins"),
    Column("Tags", "tags", _read_tags, _write_tags, "Tag, Keywords", ()),
    text_column("Notes", "notes", "Note, Description, Comments, Comment"),
    *HELD_COLUMNS,
    HP,
    _vital_column("Energy", "energy", 0, "Current Energy"),
    Column("Overrides", "overrides", _read_overrides, _write_overrides, "Override", ()),
    text_column("Player", "player", "Player Name, Played By", line=True),
    text_column("Attitude", "attitude", line=True),
    text_column("Personality", "personality"),
    text_column("Backstory", "backstory", "Background, Story, History"),
    text_column("GM Notes", "gm_notes", "GM Note, DM Notes, Secrets"),
    ABILITIES,
    SPELL_EFFECTS_KNOWN,
    NAMESAKE,
    OWNER,
)


def built_creature(
    old: Creature | None, values: dict[str, Any], library: Library, role: Role
) -> Creature:
    """`old` with a row's values, by field; or a new creature, whose role is `role` unless given."""
    changes = dict(values)
    name = changes.pop("name", "")
    changes.pop("namesake", None)
    changes.pop(OWNER.field, None)
    max_hp = changes.pop("max_hp", 0)
    base = old or Creature(
        id=new_id(), name=name, role=role, level=0, scores=Scores(), hp=FULL, energy=FULL
    )
    scores = {key: changes.pop(key) for key in _SCORES if key in changes}
    if "feats" in changes or "skill_feats" in changes:
        held = [
            *changes.pop("feats", (feat.id for feat in library.pick(Feat, base.feats))),
            *changes.pop("skill_feats", (feat.id for feat in library.pick(SkillFeat, base.feats))),
        ]
        if set(held) != set(base.feats):
            changes["feats"] = tuple(dict.fromkeys(held))
    keep_keys(base, changes)
    made = replace(base, scores=replace(base.scores, **scores), **changes)
    if changes.get("overrides"):
        made = replace(made, overrides=tuple(by_name(o, made, library) for o in made.overrides))
    if max_hp:
        made = with_override(made, (Stat.MAX_HP.value, "", ""), max_hp, "from a table")
    if changes.get("hp", FULL) < FULL:
        made = replace(made, dead=False)  # A number is the GM's word, and an empty cell is not.
    elif made.dead:
        made = replace(made, hp=base.hp)
    if old and replace(made, hp=old.hp, energy=old.energy, dead=old.dead) != old:
        return replace(made, origin=Origin.CUSTOM)
    return made
