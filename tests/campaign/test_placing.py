from itertools import product

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import placing
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.encounters import recounted, split_member, with_creature
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starts import grid_for, starts
from fragments_desktop.rules.creature import Creature, Scores
from fragments_desktop.rules.layout import Layout, Wall
from fragments_desktop.rules.space.sight import region
from fragments_desktop.rules.terms import Side, Size

RAT = Creature(id="rat", name="Rat", level=0, scores=Scores(), hp=1, energy=0)
OGRE = replace(RAT, id="ogre", name="Ogre", size=Size.LARGE)
OPEN = Layout(columns=20, rows=12)
HALVED = replace(OPEN, walls=(Wall((8, 0), (8, 12)),))
ENCOUNTER = Encounter(
    id="e",
    name="Den",
    map="m",
    members=(
        Member(id="us", creature="rat", side=Side.PARTY, count=4),
        Member(id="rats", creature="rat", side=Side.FOES, count=3),
        Member(id="ogre", creature="ogre", side=Side.FOES),
    ),
)


def campaign_on(layout):
    return Campaign(name="C", creatures=(RAT, OGRE), maps=(Map(id="m", name="M", layout=layout),))


def squares(campaign, encounter):
    return [start.square for start in starts(campaign, encounter)]


@pytest.mark.parametrize("layout", [OPEN, HALVED])
def test_the_sides_start_apart_with_room_and_a_way_between(layout):
    campaign = campaign_on(layout)
    grid, found = grid_for(campaign, ENCOUNTER), starts(campaign, ENCOUNTER)
    spaces = [(grid.index(start.square), start.span) for start in found]
    taken = [square for each in spaces for square in grid.space(*each)]
    assert len(set(taken)) == len(taken) == 11
    assert all(grid.fits(*each) for each in spaces)
    assert set(taken) <= set(region(grid, taken[0]))
    assert min(grid.distance(*a, *b) for a, b in product(spaces[:4], spaces[4:])) >= 25
    assert max(grid.distance(*a, *b) for a, b in product(spaces[:4], repeat=2)) <= 10


def test_a_map_too_small_for_them_still_has_everyone_on_it():
    assert set(squares(campaign_on(Layout(columns=1, rows=2)), ENCOUNTER)) == {(0, 0), (0, 1)}


def test_placing_one_moves_nobody_else():
    campaign = campaign_on(OPEN)
    before = squares(campaign, ENCOUNTER)
    moved = placing.placed(campaign, ENCOUNTER, {("rats", 1): (0, 0), ("ogre", 0): (19, 11)})
    assert squares(campaign, moved) == [*before[:5], (0, 0), before[6], (18, 10)]


def test_places_follow_counts_and_splits():
    campaign = campaign_on(OPEN)
    more, row = with_creature(placing.placed(campaign, ENCOUNTER, {}), RAT, Side.FOES)
    more = placing.placed(campaign, more, {(row, 3): (1, 1)})
    places = more.members[1].places
    assert (row, len(places), places[3]) == ("rats", 4, (1, 1))
    split, _ = split_member(more, more.members[1])
    assert [member.places for member in split.members[1:3]] == [places[:3], places[3:]]
    assert recounted(more, ["rats"], -2).members[1].places == places[:2]
    assert placing.without_one(campaign, more, "rats", 0).members[1].places == places[1:]
    assert not any(member.places for member in placing.with_map(more, "other").members)
