"""A collection of entries, with the look-ups that the rules need."""

from collections.abc import Iterable
from functools import cached_property
from typing import TypeVar, cast

from fragments_desktop.common.record import Record
from fragments_desktop.common.words import name_key
from fragments_desktop.rules.entries import BaseEntry, Condition, Entry, Feat, Skill, SkillFeat
from fragments_desktop.rules.notation import Vocabulary
from fragments_desktop.rules.terms import DamageType

E = TypeVar("E", bound=BaseEntry)


class Library(Record, frozen=True, dict=True, cache_hash=True):
    """Names are unique within a kind. Kinds are exact: a Skill Feat is not among the Feats."""

    entries: tuple[Entry, ...] = ()

    @cached_property
    def by_id(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.entries}

    @cached_property
    def _by_kind(self) -> dict[type, dict[str, Entry]]:
        kinds: dict[type, dict[str, Entry]] = {}
        for entry in self.entries:
            kinds.setdefault(type(entry), {})[name_key(entry.name)] = entry
        return kinds

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(
            {skill.name: skill.id for skill in self.all(Skill)},
            {condition.name: condition.id for condition in self.all(Condition)},
        )

    @cached_property
    def ongoing(self) -> dict[str, DamageType]:
        """By id, the conditions that deal damage, and its type."""
        return {each.id: each.ongoing for each in self.all(Condition) if each.ongoing}

    @cached_property
    def first_values(self) -> dict[str, int]:
        return {each.id: each.first_value for each in self.all(Condition)}

    @cached_property
    def condition_names(self) -> dict[str, str]:
        return {each.id: each.name for each in self.all(Condition)}

    def forget_lookups(self) -> None:
        """Frees the cached indexes, which would otherwise pile up in the undo history."""
        vars(self).clear()

    def all(self, kind: type[E]) -> list[E]:
        return cast("list[E]", list(self._by_kind.get(kind, {}).values()))

    def named(self, kind: type[E], name: str) -> E | None:
        return cast("E | None", self._by_kind.get(kind, {}).get(name_key(name)))

    def get(self, kind: type[E], entry_id: str) -> E | None:
        entry = self.by_id.get(entry_id)
        return cast("E", entry) if type(entry) is kind else None

    def pick(self, kind: type[E], ids: Iterable[str]) -> list[E]:
        """Those of `ids` that are entries of this kind, in order."""
        return [entry for entry_id in ids if (entry := self.get(kind, entry_id))]

    def prerequisite(self, feat: Feat, key: str) -> Feat | None:
        """The Feat with that id; or of that name, from `feat`'s own pool or else the other."""
        if isinstance(found := self.by_id.get(key), Feat):
            return found
        other = Feat if type(feat) is SkillFeat else SkillFeat
        return self.named(type(feat), key) or self.named(other, key)
