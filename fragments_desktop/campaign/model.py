"""The campaign: everything that one file holds."""

from functools import cached_property

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import Id, Name, Text
from fragments_desktop.common.record import Record
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role

MAX_CREATURES = 50_000
MAX_ENTRIES = 50_000
MAX_ENCOUNTERS = 10_000
MAX_MAPS = 1_000
MAX_FIGHTS = 1_000
MAX_NOTES = 10_000


class Note(Record, frozen=True, kw_only=True):
    id: Id
    title: Name
    text: Text = ""


class Printed(Record, frozen=True):
    """A digest of a creature's sheet as it was last printed."""

    id: Id  # Of the creature.
    digest: Name


class Campaign(Record, frozen=True, kw_only=True, dict=True, omit_defaults=False):
    name: Name = "Untitled campaign"
    rules: HouseRules = HouseRules()
    creatures: tuple[Creature, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    maps: tuple[Map, ...] = ()
    fights: tuple[Fight, ...] = ()
    notes: tuple[Note, ...] = ()
    printed: tuple[Printed, ...] = ()
    library: Library = Library()
    pictures: tuple[Picture, ...] = ()

    def __post_init__(self) -> None:
        """Runs on every edit too, so one that could not be saved is refused as it is made."""
        for things, most, noun in (
            (self.creatures, MAX_CREATURES, "creatures"),
            (self.library.entries, MAX_ENTRIES, "Library entries"),
            (self.encounters, MAX_ENCOUNTERS, "encounters"),
            (self.maps, MAX_MAPS, "maps"),
            (self.fights, MAX_FIGHTS, "fights"),
            (self.notes, MAX_NOTES, "notes"),
        ):
            if len(things) > most:
                raise InputError(f"A campaign can hold at most {most:,} {noun}.")

    @cached_property
    def creature_by_id(self) -> dict[str, Creature]:
        return {creature.id: creature for creature in self.creatures}

    @cached_property
    def party(self) -> tuple[Creature, ...]:
        pc = Role.PC
        return tuple([creature for creature in self.creatures if creature.role is pc])

    def statistics(self, creature: Creature) -> Statistics:
        """Under this campaign's Library and house rules. The creature need not be in it yet."""
        return Statistics(creature, self.library, self.rules)

    def forget_lookups(self) -> None:
        """Frees the cached indexes, which would otherwise pile up in the undo history."""
        vars(self).clear()
        for fight in self.fights:
            fight.forget_lookups()
