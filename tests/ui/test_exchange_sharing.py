"""Exporting, sharing, copying and pasting in the window."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QLineEdit

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import sample_campaign, unused_bestiary
from fragments_desktop.exchange.sharing.parcel import read_parcel
from fragments_desktop.rules.entries import Feat
from fragments_desktop.rules.terms import Role
from tests.programs import python
from tests.saving import save_campaign


def select(gm, name):
    gm.go("creatures", gm.creature(name).id).take_focus()


def test_export_writes_the_selection_with_the_chosen_separator(sample, tmp_path):
    select(sample, "Pip")
    sample.run("exchange.export")
    sample.click("Only the selection")
    sample.choose("Separator", "Semicolons (where Excel writes 1,5)")
    sample.click("Export…")
    sample.answer_file(tmp_path / "out")
    _, pip = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert pip.startswith("Pip;PC;Human;Small;3;")
    assert sample.notice == "Exported 1 row to out.csv."


def test_a_shared_encounter_arrives_in_another_campaign(sample, launch, tmp_path):
    encounter = sample.campaign.encounters[0]
    sample.go("encounters", encounter.id)
    sample.run("exchange.share")
    sample.click("Without the PCs")
    sample.answer_file(tmp_path / "raid.json")
    assert Role.PC not in {each.role for each in read_parcel(tmp_path / "raid.json").creatures}

    other = launch(Campaign())
    other.workspace.open_file(tmp_path / "raid.json")
    assert set(other.rows("What comes in", 2)) == {"New"}
    other.click("Import")
    assert [each.name for each in other.campaign.encounters] == [encounter.name]
    assert other.screen.key == "encounters"
    other.press("Ctrl+Z")
    assert other.campaign == Campaign()


def test_library_entries_are_shared_with_their_prerequisites(sample, tmp_path):
    sample.go("library", sample.campaign.library.named(Feat, "Acidic").id)
    sample.run("exchange.share")
    sample.answer_file(tmp_path / "feats.json")
    names = [entry.name for entry in read_parcel(tmp_path / "feats.json").entries]
    assert names == ["Acidic", "Acid Resistance"]


def test_a_starter_creature_is_copied_to_another_campaign(sample, launch):
    starter = unused_bestiary(sample.campaign)[0]
    sample.go("creatures", starter.id).take_focus()
    sample.press("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[1].startswith(f"{starter.name}\t")
    assert sample.campaign == sample_campaign()
    other = launch(Campaign())
    other.press("Ctrl+V")
    assert other.campaign.creatures == (starter,)


def test_pasting_into_the_same_campaign_makes_a_copy(sample):
    select(sample, "Pip")
    sample.press("Ctrl+C", "Ctrl+V")
    assert sample.creature("Pip 2").gear == sample.creature("Pip").gear
    assert sample.campaign.library == sample_campaign().library
    sample.press("Ctrl+C", "Ctrl+V")
    assert sample.campaign.creatures[-1].name == "Pip 3"


@pytest.mark.parametrize(
    ("answer", "golds"), [("Keep mine", [1]), ("Keep both", [1, 62]), ("Replace mine", [62])]
)
def test_a_clash_is_shown_and_the_gm_settles_it(sample, answer, golds, qtmodeltester):
    select(sample, "Pip")
    sample.press("Ctrl+C")
    sample.workspace.edit(
        "Rob", lambda c: put_creature(c, replace(creature_named(c, "Pip"), gold=1))
    )
    sample.press("Ctrl+V")
    assert sample.rows("What comes in", 2)[0] == "Differs: Gold"
    assert sample.find("Differences").toPlainText().split() == ["Mine", "Theirs", "Gold", "1", "62"]
    sample.click(answer)
    assert sample.rows("What comes in", 3)[0] == answer
    qtmodeltester.check(sample.find("What comes in").model())
    sample.click("Import")
    assert [c.gold for c in sample.campaign.creatures if c.name.startswith("Pip")] == golds


def test_a_text_field_keeps_its_copy_and_paste(sample):
    select(sample, "Pip")
    sample.press("Ctrl+F")
    sample.type("wolf")
    sample.press("Ctrl+A", "Ctrl+C", "End", "Ctrl+V")
    sample.run("exchange.paste")
    field = QApplication.focusWidget()
    assert isinstance(field, QLineEdit)
    assert (field.text(), sample.campaign) == ("wolfwolfwolf", sample_campaign())


def test_a_stat_block_is_copied_as_markdown(sample):
    select(sample, "Bog Troll")
    sample.run("exchange.copy_markdown")
    assert QApplication.clipboard().text().startswith("## Bog Troll\n")


@pytest.mark.parametrize("command", ["share", "copy", "copy_markdown"])
def test_with_nothing_selected_a_command_says_what_to_select(launch, command):
    gm = launch(Campaign())
    gm.run(f"exchange.{command}")
    assert gm.notice.startswith("Select ")


def test_a_share_file_never_takes_the_campaigns_place(sample, tmp_path):
    path = tmp_path / "game.json"
    save_campaign(sample.campaign, path)
    sample.workspace.document.mark_saved(path)
    before = path.read_bytes()
    select(sample, "Pip")
    sample.run("exchange.share")
    sample.dialog.setOption(sample.dialog.Option.DontConfirmOverwrite)
    sample.answer_file(path)
    assert ("campaign file itself" in sample.notice, path.read_bytes()) == (True, before)


def test_the_app_ends_cleanly_with_a_creature_on_the_clipboard():
    script = """
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.ui import app
application = app.create()
window = app.open_window(application, None)
window.workspace.document.load(sample_campaign())
window.workspace.run("exchange.copy")
print(application.clipboard().text()[:4])
window.close()
"""
    run = python("-c", script)
    assert (run.returncode, run.stdout) == (0, "Name\n")
