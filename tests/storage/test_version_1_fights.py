"""Running fights, in files that release 68cff12 wrote. The script is beside them."""

import json
import random
import shutil

import pytest

from fragments_desktop.campaign.aftermath import Settlement, end_fight
from fragments_desktop.campaign.corrections import corrected
from fragments_desktop.campaign.fights import join_fight, refresh_fight
from fragments_desktop.campaign.log_text import applied_text, time_left
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.player_view import is_concealed, player_view
from fragments_desktop.campaign.typed_line import perform
from fragments_desktop.engine import commands as c
from fragments_desktop.exchange.sharing.parcel import read_parcel
from fragments_desktop.exchange.sharing.receiving import arrivals, received
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.backups import all_backups
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign, load_campaign
from fragments_desktop.storage.recovery import orphans
from tests.cases import DATA
from tests.engine.table import ability_id, dice, hp, id_of, ids, log, typed, unit, who

FOLDER = DATA / "release-1-fights"
CAMPAIGN = load_campaign(FOLDER / "den.fragments")
EARLY, FIGHT = CAMPAIGN.fights
STORED = json.loads((FOLDER / "den.fragments").read_bytes())["campaign"]


def roller_for(seed):
    streams = {}
    return lambda n: int(streams.setdefault(n, random.Random(f"{seed} {n}")).random() * n) + 1


def step(campaign, fight, seed, kind, name="", *more):
    roller, key = roller_for(seed), name and id_of(fight, name)
    if kind == "type":
        return perform(fight, more[0], [key], roller)
    if kind == "join":
        return join_fight(campaign, fight, "Wolf", Side.FOES, roller)
    commands = {
        "next": c.NextTurn,
        "turn": lambda: c.GiveTurn(key),
        "attack": lambda: c.Use(
            key, unit(fight, name).form.options[more[0]].id, ids(fight, *more[1:])
        ),
        "potion": lambda: c.Use(key, ability_id(fight, name, "Potion"), (key,)),
        "table": lambda: c.RollTable(key, *more),
        "leave": lambda: c.Leave((key,)),
        "hide": lambda: c.Hide((key,), *more),
        "move": lambda: c.Reorder((key,), *more),
    }
    return play(fight, [commands[kind]()], roller)


def seen(fight):
    def of(each):
        stats, record = each.stats, each.record
        held = (f"{applied_text(fight, a)} {time_left(fight, a.until)}" for a in each.applied)
        stocked = sum(each.stock(carried.id) for carried in record.sheet.gear)
        numbers = [stats.max_hp.total, stats.physical_defense.total, stats.speed.total]
        numbers += [a.check.bonus.total for a in stats.attacks if a.entry is None]
        numbers += [check.bonus.total for check in stats.skills.values()]
        used = (record.initiative, each.actions_used, each.reactions_used, stocked)
        flags = ["due"] * each.table_due + ["unseen"] * is_concealed(fight.battle, each)
        parts = (each.name, each.hp, each.energy, each.status, *used, *numbers)
        return " ".join(map(str, (*parts, *flags, *record.sheet.scars, *sorted(held))))

    return [f"{fight.round} {fight.acting and fight.acting.name}", *map(of, fight.battle.units)]


def assert_resumes(campaign, fight, saved, steps):
    assert seen(fight) == saved
    for seed, (chosen, changed) in enumerate(steps):
        before, fight = seen(fight), step(campaign, fight, seed, *chosen)
        assert [line for line in seen(fight) if line not in before] == changed, chosen


@pytest.mark.parametrize("index", range(2))
def test_a_fight_goes_on_as_it_would_have_under_that_release(index):
    record = json.loads((FOLDER / "played.json").read_bytes())[index]
    assert_resumes(CAMPAIGN, CAMPAIGN.fights[index], *record)


def test_each_sheets_and_each_fights_hp_stay_as_stored():
    assert [each.hp for each in CAMPAIGN.creatures] == [each["hp"] for each in STORED["creatures"]]
    for fight, stored in zip(CAMPAIGN.fights, STORED["fights"], strict=True):
        old = [each["creature"]["hp"] for each in stored["combatants"] + stored.get("departed", [])]
        assert [each.hp for each in (*fight.combatants, *fight.departed)] == old
    assert CAMPAIGN.creature_by_id["Ann"].hp != hp(FIGHT, "Ann")
    assert decode_campaign(encode_campaign(CAMPAIGN)) == CAMPAIGN


def test_backups_and_recovery_give_the_same_campaign(tmp_path):
    shutil.copytree(FOLDER, tmp_path, dirs_exist_ok=True)
    found = [each.load() for each in (*all_backups(tmp_path), *orphans(tmp_path))]
    assert found == [CAMPAIGN, CAMPAIGN]


def test_a_share_file_keeps_renamed_entries_and_overrides():
    parcel = read_parcel(FOLDER / "den.share.json")
    campaign = received(Campaign(), parcel, arrivals(Campaign(), parcel), {})
    ann, wolf = (campaign.statistics(campaign.creature_by_id[key]) for key in ("Ann", "Wolf"))
    assert [attack.check.bonus.total for attack in ann.attacks[:2]] == [11, 8]
    assert [check.bonus.total for check in ann.skills.values()] == [9]
    assert campaign.library.by_id[wolf.attacks[0].attack.inflicts[0].condition].name == "Envenomed"
    assert campaign.encounters[0].members == CAMPAIGN.encounters[0].members


def test_old_log_lines_stay_as_text_and_can_still_be_changed():
    assert log(FIGHT) == [line["text"] for line in STORED["fights"][1]["log"]]
    drop = FIGHT.log[log(FIGHT).index("Bo loses 14 HP")]
    assert hp(corrected(FIGHT, drop, dice(), None, 4), "Bo") == hp(FIGHT, "Bo") + 10


def test_those_who_were_out_of_sight_stay_so():
    assert [len(player_view(fight).order) for fight in (EARLY, FIGHT)] == [3, 5]
    assert not {"Wolf 1", "Wolf 2"} & {seen.name for seen in player_view(EARLY).order}


def test_a_refresh_gives_back_no_bomb_and_takes_no_scar():
    assert seen(refresh_fight(CAMPAIGN, FIGHT)) == seen(FIGHT)


def test_ending_it_writes_back_what_happened_and_nothing_that_a_row_gave():
    sheets = end_fight(CAMPAIGN, typed(FIGHT, "Maud", "no Max HP -10"), Settlement()).creature_by_id
    assert [carried.quantity for name in ("Ann", "Bo") for carried in sheets[name].gear] == [
        1,
        1,
        0,
    ]
    assert (sheets["Bo"].scars, sheets["Bo"].hp) == (("limp",), hp(FIGHT, "Bo"))
    assert sheets["Rook"].hp == FIGHT.departed[0].hp < 30
    assert sheets["Maud"].hp <= 3 < hp(FIGHT, "Maud")
    assert (sheets["Ghost"].dead, who(FIGHT, "Ghost").dead) == (True, False)
