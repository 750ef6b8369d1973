"""Giving a PC a companion, through the window."""

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.printing.items import Kind
from tests.cases import changed
from tests.printing.pages import item, printout, text_on


def test_a_companion_is_chosen_flagged_printed_and_released(launch):
    start = changed(sample_campaign(), "Pip", feats=("feat-beast-companion-1",))
    gm = launch(start)
    gm.go("creatures", gm.creature("Pip").id)
    gm.click("Add a companion")
    assert gm.rows("Creatures")[0] == "A Beast of up to Level 3"
    gm.type("guard dog")
    gm.fill("Companion's name", "Biscuit", then="Return")
    assert [each.name for each in gm.campaign.creatures[len(start.creatures) :]] == ["Biscuit"]
    lineup = encounter_lineup(gm.campaign, gm.campaign.encounters[0])
    assert "Biscuit" in {each.combatant.name for each in lineup.entrants}

    gm.click("Biscuit")
    gm.fill("Level", 4)
    gm.click("Pip")
    assert "Biscuit is Level 4, and Pip's companion may be up to Level 3." in gm.texts()

    secret = changed(gm.campaign, "Biscuit", gm_notes="A spy")
    pages = printout(secret, [item(secret, Kind.SHEET, name) for name in ("Biscuit", "Pip")]).pages
    assert [page.title for page in pages] == ["Pip", "Biscuit"]
    assert "Companion of Pip" in text_on(pages[1])
    assert "spy" not in text_on(*pages)

    gm.click("Release Biscuit")
    assert gm.campaign.encounters == start.encounters
    gm.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert gm.campaign == start


def test_a_foes_companion_comes_and_goes_with_it(sample):
    sample.go("creatures", sample.creature("Captain Ilka Rook").id)
    sample.run("creature.companion")
    sample.type("marsh wolf")
    sample.press("Return")
    wolf = sample.creature("Captain Ilka Rook's Marsh Wolf")
    sample.run("encounter.new")
    sample.press("Return")
    sample.pick("Bestiary", "Captain Ilka Rook")
    sample.click("Add to foes")
    last = sample.campaign.encounters[-1].members[-1]
    assert (last.creature, last.side) == (wolf.id, "Foes")


def test_enter_in_the_list_adds_one_companion(sample):
    sample.run("creature.companion")
    sample.pick("Creatures", "Marsh Wolf")
    sample.press("Return")
    assert [len(each) for each in sample.campaign.companions.values()] == [1]
