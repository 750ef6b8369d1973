"""`fragments import` and `fragments export`."""

import json
import re
import signal
from itertools import permutations

import pytest

from fragments_desktop.campaign.starter import new_campaign, sample_campaign
from fragments_desktop.cli import main
from fragments_desktop.exchange.tables.planning import Plan
from fragments_desktop.rules.entries import Feat, SkillFeat
from fragments_desktop.storage.campaign_file import load_campaign
from tests.cases import CASES, DATA
from tests.exchange.files import (
    AWKWARD,
    BASICS,
    FEAT_HEADER,
    has_awkward_result,
    rows_of,
    save_xlsx,
)
from tests.saving import save_campaign


@pytest.fixture
def file(tmp_path):
    save_campaign(new_campaign(), tmp_path / "game.fragments")
    return tmp_path / "game.fragments"


@pytest.mark.parametrize(("table", "count"), [("creatures.csv", 11), ("party-from-excel.csv", 2)])
def test_imported_creatures_have_the_statistics_of_the_cases(fragments, file, table, count):
    code, said = fragments("import", file, DATA / table)
    assert (code, said.splitlines()[0]) == (0, f"Creatures: {count} new.")
    expected = {case["name"]: case for case in CASES["statistics"]}
    shown = json.loads(fragments("show", file, "--json")[1])
    assert len(shown) == count
    for creature in shown:
        case = expected[creature["name"]]
        assert {key: creature[key] for key in case} == case


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_file_gives_what_it_shows(fragments, file, name):
    assert fragments("import", file, DATA / "tables" / name)[0] == 0
    assert has_awkward_result(load_campaign(file), name)


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1250", "Łucja Wąsik"), ("mac-roman", "Zoë"), ("Shift_JIS", "山田")]
)
def test_another_encoding_can_be_chosen(fragments, file, tmp_path, encoding, name):
    table = tmp_path / "a.csv"
    table.write_text(f"{BASICS}\n{name},1,5,5,5,5", encoding=encoding)
    for wrong, cause in (
        ("klingon", "not an encoding"),
        ("hex", "not an enc"),
        ("utf-8", "is not utf-8"),
    ):
        code, said = fragments("import", file, table, "--encoding", wrong)
        assert (code, cause in said) == (2, True)
    assert fragments("import", file, table, "--encoding", encoding) == (0, "Creatures: 1 new.\n")
    assert load_campaign(file).creatures[0].name == name


def test_a_short_row_changes_only_what_it_has_and_the_import_says_what(fragments, file, tmp_path):
    fragments("import", file, DATA / "creatures.csv")
    before = load_campaign(file)
    assert (
        "stops short of Gold and Notes"
        in fragments("import", file, DATA / "tables" / "short-row.csv")[1]
    )
    assert load_campaign(file).creatures == before.creatures
    (tmp_path / "a.csv").write_text(f"{BASICS},Gold,Notes\nBrannoch,3,8,6,3,5,45", encoding="utf-8")
    said = fragments("import", file, tmp_path / "a.csv")[1]
    assert "Updated Brannoch (PC):\n  Gold: “40” becomes “45”\n" in said
    assert load_campaign(file).creatures[0].notes == "Owes the ferry guild a favour."


def test_hit_points_wound_nobody_and_are_named_as_unused(fragments, file):
    code, said = fragments("import", file, DATA / "tables" / "hit-points.csv")
    assert (code, "Columns not used: “Hit Points”." in said) == (0, True)
    (bear,) = json.loads(fragments("show", file, "--json")[1])
    assert bear["hp"] == bear["max_hp"] == 54


def test_a_monster_does_not_take_the_place_of_a_pc(fragments, file):
    fragments("import", file, DATA / "creatures.csv")
    before = file.read_bytes()
    code, said = fragments("import", file, DATA / "tables" / "monster-named-pip.csv")
    assert (code, file.read_bytes()) == (2, before)
    assert "The campaign has the PC Pip, and this row says Monster." in said


def test_what_a_starter_creature_loses_is_listed(fragments, file):
    save_campaign(sample_campaign(), file)
    said = fragments("import", file, DATA / "creatures.csv")[1]
    brannoch = said.split("Updated ")[1]
    assert brannoch.startswith("Brannoch (PC):")
    for column in ("Feats", "Gear"):
        assert re.search(f"\n  {column}: “.+” becomes nothing", brannoch)


def test_bad_rows_are_all_named_and_nothing_is_imported(fragments, file):
    before = file.read_bytes()
    code, said = fragments("import", file, DATA / "two-bad-rows.csv")
    assert code == 2
    assert "Row 3 (No Strength), column STR: It is empty" in said
    assert "Row 4 (Odd Guard), column Effects: Cannot read “Psychic”" in said
    assert file.read_bytes() == before


def test_each_feat_table_finds_its_pool(fragments, file):
    assert fragments("import", file, DATA / "feats.tsv") == (0, "Feats: 17 updated.\n")
    assert fragments("import", file, DATA / "skill-feats.tsv") == (0, "Skill Feats: 20 updated.\n")
    assert fragments("import", file, DATA / "feats.tsv") == (0, "Feats: 17 unchanged.\n")


