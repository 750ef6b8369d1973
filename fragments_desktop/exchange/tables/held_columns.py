"""The columns of a creature table that name Library entries."""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from itertools import islice
from typing import TypeVar

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LIST, MAX_MODIFIER, MAX_NAME, MAX_QUANTITY
from fragments_desktop.common.words import listed
from fragments_desktop.exchange.tables.cells import match_key, quoted
from fragments_desktop.exchange.tables.columns import Column, Context
from fragments_desktop.rules.creature import Carried, Creature, Suffered
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Feat,
    Gear,
    GearCategory,
    Scar,
    SkillFeat,
    Spell,
    SpellEffect,
)
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import conditions_text, named_gear

T = TypeVar("T")

_STATE = re.compile(r"(.+?) ?\((equipped|worn|wielded|stowed|unequipped|carried)\)")
_COUNTED = (
    re.compile(r"(?P<name>.+?)(?: ?[×*]| x) ?(?P<count>\d+)"),
    re.compile(r"(?P<name>.+?) ?\([×x]?(?P<count>\d+)\)"),
    re.compile(r"(?P<count>\d+)(?: ?[×*] ?| ?x | )(?P<name>.+)"),
)


def _each(
    cell: str, context: Context, kind: type[Entry], find: Callable[[str], T | None]
) -> Iterator[T]:
    """What a list names. The longest name that fits wins, as one may hold a comma itself."""
    pieces = re.split(r"([;,\n])", cell)
    if len(pieces) > 2 * MAX_LIST:
        raise InputError(f"It lists more than {MAX_LIST:,} things.")
    unknown: list[str] = []
    start = 0
    while start < len(pieces):
        for end in range(min(len(pieces), start + 9), start, -2):
            key = match_key("".join(pieces[start:end]))
            if 0 < len(key) < MAX_NAME + 30 and (found := find(key)) is not None:
                yield found
                break
        else:
            unknown += filter(None, [pieces[start].strip()])
        start = end + 1
    if unknown:
        hint = _suggestion(unknown[0], context.entries.get(kind, {}))
        raise InputError(
            f"{listed([quoted(name) for name in unknown])} {'are' if unknown[1:] else 'is'} not "
            f"among the Library's {kind.plural}.{hint}"
        )


def _suggestion(name: str, known: dict[str, Entry]) -> str:
    """It looks at few names, as each of thousands of rows may need one."""
    key = match_key(name[:MAX_NAME])
    near = [other for other in islice(known, 2_000) if other[:1] == key[:1]]
    close = get_close_matches(key, near[:50], n=1, cutoff=0.75)
    return f" Did you mean {known[close[0]].name}?" if close else ""


def _ids_column(field: str, stored: str, synonyms: str, *kinds: type[Entry]) -> Column:
    def read(cell: str, context: Context) -> tuple[str, ...]:
        def find(key: str) -> Entry | None:
            found = (context.entries.get(kind, {}).get(key) for kind in kinds)
            return next(filter(None, found), None)

        return tuple(dict.fromkeys(entry.id for entry in _each(cell, context, kinds[0], find)))

    def write(creature: Creature, library: Library) -> str:
        return "; ".join(entry.name for entry in library.pick(kinds[0], getattr(creature, stored)))

    return Column(kinds[0].plural, field, read, write, synonyms, ())


def _read_gear(cell: str, context: Context) -> tuple[Carried, ...]:
    known = context.entries.get(Gear, {})

    def find(key: str) -> tuple[Gear, int, str] | None:
        state, count = "", "1"
        if key not in known and (marked := _STATE.fullmatch(key)):
            key, state = marked.groups()
        if key not in known:
            for match in filter(None, (pattern.fullmatch(key) for pattern in _COUNTED)):
                for name in (match["name"], match["name"].removesuffix("s")):
                    if name in known and key not in known:
                        key, count = name, match["count"]
        gear = known.get(key)
        if not isinstance(gear, Gear):
            return None
        return gear, context.whole(count, 0, MAX_QUANTITY), state

    named = list(_each(cell, context, Gear, find))
    worn = ("equipped", "worn", "wielded")
    in_armor = any(g.category is GearCategory.ARMOR and state in worn for g, _, state in named)
    carried: dict[str, Carried] = {}
    for gear, count, state in named:
        armor = gear.category is GearCategory.ARMOR
        equipped = state in worn if state else gear.equippable and not (armor and in_armor)
        in_armor = in_armor or (armor and equipped)
        before = carried.get(gear.id, Carried(gear.id, 0))
        carried[gear.id] = Carried(gear.id, before.quantity + count, before.equipped or equipped)
    return tuple(carried.values())


def _write_gear(creature: Creature, library: Library) -> str:
    items = []
    for carried, gear, text in named_gear(creature, library):
        marked = carried.equipped != gear.equippable or gear.category is GearCategory.ARMOR
        items.append(text + (" (equipped)" if carried.equipped else " (stowed)") * marked)
    return "; ".join(items)


def _read_conditions(cell: str, context: Context) -> tuple[Suffered, ...]:
    def find(key: str) -> Suffered | None:
        name = key.rstrip("0123456789")
        condition = context.entries.get(Condition, {}).get(name.strip())
        if condition is None:
            return None
        return Suffered(condition.id, context.whole(key[len(name) :] or "0", 0, MAX_MODIFIER))

    return tuple({held.id: held for held in _each(cell, context, Condition, find)}.values())


def _write_conditions(creature: Creature, library: Library) -> str:
    return conditions_text(creature, library, "; ")


HELD_COLUMNS = (
    _ids_column("feats", "feats", "Feat", Feat, SkillFeat),
    _ids_column("skill_feats", "feats", "Skill Feat", SkillFeat),
    Column("Gear", "gear", _read_gear, _write_gear, "Equipment, Items, Inventory", ()),
    _ids_column("spells", "spells", "Spell", Spell),
    _ids_column("scars", "scars", "Scar", Scar),
    Column("Conditions", "conditions", _read_conditions, _write_conditions, "Condition", ()),
)
SPELL_EFFECTS_KNOWN = _ids_column("spell_effects", "spell_effects", "Spell Effect", SpellEffect)
