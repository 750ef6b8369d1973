import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QEnterEvent, QHelpEvent, QImage
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QPushButton,
    QScrollArea,
    QToolTip,
)

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.rules.dice import typed_roller
from fragments_desktop.rules.entries import Feat, Gear, GearCategory, Minimum, Spell
from fragments_desktop.rules.terms import Attribute, Role, Size
from fragments_desktop.ui.creatures.figure import Figure
from fragments_desktop.ui.widgets import drags
from tests.cases import attacks, cases_campaign, creature, effects
from tests.ui.driver import name_of
from tests.ui.fitting import SMALL_WINDOW
from tests.ui.map_steps import wheel

ENTRIES = (
    Feat(id="tough", name="Tough", effects=effects("Max HP +2 per Level")),
    Feat(
        id="blur", name="Blur", minimums=(Minimum(Attribute.DEX, 7),), effects=effects("Speed +5")
    ),
    Gear(
        id="plate",
        name="Plate",
        category=GearCategory.ARMOR,
        bulk=4,
        price=30,
        effects=effects("Physical Defense +4; Max DEX 2"),
    ),
    Gear(
        id="axe",
        name="Axe",
        category=GearCategory.WEAPON,
        bulk=1,
        price=10,
        attacks=attacks("Axe: melee 1d10"),
    ),
    Spell(id="zap", name="Zap", effect=2, range=1, attack=attacks("Zap: spell 2d6 Electric")[0]),
)


@pytest.fixture
def gm(launch):
    gm = launch(put_entries(cases_campaign(), ENTRIES))
    gm.pick("Creatures list", "Brannoch")
    return gm


def figure(gm, name):
    return gm.find(name, Figure).text()


def take(gm, noun, name):
    gm.click(f"Add {noun}")
    gm.type(name)
    gm.press("Return")
    gm.click("Done")


def test_a_changed_level_attribute_size_or_effect_moves_every_number(gm):
    gm.fill("Level", 4)
    gm.fill("Strength", 9)
    gm.choose("Size", "Large")
    gm.fill("Effects", "Physical Defense +3; Attack -1 (Size)", "Return")
    shown = (
        "Max HP",
        "Physical Defense",
        "Carrying Capacity",
        "Reach",
        "Longsword attack",
        "Longsword damage",
        "Climb",
    )
    assert [figure(gm, name) for name in shown] == [
        "/ 76",
        "23",
        "18",
        "10 ft",
        "+12",
        "1d8+13",
        "+13",
    ]
    assert gm.creature("Brannoch").size is Size.LARGE


def test_hovering_or_tabbing_to_a_number_shows_its_working(gm, qtbot):
    defense = gm.find("Physical Defense", Figure)
    QApplication.sendEvent(defense, QEnterEvent(QPointF(), QPointF(), QPointF()))
    QApplication.sendEvent(
        defense, QHelpEvent(QHelpEvent.Type.ToolTip, QPoint(), defense.mapToGlobal(QPoint()))
    )
    assert "Physical Defense 20" in QToolTip.text()
    defense.setFocus()
    gm.press("Tab")
    qtbot.waitUntil(lambda: "Mental Defense 18" in QToolTip.text())
    assert gm.find("DEX", Figure).accessibleDescription() == "6 Score - 1 Max DEX 5 (Innate) = 5"


def test_tab_goes_from_the_name_through_the_four_scores(gm):
    gm.find("Name").setFocus()
    names = []
    for _ in range(8):
        gm.press("Tab")
        names.append(QApplication.focusWidget().accessibleName())
    assert names == ["Level", "Role", "Type", "Size", "Strength", "Dexterity", "Essence", "Mind"]


def test_an_override_is_marked_explained_and_removable(gm):
    gm.click("Speed")
    gm.fill("Value", 60)
    gm.fill("Reason", "<b>Winged</b> boots", "Return")
    speed = gm.find("Speed", Figure)
    assert speed.text() == "60 ft"
    assert "GM override: &lt;b&gt;Winged&lt;/b&gt; boots" in speed.working()
    gm.click("Speed")
    gm.click("Remove override")
    assert (speed.text(), gm.creature("Brannoch").overrides) == ("25 ft", ())


