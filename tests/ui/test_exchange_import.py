"""Importing tables in the window."""

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QApplication, QProgressBar

from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.rules.entries import Feat, Gear, SkillFeat
from fragments_desktop.rules.terms import Role
from tests.cases import DATA, required_names
from tests.exchange.files import AWKWARD, BASICS, FEAT_HEADER, has_awkward_result, save_xlsx
from tests.saving import save_campaign


@pytest.fixture
def gm(launch):
    return launch(new_campaign())


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    assert gm.drop(gm.window, data)
    gm.settle()


def show(gm, folder, text, encoding="utf-8"):
    path = folder / "table.csv"
    path.write_text(text, encoding=encoding)
    drop(gm, path)
    return path


def test_the_menu_previews_a_table_and_one_undo_takes_it_back(gm, qtmodeltester):
    gm.press("Ctrl+I")
    gm.answer_file(DATA / "creatures.csv")
    assert gm.rows("Rows", 2) == ["New"] * 11
    assert "Every column is used." in gm.texts()
    assert gm.campaign == new_campaign()
    qtmodeltester.check(gm.find("Rows").model())
    gm.press("Return")
    assert (len(gm.campaign.creatures), gm.notice) == (11, "Creatures: 11 new.")
    assert gm.workspace.selection().creatures == (gm.creature("Brannoch").id,)
    gm.press("Ctrl+Z")
    assert gm.campaign == new_campaign()


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_file_gives_what_it_shows(gm, name):
    drop(gm, DATA / "tables" / name)
    if name.endswith(".md"):
        gm.click("Its tables")
    assert set(gm.rows("Rows", 2)) == {"New"}
    gm.press("Return")
    assert has_awkward_result(gm.campaign, name)


@pytest.mark.parametrize(
    ("answer", "hp", "most"),
    [("Do not use it", 54, 54), ("Use as current HP", 19, 54), ("Use as max HP", 19, 19)],
)
def test_hit_points_are_offered_as_current_or_max_hp(gm, answer, hp, most):
    drop(gm, DATA / "tables" / "hit-points.csv")
    assert "Not used: “Hit Points”." in gm.texts()
    gm.choose("Hit Points", answer)
    assert ("It starts hurt, on 19 of 54 HP." in gm.texts()) == (hp < most)
    gm.click("Import 1 row")
    bear = gm.creature("Cave Bear")
    assert (bear.hp, gm.campaign.statistics(bear).max_hp.total) == (hp, most)


def test_a_monster_with_a_pcs_name_can_come_in_beside_it(launch):
    gm = launch(sample_campaign())
    pip = gm.creature("Pip")
    drop(gm, DATA / "tables" / "monster-named-pip.csv")
    assert gm.rows("Rows", 2) == ["Problem"]
    gm.choose("Same name", "Keep both")
    gm.click("Import 1 row")
    assert (gm.creature("Pip"), gm.creature("Pip 2").role) == (pip, Role.MONSTER)


@pytest.mark.parametrize("keep", [False, True])
def test_a_starter_creature_shows_what_it_would_lose_and_may_keep_it(launch, tmp_path, keep):
    gm = launch(sample_campaign())
    old = gm.creature("Brannoch")
    show(gm, tmp_path, f"{BASICS},Effects\nBrannoch,3,8,6,3,5,Speed +5")
    assert "Longsword" in gm.texts()
    if keep:
        gm.choose("Starter creatures", "Keep Feats and gear")
    gm.click("Import 1 row")
    new = gm.creature("Brannoch")
    assert (new.feats, new.gear) == ((old.feats, old.gear) if keep else ((), ()))


def test_bad_rows_are_shown_first_and_go_only_when_the_gm_skips_them(gm):
    drop(gm, DATA / "two-bad-rows.csv")
    assert gm.rows("Rows") == ["3", "4", "2"]
    assert "Row 3, STR: It is empty" in gm.texts()
    gm.click("Problems")
    assert gm.rows("Rows", 1) == ["No Strength", "Odd Guard"]
    assert not gm.find("Import 1 row").isEnabled()
    gm.click("Skip rows with problems")
    gm.choose("Role of new creatures", "NPC")
    gm.click("Import 1 row")
    assert [(c.name, c.role) for c in gm.campaign.creatures] == [("Good One", Role.NPC)]
    assert "Skipped 2 rows" in gm.notice


