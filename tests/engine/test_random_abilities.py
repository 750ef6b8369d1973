"""Random abilities thrown together: the tracker and the forecast agree, event for event."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.play import play
from fragments_desktop.engine.commands import Decline, NextTurn
from fragments_desktop.engine.events import Breach, Result
from fragments_desktop.engine.stream import Stream
from fragments_desktop.engine.table_dice import TableDice
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.forecast.lineup import fight_lineup
from fragments_desktop.forecast.map_tactics import tactics_for
from fragments_desktop.forecast.simulation import Bout
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.layout import Barrier, Layout, Wall
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign
from tests.cases import creature
from tests.engine.table import campaign_of, row, started
from tests.rules import ability_strategies

ROUNDS = 5
WALLS = (Wall((5, 0), (5, 2)), Wall((5, 2), (5, 3), Barrier.DOOR), Wall((5, 3), (5, 5)))
ROOMS = Layout(columns=10, rows=7, ground=("..::......",) * 7, walls=WALLS)
PLACES = ((0, 0), (3, 2), (7, 2), (9, 0))
SOME = st.lists(
    ability_strategies.abilities(["climb"], ["poisoned", "dazed", "cursed"]), min_size=1, max_size=4
).map(tuple)


@st.composite
def campaigns(draw):
    """With a fight of two against two, of whom the last may be late."""
    gear = (Carried("bomb"), Carried("potion"))
    common = {"level": 2, "fights": "Jab: melee 1d4 plus 1 Fire", "gear": gear, "spells": ("mend",)}
    roles = zip("ABCD", (Role.PC, Role.PC, Role.MONSTER, Role.MONSTER), strict=True)
    made = [creature(name, role=role, abilities=draw(SOME), **common) for name, role in roles]
    cursed = Condition(id="cursed", name="Cursed", abilities=draw(SOME)[:1])
    campaign = put_entry(campaign_of(*made), cursed)
    rows = (*map(row, made[:3]), row(made[3], arrives=draw(st.integers(1, 2))))
    rows = [replace(each, places=(at,)) for each, at in zip(rows, PLACES, strict=True)]
    campaign = replace(campaign, maps=(Map(id="rooms", name="Rooms", layout=ROOMS),))
    ground = draw(st.sampled_from(["", "rooms"]))
    ambush = draw(st.sampled_from([None, Side.PARTY, Side.FOES]))
    return put_fight(campaign, started(campaign, *rows, ambush=ambush, map=ground))


def play_out(bout):
    while bout.play_on():
        pass


def forecast_play(fight, seed, logged=True):
    """The battle afterwards, and each command that it implies with what was then on offer."""
    dice, stream = TableDice(random_roller(seed)), Stream(seed)
    battle = thawed(fight.state, fight.library, fight.rules, dice, logged=logged)
    tactics, commands, halted = tactics_for(battle, stream, Targets.RANDOM), [], []

    def note(command=None):
        # The tracker's marker would go on from a side that fell as a Turn passed.
        if battle.decided and logged and commands and commands[-1][0] == NextTurn():
            halted.append(len(battle.log))
        if command and not halted:
            commands.append((command, tuple(battle.offers)))

    tactics.onlooker = note
    play_out(Bout(battle, tactics, stream, ROUNDS))
    note()
    return battle, commands, halted[0] if halted else None


def how_it_stands(battle):
    """A forecast never rolls on the Incapacitation table."""
    units = [(replace(u.frozen(), table_due=False), u.form, u.up) for u in battle.units]
    return battle.round, battle.acting, list(battle.offers), dict(battle.left), units


def plain(events):
    return [
        replace(e, id="", key="") if isinstance(e, Result) else replace(e, id="") for e in events
    ]


@settings(max_examples=40)
@given(campaigns(), st.integers(0, 99))
def test_the_tracker_and_the_forecast_agree_and_each_step_is_saved_whole(campaign, seed):
    [fight] = campaign.fights
    battle, commands, cut = forecast_play(fight, seed)
    unlogged, _, _ = forecast_play(fight, seed, logged=False)
    assert unlogged.frozen().combatants == battle.frozen().combatants

    roller, start, history = random_roller(seed), len(fight.log), []
    for command, offers in commands:
        history.append((fight, json.encode(fight)))
        while len(fight.offers) > len(offers):
            fight = play(fight, [Decline(fight.offers[0])])
        fight = play(fight, [command], roller)
        assert json.decode(json.encode(fight), type=type(fight)) == fight
    assert plain(fight.log[start:][:cut]) == plain(battle.log[:cut])
    # A forecast's creatures may stand over the fallen, and break no other rule.
    assert {b for event in fight.log for b in getattr(event, "breaches", ())} <= {Breach.CROWDED}
    assert all(line_of(fight, event).text for event in fight.log)
    campaign = put_fight(campaign, fight)
    assert decode_campaign(encode_campaign(campaign)) == campaign
    # Undo goes back to these, which no later command may have touched.
    assert all(json.encode(earlier) == saved for earlier, saved in history)


@settings(max_examples=20)
@given(campaigns(), st.sampled_from(Targets))
def test_every_forecast_fight_ends_and_a_reset_battle_is_as_it_began(campaign, targets):
    [fight] = campaign.fights
    stream = Stream(1)
    battle = thawed(fight_lineup(fight).state(), fight.library, fight.rules, stream, logged=False)
    battle.mark()
    before = how_it_stands(battle)
    play_out(Bout(battle, tactics_for(battle, stream, targets), stream, 30))
    assert battle.round <= 31
    battle.reset()
    assert how_it_stands(battle) == before
