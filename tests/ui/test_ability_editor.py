"""Writing attacks and abilities: a row each, in notation or in the form."""

import pytest
from hypothesis import HealthCheck, given, settings
from msgspec.structs import replace
from PySide6.QtWidgets import QScrollArea, QWidget

from fragments_desktop.campaign.starter import starter_library
from fragments_desktop.rules.abilities import UnlessHurt
from fragments_desktop.rules.ability_text import abilities_text
from fragments_desktop.rules.entries import Condition, Feat, Gear, Scar, SkillFeat, Spell
from fragments_desktop.ui.editors.entry_text import details_html, summary
from fragments_desktop.ui.editors.notation_editors import AbilitiesEditor
from tests.rules.ability_strategies import abilities
from tests.ui.driver import name_of
from tests.ui.files_steps import crash, started

WORDS = starter_library().vocabulary
FURY = "Fury: while at half HP, Damage +8"
HOWL = "Howl: give Frightened for 1 Round to Enemies within 30 ft, 2 a day"
TYPO = "Mend: heal 2d6, 2 Enregy"


@pytest.fixture
def gm(sample):
    sample.go("creatures", sample.creature("Brannoch").id)
    return sample


def own(gm):
    return abilities_text(gm.creature("Brannoch").abilities, gm.campaign.library.vocabulary)


def shown(gm):
    return {name_of(each) for each in gm.dialog.findChildren(QWidget) if each.isVisible()}


def test_each_ability_gets_a_row_of_its_own(gm):
    gm.fill("New ability", f"{FURY.lower().capitalize()}; {HOWL}", "Return")
    rows = [gm.find(name).text() for name in ("Ability 1", "Ability 2", "New ability")]
    assert rows == [FURY, HOWL, ""]
    gm.fill("Ability 1", FURY.replace("HP", "hp"), "Return")
    assert gm.find("Ability 1").text() == FURY
    gm.click("Remove ability 1")
    assert own(gm) == HOWL
    gm.run("edit.undo")
    assert own(gm) == f"{FURY}; {HOWL}"


def test_a_mistake_stays_in_its_row_and_blocks_no_other(gm):
    gm.fill("New ability", f"{FURY}; {HOWL}", "Return")
    gm.fill("Ability 2", TYPO, "Return")
    assert "Enregy" in gm.find("Ability 2").selectedText()
    gm.click("Remove ability 1")
    gm.go("creatures", gm.creature("Pip").id)
    assert gm.workspace.window.isWindowModified()
    gm.go("creatures", gm.creature("Brannoch").id)
    field = gm.find("Ability 1")
    assert (own(gm), field.text(), field.problem.isVisible()) == (HOWL, TYPO, True)
    gm.run("file.close")
    gm.click("Show it")
    assert gm.window.focusWidget() is field
    gm.press("Escape")
    assert (field.text(), gm.workspace.drafts.all()) == (HOWL, [])


def test_a_draft_outlives_the_undo_of_its_row(gm):
    gm.fill("New ability", FURY, "Return")
    gm.fill("Ability 1", TYPO)
    gm.run("edit.undo")
    assert (own(gm), gm.find("New ability").text()) == ("", TYPO)


def test_a_renamed_ability_keeps_the_uses_that_it_has_spent(gm):
    gm.fill("New ability", "Rally: heal 3 on itself, 2 a day", "Return")
    gm.click("Use Rally")
    gm.fill("Ability 1", "Second Breath: heal 4 on itself, 2 a day", "Return")
    assert "1 of 2 left today" in gm.texts()


def test_the_form_shows_the_line_as_it_is_built_and_only_what_applies(gm):
    gm.click("Build a new ability in a form")
    gm.type("Acid Blood")
    assert {"Trigger", "Narrowed to", "Uses", "Size of the area"}.isdisjoint(shown(gm))
    gm.choose("When", "By itself")
    gm.choose("Trigger", "when hit")
    gm.choose("Narrowed to", "melee")
    gm.choose("Damage type", "Acid")
    line = "Acid Blood: when hit by melee, 1d6 Acid to the attacker"
    assert gm.find("The line").text() == line
    assert {"Actions", "Within", "Among"}.isdisjoint(shown(gm))
    gm.choose("Limit", "Recharge")
    gm.click("Add a step")
    gm.choose(gm.dialog.focusWidget(), "Give a condition")
    gm.choose("Condition", "Poisoned")
    gm.choose("Reaches", "The attacker")
    gm.click("Add a requirement")
    gm.click("Add")
    assert own(gm) == f"{line}, give Poisoned, recharge 5, if at half HP"
    assert gm.workspace.drafts.all() == []


