"""Running a fight in the real window, by keyboard unless the test is about the mouse."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QScrollArea

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.combatant import Stance
from fragments_desktop.rules.creature import Carried, Scores
from fragments_desktop.rules.dice import random_roller
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.campaign_file import load_campaign
from fragments_desktop.ui.widgets import drags
from tests.cases import creature
from tests.engine.table import (
    campaign_of,
    conditions,
    dice,
    hp,
    in_order,
    marker,
    order,
    pc,
    row,
    started,
    unit,
    who,
)
from tests.saving import save_campaign
from tests.ui.fight_steps import LINE, enter, now, open_fight, selected
from tests.ui.fitting import SMALL_WINDOW

# Ann has +6 to hit. A wolf has 30 HP and a Physical Defense of 17.
ANN = pc("Ann", fights="Sword: melee 1d8; Bow: ranged 30 ft 1d6", gear=(Carried("potion"),))
WOLF = creature("Wolf", level=2, has="Resist Fire 5; Resist All 2", fights="Bite: melee 1d6")
ROWS = (row(ANN), row(WOLF, count=2))
CAMPAIGN = replace(
    campaign_of(ANN, WOLF), encounters=(Encounter(id="den", name="Den", members=ROWS, reward=9),)
)


@pytest.fixture
def table(launch):
    """On Ann's Turn, ahead of Wolf 1 and Wolf 2."""
    fight = in_order(started(CAMPAIGN, *ROWS, reward=9), "Ann", "Wolf 1", "Wolf 2")
    return open_fight(launch, CAMPAIGN, fight)


def test_from_an_encounter_to_the_first_turn_with_a_players_own_die(launch):
    gm = launch(CAMPAIGN)
    gm.workspace.roller = dice(1, 10, 11)
    gm.press("F5")
    assert gm.rows("Prepared encounters") == ["Den"]
    gm.press("F5")
    gm.type("23")
    gm.press("Ctrl+Return")
    assert now(gm).round == 0
    assert "A d20 cannot show 23" in gm.texts()
    gm.fill("Ann’s d20", "", then="Tab")
    assert "A d20 cannot show 23" not in gm.texts()
    gm.fill("Ann’s d20", "19", then="Ctrl+Return")
    assert (marker(now(gm)), who(now(gm), "Ann").initiative) == ((1, "Ann"), 25)
    assert (gm.rows("Order"), selected(gm)) == (["Ann", "Wolf 2", "Wolf 1"], ["Wolf 2"])
    assert gm.workspace.place().id == now(gm).id


def test_typing_damages_and_heals_the_selected_creatures(table):
    table.press("Shift+Down")
    table.type("12 fire")
    assert "12 Fire - 5 Resist Fire - 2 Resist All = 5" in table.find("Preview").text()
    table.press("Return")
    assert (hp(now(table), "Wolf 1"), hp(now(table), "Wolf 2")) == (25, 25)
    assert table.rows("Log")[-1] == "Wolf 2 loses 5 HP\n12 Fire - 5 Resist Fire - 2 Resist All = 5"
    table.type("+3")
    table.press("Up", "Return")
    assert (hp(now(table), "Wolf 1"), hp(now(table), "Wolf 2")) == (28, 25)
    table.press("Ctrl+Z", "Ctrl+Z")
    assert (hp(now(table), "Wolf 2"), selected(table)) == (30, ["Wolf 1", "Wolf 2"])


def test_a_bad_line_is_kept_with_its_fault_selected(table):
    before = table.campaign
    enter(table, "12 frie")
    assert (table.find(LINE).selectedText(), table.campaign) == ("frie", before)
    assert "Did you mean Fire?" in table.find("Preview").text()
    table.press("Escape")
    assert (table.find(LINE).text(), table.find("Order").hasFocus()) == ("", True)


def test_next_turn_first_does_what_is_typed(table):
    table.type("12 frie")
    table.press("Ctrl+Return")
    assert marker(now(table)) == (1, "Ann")
    table.fill(LINE, "12", then="Ctrl+Return")
    assert (marker(now(table)), hp(now(table), "Wolf 1")) == ((1, "Wolf 1"), 20)


