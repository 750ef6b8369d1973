from collections import deque

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.encounters import put_encounter
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.starter import sample_campaign, starter_bestiary
from fragments_desktop.campaign.starts import starts
from fragments_desktop.forecast.dials import Change, Notches, dials, fresh_dial
from fragments_desktop.forecast.lineup import encounter_lineup
from fragments_desktop.forecast.tactics import Targets
from fragments_desktop.forecast.tuning import Tuning
from fragments_desktop.forecast.verdict import Verdict
from fragments_desktop.rules.layout import Layout, Wall
from fragments_desktop.rules.terms import Role, Side
from tests.cases import cases_campaign
from tests.engine.table import row
from tests.forecast.lineups import encounter_of, played, verdict_of

CAMPAIGN = cases_campaign()
PARTY = tuple(map(row, CAMPAIGN.party))
TROLL = row(CAMPAIGN.creature_by_id["Bog Troll"])
WOLF = CAMPAIGN.creature_by_id["Marsh Wolf"]
WOLVES = row(WOLF, count=3)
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
    easier = dials(CAMPAIGN, ENCOUNTER, -1).values()
    found = {each.text: each.encounter.members[4:] for dial in easier for each in dial}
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


def test_fresh_foes_are_never_those_that_it_has():
    encounter = encounter_of(*PARTY, replace(WOLVES, count=1))
    tuning = Tuning(CAMPAIGN, encounter, Verdict.TRIVIAL)
    deque(tuning.fresh([WOLF]), maxlen=0)
    assert [suggestion.text for suggestion in tuning.found] == ["Marsh Wolf ×2"]


def test_creatures_that_cannot_attack_make_no_fresh_encounter():
    tuning = Tuning(CAMPAIGN, ENCOUNTER, Verdict.TRIVIAL)
    deque(tuning.fresh([CAMPAIGN.creature_by_id["Reed Wren"]]), maxlen=0)
    assert tuning.found == []


def more_wolves(campaign, encounter):
    return [change.encounter for change in dials(campaign, encounter, 1)[f"count {WOLVES.id}"]]


def on_a_map(layout, *rows):
    campaign = replace(CAMPAIGN, maps=(Map(id="room", name="Room", layout=layout),))
    return campaign, encounter_of(*rows, map="room")


def squares(campaign, encounter):
    return [start.square for start in starts(campaign, encounter)]


@pytest.mark.parametrize(
    ("sheet", "name", "many"),
    [
        ({"name": "Boss Wolf"}, "", True),
        ({"tags": ("Boss",)}, "", False),
        ({"role": Role.NPC}, "", False),
        ({}, "Old Greymuzzle", False),
    ],
)
def test_a_boss_or_a_named_creature_is_never_duplicated(sheet, name, many):
    wolf = replace(WOLF, **sheet)
    campaign = put_creature(CAMPAIGN, wolf)
    alone = replace(WOLVES, count=1, name=name)
    assert bool(more_wolves(campaign, encounter_of(*PARTY, alone))) is many
    if not name:
        fresh = fresh_dial(campaign, encounter_of(*PARTY), [wolf], None)
        assert (len(list(fresh)) > 1) is many


def test_more_foes_get_places_in_the_room_until_it_is_full_and_nobody_makes_way():
    layout = Layout(columns=6, rows=3, walls=(Wall((3, 0), (3, 3)),))
    party = (replace(each, places=((n % 2, n // 2),)) for n, each in enumerate(PARTY))
    campaign, encounter = on_a_map(layout, *party, replace(WOLVES, places=((2, 0),)))
    before = squares(campaign, encounter)
    grown = [squares(campaign, each) for each in more_wolves(campaign, encounter)]
    assert [len(set(each)) for each in grown] == [8, 9]
    assert all(each[:7] == before and max(x for x, _ in each) < 3 for each in grown)


def test_fresh_foes_keep_the_map_and_are_played_as_the_panel_will_play_them():
    foes = replace(WOLVES, places=((3, 3),))
    campaign, encounter = on_a_map(Layout(columns=5, rows=5), *PARTY, foes)
    tuning = Tuning(campaign, encounter, Verdict.HOPELESS, Targets.WEAKEST)
    strong = [creature for creature in starter_bestiary() if creature.level == 6]
    for _ in tuning.fresh(strong):
        if tuning.found:
            break
    fresh, summary = tuning.found[0].encounter, tuning.found[0].summary
    after = put_encounter(campaign, fresh)
    assert squares(after, fresh)[:4] == squares(campaign, encounter)[:4]
    assert fresh.map == "room"
    assert all(start.chosen for start in starts(after, fresh))
    assert played(encounter_lineup(after, fresh), summary.fights, Targets.WEAKEST) == summary


def test_the_samples_wolves_can_be_made_fair_on_their_map():
    campaign = sample_campaign()
    wolves = campaign.encounters[0]
    tuning = Tuning(campaign, wolves, Verdict.FAIR)
    deque(tuning.changes(Verdict.EASY), maxlen=0)
    assert len(tuning.found) >= 2
    last = tuning.found[-1]
    assert played(encounter_lineup(campaign, last.encounter), last.summary.fights) == last.summary


def test_notches_stride_over_what_falls_far_short_and_come_back_for_what_they_missed():
    notches, tried = Notches((Change(str(n), ENCOUNTER) for n in range(20)), 3), []

    def turn():
        tried.append((yield from notches.next()).text)

    for gap in (3, -1, 1, 1):
        deque(turn(), maxlen=0)
        notches.missed_by(gap)
    assert tried == ["2", "5", "3", "4"]
