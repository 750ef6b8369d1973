"""The list of creatures, and making, copying and growing them."""

import pytest
from msgspec.structs import astuple, replace
from PySide6.QtCore import Qt

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.rules.dice import typed_roller
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.house_rules import AttributeMethod, HouseRules
from fragments_desktop.rules.terms import Role
from tests.benchmarks.measure import large_campaign

LIST = "Creatures list"


def test_search_ignores_case_and_accents_and_reads_tags(gm):
    gm.press("Ctrl+F")
    gm.type("KARPATI")
    assert gm.rows(LIST) == ["Party", "Zoë Kárpáti"]
    assert gm.find("Name").text() == "Zoë Kárpáti"
    gm.fill("Search creatures", "marsh boss", None)
    assert gm.rows(LIST)[:2] == ["Monsters", "Bog Troll"]
    gm.fill("Search creatures", "no such thing", None)
    assert gm.rows(LIST) == []


def test_search_needs_no_letter_with_a_stroke(gm):
    gm.fill("Name", "Łucja Søndergaard")
    gm.fill("Search creatures", "lucja sond", None)
    assert gm.rows(LIST) == ["Party", "Łucja Søndergaard"]


def test_scenario_22_a_search_of_10000_creatures_reads_only_the_rows_in_sight(launch, monkeypatch):
    gm = launch(large_campaign(10_000))
    model, reads = gm.find(LIST).model(), []
    monkeypatch.setattr(model, "name", lambda item: reads.append(item) or item.name)
    gm.press("Ctrl+F")
    gm.type("wolf 7")
    assert all("Wolf" in row.name for row in model.rows[1:])
    gm.press(*["Backspace"] * 6)
    assert len(model.rows) > 10_000
    assert 0 < len(reads) < 2_000


def test_an_empty_campaign_says_what_to_do_and_a_blank_pc_starts_in_its_name(launch):
    gm = launch(new_campaign())
    assert "Start with the party" in gm.texts()
    gm.run("creature.new_pc")
    gm.type("Tam")
    assert (gm.creature("Tam").role, gm.creature("Tam").gold) == (Role.PC, 50)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert "Start with the party" in gm.texts()


def test_a_starter_creature_joins_the_campaign_with_its_first_edit(launch):
    gm = launch(new_campaign())
    gm.pick(LIST, "Marsh Wolf")
    assert not gm.campaign.creatures
    gm.fill("Strength", 9)
    wolf = gm.creature("Marsh Wolf")
    assert (wolf.scores.STR, wolf.hp) == (9, gm.campaign.statistics(wolf).max_hp.total)
    assert gm.rows(LIST)[:2] == ["Monsters", "Marsh Wolf"]


def test_a_monster_variant_by_duplicate_and_by_relevel(gm):
    gm.pick(LIST, "Marsh Wolf")
    gm.press("Ctrl+D")
    gm.type("Dire Wolf")
    assert gm.creature("Dire Wolf").attacks == gm.creature("Marsh Wolf").attacks
    gm.run("creature.relevel")
    gm.type("4")
    assert gm.rows("Before and after", 2)[:2] == ["4", "60 of 60"]
    gm.press("Return")
    assert (gm.creature("Dire Wolf (Level 4)").hp, gm.creature("Dire Wolf").level) == (60, 2)


def test_delete_takes_all_selected_and_offers_undo(gm):
    start = gm.campaign
    gm.pick(LIST, "Bog Troll")
    gm.pick(LIST, "Fen Adder", Qt.KeyboardModifier.ControlModifier)
    gm.press("Delete")
    assert len(gm.campaign.creatures) == len(start.creatures) - 2
    assert gm.find("Name").text() in [creature.name for creature in gm.campaign.creatures]
    gm.click("Undo")
    assert gm.campaign == start


def test_level_up_shows_before_and_after_charges_gold_and_leads_to_feats(launch):
    gm = launch(replace(sample_campaign(), rules=HouseRules(purchasing_levels=True)))
    gm.pick(LIST, "Brannoch")
    gm.press("Ctrl+L")
    assert gm.rows("Before and after", 1)[:2] == ["3", "54 of 54"]
    assert gm.rows("Before and after", 2)[:2] == ["4", "54 of 72"]
    assert "None at this Level." not in gm.texts()
    gm.click("Restore HP and Energy")
    gm.click("Level up")
    brannoch = gm.creature("Brannoch")
    assert (brannoch.level, brannoch.hp, brannoch.gold) == (4, 72, 40 - 200)
    assert "4 of 5 taken" in gm.texts()
    gm.click("Done")
    assert "Owes 160 Gold." in gm.texts()


