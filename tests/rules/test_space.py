"""The geometry, by example and against a slow, obvious model."""

from fractions import Fraction
from itertools import pairwise, product
from math import hypot
from random import Random

import pytest

from fragments_desktop.rules.house_rules import Diagonals, HouseRules
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.space.areas import aimed
from fragments_desktop.rules.space.grid import grid_of, shares_squares, span_of
from fragments_desktop.rules.space.moving import BARRED, TAKEN, Mover, Routes, actions_for, pushed
from fragments_desktop.rules.space.sight import room, sight, squares_of
from fragments_desktop.rules.terms import Size
from fragments_desktop.rules.usage import Area, Shape


def grid(*walls, ground=(), diagonals=Diagonals.EQUAL):
    columns, rows = (len(ground[0]), len(ground)) if ground else (12, 12)
    return grid_of(Layout(columns=columns, rows=rows, ground=ground, walls=walls), diagonals)


def seen(on, square):
    return {on.square(at) for at in squares_of(sight(on, on.index(square)))}


def feet_to(mover, *stops):
    start, *rest = [mover.grid.index(stop) for stop in stops]
    return mover.feet_along(mover.path_on([start], rest))


@pytest.mark.parametrize(
    ("diagonals", "feet"),
    list(zip(Diagonals, ([5, 10, 20, 20], [5, 15, 30, 25], [5, 15, 30, 25]), strict=True)),
)
def test_distance_under_each_rule(diagonals, feet):
    on = grid(diagonals=diagonals)
    assert [on.distance(0, 1, on.index(s), 1) for s in ((1, 1), (2, 2), (4, 4), (4, 3))] == feet


def test_sizes():
    assert [span_of(size, HouseRules(), 5) for size in Size] == [1, 1, 1, 1, 2, 3, 4]
    assert span_of(Size.LARGE, HouseRules(), 10) == 1
    assert [shares_squares(size) for size in Size] == [True] * 2 + [False] * 5
    assert [actions_for(feet, 25) for feet in (0, 5, 25, 30)] == [0, 1, 1, 2]


def test_scenario_41_a_waypoint_changes_no_cost():
    mover = Mover(grid(diagonals=Diagonals.ALTERNATING))
    assert feet_to(mover, (0, 0), (4, 4)) == 30
    assert feet_to(mover, (0, 0), (1, 1), (4, 4)) == 30
    assert feet_to(mover, (0, 0), (1, 1), (2, 2), (3, 3), (4, 4)) == 30


def test_scenario_42_a_large_token_finds_no_way_through_a_corridor():
    on = grid(ground=("..###..", ".......", "..###.."))
    assert Routes(Mover(on), [0]).path_to(5)
    large = Mover(on, span=2)
    assert not Routes(large, [0]).path_to(5)
    assert large.walled(large.path_on([0], [5]))


def test_scenario_43_sight_passes_no_corner_joint_or_wall_at_hand():
    corner = grid(Wall((3, 0), (3, 3)), Wall((3, 3), (0, 3)))
    assert seen(corner, (2, 2)) == seen(corner, (0, 0)) == set(product(range(3), repeat=2))
    assert (3, 3) not in seen(grid(Wall((3, 3), (3, 0))), (2, 2))
    gap = grid(Wall((3, 0), (3, 2.45)), Wall((3, 2.55), (3, 12)))
    assert max(column for column, _ in seen(gap, (1, 2))) == 2


def test_a_square_that_a_slanted_wall_halves_is_on_one_side_of_it():
    on = grid(Wall((0, 0), (12, 12)))
    assert seen(on, (4, 4)) == {(c, r) for c, r in product(range(12), repeat=2) if c >= r}
    assert feet_to(Mover(on), (4, 4), (6, 4)) == 10


