"""Groups, sorts and searches a Library quickly enough for 10,000 entries at every key."""

from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from fragments_desktop.common.words import search_key
from fragments_desktop.rules.entries import (
    ENTRY_KINDS,
    Entry,
    Feat,
    Gear,
    GearCategory,
    Spell,
)
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import FeatList
from fragments_desktop.ui.editors.entry_text import summary

Group = tuple[str, list[Entry]]

_RANKS = {group: rank for order in (FeatList, GearCategory) for rank, group in enumerate(order)}


class _Card(Struct, frozen=True, gc=False):
    entry: Entry
    group: str
    order: str
    name: str  # This and `words` as searches see them.
    words: str


class EntryIndex:
    """Keeps what it worked out about each entry from one edit to the next."""

    def __init__(self) -> None:
        self._known: dict[str, _Card] = {}
        self._names: object = None
        self._kinds: dict[type[Entry], list[_Card]] = {kind: [] for kind in ENTRY_KINDS}

    def update(self, library: Library) -> None:
        known, words = self._known, library.vocabulary
        if (words.skills, words.conditions) != self._names:  # Other entries' words have them.
            self._names = (words.skills, words.conditions)
            known |= {key: _card(card.entry, library) for key, card in known.items()}
            self._kinds = {k: [known[c.entry.id] for c in cs] for k, cs in self._kinds.items()}
        fresh = {
            entry.id: _card(entry, library)
            for entry in library.entries
            if (card := known.get(entry.id)) is None or card.entry is not entry
        }
        known |= fresh
        gone = known.keys() - library.by_id.keys() if len(known) > len(library.entries) else set()
        stale = gone | fresh.keys()
        if not stale:
            return
        for entry_id in gone:
            del known[entry_id]
        kinds = {k: [c for c in cs if c.entry.id not in stale] for k, cs in self._kinds.items()}
        for card in fresh.values():
            kinds[type(card.entry)].append(card)
        # Nearly in order already, which makes the sort quick.
        self._kinds = {k: sorted(cards, key=attrgetter("order")) for k, cards in kinds.items()}

    def count(self, kind: type[Entry]) -> int:
        return len(self._kinds[kind])

    def groups(self, kind: type[Entry]) -> list[Group]:
        """Feats by list, gear by category and Spells by Level; by name within a group."""
        return [
            (title, [card.entry for card in cards])
            for title, cards in groupby(self._kinds[kind], attrgetter("group"))
        ]

    def found(self, query: str, first: type[Entry], keep: str = "") -> list[Group]:
        """Matches of every kind, those by name ahead. The entry with the id `keep` is one."""
        words = search_key(query).split()
        groups, kept = [], self._known.get(keep)
        for kind in sorted(ENTRY_KINDS, key=lambda kind: kind is not first):
            named: list[_Card] = self._kinds[kind]
            rest: list[_Card] = []
            for word in words:
                rest += [card for card in named if word not in card.name]
                rest = [card for card in rest if word in card.words or card is kept]
                named = [card for card in named if word in card.name]
            if entries := [card.entry for card in named + rest]:
                groups.append((not named, (kind.plural, entries)))
        return [group for _, group in sorted(groups, key=lambda pair: pair[0])]


def _card(entry: Entry, library: Library) -> _Card:
    group, rank = entry.plural, 0
    if isinstance(entry, Feat):
        group, rank = entry.feat_list.value, _RANKS[entry.feat_list]
    elif isinstance(entry, Gear):
        group, rank = entry.category.value, _RANKS[entry.category]
    elif isinstance(entry, Spell):
        group, rank = f"Level {entry.level}", entry.level
    name = search_key(entry.name)
    facts = (entry.name, group, entry.origin, summary(entry, library), entry.text)
    words = search_key("\n".join(facts))
    return _Card(entry, group, f"{rank:04}{name}", name, words)
