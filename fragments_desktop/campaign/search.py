"""Finding things by name, and searching 10,000 creatures quickly enough for every key."""

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, count
from operator import is_not
from typing import Generic, TypeVar

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.note import Note
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import name_key, search_key
from fragments_desktop.rules.creature import Creature

T = TypeVar("T", Creature, Encounter, Map, Note)
K = TypeVar("K")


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


class Keys(Generic[K]):
    """A text for each of some things. Only those that an edit changed are worked out again."""

    def __init__(self, key: Callable[[K], str]) -> None:
        self._key = key
        self.things: Sequence[K] = ()
        self.texts: list[str] = []

    def of(self, things: Sequence[K]) -> "Keys[K]":
        if things is self.things:
            return self
        new = Keys(self._key)
        new.things = things
        if len(things) == len(self.things):
            new.texts = self.texts.copy()
            for position in compress(count(), map(is_not, self.things, things)):
                new.texts[position] = self._key(things[position])
        else:
            known = dict(zip(map(id, self.things), self.texts, strict=True))
            new.texts = [known.get(id(each)) or self._key(each) for each in things]
        return new


class CreatureIndex:
    def __init__(self) -> None:
        self._keys = Keys(_haystack)
        self._order: list[int] = []

    def update(self, creatures: Iterable[Creature]) -> None:
        self._keys = keys = self._keys.of(tuple(creatures))
        # An edit leaves the old order nearly sorted, which is much quicker to sort again.
        if len(self._order) != len(keys.texts):
            self._order = list(range(len(keys.texts)))
        self._order.sort(key=keys.texts.__getitem__)

    def matching(self, query: str = "") -> list[Creature]:
        """In order of name. Words match the name, role, type, Size, tags and player."""
        order, texts = self._order, self._keys.texts
        for word in search_key(query).split():
            order = [position for position in order if word in texts[position]]
        return list(map(self._keys.things.__getitem__, order))


def _haystack(creature: Creature) -> str:
    # The name comes first, so the same text sorts them too.
    words = (creature.role, creature.type, creature.size, creature.player, *creature.tags)
    return search_key("\n".join((creature.name, *words)))
