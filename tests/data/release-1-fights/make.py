"""Wrote this folder. It runs on the code of release 68cff12, and not on today's.

From a checkout of that commit: `PYTHONPATH=. python make.py FOLDER [NUMBER OF RANDOM FIGHTS]`.
`played.json` has how that release saw each fight as saved, and after each of some further steps.
"""

import json
import random
import sys
from pathlib import Path

from fragments_desktop.combat import actions, incapacitation, roster, strikes, turns
from fragments_desktop.combat.conditions import held_by, lasting_text
from fragments_desktop.combat.player_view import is_concealed
from fragments_desktop.combat.quick_entry import perform
from fragments_desktop.rules.errors import InputError
from fragments_desktop.storage.sharing.parcel import pack
from msgspec.structs import replace
from tests.combat.table import campaign_of, pc, row, started

from fragments_desktop.campaign.creatures import put_creature, put_creatures
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fights import join_fight, put_fight
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.rules.creature import Carried, Override, Suffered
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.storage.backups import Reason, shelf_for
from fragments_desktop.storage.campaign_file import encode_campaign
from fragments_desktop.storage.json_records import encode_record
from fragments_desktop.storage.recovery import Context, Recovery
from tests.cases import creature
from tests.saving import save_campaign

STATES = ["Envenomed 2", "Bleeding", "Dazed", "Hidden", "Stealth +2", "Physical Defense +2"]
LASTING = ["", " for 1", " for 3", " until start", " until end", " until end of turn"]
LASTING += [" until start of Ann", " until end of Bo"]
LINES = ["4", "9 fire", "2d6", "20", "+5", "+2d4", "=1", "=0", "2 energy", "fall 20", "init 12"]


def roller_for(seed):
    """Each size of die has its own stream, so the order of unlike dice does not matter."""
    streams = {}
    return lambda n: int(streams.setdefault(n, random.Random(f"{seed} {n}")).random() * n) + 1


def cast():
    ann = pc(
        "Ann",
        level=3,
        has="Sneak +1; Resist Fire 2",
        fights="Sword: melee 1d8 plus 1d4 Fire; Sword: thrown 10 ft 1d4; Dart: spell 1d6, 2 Energy",
        gear=(Carried("bomb", 2), Carried("potion", 2)),
        overrides=(Override("Sword attack", 11, "Blessed"), Override("Sneak", 9)),
    )
    bo = pc("Bo", level=2, fights="Axe: melee 1d10", hp=12, energy=3, gear=(Carried("bomb"),))
    npc = {"role": Role.NPC, "level": 2, "fights": "Staff: melee 1d6"}
    campaign = put_creatures(
        campaign_of(),
        [
            ann,
            replace(bo, conditions=(Suffered("dazed"),)),
            creature("Maud", hp=3, **npc),
            creature("Ghost", hp=-30, **npc),
            creature("Rook", **npc),
            creature("Wolf", level=2, fights="Bite: melee 1d6, Poisoned 2 for 2 Rounds"),
        ],
    )
    campaign = put_entry(campaign, Condition(id="hidden", name="Hidden"))
    for key, name in (("sneak", "Stealth"), ("poisoned", "Envenomed")):
        campaign = put_entry(campaign, replace(campaign.library.by_id[key], name=name))
    ann, bo, maud, ghost, rook, wolf = campaign.creatures
    members = (
        row(ann),
        row(bo),
        row(maud, side=Side.PARTY, hp_change=1),
        row(ghost, side=Side.FOES, level_change=1),
        row(rook, side=Side.FOES),
        row(wolf, count=2, hp_change=-5),
        row(wolf, id="late", arrives=3, level_change=1),
    )
    return replace(campaign, encounters=(Encounter(id="den", name="Den", members=members),))


def step(campaign, fight, seed, kind, name="", *more):
    roller = roller_for(seed)
    named = {each.name: each.id for each in fight.combatants}
    key = named.get(name)
    match kind:
        case "next":
            return turns.next_turn(fight)
        case "turn":
            return turns.give_turn(fight, key)
        case "type":
            return perform(fight, more[0], [key], roller)
        case "attack":
            targets = tuple(named[each] for each in more[1:])
            return strikes.resolve(fight, strikes.Strike(key, more[0], targets), roller)
        case "potion":
            return actions.use(fight, key, "potion", [], roller)
        case "table":
            return incapacitation.roll_table(fight, key, roller, more[0])
        case "leave":
            return roster.leave(fight, [key])
        case "hide":
            return roster.set_hidden(fight, key, more[0])
        case "move":
            return roster.move(fight, [key], more[0])
    return join_fight(campaign, fight, "Wolf", Side.FOES, roller)