def test_the_form_builds_an_aura_and_says_what_is_wrong(gm):
    gm.click("Build a new ability in a form")
    gm.choose("When", "While something holds")
    assert {"Energy cost", "Limit", "Rounds"}.isdisjoint(shown(gm))
    gm.choose("Reaches", "An aura")
    gm.fill("Within", 20)
    gm.choose("Among", "Allies")
    gm.fill("Ability name", "")
    gm.click("Add")
    assert "needs a name" in gm.texts()
    gm.fill("Ability name", "Banner", "Return")
    assert own(gm) == "Banner: aura 20 ft, Allies, Attack +1"


def test_cancelling_the_form_leaves_the_row_as_it_was(gm):
    gm.fill("New ability", FURY, "Return")
    gm.fill("Ability 1", TYPO, then="")
    gm.click("Edit ability 1 in a form")
    gm.type("Rage")
    gm.click("Cancel")
    assert (own(gm), gm.find("Ability 1").text()) == (FURY, TYPO)


def test_a_line_in_the_form_comes_back_after_a_crash(gm, launch):
    gm.click("Build a new ability in a form")
    gm.type("Jolt")
    dialog = gm.dialog
    crash(gm)
    dialog.close()
    again = started(launch)
    again.click("Recover")
    again.find("New ability").setFocus()
    again.press("Return")
    assert own(again) == "Jolt: 1d6 damage"


@pytest.mark.parametrize("kind", [Feat, SkillFeat, Gear, Spell, Condition, Scar])
def test_every_kind_of_entry_takes_abilities(sample, kind):
    entry = sample.campaign.library.all(kind)[0]
    sample.go("library", entry.id)
    sample.fill("New ability", HOWL, "Return")
    library = sample.campaign.library
    assert HOWL in summary(library.by_id[entry.id], library)
    assert HOWL in details_html(library.by_id[entry.id], library)
    areas = (area for area in sample.window.findChildren(QScrollArea) if area.isVisible())
    assert not any(area.horizontalScrollBar().maximum() for area in areas)


def test_an_entry_dialog_stays_open_on_a_row_with_a_mistake(sample):
    sample.run("library.new_feat")
    sample.fill("New ability", TYPO, then="")
    sample.click("Create")
    assert "A line under Abilities needs mending" in sample.texts()
    sample.click("Cancel")


def test_the_form_holds_every_ability(qtbot):
    qtbot.addWidget(editor := AbilitiesEditor(lambda: WORDS))
    form = editor.make_form()
    qtbot.addWidget(form)

    @settings(suppress_health_check=list(HealthCheck))
    @given(abilities(WORDS.skills.values(), WORDS.conditions.values()))
    def check(ability):
        once = tuple(
            UnlessHurt(tuple(dict.fromkeys(each.types))) if isinstance(each, UnlessHurt) else each
            for each in ability.only_if
        )
        form.show_value(ability)
        assert form.value() == replace(ability, only_if=once)

    check()


def test_tab_goes_through_the_rows_in_order(sample):
    sample.go("library", sample.campaign.library.named(Feat, "Acidic").id)
    sample.fill("New attack", "A: melee 1d4; B: melee 1d6", "Return")
    sample.find("Edit effects in a form").setFocus()
    stops = []
    for _ in range(9):
        sample.press("Tab")
        stops.append(name_of(sample.window.focusWidget()))
    assert stops == [
        *("Attack 1", "Remove attack 1", "Edit attack 1 in a form"),
        *("Attack 2", "Remove attack 2", "Edit attack 2 in a form"),
        *("New attack", "Build a new attack in a form", "New ability"),
    ]
