"""Abilities in the real window: the list, aiming, offers and reminders."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.rules.creature import Carried
from tests.cases import abilities
from tests.engine.table import conditions, dice, hp, marker, pc, who
from tests.ui.fight_steps import able, attack, enter, now, selected
from tests.ui.fitting import SMALL_WINDOW

SWORD, SHOVE = "Sword: melee 1d8", "Shove: melee 1d4, push 5 ft"
ANN = pc("Ann", fights=SWORD, level=4)
BO = pc("Bo", fights=SWORD, level=4)
DUELIST = able("Duelist", "Riposte: Reaction when missed by melee, melee 1d4")
BEETLE = able("Beetle", "Last Gasp: when Incapacitated, 2d6 Fire to all within 10 ft")


def test_choices_come_first_with_their_costs_and_the_rest_says_whether_it_holds(fight_with):
    troll = able(
        "Troll",
        "Regrowth: at Turn start, heal 8, unless hurt by Fire; Fury: while at half HP, Damage +8;"
        "Howl: give Dazed for 1 Round to Enemies within 30 ft, 2 a fight;"
        "Snack: Free Action, heal 1, 2 Energy; Riposte: Reaction when missed by melee, melee 1d4",
        fights="Claw: melee 1d6",
    )
    gm = fight_with(troll, able("Wraith", "Dread: aura 20 ft, Allies, Attack +1"), ANN)
    assert gm.rows("Abilities") == [
        "Claw, 45% to hit",
        "Howl, 2 of 2 left",
        "Snack, 2 Energy · Free Action",
        "Regrowth, Automatic",
        "Fury, Not now",
        "Riposte, Ready",
        "Dread, Holds",
    ]
    gm.press("W", "Return", "Up", "Up", "V")
    enter(gm, "8 fire")
    assert conditions(now(gm), "Ann") == {"dazed": 0}
    assert gm.rows("Abilities")[1] == "Howl, 1 of 2 left"
    assert gm.rows("Abilities")[3:6] == ["Regrowth, Not now", "Fury, Holds", "Riposte, Not now"]


def test_keys_stay_put_when_an_item_runs_out(fight_with):
    ann = replace(ANN, gear=(Carried("bomb"), Carried("potion")), hp=1)
    gm = fight_with(ann, DUELIST)
    emptied = replace(ann, gear=(Carried("potion"),))
    gm.workspace.edit("Drop the Bomb", lambda campaign: put_creature(campaign, emptied))
    gm.press("W")
    assert gm.find("Order").hasFocus()
    gm.press("E")
    gm.type("=5")
    gm.press("Return", "E", "Return")
    assert (hp(now(gm), "Ann"), "Ann has no Potion left." in gm.texts()) == (6, True)


def test_the_stat_block_says_when_an_item_is_used_up(fight_with):
    gm = fight_with(replace(ANN, gear=(Carried("potion"),), hp=1), DUELIST)

    def block():
        gm.pick("Order", "Ann")
        return gm.find("Selected creature").toPlainText()

    assert "Potion. Heal" in block()
    gm.press("W")
    gm.type("=5")
    gm.press("Return")
    assert "Potion. Used up." in block()
    gm.run("edit.undo")
    assert "Potion. Heal" in block()


def test_a_circumstance_is_ticked_by_key_or_click_and_moves_the_odds(fight_with):
    gm = fight_with(able("Owl", "Swoop: when diving, Attack +5", fights=SWORD), ANN)
    assert gm.rows("Abilities") == ["Sword, 40% to hit", "Swoop, not ticked, Not now"]
    gm.press("W")
    assert gm.rows("Abilities") == ["Sword, 65% to hit", "Swoop, ticked, Holds"]
    gm.pick("Abilities", "Swoop, ticked, Holds")
    assert who(now(gm), "Owl").ticked == ()


def test_the_chance_to_hit_counts_pack_hunter_while_an_ally_stands(fight_with):
    pack = "Pack Hunter: while an Ally is in Reach of the target, Advantage Melee Attack"
    gm = fight_with(able("Wolf", pack, fights=SWORD), ANN, DUELIST)
    assert gm.rows("Abilities") == ["Sword, 64% to hit", "Pack Hunter, Holds"]
    gm.press("Q")
    assert gm.find("Chance to hit").text() == "64%"
    assert "to hit Ann, with Pack Hunter" in gm.texts()
    gm.press("Escape", "Down")
    enter(gm, "99")
    gm.press("Up")
    assert gm.rows("Abilities") == ["Sword, 40% to hit", "Pack Hunter, Not now"]


def test_an_area_takes_several_targets_and_its_recharge_die_can_be_changed(fight_with):
    drake = able("Drake", "", fights="Breath: spell cone 15 ft 2d6 Fire, recharge 5")
    gm = fight_with(drake, ANN, BO, pc("Cy", level=4))
    gm.press("Q")
    assert selected(gm) == ["Ann", "Bo"]
    gm.pick("Order", "Cy", Qt.KeyboardModifier.ControlModifier)
    gm.workspace.roller = dice(15, 3, 4, 2, 15, 4)
    gm.press("Return")
    assert [hp(now(gm), name) < ANN.hp for name in ("Ann", "Bo", "Cy")] == [True, False, True]
    assert selected(gm) == ["Ann"]
    gm.press(*"NNNN")
    assert gm.rows("Abilities")[0].startswith("Breath, back on a 5+")
    gm.press("L", "Return")
    gm.type("7")
    assert "A d6 cannot show 7." in gm.texts()
    gm.fill("d6", 5, then="Return")
    assert gm.rows("Abilities")[0].startswith("Breath, ready")


def test_the_keys_alone_pick_scattered_targets_for_an_offered_area(fight_with):
    gm = fight_with(ANN, BO, BEETLE, DUELIST)
    enter(gm, "15")
    gm.press("Space", "Ctrl+Down", "Space", "Ctrl+Down", "Ctrl+Down", "Space")
    assert selected(gm) == ["Ann", "Duelist"]
    gm.type("1 2")
    gm.press("Return")
    assert [hp(now(gm), name) for name in ("Ann", "Bo", "Duelist")] == [ANN.hp - 3, BO.hp, 12]


def test_healing_aims_at_the_most_hurt_ally_and_the_next_attack_at_the_enemy(fight_with):
    gm = fight_with(replace(ANN, spells=("mend",)), replace(BO, hp=3), DUELIST)
    gm.press("W")
    assert selected(gm) == ["Bo"]
    gm.type("=4")
    gm.press("Return")
    assert (hp(now(gm), "Bo"), selected(gm)) == (7, ["Duelist"])


@pytest.mark.parametrize(
    ("ability", "target"),
    [
        ("give Dazed, within 30 ft", "Ann"),
        ("drain 2 Energy, within 30 ft", "Ann"),
        ("Physical Defense +2 for 1 Round, within 30 ft", "Witch"),
    ],
)
def test_harm_aims_at_an_enemy_and_help_at_the_user(fight_with, ability, target):
    gm = fight_with(able("Witch", f"Hex: {ability}"), ANN)
    gm.press("Q")
    assert selected(gm) == [target]


def test_a_typed_total_is_the_whole_damage(fight_with):
    gm = fight_with(pc("Pip", fights=SWORD, has="Extra Damage 1d4"), able("Rat", "", level=2))
    gm.workspace.roller = dice()
    attack(gm, 15, "=12")
    assert hp(now(gm), "Rat") == 30 - 12


def test_one_key_takes_a_reaction_as_one_undo_step(fight_with):
    gm = fight_with(ANN, DUELIST)
    attack(gm, 1)
    assert gm.find("Offer").text() == "Ann missed Duelist. Duelist can react with Riposte."
    offered, gm.workspace.roller = gm.campaign, dice(18, 2)
    gm.press("Space")
    assert (hp(now(gm), "Ann"), who(now(gm), "Duelist").reactions_used) == (ANN.hp - 8, 1)
    assert ("Riposte." in gm.texts(), selected(gm)) == (False, ["Duelist"])
    gm.press("Ctrl+Z")
    assert (gm.campaign, "Riposte." in gm.texts()) == (offered, True)


def test_a_reaction_takes_real_dice(fight_with):
    gm = fight_with(ANN, DUELIST)
    attack(gm, 1)
    gm.workspace.roller = dice()
    gm.press("Shift+Space")
    assert selected(gm) == ["Ann"]
    gm.type("18")
    gm.fill("Damage dice", "=3", then="Return")
    assert (hp(now(gm), "Ann"), now(gm).offers, selected(gm)) == (ANN.hp - 3, (), ["Duelist"])


@pytest.mark.parametrize("keys", [("N",), ("Escape",), ("1", "Return")])
def test_carrying_on_declines(fight_with, keys):
    gm = fight_with(ANN, DUELIST)
    attack(gm, 1)
    gm.press(*keys)
    assert (hp(now(gm), "Ann"), "can react" in gm.texts()) == (ANN.hp, False)


def test_a_stored_offer_of_no_known_ability_is_passed_over(fight_with):
    gm = fight_with(ANN, DUELIST)
    odd = replace(now(gm), offers=(Offer(who(now(gm), "Duelist").id, "gone"),))
    gm.workspace.edit("Odd", lambda campaign: replace(campaign, fights=(odd,)))
    gm.press("Space")
    assert gm.notice == "No ability is on offer."
    gm.press("Ctrl+Z")  # No file could hold it.


def test_a_reaction_that_nothing_offers_is_used_out_of_turn(fight_with):
    guard = able("Guard", "Parting Blow: Reaction when an Enemy leaves Reach, melee 1d4")
    gm = fight_with(ANN, guard)
    gm.press("X")
    attack(gm, 18, "=3")
    assert (hp(now(gm), "Ann"), who(now(gm), "Guard").reactions_used) == (ANN.hp - 3, 1)


def test_offers_come_one_after_another_with_likely_targets(fight_with):
    gm = fight_with(ANN, BO, BEETLE, replace(BEETLE, id="Grub", name="Grub"))
    gm.press("Shift+Down")
    enter(gm, "15")
    assert gm.find("Offer").text() == "Beetle dropped. Whom does Beetle’s Last Gasp reach?"
    assert "1 more waiting" in gm.texts()
    gm.press("Space")
    assert selected(gm) == ["Ann", "Bo"]
    gm.type("=7")
    gm.press("Return")
    assert gm.find("Offer").text().startswith("Grub dropped.")
    gm.click("Choose (Space)")
    gm.pick("Order", "Bo")
    gm.type("=2")
    gm.press("Return")
    assert (hp(now(gm), "Ann"), hp(now(gm), "Bo"), now(gm).offers) == (ANN.hp - 7, BO.hp - 9, ())


def test_a_drop_hides_neither_a_reminder_nor_an_offer_on_a_small_screen(fight_with):
    ogre = able("Ogre", "Slam: melee 1d6, push 10 ft; Gloat: on a hit, remind “It laughs.”")
    dying = replace(ANN, hp=1, abilities=BEETLE.abilities)
    gm = fight_with(ogre, dying, BO)
    gm.window.resize(*SMALL_WINDOW)
    attack(gm, 18, "=3")
    reminders = "Ann is pushed 10 ft away from Ogre\nOgre’s Gloat: It laughs."
    assert gm.find("Reminders").text() == reminders
    assert gm.find("Offer").text().startswith("Ann dropped.")
    assert gm.find("Roll (S)").isVisible()
    page = next(a for a in gm.window.findChildren(QScrollArea) if a.widget() is gm.screen)
    assert not page.verticalScrollBar().isVisible()
    gm.press("N")
    assert (marker(now(gm)), "It laughs" in gm.texts()) == ((1, "Ann"), False)


def test_a_miss_changed_to_a_hit_raises_its_reminder_and_withdraws_the_offer(fight_with):
    gm = fight_with(replace(ANN, attacks=(), abilities=abilities(SHOVE)), DUELIST)
    attack(gm, 1)
    gm.press("D")
    gm.click("Hit")
    gm.click("Change")
    assert gm.find("Reminders").text() == "Duelist is pushed 5 ft away from Ann"
    assert "can react" not in gm.texts()
    gm.click("Dismiss the reminders")
    assert "is pushed" not in gm.texts()


def test_no_chance_to_hit_is_promised_to_a_creature_without_attacks(fight_with):
    gm = fight_with(ANN, BEETLE)
    assert "Chance to hit Beetle" in gm.texts()
    gm.press("N")
    assert "Chance to hit" not in gm.texts()
