"""A new name changes one record, and all that refers to the record follows it."""

import json

import pytest

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.play import play
from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.cli import main
from fragments_desktop.engine.commands import Apply
from fragments_desktop.rules.creature import Carried, Override, Suffered
from fragments_desktop.rules.entries import Condition, Feat, Gear, GearCategory
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.ui.creatures.figure import Figure
from tests.cases import attacks, effects
from tests.engine.table import campaign_of, id_of, pc, row, started
from tests.saving import save_campaign

ENTRIES = (
    Feat(id="f1", name="Grip", effects=effects("Climb +2")),
    Feat(id="f2", name="Perch", requires=(("Grip",),)),
    Feat(id="f3", name="Soar", requires=(("Wings",),)),
    Gear(
        id="g1",
        name="Axe",
        category=GearCategory.WEAPON,
        attacks=attacks("Chop: melee 1d10, Poisoned 1"),
    ),
)
ASH = pc(
    "Ash",
    has="Advantage Climb",
    fights="Bite: melee 1d4; Bite: melee 1d8, Poisoned 2",
    feats=("f1", "f2", "f3"),
    gear=(Carried("g1", equipped=True),),
    conditions=(Suffered("poisoned", 1),),
    overrides=(Override("climb", 12),),
)
CAMPAIGN = put_creature(put_entries(campaign_of(), ENTRIES), ASH)


@pytest.fixture
def gm(launch):
    gm = launch(CAMPAIGN)
    gm.go("creatures", "Ash")
    return gm


def override(gm, name, value):
    gm.find(name, Figure).setFocus()
    gm.press("F2")
    gm.fill("Value", value, "Return")


def figures(gm, *names):
    return [gm.find(name, Figure).text() for name in names]


def rename(gm, key, name):
    """Checks that no other record changes."""
    before = gm.campaign
    gm.go("library", key)
    gm.fill("Name", name)
    entries = set(gm.campaign.library.entries) - set(before.library.entries)
    assert [(entry.id, entry.name) for entry in entries] == [(key, name)]
    assert gm.campaign.creatures == before.creatures


def field_of(gm, key, name):
    gm.go("library", key)
    return gm.find(name).text()


@pytest.mark.parametrize(
    ("edits", "shown"),
    [
        ({1: "Nip: melee 1d4"}, {"Nip": "+20", "Bite": "+30"}),
        ({2: "Maul: melee 1d8, Poisoned 2"}, {"Bite": "+20", "Maul": "+30"}),
        ({1: "Nip: melee 1d6", 2: "Maul: melee 2d8"}, {"Nip": "+20", "Maul": "+30"}),
        ({1: "Claw: melee 1d6; Bite: melee 1d4"}, {"Bite": "+20", "Bite (2)": "+30"}),
        ({1: ""}, {"Bite": "+30"}),
    ],
)
def test_an_override_stays_with_its_own_attack(gm, edits, shown):
    override(gm, "Bite attack", 20)
    override(gm, "Bite (2) attack", 30)
    for number, text in edits.items():
        gm.fill(f"Attack {number}", text, "Return")
    assert figures(gm, *(f"{name} attack" for name in shown)) == list(shown.values())
    assert all(f"{name} attack {bonus[1:]}" in gm.texts() for name, bonus in shown.items())


def test_an_attack_renamed_in_the_form_keeps_its_override(gm):
    override(gm, "Bite attack", 20)
    gm.click("Edit attack 1 in a form")
    gm.fill("Attack name", "Nip")
    gm.click("Apply")
    assert figures(gm, "Nip attack", "Bite attack") == ["+20", "+6"]


def test_a_removed_attack_leaves_its_override_to_no_namesake(gm, tmp_path):
    override(gm, "Bite attack", 20)
    gm.click("Remove attack 1")
    assert figures(gm, "Bite attack") == ["+6"]
    assert "Bite (removed) attack 20" in gm.texts()

    file, table = tmp_path / "a.fragments", tmp_path / "a.csv"
    save_campaign(gm.campaign, file)
    assert main(["export", str(file), "-o", str(table)]) == 0
    assert main(["import", str(file), str(table)]) == 0
    after = load_campaign(file)
    assert after.statistics(after.creatures[0]).attacks[0].check.bonus.total == 6


def test_an_override_stays_with_a_weapons_renamed_attack(gm):
    override(gm, "Chop attack", 20)
    rename(gm, "g1", "Hatchet")
    gm.fill("Attack 1", "Bite: melee 1d10", "Return")
    gm.go("creatures", "Ash")
    assert figures(gm, "Bite attack", "Bite (2) attack", "Bite (3) attack") == ["+6", "+6", "+20"]


