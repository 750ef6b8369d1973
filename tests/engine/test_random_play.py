"""A GM who does anything at all, and one who then edits the file by hand."""

import json
import random
from contextlib import suppress
from datetime import date
from functools import cache
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import corrections
from fragments_desktop.campaign.aftermath import Settlement, end_fight
from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.fights import join_fight, put_fight, refresh_fight
from fragments_desktop.campaign.log_text import condition_texts, line_of, time_left
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.player_map import player_map
from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.common.errors import InputError
from fragments_desktop.engine import commands as c
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.combatant import Stance
from fragments_desktop.engine.events import Event, Fled, Told, Unscarred
from fragments_desktop.engine.scene import Fog
from fragments_desktop.engine.turns import up_next
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.creature import Carried, Suffered
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign
from fragments_desktop.storage.fight_integrity import problems
from tests.cases import DATA
from tests.engine.fighters import BREATH, LAST_GASP, REGROWTH, RIPOSTE, fighter
from tests.engine.maps import ROOMS, campaign_on
from tests.engine.table import campaign_of, row, started

LINES = [
    "4",
    "35",
    "2d6 fire",
    "+9",
    "=1",
    "2 energy",
    "fall 20",
    "init 3",
    "dazed for 1",
    "dazed, -dazed",
]
LINES += ["poisoned 2 until end", "Max HP -20 for 1", "bleeding until start of Ann"]
LINES += ["mark key for 1", "roof in 1", "hazard Rocks: 1d6 damage to all within 20 ft, push 5 ft"]
GEAR = (Carried("bomb", 2), Carried("potion", 2))
CAST = (
    fighter("Ann", f"{RIPOSTE}; Shove: when hit, push 5 ft", role=Role.PC, gear=GEAR),
    fighter("Bo", 'Hint: at Turn end, remind "Duck"; Dread: aura 20 ft, Speed -5', role=Role.NPC),
    fighter("Troll", f"{BREATH}; {LAST_GASP}; {REGROWTH}"),
)


SEEDS, ON_A_MAP = range(16), range(10, 16)


def random_on_map(fight, luck):
    one = luck.choice(fight.battle.units)
    square = (luck.randrange(7, 13), luck.randrange(4))
    return luck.choice(
        [
            c.Move(fight.turn, (square,)),
            c.Put(one.id, square),
            c.SetDoor(luck.randrange(3), luck.random() < 0.5, luck.choice(["", one.id])),
            c.Reveal((square,), luck.random() < 0.5),
            c.SetFog(fog=luck.choice(list(Fog)), shown=True, held=luck.random() < 0.3),
            c.Use(one.id, luck.choice(list(dict(one.form.abilities.items()))), aim=square),
        ]
    )


def random_command(fight, luck):
    if fight.scene and luck.random() < 0.4:
        return random_on_map(fight, luck)
    one, other = luck.choices(fight.battle.units, k=2)
    ability, some = luck.choice(list(dict(one.form.abilities.items()))), (one.id,)
    if fight.offers and luck.random() < 0.7:
        offer = luck.choice(fight.offers)
        return luck.choice([c.Decline(offer), c.Use(offer.unit, offer.ability, some, offer=offer)])
    return luck.choice(
        [
            *[c.NextTurn(), c.Use(one.id, ability, (other.id,))] * 9,
            *[c.RollTable(one.id, for_drop=True)] * 3,
            *[c.Delay(fight.turn or one.id, other.id)] * 3,
            c.Ready(fight.turn or one.id, "when it moves"),
            c.SkillCheck(one.id, luck.choice(list(one.stats.skills)), 15),
            c.Mark(some, "key", luck.random() < 0.5),
            c.SetCountdown("roof", 1),
            c.StopCountdown("roof"),
            c.GiveTurn(one.id),
            c.Tick(one.id, ability, True),
            c.Tally(some, 1, -1),
            c.WaiveTable(one.id),
            c.Leave(some),
            c.BringIn(some),
            c.Reorder(some, luck.randrange(5)),
            c.Hide(some, luck.random() < 0.5),
            c.Rename(one.id, luck.choice(["Ann", "Troll", "Troll 2"])),
            c.ChangeSide(some, luck.choice(list(Side))),
            c.SetStance(some, other.id, luck.choice(list(Stance))),
        ]
    )


