"""Gathers everything that gives a creature effects or attacks."""

from collections.abc import Iterator

from msgspec import Struct

from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.entries import Condition, Entry, Feat, Gear, Scar, Spell
from fragments_desktop.rules.library import Library

INNATE = "Innate"


class Source(Struct, frozen=True):
    name: str
    effects: tuple[Effect, ...] = ()
    attacks: tuple[Attack, ...] = ()
    entry: Entry | None = None  # None for what is written on the creature itself.

    @property
    def id(self) -> str:
        return self.entry.id if self.entry else ""


def sources_of(creature: Sheet, library: Library) -> Iterator[Source]:
    yield Source(INNATE, creature.effects, creature.attacks)
    for carried in creature.gear:
        gear = library.get(Gear, carried.id)
        if gear is None or not carried.quantity:
            continue
        if gear.consumable:
            yield Source(gear.name, (), gear.attacks, gear)
        elif carried.equipped:
            yield Source(gear.name, gear.effects, gear.attacks, gear)
    for feat_id in creature.feats:
        if isinstance(feat := library.by_id.get(feat_id), Feat):
            yield Source(feat.name, feat.effects, feat.attacks, feat)
    for spell in library.pick(Spell, creature.spells):
        yield Source(spell.name, (), (spell.attack,) if spell.attack else (), spell)
    for scar in library.pick(Scar, creature.scars):
        yield Source(scar.name, scar.effects, (), scar)
    for condition in library.pick(Condition, (suffered.id for suffered in creature.conditions)):
        yield Source(condition.name, condition.effects, (), condition)
