"""Finds and rewrites the places where a Skill, condition or Feat is mentioned by name."""

from typing import TypeVar

from msgspec.structs import replace

from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.effects import Effect, Targeted
from fragments_desktop.rules.entries import Condition, Entry, Feat, Gear, Scar, Skill, Spell
from fragments_desktop.rules.library import Library

Holder = TypeVar("Holder", bound=Creature | Entry)


def reworded(holder: Holder, entry: Entry, name: str | None, library: Library) -> Holder:
    """`holder` with `name` wherever it mentions `entry`; None drops those mentions.

    The very same object comes back if it has none.
    """
    changes: dict[str, object] = {}
    if isinstance(entry, Skill):
        if isinstance(holder, Creature | Feat | Gear | Condition | Scar):
            changes["effects"] = _retargeted(holder.effects, entry.name, name)
        if isinstance(holder, Creature):
            changes["overrides"] = tuple(
                replace(override, statistic=name) if override.statistic == entry.name else override
                for override in holder.overrides
                if name or override.statistic != entry.name
            )
    elif isinstance(entry, Condition):
        if isinstance(holder, Creature | Feat | Gear):
            changes["attacks"] = tuple(_reinflicted(a, entry.name, name) for a in holder.attacks)
        elif isinstance(holder, Spell) and holder.attack:
            changes["attack"] = _reinflicted(holder.attack, entry.name, name)
    elif isinstance(entry, Feat) and isinstance(holder, Feat) and name:
        # A deleted prerequisite stays, flagged as unknown: dropping it would open the Feat to all.
        changes["requires"] = tuple(
            tuple(name if library.prerequisite(holder, old) is entry else old for old in group)
            for group in holder.requires
        )
    changes = {field: value for field, value in changes.items() if value != getattr(holder, field)}
    return replace(holder, **changes) if changes else holder


def mentions(holder: Creature | Entry, entry: Entry, library: Library) -> bool:
    return reworded(holder, entry, entry.name + "?", library) is not holder


def _retargeted(effects: tuple[Effect, ...], old: str, new: str | None) -> tuple[Effect, ...]:
    kept: list[Effect] = []
    for effect in effects:
        if not (isinstance(effect, Targeted) and effect.target == old):
            kept.append(effect)
        elif new:
            kept.append(replace(effect, target=new))
    return tuple(kept)


def _reinflicted(attack: Attack, old: str, new: str | None) -> Attack:
    if not attack.inflicts:
        return attack
    inflicts = tuple(
        replace(infliction, condition=new) if infliction.condition == old else infliction
        for infliction in attack.inflicts
        if new or infliction.condition != old
    )
    return replace(attack, inflicts=inflicts)
