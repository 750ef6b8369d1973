import json
from pathlib import Path

import pytest

from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.cli import main
from tests.campaign.den import ended, fought
from tests.cases import CASES, cases_campaign
from tests.programs import python
from tests.saving import save_campaign


@pytest.fixture
def file(tmp_path):
    save_campaign(cases_campaign(), tmp_path / "cases.fragments")
    return str(tmp_path / "cases.fragments")


def test_json_has_every_statistic_of_the_cases(file, capsys):
    assert main(["show", file, "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    for facts, case in zip(shown, CASES["statistics"], strict=True):
        assert {key: facts[key] for key in case} == case


def test_names_choose_creatures_in_any_case(file, capsys):
    assert main(["show", file, "bog troll", "Pip"]) == 0
    out = capsys.readouterr().out
    assert out.startswith("Bog Troll (Monster, Level 5 Large Magical Creature)")
    assert "Shortbow +11: 1d6+8, ranged 30 ft" in out
    assert "Brannoch" not in out


def test_an_unknown_name_exits_2_with_a_hint(file, capsys):
    assert main(["show", file, "--json", "Pipp"]) == 2
    assert capsys.readouterr() == (
        "",
        "fragments: No creature is named “Pipp”. Did you mean “Pip”?\n",
    )


def test_an_unknown_command_is_named(file, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["shwo", file])
    assert "“shwo” is not a command" in capsys.readouterr().err


def test_it_does_not_load_qt(file):
    code = "import sys, fragments_desktop.cli as c; c.main(); sys.exit('PySide6' in sys.modules)"
    done = python("-c", code, "show", file)
    assert (done.returncode, done.stderr) == (0, "")


def test_vitals_edited_by_hand_above_the_maximum_open_at_the_maximum(file, capsys):
    tree = json.loads(Path(file).read_bytes())
    first, second, *_ = tree["campaign"]["creatures"]
    first.update(hp=9999, energy=1)
    second.update(hp=1, energy=9999)
    Path(file).write_text(json.dumps(tree), encoding="utf-8")
    assert main(["show", file, "--json"]) == 0
    first, second, *_ = json.loads(capsys.readouterr().out)
    assert (first["hp"], first["energy"]) == (first["max_hp"], 1)
    assert (second["hp"], second["energy"]) == (1, second["max_energy"])


def test_abilities_are_listed_with_the_creatures_numbers(tmp_path, capsys):
    path = tmp_path / "sample.fragments"
    save_campaign(sample_campaign(), path)
    assert main(["show", str(path), "Ysolde Marr", "--json"]) == 0
    abilities = json.loads(capsys.readouterr().out)[0]["abilities"]
    assert {"name": "Mend", "text": "heal 2d6+8, 2 Energy", "source": "Mend"} in abilities


def test_rewards_and_the_stash_are_shown(tmp_path, capsys):
    save_campaign(ended(fought(), hand_out=True), file := tmp_path / "loot.json")

    def shown(*flags):
        assert main(["show", str(file), "--as", *flags]) == 0
        return capsys.readouterr().out

    axes = [{"name": "Axe", "quantity": 2}]
    assert (shown("encounters"), shown("stash")) == ("Den (fought): 9 Gold, Axe ×2\n", "Axe ×2\n")
    assert json.loads(shown("stash", "--json")) == {"gold": 0, "items": axes}
    assert json.loads(shown("encounters", "--json")) == [
        {"name": "Den", "fought": True, "reward": 9, "reward_items": axes}
    ]