def test_bad_notation_names_the_word_and_changes_nothing(gm):
    before = gm.campaign
    gm.fill("Effects", "Resist Psychic 3", "Return")
    assert "Psychic" in gm.texts()
    assert gm.campaign is before
    gm.pick("Creatures list", "Pip")
    assert gm.find("Effects").text() == "Initiative +1"


def test_the_picker_gives_the_exact_reason_and_a_feat_taken_anyway_stays_flagged(gm):
    gm.click("Add Feat")
    assert gm.rows("Feats to choose from", 2) == ["Can take now", "needs DEX 7, has 6"]
    gm.type("blur")
    assert gm.find("Take or put back").text() == "Take anyway"
    gm.press("Return")
    gm.click("Done")
    assert "Blur: needs DEX 7, has 6." in gm.texts()
    assert figure(gm, "Speed") == "30 ft"
    gm.fill("Dexterity", 7)
    assert "needs DEX" not in gm.texts()


def test_buying_equipping_and_selling_gear(gm):
    take(gm, "Gear", "plate")
    assert (gm.creature("Brannoch").gold, figure(gm, "Physical Defense")) == (10, "21")
    gm.click("Equip Plate")
    assert figure(gm, "Physical Defense") == "20"
    gm.fill("Plate quantity", 3)
    assert "12 of 8 Bulk: too heavy" in gm.texts()
    gm.click("More for Plate")
    gm.choose_from_menu("Sell One for 15 Gold")
    assert (gm.creature("Brannoch").gold, gm.creature("Brannoch").gear[0].quantity) == (25, 2)


def test_a_spell_gives_an_attack_and_is_flagged_without_a_feat(gm):
    take(gm, "Spell", "zap")
    assert (figure(gm, "Zap attack"), figure(gm, "Zap damage")) == ("+6", "2d6 Electric")
    assert "3 Energy" in gm.texts()
    assert "no Feat that allows casting" in gm.texts()


def test_a_condition_has_a_value_and_can_be_removed(gm):
    take(gm, "Condition", "bleed")
    gm.fill("Bleeding value", 4)
    assert gm.creature("Brannoch").conditions[0].value == 4
    gm.click("Remove Bleeding")
    assert not gm.creature("Brannoch").conditions


def test_an_entry_is_made_without_leaving_the_sheet(gm):
    gm.click("Add Scar")
    gm.type("Limp")
    gm.click("New Scar…")
    gm.fill("Effects", "Speed -5")
    gm.dialog.accept()
    gm.settle()
    assert figure(gm, "Speed") == "20 ft"
    gm.press("Ctrl+Z")
    assert "Limp" not in [entry.name for entry in gm.campaign.library.entries]


@pytest.mark.parametrize("target", ["Name", "Strength", "Backstory", "Climb"])
def test_scenario_10_armor_dropped_anywhere_on_a_sheet_lands_in_gear(gm, target):
    assert gm.drop(target, drags.pack(drags.ENTRIES, ["plate"]))
    assert [carried.id for carried in gm.creature("Brannoch").gear] == ["plate"]
    assert gm.creature("Brannoch").gold == 40


def test_scenario_10_enter_in_the_library_list_does_what_the_drag_does(gm):
    gm.find("List to show").setCurrentIndex(1)
    gm.fill("Search the Library", "axe", "Return")
    assert figure(gm, "Axe damage") == "1d10+11"
    entries = gm.find("Library entries")
    assert drags.unpack(drags.ENTRIES, entries.model().mimeData(entries.selectedIndexes())) == [
        "axe"
    ]


def test_scenario_12_a_new_level_does_not_heal_unless_asked(launch):
    hurt = creature("Ash", level=2, scores=(2, 5, 5, 5), hp=10, role=Role.PC)
    gm = launch(put_creature(cases_campaign(), hurt))
    gm.pick("Creatures list", "Ash")
    gm.fill("Level", 3)
    assert (gm.find("HP").value(), figure(gm, "Max HP")) == (10, "/ 36")
    gm.click("Restore HP")
    assert gm.creature("Ash").hp == 36