def test_an_attack_is_one_key_away_and_shows_its_chance_first(table):
    assert table.rows("Abilities") == [
        "Sword, 50% to hit",
        "Bow, 50% to hit",
        "Potion ×1",
    ]
    table.press("W", "Down")
    table.fill("Distance (ft)", 61, then="")
    table.fill("Advantage", 1, then="")
    assert table.find("Chance to hit").text() == "64%"
    table.workspace.roller = dice(2, 13, 4)
    table.press("Return")
    assert (hp(now(table), "Wolf 2"), who(now(table), "Ann").actions_used) == (22, 1)
    assert "[2, 13] + 4 = 17 (Advantage, Range 61 ft -2) vs Physical 17" in table.rows("Log")[-1]
    table.press("N", "N", "N")
    assert selected(table) == ["Wolf 2"]


def test_any_die_of_an_attack_can_be_typed(table):
    table.workspace.roller = dice()
    table.press("Q")
    table.type("=27")
    table.press("Tab")
    table.type("9")
    table.press("Return")
    assert "A d8 cannot show 9." in table.texts()
    table.fill("Damage dice", 3, then="Return")
    assert hp(now(table), "Wolf 1") == 30 - 16
    table.press("Q")
    table.fill("Distance (ft)", 10, then="")
    assert "beyond its Reach" in table.texts()
    table.press("Escape")
    assert (who(now(table), "Ann").actions_used, table.find("Order").hasFocus()) == (1, True)


def test_an_attack_that_drops_its_target_selects_the_next_enemy(table):
    table.press("Q")
    table.type("20")
    table.fill("Damage dice", "=40", then="Return")
    assert (hp(now(table), "Wolf 1"), selected(table)) == (-8, ["Wolf 2"])


def test_a_result_can_be_changed_from_the_log(table):
    enter(table, "12")
    table.press("D")
    table.type("3")
    table.press("Return")
    assert (hp(now(table), "Wolf 1"), table.rows("Log")[-1][:17]) == (27, "Wolf 1 loses 3 HP")
    table.press("L", "Return")
    table.fill("HP lost", 0, then="Return")
    assert hp(now(table), "Wolf 1") == 30


def test_a_long_log_ends_in_sight_and_gives_every_receipt_its_room(table):
    enter(table, "; ".join(["1 fire"] * 20 + ["+1"] * 10))
    enter(table, "; ".join(["+1"] * 45))
    log = table.find("Log")
    last = log.visualRect(log.model().index(log.model().rowCount() - 1, 0))
    assert log.viewport().rect().contains(last)
    log.scrollToTop()
    rows = table.rows("Log")
    receipt = next(index for index, text in enumerate(rows) if "Resist" in text)
    assert log.rowHeight(receipt) > log.rowHeight(rows.index("Wolf 1 has Initiative 90")) + 10


def test_scenario_17_one_undo_takes_back_a_whole_next_turn(table):
    enter(table, "poisoned 5, dazed until start")
    before = table.campaign
    table.press("Ctrl+Return")
    fight = now(table)
    assert (marker(fight), hp(fight, "Wolf 1")) == ((1, "Wolf 1"), 27)
    assert conditions(fight, "Wolf 1") == {"poisoned": 5}
    table.press("Ctrl+Z")
    assert table.campaign == before
    assert "Ann’s Turn" in table.texts()


def test_conditions_by_dialog_include_those_added_to_the_library_since(table):
    table.workspace.edit("Add", lambda c: put_entry(c, Condition(id="soaked", name="Soaked")))
    table.press("C")
    table.type("soa")
    table.choose("Lasts", "End of a next Turn")
    table.choose("Whose Turn", "Wolf 2")
    table.click("Apply")
    assert "Soaked until the end of Wolf 2’s Turn" in table.texts()
    table.press("C")
    table.click("End it")
    assert conditions(now(table), "Wolf 1") == {}
    enter(table, "dazed")
    table.click("End Dazed")
    assert conditions(now(table), "Wolf 1") == {}


def test_scenario_24_a_short_poison_gives_way_to_the_lasting_one(table):
    enter(table, "poisoned 1, poisoned 5 for 1 round")
    assert {"Poisoned 1 until removed", "Poisoned 5 for 1 Round"} <= set(table.texts().splitlines())
    assert conditions(now(table), "Wolf 1") == {"poisoned": 5}
    table.press(*"NNN")
    assert conditions(now(table), "Wolf 1") == {"poisoned": 1}
    table.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    table.click("End Poisoned 1")
    assert [each.value for each in who(now(table), "Wolf 1").applied] == [5]