def random_step(campaign, luck):
    fight, roller, choice = campaign.fights[-1], random_roller(luck.randrange(999)), luck.random()
    results = [event for event in fight.log[-25:] if corrections.changeable(fight, event)]
    if choice < 0.03 or not fight.combatants:
        fight = join_fight(campaign, fight, luck.choice(campaign.creatures).id, Side.FOES, roller)
    elif choice < 0.06:
        fight = refresh_fight(campaign, fight, roller)
    elif choice < 0.12:
        held = luck.choice([(), (Suffered("dazed"),)])
        changes = {"hp": luck.randint(-35, 45), "level": luck.randint(1, 3), "conditions": held}
        return put_creature(campaign, replace(campaign.creatures[0], **changes))
    elif choice < 0.27 and results:
        change = (luck.choice([None, *Outcome]), luck.choice([None, 0, 3, 40]))
        event = luck.choice(results)
        assert corrections.consequences(fight, event, *change)
        fight = corrections.corrected(fight, event, roller, *change)
    elif choice < 0.45:
        fight = perform(fight, luck.choice(LINES), [luck.choice(fight.combatants).id], roller)
    else:
        fight = play(fight, [random_command(fight, luck)], roller)
    return put_fight(campaign, fight)


def look_at(fight):
    """As the window would."""
    player_view(fight), player_map(fight), up_next(fight.battle), victor(fight.battle)
    for event in fight.log:
        line_of(fight, event)
    for unit in fight.battle.units:
        condition_texts(fight, unit), [time_left(fight, each.until) for each in unit.applied]
    return [fight.unit(offer.unit).form.abilities[offer.ability] for offer in fight.offers]


@cache
def played(seed, steps=120):
    luck, campaign = random.Random(seed), campaign_of(*CAST)
    if seed in ON_A_MAP:
        campaign = campaign_on(ROOMS, *CAST)
    rows = (*map(row, CAST), row(CAST[2], id="late", arrives=2))
    history = [put_fight(campaign, started(campaign, *rows, ambush=Side.FOES, map="map"))]
    while len(history) < steps:
        with suppress(InputError):
            history.append(random_step(history[-1], luck))
    return history


@pytest.mark.parametrize("seed", SEEDS)
def test_whatever_the_gm_does_the_fight_can_be_shown_saved_and_ended(seed):
    for campaign in played(seed):
        [fight] = campaign.fights
        assert not problems(fight)
        assert decode_campaign(encode_campaign(campaign)) == campaign
    look_at(fight)
    assert end_fight(
        campaign, fight, Settlement(keep_conditions=True, recap=date.min, blow_by_blow=True)
    ).notes


def test_those_fights_have_every_kind_of_event_and_command():
    fights = [campaign.fights[0] for seed in SEEDS for campaign in played(seed)]
    events = {type(event) for fight in fights for event in fight.log}
    commands = {type(each) for fight in fights if fight.replay for each in fight.replay.commands}
    assert set(get_args(Event)) - events <= {Told, Unscarred, Fled}  # Only a forecast tells that.
    assert set(get_args(c.Command)) - commands == {c.Join}


def places(value):
    """Each list or object, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def spoilt(data, luck):
    file = json.loads(data)
    fight = file["campaign"]["fights"][-1]
    part = luck.choice([fight, *(fight.get(key) or fight for key in ("replay", "offers", "log"))])
    found = list(places(part))
    holder, key = luck.choice(found)
    old = holder[key]
    alike = [each[k] for each, k in found if type(each[k]) is type(old)]
    odd = {int: [0, -1, 3, 9_999, 10**9 - 1], str: ["", "x", "1", "99", "{", "1d"], list: [[], [7]]}
    holder[key] = json.loads(
        json.dumps(luck.choice(luck.choice([alike, odd.get(type(old), alike)])))
    )
    if luck.random() < 0.15:
        del holder[key]
    return msgspec.json.encode(file)


def assert_refused_or_harmless(data, luck):
    try:
        campaign = decode_campaign(spoilt(data, luck))
    except InputError:
        return
    for _ in range(6):
        look_at(campaign.fights[-1])
        with suppress(InputError):
            campaign = random_step(campaign, luck)
    fight = campaign.fights[-1]
    for event in fight.log[-6:]:
        if corrections.changeable(fight, event):
            with suppress(InputError):
                changed = corrections.corrected(fight, event, random_roller(1), None, 2)
                assert not problems(changed)
    assert not problems(fight)
    with suppress(InputError):
        end_fight(campaign, fight, Settlement(recap=date.min))


@pytest.mark.parametrize("seed", range(4))
def test_nonsense_in_a_stored_fight_is_refused_or_harmless(seed):
    luck = random.Random(seed)
    for campaign in played(seed)[5::3]:
        assert_refused_or_harmless(encode_campaign(campaign), luck)


def test_nonsense_in_a_fight_of_format_1_is_refused_or_harmless():
    luck, data = random.Random(1), (DATA / "release-1-fights" / "den.fragments").read_bytes()
    for _ in range(60):
        assert_refused_or_harmless(data, luck)
