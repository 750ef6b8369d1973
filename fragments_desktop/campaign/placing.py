"""Edits of where an encounter's creatures start. `starts` says where that is."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.encounters import changed_members, with_member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starts import grid_for, starts
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.rules.layout import Square


def placed(
    campaign: Campaign, encounter: Encounter, moves: Mapping[tuple[str, int], Square]
) -> Encounter:
    """With each of `moves` on its square. A key is a row's id, and which of that row, from 0.

    Everyone else is pinned where they stand, so that no token jumps when another is dragged.
    """
    grid = grid_for(campaign, encounter)
    if grid is None:
        raise InputError("Give the encounter a map first.")
    places: dict[str, list[Square]] = {}
    for start in starts(campaign, encounter):
        square = moves.get((start.member.id, start.number), start.square)
        places.setdefault(start.member.id, []).append(grid.square(grid.index(square, start.span)))
    return changed_members(
        encounter, list(places), lambda member: replace(member, places=tuple(places[member.id]))
    )


def without_one(campaign: Campaign, encounter: Encounter, row: str, number: int) -> Encounter:
    """Without that one of a row. The others stay where they are, and an empty row goes."""
    encounter = placed(campaign, encounter, {})
    member = find(encounter.members, row)
    if member is None or member.count == 1:
        return replace(encounter, members=tuple(m for m in encounter.members if m.id != row))
    places = member.places[:number] + member.places[number + 1 :]
    return with_member(encounter, replace(member, count=member.count - 1, places=places))


def unplaced(encounter: Encounter, ids: Iterable[str]) -> Encounter:
    """With these rows placed for the GM again."""
    return changed_members(encounter, list(ids), lambda member: replace(member, places=()))


def with_map(encounter: Encounter, map_id: str) -> Encounter:
    """On that map, or on none if it is blank. Places on another map mean nothing there."""
    if map_id == encounter.map:
        return encounter
    return replace(unplaced(encounter, (member.id for member in encounter.members)), map=map_id)
