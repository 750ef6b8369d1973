"""Casting, using and rolling from a sheet, in and out of a fight."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox

from fragments_desktop.campaign.aftermath import Settlement, end_fight
from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.fights import start_fight
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.starter import new_campaign
from fragments_desktop.rules.ability_notation import parse_abilities
from fragments_desktop.rules.creature import Carried, Creature, Scores
from fragments_desktop.rules.dice import random_roller, typed_roller
from fragments_desktop.rules.entries import Gear, GearCategory, SkillFeat, Spell
from fragments_desktop.rules.notation import parse_attacks
from fragments_desktop.rules.terms import Role, Side
from tests.ui.dice_steps import rolls, turn_to

WORDS = new_campaign().library.vocabulary


def abilities(text):
    return parse_abilities(text, WORDS)


def attacks(text):
    return parse_attacks(text, WORDS)


ENTRIES = (
    Spell(id="salve", name="Salve", effect=2, healing="1d6"),
    Spell(id="zap", name="Zap", effect=3, attack=attacks("Zap: spell 30 ft 1d6 Fire")[0]),
    Spell(id="hymn", name="Hymn", abilities=abilities("Hymn: heal 3 on up to 2 Allies")),
    Gear(id="tonic", name="Tonic", category=GearCategory.CONSUMABLE, healing="4"),
    Gear(
        id="pot", name="Pot", category=GearCategory.CONSUMABLE, attacks=attacks("Pot: thrown 1d6")
    ),
    SkillFeat(
        id="bold",
        name="Bold",
        abilities=abilities("Bold: when over a drop, Advantage Jump, Jump +2"),
    ),
)


def pc(name, **more):
    return Creature(
        id=name, name=name, role=Role.PC, level=3, scores=Scores(), hp=20, energy=8, **more
    )


@pytest.fixture
def gm(launch):
    ash = pc(
        "Ash",
        spells=("salve", "zap", "hymn"),
        feats=("bold",),
        gear=(Carried("tonic", 2), Carried("pot")),
        attacks=attacks("Smite: melee 1d6, 2 a day; Jab: melee 1d4"),
        abilities=abilities(
            "Rally: heal Level on itself, once a day; Spite: when hurt, restore 1 Energy"
        ),
    )
    campaign = put_entries(new_campaign(), ENTRIES)
    gm = launch(put_creature(put_creature(campaign, ash), pc("Bo")))
    gm.go("creatures", "Ash")
    return gm


def vitals(gm):
    return [(each.hp, each.energy) for each in gm.campaign.creatures]


def steps(gm):
    return gm.workspace.document.undo_stack.count()


def test_a_spell_is_cast_on_another_of_the_party_in_one_undo_step(gm):
    gm.workspace.roller = typed_roller([5])
    gm.click("Cast Salve")
    gm.choose_from_menu("Cast on Bo")
    assert (vitals(gm), steps(gm)) == ([(20, 6), (25, 8)], 1)
    assert "Ash spends 2 Energy" in gm.notice
    gm.run("edit.undo")
    assert vitals(gm) == [(20, 8), (20, 8)]


def test_a_spell_for_someone_with_no_sheet_is_only_paid_for(gm):
    gm.click("Cast Salve")
    gm.choose_from_menu("Cast on Someone Else")
    assert vitals(gm) == [(20, 6), (20, 8)]


def test_a_spell_for_several_is_paid_for_once(gm):
    gm.click("Cast Hymn")
    gm.choose_from_menu("Cast on Several…")
    gm.find("Choices").selectAll()
    gm.click("Cast")
    assert vitals(gm) == [(23, 7), (23, 8)]


def test_rolling_an_attack_pays_its_energy_and_says_when_that_falls_short(gm):
    gm.click("Zap attack")
    assert (vitals(gm)[0], steps(gm), "Ash: Zap" in rolls(gm)) == ((20, 5), 1, True)
    gm.click("Cast Zap")
    gm.click("Zap damage")
    assert (vitals(gm)[0], "1 short of the 3 needed" in gm.notice) == ((20, 0), True)


def test_rolling_an_attack_uses_up_its_item_and_a_free_one_changes_nothing(gm):
    gm.click("Jab attack")
    assert (steps(gm), gm.notice) == (0, "")
    gm.click("Pot attack")
    assert (gm.notice, gm.creature("Ash").gear[1].quantity) == ("Ash uses Pot. 0 left.", 0)


@pytest.mark.parametrize("role", ["PC", "Monster"])
def test_uses_a_day_are_counted_and_restored(gm, role):
    gm.click("Restore HP")
    gm.workspace.edit(
        "Role", lambda c: put_creature(c, replace(c.creatures[0], role=Role[role.upper()]))
    )
    gm.click("Smite attack")
    assert gm.notice == "Ash uses Smite. 1 of 2 left today."
    gm.click("Use Rally")
    assert "0 of 1 left today" in gm.texts()
    gm.click("Use Rally")
    assert gm.notice.endswith("It had no use left today.")
    gm.click("Restore uses")
    assert "2 of 2 left today" in gm.texts()


def test_the_sheet_lists_abilities_from_every_source_with_its_own_numbers(gm):
    lines = gm.texts().split("\n")
    assert "heal 3 on itself, once a day" in lines
    assert "when hurt, restore 1 Energy" in lines
    assert "when over a drop, Advantage Jump, Jump +2" in lines
    assert "heal 1d6, 2 Energy" in lines


def test_scenario_27_a_sheet_shows_its_fight_and_both_changes_count(gm):
    member = Member(id="m", creature="Ash", side=Side.PARTY)
    encounter = Encounter(id="e", name="Ford", members=(member,))
    fight = start_fight(gm.campaign, encounter, random_roller(1))
    fight = replace(fight, combatants=(replace(fight.combatants[0], hp=15),))
    gm.workspace.edit("Start", lambda campaign: replace(campaign, fights=(fight,)))
    assert "In the fight “Ford”:\n15 HP and 8 Energy there" in gm.texts()
    gm.click("Use Tonic")
    gm.choose_from_menu("Use on Ash")
    assert "19 HP and 8 Energy there" in gm.texts()
    gm.click("Go to the fight")
    assert (gm.workspace.place().screen, gm.workspace.place().id) == ("combat", fight.id)
    gm.workspace.edit("End", lambda c: end_fight(c, c.fights[0], Settlement()))
    gm.go("creatures", "Ash")
    assert (gm.find("HP").value(), "the fight" in gm.texts()) == (19, False)


def test_a_circumstance_is_offered_when_its_skill_is_rolled_from_the_sheet(gm):
    gm.workspace.roller = typed_roller([4, 3, 15, 9])
    gm.click("Jump")
    gm.press("Return")
    assert rolls(gm).startswith("12 Ash: Jump [4] + 8")
    gm.click("Jump")
    gm.press("Space", "Return")
    assert rolls(gm).startswith("25 Ash: Jump, when over a drop [15] + 10 (rolled 3, 15)")
    gm.click("Climb")
    assert (gm.dialog, "Ash: Climb" in rolls(gm)) == (None, True)


def test_the_tray_offers_a_circumstance_to_those_who_have_it(gm):
    gm.press("Ctrl+R")
    turn_to(gm, "Party")
    tray = gm.find("Kind of roll").parent()
    assert not any(box.isVisible() for box in tray.findChildren(QCheckBox))
    gm.choose("Check", "Jump")
    gm.click("When over a drop (Bold)")
    gm.workspace.roller = typed_roller([3, 15, 7])
    gm.click("Roll")
    assert "25 Ash: Jump, when over a drop" in rolls(gm)
    assert "15 Bo: Jump Success" in rolls(gm)
