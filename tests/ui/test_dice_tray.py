import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature, remove_creatures
from fragments_desktop.rules.dice import typed_roller
from tests.ui.dice_steps import rolls, turn_to
from tests.ui.driver import LEFT


@pytest.fixture
def tray(gm):
    gm.press("Ctrl+R")
    return gm


def test_an_expression_shows_exact_odds_and_rolls_once_on_enter(tray):
    tray.workspace.roller = typed_roller([2, 6, 3])
    tray.fill("At least", 18)
    tray.fill("Dice to roll", "3d6", "Return")
    assert "0.5% for 18 or more" in tray.texts()
    assert rolls(tray) == "11 3d6 [2, 6, 3]"


def test_a_creature_lends_its_level_and_bad_dice_are_named(tray):
    tray.fill("Dice to roll", "1d8 + Level", None)
    assert "Choose below whose Level" in tray.texts()
    tray.choose("Whose Level and Attributes", "Pip")
    tray.workspace.roller = typed_roller([5])
    tray.click("Roll")
    assert rolls(tray) == "8 1d8 + Level [5] + 3"
    tray.fill("Dice to roll", "999999d6", "Return")
    assert "1 to 100 dice" in tray.notice


def test_a_check_against_a_dc_with_advantage(tray):
    turn_to(tray, "Check")
    tray.choose("Who", "Brannoch")
    tray.choose("Check", "Climb")
    tray.choose("Advantage", "Advantage")
    tray.fill("DC", 22)
    assert "d20+11: 75% to succeed, 0% critical" in tray.texts()
    tray.workspace.roller = typed_roller([3, 11])
    tray.click("Roll")
    assert rolls(tray) == "22 Brannoch: Climb Success [11] + 11 (rolled 3, 11) against DC 22"


def test_the_initiator_wins_a_tied_opposed_check(tray):
    turn_to(tray, "Opposed")
    assert "52.5% to succeed" in tray.texts()
    tray.workspace.roller = typed_roller([9, 9])
    tray.click("Roll")
    assert "Success [9] against [9] = 9" in rolls(tray)


def test_the_whole_party_makes_a_skill_check(tray):
    turn_to(tray, "Party")
    tray.choose("Check", "Sneak")
    tray.workspace.roller = typed_roller([1, 7, 14, 10])
    tray.click("Roll")
    for words in (
        "Brannoch: Sneak Failure",
        "Ysolde Marr: Sneak Success",
        "Pip: Sneak Critical Success",
    ):
        assert words in rolls(tray)


def test_a_dead_pc_does_not_roll_with_the_party(tray):
    dead = replace(tray.creature("Pip"), hp=-200, dead=True)
    tray.workspace.edit("Kill", lambda campaign: put_creature(campaign, dead))
    turn_to(tray, "Party")
    tray.click("Roll")
    assert ("Brannoch" in rolls(tray), "Pip" in rolls(tray)) == (True, False)


def test_a_deleted_creature_leaves_the_tray(tray):
    turn_to(tray, "Check")
    tray.choose("Who", "Pip")
    tray.workspace.edit("Delete", lambda campaign: remove_creatures(campaign, ["Pip"]))
    assert tray.find("Who").findText("Pip") == -1


def test_clicking_an_attack_or_skill_on_a_sheet_rolls_it(gm):
    gm.workspace.roller = typed_roller([12, 4, 10])
    gm.pick("Creatures list", "Brannoch")
    gm.click("Longsword attack")
    assert rolls(gm).startswith(
        "23 Brannoch: Longsword [12] + 11 against Physical Defense 15 damage (30 if critical)"
    )
    gm.click("Climb")
    assert rolls(gm).startswith("21 Brannoch: Climb")
    gm.click("Clear the rolls")
    assert "Brannoch" not in rolls(gm)


def test_the_tray_stays_open_from_one_start_to_the_next(tray, launch):
    again = launch(tray.campaign)
    assert again.workspace.actions["view.dice"].isChecked()
    again.click("Close the dice tray")
    assert not launch(tray.campaign).workspace.actions["view.dice"].isChecked()


def test_typing_replaces_the_last_dice_when_the_tray_opens(tray):
    tray.type("3d8")
    assert tray.find("Dice to roll").text() == "3d8"


def test_no_skill_is_named_until_there_is_someone_to_use_it(tray):
    turn_to(tray, "Check")
    tray.choose("Who", "Pip")
    skill = tray.find("Check")
    tray.choose("Who", "No creature")
    assert not skill.isVisible()


def test_closing_the_tray_gives_the_keys_back(sample):
    sample.go("notes")
    sample.press("Ctrl+R", "Ctrl+R")
    assert sample.find("List of notes").hasFocus()


def test_enter_rolls_after_a_click_on_another_tab(sample):
    sample.run("view.dice")
    tabs = sample.find("Kind of roll")
    sample.qtbot.mouseClick(tabs, LEFT, pos=tabs.tabRect(3).center())
    sample.press("Return")
    assert "Brannoch" in rolls(sample)
