"""Keeps the fuzz targets working where atheris is not installed. Add what it finds here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.cases import DATA
from tests.exchange.map_files import SEEDS
from tests.fuzz import targets

FIXTURE = (DATA / "campaign-v1.json").read_bytes()
TABLES = ("creatures.csv", "tables/short-row.csv", "tables/comment.html")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"hp"', rb'"\u001b[2J"'),
        (b'"Cold"', rb'"\ud800"'),
        (b'"level": 3', b'"level": ' + b"9" * 5_000),
        (b'"level": 3', b'"level": 3.0.0.0'),
        (b'"effect"', b'"a": ' + b"[" * 5_000 + b"]" * 5_000 + b', "effect"'),
    ],
    ids=["terminal code", "lone surrogate", "long number", "many points", "deep"],
)
def test_an_awkward_campaign_opens_or_is_refused_plainly(old, new):
    assert old in FIXTURE
    targets.campaign(FIXTURE.replace(old, new, 1))


@pytest.mark.parametrize("text", ["Max HP +2 per Level", "Bite: melee 1d6", "-d4", "9" * 99])
def test_awkward_notation_reads_back_or_is_refused(text):
    targets.notation(text.encode())


@given(st.sampled_from(SEEDS), st.floats(0, 1), st.binary(max_size=2), st.integers(0, 2))
def test_a_damaged_map_file_opens_or_is_refused_plainly(seed, where, new, gone):
    at = int(where * len(seed))
    targets.map_file(seed[:at] + new + seed[at + gone :])


@pytest.mark.parametrize("text", ["```\n``\n<!-%% -->\n``b", "%%", "- [ ] a\n> - [x] b"])
def test_an_awkward_note_keeps_what_follows_it_secret(text):
    targets.note(text.encode())


@pytest.mark.parametrize(
    ("target", "data"),
    [
        (targets.campaign, FIXTURE),
        (targets.map_file, SEEDS[0]),
        *((targets.table, (DATA / name).read_bytes()) for name in TABLES),
    ],
    ids=["campaign", "map", *TABLES],
)
def test_a_sound_file_comes_back_as_it_went_out(target, data, monkeypatch):
    monkeypatch.setattr(targets, "InputError", ())  # So that a refusal does not pass.
    target(data)
