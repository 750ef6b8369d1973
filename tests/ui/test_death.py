"""The dead stay dead until the GM says otherwise."""

import json

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.aftermath import resting
from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.cli import main
from fragments_desktop.rules.creature import Carried, Suffered
from fragments_desktop.rules.entries import Condition
from tests.cases import effects
from tests.engine.table import campaign_of, pc
from tests.saving import save_campaign

DRAINED = Condition(id="drained", name="Drained", effects=effects("Max HP -10"))
ASH = pc("Ash", level=3, scores=(8, 5, 5, 5), gear=(Carried("potion"),))


@pytest.fixture
def gm(launch):
    """Ash died at -44 while Drained, which is short of the -54 that kills Ash otherwise."""
    drained = replace(ASH, conditions=(Suffered("drained"),))
    gm = launch(put_creature(put_entry(campaign_of(pc("Bo", hp=1)), DRAINED), drained))
    gm.go("creatures", "Ash")
    gm.fill("HP", -44)
    assert is_dead(gm)
    return gm


def is_dead(gm):
    return "Dead" in gm.texts().split("\n")


def test_scenario_23_a_potion_leaves_the_dead_dead(gm):
    gm.click("More for Potion")
    gm.choose_from_menu("Use on Ash")
    assert (is_dead(gm), gm.find("HP").value()) == (True, -44)


def test_scenario_23_the_end_of_a_lower_max_hp_leaves_the_dead_dead(gm):
    gm.click("Remove Drained")
    gm.find("HP").setFocus()
    gm.press("Tab")
    assert (is_dead(gm), gm.find("HP").value()) == (True, -44)


def test_a_level_up_that_restores_leaves_the_dead_dead(gm):
    gm.run("creature.level_up")
    gm.click("Restore HP and Energy")
    gm.click("Level up")
    gm.click("Done")
    assert (is_dead(gm), gm.creature("Ash").level, gm.find("HP").value()) == (True, 4, -44)


def test_a_rest_passes_the_dead_by(gm):
    gm.click("Remove Drained")
    assert [each.name for each in resting(gm.campaign)] == ["Bo"]
    gm.run("party.rest")
    gm.go("creatures", "Ash")
    assert (is_dead(gm), gm.find("HP").value(), gm.creature("Bo").hp) == (True, -44, 15)


@pytest.mark.parametrize(("typed", "status"), [(5, "standing"), (-3, "incapacitated")])
def test_typing_an_hp_brings_the_dead_back(gm, typed, status):
    gm.fill("HP", typed)
    assert (is_dead(gm), gm.creature("Ash").status) == (False, status)


def test_revive_brings_the_dead_back_and_undoes(gm):
    assert gm.find("Restore HP").text() == "Revive"
    gm.click("Restore HP")
    assert (is_dead(gm), gm.find("HP").value()) == (False, 44)
    gm.press("Ctrl+Z")
    assert is_dead(gm)


@pytest.mark.parametrize(
    ("cell", "after"), [("", [-44, "dead"]), ("7", [7, "standing"]), ("-90", [-90, "dead"])]
)
def test_an_import_raises_the_dead_only_with_an_hp(gm, tmp_path, capsys, cell, after):
    save_campaign(gm.campaign, file := tmp_path / "a.fragments")
    table = tmp_path / "a.csv"
    table.write_text(f"Name,Level,STR,DEX,ESS,MND,HP\nAsh,5,8,5,5,5,{cell}", encoding="utf-8")
    assert main(["import", str(file), str(table)]) == 0
    capsys.readouterr()
    assert main(["show", str(file), "Ash", "--json"]) == 0
    [shown] = json.loads(capsys.readouterr().out)
    assert [shown["level"], shown["hp"], shown["status"]] == [5, *after]