def test_as_settles_a_table_that_could_be_either(fragments, file, tmp_path):
    table = tmp_path / "mixed.csv"
    table.write_text(f"{FEAT_HEADER}\nAcidic,,,,1\nDiver,,,,1", encoding="utf-8")
    code, said = fragments("import", file, table)
    assert (code, "--as" in said) == (2, True)
    assert fragments("import", file, table, "--as", "skill-feats")[0] == 0
    library = load_campaign(file).library
    assert (library.named(SkillFeat, "Acidic").level, library.named(Feat, "Acidic").level) == (1, 3)


def test_what_was_not_used_or_was_assumed_is_reported(fragments, file, tmp_path):
    cast = [["Pike", 1, 5], [*BASICS.split(","), "Max HP"], ["Kay", 1, 5, 5, 5, 5, 15, "stray"]]
    path = save_xlsx(tmp_path / "a.xlsx", Cast=cast, Todo=[["Buy snacks"]])
    code, said = fragments("import", file, path)
    assert code == 0
    assert "Sheet “Cast”: Columns not used: “Max HP” and column H (no header)." in said
    assert "Sheet “Cast”: The header is row 2, and what is above it is not read." in said
    assert "Sheet “Todo”: left out." in said
    assert "Western European" in fragments("import", file, DATA / "party-from-excel.csv")[1]


def test_another_games_table_is_told_what_it_lacks(fragments, file, tmp_path):
    path = save_xlsx(tmp_path / "a.xlsx", Sheet=[["Name", "AC", "HP"], ["Goblin", 15, 7]])
    code, said = fragments("import", file, path)
    assert (code, "lacks Level, STR, DEX, ESS and MND" in said) == (2, True)
    code, said = fragments("import", file, DATA / "feats.tsv", "--as", "creatures")
    assert (code, "needs the columns Level, STR, DEX, ESS and MND" in said) == (2, True)


@pytest.mark.parametrize("kind", ["feats", "skill-feats", "gear"])
def test_a_table_is_not_forced_into_a_kind_that_it_plainly_is_not(fragments, file, kind):
    before = file.read_bytes()
    code, said = fragments("import", file, DATA / "party-from-excel.csv", "--as", kind)
    assert (code, "Creatures" in said, file.read_bytes()) == (2, True, before)


def test_a_missing_table_is_named(fragments, file, tmp_path):
    code, said = fragments("import", file, tmp_path / "lost.csv")
    assert (code, "lost.csv" in said) == (2, True)


def test_an_export_opens_in_excel_and_imports_back(fragments, file, tmp_path):
    fragments("import", file, DATA / "creatures.csv")
    output = tmp_path / "out.csv"
    assert fragments("export", file, "-o", output)[0] == 0
    header = ",".join(rows_of("creatures.csv")[0])
    assert output.read_bytes().startswith(b"\xef\xbb\xbf" + header.encode())
    assert output.read_bytes().count(b"\r\n") == 12
    assert fragments("import", file, output) == (0, "Creatures: 11 unchanged.\n")


@pytest.mark.parametrize("command", ["export", "print"])
def test_an_output_never_replaces_another_campaign(fragments, file, tmp_path, command):
    save_campaign(sample_campaign(), other := tmp_path / "other.json")
    before = other.read_bytes()
    code, said = fragments(command, file, "-o", other)
    assert (code, "another campaign" in said, other.read_bytes()) == (2, True, before)


def test_export_refuses_the_campaign_file_and_a_workbooks_name(fragments, file, tmp_path):
    before = file.read_bytes()
    (tmp_path / "link.csv").hardlink_to(file)
    for output in (file, tmp_path / "link.csv", tmp_path / "out.xlsx", tmp_path / "no" / "a.csv"):
        assert fragments("export", file, "-o", output)[0] == 2
    assert file.read_bytes() == before


@pytest.mark.parametrize("tables", list(permutations(["creatures.csv", "party-from-excel.csv"])))
def test_the_samples_namesakes_get_the_statistics_of_the_cases(fragments, file, tables):
    save_campaign(sample_campaign(), file)
    for table in tables:
        assert fragments("import", file, DATA / table)[0] == 0
    shown = {each["name"]: each for each in json.loads(fragments("show", file, "--json")[1])}
    for case in CASES["statistics"]:
        assert {key: shown[case["name"]][key] for key in case} == case
    assert [attack["name"] for attack in shown["Pip"]["attacks"]] == ["Shortbow"]


def test_ctrl_c_ends_a_command_without_a_traceback(fragments, file, monkeypatch):
    # Not a real signal, which a background job ignores.
    monkeypatch.setattr(Plan, "steps", lambda _: signal.default_int_handler(signal.SIGINT, None))
    assert fragments("import", file, DATA / "creatures.csv") == (130, "")


def test_one_row_past_the_limit_is_refused_as_a_table(tmp_path, capsys):
    campaign, table = tmp_path / "big.fragments", tmp_path / "big.csv"
    assert main(["new", str(campaign)]) == 0
    table.write_text("Name,Level,STR,DEX,ESS,MND\n" + "Rat,1,5,5,5,5\n" * 50_001)
    assert main(["import", str(campaign), str(table)]) == 2
    assert "more than 50,000 rows" in capsys.readouterr().err
