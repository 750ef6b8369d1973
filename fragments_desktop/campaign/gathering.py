"""Puts several creatures down at one spot of an encounter's map."""

from collections.abc import Sequence

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.placing import placed
from fragments_desktop.campaign.starts import grid_for, starts
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.space.deploying import NOWHERE, deployed
from fragments_desktop.rules.terms import Side


def gathered(
    campaign: Campaign, encounter: Encounter, who: Sequence[tuple[str, int]], square: Square
) -> Encounter:
    """The first on that square, and the rest on free ones near it. See `placed` for `who`."""
    grid = grid_for(campaign, encounter)
    standing = {(each.member.id, each.number): each for each in starts(campaign, encounter)}
    moving = [key for key in dict.fromkeys(who) if key in standing]
    if not (grid and moving):
        return encounter
    spans = [standing.pop(key).span for key in moving]
    # As a side of their own, they keep together whoever else is on the map.
    pieces = [(Side.NEUTRAL, spans[0], grid.index(square, spans[0]))]
    pieces += [(Side.NEUTRAL, span, NOWHERE) for span in spans[1:]]
    pieces += [(Side.FOES, s.span, grid.index(s.square, s.span)) for s in standing.values()]
    squares = map(grid.square, deployed(grid, pieces))
    return placed(campaign, encounter, dict(zip(moving, squares, strict=False)))
