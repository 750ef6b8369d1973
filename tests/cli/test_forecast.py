import json

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import creature_named, put_creature
from fragments_desktop.campaign.encounters import put_encounter, with_creature
from fragments_desktop.campaign.starter import sample_campaign
from fragments_desktop.cli import main
from fragments_desktop.rules.terms import Side
from tests.cases import cases_campaign
from tests.saving import save_campaign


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
    fight = ("--encounter", "the sunken chapel", "--fights", "400", "--apart", "0")
    text = forecast(*fight, campaign=sample_campaign())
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
        (("--party", "Pip", "--foes", "Pip", "--apart", "-5"), "--apart must be from 0 to 600"),
        (("--day", "X", "--encounter", "X"), "either --encounter"),
        (("--day", "Nowhere"), "No encounter is named “Nowhere”"),
        (("--encounter", "X", "--no-pause"), "go with --day"),
        (("--day", "X", "X", "--rest-after", "2"), "not between two"),
    ],
)
def test_bad_input_exits_2_with_the_cause(forecast, arguments, cause):
    assert cause in forecast(*arguments, code=2)


BRIDGE, CHAPEL = "The toll bridge", "The sunken chapel"


def test_the_report_says_why_and_that_the_whole_party_may_fall(forecast):
    fight = ("--party", "Pip", "--foes", "Brannoch", "--fights", "200")
    report = forecast(*fight, "--json")
    assert report["defeat"] == pytest.approx(1 - report["win"])
    assert report["harms"][0]["creature"] == "Brannoch"
    assert report["ground"] == {"kind": "none", "map": None, "apart": None, "feet": None}
    text = forecast(*fight)
    assert f"Whole party falls {report['defeat']:>7.1%}" in text
    assert f"Brannoch: {report['harms'][0]['ability']}" in text


def test_an_ally_is_reported_apart_from_the_pcs(forecast):
    campaign = sample_campaign()
    wolves = campaign.encounters[0]
    joined, _ = with_creature(wolves, creature_named(campaign, "Wick"), Side.PARTY)
    campaign = put_encounter(campaign, joined)
    fight = ("--encounter", wolves.name, "--apart", "0", "--fights", "20")
    report = forecast(*fight, "--json", campaign=campaign)
    assert (len(report["party"]), [each["name"] for each in report["allies"]]) == (4, ["Wick"])
    assert "Wick (Ally)" in forecast(*fight, campaign=campaign)


def test_apart_is_open_ground_in_place_of_any_map(forecast):
    fight, sample = ("--encounter", BRIDGE, "--fights", "3"), sample_campaign()
    assert forecast(*fight, "--json", campaign=sample)["ground"]["kind"] == "map"
    assert forecast(*fight, "--apart", "0", "--json", campaign=sample)["ground"]["kind"] == "none"
    text = forecast(*fight, "--apart", "60", campaign=sample)
    assert "open ground of 185 by 60 ft, the sides 60 ft apart. The map “" in text
    duel = forecast("--party", "Pip", "--foes", "Pip", "--apart", "30", "--fights", "3", "--json")
    assert duel["ground"] == {"kind": "open", "map": None, "apart": 30, "feet": [155, 60]}


def test_a_day_has_the_usual_keys_for_each_encounter_over_all_its_days(forecast):
    def report(*arguments):
        return forecast(*arguments, "--apart", "0", "--fights", "60", "--json", campaign=sample)

    sample, names = sample_campaign(), (BRIDGE, CHAPEL, BRIDGE)
    alone, day = report("--encounter", BRIDGE), report("--day", BRIDGE)
    assert day["win"] == alone["win"]
    assert day["encounters"][0].items() >= alone.items()
    rushed = report("--day", *names, "--no-pause")
    wins = [each["win"] for each in rushed["encounters"]]
    assert [each["reached"] for each in rushed["encounters"]] == [1, *wins[:-1]]
    assert wins[-1] == rushed["win"] < report("--day", *names)["win"]
    assert rushed["win"] < report("--day", *names, "--no-pause", "--rest-after", "1", "2")["win"]
    for each in rushed["encounters"]:
        assert (each["fights"], sum(each["hp_histogram"])) == (60, pytest.approx(1))


def test_a_day_is_reported_in_words(forecast):
    day = ("--day", CHAPEL, CHAPEL, CHAPEL, "--no-pause", "--rest-after", "2", "--apart", "0")
    text = forecast(*day, "--fights", "30", campaign=sample_campaign())
    assert text.startswith("The party gets through the day")
    for words in (f"goes wrong in fight 2, {CHAPEL}", f"Rest\n3. {CHAPEL}", "30 days"):
        assert words in text