def test_columns_can_be_matched_by_hand_and_stay_so_when_the_file_is_mended(gm, tmp_path):
    text = "Name,CR,STR,DEX,CON,INT,Size\nGoblin,1,4,7,3,2,Smol"
    path = show(gm, tmp_path, text)
    assert "needs the columns Level, ESS and MND" in gm.texts()
    assert not gm.find("Import").isEnabled()
    for header, ours in (("CR", "ESS"), ("CON", "ESS"), ("INT", "MND")):
        gm.choose(f"Column {header}", ours)
    assert gm.find("Column CR").currentText() == "(not used)"
    gm.choose("Column CR", "Level")
    assert gm.rows("Rows", 2) == ["Problem"]
    path.write_text(text.replace("Smol", "Small"), encoding="utf-8")
    gm.click("Read again")
    gm.click("Import 1 row")
    assert (gm.creature("Goblin").summary, gm.creature("Goblin").scores.ESS) == (
        "Level 1 Small Human",
        3,
    )


def test_a_table_that_could_be_either_pool_waits_for_the_gm(gm, tmp_path):
    show(gm, tmp_path, f"{FEAT_HEADER}\nAcidic,,,,1\nDiver,,,,1")
    assert "could be Feats or Skill Feats" in gm.texts()
    assert not gm.find("Import").isEnabled()
    gm.choose("Read as", "Skill Feats")
    assert gm.rows("Rows", 2) == ["New", "Update"]
    gm.click("Import 2 rows")
    assert gm.campaign.library.named(SkillFeat, "Acidic")


def test_the_encoding_can_be_changed(gm, tmp_path):
    show(gm, tmp_path, f"{BASICS}\nAyşe,1,5,5,5,5", "cp1254")
    assert gm.rows("Rows", 1) == ["Ayþe"]
    gm.choose("Encoding", "Unicode (UTF-8)")
    assert "It is not Unicode (UTF-8) text." in gm.texts()
    assert gm.find("Encoding").currentText() == "Western European (Windows)"
    gm.choose("Encoding", "Turkish (Windows)")
    gm.click("Read again")
    gm.click("Import 1 row")
    assert gm.campaign.creatures[0].name == "Ayşe"


def test_a_sheet_can_be_left_out(gm, tmp_path):
    sheets = {"Shop": [["Name", "Price"], ["Pike", 5]], "Feats": [["Name", "Level Req"], ["A", 1]]}
    drop(gm, save_xlsx(tmp_path / "a.xlsx", **sheets))
    assert gm.rows("Rows") == ["2 (Shop)", "2 (Feats)"]
    gm.choose("Sheet", "Feats")
    gm.choose("Read as", "Leave out")
    assert "Left out: Feats" in gm.texts()
    gm.click("Import 1 row")
    assert gm.campaign.library.named(Gear, "Pike")
    assert not gm.campaign.library.named(Feat, "A")


def test_a_table_from_a_browser_is_pasted(gm):
    data = QMimeData()
    data.setHtml((DATA / "tables" / "feat-page.html").read_text(encoding="utf-8"))
    data.setText("Home Rules Feats")
    QApplication.clipboard().setMimeData(data)
    gm.press("Ctrl+V")
    gm.click("Import 4 rows")
    assert gm.screen.key == "library"
    assert required_names(
        gm.campaign.library.named(SkillFeat, "Rope Dancer"), gm.campaign.library
    ) == (("Climber's Grip",),)


def test_pasting_what_is_no_table_says_what_to_copy(gm):
    QApplication.clipboard().setText("Hello, world")
    gm.press("Ctrl+V")
    assert "copy a table with its header row" in gm.notice


def test_a_long_import_shows_progress_and_can_be_cancelled(gm, tmp_path, one_step_at_a_time):
    show(gm, tmp_path, BASICS + "".join(f"\nWolf {n},1,5,5,5,5" for n in range(100)))
    bar = gm.find("Reading the rows", QProgressBar)
    start = bar.value()
    gm.settle()
    assert start < bar.value() < bar.maximum()
    assert not gm.find("Import").isEnabled()
    gm.click("Cancel")
    assert (gm.dialog, gm.campaign) == (None, new_campaign())


def test_a_file_that_cannot_be_read_gets_its_cause(gm, tmp_path):
    show(gm, tmp_path, "")
    assert "Cannot import table.csv. It is empty." in gm.texts()
    gm.click("Close")


def test_a_table_dropped_on_the_start_page_starts_a_campaign(launch):
    gm = launch()
    gm.go("start")
    drop(gm, DATA / "party-from-excel.csv")
    gm.click("Import 2 rows")
    assert gm.creature("Zoë Kárpáti").hp == 54


def test_a_dropped_campaign_is_opened_and_not_imported(gm, tmp_path):
    save_campaign(sample_campaign(), tmp_path / "game.json")
    drop(gm, tmp_path / "game.json")
    assert (gm.dialog, gm.campaign) == (None, sample_campaign())
