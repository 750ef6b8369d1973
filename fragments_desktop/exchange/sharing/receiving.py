"""Takes a parcel into a campaign. Nothing of the GM's is replaced unless the GM says so."""

import re
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import count
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.encounters import new_encounter, put_encounter
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.links import Links, Prose, links_in, with_prose
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.maps import put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.notes import attached
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.common.record import find, new_id
from fragments_desktop.common.words import name_key
from fragments_desktop.exchange.sharing.differences import Difference, Shared, differences
from fragments_desktop.exchange.sharing.parcel import Parcel
from fragments_desktop.exchange.tables.worksheet import column_letters
from fragments_desktop.markup.blocks import Image
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Condition, Skill
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.references import rekeyed
from fragments_desktop.rules.terms import Origin, Role
from fragments_desktop.storage.integrity import check_campaign

T = TypeVar("T", bound=Shared)


class Answer(StrEnum):
    MINE = "Keep mine"
    BOTH = "Keep both"
    THEIRS = "Replace mine"


class Arrival(Struct, frozen=True):
    """One thing in a parcel, beside the campaign's own of that name or id."""

    id: str
    theirs: Shared
    mine: Shared | None = None
    differences: tuple[Difference, ...] = ()

    @property
    def noun(self) -> str:
        return getattr(self.theirs, "noun", type(self.theirs).__name__)

    @property
    def usual_answer(self) -> Answer:
        """An entry mostly comes along with a creature, and a second Longsword helps nobody."""
        wanted = isinstance(self.theirs, Creature | Encounter | Map)
        return Answer.BOTH if wanted and self.differences else Answer.MINE


def arrivals(campaign: Campaign, parcel: Parcel) -> list[Arrival]:
    """In the parcel's order: encounters, maps, creatures, entries."""
    own, incoming = _everything(campaign), parcel.things
    found = [
        Arrival(str(index), theirs, mine)
        for index, (theirs, mine) in enumerate(zip(incoming, _match(incoming, own), strict=True))
    ]
    # Compared as if every clash were settled for mine, so that one change shows in one place.
    terms = _Terms(campaign, parcel, found, {})
    names = {record.id: record.name for record in own} | dict(terms.identities.values())
    library = Library((*map(terms.fitted, parcel.entries), *campaign.library.entries))

    def compared(each: Arrival) -> Arrival:
        if each.mine is None:
            return each
        theirs = replace(terms.fitted(each.theirs), name=each.theirs.name)
        return replace(each, differences=tuple(differences(each.mine, theirs, names, library)))

    return list(map(compared, found))


def received(
    campaign: Campaign, parcel: Parcel, found: Sequence[Arrival], answers: Mapping[str, Answer]
) -> Campaign:
    """`answers` is by arrival id; one that has none gets its usual answer."""
    answers = {each.id: answers.get(each.id, each.usual_answer) for each in found}
    terms = _Terms(campaign, parcel, found, answers)
    taken = []
    for each in found:
        if not each.mine or answers[each.id] is Answer.THEIRS:
            taken.append(terms.fitted(each.theirs))
        elif answers[each.id] is Answer.BOTH:
            taken.append(_as_copy(terms.fitted(each.theirs)))
    for index, record in enumerate(taken):
        if isinstance(record, Creature | Encounter):
            campaign, taken[index] = _with_its_pictures(campaign, record, parcel)
    entries = [record for record in taken if not isinstance(record, Creature | Encounter | Map)]
    after = put_entries(campaign, entries) if entries else campaign
    after = put_creatures(after, [record for record in taken if isinstance(record, Creature)])
    for new in (record for record in taken if isinstance(record, Map)):
        after = put_map(
            after, new, find(parcel.pictures, new.backdrop.picture) if new.backdrop else None
        )
    for encounter in (record for record in taken if isinstance(record, Encounter)):
        after = put_encounter(after, _with_party(encounter, after))
    check_campaign(after)
    return after


def _with_its_pictures(
    campaign: Campaign, holder: Creature | Encounter, parcel: Parcel
) -> tuple[Campaign, Creature | Encounter]:
    """One whose name is taken here by another picture gets a new name, in the text too."""
    theirs, prose = Links(campaign, parcel.attachments), Prose.of(holder)
    text = prose.text
    for written in reversed(links_in(holder)) if parcel.attachments else ():
        file = theirs.attachment(written.means) if isinstance(written.means, Image) else None
        if file and (picture := find(parcel.pictures, file.picture)):
            campaign, mine = attached(campaign, file.name, picture)
            name = mine.name if written.wiki else f"<{mine.name}>"
            text = text[: written.start] + name + text[written.end :]
    return campaign, with_prose(holder, text, prose.plain)


def _everything(campaign: Campaign) -> tuple[Shared, ...]:
    return (*campaign.encounters, *campaign.maps, *campaign.creatures, *campaign.library.entries)


