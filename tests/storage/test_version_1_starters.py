"""A format 1 file's starter content gains its abilities, unless the GM changed it.

The fixture is the sample with the whole bestiary and a running fight, as the release saved it.
"""

import gzip
import json

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.starter import sample_campaign, starter_bestiary, starter_library
from fragments_desktop.exchange.sharing.parcel import FORMAT, decode_parcel
from fragments_desktop.rules.terms import Stat
from fragments_desktop.storage import version_1_starters
from fragments_desktop.storage.campaign_file import decode_campaign, encode_campaign
from tests.cases import DATA

SAVED = gzip.decompress((DATA / "bestiary-v1.json.gz").read_bytes())
TODAY = {each.id: each for each in (*starter_bestiary(), *sample_campaign().creatures)}
TROLL, ROOK = "creature-bog-troll", "creature-captain-ilka-rook"


def opened(key="", **changes):
    file = json.loads(SAVED)
    for record in (*file["campaign"]["creatures"], *file["campaign"]["library"]["entries"]):
        if record["id"] == key:
            record.update(changes)
    return decode_campaign(json.dumps(file).encode())


@pytest.fixture
def as_stored(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(version_1_starters, "_SHIPPED", {})
        return opened()


def numbers(stats):
    totals = (stats.max_hp, stats.max_energy, stats.physical_defense, stats.mental_defense)
    return (
        [each.total for each in (*totals, stats.speed, stats.actions, stats.reactions)],
        [(a.name, a.check.bonus.total, a.damage_text, a.energy) for a in stats.attacks],
        {name: check.bonus.total for name, check in stats.skills.items()},
    )


def test_all_that_is_unchanged_gains_todays_abilities():
    campaign = opened()
    # Today's Spellcaster caps the Spell Level, which would flag casters that were in order.
    behind = set(campaign.library.entries) - set(starter_library().entries)
    assert [entry.name for entry in behind] == ["Spellcaster"]
    for creature in campaign.creatures:
        today = TODAY[creature.id]
        assert (creature.attacks, creature.abilities) == (today.attacks, today.abilities)
    assert decode_campaign(encode_campaign(campaign)) == campaign


def test_statistics_and_holdings_stay(as_stored):
    campaign = opened()
    assert list(campaign.library.by_id) == list(as_stored.library.by_id)
    for new, old in zip(campaign.creatures, as_stored.creatures, strict=True):
        assert replace(new, attacks=old.attacks, abilities=()) == old
        assert numbers(campaign.statistics(new)) == numbers(as_stored.statistics(old))


def test_a_running_fight_gains_only_what_leaves_its_numbers_as_they_are(as_stored):
    (new,), (old,) = opened().fights, as_stored.fights
    for unit, was in zip(new.battle.units, old.battle.units, strict=True):
        assert (unit.hp, unit.energy) == (was.hp, was.energy)
        assert numbers(unit.stats) == numbers(was.stats)
    gained = {r.name for unit in new.battle.units for r in unit.form.abilities.values()}
    assert {"Regeneration", "Pack Hunter", "Wounded Bellow", "Ward"} <= gained
    assert gained.isdisjoint({"Fury", "Weight of the Crown", "Antimagic Aura"})


@pytest.mark.parametrize(
    "change",
    [
        {"name": "Grumm"},
        {"level": 6},
        {"gm_notes": "Mine."},
        {"origin": "Custom"},
        {"feats": []},
        {"gear": [{"id": "gear-fire-bomb"}]},
        {"effects": [{"effect": "modifier", "target": Stat.SPEED.value, "value": 5}]},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_changed_creature_is_untouched_whatever_its_origin_says(change):
    assert opened(TROLL, **change).creature_by_id[TROLL].abilities == ()


def test_wounds_and_a_potion_drunk_are_not_changes():
    gear = next(c for c in json.loads(SAVED)["campaign"]["creatures"] if c["id"] == ROOK)["gear"]
    left = [each for each in gear if each["id"] != "gear-healing-potion"]
    hurt = {"hp": 3, "energy": 0, "conditions": [{"id": "condition-bleeding", "value": 2}]}
    rook = opened(ROOK, gear=left, **hurt).creature_by_id[ROOK]
    assert rook.abilities == TODAY[ROOK].abilities != ()
    assert (rook.hp, len(rook.gear), len(rook.conditions)) == (3, len(gear) - 1, 1)


@pytest.mark.parametrize("change", [{"text": "Mine."}, {"origin": "Custom"}, {"level": 2}])
def test_a_changed_entry_is_untouched(change):
    assert opened("feat-pack-hunter", **change).library.by_id["feat-pack-hunter"].abilities == ()


def test_a_share_file_gains_them_with_the_conditions_that_they_mention():
    entries = json.loads(SAVED)["campaign"]["library"]["entries"]
    shared = [each for each in entries if each["id"] in ("spell-ward", "feat-acidic-defense")]
    parcel = decode_parcel(json.dumps({"format": FORMAT, "version": 1, "entries": shared}).encode())
    assert [each.name for each in parcel.entries] == ["Acidic Defense", "Ward", "Warded"]
    assert all(each.abilities for each in parcel.entries[:2])
    assert parcel.entries[0].requires == (("Acidic",),)
