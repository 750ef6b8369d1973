"""Adding, changing, ordering and finding a campaign's encounters."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.companions import with_companions
from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import MAX_COUNT, Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Purpose
from fragments_desktop.campaign.nights import unplanned
from fragments_desktop.campaign.search import one_named
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import T, checked, new_id, put, without
from fragments_desktop.common.words import unused_name
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.terms import Role, Side


def new_encounter(campaign: Campaign) -> Encounter:
    """With a free name and the living PCs and their companions in it, not yet in the campaign."""
    living = (pc for pc in campaign.party if not pc.dead)
    rows = (Member(id=new_id(), creature=pc.id, side=Side.PARTY) for pc in living)
    members = with_companions(campaign, rows)
    return Encounter(id=new_id(), name=_free_name(campaign, "New encounter"), members=members)


def with_newcomer(campaign: Campaign, creature: Creature) -> Campaign:
    """A new PC also joins each encounter still to come that has all the rest of the party."""
    rest = {pc.id for pc in campaign.party if not pc.dead}
    campaign = put_creature(campaign, creature)
    if creature.role is not Role.PC:
        return campaign

    def joined(encounter: Encounter) -> Encounter:
        there = {each.creature for each in encounter.members if each.side is Side.PARTY}
        if encounter.fought or not rest <= there:
            return encounter
        return checked(with_creature(encounter, creature, Side.PARTY)[0], encounter.name)

    return replace(campaign, encounters=tuple(map(joined, campaign.encounters)))


def duplicate_encounter(campaign: Campaign, encounter: Encounter) -> Encounter:
    members = tuple(replace(member, id=new_id()) for member in encounter.members)
    name = _free_name(campaign, encounter.name)
    return replace(encounter, id=new_id(), name=name, members=members, fought=False)


def put_encounter(campaign: Campaign, encounter: Encounter) -> Campaign:
    """Adds it, or replaces the one with its id. Starter creatures in it join the campaign."""
    campaign = adopt(campaign, (member.creature for member in encounter.members))
    creatures_for(campaign, [member.creature for member in encounter.members])
    checked(encounter, encounter.name or "The encounter")
    return replace(campaign, encounters=put(campaign.encounters, encounter))


def creatures_for(campaign: Campaign, ids: Sequence[str]) -> list[Creature]:
    """Refuses an id from elsewhere, as a drag from another window may carry."""
    if any(key not in campaign.creature_by_id for key in ids):
        raise InputError("That creature is not in this campaign. Copy and paste it here first.")
    return [campaign.creature_by_id[key] for key in ids]


def remove_encounters(campaign: Campaign, ids: Iterable[str]) -> Campaign:
    gone = set(ids)
    campaign = unplanned(
        campaign, lambda part: part.purpose is Purpose.ENCOUNTER and part.subject in gone
    )
    return replace(campaign, encounters=without(campaign.encounters, gone))


def move_encounters(campaign: Campaign, ids: Sequence[str], before: str = "") -> Campaign:
    """To just ahead of the encounter `before`, or else to the end."""
    return replace(campaign, encounters=_reordered(campaign.encounters, ids, before))


def encounter_named(campaign: Campaign, name: str) -> Encounter:
    return one_named(campaign.encounters, name, "encounter")


def with_creature(
    encounter: Encounter, creature: Creature, side: Side, before: str = ""
) -> tuple[Encounter, str]:
    """With one more of `creature` on `side`, and the id of the row that it went into.

    It joins a row of its kind that has no adjustments. A PC or a companion
    who is already in the encounter changes sides, or is no longer absent.
    """
    for member in encounter.members:
        if member.creature != creature.id:
            continue
        if creature.one_of_a_kind:
            if member.side is not side:
                encounter = moved_members(encounter, [member.id], side, before)
            return with_member(encounter, replace(member, side=side, absent=False)), member.id
        plain = Member(id=member.id, creature=creature.id, side=side, count=member.count)
        if replace(member, places=()) == plain:
            if member.count == MAX_COUNT:
                raise InputError(f"One row holds at most {MAX_COUNT} of {creature.name}.")
            return with_member(encounter, replace(member, count=member.count + 1)), member.id
    added = Member(id=new_id(), creature=creature.id, side=side)
    return moved_members(with_member(encounter, added), [added.id], side, before), added.id


def with_member(encounter: Encounter, member: Member) -> Encounter:
    return replace(encounter, members=put(encounter.members, _trimmed(member)))


def without_members(encounter: Encounter, ids: Iterable[str]) -> Encounter:
    return replace(encounter, members=without(encounter.members, ids))


def changed_members(
    encounter: Encounter, ids: Sequence[str], change: Callable[[Member], Member]
) -> Encounter:
    members = tuple(_trimmed(change(m)) if m.id in ids else m for m in encounter.members)
    return replace(encounter, members=members)


def recounted(encounter: Encounter, ids: Sequence[str], step: int) -> Encounter:
    """With `step` more in each of these rows. A row with none left goes."""
    emptied = [m.id for m in encounter.members if m.id in ids and m.count + step < 1]
    return changed_members(
        without_members(encounter, emptied),
        ids,
        lambda member: replace(member, count=min(member.count + step, MAX_COUNT)),
    )


def split_member(encounter: Encounter, member: Member) -> tuple[Encounter, str]:
    """With one of a row's creatures in a row of its own, to be adjusted alone, and its id."""
    if member.count < 2:
        raise InputError("There is only one in that row.")
    single = replace(member, id=new_id(), count=1, places=member.places[member.count - 1 :])
    rows = list(encounter.members)
    at = rows.index(member)
    rows[at : at + 1] = [_trimmed(replace(member, count=member.count - 1)), single]
    return replace(encounter, members=tuple(rows)), single.id


def moved_members(
    encounter: Encounter, ids: Sequence[str], side: Side, before: str = ""
) -> Encounter:
    """On `side`, just ahead of the row `before`, or else at the end."""
    encounter = changed_members(encounter, ids, lambda member: replace(member, side=side))
    return replace(encounter, members=_reordered(encounter.members, ids, before))


def _trimmed(member: Member) -> Member:
    """A place goes with the one who had it."""
    kept = member.places[: member.count]
    return member if kept == member.places else replace(member, places=kept)


def _reordered(items: tuple[T, ...], ids: Sequence[str], before: str) -> tuple[T, ...]:
    at = next((index for index, item in enumerate(items) if item.id == before), len(items))
    moved = (item for item in items if item.id in ids)
    return (*without(items[:at], ids), *moved, *without(items[at:], ids))


def _free_name(campaign: Campaign, name: str) -> str:
    return unused_name(name, (encounter.name for encounter in campaign.encounters))
