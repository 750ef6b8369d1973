import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLabel

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.starter import starter_library
from fragments_desktop.rules.effects import MaxDex
from fragments_desktop.rules.entries import ENTRY_KINDS, Feat, Gear, Spell
from fragments_desktop.rules.holdings import given
from fragments_desktop.rules.notation import parse_attacks, parse_effects
from fragments_desktop.rules.notation_text import attacks_text, effects_text
from fragments_desktop.rules.terms import Origin
from fragments_desktop.ui.editors.entry_dialog import open_entry_dialog
from fragments_desktop.ui.editors.entry_text import details_html, summary
from fragments_desktop.ui.editors.notation_editors import AttacksEditor, EffectsEditor
from tests.cases import required_names
from tests.ui.driver import name_of


def start(gm, kind_or_entry, **options):
    open_entry_dialog(gm.workspace, kind_or_entry, **options)
    gm.settle()


@pytest.mark.parametrize("kind", ENTRY_KINDS)
def test_a_name_and_enter_make_an_entry_of_any_kind(sample, kind):
    start(sample, kind)
    sample.type("Moonlit")
    sample.press("Return")
    assert sample.entry(kind, "Moonlit").origin is Origin.CUSTOM


def test_new_armor_is_made_and_given_in_one_undo_step(sample):
    before = sample.campaign
    hero = before.party[0]

    def give(campaign, gear):
        return put_creature(campaign, given(hero, gear, campaign.library, campaign.rules))

    start(sample, Gear, then=give, name="Bone Plate")
    sample.choose("Category", "Armor")
    sample.fill("Bulk", "2.5")
    sample.fill("Armor bonus", 4)
    sample.fill("Max DEX", 0)
    sample.click("Create")
    plate = sample.entry(Gear, "Bone Plate")
    assert (
        summary(plate, sample.campaign.library)
        == "Physical Defense +4; Max DEX 0 · 2.5 Bulk, 0 Gold"
    )
    assert plate.id in sample.creature(hero.name).entry_ids()
    sample.press("Ctrl+Z")
    assert sample.campaign == before


def test_a_blank_max_dex_is_no_cap(sample):
    start(sample, sample.entry(Gear, "Chain Mail"))
    sample.fill("Max DEX", "")
    sample.click("Apply")
    mail = sample.entry(Gear, "Chain Mail")
    assert not any(isinstance(effect, MaxDex) for effect in mail.effects)
    assert mail.origin is Origin.CUSTOM


def test_looking_at_an_entry_changes_nothing(sample):
    start(sample, sample.entry(Feat, "Acidic"))
    for _ in range(18):
        sample.press("Tab")
    sample.click("Apply")
    assert not sample.window.isWindowModified()


def test_an_unreadable_line_says_why_and_keeps_the_dialog_open(sample):
    start(sample, Feat, name="Warm")
    sample.fill("Effects", "Resist Fier 5", then="")
    assert "Did you mean Fire?" in sample.texts()
    sample.click("Create")
    assert sample.find("Effects").text() == "Resist Fier 5"
    sample.fill("Effects", "resist fire 5", then="Return")
    assert (
        effects_text(sample.entry(Feat, "Warm").effects, sample.campaign.library.vocabulary)
        == "Resist Fire 5"
    )


def test_a_taken_name_is_refused(sample):
    start(sample, Gear, name="chain mail")
    sample.fill("Price in Gold", 7)
    sample.click("Create")
    assert "is already among the Library's Gear" in sample.texts()
    sample.fill("Name", "Ring Mail", then="Return")
    assert sample.entry(Gear, "Ring Mail").price == 7


def test_a_spell_shows_its_cost_and_level_as_it_is_typed(sample):
    start(sample, Spell)
    sample.fill("Energy in Range", 3, then="")
    shown = [sample.find(name, QLabel).text() for name in ("Energy cost", "Spell Level")]
    assert shown == ["4", "3"]
    sample.fill("New attack", "A: spell 1d6; B: spell 1d4", then="")
    assert "room for one attack" in sample.texts()
    sample.click("Cancel")
    assert not sample.window.isWindowModified()