def _match(incoming: Sequence[Shared], own: Sequence[Shared]) -> list[Shared | None]:
    """By name and id, then by name, then by id. None of the campaign's is matched twice."""
    matches: list[Shared | None] = [None] * len(incoming)
    for by_name, by_id in ((True, True), (True, False), (False, True)):
        claimed = {(type(record), record.id) for record in matches if record}
        free = {
            (type(record), by_name and name_key(record.name), by_id and record.id): record
            for record in reversed(own)
            if (type(record), record.id) not in claimed
        }
        for index, record in enumerate(incoming):
            key = (type(record), by_name and name_key(record.name), by_id and record.id)
            matches[index] = matches[index] or free.pop(key, None)
    return matches


class _Terms:
    """The id and the name that each thing in a parcel goes by once it is in the campaign."""

    def __init__(
        self,
        campaign: Campaign,
        parcel: Parcel,
        found: Sequence[Arrival],
        answers: Mapping[str, Answer],
    ) -> None:
        own = _everything(campaign)
        used_ids = {record.id for record in own}
        used_names = {(type(r), name_key(r.name)) for r in (*own, *(each.theirs for each in found))}
        # Each goes on from where it stopped, so that thousands of Wolves stay linear.
        variants: dict[tuple[type, str], Iterator[str]] = {}
        self.identities: dict[tuple[type, str], tuple[str, str]] = {}
        # A companion that comes without its owner keeps the one that it has here.
        self._owners: dict[str, str] = {}
        self._fought: set[str] = set()  # That is this table's history, which no parcel changes.
        for each in found:
            theirs, mine, answer = each.theirs, each.mine, answers.get(each.id, Answer.MINE)
            key, name = new_id() if theirs.id in used_ids else theirs.id, theirs.name
            if mine and answer is not Answer.BOTH:
                key, name = mine.id, mine.name if answer is Answer.MINE else theirs.name
            elif mine and name_key(mine.name) == name_key(name):
                kind, stem = type(theirs), _stem(theirs)
                options = variants.setdefault((kind, stem), _variants(kind, stem))
                name = next(n for n in options if (kind, name_key(n)) not in used_names)
                used_names.add((kind, name_key(name)))
            self.identities[type(theirs), theirs.id] = (key, name)
            if isinstance(mine, Creature) and answer is not Answer.BOTH:
                self._owners[theirs.id] = mine.owner
            if isinstance(mine, Encounter) and mine.fought and answer is not Answer.BOTH:
                self._fought.add(theirs.id)

        self._entry_ids = {e.id: self.identities[type(e), e.id][0] for e in parcel.entries}

    def fitted(self, theirs: T) -> T:
        key, name = self.identities[type(theirs), theirs.id]
        if isinstance(theirs, Encounter):
            members = tuple(
                replace(member, creature=self.identities[Creature, member.creature][0])
                for member in theirs.members
            )
            ground = theirs.map and self.identities[Map, theirs.map][0]
            items = tuple(replace(i, id=self._entry_ids[i.id]) for i in theirs.reward_items)
            fitted = replace(theirs, members=members, map=ground, reward_items=items)
            return replace(fitted, id=key, name=name, fought=theirs.id in self._fought)
        if isinstance(theirs, Map):
            return replace(theirs, id=key, name=name)
        fields = {"id": key, "name": name}
        if isinstance(theirs, Creature):
            owner = theirs.owner and self.identities[Creature, theirs.owner][0]
            fields["owner"] = owner or self._owners.get(theirs.id, "")
        return replace(rekeyed(theirs, lambda _, old: self._entry_ids.get(old, old)), **fields)


def _stem(record: Shared) -> str:
    """A Feat's number is its rank, and stays."""
    stem = record.name[: MAX_NAME - 8]
    return re.sub(r" \d+$", "", stem) if isinstance(record, Creature | Encounter | Map) else stem


def _variants(kind: type, stem: str) -> Iterator[str]:
    """Notation would read a digit in a Skill's or a condition's name as its value."""
    lettered = kind in (Skill, Condition)
    return (f"{stem} {column_letters(n - 1) if lettered else n}" for n in count(2))


def _as_copy(record: Shared) -> Shared:
    """A second of its name is neither the game's nor ours."""
    if isinstance(record, Encounter | Map):
        return record
    if isinstance(record, Creature):
        return replace(record, origin=Origin.CUSTOM)
    return replace(record, origin=Origin.CUSTOM, starter_values=False)


def _with_party(encounter: Encounter, campaign: Campaign) -> Encounter:
    """One that came without PCs gets this campaign's, as a new encounter does."""
    if any(campaign.creature_by_id[m.creature].role is Role.PC for m in encounter.members):
        return encounter
    listed = {member.creature for member in encounter.members}
    party = (row for row in new_encounter(campaign).members if row.creature not in listed)
    return replace(encounter, members=(*party, *encounter.members))
