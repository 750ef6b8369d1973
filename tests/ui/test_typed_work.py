"""What is being typed is work too, and a run of steps in one field is one change."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.fights import start_fight
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.common.limits import MAX_NAME
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.entries import Feat, Gear
from fragments_desktop.rules.terms import Origin
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.storage.recovery import orphans
from tests.cases import effects
from tests.ui.files_steps import crash, started

CAMPAIGN = sample_campaign()
TYPO = "STR +1; Resist Fier 5; DEX +2"
DRAGONS = "🐉" * MAX_NAME


@pytest.fixture
def gm(launch, path):
    return started(launch, path)


def sheet(gm, name="Brannoch"):
    gm.go("creatures", gm.creature(name).id)


def entry(gm, kind, name):
    found = gm.campaign.library.named(kind, name)
    gm.go("library", found.id)
    return found


def recovered(gm, launch):
    crash(gm)
    again = started(launch)
    again.click("Recover")
    return again


def recovered_from_dialog(gm, launch):
    dialog = gm.dialog
    crash(gm)
    dialog.done(0)
    again = started(launch)
    again.click("Recover")
    return again


def step(gm, field, *keys):
    gm.find(field).setFocus()
    gm.press(*keys)


def test_a_line_with_a_typo_stays_with_its_creature(gm):
    sheet(gm)
    gm.fill("Effects", TYPO, "Return")
    field = gm.find("Effects")
    message = field.problem.text()
    assert field.selectedText() == "Fier"
    sheet(gm, "Pip")
    assert (field.text(), field.problem.isVisible()) == ("", False)
    gm.go("notes")
    sheet(gm)
    assert (field.text(), field.problem.text(), field.problem.isVisible()) == (TYPO, message, True)
    gm.fill("Effects", "Resist Fire 5")
    assert (len(gm.creature("Brannoch").effects), gm.workspace.drafts.all()) == (1, [])


def test_a_line_with_a_typo_stays_with_its_entry_and_its_house_rule(gm):
    entry(gm, Gear, "Chain Mail")
    gm.fill("Effects", TYPO)
    gm.go("library", "house-rules")
    gm.fill("Falling damage", "1d")
    entry(gm, Gear, "Shortbow")
    assert gm.find("Effects").text() == ""
    gm.pick("Entries", "Chain Mail")
    assert gm.find("Effects").text() == TYPO
    gm.go("library", "house-rules")
    assert gm.find("Falling damage").text() == "1d"


def test_escape_gives_a_draft_up(gm):
    sheet(gm)
    gm.fill("Effects", TYPO, "Return")
    assert gm.window.isWindowModified()
    gm.press("Escape")
    assert (gm.find("Effects").text(), gm.window.isWindowModified()) == ("", False)
    assert gm.window.close()


def test_save_says_what_it_left_out_and_leads_to_it(gm, path):
    sheet(gm)
    gm.fill("Gold", 77)
    gm.fill("Effects", TYPO, then="")
    gm.go("notes")
    gm.run("file.save")
    assert gm.notice == "“a.fragments” was saved without what is unfinished in Effects of Brannoch."
    assert load_campaign(path) == gm.campaign
    gm.click("Show it")
    assert gm.window.focusWidget().text() == TYPO


@pytest.mark.parametrize("command", ["file.quit", "file.close", "file.new"])
def test_leaving_asks_about_a_draft(gm, command):
    sheet(gm)
    gm.fill("Effects", TYPO, then="")
    gm.run(command)
    assert "Effects of Brannoch" in gm.dialog.informativeText()
    gm.click("Cancel")
    assert gm.find("Effects").text() == TYPO
    gm.run(command)
    gm.click("Go on without it")
    assert not gm.window.isVisible() or gm.workspace.document.path is None
    assert orphans(gm.workspace.data_folder) == []


def test_a_draft_does_not_follow_into_another_campaign(gm):
    sheet(gm)
    gm.fill("Effects", TYPO, then="")
    gm.run("file.sample")
    gm.click("Go on without it")
    sheet(gm)
    assert (gm.find("Effects").text(), gm.workspace.drafts.all()) == ("", [])


def test_the_draft_of_a_deleted_creature_waits_for_an_undo(gm):
    sheet(gm, "Pip")
    gm.fill("Effects", TYPO)
    gm.run("creature.delete")
    gm.run("file.save")
    assert gm.notice == "Saved “a.fragments”."
    gm.run("edit.undo")
    assert gm.find("Effects").text() == TYPO


def test_typing_alone_reaches_the_recovery_file_and_stays_there_after_a_save(gm, qtbot):
    def kept():
        files = gm.workspace.data_folder.glob("recovery/*/state.json")
        return "".join(file.read_text(encoding="utf-8") for file in files)

    sheet(gm)
    gm.fill("Effects", TYPO, then="")
    qtbot.waitUntil(lambda: TYPO in kept())
    gm.run("file.save")
    gm.fill("Tags", "half a ta", then="")
    qtbot.waitUntil(lambda: TYPO in kept() and "half a ta" in kept())


@pytest.mark.parametrize(
    ("field", "typed", "attribute", "value"),
    [("Gold", "123", "gold", 123), ("Level", "7", "level", 7), ("Tags", "sw", "tags", ("sw",))],
)
def test_half_typed_fields_come_back_after_a_crash(gm, launch, field, typed, attribute, value):
    sheet(gm, "Pip")
    gm.fill("Effects", TYPO)
    sheet(gm)
    gm.fill(field, typed, then="")
    gm.workspace.commit_edits = lambda: None  # A crash takes nothing in.
    again = recovered(gm, launch)
    assert again.find(field).text().endswith(typed)
    assert getattr(again.creature("Brannoch"), attribute) != value
    again.press("Tab")
    assert getattr(again.creature("Brannoch"), attribute) == value
    sheet(again, "Pip")
    assert again.find("Effects").text() == TYPO


def test_a_half_typed_name_comes_back_to_its_row_of_an_encounter(gm, launch):
    encounter = gm.campaign.encounters[1]
    gm.go("encounters", encounter.id, encounter.members[-1].id)
    gm.fill("Name here", "Old Gr", then="")
    gm.workspace.commit_edits = lambda: None
    again = recovered(gm, launch)
    again.type("ey")
    again.press("Return")
    assert again.campaign.encounters[1].members[-1].name == "Old Grey"


def test_the_typed_line_of_a_fight_comes_back_after_a_crash_and_goes_with_the_fight(gm, launch):
    gm.go("combat")
    gm.run("combat.start")
    gm.run("combat.enter")
    gm.type("roof falls in")
    again = recovered(gm, launch)
    assert again.find("Damage, healing or condition").text() == "roof falls in"
    again.run("combat.end")
    again.click("End fight")
    assert again.workspace.drafts.all() == []


def test_a_character_in_guided_creation_comes_back_after_a_crash(gm, launch):
    gm.run("creature.guided")
    gm.fill("Name", "Wren")
    gm.fill("Player", "Sam")
    gm.choose("Method", "Point Buy")
    gm.fill("Strength", 7)
    gm.click("Next")
    gm.type("tough")
    gm.press("Return")
    again = recovered_from_dialog(gm, launch)
    assert again.find("Steps").currentIndex() == 1
    again.click("Create")
    wren = again.creature("Wren")
    assert (wren.player, wren.scores.STR, len(wren.feats)) == ("Sam", 7, 1)
    assert again.workspace.drafts.all() == []


def test_an_entry_in_its_dialog_comes_back_after_a_crash(gm, launch):
    gm.run("library.new_feat")
    gm.fill("Name", "Stubborn")
    gm.fill("Effects", TYPO, then="")
    again = recovered_from_dialog(gm, launch)
    assert again.find("Effects").text() == TYPO
    again.fill("Effects", "MND +1")
    again.click("Create")
    assert len(again.campaign.library.named(Feat, "Stubborn").effects) == 1


def test_the_choices_of_level_up_come_back_after_a_crash_and_a_second_one(gm, launch):
    sheet(gm)
    gm.fill("HP", 5)
    level = gm.creature("Brannoch").level
    gm.run("creature.level_up")
    gm.click("Restore HP and Energy")
    again = recovered_from_dialog(recovered_from_dialog(gm, launch), launch)
    again.click("Then choose Feats")
    again.click("Level up")
    stats = again.campaign.statistics(again.creature("Brannoch"))
    assert (stats.creature.level, stats.creature.hp) == (level + 1, stats.max_hp.total)
    assert again.workspace.drafts.all() == []


def test_who_levels_up_together_comes_back_after_a_crash(gm, launch):
    wanted = {pc.name: pc.level + (pc.name != "Pip") for pc in gm.campaign.party}
    gm.run("party.level_up")
    gm.click("Pip")
    again = recovered_from_dialog(gm, launch)
    again.click("Level up")
    assert {pc.name: pc.level for pc in again.campaign.party} == wanted


def build_two_effects(gm):
    sheet(gm)
    gm.click("Edit effects in a form")
    gm.click("Add effect")


def test_effects_built_in_their_form_come_back_after_a_crash_as_a_line(gm, launch):
    build_two_effects(gm)
    again = recovered_from_dialog(gm, launch)
    assert again.creature("Brannoch").effects == ()
    step(again, "Effects", "Return")
    assert len(again.creature("Brannoch").effects) == 2


def test_effects_built_in_their_form_go_with_cancel(gm):
    build_two_effects(gm)
    gm.click("Cancel")
    assert (gm.find("Effects").text(), gm.workspace.drafts.all()) == ("", [])
    assert not gm.workspace.document.modified


@pytest.mark.parametrize("field", ["Level", "Strength", "Essence"])
def test_stepping_down_and_up_again_costs_nothing(gm, field):
    sheet(gm)
    before = gm.campaign
    step(gm, field, "Down", "Down", "Up", "Up")
    assert (gm.creature("Brannoch").hp, gm.campaign) == (54, before)
    assert not gm.workspace.document.modified


def test_a_run_comes_to_its_last_value_and_is_one_undo_step(gm):
    sheet(gm)
    step(gm, "Level", "Down", "Down", "Up")
    assert (gm.creature("Brannoch").hp, gm.workspace.document.undo_stack.count()) == (36, 1)
    gm.fill("Gold", 1)
    step(gm, "Level", "Up")
    assert gm.creature("Brannoch").hp == 36


def test_a_run_through_0_hp_leaves_no_mark_on_an_open_fight(gm):
    campaign = put_creature(gm.campaign, replace(gm.creature("Brannoch"), hp=1))
    fight = start_fight(campaign, campaign.encounters[0], random_roller(1))
    gm.workspace.edit("Start", lambda _: replace(campaign, fights=(fight,)))
    sheet(gm)
    step(gm, "HP", "Down")
    assert gm.campaign.fights != (fight,)
    gm.press("Up")
    assert gm.campaign.fights == (fight,)


def test_a_run_of_quantities_gives_back_what_the_item_held_up(gm):
    charm = Gear(id="charm", name="Charm", effects=effects("Max HP +6"))
    gm.workspace.edit("Add", lambda campaign: put_entry(campaign, charm))
    sheet(gm)
    gm.screen.sheet.receive([charm])
    gm.fill("HP", 60)
    step(gm, "Charm quantity", "Down")
    assert gm.creature("Brannoch").hp == 54
    gm.press("Up")
    assert gm.creature("Brannoch").hp == 60


def test_runs_in_the_library_and_in_house_rules_come_back_to_where_they_began(gm):
    before = gm.campaign
    mail = entry(gm, Gear, "Chain Mail")
    step(gm, "Max DEX", "Down")
    assert gm.campaign.library.by_id[mail.id].origin is Origin.CUSTOM
    gm.press("Up")
    gm.go("library", "house-rules")
    step(gm, "Feet of a cone for each further Enemy", "Up")
    assert gm.campaign.rules.cone_feet == 16
    gm.press("Down")
    assert (gm.campaign, gm.workspace.document.modified) == (before, False)


def test_tabbing_through_long_names_of_emoji_cuts_none(gm):
    brannoch = replace(gm.creature("Brannoch"), name=DRAGONS, player=DRAGONS, tags=(DRAGONS,) * 200)
    feat = Feat(id="long", name=DRAGONS)
    gm.workspace.edit(
        "Name", lambda c: replace(put_entry(put_creature(c, brannoch), feat), name=DRAGONS)
    )
    before = gm.campaign
    gm.go("creatures", brannoch.id)
    for field in ("Name", "Player", "Tags"):
        step(gm, field, "Return", "Tab")
    gm.go("library", "long")
    step(gm, "Name", "Return", "Tab")
    gm.run("file.rename")
    gm.click("Rename")
    assert gm.campaign == before


def test_what_is_typed_past_the_limit_gives_way_and_not_the_end_of_the_name(gm):
    sheet(gm)
    gm.fill("Name", "a", then="")
    gm.find("Name").insert("🐉" * 500)
    gm.press("Home")
    gm.type("b")
    assert gm.find("Name").text() == "a" + DRAGONS[1:]


def test_the_player_view_waits_for_the_gm_after_a_crash(gm, launch):
    gm.go("combat")
    gm.run("combat.start")
    gm.run("combat.player_view")
    before = gm.players.shown
    again = recovered(gm, launch)
    assert again.players is None
    again.run("combat.player_view")
    assert before.view.order
    assert again.players.shown == before
