"""The loot dialog, the reward's items, the fought mark and levelling together."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QTabBar

from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.loot import Stash
from fragments_desktop.rules.creature import Carried
from fragments_desktop.ui.loot.cards import Card
from tests.campaign.den import CAMPAIGN, DAY, ended, fought, spoils
from tests.ui.driver import open_dialogs
from tests.ui.files_steps import crash, started

AFTER = ended(fought("Thug 1", "Thug 2"))


@pytest.fixture
def looting(launch):
    gm = launch(AFTER)
    gm.run("party.loot")
    yield gm
    gm.click("Done")


def drag(gm, source, to):
    view = gm.find(source)
    card = next(c for c in gm.dialog.findChildren(Card) if c.list.accessibleName() == to)
    return gm.drop(card, view.model().mimeData(view.selectedIndexes()))


def test_a_drag_gives_so_many_and_each_is_an_undo_step(looting):
    looting.pick("Spoils", "Potion ×4")
    looting.fill("How many", 3)
    assert drag(looting, "Spoils", "Bo")
    looting.pick("Ann", "Axe")
    assert drag(looting, "Ann", "Stash")
    assert (looting.rows("Bo"), looting.rows("Stash")) == (["Potion ×3"], ["Axe"])
    assert "Potion" in looting.rows("Spoils")
    assert looting.workspace.document.undo_stack.count() == 2
    looting.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert (looting.campaign, looting.rows("Bo")) == (AFTER, [])


def test_the_spoils_are_dealt_out_by_keys_alone(looting):
    looting.press("1", "2", "0", "0", "0")
    assert spoils(looting.campaign) == []
    assert looting.rows("Stash") == ["6 Gold", "Potion ×4", "Axe ×2"]
    assert (looting.creature("Ann").gold, looting.rows("Bo")) == (9, ["Axe ×2"])
    looting.press("Right", "2")
    assert looting.creature("Bo").gold == 6


@pytest.mark.parametrize(("hand_out", "ending"), [(True, "the stash; "), (False, "- **Loot:** ")])
def test_spoils_taken_after_the_fight_join_its_recap(launch, hand_out, ending):
    before = ended(fought("Thug 1"), hand_out=hand_out, recap=DAY, blow_by_blow=True)
    gm = launch(before)
    gm.run("party.loot")
    gm.pick("Spoils", "Potion ×2")
    gm.press("2")
    gm.pick("Ann", "Axe")
    gm.press("0")  # This is no loot.
    assert f"{ending}Potion ×2 to [[Bo]]\n\n> [!secret]" in gm.campaign.notes[0].text
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm.campaign == before
    gm.click("Done")


def test_undo_returns_to_the_thing_so_that_it_can_go_to_another(looting):
    looting.press("1", "Ctrl+Z", "2")
    assert [each.gold for each in looting.campaign.party] == [0, 9]


def test_treasure_that_nobody_prepared_is_laid_out(looting):
    looting.click("Add…")
    looting.fill("How many to add", 12_000, then="Return")
    assert looting.rows("Spoils")[:2] == ["Found", "12,000 Gold"]
    looting.click("Add…")
    looting.pick("Choices", "Axe")
    looting.fill("How many to add", 12_000, then="Return")
    assert "at most 9,999 of one item" in looting.texts()
    looting.fill("How many to add", 3, then="Return")
    assert looting.rows("Spoils")[:2] == ["Found", "Axe ×3"]


def test_a_number_gives_what_was_just_added_and_not_what_was_selected(looting):
    looting.pick("Ann", "Axe")
    looting.click("Add…")
    looting.fill("How many to add", 40, then="Return")
    looting.press("2")
    assert (looting.rows("Ann"), looting.rows("Bo")) == (["Potion ×2", "Axe"], ["40 Gold"])


def test_gold_is_split_and_gear_is_sold(looting):
    looting.click("Split Gold…")
    assert "8 Gold\n7 Gold" in looting.texts()
    looting.press("Return")
    looting.pick("Spoils", "Axe ×2")
    assert looting.find("Sell").text() == "&Sell for 11 Gold"
    looting.click("Sell")
    looting.click("Leave behind")
    assert [each.gold for each in (*looting.campaign.party, looting.campaign.stash)] == [8, 7, 11]
    assert looting.rows("Spoils") == []


def test_a_move_past_a_limit_is_refused_whole(launch):
    full = replace(AFTER, stash=Stash(gear=(Carried("potion", 9_998),)))
    gm = launch(full)
    gm.run("party.loot")
    gm.click("Stash all")
    assert "The stash can hold at most 9,999 of Potion." in gm.texts()
    assert gm.campaign == full
    gm.click("Done")


def test_a_reward_won_without_a_fight_is_added_once_and_an_npc_can_trade(launch):
    gm = launch(CAMPAIGN)
    gm.run("party.loot")
    for name in ("Den", "Rook"):
        gm.click("Add…")
        assert ("Den" in gm.rows("Choices")) == (name == "Den")
        gm.pick("Choices", name)
        gm.click("Add")
    gm.pick("Spoils", "9 Gold")
    gm.press("3")
    assert (gm.creature("Rook").gold, gm.campaign.encounters[0].fought) == (54, True)
    gm.click("Done")


def test_looting_at_the_end_of_a_fight_waits_for_the_end_and_shares_its_undo_step(launch):
    fight = fought("Thug 1")
    gm = launch(start := put_fight(CAMPAIGN, fight))
    gm.go("combat", fight.id)
    gm.press("Ctrl+Shift+Return")
    assert "9 Gold is split among Ann and Bo.\nThe stash gets Axe ×2." in gm.texts()
    gm.click("Share the loot…")
    gm.pick("Spoils", "Axe ×2")
    gm.press("1", "Ctrl+Z")
    gm.pick("Spoils", "Axe ×2")
    gm.press("2", "Escape")
    assert "The stash gets" not in gm.texts()
    assert gm.campaign == start
    gm.click("End fight")
    assert (gm.creature("Bo").gear, gm.creature("Bo").gold) == ((Carried("axe", 2),), 4)
    assert "4 Gold and Axe ×2 to [[Bo]]" in gm.campaign.notes[-1].text
    assert spoils(gm.campaign) == [("Thug", "3 Gold", "Potion ×2", "Axe")]
    gm.press("Ctrl+Z")
    assert gm.campaign == start


def sharing_at_the_end(launch):
    fight = fought("Thug 1")
    gm = started(launch)
    gm.workspace.document.load(put_fight(CAMPAIGN, fight))
    gm.go("combat", fight.id)
    gm.run("combat.end")
    gm.click("With the blow-by-blow")
    gm.click("Share the loot…")
    gm.pick("Spoils", "Axe ×2")
    gm.press("2")
    return gm


def test_every_kind_of_sharing_at_the_end_of_a_fight_comes_back_after_a_crash(launch):
    gm = sharing_at_the_end(launch)
    gm.click("Add…")
    gm.fill("How many to add", 100, then="Return")
    gm.click("Split Gold…")
    gm.click("Split")
    gm.pick("Spoils", "Axe")
    gm.click("Sell")
    gm.click("Leave behind")
    cards = {name: gm.rows(name) for name in ("Stash", "Ann", "Bo")}
    crash(gm)
    for dialog in open_dialogs():
        dialog.done(0)

    again = started(launch)
    again.click("Recover")
    assert again.find("With the blow-by-blow").isChecked()
    again.click("Share the loot…")
    assert {name: again.rows(name) for name in cards} == cards
    again.press("Ctrl+Z", "Escape")
    again.click("End fight")
    assert (again.creature("Bo").gear, again.creature("Bo").gold) == ((Carried("axe", 2),), 56)
    assert spoils(again.campaign) == [("Thug", "Potion ×2")]
    assert again.workspace.drafts.all() == []


def test_one_escape_too_many_does_not_lose_the_sharing(launch):
    gm = sharing_at_the_end(launch)
    gm.press("Escape", "Escape", "Escape")
    assert "As the fight ends: give Axe ×2 to Bo." in gm.texts()
    gm.press("Escape")
    gm.click("Discard the sharing")
    assert (gm.dialog, gm.creature("Bo").gear, gm.workspace.drafts.all()) == (None, (), [])


def test_reward_items_and_the_fought_mark_are_edited_on_the_encounter(launch, few_fights):
    gm = launch(CAMPAIGN)
    gm.go("encounters")
    gm.click("Reward items")
    gm.type("pot")
    gm.press("Return")
    gm.fill("How many", 3)
    gm.pick("In the reward", "Axe ×2")
    gm.press("Del")
    assert gm.campaign.encounters[0].reward_items == (Carried("potion", 3),)
    gm.press("Escape")
    gm.click("Fought")
    [den] = gm.campaign.encounters
    assert (den.reward_items, den.fought) == ((Carried("potion", 3),), True)
    assert gm.find("Reward items").text() == "3 items…"
    assert "Den (fought)" in gm.find("Encounters", QTabBar).tabToolTip(0)
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert (gm.campaign, gm.find("Fought").isChecked()) == (CAMPAIGN, False)


def test_the_party_levels_up_in_one_undo_step(sample):
    before = sample.campaign
    sample.run("party.level_up")
    sample.click(before.party[1].name)
    sample.click("Level up")
    pairs = zip(before.party, sample.campaign.party, strict=True)
    assert [new.level - old.level for old, new in pairs] == [1, 0, 1, 1]
    sample.press("Ctrl+Z")
    assert sample.campaign == before
