"""A forecast from the tokens. Speed is 25, everyone has two Actions, and every attack hits."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.map import Map
from fragments_desktop.engine.commands import Move, SetDoor, Use
from fragments_desktop.engine.stream import Stream
from fragments_desktop.forecast.lineup import encounter_lineup, on_open_ground
from fragments_desktop.forecast.simulation import Simulation
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.terms import Side, Size
from tests.cases import creature
from tests.engine.table import campaign_of, pc, row
from tests.forecast.lineups import FIRST, SURE, able, certain, encounter_of, foe, played

OPEN = Layout(columns=30, rows=9)
KNIGHT = pc("Knight", has=f"{FIRST}; Max HP +485", fights="Sword: melee 5")
RAT = creature("Rat", has=SURE, fights="Bite: melee 1")


def split(gap=None, **door):
    """With a wall down column 10, which has that in row 4."""
    middle = (Wall((10, 4), (10, 5), gap, **door),) if gap else ()
    return replace(OPEN, walls=(Wall((10, 0), (10, 4)), Wall((10, 5), (10, 9)), *middle))


def on(layout, *placed):
    """Of creatures, each with the squares of all of its kind."""
    campaign = campaign_of(*(made for made, *_ in placed))
    rules = replace(campaign.rules, critical_multiplier=1)
    campaign = replace(campaign, rules=rules, maps=(Map(id="map", name="Map", layout=layout),))
    rows = (row(made, count=len(places), places=tuple(places)) for made, *places in placed)
    return encounter_lineup(campaign, encounter_of(*rows, map="map"), current_hp=True)


def deeds(lineup, kind):
    simulation, seen = Simulation(lineup, Targets.RANDOM, Stream()), []
    simulation.tactics.onlooker = seen.append
    list(simulation.steps(1))
    return [each for each in seen if isinstance(each, kind)]


@pytest.mark.parametrize(("column", "rounds"), [(1, 1), (6, 2), (11, 2), (12, 3), (29, 4)])
def test_getting_there_takes_actions(column, rounds):
    assert played(on(OPEN, (KNIGHT, (0, 4)), (foe(20), (column, 4))), 3).mean_rounds == rounds


def test_difficult_ground_slows_all_but_fliers():
    marsh = replace(OPEN, ground=(":" * 30,) * 9)
    flier = pc("Knight", has=f"{FIRST}; Flying", fights="Sword: melee 5")
    rounds = [
        played(on(marsh, (p, (0, 4)), (foe(10), (11, 4))), 3).mean_rounds for p in (KNIGHT, flier)
    ]
    assert rounds == [3, 2]


def test_foes_queue_at_a_doorway():
    held = replace(KNIGHT, effects=(*KNIGHT.effects, *creature(has="Speed -100").effects))
    rats = (RAT, *((column, 4) for column in range(10, 16)))
    corridor = replace(
        OPEN, ground=tuple("." * 10 + ("." if r == 4 else "#") * 20 for r in range(9))
    )
    in_a_row, all_round = (played(on(g, (held, (9, 4)), rats), 20) for g in (corridor, OPEN))
    assert in_a_row.win.value == all_round.win.value == 1
    assert in_a_row.hp_lost < all_round.hp_lost / 3


def test_a_door_costs_an_action_and_a_locked_or_secret_one_stays_shut():
    def fight(layout):
        return on(layout, (KNIGHT, (4, 4)), (foe(5), (10, 4)))

    assert played(fight(split()), 3).mean_rounds == 1
    assert played(fight(split(Barrier.DOOR)), 3).mean_rounds == 2
    assert len(deeds(fight(split(Barrier.DOOR)), SetDoor)) == 1
    for shut in (split(Barrier.DOOR, locked=True), split(Barrier.SECRET_DOOR)):
        assert played(fight(shut), 3).stalemate.value == 1


def test_an_archer_shoots_through_a_window_and_walks_round_a_wall():
    archer = pc("Archer", has=FIRST, fights="Bow: ranged 60 ft 5")
    assert not deeds(on(split(Barrier.WINDOW), (archer, (2, 4)), (foe(10), (12, 4))), Move)
    behind = on(split(), (archer, (8, 0)), (foe(10), (12, 0)))
    assert deeds(behind, Move)
    assert played(behind, 3).win.value == 1


def test_range_penalties_count():
    archer = pc("Archer", has="Initiative +100; Speed -100", fights="Sling: ranged 20 ft 5")
    near, far = (played(on(OPEN, (archer, (0, 4)), (foe(50), (at, 4))), 300) for at in (4, 12))
    assert far.mean_rounds > near.mean_rounds * 1.15


def test_a_faster_archer_steps_back_and_does_no_worse_for_it():
    def fight(speed):
        archer = pc(
            "Archer", has=f"{FIRST}; Max HP +85; Speed {speed:+}", fights="Bow: ranged 99 ft 5"
        )
        ogre = creature("Ogre", has=f"{SURE}; Max HP +25", fights="Club: melee 9")
        return on(OPEN, (archer, (24, 4)), (ogre, (25, 4)))

    assert played(fight(+10), 3).hp_lost < played(fight(-100), 3).hp_lost
    assert not deeds(fight(0), Move)  # The ogre would only follow, and each would lose as much.
    assert played(fight(+10), 3).win.value == 1  # The map's edge ends the chase.


def test_an_area_is_laid_to_spare_friends():
    mage = able(pc("Mage", has=FIRST), "Hail: 20 Cold to all in a 10 ft blast within 60 ft")
    friend = pc("Friend", has="Initiative -100")
    lineup = on(OPEN, (mage, (2, 4)), (friend, (9, 4)), (foe(15), (10, 4), (10, 5), (11, 4)))
    [use] = deeds(lineup, Use)
    assert (len(use.targets), played(lineup, 3).hp_lost) == (3, 0)


def test_a_healer_walks_to_the_fallen():
    healer = able(pc("Healer", has=FIRST), "Mend: heal 9")
    down = pc("Down", hp=0, has=SURE, fights="Zap: spell 20")
    assert (
        played(on(OPEN, (healer, (0, 0)), (down, (5, 0)), (foe(40), (20, 8))), 3).mean_rounds == 1
    )


def test_a_large_creature_does_not_fit_through_a_narrow_gap():
    ogre = replace(RAT, size=Size.LARGE)
    rooted = pc("Hermit", has="Speed -100")
    wins = [
        played(on(split(), (rooted, (0, 4)), (c, (15, 4))), 3).defeat.value for c in (RAT, ogre)
    ]
    assert wins == [1, 0]


def test_it_says_where_the_pcs_fall():
    rooted = pc("Hermit", has="Speed -100")
    assert played(on(OPEN, (rooted, (3, 2)), (RAT, (15, 4))), 3).drops == (((3, 2), 1),)


@pytest.mark.parametrize(("count", "size"), [(1, Size.MEDIUM), (200, Size.MEDIUM), (30, Size.HUGE)])
@pytest.mark.parametrize("apart", [5, 60, 600])
def test_open_ground_has_room_for_all_at_that_distance(count, size, apart):
    beast = replace(RAT, size=size)
    lineup = on_open_ground(
        certain(KNIGHT, beast, rows=(row(KNIGHT), row(beast, count=count))), apart
    )
    battle = Simulation(lineup, Targets.RANDOM, Stream()).battle
    grid, [knight] = battle.board.grid, battle.standing[Side.PARTY]
    squares = [square for unit in battle.units for square in grid.space(unit.at, unit.span)]
    assert len(squares) == len(set(squares))
    assert min(grid.distance(knight.at, 1, u.at, u.span) for u in knight.foes) == apart
