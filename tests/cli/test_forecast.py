import json

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.cli import main
from fragments_desktop.storage.campaign_file import save_campaign
from tests.cases import cases_campaign


@pytest.fixture
def forecast(tmp_path, capsys):
    def run(*arguments, campaign=None, code=0):
        path = tmp_path / "game.fragments"
        save_campaign(campaign or cases_campaign(), path)
        before = path.read_bytes()
        assert main(["forecast", str(path), *arguments]) == code
        assert path.read_bytes() == before
        out, error = capsys.readouterr()
        return error if code else json.loads(out) if "--json" in arguments else out

    return run


def test_json_has_the_odds_of_a_duel(forecast):
    report = forecast("--party", "Pip", "--foes", "Brannoch", "--json")
    assert (report["fights"], report["any_dead"]) == (10_000, 0)
    assert report["win"] == pytest.approx(0.327, abs=0.02)
    assert report["any_down"] == pytest.approx(1 - report["win"])
    assert report["mean_rounds"] == pytest.approx(2.786, abs=0.05)
    assert sum(report["hp_histogram"]) == pytest.approx(1)


def test_a_seed_repeats_and_a_name_given_twice_is_two_creatures(forecast):
    fight = (
        "--party",
        "Pip",
        "pip",
        "Ferry Hand",
        "--foes",
        "Bog Troll",
        "--fights",
        "300",
        "--json",
    )
    report = forecast(*fight, "--seed", "5")
    assert report == forecast(*fight, "--seed", "5") != forecast(*fight, "--seed", "6")
    assert [each["name"] for each in report["party"]] == ["Pip 1", "Pip 2", "Ferry Hand"]


def test_a_starter_creature_can_be_named(forecast):
    assert forecast("--party", "Pip", "--foes", "Fen Hag", "--fights", "200", "--json")["win"] < 0.1


def test_current_hp_is_used_only_when_asked_for(forecast):
    campaign = cases_campaign()
    campaign = put_creature(campaign, replace(creature_named(campaign, "Pip"), hp=1))
    fight = ("--party", "Pip", "--foes", "Toll Bandit", "--fights", "500", "--json")
    assert forecast(*fight, campaign=campaign)["win"] > 0.9
    assert forecast(*fight, "--current-hp", campaign=campaign)["win"] < 0.6


def test_an_encounter_is_reported_in_words(forecast):
    text = forecast(
        "--encounter", "the sunken chapel", "--fights", "400", campaign=sample_campaign()
    )
    assert text.startswith("Hard.")
    for words in ("Party wins", "Zoë Kárpáti", "400 fights"):
        assert words in text
    assert "Regeneration" not in text
    text = forecast("--party", "Pip", "--foes", "Storm Magus", campaign=sample_campaign())
    assert "Storm Magus: Feather Charm" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "either --encounter"),
        (("--party", "Pip"), "both --party and --foes"),
        (("--encounter", "X", "--foes", "Pip"), "either --encounter"),
        (("--encounter", "Nowhere"), "No encounter is named “Nowhere”"),
        (("--party", "Pop", "--foes", "Pip"), "Did you mean “Pip”"),
        (("--party", "Pip", "--foes", "Pip", "--fights", "0"), "--fights must be from 1"),
    ],
)
def test_bad_input_exits_2_with_the_cause(forecast, arguments, cause):
    assert cause in forecast(*arguments, code=2)