def test_windows_and_doors():
    def across(**wall):
        on = grid(Wall((1, 0), (1, 12), **wall))
        return on.sees(0, 1), not Mover(on).walled([0, 1]), len(room(on, 0))

    assert across(kind=Barrier.WINDOW) == (True, False, 12)
    assert across(kind=Barrier.DOOR) == across(kind=Barrier.SECRET_DOOR) == (False, False, 12)
    assert across(kind=Barrier.DOOR, open=True) == (True, True, 12)
    on = grid(Wall((1, 0), (1, 1), Barrier.DOOR), Wall((1, 1), (1, 2), Barrier.DOOR, locked=True))
    assert (on.doors_between(0, 1, 1), on.doors_between(1, 2, 1)) == ([0], [])
    assert [wall.open for wall in on.unbarred().layout.walls] == [True, False]
    assert [on.beside(at, 1, on.layout.walls[0]) for at in (0, 1, 2)] == [True, True, False]


def test_ground_crowds_and_flight():
    on = grid(ground=(".:~..",))
    assert (feet_to(Mover(on), (0, 0), (4, 0)), feet_to(Mover(on, flies=True), (0, 0), (4, 0))) == (
        30,
        20,
    )
    crowd = bytearray([0, TAKEN, 0, BARRED, 0])
    assert Routes(Mover(on, crowd=crowd), [0]).stops() == {0: 0, 2: 20}
    assert Routes(Mover(on, crowd=crowd, flies=True), [0]).stops() == {0: 0, 2: 10, 4: 20}


def test_areas():
    def caught(on, shape, feet, aim, remote=False):
        template = aimed(on, Area(shape, feet), on.index((5, 5)), 1, aim, remote=remote)
        return {on.square(at) for at in template.squares}

    assert caught(grid(), Shape.LINE, 20, (11, 5.5)) == {(c, 5) for c in range(6, 10)}
    assert caught(grid(), Shape.CONE, 10, (11, 5.5)) == {(6, 4), (6, 5), (6, 6), (7, 5)}
    assert len(caught(grid(), Shape.BLAST, 10, (8, 8), remote=True)) == 12
    walled = grid(Wall((8, 0), (8, 12)))
    assert caught(walled, Shape.BLAST, 5, (8, 8), remote=True) == {(7, 7), (7, 8)}
    assert caught(walled, Shape.LINE, 20, (11, 5.5)) == {(6, 5), (7, 5)}


def test_a_push_goes_straight_and_stops():
    on = grid(Wall((5, 0), (5, 1)))
    assert pushed(Mover(on), 1, 0, 1, 10) == [1, 2, 3]
    assert pushed(Mover(on), 1, 0, 1, 50) == [1, 2, 3, 4]
    assert pushed(Mover(on), 13, 0, 1, 10) == [13, 26, 39]
    assert pushed(Mover(on), 0, 1, 1, 10) == pushed(Mover(on), 0, 0, 1, 10) == [0]
    crowd = bytearray(on.size)
    crowd[3] = TAKEN
    assert pushed(Mover(on, crowd=crowd), 1, 0, 1, 50) == [1, 2]


# The model.


def crosses(wall, a, b):
    """By solving for where the two lines meet."""
    (px, py), (qx, qy) = ([Fraction(v) for v in end] for end in (wall.start, wall.end))
    (ax, ay), (bx, by) = ([Fraction(2 * v + 1, 2) for v in square] for square in (a, b))
    slant = (bx - ax) * (qy - py) - (by - ay) * (qx - px)
    if not slant:
        return False  # No wall of these runs through a centre.
    along = ((px - ax) * (qy - py) - (py - ay) * (qx - px)) / slant
    on_wall = ((px - ax) * (by - ay) - (py - ay) * (bx - ax)) / slant
    return 0 <= along <= 1 and 0 <= on_wall <= 1


