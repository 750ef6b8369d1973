"""A GM's whole week, from an empty profile to next week's pack, by clicks and keys alone."""

import shutil

from PySide6.QtWidgets import QApplication

from fragments_desktop.campaign.nights import today
from fragments_desktop.engine.allegiance import standing, victor
from fragments_desktop.rules.terms import Side
from fragments_desktop.storage.campaign_file import load_campaign
from tests.pdf import pdf_pages
from tests.ui.fight_steps import now
from tests.ui.files_steps import crash, left_by_a_power_cut, started
from tests.ui.forecast_steps import finished, forecast
from tests.ui.paper_steps import export

LUCJA = "Łucja / Жар <b>&"
PARTY = {LUCJA: "Longsword", "Brann": "Spear", "Pip": "Shortbow", "Oda": "Longsword"}
MONSTERS = {"Salt Wolf": 1, "Toll Thug": 1, "Marsh Eel": 1, "Reef Crab": 1, "Gull": 0, "Warden": 2}
# The foes, and the verdict to tune each to.
ENCOUNTERS = {
    "The ford": (("Salt Wolf", "Salt Wolf", "Gull"), "Fair"),
    "The toll <i>&": (("Toll Thug", "Marsh Eel", "Reef Crab"), "Fair"),
    "The tower": (("Warden",), "Hard"),
}
FEATS = (
    "Name\tType\tShort Description\tFeat Reqs\tLevel Req\tAbility\tAbility req\n"
    "Salt Blood\tCommon\tBrine in the veins.\t\t2\tSTR\t5\n"
    "Tide Step\tHuman\tWalk on wet sand.\tSalt Blood\t3\tDEX\t6\n"
)
REWARD = 50


def test_a_whole_week(launch, tmp_path):
    file = tmp_path / "The Salt Road.fragments"
    gm = started(launch)
    gm.click("New campaign")
    outline_the_adventure(gm)
    make_the_party(gm)
    make_the_monsters(gm)
    paste_a_feat_table(gm)
    build_and_tune_the_encounters(gm)
    gm.press("Ctrl+S")
    gm.answer_file(file)
    print_the_first_pack(gm, tmp_path / "tonight.pdf")

    begin_the_fight(gm, "The ford")
    play_a_turn(gm)
    play_a_turn(gm)
    gm = lose_power_and_recover(gm, launch, tmp_path / "left")
    win_and_share_the_gold(gm)
    gm.click("Rest")
    begin_the_fight(gm, "The toll <i>&")
    win_and_share_the_gold(gm)
    assert [note.title for note in gm.campaign.notes] == [
        "Outline",
        f"{today()} The ford",
        f"{today()} The toll <i>&",
    ]

    assert not any("CHARACTER SHEET" in page for page in print_the_pack(gm, tmp_path / "paid.pdf"))
    level_up_and_reprint(gm, tmp_path / "next week.pdf")
    gm.press("Ctrl+S")
    assert load_campaign(file) == gm.campaign
    gm.run("file.close")
    assert players_see(gm) == {}


def outline_the_adventure(gm):
    gm.press("Ctrl+5")
    gm.click("New note")
    answer(gm, "Outline")
    gm.type("Wolves at the ford. The toll is a trap.")
    assert gm.campaign.notes[0].text == "Wolves at the ford. The toll is a trap."


def make_the_party(gm):
    for name, weapon in PARTY.items():
        gm.press("Ctrl+Shift+N")
        gm.type(name)
        gm.press("Alt+2")
        answer(gm, "Toughness")
        gm.press("Alt+4")
        answer(gm, weapon)
        answer(gm, "healing")
        gm.click("Create")
    assert [pc.name for pc in gm.campaign.party] == list(PARTY)


def make_the_monsters(gm):
    for name, level in MONSTERS.items():
        gm.press_keys_of("creature.new_monster")
        gm.type(name)
        gm.fill("Level", level)
        gm.fill("New attack", "Bite: melee 1d6", then="Return")
    assert {name: gm.creature(name).level for name in MONSTERS} == MONSTERS


def paste_a_feat_table(gm):
    before = len(gm.campaign.library.entries)
    QApplication.clipboard().setText(FEATS)
    gm.press("Ctrl+4", "Ctrl+V")
    gm.click("Import 2 rows")
    assert len(gm.campaign.library.entries) == before + 2