def test_scenario_13_undo_reverts_both_edits_and_shows_where(gm):
    start = gm.campaign
    gm.fill("Strength", 9)
    take(gm, "Feat", "tough")
    gm.pick("Creatures list", "Pip")
    gm.press("Ctrl+Z")
    assert (gm.find("Name").text(), gm.notice) == ("Brannoch", "Undid: Add Tough (Brannoch)")
    gm.find("Strength").setFocus()
    gm.press("Ctrl+Z")
    assert (gm.find("Strength").value(), gm.notice) == (8, "Undid: Change STR (Brannoch)")
    assert gm.campaign == start


def test_scenario_21_the_wheel_changes_no_value(gm):
    take(gm, "Gear", "axe")
    before = gm.campaign
    fields = gm.screen.findChildren(QAbstractSpinBox) + gm.screen.findChildren(QComboBox)
    for field in fields:
        field.setFocus()
        for notches in (1, -2):
            wheel(field, QPointF(5, 5), notches)
    assert len(fields) > 10
    assert gm.campaign is before


def test_negative_hp_says_incapacitated_then_dead_and_too_much_is_cut_back(gm):
    for typed, word in ((-3, "Incapacitated"), (-54, "Dead")):
        gm.fill("HP", typed)
        assert word in gm.texts().split("\n")
    gm.fill("HP", 54)
    gm.fill("HP", 99)
    assert gm.find("HP").value() == gm.creature("Brannoch").hp == 54


def test_typing_is_one_undo_step_and_a_blank_name_is_not_kept(gm):
    gm.find("Backstory").setFocus()
    gm.press("Tab", "Tab")
    gm.type("Secretly a spy")
    gm.fill("Tags", "guild; river, guild")
    gm.fill("Name", "")
    brannoch = gm.creature("Brannoch")
    assert (brannoch.gm_notes, brannoch.tags) == ("Secretly a spy", ("guild", "river"))
    assert gm.find("Name").text() == "Brannoch"
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert not gm.workspace.document.modified


def test_a_half_typed_number_goes_to_its_own_creature(gm):
    gm.fill("Gold", 77, then=None)
    gm.go("creatures", "Pip")
    assert (gm.creature("Brannoch").gold, gm.creature("Pip").gold) == (77, 62)


def test_only_an_npc_has_an_attitude(gm):
    gm.choose("Role", "NPC")
    gm.choose(attitude := gm.find("Attitude"), "Loyal")
    assert gm.creature("Brannoch").attitude == "Loyal"
    assert gm.screen.selection().creatures == ("Brannoch",)
    gm.choose("Role", "Monster")
    assert not attitude.isVisible()


def test_a_portrait_is_scaled_down_and_a_bad_file_is_named(gm, tmp_path):
    picture = QImage(2000, 1000, QImage.Format.Format_ARGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "face.png"))
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(tmp_path / "face.png"))])
    gm.drop("Climb", dropped)
    kept = QImage.fromData(gm.creature("Brannoch").portrait)
    assert (kept.width(), kept.height()) == (384, 192)
    gm.pick("Creatures list", "Pip")
    (tmp_path / "bad.png").write_text("not a picture")
    gm.click("Portrait")
    gm.answer_file(tmp_path / "bad.png")
    assert "“bad.png” cannot be read as a picture" in gm.notice


def test_a_library_edit_reaches_the_open_sheet(gm):
    take(gm, "Feat", "tough")
    stronger = replace(ENTRIES[0], effects=effects("Max HP +10"))
    gm.workspace.edit("Edit", lambda campaign: put_entries(campaign, [stronger]))
    assert figure(gm, "Max HP") == "/ 64"


def test_a_potion_heals_and_a_wand_costs_energy_outside_a_fight(gm):
    potion = Gear(id="p", name="Potion", category=GearCategory.CONSUMABLE, healing="1d6 + Level")
    wand = Gear(id="w", name="Wand", category=GearCategory.MAGIC_ITEM, energy=4)
    gm.workspace.edit("Add", lambda campaign: put_entries(campaign, [potion, wand]))
    gm.drop("Name", drags.pack(drags.ENTRIES, ["p", "w"]))
    gm.fill("HP", 10)
    gm.fill("Energy", 5)
    gm.workspace.roller = typed_roller([5, 5])
    for name, use in (("Potion", "Use on Brannoch"), ("Wand", "Use")):
        gm.click(f"More for {name}")
        gm.choose_from_menu(use)
    after = gm.creature("Brannoch")
    assert (after.hp, after.energy, [c.quantity for c in after.gear]) == (18, 1, [0, 1])
    buttons = {name_of(each) for each in gm.window.findChildren(QPushButton) if each.isVisible()}
    assert buttons & {"Use Wand", "Use Potion"} == {"Use Wand"}