def random_grid(random):
    walls = []
    for _ in range(random.randrange(8)):
        x, y = random.randrange(5), random.randrange(5)
        across, down = random.choice([(0, 1), (1, 0), (0, 2), (2, 0), (2, 1), (1, 2)])
        walls.append(Wall((x, y), (x + across, y + down), random.choice(list(Barrier))))
    ground = tuple("".join(random.choices(".#:~", (12, 1, 2, 1), k=6)) for _ in range(6))
    return grid(*walls, ground=ground, diagonals=random.choice(list(Diagonals)))


def space(square, span):
    return {(square[0] + c, square[1] + r) for c, r in product(range(span), repeat=2)}


SQUARES = list(product(range(6), repeat=2))


@pytest.mark.parametrize("seed", range(12))
def test_distance_clear_shot_and_sight_agree_with_the_model(seed):
    random = Random(seed)
    on = random_grid(random)
    opaque = [wall for wall in on.layout.walls if wall.kind is not Barrier.WINDOW]
    for a in random.sample(SQUARES, 6):
        clear = {b for b in SQUARES if not any(crosses(wall, a, b) for wall in opaque)}
        assert seen(on, a) == clear == {b for b in SQUARES if on.sees(on.index(b), on.index(a))}
    for _ in range(30):
        one, other = random.randint(1, 3), random.randint(1, 3)
        a, b = on.index(random.choice(SQUARES), one), on.index(random.choice(SQUARES), other)
        pairs = product(space(on.square(a), one), space(on.square(b), other))
        least = min(on.distance(on.index(p), 1, on.index(q), 1) for p, q in pairs)
        assert on.distance(a, one, b, other) == least


@pytest.mark.parametrize("seed", range(24))
def test_paths_agree_with_the_model(seed):
    random = Random(seed)
    on, span = random_grid(random), 1 + seed % 2
    ground = on.layout.ground_at
    enemy = random.choice(SQUARES)

    def free(a, b):
        corners = (b, (a[0], b[1]), (b[0], a[1])) if a[0] != b[0] and a[1] != b[1] else (b,)
        rock = any(ground(*corner) == "#" for corner in corners)
        return not rock and not any(crosses(wall, a, b) for wall in on.layout.walls)

    moves = {}
    for a, across, down in product(SQUARES, (-1, 0, 1), (-1, 0, 1)):
        b = (a[0] + across, a[1] + down)
        if a == b or enemy in space(b, span) or not space(b, span) <= set(SQUARES):
            continue
        inside = all(free(p, q) for p, q in product(space(b, span), repeat=2))
        if inside and all(free(p, (p[0] + across, p[1] + down)) for p in space(a, span)):
            slow = any(ground(*p) in ":~" for p in space(b, span) - space(a, span))
            moves[a, b] = (hypot(across, down), 1 + slow)
    start = on.square(on.index(random.choice(SQUARES), span))
    best = {(start, 0): 0}
    for _, ((a, b), (length, times)), odd in product(range(20), moves.items(), (0, 1)):
        if (a, odd) in best:
            second = odd and length > 1 and on.diagonals is Diagonals.ALTERNATING
            step = length if on.diagonals is Diagonals.STRAIGHT else 1 + second
            node = (b, odd ^ (length > 1))
            best[node] = min(best.get(node, 999), best[a, odd] + step * times)
    expected = {b: 5 * round(min(best.get((b, odd), 999) for odd in (0, 1))) for b, _ in best}

    crowd = bytearray(on.size)
    crowd[on.index(enemy)] = BARRED
    mover = Mover(on, span, crowd)
    routes = Routes(mover, [on.index(start)])
    assert {on.square(at): feet for at, feet in routes.feet.items()} == expected
    near = Routes(mover, [on.index(start)], 15).feet
    assert near == {at: feet for at, feet in routes.feet.items() if feet <= 15}
    for at, feet in routes.feet.items():
        path = mover.path_on([on.index(start)], [at])
        assert mover.feet_along(path) == mover.feet_along(routes.path_to(at)) == feet
        assert all((on.square(a), on.square(b)) in moves for a, b in pairwise(path))