@pytest.mark.parametrize(
    ("table", "bonuses"),
    [
        (
            'Name,Level,STR,DEX,ESS,MND,Attacks\nAsh,1,5,5,5,5,"Bite: melee 1d4; Maul: melee 1d8"',
            {"Bite": 6, "Maul": 30, "Chop": 20},
        ),
        (
            'Name,Level,STR,DEX,ESS,MND,Attacks\nAsh,1,5,5,5,5,"Bite: melee 1d8, Poisoned 2"',
            {"Bite": 30, "Chop": 20},
        ),
        ("Name,Category,Bulk,Attacks\nAxe,Weapon,1,Hew: melee 1d10", {"Bite": 30, "Hew": 20}),
    ],
    ids=["renamed", "first removed", "weapon"],
)
def test_an_override_stays_with_its_attack_through_an_import(gm, tmp_path, capsys, table, bonuses):
    override(gm, "Bite (2) attack", 30)
    override(gm, "Chop attack", 20)
    save_campaign(gm.campaign, file := tmp_path / "a.fragments")
    (tmp_path / "a.csv").write_text(table, encoding="utf-8")
    assert main(["import", str(file), str(tmp_path / "a.csv")]) == 0
    capsys.readouterr()
    assert main(["show", str(file), "--json"]) == 0
    [shown] = json.loads(capsys.readouterr().out)
    assert {attack["name"]: attack["bonus"] for attack in shown["attacks"]} == bonuses


def test_a_renamed_skill_shows_everywhere(gm):
    rename(gm, "climb", "Scale")
    assert field_of(gm, "f1", "Effects") == "Scale +2"
    gm.fill("Search the Library", "scale", then="")
    assert {"Grip", "Scale"} <= set(gm.rows("Entries"))
    gm.go("creatures", "Ash")
    assert (gm.find("Effects").text(), figures(gm, "Scale")) == ("Advantage Scale", ["+12 ↑"])
    assert "Scale 12" in gm.texts()
    assert "Climb" not in gm.texts()


def test_a_renamed_condition_shows_everywhere(gm):
    assert field_of(gm, "g1", "Attack 1") == "Chop: melee 1d10, Poisoned 1"
    rename(gm, "poisoned", "Sick")
    assert field_of(gm, "g1", "Attack 1") == "Chop: melee 1d10, Sick 1"
    gm.go("creatures", "Ash")
    assert gm.find("Attack 2").text() == "Bite: melee 1d8, Sick 2"
    assert gm.find("Sick value").value() == 1
    assert "Poisoned" not in gm.texts()


def test_a_renamed_feat_shows_everywhere(gm):
    rename(gm, "f1", "Hold")
    assert field_of(gm, "f2", "Required Feats") == "Hold"
    gm.go("creatures", "Ash")
    assert "Grip" not in gm.texts()
    gm.click("Remove Hold")
    assert "Perch: needs Hold." in gm.texts()


def test_a_prerequisite_that_waited_by_name_follows_its_feat(gm):
    gm.go("library", "f3")
    assert "No Feat in the Library is named “Wings”" in gm.texts()
    gm.click("New Feat")
    gm.fill("Name", "wings")
    rename(gm, gm.campaign.library.named(Feat, "Wings").id, "Pinions")
    assert field_of(gm, "f3", "Required Feats") == "Pinions"
    assert "No Feat in the Library" not in gm.texts()


def test_a_deleted_prerequisite_stays_flagged(gm):
    gm.go("library", "f1")
    gm.click("Delete")
    gm.click("Delete anyway")
    assert field_of(gm, "f2", "Required Feats") == "Grip"
    assert "No Feat in the Library is named “Grip”" in gm.texts()
    gm.go("creatures", "Ash")
    assert "Perch: needs Grip." in gm.texts()


def seen_with(campaign, condition):
    """Who is on the player view while a Marsh Wolf has the condition."""
    cast = [row(c) for c in campaign.creatures if c.name in ("Pip", "Marsh Wolf")]
    fight = started(campaign, *cast)
    fight = play(fight, [Apply((id_of(fight, "Marsh Wolf"),), condition)])
    return {each.name for each in player_view(fight).order}


def test_scenario_26_hidden_renamed_unseen_still_hides(sample):
    key = sample.campaign.library.named(Condition, "Hidden").id
    rename(sample, key, "Unseen")
    assert seen_with(sample.campaign, key) == {"Pip"}
    sample.click("Hides")
    sample.fill("Name", "Hidden")
    assert seen_with(sample.campaign, key) == {"Pip", "Marsh Wolf"}


@pytest.mark.parametrize(
    ("tick", "field", "speed"),
    [
        ("Hides", "hides", "25 ft"),
        ("Holds in place", "holds", "0 ft"),
        ("Lies prone", "prone", "25 ft"),
    ],
)
def test_a_tick_in_the_condition_form_sets_its_property_and_undoes(gm, tick, field, speed):
    gm.go("library", "poisoned")
    gm.click(tick)
    poisoned = gm.campaign.library.by_id["poisoned"]
    assert [each for each in ("hides", "holds", "prone") if getattr(poisoned, each)] == [field]
    gm.go("creatures", "Ash")
    assert figures(gm, "Speed") == [speed]
    gm.press("Ctrl+Z")
    assert not gm.find(tick).isChecked()
    assert gm.campaign == CAMPAIGN
