"""Fog, and what the players get of a fight's map."""

from fragments_desktop.campaign.player_map import player_map
from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.scene import Fog
from fragments_desktop.rules.layout import Barrier, Wall
from tests.cases import creature
from tests.engine.maps import ROOMS, duel, move, on_map
from tests.engine.table import (
    do,
    ids,
    log,
    pc,
)


def tokens(fight):
    return {token.seen.name: token.at for token in player_map(fight).tokens}


def their_order(fight):
    return [seen.name for seen in player_view(fight).order]


def test_scenario_44_nothing_under_fog_reaches_the_players():
    fight = on_map(
        (pc("A"), (9, 2)), (creature("B"), (12, 2)), (creature("Spy"), (3, 3)), layout=ROOMS
    )
    assert player_map(fight) is None
    fight = do(do(fight, c.Hide(ids(fight, "Spy"), True)), c.SetFog(fog=Fog.SIGHT, shown=True))
    seen = player_map(fight)
    assert seen.revealed == {(column, row) for column in range(10) for row in range(10)}
    assert (tokens(fight), their_order(fight)) == ({"A": (9, 2)}, ["A"])
    assert [label.text for label in seen.map.labels] == ["Hall"]
    others = [wall for wall in seen.map.layout.walls if wall.kind is not Barrier.WALL]
    assert others == [Wall((10, 2), (10, 3), Barrier.DOOR)]
    assert Wall((10, 6), (10, 7)) in seen.map.layout.walls
    assert "~" not in "".join(seen.map.layout.ground)

    opened = do(fight, c.SetDoor(0, True))
    assert their_order(opened) == ["A", "B"]
    shut = do(opened, c.SetDoor(0, False))
    assert (12, 2) in player_map(shut).revealed
    assert (tokens(shut), their_order(shut)) == ({"A": (9, 2)}, ["A"])


def test_a_wall_is_cut_off_where_the_fog_begins():
    fight = do(duel(layout=ROOMS), c.SetFog(fog=Fog.GM, shown=True))
    assert (tokens(fight), their_order(fight)) == ({}, ["A"])
    fight = do(fight, c.Reveal(((9, 4), (19, 9))))
    assert player_map(fight).map.layout.walls == (Wall((10, 4), (10, 5)),)
    assert tokens(fight) == {"B": (19, 9)}
    fight = do(fight, c.Reveal(((19, 9), (0, 0)), cover=True))
    assert (tokens(fight), log(fight)[-1]) == ({}, "The GM covers 1 square")


def test_the_pcs_see_from_every_square_of_a_path():
    fight = do(
        do(duel((9, 0), layout=ROOMS), c.SetDoor(0, True)), c.SetFog(fog=Fog.SIGHT, shown=True)
    )
    assert (19, 2) not in player_map(fight).revealed
    assert (19, 2) in player_map(move(fight, "A", (9, 5))).revealed


def test_changes_are_held_back_until_released():
    fight = do(duel((9, 2), (12, 2), ROOMS), c.SetFog(fog=Fog.SIGHT, shown=True, held=True))
    before = player_map(fight)
    fight = move(do(fight, c.SetDoor(0, True)), "A", (11, 2))
    assert (player_map(fight), their_order(fight)) == (before, ["A"])
    fight = do(fight, c.SetFog(held=False))
    assert tokens(fight) == {"A": (11, 2), "B": (12, 2)}