def test_scenario_25_two_typed_bonuses_stack_and_each_runs_out_in_its_own_time(table):
    def defense():
        return unit(now(table), "Wolf 1").stats.physical_defense.total

    enter(table, "Physical Defense +2 for 1 round")
    table.press("N", "Down")
    enter(table, "Physical Defense +2 for 1 round")
    assert table.texts().count("Physical Defense +2 for 1 Round") == 2
    defenses = []
    for _ in range(3):
        table.press("N")
        defenses.append(defense())
    assert defenses == [21, 19, 17]


def test_each_of_many_applications_can_be_ended_alone(table):
    enter(table, "poisoned 1, poisoned 2, poisoned 3, poisoned 4 for 2, dazed")
    assert table.screen.minimumSizeHint().height() < 536  # The room on a small laptop.
    table.click("2 more…")
    menu = QApplication.activePopupWidget()
    assert [each.text() for each in menu.actions()] == [
        "End Poisoned 4 (for 2 Rounds)",
        "End Dazed (until removed)",
    ]
    menu.actions()[0].trigger()
    menu.close()
    assert conditions(now(table), "Wolf 1") == {"poisoned": 3, "dazed": 0}


def test_reactions_items_focus_and_counting(table):
    table.press("X", "Q")
    table.type("11")
    table.fill("Damage dice", "=9", then="Return")
    assert (hp(now(table), "Ann"), who(now(table), "Wolf 1").reactions_used) == (6, 1)
    assert selected(table) == ["Wolf 1"]
    table.press("Up")
    enter(table, "2 energy")
    table.press("Down", "E")
    table.type("1 1")
    table.press("Return", "F", "M", "M", "Shift+M")
    ann = who(now(table), "Ann")
    assert (ann.hp, ann.energy, ann.actions_used) == (12, 5, 3)
    table.click("Actions")
    assert who(now(table), "Ann").actions_used == 0


def test_a_drop_offers_the_table_and_the_end_reaches_the_sheet(table):
    table.press("Up")
    enter(table, "16")
    assert "Ann dropped" in table.texts()
    table.press("S")
    table.type("3")
    table.press("Return")
    assert "The party is down." in table.texts()
    table.press("Ctrl+Shift+Return")
    assert "Incapacitated, Scar: Limp" in table.texts()
    assert table.find("Ann: HP 15 → -1").isChecked()
    table.press("Return")
    ann = table.creature("Ann")
    assert (ann.hp, ann.scars, ann.gold, table.campaign.fights) == (-1, ("limp",), 0, ())
    assert table.campaign.spoils.piles[0].gold == 9
    assert "**Scars:** [[Ann]]: Limp" in table.campaign.notes[-1].text
    table.click("Rest")
    assert table.creature("Ann").hp == 15
    table.press("Ctrl+Z", "Ctrl+Z")
    assert table.rows("Order") == ["Ann", "Wolf 1", "Wolf 2"]


def test_creatures_join_leave_change_side_and_are_renamed(table):
    table.press_keys_of("combat.leave")
    table.press("A")
    table.type("wolf")
    table.click("Hidden from the players")
    table.click("Add")
    assert (sorted(order(now(table))), who(now(table), "Wolf 3").hidden) == (
        ["Ann", "Wolf 2", "Wolf 3"],
        True,
    )
    table.press("B")
    table.choose("Side", "Neutral")
    table.choose("Exception: regards", "Ann")
    table.choose("As", "Ally")
    table.click("Apply")
    table.press("F2")
    table.type("<b>Fang & Co")
    table.press("Return")
    fang = who(now(table), "<b>Fang & Co")
    assert (fang.side, [regard.stance for regard in fang.regards]) == (Side.NEUTRAL, [Stance.ALLY])


def test_the_order_changes_by_drag_and_by_key(table, qtmodeltester):
    view = table.find("Order")
    data = view.model().mimeData([view.model().index(2, 0)])
    assert table.drop("Order", data, QPoint(50, 3))
    assert table.rows("Order") == ["Wolf 2", "Ann", "Wolf 1"]
    table.press("Alt+Up")
    assert (table.rows("Order"), marker(now(table))) == (["Wolf 2", "Wolf 1", "Ann"], (1, "Ann"))
    assert not table.drop("Order", drags.pack(drags.ENTRIES, ["limp"]))
    for name in ("Order", "Log", "Abilities"):
        qtmodeltester.check(table.find(name).model())


