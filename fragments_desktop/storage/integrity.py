"""What types alone cannot check: that ids are unique, and that every reference leads somewhere."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Purpose
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import HasId
from fragments_desktop.common.words import listed, name_key, shortened
from fragments_desktop.rules.creature import Sheet
from fragments_desktop.rules.entries import Entry, Feat, Gear, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.references import STATISTICS, references
from fragments_desktop.storage.picture_headers import picture_problem, portrait_problem

_MOST_TOLD = 5


def check_campaign(campaign: Campaign) -> None:
    """Raises `InputError` with the first few problems, one to a line."""
    found = [shortened(line, 600) for line in islice(_problems(campaign), _MOST_TOLD + 1)]
    if found:
        more = ["There are more."] if len(found) > _MOST_TOLD else []
        raise InputError("\n".join(found[:_MOST_TOLD] + more))


def _problems(campaign: Campaign) -> Iterator[str]:
    library = campaign.library
    yield from _repeated_ids("Creatures", campaign.creatures)
    yield from _repeated_ids("Library entries", library.entries)
    yield from _repeated_ids("Encounters", campaign.encounters)
    yield from _repeated_ids("Maps", campaign.maps)
    yield from _repeated_ids("Fights", campaign.fights)
    yield from _repeated_ids("Notes", campaign.notes)
    names = Counter((entry.plural, name_key(entry.name)) for entry in library.entries)
    for entry in library.entries:
        if names.pop((entry.plural, name_key(entry.name)), 0) > 1:
            yield f"The Library's {entry.plural} have the name “{entry.name}” twice."

    for entry in library.entries:
        if entry.id in STATISTICS and isinstance(entry, Skill):
            yield f"Skill “{entry.name}”: its id, “{entry.id}”, is the name of a statistic."
        for problem in _dangling(entry, library):
            yield f"{entry.noun} “{entry.name}”: {problem}."
    for creature in campaign.creatures:
        for problem in _sheet_problems(creature, library):
            yield f"Creature “{creature.name}”: {problem}."
    creature_ids = {creature.id for creature in campaign.creatures}
    for creature in (each for each in campaign.creatures if each.owner):
        if creature.owner == creature.id or creature.owner not in creature_ids:
            where = f"Creature “{creature.name}”, owner"
            yield f"{where}: no other creature has the id “{creature.owner}”."
    map_ids = {"", *(each.id for each in campaign.maps)}
    for encounter in campaign.encounters:
        if encounter.map not in map_ids:
            yield f"Encounter “{encounter.name}”: no map has the id “{encounter.map}”."
        where = f"Encounter “{encounter.name}”, members"
        for key in _repeated([member.id for member in encounter.members]):
            yield f"{where}: the id “{key}” is there twice."
        for member in encounter.members:
            if member.creature not in creature_ids:
                yield f"{where}: no creature has the id “{member.creature}”."
    for fight in campaign.fights:
        from fragments_desktop.storage.fight_integrity import problems as fight_problems

        yield from fight_problems(fight)
        for copy in (each.sheet for each in (*fight.combatants, *fight.departed)):
            if copy.portrait and (problem := portrait_problem(copy.portrait)):
                yield f"Fight “{fight.name}”, creature “{copy.name}”, portrait: {problem}."
    yield from _night_problems(campaign)
    yield from _loot_problems(campaign)
    yield from _picture_problems(campaign)


def _night_problems(campaign: Campaign) -> Iterator[str]:
    yield from _repeated_ids("Game nights", campaign.nights)
    notes = {note.id for note in campaign.notes}
    encounters = {encounter.id for encounter in campaign.encounters}
    for night in campaign.nights:
        where = f"Game night “{night.title}”, parts"
        for key in _repeated([part.id for part in night.parts]):
            yield f"{where}: the id “{key}” is there twice."
        for part in night.parts:
            noun, ids = ("note", notes) if part.is_note else ("encounter", encounters)
            if part.purpose is Purpose.REST:
                if part.subject:
                    yield f"{where}: a rest cannot have a subject."
            elif part.subject not in ids:
                yield f"{where}: no {noun} has the id “{part.subject}”."


def _loot_problems(campaign: Campaign) -> Iterator[str]:
    piles = campaign.spoils.piles
    yield from _repeated_ids("Spoils", piles)
    for where, items in (
        ("The stash", campaign.stash.gear),
        *((f"Spoils “{pile.name}”", pile.gear) for pile in piles),
        *((f"Encounter “{e.name}”, reward items", e.reward_items) for e in campaign.encounters),
    ):
        for key in _repeated([each.id for each in items]):
            yield f"{where}: the id “{key}” is there twice."
        for each in items:
            if campaign.library.get(Gear, each.id) is None:
                yield f"{where}: the Library has no Gear with the id “{each.id}”."


def _picture_problems(campaign: Campaign) -> Iterator[str]:
    ids = [picture.id for picture in campaign.pictures]
    for key in _repeated(ids):
        yield f"Two pictures have the same id, “{key}”."
    users = dict(campaign.picture_uses())
    for key in sorted(users.keys() - ids):
        yield f"{users[key]}: no picture has the id “{key}”."
    for picture in campaign.pictures:
        if picture.data:
            where = f"{users.get(picture.id, 'Pictures')}: the picture “{picture.id}”"
            if problem := picture_problem(picture.data):
                yield f"{where} {problem}."
            elif (right := Picture.of(picture.data).id) != picture.id:
                yield f"{where} is damaged, or was changed and needs the id “{right}”."


def _repeated(ids: Sequence[str]) -> list[str]:
    if len(set(ids)) == len(ids):
        return []
    return [key for key, count in Counter(ids).items() if count > 1]


def _repeated_ids(plural: str, records: Sequence[HasId]) -> Iterator[str]:
    for key in _repeated([record.id for record in records]):
        names = [
            f"“{getattr(record, 'name', None) or getattr(record, 'title', '')}”"
            for record in records
            if record.id == key
        ]
        yield f"{plural} {listed(names, most=3)} have the same id, “{key}”."


def _sheet_problems(sheet: Sheet, library: Library) -> list[str]:
    problems = _dangling(replace(sheet, overrides=()) if sheet.overrides else sheet, library)
    problems += [f"it holds “{key}” twice" for key in _repeated(list(sheet.entry_ids()))]
    if sheet.portrait and (problem := portrait_problem(sheet.portrait)):
        problems.append(f"its portrait {problem}")
    return problems


def _dangling(holder: Sheet | Entry, library: Library) -> list[str]:
    """A prerequisite may be waiting for its Feat."""
    return [
        f"the Library has no {kind.noun} with the id “{key}”"
        for kind, key in references(holder)
        if not isinstance(library.by_id.get(key), kind)
        and not (kind is Feat and isinstance(holder, Feat))
    ]
