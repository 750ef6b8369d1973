"""Searching and sorting creatures quickly enough for 10,000 at every key."""

from collections.abc import Iterable

from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.words import search_key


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
