from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fragments_desktop.campaign import grid_fitting as fit
from fragments_desktop.campaign import map_edits as edits
from fragments_desktop.campaign.map import Backdrop, Map, MapLabel
from fragments_desktop.campaign.map_edits import Block
from fragments_desktop.campaign.maps import new_map, put_map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.campaign.starts import grid_for, starts
from fragments_desktop.campaign.wall_pieces import corner_near, edge_near
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.layout import Barrier, Ground, Layout, Wall
from fragments_desktop.rules.space.grid import grid_of

ROCK, FIELD = (new_map(Campaign(), ground) for ground in (Ground.ROCK, Ground.FLOOR))
HALL = edits.with_room(ROCK, Block(2, 2, 6, 5))


def sees(drawn, one, other):
    grid = grid_of(drawn.layout, HouseRules().diagonals)
    return grid.sees(grid.index(one), grid.index(other))


def length(drawn):
    return sum(dist(wall.start, wall.end) for wall in drawn.layout.walls)


def test_rooms_that_overlap_join_and_rooms_that_touch_share_one_wall():
    joined = edits.with_room(HALL, Block(5, 3, 9, 4))
    touching = edits.with_room(HALL, Block(6, 3, 9, 4))
    assert joined.layout.ground == touching.layout.ground
    assert (sees(joined, (2, 3), (8, 3)), length(joined)) == (True, 20)
    assert (sees(touching, (2, 3), (8, 3)), length(touching)) == (False, 21)


def test_a_room_on_open_ground_is_a_building():
    hut = edits.with_room(FIELD, Block(2, 2, 6, 5))
    assert (hut.layout.ground, len(hut.layout.walls), length(hut)) == ((), 4, 14)


def test_a_door_makes_its_own_gap_and_outlasts_the_next_room():
    spot = edge_near(HALL.layout, (6.1, 3.4))
    door = Wall(spot.start, spot.end, Barrier.DOOR, open=True)
    drawn = edits.with_room(edits.with_wall(HALL, door), Block(6, 2, 9, 5))
    assert (door.start, door.end) == ((6, 3), (6, 4))
    assert door in drawn.layout.walls
    assert sees(drawn, (2, 3), (8, 3))
    assert not sees(drawn, (5, 2), (6, 2))


def test_a_door_fits_a_slanted_wall_and_a_wall_meets_a_loose_end():
    drawn = edits.with_wall(FIELD, Wall((0.3, 0.3), (3.3, 4.3)))
    spot = edge_near(drawn.layout, (1.8, 2.4))
    assert (spot.start, spot.end) == ((1.5, 1.9), (2.1, 2.7))
    assert length(edits.with_wall(drawn, replace(spot, kind=Barrier.DOOR))) == pytest.approx(5)
    assert corner_near(drawn.layout, (3.35, 4.25)) == (3.3, 4.3)


def test_erasing_gives_back_the_blank_grid():
    for blank in (ROCK, FIELD):
        drawn = edits.with_room(blank, Block(2, 2, 6, 5))
        drawn = edits.with_ground(drawn, [(3, 3)], Ground.WATER)
        drawn = edits.with_label(drawn, None, MapLabel("Well", (3, 3)))
        assert edits.erased(drawn, Block(2, 2, 6, 5)) == blank


def test_paint_stays_off_the_rock_and_a_fast_stroke_misses_nothing():
    stroke = edits.squares_along(HALL.layout, (0.5, 3.5), (9.5, 3.5))
    assert edits.with_ground(HALL, stroke, Ground.WATER).layout.ground[3][:8] == "##~~~~##"


def test_a_new_size_keeps_what_fits():
    small, large = edits.resized(HALL, 4, 4), edits.resized(HALL, 40, 21)
    assert (small.layout.ground[3], length(small)) == ("##..", 4)
    assert large.layout.ground[20] == "#" * 40
    assert edits.resized(large, 30, 20) == HALL


points = st.tuples(st.floats(-2, 12), st.floats(-2, 12))


@given(st.lists(st.tuples(st.sampled_from([True, True, False]), points, points), max_size=8))
def test_digging_and_filling_never_leave_floor_open_to_rock_or_a_wall_twice(strokes):
    drawn = edits.resized(ROCK, 10, 10)
    for dig, one, other in strokes:
        block = edits.block_between(drawn.layout, one, other)
        drawn = checked((edits.with_room if dig else edits.with_rock)(drawn, block), "The map")
    sides = [
        (x + i / 2, y + j / 2)
        for wall in drawn.layout.walls
        for (x1, y1), (x2, y2) in [(wall.start, wall.end)]
        for i, j in [(x1 != x2, y1 != y2)]
        for step in range(round(dist(wall.start, wall.end)))
        for x, y in [(x1 + i * step, y1 + j * step)]
    ]
    assert len(sides) == len(set(sides))
    rock = {
        (x, y) for x, y in Block(-1, -1, 11, 11).squares() if drawn.layout.ground_at(x, y) == "#"
    }
    for x, y in set(Block(0, 0, 10, 10).squares()) - rock:
        for i, j in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            assert (x + i, y + j) not in rock or (x + 0.5 + i / 2, y + 0.5 + j / 2) in sides


GUESS = Backdrop("p", 30, 20)


def test_a_box_dragged_by_hand_finds_whole_squares():
    # The picture is really 24 × 16, so three of its squares are 3.75 of the guess's.
    assert fit.from_box(GUESS, (8.78, 6.23), (5.01, 2.52), 3, 2 / 3) == Backdrop("p", 24, 16)


def test_a_box_finds_a_grid_that_starts_inside_the_picture():
    found = fit.from_box(GUESS, (5.5, 2.75), (9.25, 6.5), 3, 2 / 3)
    assert (found.width, found.left, found.top) == pytest.approx((24, -0.4, -0.2))


def test_what_is_on_the_picture_stays_with_it_when_the_grid_changes():
    sample = sample_campaign()
    layout = Layout(columns=30, rows=20, walls=(Wall((1, 1), (3, 1)),))
    old = Map(id=sample.maps[0].id, name="M", layout=layout, backdrop=GUESS)
    old = edits.with_ground(replace(old, labels=(MapLabel("A", (4, 5)),)), [(1, 0)], Ground.WATER)
    campaign = fit.refitted(put_map(sample, old), old.id, fit.scaled_by(GUESS, 2))
    new = campaign.maps[0]
    assert (new.layout.walls, new.labels[0].at) == ((Wall((2, 2), (6, 2)),), (8, 10))
    assert [line[:5] for line in new.layout.ground[:3]] == ["..~~.", "..~~.", "....."]
    assert campaign.encounters[0].members[0].places == ((23, 15),)
    with pytest.raises(InputError, match="240 × 160 squares"):
        fit.refitted(campaign, old.id, fit.scaled_by(GUESS, 8))


def test_everyone_in_the_sample_has_a_place_of_their_own_on_open_ground():
    sample = sample_campaign()
    for encounter in sample.encounters:
        grid, found = grid_for(sample, encounter), starts(sample, encounter)
        taken = [at for each in found for at in grid.space(grid.index(each.square), each.span)]
        assert all(each.chosen for each in found)
        assert len(found) == sum(member.count for member in encounter.members)
        assert len(taken) == len(set(taken))
        assert not any(grid.rock[at] for at in taken)
