"""The GM's overrides, which are stored by key and shown by name."""

from msgspec.structs import replace

from fragments_desktop.common.words import name_key
from fragments_desktop.rules.breakdown import NumberKey
from fragments_desktop.rules.creature import Override, S, Sheet
from fragments_desktop.rules.entries import Gear, Skill
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.keys import keys_of, numbered
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.sources import Source, sources_of
from fragments_desktop.rules.terms import Stat

_OF_ATTACKS = (Stat.ATTACK.value, Stat.DAMAGE.value)


def with_override(creature: S, key: NumberKey, value: int | None, reason: str = "") -> S:
    """A value of None takes the override away."""
    others = tuple(override for override in creature.overrides if override.key != key)
    added = () if value is None else (Override(key[0], value, reason, *key[1:]),)
    return replace(creature, overrides=(*others, *added))


def named_overrides(creature: Sheet, library: Library) -> list[tuple[Override, str]]:
    """Each with the name of its number, such as "Max HP" or "Bite attack"."""
    names = _attack_numbers(creature, library) if creature.overrides else {}

    def name(override: Override) -> str:
        if not override.attack:
            return library.vocabulary.name(override.statistic)
        word = override.statistic.lower()
        # Its attack may be gone, and then it must not pass for that of a namesake.
        remark = " (removed)" * (f"{override.attack} {word}" in names.values())
        return names.get(override.key) or f"{override.attack}{remark} {word}"

    return [(each, name(each)) for each in creature.overrides]


def by_name(override: Override, creature: Sheet, library: Library) -> Override:
    """For an override whose `statistic` is still a name, as a table gives it."""
    name = override.statistic
    attack, _, word = name.rpartition(" ")
    keys = {shown: key for key, shown in _attack_numbers(creature, library).items()}
    if skill := library.named(Skill, name):
        key = (skill.id, "", "")
    elif attack and word in map(name_key, _OF_ATTACKS):
        key = keys.get(name, (word.capitalize(), "", attack))
    else:
        return override
    return Override(key[0], override.value, override.reason, *key[1:])


def _attack_numbers(creature: Sheet, library: Library) -> dict[NumberKey, str]:
    """Those of stowed weapons too, as an override outlives its number."""
    sources = list(sources_of(creature, library, HouseRules()))  # No rule changes a name.
    in_use = {source.id for source in sources}
    stowed = library.pick(Gear, (each.id for each in creature.gear if each.id not in in_use))
    sources += [Source(gear.name, (), gear.attacks, gear) for gear in stowed]
    keys = [(source.id, key) for source in sources for key in keys_of(source.attacks)]
    names = numbered(attack.name for source in sources for attack in source.attacks)
    return {
        (statistic, *key): f"{name} {statistic.lower()}"
        for key, name in zip(keys, names, strict=True)
        for statistic in _OF_ATTACKS
    }
