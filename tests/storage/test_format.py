"""The format itself: what is written comes back, old files open, and the schema describes them."""

import json
from pathlib import Path
from typing import get_args

import jsonschema
import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.fights import put_fight
from fragments_desktop.campaign.library_edits import put_entry
from fragments_desktop.campaign.starter import adopt, sample_campaign, starter_bestiary
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_POINTS
from fragments_desktop.engine.commands import Command
from fragments_desktop.engine.events import Event
from fragments_desktop.rules.abilities import Proviso, Step
from fragments_desktop.rules.creature import Scores
from fragments_desktop.rules.entries import Gear
from fragments_desktop.rules.terms import Role, Size
from fragments_desktop.storage import campaign_file
from fragments_desktop.storage.campaign_file import (
    VERSION,
    decode_campaign,
    encode_campaign,
    load_campaign,
)
from fragments_desktop.storage.schema import schema_json
from tests.cases import DATA
from tests.engine.table import turns
from tests.storage.everything import everything, png

SCHEMA = Path(__file__).parents[2] / "docs" / "campaign.schema.json"
CAMPAIGN = everything()
TEXT = st.text('aZ ,:{]"\\/\0\n\r\t\u2028\ufeffŁ山🐺', max_size=30)
CHANGES = st.fixed_dictionaries(
    {
        "id": TEXT.filter(bool),
        "name": TEXT.filter(bool),
        "role": st.sampled_from(Role),
        "size": st.sampled_from(Size),
        "level": st.integers(0, 100),
        "scores": st.builds(Scores, *[st.integers(0, 100)] * 4),
        "hp": st.integers(-MAX_POINTS, MAX_POINTS),
        "gold": st.integers(-MAX_POINTS, MAX_POINTS),
        "tags": st.lists(TEXT.filter(bool), max_size=3).map(tuple),
        "gm_notes": TEXT,
        "portrait": st.binary(max_size=9).map(lambda tail: png() + tail),
    }
)


@given(st.lists(CHANGES, max_size=3), st.floats(0, MAX_MODIFIER), st.integers(0, 7), TEXT)
def test_whatever_is_saved_comes_back_equal_and_saves_to_the_same_bytes(changes, bulk, count, text):
    campaign = put_entry(CAMPAIGN, Gear(id="load", name="Load", bulk=bulk, text=text))
    for number, change in enumerate(changes):
        campaign = put_creature(campaign, replace(CAMPAIGN.creatures[number % 2], **change))
    campaign = put_fight(campaign, turns(campaign.fights[0], count))
    data = encode_campaign(campaign)
    assert decode_campaign(data) == campaign
    assert encode_campaign(decode_campaign(data)) == data


def test_all_the_starter_content_comes_back_equal():
    campaign = adopt(sample_campaign(), [creature.id for creature in starter_bestiary()])
    assert decode_campaign(encode_campaign(campaign)) == campaign


def test_the_file_is_indented_utf8_that_starts_with_its_format():
    data = encode_campaign(CAMPAIGN)
    assert data.startswith(b'{\n  "format": "fragments-campaign",\n  "version": 2,\n')
    assert '"name": "Łucja"'.encode() in data


def test_the_test_campaign_holds_every_kind_of_record():
    def kinds(value):
        if isinstance(value, msgspec.Struct):
            return {type(value).__name__} | kinds(msgspec.structs.astuple(value))
        return set().union(*map(kinds, value)) if isinstance(value, tuple) else set()

    definitions = json.loads(schema_json())["$defs"]
    records = {name for name, each in definitions.items() if each.get("type") == "object"}
    # The engine's random fights save and open these.
    played = {
        kind.__name__ for union in (Command, Event, Step, Proviso) for kind in get_args(union)
    }
    assert records - played == kinds(campaign_file.wrapped(CAMPAIGN)) - played


def test_a_version_1_file_opens():
    campaign = load_campaign(DATA / "campaign-v1.json")
    hero, (fight,) = campaign.creature_by_id["lucja"], campaign.fights
    stats = campaign.statistics(hero)
    assert (hero.name, hero.portrait) == ("Łucja", png())
    assert (stats.max_hp.total, stats.speed.total) == (60, 35)
    assert [member.count for member in campaign.encounters[0].members] == [1, 2]
    assert (fight.round, fight.acting.name) == (1, "Łucja")
    assert turns(fight, 1).acting.name == "Wolf 1"


def test_every_version_has_a_fixture_and_a_way_forward():
    for version in range(1, VERSION + 1):
        assert load_campaign(DATA / f"campaign-v{version}.json").name == "Everything"


def test_the_manuals_example_opens():
    example = SCHEMA.with_name("file-format.md").read_bytes().split(b"```")[1]
    campaign = decode_campaign(example.removeprefix(b"json"))
    assert campaign.statistics(campaign.creatures[0]).max_hp.total == 30


def test_the_published_schema_is_current():
    advice = "Run: python -m fragments_desktop.storage.schema docs/campaign.schema.json"
    assert json.loads(SCHEMA.read_bytes()) == json.loads(schema_json()), advice


def test_the_schema_takes_a_saved_file_and_refuses_a_wrong_one():
    schema, file = json.loads(schema_json()), json.loads(encode_campaign(CAMPAIGN))
    jsonschema.validate(file, schema)
    file["campaign"]["creatures"][0]["level"] = 101
    with pytest.raises(jsonschema.ValidationError, match="maximum of 100"):
        jsonschema.validate(file, schema)
