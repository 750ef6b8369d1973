"""Where everyone in an encounter starts on its map. `placing` has the edits that change it."""

from msgspec import Struct

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.record import find
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.space.deploying import NOWHERE, Piece, deployed
from fragments_desktop.rules.space.grid import Grid, grid_of


class Start(Struct, frozen=True):
    """Where one creature of a row starts."""

    member: Member
    number: int  # Which of its row, from 0.
    square: Square
    span: int  # The squares along one side of its space.
    chosen: bool  # By the GM.


def grid_for(campaign: Campaign, encounter: Encounter) -> Grid | None:
    found = find(campaign.maps, encounter.map)
    return grid_of(found.layout, campaign.rules.diagonals) if found else None


def starts(campaign: Campaign, encounter: Encounter) -> list[Start]:
    """Of all who would fight it, in the order of its rows. With no map there are none."""
    grid = grid_for(campaign, encounter)
    if grid is None:
        return []
    who: list[tuple[Member, int]] = []
    pieces: list[Piece] = []
    for member in encounter.members:
        creature = campaign.creature_by_id[member.creature]
        if member.absent or (creature.dead and creature.one_of_a_kind):
            continue
        span = grid.span_of(creature.size, campaign.rules)
        for number in range(member.count):
            place = member.places[number] if number < len(member.places) else None
            # A map that has shrunk may no longer have the place.
            if place and (place[0] >= grid.columns or place[1] >= grid.rows):
                place = None
            who.append((member, number))
            pieces.append((member.side, span, grid.index(place, span) if place else NOWHERE))
    return [
        Start(member, number, grid.square(at), span, given != NOWHERE)
        for (member, number), (_, span, given), at in zip(
            who, pieces, deployed(grid, pieces), strict=True
        )
    ]
