import pytest

from fragments_desktop.campaign.reference import topics
from fragments_desktop.ui.theme import DARK, colors


def find(gm, query):
    gm.press("Ctrl+K")
    gm.type(query)
    gm.press("Return")


@pytest.mark.parametrize(
    ("screen", "thing"),
    [
        ("creatures", lambda campaign: campaign.creatures[5]),
        ("encounters", lambda campaign: campaign.encounters[2]),
        ("library", lambda campaign: campaign.library.entries[20]),
        ("notes", lambda campaign: campaign.notes[3]),
    ],
)
def test_a_name_leads_to_its_thing(sample, screen, thing):
    wanted = thing(sample.campaign)
    find(sample, getattr(wanted, "name", None) or wanted.title)
    place = sample.workspace.place()
    assert (place.screen, place.id) == (screen, wanted.id)


def test_a_rule_is_found_by_its_title(sample):
    find(sample, f"rule {topics(sample.campaign.rules)[4].title}")
    assert (sample.screen.key, sample.workspace.place().id) == ("library", "rules")


def test_a_command_runs(sample):
    find(sample, "dark theme")
    assert colors() is DARK


def test_a_command_is_found_by_its_menu_before_a_text_with_those_words(sample):
    sample.press("Ctrl+K")
    sample.type("show to players")
    assert sample.rows("Results")[0] == "Show the Note or Portrait"
    sample.press("Escape")


def test_a_command_in_a_submenu_is_found_by_the_menus_above_it(sample):
    sample.press("Ctrl+K")
    sample.type("file export notes")
    assert "Export Notes" in sample.rows("Results")[:2]
    sample.press("Escape")


def test_the_shortcut_list_has_menu_keys_and_screen_keys(gm):
    gm.press("Ctrl+/")
    assert {"Find Anything", "Override a number", "Duplicate Creature"} <= set(gm.rows("Shortcuts"))
    gm.type("dice tray")
    assert gm.rows("Shortcuts")[:2] == ["View", "Dice Tray"]
    gm.press("Escape", "Escape")


def test_one_escape_closes_it(gm):
    gm.press("Ctrl+K")
    gm.type("wolf")
    gm.press("Escape")
    assert gm.dialog is None