def test_a_random_npc_has_a_name_and_the_level_asked_for(sample):
    sample.run("creature.random_npc")
    sample.type("6")
    sample.press("Return")
    npc = sample.campaign.creatures[-1]
    assert (npc.role, npc.level, sample.find("Name").text()) == (Role.NPC, 6, npc.name)


@pytest.mark.parametrize("again", [False, True])
def test_enter_adds_the_random_npc_on_show(sample, again):
    sample.run("creature.random_npc")
    if again:
        sample.click("Roll another")
    shown = sample.find("Stat block").toPlainText().splitlines()[0]
    sample.press("Return")
    assert sample.campaign.creatures[-1].name == shown


def test_a_new_pc_has_the_purse_of_its_level(sample):
    sample.run("creature.guided")
    sample.type("Tam")
    sample.press("Alt+4")
    sample.type("longsword")
    sample.press("Return", "Alt+1")
    sample.fill("Level", 5)
    sample.click("Create")
    assert sample.creature("Tam").gold == 250 - 15
    sample.fill("Level", 6)
    assert sample.creature("Tam").gold == 250 - 15
    sample.run("creature.new_pc")
    sample.fill("Level", 3)
    assert sample.creature("New PC").gold == 150


def test_a_score_that_armor_lowers_says_so(sample):
    sample.go("creatures", sample.creature("Brannoch").id)
    assert "counts as" not in sample.texts()
    sample.fill("Dexterity", 9)
    assert sample.find("DEX that counts").text() == "→ 6"
    assert "DEX 9 counts as 6: Max DEX 6 (Chain Mail)." in sample.texts()


def test_the_guide_stresses_next_until_its_last_step(sample):
    def stressed():
        return [n for n in ("Next", "Create") if sample.find(n).property("look") == "primary"]

    sample.press("Ctrl+Shift+N")
    for _ in range(3):
        assert stressed() == ["Next"]
        sample.click("Next")
    assert stressed() == ["Create"]
    sample.click("Cancel")


def test_the_guide_rolls_assigns_and_remembers_the_method(sample):
    sample.workspace.roller = typed_roller([4, 4, 4, 1, 1, 1, 2, 2, 2, 3, 3, 3])
    sample.press("Ctrl+Shift+N")
    sample.choose("Method", "Rolling")
    sample.choose("Mind", "10")
    sample.click("Create")
    assert "Give the character a name." in sample.texts()
    sample.type("Tam")
    sample.click("Create")
    assert astuple(sample.creature("Tam").scores) == (7, 1, 4, 10)
    assert sample.campaign.rules.attribute_method is AttributeMethod.ROLLING
    sample.press("Ctrl+Z")
    assert sample.campaign == sample_campaign()


def test_point_buy_counts_points_and_warns_when_over(sample):
    sample.run("creature.guided")
    sample.choose("Method", "Point Buy")
    sample.fill("Strength", 7)
    assert "1 of 4 points left" in sample.texts()
    sample.fill("Mind", 8)
    assert "5 over the budget" in sample.texts()
    sample.press("Escape")
    assert sample.dialog is None


def test_escape_does_not_lose_a_draft_with_choices_in_it(sample):
    sample.run("creature.guided")
    sample.type("Tam")
    sample.press("Return", "Return", "Escape")
    sample.click("Create")
    assert len(sample.creature("Tam").feats) == 1


@pytest.mark.parametrize(
    ("best", "feats", "gear", "spells", "attack"),
    [
        ("Strength", ["weapon training", "toughness"], ["longsword", "shield"], [], "Longsword"),
        ("Dexterity", ["marksman", "dodge"], ["shortbow", "leather"], [], "Shortbow"),
        ("Essence", ["spellcaster", "dodge"], ["staff"], ["ember", "mend"], "Ember"),
    ],
)
def test_a_fighter_an_archer_and_a_caster_are_built_by_keyboard(
    launch, best, feats, gear, spells, attack
):
    gm = launch(new_campaign())
    gm.press("Ctrl+Shift+N")
    gm.type("Tam")
    gm.choose(best, "8")
    for step, names in enumerate((feats, ["improved climb"], gear, spells), start=2):
        gm.press(f"Alt+{step}")
        for name in names:
            gm.type(name)
            gm.press("Return")
    gm.click("Create")
    stats = gm.campaign.statistics(gm.creature("Tam"))
    assert flags(stats) == []
    assert (len(stats.creature.feats), len(stats.creature.gear)) == (3, len(gear))
    assert stats.creature.hp == stats.max_hp.total
    assert 0 <= stats.creature.gold < 50
    assert gm.find(f"{attack} attack").text() == ("+10" if best == "Strength" else "+9")


