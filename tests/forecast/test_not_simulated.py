"""What a forecast says that it leaves out."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.starter import starter_library
from fragments_desktop.forecast.assumptions import not_simulated, not_simulated_text
from fragments_desktop.forecast.lineup import named_lineup
from fragments_desktop.rules.entries import Feat, SkillFeat
from fragments_desktop.rules.terms import Origin, Side
from tests.cases import abilities, cases_campaign, creature, effects

REGROWTH = abilities("Regrowth: at Turn start, heal 8")


def left_out(*feats, can=""):
    campaign = put_entries(cases_campaign(), feats)
    made = creature(feats=tuple(f.id for f in feats), abilities=abilities(can))
    return not_simulated(named_lineup(campaign, [(made, Side.FOES)])).get("Test", [])


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"text": "Heals every Turn."}, ["Knack"]),
        ({"text": "And it bites.", "effects": effects("Attack +1")}, ["the text of Knack"]),
        ({"text": "And it bites.", "abilities": REGROWTH}, ["the text of Knack"]),
        ({"effects": effects("Attack +1")}, []),
        ({"abilities": REGROWTH}, []),
        ({"effects": effects("Flying; Burrowing")}, []),
    ],
)
def test_a_feats_text_is_named_whatever_it_says(fields, named):
    assert left_out(Feat(id="knack", name="Knack", **fields)) == named


def test_our_own_descriptions_count_only_once_the_gm_rewrites_them():
    feats = starter_library().all(Feat)
    ours = next(f for f in feats if f.text and not f.abilities and "Max HP" in str(f.effects))
    ours = replace(ours, requires=())
    assert left_out(ours) == []
    assert left_out(replace(ours, origin=Origin.CUSTOM, text="More.")) == [
        f"the text of {ours.name}"
    ]
    assert left_out(SkillFeat(id="knots", name="Knots", text="Ties them.")) == []


def test_abilities_that_need_the_gm_are_named():
    assert left_out(
        can="Regrowth: at Turn start, heal 8; Taunt: remind “Jeers.”; "
        "Lurker: when in water, Attack +2; Leaper: when over a drop, Advantage Climb"
    ) == ["Taunt", "Lurker"]


def test_the_sentence_names_each_once_with_its_owners():
    found = {"Wolf": ["Howl"], "Alpha": ["Howl", "Glare"]}
    assert not_simulated_text(found) == "Not simulated: Howl (Wolf and Alpha) and Glare (Alpha)."
    assert not_simulated_text({}) == ""
