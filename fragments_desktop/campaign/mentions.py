"""Finds and rewrites the places where a Skill, condition or Feat is mentioned by name."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.effects import Effect, Targeted
from fragments_desktop.rules.entries import Condition, Entry, Feat, Gear, Scar, Skill, Spell
from fragments_desktop.rules.library import Library

Holder = TypeVar("Holder", bound=Creature | Entry)
# From an old name to the new one, or to None for a mention that is dropped.
_Names = Mapping[str, str | None]


def reworded(holder: Holder, entry: Entry, name: str | None, library: Library) -> Holder:
    """`holder` with `name` wherever it mentions `entry`; None drops those mentions.

    The very same object comes back if it has none.
    """
    return renamed(holder, [(entry, name)], library)


def renamed(holder: Holder, names: Sequence[tuple[Entry, str | None]], library: Library) -> Holder:
    """`reworded` for several entries at once, so that two of them can trade names."""
    changes: dict[str, object] = {}
    if skills := {entry.name: new for entry, new in names if isinstance(entry, Skill)}:
        if isinstance(holder, Creature | Feat | Gear | Condition | Scar):
            changes["effects"] = _retargeted(holder.effects, skills)
        if isinstance(holder, Creature):
            changes["overrides"] = tuple(
                replace(override, statistic=name)
                for override in holder.overrides
                if (name := skills.get(override.statistic, override.statistic))
            )
    if conditions := {entry.name: new for entry, new in names if isinstance(entry, Condition)}:
        if isinstance(holder, Creature | Feat | Gear):
            changes["attacks"] = tuple(_reinflicted(a, conditions) for a in holder.attacks)
        elif isinstance(holder, Spell) and holder.attack:
            changes["attack"] = _reinflicted(holder.attack, conditions)
    if isinstance(holder, Feat) and holder.requires:
        # A deleted prerequisite stays, flagged as unknown: dropping it would open the Feat to all.
        by_id = {entry.id: new for entry, new in names if new}
        changes["requires"] = tuple(
            tuple(
                by_id.get(feat.id, old) if (feat := library.prerequisite(holder, old)) else old
                for old in group
            )
            for group in holder.requires
        )
    changes = {field: value for field, value in changes.items() if value != getattr(holder, field)}
    return replace(holder, **changes) if changes else holder


def mentions(holder: Creature | Entry, entry: Entry, library: Library) -> bool:
    return reworded(holder, entry, entry.name + "?", library) is not holder


def _retargeted(effects: tuple[Effect, ...], names: _Names) -> tuple[Effect, ...]:
    kept: list[Effect] = []
    for effect in effects:
        if not (isinstance(effect, Targeted) and effect.target in names):
            kept.append(effect)
        elif new := names[effect.target]:
            kept.append(replace(effect, target=new))
    return tuple(kept)


def _reinflicted(attack: Attack, names: _Names) -> Attack:
    if not attack.inflicts:
        return attack
    inflicts = tuple(
        replace(infliction, condition=name)
        for infliction in attack.inflicts
        if (name := names.get(infliction.condition, infliction.condition))
    )
    return replace(attack, inflicts=inflicts)
