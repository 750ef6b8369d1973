"""Markers, countdowns, Delay, Ready and hazards, through the window."""

import pytest

from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.player_view import player_view
from fragments_desktop.rules.entries import Condition
from fragments_desktop.ui.combat.pending import Pending
from tests.cases import creature
from tests.engine.table import hp, marker, order, pc, who
from tests.ui.fight_steps import able, attack, enter, now


@pytest.fixture
def gm(fight_with):
    return fight_with(pc("Ann", fights="Sword: melee 1d4"), creature("Bat"), creature("Rat"))


def answer(gm, command, words):
    gm.run(f"combat.{command}")
    gm.type(words)
    gm.press("Return")


def waiting(gm):
    return [row for row in gm.workspace.window.findChild(Pending).rows if row.isVisible()]


def test_a_marker_is_given_in_its_dialog_and_undone(gm):
    answer(gm, "marker", "has the key, and a map")
    [applied] = who(now(gm), "Bat").applied
    assert (applied.marker, applied.shown) == ("has the key, and a map", False)
    assert gm.rows("Log")[-1].splitlines()[0].endswith(": has the key, and a map")
    gm.press("Ctrl+Z")
    assert not who(now(gm), "Bat").applied


def test_a_countdown_is_listed_shown_and_announced(gm):
    answer(gm, "countdown", "roof falls")
    [row] = waiting(gm)
    assert row.text.text() == "roof falls in 3 Rounds (secret)"
    row.act.click()
    assert player_view(now(gm)).countdowns == ("roof falls in 3 Rounds",)
    for _ in range(9):
        gm.press("Ctrl+Return")
    assert gm.find("Reminders").text() == "Time is up: roof falls"


def test_a_readied_action_is_taken_from_its_line(gm):
    answer(gm, "ready", "when it stirs")
    gm.press("Ctrl+Return")
    before = hp(now(gm), "Bat")
    waiting(gm)[0].act.click()
    attack(gm, 19, "3")
    assert hp(now(gm), "Bat") < before
    assert not waiting(gm)


def test_delay_by_its_dialog_and_by_the_typed_line(gm):
    answer(gm, "delay", "Rat")
    assert (order(now(gm)), marker(now(gm))) == (["Bat", "Rat", "Ann"], (1, "Bat"))
    enter(gm, "delay")
    assert (order(now(gm)), marker(now(gm))) == (["Rat", "Bat", "Ann"], (1, "Rat"))


def test_a_hazard_is_offered_on_its_turn(gm):
    answer(gm, "hazard", "Rocks: 4 damage to all within 10 ft")
    before = hp(now(gm), "Ann")
    for _ in range(3):
        gm.press("Ctrl+Return")
    gm.press("Space")
    gm.press("Return")
    assert hp(now(gm), "Ann") == before - 4


def test_a_hazard_is_nobodys_ally(gm):
    enter(gm, "hazard Rocks: 4 damage to all within 10 ft")
    gm.pick("Order", "Bat")
    gm.run("combat.allegiance")
    assert ("Enemies: Ann" in gm.texts(), "Rocks" in gm.texts()) == (True, False)
    gm.click("Cancel")


def test_an_attack_passes_a_selected_hazard_by(gm):
    enter(gm, "hazard Rocks: 4 damage to all within 10 ft")
    gm.find("Order").pick([who(now(gm), "Rocks").id])
    before = hp(now(gm), "Bat")
    attack(gm, 19, "3")
    assert hp(now(gm), "Bat") < before


def test_a_hazard_makes_no_skill_check(sample):
    sample.go("combat")
    sample.run("combat.start")
    sample.run("combat.next_turn")
    enter(sample, "hazard Rocks: 4 damage to all within 10 ft")
    sample.pick("Order", "Rocks")
    sample.run("combat.check")
    assert (sample.find("Who").count(), "Rocks" in sample.texts()) == (1, False)
    sample.click("Cancel")


def test_anything_more_knows_a_condition_that_was_made_during_the_fight(fight_with):
    gm = fight_with(able("Ann", "Mend: heal 2"), creature("Bat"))
    gm.workspace.edit("New", lambda c: put_entry(c, Condition(id="sticky", name="Sticky")))
    gm.press("Q")
    gm.fill("Anything more", "sticky", then="Return")
    assert [each.condition for each in who(now(gm), "Ann").applied] == ["sticky"]
