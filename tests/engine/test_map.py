"""A fight on a map, as the tracker plays it."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import prospects
from fragments_desktop.campaign.corrections import corrected, last_result
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import join_fight, put_fight
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.map import Backdrop
from fragments_desktop.campaign.maps import remove_maps
from fragments_desktop.campaign.muster import combatant_of
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.player_map import player_map
from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine import abilities, movement
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.events import Breach
from fragments_desktop.engine.scene import Fog
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.forecast.lineup import fight_lineup
from fragments_desktop.rules.abilities import (
    OTHER,
    Ability,
    Affect,
    AllyInReach,
    Among,
    Harm,
    Push,
    Targets,
    Trigger,
    When,
    Who,
    strike,
)
from fragments_desktop.rules.attacks import DamagePart
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.house_rules import Diagonals
from fragments_desktop.rules.layout import Layout
from fragments_desktop.rules.terms import DamageType, Side, Size
from fragments_desktop.rules.usage import Area, Shape
from fragments_desktop.storage.fight_integrity import problems
from tests.cases import attacks, creature, effects
from tests.engine.maps import OPEN, ROOMS, SWORD, campaign_on, duel, move, on_map
from tests.engine.table import (
    campaign_of,
    dice,
    do,
    hp,
    id_of,
    ids,
    in_order,
    last_line,
    log,
    pc,
    row,
    started,
    turns,
    unit,
    use,
    use_of,
    who,
    with_rules,
)

FIRE = Harm((DamagePart("3", DamageType.FIRE),))
PARTING = Ability(
    name="Parting Blow",
    kind=When.REACTION,
    trigger=Trigger.ENEMY_LEAVES,
    targets=OTHER,
    steps=(strike(attacks(SWORD)[0]),),
)


def put(fight, name, square):
    return do(fight, c.Put(id_of(fight, name), square))


def spent(fight):
    return who(fight, "A").actions_used


def test_a_move_spends_actions_by_speed():
    fight = move(duel(), "A", (6, 0))
    assert (who(fight, "A").place, spent(fight)) == ((6, 0), 2)
    assert str(last_line(fight)) == "A moves 30 ft\n2 Actions"
    assert fight.log[-1].breaches == ()
    assert move(fight, "A", (6, 0)) is fight


def test_steps_add_up_to_one_move_until_it_does_something_else():
    fight = with_rules(duel(), diagonals=Diagonals.ALTERNATING)
    for step in (1, 2, 3):
        fight = move(fight, "A", (step, step))
    assert ([event.feet for event in fight.log[-3:]], spent(fight)) == ([5, 10, 5], 1)
    left = movement.within_actions(fight.battle, unit(fight, "A"))
    assert [left.get(3 * 20 + column) for column in (4, 5, 9, 10)] == [0, 1, 1, None]
    fight = move(use(fight, "A", "Focus"), "A", (4, 3))
    assert (spent(fight), fight.log[-1].breaches) == (3, (Breach.ACTIONS,))


def test_one_that_is_prone_stands_up_first():
    fight = duel()
    fight = do(fight, c.Apply(ids(fight, "A"), "prone"))
    assert set(movement.within_actions(fight.battle, unit(fight, "A")).values()) == {2}
    fight = move(fight, "A", (2, 0))
    assert (spent(fight), who(fight, "A").applied) == (2, ())


def test_what_breaks_a_rule_is_flagged_and_done():
    def breaches(fight, name, square):
        fight = move(fight, name, square)
        assert who(fight, name).place == square
        return set(fight.log[-1].breaches)

    fight = duel((9, 0), (8, 0), ROOMS)
    assert breaches(fight, "A", (10, 0)) == {Breach.WALL}
    assert breaches(fight, "A", (8, 0)) == {Breach.CROWDED}
    assert breaches(fight, "B", (7, 0)) == {Breach.OUT_OF_TURN}
    assert breaches(do(fight, c.Apply(ids(fight, "A"), "held")), "A", (9, 1)) == {Breach.HELD}
    passage = duel((0, 0), (1, 0), Layout(columns=3, rows=1))
    assert breaches(passage, "A", (2, 0)) == {Breach.ENEMY}
    assert not breaches(do(passage, c.SetHp(ids(passage, "B"), 0)), "A", (2, 0))


def test_scenario_42_the_gm_can_put_a_large_token_in_a_corridor():
    corridor = Layout(columns=7, rows=3, ground=("..###..", ".......", "..###.."))
    fight = on_map((pc("A", size=Size.LARGE), (0, 0)), (creature("B"), (6, 2)), layout=corridor)
    assert 3 not in movement.within_actions(fight.battle, unit(fight, "A"))
    fight = put(fight, "A", (3, 0))
    assert (who(fight, "A").place, spent(fight)) == ((3, 0), 0)


def test_leaving_reach_offers_a_blow_that_lands_after_the_move():
    fight = on_map((pc("A"), (0, 0)), (creature("B", abilities=(PARTING,)), (3, 1)))
    assert not move(fight, "A", (2, 0), (4, 0)).offers
    assert not put(put(fight, "A", (3, 0)), "A", (9, 0)).offers
    fight = move(move(fight, "A", (3, 0), (7, 0)), "A", (8, 0))
    [offer] = fight.offers
    blow = replace(use_of(fight, "B", "Parting Blow", "A", to_hit="15"), offer=offer)
    assert prospects.warnings(fight, blow) == []
    assert hp(do(fight, blow), "A") < hp(fight, "A")


def test_doors():
    fight = duel((9, 2), (12, 2), ROOMS)
    assert prospects.measured(fight, use_of(fight, "A", "Sword"), id_of(fight, "B")).clear is False
    forced = do(fight, c.SetDoor(0, True, id_of(fight, "A")))
    assert (spent(forced), forced.log[-1].breaches) == (1, (Breach.LOCKED,))
    free = do(fight, c.SetDoor(0, True))
    assert (spent(free), log(free)[-1], free.map.layout.walls[0].open) == (0, "A door opens", True)
    assert move(free, "A", (11, 2)).log[-1].breaches == ()
    assert movement.door_breaches(fight.battle, unit(fight, "A"), 1) == (Breach.FAR,)
    with pytest.raises(InputError, match="no door"):
        do(fight, c.SetDoor(2, True))


def test_an_aura_follows_moves_and_doors():
    dread = Ability(
        name="Dread",
        kind=When.WHILE,
        targets=Targets(Who.ALL, Among.ENEMIES, 15),
        steps=(Affect(effects("Attack -3")[0]),),
    )
    fight = on_map((pc("A"), (5, 2)), (creature("B", abilities=(dread,)), (11, 2)), layout=ROOMS)

    def feels(fight):
        return bool(unit(fight, "A").form.boons)

    near = move(fight, "A", (8, 2))
    opened = do(near, c.SetDoor(0, True))
    assert [feels(each) for each in (fight, near, opened)] == [False, False, True]
    assert not feels(put(opened, "B", (12, 2)))


def test_an_ally_in_reach_is_one_that_really_is():
    pack = Ability(
        name="Pack",
        kind=When.WHILE,
        only_if=(AllyInReach(),),
        targets=Targets(Who.SELF),
        steps=(Affect(effects("Advantage Attack")[0]),),
    )
    wolf = creature("B", fights=SWORD, abilities=(pack,))
    fight = on_map((wolf, (0, 0)), (pc("A"), (1, 0)), (creature("C"), (3, 0)))

    def advantage(fight):
        return prospects.check_of(fight, use_of(fight, "B", "Sword"), id_of(fight, "A")).advantage

    assert (advantage(fight), advantage(put(fight, "C", (2, 1)))) == (0, 1)


def test_a_burst_needs_no_offer_and_catches_allies_too():
    burst = Ability(
        name="Burst",
        kind=When.AUTOMATIC,
        trigger=Trigger.INCAPACITATED,
        targets=Targets(Who.ALL, feet=10),
        steps=(FIRE,),
    )
    fight = on_map(
        (pc("A"), (7, 0)),
        (creature("B", abilities=(burst,)), (9, 0)),
        (creature("Ally"), (9, 1)),
        (creature("Walled"), (10, 0)),
        (pc("Far"), (6, 0)),
        layout=ROOMS,
    )
    after = do(fight, c.SetHp(ids(fight, "B"), 0))
    lost = [hp(fight, name) - hp(after, name) for name in ("A", "Ally", "Walled", "Far")]
    assert (lost, after.offers) == ([3, 3, 0, 0], ())


def test_a_push_moves_its_target_and_a_correction_takes_it_back():
    shove = Ability(name="Shove", steps=(strike(attacks(SWORD)[0]), Push(15)))
    fight = on_map((pc("A", abilities=(shove,)), (6, 0)), (creature("B"), (7, 0)), layout=ROOMS)
    fight = use(fight, "A", "Shove", "B", to_hit="15")
    assert who(fight, "B").place == (9, 0)
    assert str(last_line(fight)) == "B is pushed 10 ft away from A\nStopped short of 15 ft"
    fight = move(fight, "A", (6, 3))
    fight = corrected(fight, last_result(fight), dice(), Outcome.FAILURE, None)
    assert [who(fight, name).place for name in "AB"] == [(6, 3), (7, 0)]


def test_the_range_penalty_comes_from_the_map_for_both_kinds_of_luck():
    fight = on_map((pc("A", fights="Bow: ranged 20 ft 1"), (0, 0)), (creature("B"), (13, 0)))
    shot, target = use_of(fight, "A", "Bow", "B"), id_of(fight, "B")
    seen = prospects.measured(fight, shot, target)
    assert (seen.feet, seen.too_far, seen.clear) == (65, False, True)
    assert seen.penalty < 0
    assert do(fight, shot, 10).log[-1].roll.reasons == (("Range 65 ft", seen.penalty),)
    assert use(fight, "A", "Bow", "B", to_hit="10", distance=20).log[-1].roll.reasons == ()

    battle = thawed(fight.state, fight.library, fight.rules, Stream(1), logged=False)
    battle.mark()
    archer, hits = battle.get(shot.unit), 0
    for _ in range(4000):
        battle.reset()
        abilities.use(battle, archer, archer.form.abilities[shot.ability], [battle.get(target)])
        hits += battle.get(target).hp < hp(fight, "B")
    chance = float(prospects.chance_of(fight, shot, target).success)
    assert hits / 4000 == pytest.approx(chance, abs=0.025)


def test_warnings_of_reach_and_a_clear_shot():
    fight = duel((8, 0), (11, 0), ROOMS)
    assert prospects.warnings(fight, use_of(fight, "A", "Sword", "B")) == [
        "At 15 ft, B is beyond its Reach of 5 ft.",
        "There is no clear shot at B.",
    ]


def test_an_area_is_aimed_at_a_point():
    cone = Ability(name="Cone", targets=Targets(Who.AREA, area=Area(Shape.CONE, 15)), steps=(FIRE,))
    ball = replace(cone, name="Ball", targets=Targets(Who.AREA, feet=30, area=Area(Shape.BLAST, 5)))
    fight = on_map(
        (pc("A", abilities=(cone, ball)), (5, 5)),
        (creature("B", size=Size.LARGE), (8, 5)),
        (pc("C"), (6, 5)),
        (creature("D"), (3, 5)),
    )
    east = replace(use_of(fight, "A", "Cone"), aim=(9.0, 5.5))
    assert prospects.caught_by(fight, east) == ids(fight, "B", "C")
    assert [hp(fight, name) - hp(do(fight, east), name) for name in "ABCD"] == [0, 3, 3, 0]
    with pytest.raises(InputError, match="Choose a target"):
        use(fight, "A", "Cone")
    blast = replace(use_of(fight, "A", "Ball"), aim=(6.0, 6.0))
    assert prospects.caught_by(fight, blast) == ids(fight, "A", "C")
    wide = replace(blast, aim=(15.5, 5.5))
    assert prospects.warnings(fight, wide) == [
        "It catches nobody.",
        "At 50 ft, that point is beyond its range of 30 ft.",
    ]
    assert spent(do(fight, wide)) == 1


def test_joiners_and_reinforcements_are_placed():
    a, b, late = pc("A"), creature("B"), creature("Late")
    campaign = campaign_on(OPEN, a, b, late)
    rows = row(a, places=((0, 0),)), row(b, places=((15, 5),))
    fight = started(campaign, *rows, row(late, places=((3, 3),), arrives=2), map="map")
    fight = turns(move(in_order(fight, "A", "B", "Late"), "A", (3, 3)), 2)
    assert fight.round == 2
    assert who(fight, "Late").place in {(3, 2), (2, 3), (4, 3), (3, 4)}
    more = play(fight, [c.Join((combatant_of(b, Side.FOES),) * 3, (9, 9))], random_roller(1))
    places = {each.place for each in more.combatants} - {each.place for each in fight.combatants}
    assert len(places) == 3
    assert (9, 9) in places
    friend = join_fight(campaign, fight, "B", Side.PARTY, random_roller(1))
    assert friend.battle.board.grid.distance(unit(friend, "B 2").at, 1, 63, 1) == 5


def test_the_forecast_follows_places_but_not_fog():
    fight = duel()
    assert fight_lineup(fight) != fight_lineup(put(fight, "B", (4, 4)))
    foggy = do(fight, c.SetFog(fog=Fog.GM))
    assert fight_lineup(fight).state().scene == fight_lineup(foggy).state().scene


def test_a_fight_keeps_its_map_and_picture_when_the_original_goes():
    picture, campaign = Picture.of(b"picture"), campaign_on(ROOMS, pc("A"))
    pictured = replace(campaign.maps[0], backdrop=Backdrop(picture.id, 20, 10))
    campaign = replace(campaign, maps=(pictured,), pictures=(picture,))
    campaign = remove_maps(put_fight(campaign, started(campaign, map="map")), ["map"])
    assert replace(campaign.fights[0].map, id="map", name="Lair") == pictured
    assert campaign.shown_pictures() == (picture,)


def test_a_fight_with_no_map_says_so():
    with pytest.raises(InputError, match="no map"):
        move(started(campaign_of(pc("A"))), "A", (1, 1))


def test_a_damaged_scene_is_named():
    fight = duel()
    lost = (replace(fight.combatants[0], place=(20, 0)), fight.combatants[1])
    scene = replace(fight.scene, revealed="f" * 51)
    assert problems(replace(fight, combatants=lost, scene=scene)) == [
        "In the fight “Test”, A has no place on the map.",
        "In the fight “Test”, the fog has more squares than the map.",
    ]


@pytest.mark.parametrize("seed", range(6))
def test_random_play_stays_sound_and_secret(seed):
    random, roller = Random(seed), random_roller(seed)
    shove = Ability(name="Shove", steps=(strike(attacks(SWORD)[0]), Push(15)))
    made = [
        pc("A", abilities=(shove,)),
        pc("T", abilities=(shove,), size=Size.TINY),
        creature("B", abilities=(shove, PARTING), size=Size.HUGE),
        creature("C", abilities=(shove,), has="Flying"),
    ]
    fight = turns(started(campaign_on(ROOMS, *made), map="map"), 1)
    fight = with_rules(fight, diagonals=list(Diagonals)[seed % 3])

    def square():
        return random.randrange(22), random.randrange(12)

    def maybe():
        return random.choice([None, True, True, False])

    for _ in range(60):
        one, other = random.sample("ATBC", 2)
        command = random.choice(
            [
                c.Move(fight.turn, (square(), square())),
                c.Put(id_of(fight, one), square()),
                c.SetDoor(random.choice([0, 1, 5]), bool(maybe()), random.choice(["", fight.turn])),
                c.Reveal(tuple(square() for _ in range(30)), not maybe()),
                c.SetFog(fog=random.choice(list(Fog)), shown=maybe(), held=maybe()),
                use_of(fight, one, "Shove", other),
                c.NextTurn(),
            ]
        )
        fight = play(fight, [command], roller)
        assert problems(fight) == []
        assert msgspec.json.decode(msgspec.json.encode(fight), type=Fight) == fight
        if seen := player_map(fight):
            for token in seen.tokens:
                (x, y), span = token.at, range(token.span)
                assert {(x + dx, y + dy) for dx in span for dy in span} & seen.revealed
                assert token.seen in player_view(fight).order
    assert all(line_of(fight, event).text for event in fight.log)
