"""What types alone cannot check: that ids are unique, and that every reference leads somewhere."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.combat.integrity import problems as fight_problems
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import HasId
from fragments_desktop.common.words import listed, name_key, shortened
from fragments_desktop.rules.attacks import Attack
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.entries import Condition, Entry, Feat, Gear, Scar, Skill, Spell
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Attribute, Stat
from fragments_desktop.storage.portraits import portrait_problem

_MOST_TOLD = 5
_HELD: dict[str, type[Entry]] = {
    "feats": Feat,
    "spells": Spell,
    "scars": Scar,
    "gear": Gear,
    "conditions": Condition,
}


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
    yield from _repeated_ids("Fights", campaign.fights)
    yield from _repeated_ids("Notes", campaign.notes)
    names = Counter((entry.plural, name_key(entry.name)) for entry in library.entries)
    for entry in library.entries:
        if names.pop((entry.plural, name_key(entry.name)), 0) > 1:
            yield f"The Library's {entry.plural} have the name “{entry.name}” twice."

    references = _References(library)
    for entry in library.entries:
        for problem in references.of_entry(entry):
            yield f"{entry.noun} “{entry.name}”, {problem}."
    for creature in campaign.creatures:
        for problem in references.of_creature(creature):
            yield f"Creature “{creature.name}”, {problem}."
    creature_ids = {creature.id for creature in campaign.creatures}
    for encounter in campaign.encounters:
        where = f"Encounter “{encounter.name}”, members"
        for key in _repeated([member.id for member in encounter.members]):
            yield f"{where}: the id “{key}” is there twice."
        for member in encounter.members:
            if member.creature not in creature_ids:
                yield f"{where}: no creature has the id “{member.creature}”."
    for fight in campaign.fights:
        yield from fight_problems(fight)
        for copy in (each.creature for each in (*fight.combatants, *fight.departed)):
            if copy.portrait and (problem := portrait_problem(copy.portrait)):
                yield f"Fight “{fight.name}”, creature “{copy.name}”, portrait: {problem}."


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


class _References:
    """Each problem is a field and what is wrong with it."""

    def __init__(self, library: Library) -> None:
        self._ids = {
            field: {entry.id for entry in library.entries if isinstance(entry, kind)}
            for field, kind in _HELD.items()
        }
        self._targets = {*Attribute, *Stat, *(skill.name for skill in library.all(Skill))}
        self._conditions = {condition.name for condition in library.all(Condition)}

    def of_entry(self, entry: Entry) -> list[str]:
        attacks = getattr(entry, "attacks", ())
        if isinstance(entry, Spell) and entry.attack:
            attacks = (entry.attack,)
        return self._mentions(getattr(entry, "effects", ()), attacks)

    def of_creature(self, creature: Creature) -> list[str]:
        problems = self._mentions(creature.effects, creature.attacks)
        for field, ids in (
            ("feats", creature.feats),
            ("spells", creature.spells),
            ("scars", creature.scars),
            ("gear", creature.gear and [carried.id for carried in creature.gear]),
            ("conditions", creature.conditions and [held.id for held in creature.conditions]),
        ):
            if ids and len(self._ids[field].intersection(ids)) < len(ids):
                problems += [f"{field}: “{key}” is there twice" for key in _repeated(ids)]
                problems += [
                    f"{field}: the Library has no {_HELD[field].noun} with the id “{key}”"
                    for key in ids
                    if key not in self._ids[field]
                ]
        if creature.portrait and (problem := portrait_problem(creature.portrait)):
            problems.append(f"portrait: {problem}")
        return problems

    def _mentions(self, effects: Iterable[Effect], attacks: Iterable[Attack]) -> list[str]:
        problems = []
        for effect in effects:
            target = getattr(effect, "target", None)
            if target and target not in self._targets:
                problems.append(f"effects: “{target}” is not an Attribute, statistic or Skill")
        for attack in attacks:
            for infliction in attack.inflicts:
                if infliction.condition not in self._conditions:
                    problems.append(
                        f"attack “{attack.name}”: the Library has no Condition named "
                        f"“{infliction.condition}”"
                    )
        return problems
