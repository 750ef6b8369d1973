"""Planning a game night and running it, in the real window."""

from itertools import product

import pytest

from fragments_desktop.campaign.nights import today
from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.ui.theme import Theme, apply_theme, colors
from tests.ui.paper_steps import ticked

ORDER = "Running order"


def add(gm, words):
    gm.click("Add…")
    gm.fill("Search choices", words, then="Return")


def test_a_night_is_planned_and_every_step_can_be_undone(sample):
    sample.run("night.new")
    sample.type("Two")
    sample.press("Return")
    menu = sample.find("Date").menu()
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == "&Tonight").trigger()
    assert (sample.campaign.nights[1].name, sample.campaign.nights[1].date) == ("Two", today())
    assert sample.find("Game night").currentText() == "Two (tonight)"
    for words in ("toll bridge", "endings", "inscription"):
        add(sample, words)
    sample.press("Alt+Up")
    sample.click("Handout")
    assert sample.rows(ORDER) == ["The toll bridge", "The inscription", "Endings"]
    assert sample.rows(ORDER, 1) == ["", "handout", ""]
    sample.pick(ORDER, "The toll bridge")
    sample.press("Del")
    assert "Around the lip" in sample.find("Its text").toPlainText()
    sample.click("Delete this night")
    assert sample.rows(ORDER)[0] == "Start here"
    sample.press(*["Ctrl+Z"] * 10)
    assert sample.campaign == sample_campaign()


def test_an_encounter_starts_and_resumes_from_its_night(sample):
    sample.press("Ctrl+7")
    sample.pick(ORDER, "The toll bridge")
    assert "Toll Bandit ×3" in sample.find("Its text").toPlainText()
    sample.click("Start fight")
    sample.press("Ctrl+7")
    assert "under way" in sample.rows(ORDER, 1)
    sample.click("Resume fight")
    (fight,) = sample.campaign.fights
    assert (sample.screen.place().id, fight.name) == (fight.id, "The toll bridge")
    sample.press("Ctrl+7")
    sample.pick(ORDER, "Endings")
    sample.press("Return")
    assert sample.screen.key == "notes"


def test_the_next_night_and_its_pack_have_what_was_not_reached(sample):
    sample.go("nights")
    for name in ("Wolves on the causeway", "The toll bridge"):
        sample.pick(ORDER, name)
        sample.click("Fought")
    sample.click("Print the pack…")
    assert {"The sunken chapel", "Start here"} <= set(ticked(sample))
    assert "The toll bridge" not in ticked(sample)
    sample.press("Escape")
    sample.click("Plan another night")
    assert "not reached in “The first night”: The troll and the bell," in sample.texts()
    sample.click("Bring them along")
    sample.go("creatures")
    sample.run("paper.pack")
    # The handout has a remark, so the GM gets a copy as well.
    assert ticked(sample)[-5:] == [
        "The sunken chapel", "The troll and the bell", "The inscription", "Endings",
        "The inscription",
    ]  # fmt: skip
    sample.press("Escape")
    sample.run("encounter.day")
    assert sample.rows("The day") == ["1. The sunken chapel"]
    sample.click("Close")


def test_a_new_campaign_is_invited_to_plan_one(launch):
    gm = launch(new_campaign())
    gm.go("nights")
    gm.click("Plan a game night")
    assert "Nothing is planned yet" in gm.texts()
    add(gm, "rest")
    assert gm.find("Rest the party").isVisible()
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert "No game night is planned" in gm.texts()


def test_after_a_fight_the_next_encounter_is_ready_to_start(sample):
    sample.go("combat")
    for name in ("Wolves on the causeway", "The toll bridge"):
        sample.click("Start fight")
        assert sample.campaign.fights[0].name == name
        sample.press("Ctrl+Shift+Return")
        sample.click("End fight")


def test_the_sample_opens_on_its_first_note_and_is_three_clicks_from_a_map(gm):
    gm.run("file.close")
    gm.click("Explore the sample")
    assert gm.screen.place().id == gm.campaign.notes[0].id
    gm.click("Encounters")
    gm.click("Start fight")
    assert gm.screen.key == "combat"
    assert gm.campaign.fights[0].scene


def test_the_calendar_has_the_ground_of_its_theme(sample):
    sample.go("nights")
    field = sample.find("Date")
    field.menu().popup(field.pos())
    picture = field.calendar.grab().toImage()
    field.menu().close()
    assert picture.pixelColor(3, picture.height() // 2).name() == colors().card


@pytest.mark.parametrize("theme", [Theme.LIGHT, Theme.DARK])
def test_a_disabled_icon_is_fainter_than_an_enabled_one(sample, theme):
    apply_theme(theme)
    sample.go("nights")
    remove = sample.find("Delete this night")

    def contrast():
        sample.settle()
        image = remove.parentWidget().grab(remove.geometry()).toImage()
        points = product(range(image.width()), range(image.height()))
        shades = [image.pixelColor(*point).lightness() for point in points]
        return max(shades) - min(shades)

    enabled = contrast()
    remove.setEnabled(False)
    assert contrast() < 0.75 * enabled
    remove.setEnabled(True)
    assert contrast() == enabled
