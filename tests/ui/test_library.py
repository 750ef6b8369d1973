import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication, QLabel, QTextBrowser

from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.rules.entries import ENTRY_KINDS, Condition, Feat, Gear, Skill, Spell
from fragments_desktop.rules.notation_text import effects_text
from fragments_desktop.rules.terms import Origin
from fragments_desktop.storage.integrity import check_campaign
from fragments_desktop.ui.widgets import drags
from tests.cases import required_names

CTRL = Qt.KeyboardModifier.ControlModifier


def visit(gm, kind, name):
    found = gm.entry(kind, name)
    gm.go("library", found.id)
    return found


def test_scenario_05_deleting_a_feat_in_use_says_who_has_it_and_asks(sample):
    hero = sample.creature("Brannoch")
    feat = sample.campaign.library.by_id[hero.feats[0]]
    sample.go("library", feat.id)
    sample.click("Delete")
    assert "Brannoch" in sample.texts()
    sample.click("Keep it")
    assert not sample.window.isWindowModified()

    sample.click("Delete")
    sample.click("Delete anyway")
    assert feat.id not in sample.creature("Brannoch").feats
    check_campaign(sample.campaign)
    sample.go("notes")
    sample.press("Ctrl+Z")
    assert sample.creature("Brannoch") == hero
    assert sample.find("Name").text() == feat.name


def test_deleting_a_condition_names_the_entries_that_mention_it(sample):
    visit(sample, Condition, "Burning")
    sample.click("Delete")
    assert "Firestorm" in sample.texts()
    sample.click("Delete anyway")
    assert not sample.entry(Spell, "Firestorm").attack.inflicts
    check_campaign(sample.campaign)


def test_unused_entries_go_at_once_and_can_be_brought_back(sample):
    before = set(sample.campaign.library.entries)
    visit(sample, Gear, "Plate Armor")
    sample.pick("Entries", "Spidersilk Vest", CTRL)
    sample.press("Del")
    assert sample.notice == "Deleted 2 entries."
    assert sample.find("Name").text() == sample.find("Entries").item().name
    sample.run("library.restore")
    assert sorted(sample.rows("Choices")) == ["Plate Armor", "Spidersilk Vest"]
    sample.click("Restore")
    assert set(sample.campaign.library.entries) == before


def test_an_edit_applies_at_once_and_reaches_all_who_have_the_entry(sample):
    def defense():
        return sample.campaign.statistics(sample.creature("Brannoch")).physical_defense.total

    before = defense()
    visit(sample, Gear, "Chain Mail")
    assert "Brannoch" in sample.find("Used by").text()
    sample.fill("Armor bonus", 5)
    assert defense() == before + 2
    assert sample.find("Effects").text().startswith("Physical Defense +5; Max DEX 6")


def test_a_changed_entry_no_longer_passes_as_the_games(sample):
    original = visit(sample, Feat, "Acid Resistance")
    assert "Published, starter values" in sample.texts()
    sample.fill("Effects", "Resist Acid 3")
    assert sample.entry(Feat, "Acid Resistance").origin_label == "Custom"
    assert "Published" not in sample.texts()
    sample.click("Restore original")
    assert sample.entry(Feat, "Acid Resistance") == original
    assert sample.find("Effects").text() == "Resist Acid 10"


def test_a_circle_of_prerequisites_is_refused_with_its_path(sample):
    visit(sample, Feat, "Acid Resistance")
    sample.fill("Required Feats", "acidic defense")
    path = "Acid Resistance needs Acidic Defense needs Acidic needs Acid Resistance"
    assert path in sample.texts()
    assert not sample.workspace.document.modified
    sample.pick("Entries", "Acidic")
    assert "circle" not in sample.texts()
    assert sample.find("Required Feats").text() == "Acid Resistance"


def test_prerequisites_are_edited_and_unknown_ones_flagged(sample):
    sample.go("library")
    sample.click("New Feat")
    sample.type("Corrode")
    sample.choose("List", "Beast")
    sample.fill("Minimum Level", 4)
    sample.fill("Minimum ESS", 7)
    sample.fill("Required Feats", "acidic or Venomous Spit")
    feat = sample.entry(Feat, "Corrode")
    assert (feat.feat_list, feat.level, feat.minimums[0].score) == ("Beast", 4, 7)
    assert required_names(feat, sample.campaign.library) == (("Acidic", "Venomous Spit"),)
    assert "No Feat in the Library is named “Venomous Spit”" in sample.texts()
    sample.fill("Minimum ESS", "")
    assert not sample.entry(Feat, "Corrode").minimums


@pytest.mark.parametrize("kind", ENTRY_KINDS)
def test_every_kind_is_made_and_duplicated_in_an_empty_library(launch, kind):
    gm = launch(Campaign())
    gm.go("library")
    gm.pick("Library sections", kind.plural)
    gm.click(f"New {kind.noun}")
    gm.press("Ctrl+D")
    gm.press("Ctrl+D")
    assert len(gm.campaign.library.all(kind)) == 3
    assert gm.find("Name").selectedText() == gm.campaign.library.entries[-1].name
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert "Nothing to show" in gm.texts()


