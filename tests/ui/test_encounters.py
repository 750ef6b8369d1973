"""Building encounters in the real window."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QTabBar

from fragments_desktop.campaign.creatures import put_creature, remove_creatures
from fragments_desktop.campaign.fights import put_fight, start_fight
from fragments_desktop.campaign.starter import new_campaign
from fragments_desktop.rules.terms import Side
from fragments_desktop.ui.encounters.member_rows import steppers
from fragments_desktop.ui.widgets import drags
from tests.ui.driver import LEFT, PLAIN
from tests.ui.fitting import SMALL_WINDOW

PARTY, FOES = "Party and allies", "Foes"
PCS = ["Brannoch", "Ysolde Marr", "Pip", "Zoë Kárpáti"]


@pytest.fixture
def gm(gm):
    gm.go("encounters")
    return gm


def drop(gm, *names, on=FOES, at=None):
    return gm.drop(on, drags.pack(drags.CREATURES, names), at)


def encounter(gm):
    return gm.screen.editor.encounter


def foes(gm):
    return [(m.creature, m.count) for m in encounter(gm).members if m.side is Side.FOES]


def names(gm):
    return [each.name for each in gm.campaign.encounters]


def context_menu(gm, name):
    viewport = gm.find(name).viewport()
    at = QPoint(20, 20)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, viewport.mapToGlobal(at))
    QApplication.sendEvent(viewport, event)
    return QApplication.activePopupWidget()


def test_scenario_10_a_drop_works_before_there_is_an_encounter(gm):
    assert "No encounters yet" in gm.texts()
    assert drop(gm, "Marsh Wolf")
    assert (names(gm), gm.rows(PARTY), gm.rows(FOES)) == (["New encounter"], PCS, ["Marsh Wolf"])
    gm.run("edit.undo")
    assert (names(gm), gm.rows(FOES)) == ([], [])


def test_scenario_10_a_drop_on_an_empty_encounter_adopts_a_starter_creature_in_one_step(launch):
    gm = launch(new_campaign())
    gm.run("encounter.new")
    gm.type("Ford <b> & Co")
    gm.press("Return")
    gm.pick("Bestiary", "Cave Bear")
    assert gm.drop(FOES, gm.find("Bestiary").drag_data())
    assert foes(gm) == [(gm.creature("Cave Bear").id, 1)]
    gm.press("Ctrl+Z")
    assert (gm.campaign.creatures, names(gm), foes(gm)) == ((), ["Ford <b> & Co"], [])


def test_scenario_10_enter_the_button_and_the_menu_do_what_the_drag_does(gm):
    gm.fill("Search the bestiary", "marsh wo", then="Return")
    gm.click("Add to foes")
    gm.choose_from_menu("Add to the Foes", context_menu(gm, "Bestiary"))
    drop(gm, "Marsh Wolf")
    assert foes(gm) == [("Marsh Wolf", 4)]
    gm.find("Bestiary").setFocus()
    gm.press("Alt+Left")
    assert gm.rows(PARTY) == [*PCS, "Marsh Wolf"]


def test_scenario_11_encounters_follow_the_sheet_and_keep_their_adjustments(gm):
    drop(gm, "Marsh Wolf")
    gm.fill("Name here", "Alpha")
    gm.fill("Level here", 3)
    gm.fill("Max HP here", 50)
    fight = start_fight(gm.campaign, encounter(gm), gm.workspace.roller)
    wolf = gm.creature("Marsh Wolf")
    stronger = replace(wolf, scores=replace(wolf.scores, STR=8))
    gm.workspace.edit("STR", lambda campaign: put_creature(put_fight(campaign, fight), stronger))
    [row] = gm.find(FOES).source.rows
    assert (row.name, row.level, row.max_hp) == ("Alpha", 3, 3 * 18 + 5)
    assert gm.find("Max HP here").value() == 59
    assert gm.campaign.fights == (fight,)
    gm.click("Reset")
    assert str(gm.find(FOES).source.rows[0]).startswith("Marsh Wolf ×1, Level 2, 36 HP")


def test_many_drop_where_the_line_is_and_rows_move_by_drag_and_by_key(gm):
    drop(gm, "Marsh Wolf")
    drop(gm, "Bog Troll", "Fen Adder", at=QPoint(30, 4))
    assert gm.rows(FOES) == ["Bog Troll", "Fen Adder", "Marsh Wolf"]
    gm.pick(FOES, "Marsh Wolf")
    gm.drop(FOES, gm.find(FOES).drag_data(), QPoint(30, 50))
    assert gm.rows(FOES) == ["Bog Troll", "Marsh Wolf", "Fen Adder"]
    gm.press("Alt+Up", "Alt+Up")
    assert gm.rows(FOES) == ["Marsh Wolf", "Bog Troll", "Fen Adder"]
    gm.press("Alt+Down", "Alt+Down", "Alt+Down")
    assert gm.rows(FOES) == ["Bog Troll", "Fen Adder", "Marsh Wolf"]
    gm.press("Alt+Left", "Alt+Up")
    assert gm.rows(PARTY)[3:] == ["Marsh Wolf", "Zoë Kárpáti"]
    gm.drop(FOES, gm.find(PARTY).drag_data())
    assert (gm.rows(PARTY), gm.rows(FOES)[-1]) == (PCS, "Marsh Wolf")


def test_a_drop_beside_the_sides_joins_its_own_and_a_stranger_is_refused(gm):
    assert gm.drop(gm.screen, drags.pack(drags.CREATURES, ["Bog Troll"]), QPoint(700, 60))
    assert not gm.drop("Bestiary", drags.pack(drags.CREATURES, ["Bog Troll"]))
    drop(gm, "from another window")
    assert "not in this campaign" in gm.notice
    drop(gm, "Pip", on=PARTY)
    assert "Already in this encounter: Pip" in gm.notice
    assert (foes(gm), gm.rows(PARTY)) == ([("Bog Troll", 1)], PCS)


def test_counts_by_click_key_and_field_move_the_rough_weight(gm):
    drop(gm, "Marsh Wolf")
    assert "1 · rough weight 0.13" in gm.texts()
    view = gm.find(FOES)
    plus = steppers(view.visualRect(view.model().index(0, 0)))[1].center()
    QTest.mouseClick(view.viewport(), LEFT, PLAIN, plus)
    gm.pick(FOES, "Marsh Wolf")
    gm.press("+", "+", "-")
    assert "3 · rough weight 0.39" in gm.texts()
    gm.choose_from_menu("Split One Off", context_menu(gm, FOES))
    gm.fill("Count", 5)
    assert foes(gm) == [("Marsh Wolf", 2), ("Marsh Wolf", 5)]
    view.setFocus()
    gm.press("Delete", "-", "-")
    assert foes(gm) == []


def test_absence_arrival_ambush_notes_and_reward_are_kept(gm):
    drop(gm, "Bog Troll")
    gm.fill("Arrives in Round", 3)
    gm.pick(PARTY, "Pip")
    gm.press("Space")
    assert gm.find("Absent").isChecked()
    gm.choose("Ambush", "By the foes")
    gm.fill("Reward", 120)
    gm.fill("Encounter notes", "Deep mud")
    [saved] = gm.campaign.encounters
    assert (saved.ambush, saved.reward, saved.notes) == (Side.FOES, 120, "Deep mud")
    assert [(m.creature, m.arrives) for m in saved.members if m.arrives > 1] == [("Bog Troll", 3)]
    assert [m.creature for m in saved.members if m.absent] == ["Pip"]
    gm.press("Ctrl+Z")
    assert (encounter(gm).notes, encounter(gm).reward) == ("", 120)


def test_a_refused_adjustment_is_explained_and_not_left_on_show(gm):
    drop(gm, "Bog Troll")
    gm.fill("Max HP here", 50_000)
    assert "at most 9999" in gm.notice
    assert gm.find("Max HP here").value() == 95


def test_encounters_are_duplicated_ordered_and_deleted_and_undo_shows_where(sample):
    wolves, bridge, chapel = names(sample)
    sample.go("encounters")
    sample.press("Ctrl+D")
    assert names(sample) == [wolves, f"{wolves} 2", bridge, chapel]
    sample.press("Ctrl+Shift+PgDown")
    sample.find("Encounters", QTabBar).moveTab(3, 0)
    assert names(sample) == [chapel, wolves, bridge, f"{wolves} 2"]
    assert sample.workspace.selection().encounters == (sample.campaign.encounters[3].id,)
    sample.press("Ctrl+Shift+Delete", "Ctrl+PgUp")
    assert (len(names(sample)), sample.find("Encounter name").text()) == (3, wolves)
    sample.go("creatures")
    sample.run("edit.undo")
    assert sample.find("Encounter name").text() == f"{wolves} 2"


def test_a_half_typed_name_goes_to_the_encounter_it_was_typed_in(sample):
    sample.go("encounters")
    sample.fill("Encounter name", "Dusk", then="Ctrl+PgDown")
    assert names(sample)[:2] == ["Dusk", "The toll bridge"]
    assert sample.find("Encounter name").text() == "The toll bridge"


def test_the_bestiary_searches_filters_and_sorts(gm):
    gm.choose("Tag filter", "marsh")
    gm.choose("Type filter", "Beast")
    assert gm.rows("Bestiary")[1:4] == ["Fen Adder", "Marsh Wolf", "Reed Wren"]
    gm.choose_from_menu("By Level", gm.find("Sort the bestiary").menu())
    assert gm.rows("Bestiary")[1:4] == ["Reed Wren", "Fen Adder", "Marsh Wolf"]
    gm.choose("Size filter", "Tiny")
    gm.choose("Level filter", "Level 1")
    assert gm.rows("Bestiary") == ["This campaign", "Fen Adder"]
    assert "Poisoned 2" in gm.find("Stat block").toPlainText()
    gm.fill("Search the bestiary", "dragon", then="Return")
    assert (gm.rows("Bestiary"), names(gm)) == ([], [])
    assert not gm.find("Add to foes").isEnabled()
    assert gm.find("Stat block").toPlainText() == "Select a creature to see its stat block."


def test_one_name_after_another_can_be_typed_into_the_bestiary(gm):
    gm.fill("Search the bestiary", "marsh wo", then="Return")
    gm.press("Return")
    gm.type("cave be")  # The Blister Beetle, which is listed first, has the tag "cave".
    gm.press("Return")
    assert foes(gm) == [("Marsh Wolf", 2), (gm.creature("Cave Bear").id, 1)]
    gm.press("Ctrl+E")
    for words in ("Ford", "bog tr"):
        gm.type(words)
        gm.press("Return")
    assert foes(gm) == [("Bog Troll", 1)]


def test_the_screen_follows_deleted_creatures_and_another_campaign(gm, qtmodeltester):
    drop(gm, "Marsh Wolf", "Bog Troll")
    for name in ("Bestiary", PARTY, FOES):
        qtmodeltester.check(gm.find(name).model())
    gm.workspace.edit("Delete", lambda campaign: remove_creatures(campaign, ["Marsh Wolf", "Pip"]))
    assert (gm.rows(FOES), len(gm.rows(PARTY))) == (["Bog Troll"], 3)
    gm.workspace.document.load(new_campaign())
    gm.go("encounters")
    assert (gm.rows(PARTY), gm.rows(FOES)) == ([], [])


def test_its_buttons_print_and_start_the_encounter_in_front(sample):
    sample.go("encounters", sample.campaign.encounters[1].id)
    sample.click("Print the encounter sheet")
    assert sample.dialog.windowTitle() == "Print Preview"
    sample.dialog.reject()
    sample.click("Start fight")
    [fight] = sample.campaign.fights
    assert (fight.name, len(fight.combatants), sample.screen.key) == (
        "The toll bridge",
        10,
        "combat",
    )


def test_scenario_20_it_fits_a_small_laptop(sample):
    sample.window.resize(*SMALL_WINDOW)
    screen = sample.go("encounters")
    sample.pick(FOES, "Marsh Wolf")
    sample.qtbot.waitUntil(lambda: screen.forecast.summary is not None)
    sample.settle()
    page = screen.parentWidget().parentWidget()
    assert not page.horizontalScrollBar().maximum() + page.verticalScrollBar().maximum()
    assert screen.findChild(QScrollArea).horizontalScrollBar().maximum() == 0
    sample.find("Search the bestiary").setFocus()
    stops = []
    for _ in range(14):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        stops.append(QApplication.focusWidget().accessibleName())
    assert stops.index("Bestiary") < stops.index("Encounters") < stops.index("Encounter name")


def test_the_forecast_is_in_sight_at_the_largest_text(sample):
    screen = sample.go("encounters")
    sample.run("view.largest_text")
    sample.pick(FOES, "Marsh Wolf")
    sample.qtbot.waitUntil(lambda: screen.forecast.summary is not None)
    sample.settle()
    assert screen.parentWidget().parentWidget().horizontalScrollBar().maximum() == 0
    assert screen.forecast.width() <= screen.forecast.parentWidget().width()


def test_a_row_is_hidden_by_key_or_tick_and_starts_the_fight_so(gm):
    drop(gm, "Marsh Wolf")
    gm.pick(FOES, "Marsh Wolf")
    gm.press("H")
    assert gm.find(FOES).current().remarks == ["Hidden"]
    fight = start_fight(gm.campaign, encounter(gm), gm.workspace.roller)
    assert [each.name for each in fight.combatants if each.hidden] == ["Marsh Wolf"]
    gm.click("Hidden")
    assert not any(member.hidden for member in encounter(gm).members)


def test_the_bestiary_keeps_its_order_as_starter_creatures_are_used(sample):
    sample.go("encounters")
    rows = sample.rows("Bestiary")
    sample.pick("Bestiary", "Cave Bear")
    sample.click("Add to foes")
    assert sample.creature("Cave Bear")
    assert sample.rows("Bestiary") == rows
    sample.go("creatures")
    sample.go("encounters")
    rows = sample.rows("Bestiary")
    assert rows.index("Cave Bear") < rows.index("Starter bestiary")