def test_effects_are_built_changed_and_removed_by_clicking(sample):
    start(sample, Feat, name="Hide")
    sample.click("Edit effects in a form")
    sample.choose("Changes", "Max HP")
    sample.fill("By", 2)
    sample.click("Per Level")
    sample.click("Add effect")
    sample.choose("Kind of effect", "Immunity")
    sample.click("Add effect")
    sample.choose("Kind of effect", "Resistance")
    sample.choose("Against", "All")
    sample.pick("List of effects", "Immune Physical")
    sample.click("Remove")
    sample.click("Apply")
    assert sample.find("Effects").text() == "Max HP +2 per Level; Resist All 5"
    sample.click("Create")
    assert len(sample.entry(Feat, "Hide").effects) == 2


def test_an_attack_is_built_by_clicking(sample):
    start(sample, Gear, name="Sting")
    sample.click("Build a new attack in a form")
    sample.type("Dart")
    sample.choose("Kind of attack", "Thrown")
    sample.fill("Range in feet", 10)
    sample.fill("Damage dice", "d")
    sample.click("Add")
    assert sample.dialog.problem.isVisible()
    sample.fill("Damage dice", "1d4")
    sample.click("Add a condition")
    sample.choose("Condition", "Poisoned")
    sample.fill("Condition's value", 2)
    sample.fill("Rounds", 3)
    sample.choose("Area", "Cone")
    sample.choose("Limit", "Uses a day")
    sample.fill("Uses", 2)
    sample.click("Add")
    sample.click("Create")
    attacks = sample.entry(Gear, "Sting").attacks
    assert (
        attacks_text(attacks, sample.campaign.library.vocabulary)
        == "Dart: thrown cone 15 ft within 10 ft 1d4, Poisoned 2 for 3 Rounds, 2 a day"
    )


@pytest.mark.parametrize(
    ("editor", "parse", "line"),
    [
        (
            EffectsEditor,
            parse_effects,
            "Attack -2 per Level in Armor (Size); Resist All 1; Vuln Cold 3; Immune Fire; "
            "Max DEX 0; Advantage Climb; Disadvantage Attack; Extra Damage 1d6 Acid; "
            "Climb uses DEX; Spellcasting",
        ),
        (
            AttacksEditor,
            parse_attacks,
            "Dread: spell 30 ft 1d6 Cold plus 2 Fire, +1 to hit, Dazed for 1 Round, Poisoned 2, "
            "2 Energy, vs Mental; Net: thrown, Dazed; "
            "Breath: spell cone 30 ft 6d6 Fire, recharge 4",
        ),
    ],
)
def test_the_forms_hold_all_that_notation_can_say(qtbot, editor, parse, line):
    vocabulary = starter_library().vocabulary
    qtbot.addWidget(owner := editor(lambda: vocabulary))
    form = owner.make_form()
    qtbot.addWidget(form)
    for item in parse(line, vocabulary):
        form.show_value(item)
        assert form.value() == item


def test_required_feats_are_chosen_by_clicking(sample):
    start(sample, Feat, name="Caustic")
    sample.click("Choose required Feats")
    sample.type("acidic")
    sample.find("Choices").selectAll()
    sample.click("Any one of these is enough")
    sample.click("Require")
    sample.click("Create")
    assert required_names(sample.entry(Feat, "Caustic"), sample.campaign.library) == (
        ("Acidic", "Acidic Defense"),
    )


def test_details_keep_users_text_as_text():
    feat = replace(starter_library().named(Feat, "Acidic"), name="<b>Ж", text="<img src=x>\nnext")
    html = details_html(feat, starter_library())
    assert "&lt;b&gt;Ж" in html
    assert "&lt;img src=x&gt;<br>next" in html
    assert "Level 3, ESS 6, Acid Resistance" in html


def test_tab_reaches_every_field_of_an_attack_with_added_rows(sample):
    start(sample, Gear)
    sample.click("Build a new attack in a form")
    sample.click("Add a condition")
    stops = []
    for _ in range(22):
        stops.append(name_of(QApplication.focusWidget()))
        sample.dialog.focusNextChild()
    assert stops[:7] == [
        *("Condition", "Condition's value", "Rounds", "Remove this condition"),
        *("Add", "Cancel", "Attack name"),
    ]
    assert {"Attack name", "Damage dice"} < set(stops)
    sample.click("Cancel")
    sample.click("Cancel")
