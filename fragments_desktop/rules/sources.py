"""Gathers everything that gives a creature effects, attacks or abilities."""

from collections.abc import Iterator

from msgspec import Struct

from fragments_desktop.common.words import name_key
from fragments_desktop.rules.abilities import Ability
from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.entries import Condition, Entry, Feat, Gear, Scar, Spell
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.keys import keys_of
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.spells import ability_of

INNATE = "Innate"


class Source(Struct, frozen=True, gc=False):
    name: str
    effects: tuple[Effect, ...] = ()
    attacks: tuple[Attack, ...] = ()
    entry: Entry | None = None  # None for what is written on the creature itself.
    abilities: tuple[Ability, ...] = ()

    @property
    def id(self) -> str:
        return self.entry.id if self.entry else ""


def sources_of(creature: Sheet, library: Library, rules: HouseRules) -> Iterator[Source]:
    yield _source(None, creature.effects, creature.attacks, creature.abilities)
    for carried in creature.gear:
        gear = library.get(Gear, carried.id)
        if gear is None or not carried.quantity:
            continue
        if gear.consumable:
            yield _source(gear, (), gear.attacks, gear.abilities)
        elif carried.equipped:
            yield _source(gear, gear.effects, gear.attacks, gear.abilities)
    for feat_id in creature.feats:
        if isinstance(feat := library.by_id.get(feat_id), Feat):
            yield _source(feat, feat.effects, feat.attacks, _not_rewritten(feat, creature))
    for spell in library.pick(Spell, creature.spells):
        abilities = (cast,) if (cast := ability_of(spell, library, rules)) else spell.abilities
        yield _source(spell, (), (spell.attack,) if spell.attack else (), abilities)
    for scar in library.pick(Scar, creature.scars):
        yield _source(scar, scar.effects, (), scar.abilities)
    for condition in library.pick(Condition, (suffered.id for suffered in creature.conditions)):
        yield _source(condition, condition.effects, (), condition.abilities)


def _not_rewritten(feat: Feat, creature: Sheet) -> tuple[Ability, ...]:
    """A creature's own version of a Feat's ability takes its place (ruling)."""
    if not (feat.abilities and creature.abilities):
        return feat.abilities
    own = {name_key(key) for key in keys_of(creature.abilities)}
    keys = map(name_key, keys_of(feat.abilities))
    return tuple(each for each, key in zip(feat.abilities, keys, strict=True) if key not in own)


def _source(
    entry: Entry | None,
    effects: tuple[Effect, ...],
    attacks: tuple[Attack, ...],
    abilities: tuple[Ability, ...],
) -> Source:
    """An ability that is no more than an attack counts among the attacks."""
    if abilities and (plain := [each for each in abilities if each.is_attack]):
        attacks += tuple(filter(None, (each.attack for each in plain)))
        abilities = tuple(each for each in abilities if each not in plain)
    return Source(entry.name if entry else INNATE, effects, attacks, entry, abilities)
