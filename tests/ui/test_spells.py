"""Composing Spells in the fight and on the sheet, and editing their tables."""

import pytest
from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.authoring import give_entries
from fragments_desktop.rules.entries import Spell, SpellEffect
from tests.campaign.casting import SAMPLE, YSOLDE, fight_in
from tests.engine import table
from tests.ui.fight_steps import now


@pytest.fixture
def fighting(launch):
    campaign, fight = fight_in(SAMPLE)
    gm = launch(campaign)
    gm.go("combat", fight.id)
    return gm


def figures(gm):
    return [gm.find(name).text() for name in ("Energy cost", "Spell Level")]


def test_a_spell_is_composed_and_cast_by_keys(fighting):
    gm, before = fighting, now(fighting)
    gm.press("Shift+C")
    assert figures(gm) == ["1", "1"]
    gm.type("f2110")
    assert figures(gm) == ["4", "2"]
    assert gm.find("The Spell").text() == (
        "Freeze: spell 30 ft 2d8+11 Cold, +12 to hit, Slowed for 2 Rounds, 4 Energy"
    )
    gm.press("Return")
    gm.type("18")
    gm.fill("Damage dice", "3 4", then="Return")
    assert table.hp(now(gm), "Dummy 1") == table.hp(before, "Dummy 1") - 18
    assert table.unit(now(gm), YSOLDE.name).energy == YSOLDE.energy - 4
    gm.pick("Abilities", gm.rows("Abilities")[0])
    assert figures(gm) == ["4", "2"]
    gm.press("Esc", "Ctrl+Z")
    assert now(gm) == before


def test_arrows_step_and_too_much_only_warns(fighting):
    gm = fighting
    gm.press("Shift+C", "Right", "Up", "Up", "Right", "Right", "Up", "Space", "Space")
    assert figures(gm) == ["5", "3"]
    assert gm.find("What Area buys").text() == "15 ft cone"
    assert gm.find("Warning").text() == "Its Feats allow Spells up to Level 2."
    gm.press("Return")
    assert {"Ysolde Marr: Evoke Fire", "5 Energy"} <= set(gm.texts().splitlines())


def test_a_choice_is_saved_in_the_fight(fighting):
    gm = fighting
    gm.press("Shift+C")
    gm.type("2011")
    gm.fill("Name of the saved Spell", "Ember", then="Return")
    assert "“Ember” is already among" in gm.texts()
    gm.fill("Name of the saved Spell", "Fireball", then="Return")
    gm.press("Esc")
    assert any(row.startswith("Fireball, 4 Energy") for row in gm.rows("Abilities"))
    assert gm.campaign.library.named(Spell, "Fireball").id in gm.creature(YSOLDE.name).spells
    gm.press("Ctrl+Z")
    assert gm.campaign.library == SAMPLE.library


def test_one_who_knows_no_effect_is_told_so(fighting):
    fighting.press("N", "Shift+C")
    assert (fighting.dialog, fighting.notice) == (None, "Dummy 1 knows no Spell Effect.")


def test_casting_from_the_sheet_pays(launch):
    gm = launch(give_entries(SAMPLE, [SAMPLE.library.named(SpellEffect, "Protect")], [YSOLDE.id]))
    gm.go("creatures", YSOLDE.id)
    assert "3 of 2, to Level 2" in gm.texts()
    gm.click("Compose a Spell")
    gm.type("p")
    gm.press("Return")
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if "Cast on Pip" in each.text()).trigger()
    menu.close()
    assert gm.creature(YSOLDE.name).energy == YSOLDE.energy - 2
    assert "Pip: Warded for 2 Rounds" in gm.notice


def test_a_row_is_edited_in_the_library(sample):
    sample.go("library", "spell-effect-freeze")
    sample.fill("Effect 1", "spell 30 ft 1d4 Cold")
    assert "The caster chooses the range" in sample.texts()
    sample.fill("Effect 1", "")
    sample.fill("Effect 2", "spell 9d4 Cold, Dazed")
    sample.go("creatures", YSOLDE.id)
    sample.click("Compose a Spell")
    sample.type("f")
    assert sample.find("What Effect buys").text() == (
        "+12 vs Physical: 9d4 Cold; Dazed for the Duration"
    )
    assert figures(sample) == ["2", "2"]
    sample.press("Esc")
