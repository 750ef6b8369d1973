from collections import deque

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.starter import starter_bestiary
from fragments_desktop.forecast.tuning import Tuning
from fragments_desktop.forecast.verdict import Verdict
from fragments_desktop.rules.terms import Side
from tests.cases import cases_campaign
from tests.engine.table import row
from tests.forecast.lineups import encounter_of, verdict_of

CAMPAIGN = cases_campaign()
PARTY = tuple(map(row, CAMPAIGN.party))
TROLL = row(CAMPAIGN.creature_by_id["Bog Troll"])
WOLVES = row(CAMPAIGN.creature_by_id["Marsh Wolf"], count=3)
ENCOUNTER = encounter_of(*PARTY, TROLL, WOLVES)


def verdict_once_applied(suggestion):
    campaign = put_encounter(CAMPAIGN, suggestion.encounter)
    return verdict_of(campaign, campaign.encounters[0])


def changes(wanted, encounter=ENCOUNTER):
    tuning = Tuning(CAMPAIGN, encounter, wanted)
    deque(tuning.changes(), maxlen=0)
    return tuning


@pytest.mark.parametrize("wanted", [Verdict.EASY, Verdict.HARD, Verdict.HOPELESS])
def test_each_change_gets_the_wanted_verdict_and_leaves_the_party_alone(wanted):
    found = changes(wanted).found
    assert len({suggestion.text for suggestion in found}) == len(found) >= 2
    for suggestion in found:
        assert verdict_once_applied(suggestion) is suggestion.summary.verdict is wanted
        assert suggestion.encounter.members[:4] == PARTY


def test_a_suggestion_says_what_it_changes():
    found = {each.text: each.encounter.members[4:] for each in changes(Verdict.HARD).found}
    assert found["One Marsh Wolf fewer"] == (TROLL, replace(WOLVES, count=2))
    assert found["Bog Troll at Level 4"] == (replace(TROLL, level_change=-1), WOLVES)


def test_nothing_is_suggested_for_the_verdict_it_has_or_with_no_foes():
    tuning = changes(verdict_of(CAMPAIGN, ENCOUNTER))
    assert (tuning.already, tuning.found) == (True, [])
    assert changes(Verdict.FAIR, encounter_of(*PARTY)).found == []


def test_fresh_encounters_come_from_the_creatures_given():
    undead = [creature for creature in starter_bestiary() if "undead" in creature.tags]
    tuning = Tuning(CAMPAIGN, ENCOUNTER, Verdict.FAIR)
    deque(tuning.fresh(undead), maxlen=0)
    assert len(tuning.found) >= 2
    for suggestion in tuning.found:
        foes = {m.creature for m in suggestion.encounter.members if m.side is Side.FOES}
        assert foes <= {creature.id for creature in undead}
        assert verdict_once_applied(suggestion) is Verdict.FAIR


def test_creatures_that_cannot_attack_make_no_fresh_encounter():
    tuning = Tuning(CAMPAIGN, ENCOUNTER, Verdict.TRIVIAL)
    deque(tuning.fresh([CAMPAIGN.creature_by_id["Reed Wren"]]), maxlen=0)
    assert tuning.found == []
