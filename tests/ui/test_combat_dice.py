"""Real dice at the table: typed rolls, players who roll their own, and Skill Checks."""

import pytest

from fragments_desktop.ui.combat.desk import Desk
from tests.cases import creature
from tests.engine.table import hp, pc, who
from tests.ui.fight_steps import able, now

ANN, BO = pc("Ann", fights="Sword: melee 2d6"), pc("Bo")
BAT, RAT = creature("Bat", fights="Bite: melee 1d4"), creature("Rat")


@pytest.fixture
def table(fight_with):
    return fight_with(ANN, BAT, RAT, BO)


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