def test_scenario_11_the_fight_takes_a_sheets_change_only_on_request(table):
    table.workspace.edit("Raise", lambda c: put_creature(c, replace(WOLF, scores=Scores(DEX=9))))
    assert table.rows("Abilities")[0] == "Sword, 50% to hit"
    table.run("combat.refresh")
    assert table.rows("Abilities")[0] == "Sword, 30% to hit"


def test_scenario_19_two_fights_resume_exactly_after_a_restart(table, launch, tmp_path):
    enter(table, "7, bleeding 3 for 5")
    table.press(*"NNNNNNN", "M", "F5", "F5", "Ctrl+Return")
    first, second = table.campaign.fights
    assert (marker(first), second.round) == ((3, "Wolf 1"), 1)
    save_campaign(table.campaign, tmp_path / "two.fragments")
    table.window.hide()
    gm = launch(load_campaign(tmp_path / "two.fragments"))
    assert gm.campaign.fights == (first, second)
    gm.press("Ctrl+3")
    assert gm.rows("Fights in progress") == ["Den", "Test"]
    gm.press("Down", "Return")
    assert {"Round 3", "Wolf 1’s Turn"} <= set(gm.texts().splitlines())
    gm.run("combat.pause")
    gm.press("Del")
    assert gm.campaign.fights == (second,)


def test_the_fights_keys_do_nothing_elsewhere(table):
    table.find("Log").parent().parent().setCurrentIndex(1)
    table.fill("Fight notes", "man has 2 cats", then="")
    assert (now(table).notes, marker(now(table))) == ("man has 2 cats", (1, "Ann"))
    table.go("library")
    assert not table.workspace.actions["combat.next_turn"].isEnabled()


def test_the_player_view_follows_the_fight_and_keeps_its_secrets(table):
    table.press("F11")
    window = table.players
    assert table.find("Player view").isChecked()
    table.press("H")
    assert window.accessibleDescription() == "Ann, 15 / 15, acting\nWolf 2, Unhurt"
    table.press("Down")
    enter(table, "5")
    picture = window.grab().toImage()
    enter(table, "5, Physical Defense +3")
    table.press("Up")
    enter(table, "20, dazed")
    table.press("N")
    assert marker(now(table)) == (1, "Wolf 1")
    assert window.grab().toImage() == picture
    table.press("N")
    assert window.grab().toImage() != picture
    table.press("F11")
    assert not window.isVisible()
    assert not table.workspace.actions["combat.player_view"].isChecked()


def test_an_unplanned_fight_starts_with_the_party_and_can_draw_on_the_bestiary(sample):
    sample.go("combat")
    sample.click("Unplanned fight")
    sample.type("drake")
    name = sample.rows("Creatures")[0]
    sample.press("Return")
    assert len(now(sample).combatants) == 5
    assert who(now(sample), name).sheet.id == sample.creature(name).id


def test_four_against_six_to_the_end_without_the_mouse_on_a_small_screen(sample):
    sample.workspace.roller = random_roller(3)
    sample.window.resize(*SMALL_WINDOW)
    sample.press("Ctrl+3", "Down", "Return", "Ctrl+Return")
    assert [len(now(sample).battle.standing[side]) for side in (Side.PARTY, Side.FOES)] == [4, 6]
    page = next(a for a in sample.window.findChildren(QScrollArea) if a.widget() is sample.screen)
    while victor(now(sample).battle) is None:
        for _ in range(2 * (now(sample).acting.hp > 0)):
            sample.press("Q", "Return")
        sample.press("N")
        assert not page.verticalScrollBar().isVisible()
        assert not page.horizontalScrollBar().isVisible()
    left = {c.name: c.hp for c in now(sample).combatants if c.individual}
    sample.press("Ctrl+Shift+Return", "Return")
    assert {name: sample.creature(name).hp for name in left} == left
    assert QApplication.focusWidget() is sample.find("Prepared encounters")


def test_starting_an_encounter_again_offers_the_fight_in_progress(sample):
    sample.press("Ctrl+2", "F5")
    first = sample.workspace.place()
    assert not sample.notice
    sample.press("Ctrl+2", "F5")
    sample.click("Resume that one")
    assert sample.workspace.place() == first


def test_a_fight_opened_in_large_text_fits_again_in_normal_text(sample):
    sample.run("view.largest_text")
    sample.press("Ctrl+2", "F5")
    sample.run("view.normal_text")
    assert sample.screen.minimumSizeHint().width() < 1_000
