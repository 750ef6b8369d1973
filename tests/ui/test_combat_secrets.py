"""What the players' screen shows of a fight, and what the GM is told about that."""

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.play import play
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.engine.commands import SetHp
from fragments_desktop.rules.terms import Side
from tests.cases import creature
from tests.engine.table import campaign_of, dice, id_of, marker, order, pc, row
from tests.ui.fight_steps import attack, now, selected

ANN = pc("Ann", level=4)
WOLF = creature("Wolf", fights="Bite: melee 1d6")


def start(launch, *rows, others=(), **more):
    """With the player view open. Initiative runs from the last row to the first."""
    den = Encounter(id="den", name="Den", members=rows, **more)
    gm = launch(replace(campaign_of(ANN, WOLF, *others), encounters=(den,)))
    gm.workspace.roller = dice(1, 8, 12, 16, 20)
    gm.press("F11", "Ctrl+3", "F5")
    return gm


def seen(gm):
    return [each.name for each in gm.players.shown.view.order]


def heading(gm, name):
    """The first line of what a row of the order tells."""
    index = gm.find("Order").model().index(gm.rows("Order").index(name), 0)
    return index.data(Qt.ItemDataRole.AccessibleTextRole).splitlines()[0].removeprefix("Acting: ")


def test_scenario_30_foes_in_ambush_are_unseen_until_they_act_or_are_revealed(launch):
    gm = start(launch, row(ANN), row(WOLF, count=2), ambush=Side.FOES)
    gm.press("Ctrl+Return")
    assert (marker(now(gm)), seen(gm)) == ((1, "Wolf 2"), ["Ann"])
    assert heading(gm, "Wolf 2") == "Wolf 2, Foe, Unseen in ambush"
    attack(gm, "1")
    assert seen(gm) == ["Wolf", "Ann"]
    gm.press("Up", "H")
    gm.qtbot.waitUntil(lambda: seen(gm) == ["Wolf 1", "Wolf 2", "Ann"])
    assert heading(gm, "Wolf 1") == "Wolf 1, players see “Wolf 2”, Foe"
    model, wolf = (
        gm.find("Order").model(),
        next(c for c in now(gm).combatants if c.name == "Wolf 1"),
    )
    assert [model.alias_within(wolf, width) for width in (300, 40)] == [
        "players see “Wolf 2”",
        "as 2",
    ]


def test_a_pc_is_aimed_at_a_foe_that_it_can_see(launch):
    gm = start(launch, row(ANN), row(WOLF), row(WOLF, id="shy", hidden=True))
    gm.press("Ctrl+Return", "N", "N")
    assert (marker(now(gm)), selected(gm)) == ((1, "Ann"), ["Wolf 1"])


def test_scenario_30_a_partys_ambush_hides_nobody(launch):
    gm = start(launch, row(ANN), row(WOLF), ambush=Side.PARTY)
    assert (seen(gm), heading(gm, "Wolf")) == (["Wolf", "Ann"], "Wolf, Foe")


def test_scenario_31_no_number_tells_of_those_on_the_way(launch):
    gm = start(launch, row(ANN), row(WOLF, id="late", count=3, arrives=3), row(WOLF))
    assert seen(gm) == ["Wolf", "Ann"]
    assert heading(gm, "Wolf 4") == "Wolf 4, players see “Wolf”, Foe"


def test_scenario_31_a_hidden_foes_first_turn_changes_nothing_that_the_players_see(launch):
    gm = start(launch, row(ANN), row(WOLF, hidden=True))
    picture = gm.players.grab().toImage()
    gm.press("Ctrl+Return")
    assert (marker(now(gm)), gm.players.grab().toImage()) == ((1, "Wolf"), picture)


def test_scenario_32_a_fight_leaves_dead_pcs_out_and_says_so(launch):
    gm = start(launch, row(WOLF), others=[pc("Bo", hp=-15, dead=True)])
    assert (sorted(order(now(gm))), gm.notice) == (["Ann", "Wolf"], "Bo is dead, and left out.")
    gm.run("combat.pause")
    assert gm.find("The party").source.rows[1].detail.startswith("Dead")


def test_the_player_view_closes_with_its_monitor_and_can_come_back(launch):
    gm = start(launch, row(ANN), row(WOLF))
    QApplication.instance().screenRemoved.emit(gm.players.screen())
    assert (gm.players.isVisible(), gm.find("Player view").isChecked()) == (False, False)
    assert "the player view is closed until it is back" in gm.notice
    gm.click("Show it here")
    assert (gm.players.isVisible(), gm.find("Player view").isChecked()) == (True, True)


def test_only_the_gm_is_told_that_a_foe_would_flee(launch):
    gm = start(launch, row(ANN), row(WOLF, count=2, temper=Temper.HALF_DOWN))
    gm.press("Ctrl+Return")
    assert heading(gm, "Wolf 1") == "Wolf 1, Foe"
    fight = play(now(gm), [SetHp((id_of(now(gm), "Wolf 2"),), 0)])
    gm.workspace.edit("Fell", lambda campaign: put_fight(campaign, fight))
    assert heading(gm, "Wolf 1") == "Wolf 1, Foe, Would flee"
    assert "Wolf 1" in seen(gm)
    assert "flee" not in repr(gm.players.shown.view)