def random_step(fight, luck):
    """Never a condition that its target has, as those now run side by side."""
    one, *others = luck.sample(fight.combatants, 3)
    state = luck.choice(STATES)
    has = any(held.condition.name.startswith(state[:5]) for held in held_by(fight, one))
    clean = [each.name for each in others if not each.creature.conditions]
    attacks = len(fight.statistics(one).attacks)
    return luck.choice(
        [
            *[["next"]] * 7,
            *[["type", one.name, luck.choice(LINES)]] * 2,
            *[["type", one.name, "-" * has + state + luck.choice(LASTING) * (not has)]] * 4,
            *[["attack", one.name, luck.randrange(attacks), *clean]] * 3,
            ["potion", one.name],
            ["table", one.name, luck.randint(1, 6)],
            ["move", one.name, luck.randrange(6)],
            ["hide", one.name, not one.hidden],
            luck.choice([["turn", one.name], ["join"], ["leave", one.name] * (len(clean) == 2)]),
        ]
    )


def time_left(fight, timer):
    """That release told one Round too many until Round 1 began."""
    early = timer and timer.in_rounds and not fight.round
    return lasting_text(fight, replace(timer, times=max(timer.times - 1, 1)) if early else timer)


def seen(fight):
    def of(each):
        stats, sheet = fight.statistics(each), each.creature
        held = (f"{h.text} {time_left(fight, h.timer)}" for h in held_by(fight, each))
        stocked = sum(carried.quantity for carried in sheet.gear)
        numbers = [stats.max_hp.total, stats.physical_defense.total, stats.speed.total]
        numbers += [a.check.bonus.total for a in stats.attacks if a.entry is None]
        numbers += [check.bonus.total for check in stats.skills.values()]
        used = (each.initiative, each.actions_used, each.reactions_used, stocked)
        flags = ["due"] * each.table_due + ["unseen"] * is_concealed(fight, each)
        parts = (each.name, sheet.hp, sheet.energy, fight.status(each), *used, *numbers)
        return " ".join(map(str, (*parts, *flags, *sheet.scars, *sorted(held))))

    return [f"{fight.round} {fight.acting and fight.acting.name}", *map(of, fight.combatants)]


def played(campaign, fight, count, luck):
    """The fight afterwards, and each step with the lines of `seen` that it changed."""
    steps = []
    while len(steps) < count and len(fight.combatants) > 2:
        chosen, before = random_step(fight, luck) or ["next"], seen(fight)
        try:
            fight = step(campaign, fight, len(steps), *chosen)
        except InputError:
            continue
        steps.append([chosen, [line for line in seen(fight) if line not in before]])
    return fight, steps


def planned(campaign):
    members = campaign.encounters[0].members
    early = started(campaign, *members[:2], *members[5:], ambush=Side.FOES)
    for each in (["type", "Ann", "Bleeding for 2"], ["hide", "Wolf 2", True]):
        early = step(campaign, early, 0, *each)
    fight = started(campaign, *members)
    script = [
        *[["next"]] * 3,
        ["attack", "Ann", 3, "Wolf 1", "Rook"],
        ["attack", "Bo", 1, "Wolf 2"],
        ["potion", "Ann"],
        ["type", "Bo", "14"],
        ["table", "Bo", 1],
        ["type", "Rook", "6, Dazed for 2"],
        ["leave", "Rook"],
        ["type", "Ann", "Envenomed 2 for 3, Stealth +2 until end of turn, Dazed until end"],
        ["type", "Maud", "5, Physical Defense +2 until start of Bo, Max HP -10 for 2"],
        ["type", "Wolf 1", "Hidden, Dazed until end of Ann, Bleeding until start"],
    ]
    for seed, each in enumerate(script):
        fight = step(campaign, fight, seed, *each)
    return [replace(early, name="Round 0"), replace(fight, name="Under way")]


def main(folder, count=0):
    campaign = cast()
    fights = planned(campaign)
    for seed in range(int(count)):
        luck = random.Random(seed)
        ambush = luck.choice([None, *Side])
        fight = started(campaign, *campaign.encounters[0].members, ambush=ambush)
        fights.append(played(campaign, fight, luck.randrange(60), luck)[0])
    record = []
    for seed, fight in enumerate(fights):
        campaign = put_fight(campaign, replace(fight, id=f"fight {seed}"))
        record.append([seen(fight), played(campaign, fight, 40, random.Random(-seed))[1]])
    # Her sheet and her fights now disagree.
    campaign = put_creature(campaign, replace(campaign.creature_by_id["Ann"], hp=31))

    folder = Path(folder)
    (folder / "played.json").write_text(json.dumps(record, ensure_ascii=False) + "\n", "utf-8")
    (folder / "den.share.json").write_bytes(encode_record(pack(campaign, encounters=["den"])))
    save_campaign(campaign, folder / "den.fragments")
    shelf_for(folder, None).add(encode_campaign(campaign), Reason.SAVED)
    recovery = Recovery(folder)
    recovery.write(replace(campaign, fights=campaign.fights[:1]), Context())
    recovery.write(campaign, Context())
    recovery.abandon()


if __name__ == "__main__":
    main(*sys.argv[1:])