@pytest.mark.parametrize("command", ["creature.guided", "creature.new_pc"])
def test_a_new_pc_joins_the_fights_to_come_of_the_whole_party(launch, command):
    campaign = sample_campaign()
    fought, split, whole = campaign.encounters
    encounters = (replace(fought, fought=True), replace(split, members=split.members[1:]), whole)
    gm = launch(replace(campaign, encounters=encounters))
    gm.run(command)
    gm.type("Tam")
    gm.press("Ctrl+Return" if gm.dialog else "Return")
    gm.qtbot.waitUntil(lambda: gm.dialog is None)
    assert gm.campaign.encounters[:2] == encounters[:2]
    assert gm.campaign.encounters[2].members[-1].creature == gm.creature("Tam").id


def test_gear_bought_by_mistake_in_the_guide_is_returned_at_its_price(sample):
    sample.run("creature.guided")
    sample.type("Tam")
    sample.press("Alt+4")
    sample.type("longsword")
    sample.press("Return")
    sample.click("Put one back")
    sample.type("rope")
    sample.press("Return", "Ctrl+Return")
    sample.qtbot.waitUntil(lambda: sample.dialog is None)
    assert (len(sample.creature("Tam").gear), sample.creature("Tam").gold) == (1, 149)


def test_escape_does_not_lose_a_named_draft(sample):
    sample.run("creature.guided")
    sample.type("Tam")
    sample.press("Escape")
    sample.click("Create")
    assert sample.creature("Tam").role is Role.PC


def test_level_up_leads_to_skill_feats_too(sample):
    sample.press("Ctrl+L", "Return", "Alt+2")
    assert "3 of 4 taken" in sample.texts()
    assert sample.find("New Skill Feat…")
    sample.click("Done")


def test_copies_get_names_of_their_own(launch):
    gm = launch(new_campaign())
    gm.pick(LIST, "Marsh Wolf")
    gm.press("Ctrl+D")
    assert {"Marsh Wolf", "Marsh Wolf 2"} <= set(gm.rows(LIST))
    for level in "46":
        gm.run("creature.relevel")
        gm.type(level)
        gm.press("Return")
    assert gm.find("Name").text() == "Marsh Wolf 2 (Level 6)"


def test_the_list_follows_a_row_that_an_edit_moves(sample):
    sample.pick(LIST, sample.rows(LIST)[-1])
    sample.fill("Strength", 1)
    roster = sample.find(LIST)
    assert roster.viewport().rect().contains(roster.visualRect(roster.currentIndex()))


def test_a_new_campaign_does_not_open_on_the_last_ones_monster(sample):
    sample.pick(LIST, "Marsh Wolf")
    sample.workspace.document.close()
    sample.workspace.document.load(new_campaign())
    assert "Start with the party" in sample.texts()
    sample.pick(LIST, "Marsh Wolf")
    sample.workspace.document.load(sample_campaign())
    assert sample.find("Name").text() == "Brannoch"
    assert sample.find(LIST).item().name == "Brannoch"


@pytest.mark.parametrize("name", ["Łucja / Жар <b>&", "W" * 200])
def test_no_name_stretches_the_level_up_dialog(sample, name):
    sample.workspace.edit("Name", lambda c: put_creature(c, replace(c.party[0], name=name)))
    sample.press("Ctrl+L")
    assert name in sample.texts()
    assert sample.dialog.width() == 620
    sample.press("Escape")


def test_a_variant_found_by_search_stays_listed_under_its_new_name(sample):
    sample.fill("Search creatures", "cave bear", None)
    sample.press("Ctrl+D")
    sample.type("Grizzly")
    assert sample.find(LIST).item().name == "Grizzly"


def test_a_starter_creature_brings_back_the_entries_it_needs_to_an_empty_library(launch):
    gm = launch(Campaign())
    gm.pick(LIST, "Cave Bear")
    gm.click("Remove Toughness")
    assert [entry.name for entry in gm.campaign.library.all(Feat)] == ["Thick Hide", "Toughness"]
    assert len(gm.creature("Cave Bear").feats) == 2
    gm.press("Ctrl+Z")
    assert (gm.campaign, gm.find("Name").text()) == (Campaign(), "Cave Bear")
