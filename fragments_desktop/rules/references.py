"""The one place that knows where a sheet or an entry refers to Library entries."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct, msgpack
from msgspec.structs import replace

from fragments_desktop.rules.abilities import Ability, Affect, End, Give, Strike, TargetHas
from fragments_desktop.rules.attacks import Attack, Infliction
from fragments_desktop.rules.creature import Carried, Creature, Override, Sheet, Suffered
from fragments_desktop.rules.effects import Advantage, Disadvantage, Modifier, SkillAttribute
from fragments_desktop.rules.entries import (
    Condition,
    Entry,
    Feat,
    Gear,
    Scar,
    Skill,
    SkillFeat,
    Spell,
    SpellEffect,
    Strength,
)
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Attribute, Stat

T = TypeVar("T", bound=Struct)
# Given the kind of entry and the id, gives the id to put in its place. None drops the reference.
Swap = Callable[[type[Entry], str], str | None]

STATISTICS = frozenset((*Attribute, *Stat))
_OF_A_SHEET: dict[str, type[Entry] | None] = {
    "feats": Feat,
    "spells": Spell,
    "spell_effects": SpellEffect,
    "scars": Scar,
    **dict.fromkeys(("gear", "conditions", "effects", "attacks", "abilities", "overrides")),
}
_OF_A_FEAT = {"requires": Feat, "effects": None, "attacks": None, "abilities": None}
# For each record, its fields that hold ids, with their kind, or that hold further records.
_FIELDS: dict[type, Mapping[str, type[Entry] | None]] = {
    Sheet: _OF_A_SHEET,
    Creature: _OF_A_SHEET,
    Carried: {"id": Gear},
    Suffered: {"id": Condition},
    Override: {"statistic": Skill, "entry": Gear},
    Feat: _OF_A_FEAT,
    SkillFeat: _OF_A_FEAT,
    Gear: dict.fromkeys(("effects", "attacks", "abilities")),
    Spell: {"attack": None, "abilities": None, "spell_effect": SpellEffect},
    SpellEffect: {"strengths": None},
    Strength: {"steps": None},
    Condition: dict.fromkeys(("effects", "abilities")),
    Scar: dict.fromkeys(("effects", "abilities")),
    **{effect: {"target": Skill} for effect in (Modifier, Advantage, Disadvantage, SkillAttribute)},
    Attack: {"inflicts": None},
    **{part: {"condition": Condition} for part in (Infliction, Give, End, TargetHas)},
    Ability: dict.fromkeys(("only_if", "steps")),
    Strike: {"attack": None},
    Affect: {"effect": None},
}
_PARTS = {kind: attrgetter(*fields) for kind, fields in _FIELDS.items()}
_DROPPED = object()


def references(record: Struct) -> list[tuple[type[Entry], str]]:
    """The kind and the id of all that it holds or mentions."""
    found: list[tuple[type[Entry], str]] = []
    _gather(record, None, found)
    return found


def referring(records: Iterable[T], ids: Set[str]) -> list[T]:
    """Those that hold or mention one of `ids`."""
    # Looking in the encoded fields first passes over the others several times as fast.
    might = re.compile(b"|".join(re.escape(key.encode()) for key in ids)).search
    encode = msgpack.Encoder().encode
    return [
        record
        for record in records
        if (parts := _PARTS.get(type(record)))
        and might(encode(parts(record)))
        and any(key in ids for _, key in references(record))
    ]


def referred_to(record: Struct, library: Library) -> Iterator[Entry]:
    return filter(None, (library.by_id.get(key) for _, key in references(record)))


def rekeyed(record: T, swap: Swap) -> T:
    """With other ids. The very same object comes back if none changes."""
    changed: T = _swapped(record, None, swap)
    return changed


def bound(feat: Feat, library: Library) -> Feat:
    """With the id of each prerequisite that was waiting by name and is now in the Library."""

    def swap(kind: type[Entry], key: str) -> str:
        found = library.prerequisite(feat, key) if kind is Feat else None
        return found.id if found else key

    waiting = any(key not in library.by_id for group in feat.requires for key in group)
    return rekeyed(feat, swap) if waiting else feat


def _is_id(value: str, kind: type[Entry]) -> bool:
    return bool(value) and not (kind is Skill and value in STATISTICS)


def _gather(value: Any, kind: type[Entry] | None, found: list[tuple[type[Entry], str]]) -> None:
    if type(value) is tuple:
        for each in value:
            _gather(each, kind, found)
    elif kind:
        if _is_id(value, kind):
            found.append((kind, value))
    elif fields := _FIELDS.get(type(value)):
        for field, inner in fields.items():
            if held := getattr(value, field):
                _gather(held, inner, found)


def _swapped(value: Any, kind: type[Entry] | None, swap: Swap) -> Any:
    """A record that loses its reference goes, up to the list that it is in."""
    if type(value) is tuple:
        kept = tuple([new for old in value if (new := _swapped(old, kind, swap)) is not _DROPPED])
        return value if kept == value else kept
    if kind:
        return (swap(kind, value) or _DROPPED) if _is_id(value, kind) else value
    changes = {}
    for field, inner in _FIELDS.get(type(value), {}).items():
        old = getattr(value, field)
        if (new := _swapped(old, inner, swap)) is _DROPPED:
            return _DROPPED
        does = isinstance(value, Ability | Strength)
        if does and len(new) < len(old) and (field == "only_if" or not new):
            return _DROPPED  # It would otherwise always apply, or do nothing.
        if new != old:
            changes[field] = new
    return replace(value, **changes) if changes else value
