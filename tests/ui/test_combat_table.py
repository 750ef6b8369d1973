"""At the table: stray words, real dice, Skill Checks, and what the tracker keeps in sight."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.rules.entries import Condition
from fragments_desktop.ui.combat import stray_words
from fragments_desktop.ui.combat.desk import Desk
from tests.cases import creature
from tests.engine.table import campaign_of, hp, in_order, pc, started, who
from tests.ui.fight_steps import LINE, able, now, open_fight, selected

ANN, BO = (
    pc("Ann", fights="Sword: melee 2d6; Axe: melee 1; Bow: ranged 1; Rock: thrown 1"),
    pc("Bo"),
)
BAT, RAT = creature("Bat", fights="Bite: melee 1d4"), creature("Rat")


@pytest.fixture
def table(launch, monkeypatch):
    monkeypatch.setattr(stray_words, "_KNOWN_MS", 600_000)  # A slow machine is no slow typist.
    cast, more = (ANN, BAT, RAT, BO), ("Prone", "Hidden", "Grappled", "Slowed")
    campaign = put_entries(campaign_of(*cast), [Condition(id=name, name=name) for name in more])
    fight = in_order(started(campaign), *(each.name for each in cast))
    return open_fight(launch, campaign, fight)


def burst(gm, word, apart):
    """With the keyboard's own times, which QTest leaves out."""
    for index, letter in enumerate(word):
        key = Qt.Key(ord(letter.upper()))
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter)
        event.setTimestamp(1000 + index * apart)
        QApplication.sendEvent(QApplication.focusWidget(), event)
        gm.settle()


@pytest.mark.parametrize("word", ["prone", "hidden", "grappled", "fall", "slowed", "bleeding"])
def test_a_word_of_the_typed_line_runs_no_command(table, word):
    before, steps = table.campaign, table.workspace.document.undo_stack.count()
    for letter in word:
        table.type(letter)
    assert (table.find(LINE).text(), table.dialog, selected(table)) == (word, None, ["Bat"])
    assert (table.campaign, table.workspace.document.undo_stack.count()) == (before, steps)


@pytest.mark.parametrize("word", ["never", "monk", "question", "oven", "xenon"])
def test_any_quick_word_becomes_text_and_takes_back_its_first_command(table, word):
    before = table.campaign
    burst(table, word, apart=90)
    assert (table.find(LINE).text(), table.campaign, selected(table)) == (word, before, ["Bat"])
    assert "Ann’s Turn" in table.texts()


def test_commands_at_a_human_pace_or_repeated_stay_commands(table):
    burst(table, "nm", apart=400)
    assert who(now(table), "Bat").actions_used == 1
    table.press("Escape")
    burst(table, "nn", apart=90)
    assert now(table).acting.name == "Bo"


def test_a_word_never_flashes_a_hidden_creature_on_the_player_view(table):
    table.press("H")
    table.run("combat.player_view")
    window = table.players
    for letter in "hid":
        table.type(letter)
        assert "Bat" not in window.accessibleDescription()
    table.press("Escape", "H")
    assert "Bat" not in window.accessibleDescription()
    table.press("Down")
    assert "Bat" in window.accessibleDescription()


def test_a_typed_roll_shows_its_result_before_enter(table):
    dc = now(table).battle.units[1].stats.physical_defense.total
    table.press("Q")
    table.click("I type totals")
    for total, verdict in ((dc - 1, "Miss"), (dc, "Hit"), (dc + 10, "Critical")):
        table.fill("d20", total, then="")
        assert table.find("Chance to hit").text() == verdict
    assert "Total to hit" in table.texts()
    table.fill("d20", dc, then="")
    table.fill("Damage dice", 9, then="Return")
    assert hp(now(table), "Bat") == BAT.hp - 9


def test_several_totals_go_to_the_targets_in_order(table):
    table.press("Shift+Down", "Q")
    table.type("=1 =24")
    assert "Bat: Miss · Rat: Hit" in table.texts()
    table.fill("Damage dice", "=5", then="Return")
    assert (hp(now(table), "Bat"), hp(now(table), "Rat")) == (BAT.hp, RAT.hp - 5)


def test_the_app_never_rolls_unasked_for_players_who_roll_their_own(table, launch):
    table.run("combat.players_roll")
    before = table.campaign
    table.press("Q", "Return")
    assert "Type the player’s roll" in table.texts()
    table.type("24")
    table.press("Return")
    assert (table.find("Damage dice").hasFocus(), table.campaign) == (True, before)
    table.type("7")
    table.press("Return")
    assert hp(now(table), "Bat") == BAT.hp - 7
    table.press("Q", "1", "Return")
    assert "misses" in table.rows("Log")[-1]
    logged = len(table.rows("Log"))
    table.press("Q", "Shift+Return")
    assert "Sword" in table.rows("Log")[logged]
    table.press("Ctrl+Z", "N", "Q", "Return")
    assert "Bat’s Bite" in " ".join(table.rows("Log"))
    assert Desk.of(launch().workspace).players_roll


def test_an_offer_asks_for_the_dice_of_a_player_who_rolls_their_own(fight_with):
    duelist = able("Duelist", "Riposte: Reaction when missed by melee, melee 1d4", role=ANN.role)
    gm = fight_with(BAT, duelist)
    gm.run("combat.players_roll")
    gm.press("Q")
    gm.type("=1")
    gm.press("Return", "Space")
    assert (gm.find("d20").hasFocus(), who(now(gm), "Duelist").reactions_used) == (True, 0)


def test_the_party_or_one_creature_makes_a_skill_check(table):
    skill = next(iter(now(table).battle.units[0].stats.skills))
    table.press("K")
    table.fill("DC", 18)
    table.fill("Ann’s roll", "=28", then="")
    assert table.find("Ann’s result").text() == "28: Critical Success"
    table.press("Return")
    ann, bo = table.rows("Log")[-2:]
    assert ann == f"Ann’s {skill} Check: Critical Success\n28 (typed) vs DC 18"
    assert bo.startswith(f"Bo’s {skill} Check")
    assert table.notice.startswith("Critical Success: Ann")
    table.press("Ctrl+Z", "K")
    table.choose("Who", "Bat")
    table.fill("Bat’s roll", "=14", then="Return")
    assert table.rows("Log")[-1].startswith(f"Bat’s {skill} Check: Failure")
    assert "Ann’s Turn" in table.rows("Log")[-2]


def test_a_fight_whose_sheets_have_changed_is_flagged_until_it_is_refreshed(table):
    def change(**fields):
        changed = replace(table.creature("Ann"), **fields)
        table.workspace.edit("Change", lambda campaign: put_creatures(campaign, [changed]))

    def flagged():
        return table.screen.tracker.header.refresh_button.isVisible()

    change(hp=5, gold=99, notes="Hurt")
    assert not flagged()
    change(level=ANN.level + 1)
    assert flagged()
    table.click("Sheets changed: Refresh")
    assert (who(now(table), "Ann").sheet.level, flagged()) == (ANN.level + 1, False)
    table.press("Ctrl+Z")
    assert flagged()


@pytest.mark.parametrize("number", range(3))
def test_a_fight_that_has_just_started_is_not_flagged(launch, number):
    gm = launch(sample_campaign())
    gm.go("encounters", gm.campaign.encounters[number].id)
    gm.press("F5")
    assert not gm.screen.tracker.header.refresh_button.isVisible()
