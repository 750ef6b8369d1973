"""A companion is a creature with an owner. It has a row of its own in the owner's encounters."""

from collections.abc import Iterable

from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked, new_id
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.companions import too_many, unfit
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.house_rules import PUBLISHED_ALLY_ATTITUDES
from fragments_desktop.rules.terms import Role, Side

# What a companion's row takes from its owner's, until the GM sets it apart.
_SHARED = ("side", "absent", "hidden", "arrives")


def bonded(campaign: Campaign, creature: Creature, owner: Creature) -> Creature:
    """As that owner's companion: an NPC, so that it keeps its wounds, and on the same side."""
    if creature.id == owner.id:
        raise InputError(f"{creature.name} cannot be its own companion.")
    if creature.role is Role.PC:
        raise InputError(f"{creature.name} is a PC, and cannot be a companion.")
    if owner.owner:
        raise InputError(f"{owner.name} is a companion, and cannot have one.")
    if creature.id in campaign.companions:
        raise InputError(f"{creature.name} has a companion, and cannot be one.")
    friendly = natural_side(owner) is Side.PARTY
    attitude = PUBLISHED_ALLY_ATTITUDES[-1] if friendly else owner.attitude
    return replace(creature, owner=owner.id, role=Role.NPC, attitude=attitude)


def companion_flags(campaign: Campaign, creature: Creature) -> list[str]:
    """For the sheets of both the owner and the companion."""
    if owner := campaign.creature_by_id.get(creature.owner):
        return unfit(campaign.statistics(owner), creature)
    if not (companions := campaign.companions.get(creature.id)):
        return []
    stats = campaign.statistics(creature)
    living = (each for each in companions if not each.dead)
    return [flag for each in living for flag in unfit(stats, each)] + too_many(stats, companions)


def companion_rows(campaign: Campaign, row: Member) -> list[Member]:
    """New rows for the living companions of that row's creature."""
    shared = {field: getattr(row, field) for field in _SHARED}
    companions = campaign.companions.get(row.creature, ())
    return [Member(id=new_id(), creature=c.id, **shared) for c in companions if not c.dead]


def with_companions(campaign: Campaign, rows: Iterable[Member]) -> tuple[Member, ...]:
    return tuple(each for row in rows for each in (row, *companion_rows(campaign, row)))


def kept_together(campaign: Campaign, before: Encounter, after: Encounter) -> Encounter:
    """After an edit, companions come, go and change as their owners just did."""
    if not campaign.companions:
        return after
    was, now = _rows(before), _rows(after)
    members = []
    for edited in after.members:
        row = edited
        owner = getattr(campaign.creature_by_id.get(row.creature), "owner", "")
        if owner in was and row.creature in was:
            if owner not in now:
                continue
            alike = (f for f in _SHARED if getattr(row, f) == getattr(was[owner], f))
            row = replace(row, **{field: getattr(now[owner], field) for field in alike})
        members.append(row)
        if row.creature not in was and row.id == now[row.creature].id:
            members += (new for new in companion_rows(campaign, row) if new.creature not in now)
    return replace(after, members=tuple(members))


def with_owners_followed(before: Campaign, after: Campaign, ids: Iterable[str]) -> Campaign:
    """Each of those creatures that has changed hands changes encounters to match."""
    for key in ids:
        old = getattr(before.creature_by_id.get(key), "owner", "")
        if old != (creature := after.creature_by_id[key]).owner:
            encounters = (_handed_over(after, each, creature, old) for each in after.encounters)
            after = replace(after, encounters=tuple(encounters))
    return after


def _handed_over(
    campaign: Campaign, encounter: Encounter, creature: Creature, old: str
) -> Encounter:
    rows = _rows(encounter)
    if old not in rows and creature.owner not in rows:
        return encounter
    own, owners = rows.get(creature.id), rows.get(creature.owner)
    if own and owners and (own.side, own.count) == (owners.side, 1):
        return encounter
    members = []
    for row in encounter.members:
        members += [row] * (row.creature != creature.id)
        if row is owners:
            members += (new for new in companion_rows(campaign, row) if new.creature == creature.id)
    return checked(replace(encounter, members=tuple(members)), encounter.name)


def _rows(encounter: Encounter) -> dict[str, Member]:
    """The first row of each creature, by the creature's id."""
    return {member.creature: member for member in reversed(encounter.members)}