def test_an_override_whose_number_has_gone_can_still_be_removed(gm):
    take(gm, "Gear", "axe")
    gm.find("Axe attack").setFocus()
    gm.press("F2")
    gm.fill("Value", 20, "Return")
    gm.click("Equip Axe")
    assert "Axe attack 20" in gm.texts()
    gm.click("Remove the override of Axe attack")
    assert gm.creature("Brannoch").overrides == ()
    assert "GM overrides" not in gm.texts()


def test_undo_in_a_picker_keeps_it_open_only_while_its_creature_is_shown(gm):
    gm.fill("Gold", 7)
    gm.run("creature.new_monster")
    gm.click("Add Feat")
    gm.press("Return", "Ctrl+Z")
    assert gm.rows("Feats to choose from", 2)[0] == "Can take now"
    gm.press("Ctrl+Z")
    assert gm.dialog is None
    gm.pick("Creatures list", "Pip")
    gm.click("Add Feat")
    gm.press("Ctrl+Z")
    assert (gm.dialog, gm.find("Name").text()) == (None, "Brannoch")


def test_the_picker_spells_out_a_long_reason_and_owns_up_to_an_empty_library(gm):
    gm.click("Add Feat")
    gm.type("blur")
    assert "needs DEX 7, has 6" in gm.texts()
    gm.click("Done")
    gm.click("Add Skill Feat")
    assert gm.find("Skill Feats to choose from").empty_text == "The Library has no Skill Feats yet."
    gm.click("Done")


def test_a_debt_is_not_hidden_by_many_flagged_feats(gm):
    feats = [Feat(id=f"f{n}", name=f"Feat {n}", level=9) for n in range(6)]
    gm.workspace.edit("Add", lambda campaign: put_entries(campaign, feats))
    gm.drop("Name", drags.pack(drags.ENTRIES, [feat.id for feat in feats]))
    gm.fill("Gold", -5)
    assert "Owes 5 Gold." in gm.texts()


def test_the_sheet_fits_beside_the_dice_tray_on_a_small_laptop(sample):
    sample.window.resize(*SMALL_WINDOW)
    sample.press("Ctrl+R")
    for name in ("Brannoch", "Captain Ilka Rook", "Deep Kraken"):
        sample.pick("Creatures list", name)
        sample.settle()
        areas = sample.window.findChildren(QScrollArea)
        assert [area.horizontalScrollBar().maximum() for area in areas] == [0, 0]
        field = sample.find("Name")
        assert field.width() > field.fontMetrics().horizontalAdvance(name)


def test_another_creature_is_shown_from_the_top(gm):
    bar = gm.screen.sheet.findChild(QScrollArea).verticalScrollBar()
    bar.setValue(100)
    gm.fill("Name", "Bran")
    assert bar.value() == 100
    gm.pick("Creatures list", "Pip")
    assert bar.value() == 0


def test_a_skill_stays_in_sight_when_its_roll_folds_the_sheet(sample):
    sample.window.resize(*SMALL_WINDOW)
    climb = sample.find("Climb")
    climb.setFocus()
    before = climb.mapTo(sample.screen, QPoint()).x()
    sample.press("Return")
    sample.qtbot.waitUntil(lambda: climb.mapTo(sample.screen, QPoint()).x() != before)
    sample.qtbot.waitUntil(lambda: not climb.visibleRegion().isEmpty())


def test_attacks_line_up_whatever_their_length(gm):
    gm.fill("New attack", "Jab: melee 1d4; Smite: melee 10d10 Electric plus 2d6 Fire", "Return")
    gm.settle()
    assert gm.find("Jab damage").geometry() == gm.find("Smite damage").geometry()