def build_and_tune_the_encounters(gm):
    for name, (foes, verdict) in ENCOUNTERS.items():
        gm.press("Ctrl+E")
        answer(gm, name)
        assert gm.find("Search the bestiary").hasFocus()
        for foe in foes:
            gm.fill("Search the bestiary", foe, then="Return")
        gm.fill("Reward", REWARD)
        assert forecast(gm).verdict != verdict
        tune(gm, verdict)
        assert forecast(gm).verdict == verdict
    assert [each.name for each in gm.campaign.encounters] == list(ENCOUNTERS)


def tune(gm, verdict):
    gm.click("Tune for me…")
    gm.click(verdict)
    changes = finished(gm, gm.dialog.changes)
    gm.click(f"Apply: {changes.found[0].text}")


def print_the_first_pack(gm, pdf):
    pages = [page for page in print_the_pack(gm, pdf) if "left blank" not in page]
    titles = (*PARTY, "Rules at the table", "The party", *ENCOUNTERS)
    for title, page in zip(titles, pages, strict=True):
        assert title in page
        assert "The Salt Road" in page
    for weapon, page in zip(PARTY.values(), pages, strict=False):
        assert "Max HP 20" in page
        assert weapon in page
        assert "Healing Potion" in page
        assert "Greater" not in page
    for (foes, verdict), page in zip(ENCOUNTERS.values(), pages[-3:], strict=True):
        assert verdict in page
        assert foes[0] in page
        assert f"Reward {REWARD} Gold" in page


def print_the_pack(gm, pdf):
    gm.press("Ctrl+Shift+P")
    export(gm, pdf)
    gm.settle()
    return pdf_pages(pdf)


def begin_the_fight(gm, encounter):
    gm.press("Ctrl+3")
    gm.pick("Prepared encounters", encounter)
    gm.press("F5", "Ctrl+Return")
    if not gm.players:
        gm.press("F11")
    assert (now(gm).name, now(gm).round) == (encounter, 1)


def play_a_turn(gm):
    """One attack, a Next Turn too early that is taken back, and the other attack."""
    gm.press("Q", "Return")
    before = gm.campaign
    gm.press("N", "Ctrl+Z")
    assert gm.campaign == before
    gm.press("Q", "Return", "N")
    seen = players_see(gm)
    for each in standing(now(gm).battle):
        assert (str(each.hp) in seen[each.name]) == (each.side is Side.PARTY)


def lose_power_and_recover(gm, launch, left):
    """Only what reached the disk while the app still ran is there for the next start."""
    data = gm.workspace.data_folder
    assert victor(now(gm).battle) is None
    gm.qtbot.waitUntil(lambda: left_by_a_power_cut(gm, left) == [gm.campaign])
    crash(gm)
    shutil.rmtree(data)
    left.rename(data)
    again = started(launch)
    again.click("Recover")
    again.press("F11")
    assert again.campaign == gm.campaign
    assert f"{now(gm).acting.name}’s Turn" in again.texts()
    assert list(players_see(again)) == [each.name for each in now(gm).combatants]
    return again


def win_and_share_the_gold(gm):
    while victor(now(gm).battle) is None:
        play_a_turn(gm)
    assert victor(now(gm).battle) is Side.PARTY
    wounds = {each.name: each.hp for each in now(gm).combatants if each.individual}
    purses = {name: gm.creature(name).gold for name in PARTY}
    gm.press("Ctrl+Shift+Return")
    gm.click("End fight")
    assert {name: gm.creature(name).hp for name in PARTY} == wounds
    assert sorted(gm.creature(name).gold - purses[name] for name in PARTY) == [12, 12, 13, 13]
    assert players_see(gm) == {}


def level_up_and_reprint(gm, pdf):
    gm.press("Ctrl+K")
    answer(gm, "жар")
    gm.press("Ctrl+L")
    assert "Salt Blood" in gm.texts()
    gm.click("Level up")
    answer(gm, "Salt Blood")
    gm.click("Done")
    (sheet,) = (page for page in print_the_pack(gm, pdf) if "CHARACTER SHEET" in page)
    assert all(words in sheet for words in (LUCJA, "Level 2", "Max HP 40", "Brine in the veins."))


def answer(gm, text):
    gm.type(text)
    gm.press("Return")


def players_see(gm):
    """Each creature's health, by name."""
    window = gm.players
    assert window.isVisible()
    return {seen.name: seen.health for seen in window.shown.view.order}
