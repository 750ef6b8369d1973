"""Finding things by name, and searching 10,000 creatures quickly enough for every key."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.note import Note
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import name_key, search_key
from fragments_desktop.rules.creature import Creature

T = TypeVar("T", Creature, Encounter, Map, Note)


def one_named(things: Sequence[T], name: str, noun: str) -> T:
    """Refuses a name that none has, or that several share."""
    key = name_key(name)
    found = [thing for thing in things if name_key(thing.name) == key]
    found = [thing for thing in found if thing.name == name] or found
    if len(found) > 1:
        raise InputError(f"{len(found)} {noun}s are named “{name}”. Rename all but one.")
    if not found:
        from difflib import get_close_matches  # Only errors need it, so start-up does without.

        close = get_close_matches(name, [thing.name for thing in things], n=1)
        hint = f" Did you mean “{close[0]}”?" if close else ""
        raise InputError(f"No {noun} is named “{name}”.{hint}")
    return found[0]


def matches(query: str, text: str) -> bool:
    """Whether every word of the query is in the text, whatever the case and accents."""
    haystack = search_key(text)
    return all(word in haystack for word in search_key(query).split())


class CreatureIndex:
    """Keeps each creature's search text from one edit to the next."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[str, Creature]] = {}
        self._sorted: list[tuple[str, Creature]] = []

    def update(self, creatures: Iterable[Creature]) -> None:
        known = self._known
        entries = []
        for creature in creatures:
            entry = known.get(creature.id)
            if entry is None or entry[1] is not creature:
                entry = known[creature.id] = (_haystack(creature), creature)
            entries.append(entry)
        if len(known) > len(entries):
            self._known = {entry[1].id: entry for entry in entries}
        entries.sort(key=lambda entry: entry[0])
        self._sorted = entries

    def matching(self, query: str = "") -> list[Creature]:
        """In order of name. Words match the name, role, type, Size, tags and player."""
        entries = self._sorted
        for word in search_key(query).split():
            entries = [entry for entry in entries if word in entry[0]]
        return [creature for _, creature in entries]


def _haystack(creature: Creature) -> str:
    # The name comes first, so the same text sorts them too.
    words = (creature.role, creature.type, creature.size, creature.player, *creature.tags)
    return search_key("\n".join((creature.name, *words)))
