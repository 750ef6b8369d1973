"""The campaign: everything that one file holds."""

from collections.abc import Iterator
from functools import cached_property

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.loot import Spoils, Stash
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.night import Night
from fragments_desktop.campaign.note import Attachment, Folder, Note
from fragments_desktop.campaign.picture import MAX_ALL_PICTURES_BYTES, Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import Id, Name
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
MAX_NIGHTS = 1_000
MAX_NOTES = 10_000
MAX_PICTURES = 10_000


class Printed(Record, frozen=True):
    """A digest of a creature's sheet as it was last printed."""

    id: Id  # Of the creature.
    digest: Name


def _too_heavy(pictures: tuple[Picture, ...]) -> bool:
    return sum(len(picture.data) for picture in pictures) > MAX_ALL_PICTURES_BYTES


class Campaign(Record, frozen=True, kw_only=True, dict=True, omit_defaults=False):
    name: Name = "Untitled campaign"
    rules: HouseRules = HouseRules()
    creatures: tuple[Creature, ...] = ()
    encounters: tuple[Encounter, ...] = ()
    nights: tuple[Night, ...] = ()
    stash: Stash = Stash()
    spoils: Spoils = Spoils()
    maps: tuple[Map, ...] = ()
    fights: tuple[Fight, ...] = ()
    notes: tuple[Note, ...] = ()
    folders: tuple[Folder, ...] = ()  # Of notes. One that holds a note need not be here.
    attachments: tuple[Attachment, ...] = ()
    printed: tuple[Printed, ...] = ()
    library: Library = Library()
    pictures: tuple[Picture, ...] = ()  # Last, where `pictures_named_in` looks for them.

    def __post_init__(self) -> None:
        """Runs on every edit too, so one that could not be saved is refused as it is made."""
        for things, most, noun in (
            (self.creatures, MAX_CREATURES, "creatures"),
            (self.library.entries, MAX_ENTRIES, "Library entries"),
            (self.encounters, MAX_ENCOUNTERS, "encounters"),
            (self.maps, MAX_MAPS, "maps"),
            (self.fights, MAX_FIGHTS, "fights"),
            (self.nights, MAX_NIGHTS, "game nights"),
            (self.notes, MAX_NOTES, "notes"),
            (self.folders, MAX_NOTES, "folders"),
            (self.attachments, MAX_PICTURES, "pictures"),
            (self.pictures, MAX_PICTURES, "pictures"),
        ):
            if len(things) > most:
                raise InputError(f"A campaign can hold at most {most:,} {noun}.")
        if _too_heavy(self.pictures) and _too_heavy(self.shown_pictures()):
            raise InputError(
                f"A campaign can hold at most {MAX_ALL_PICTURES_BYTES // 1_000_000} MB of pictures."
            )

    def picture_uses(self) -> Iterator[tuple[str, str]]:
        """The id of each picture that something shows, and what shows it."""
        for attachment in self.attachments:
            yield attachment.picture, f"Attachment “{attachment.path}”"
        for fight in self.fights:
            if fight.backdrop:
                yield fight.backdrop.picture, f"Fight “{fight.name}”"
        for each in self.maps:
            if each.backdrop:
                yield each.backdrop.picture, f"Map “{each.name}”"

    def shown_pictures(self) -> tuple[Picture, ...]:
        """Only these are written to a file."""
        shown = {key for key, _ in self.picture_uses()}
        return tuple(picture for picture in self.pictures if picture.id in shown)

    def missing_pictures(self) -> int:
        return sum(not picture.data for picture in self.pictures)

    @cached_property
    def creature_by_id(self) -> dict[str, Creature]:
        return {creature.id: creature for creature in self.creatures}

    @cached_property
    def party(self) -> tuple[Creature, ...]:
        pc = Role.PC
        return tuple([creature for creature in self.creatures if creature.role is pc])

    @cached_property
    def companions(self) -> dict[str, list[Creature]]:
        """By their owner's id."""
        found: dict[str, list[Creature]] = {}
        for creature in [each for each in self.creatures if each.owner]:
            found.setdefault(creature.owner, []).append(creature)
        return found

    def fight_of(self, encounter_id: str) -> Fight | None:
        """The one under way that started from that encounter."""
        return next((each for each in self.fights if each.encounter == encounter_id), None)

    def statistics(self, creature: Creature) -> Statistics:
        """Under this campaign's Library and house rules. The creature need not be in it yet."""
        return Statistics(creature, self.library, self.rules)

    def forget_lookups(self) -> None:
        """Frees the cached indexes, which would otherwise pile up in the undo history."""
        vars(self).clear()
        for fight in self.fights:
            fight.forget_lookups()