def test_a_copy_of_a_published_entry_is_custom(sample):
    visit(sample, Feat, "Acidic")
    sample.click("Duplicate")
    assert sample.entry(Feat, "Acidic 2").origin is Origin.CUSTOM


def test_what_is_half_typed_goes_to_its_own_entry(sample):
    visit(sample, Feat, "Acidic")
    sample.fill("Effects", "STR +1", then="")
    sample.fill("Minimum Level", 9, then="")
    sample.pick("Entries", "Acid Resistance")
    acidic = sample.entry(Feat, "Acidic")
    assert (effects_text(acidic.effects, sample.campaign.library.vocabulary), acidic.level) == (
        "STR +1",
        9,
    )
    assert sample.entry(Feat, "Acid Resistance").origin is Origin.PUBLISHED


def test_a_description_is_one_undo_step(sample):
    original = visit(sample, Gear, "Chain Mail")
    sample.fill("Description", "Rusty <b>rings</b>", then="")
    assert sample.entry(Gear, "Chain Mail").text == "Rusty <b>rings</b>"
    sample.press("Ctrl+Z")
    assert sample.find("Description").toPlainText() == original.text


def test_a_renamed_skill_is_renamed_in_effects_and_a_bad_name_says_why(sample):
    visit(sample, Skill, "Sneak")
    sample.fill("Name", "Sneak 2")
    assert "has no digit" in sample.texts()
    sample.fill("Name", "Prowl")
    assert "Prowl -1" in effects_text(
        sample.entry(Gear, "Chain Mail").effects, sample.campaign.library.vocabulary
    )


def test_search_covers_every_kind_and_keeps_the_entry_being_edited(sample):
    sample.go("library")
    sample.press("Ctrl+F")
    sample.type("FIRE bomb")
    assert sample.rows("Entries")[:2] == ["Gear", "Fire Bomb"]
    sample.fill("Name", "Flask")
    assert sample.find("Name").text() == "Flask"
    assert sample.workspace.selection().entries == (sample.entry(Gear, "Flask").id,)
    sample.fill("Search the Library", "zzz", then="")
    assert sample.rows("Entries") == []
    visit(sample, Feat, "Acidic")
    assert sample.find("Name").text() == "Acidic"


def test_enter_gives_an_entry_and_unmet_prerequisites_are_told(sample):
    feat = visit(sample, Feat, "Acidic")
    sample.press("Return")
    sample.type("pip")
    sample.press("Return")
    assert feat.id in sample.creature("Pip").feats
    assert "flagged on Pip: on the Beast list" in sample.notice
    sample.click("Give to…")
    sample.type("pip")
    sample.press("Return")
    assert "Pip already has Acidic." in sample.texts()
    sample.click("Cancel")


def test_a_drag_carries_the_selected_entries(sample):
    mail = visit(sample, Gear, "Chain Mail")
    view = sample.find("Entries")
    data = view.model().mimeData(view.selectedIndexes())
    assert view.dragEnabled()
    assert drags.unpack(drags.ENTRIES, data) == [mail.id]


def test_the_context_menu_offers_the_exchange_commands(sample):
    sample.go("library")
    sample.find("Entries").customContextMenuRequested.emit(QPoint(20, 40))
    menu = QApplication.activePopupWidget()
    assert sample.workspace.actions["exchange.share"] in menu.actions()
    menu.close()


def test_a_link_leads_to_the_user_and_names_stay_text(launch):
    base = Feat(id="base", name="Base")
    gm = launch(put_entries(Campaign(), [base, Feat(id="x", name="<i>X", requires=(("Base",),))]))
    gm.go("library", "base")
    users = gm.find("Used by", QLabel)
    assert "&lt;i&gt;X" in users.text()
    users.linkActivated.emit("0")
    gm.settle()
    assert gm.find("Name").text() == "<i>X"


def test_the_menu_makes_an_entry_from_any_screen(sample):
    sample.go("notes")
    sample.run("library.new_spell")
    sample.type("Gust")
    sample.press("Return")
    sample.click("Show")
    assert sample.find("Name").text() == "Gust"


def rules_text(gm):
    return gm.find("Rules text", QTextBrowser).toPlainText()


def test_f1_opens_the_rules_to_be_searched_and_marks_origins(sample):
    sample.press("F1")
    sample.type("critical")
    for said in ("Published", "Starter", "Ruling", "DC + 10", "× 2"):
        assert said in rules_text(sample)
    assert "Range Increment" not in rules_text(sample)
    sample.pick("Topics", "Attacks and range")
    sample.press("Return")
    assert "Range Increment" in rules_text(sample)
    assert sample.workspace.selection().entries == ()


def test_the_rules_follow_house_rules_and_say_so(launch):
    campaign = sample_campaign()
    gm = launch(replace(campaign, rules=replace(campaign.rules, critical_multiplier=3)))
    gm.go("library", "rules", "attacks")
    assert "× 3" in rules_text(gm)
    assert rules_text(gm).count("house rule") == 1


@pytest.mark.parametrize("section", ["", "house-rules", "rules"])
def test_tab_comes_round_to_the_sections(sample, section):
    sample.go("library", section)
    sections = sample.find("Library sections")
    for _ in range(200):
        sample.window.focusNextChild()
        if sections.hasFocus():
            break
    assert sections.hasFocus()
