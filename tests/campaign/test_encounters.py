import pytest
from msgspec.structs import replace

from fragments_desktop.campaign import encounters
from fragments_desktop.campaign.encounter import MAX_COUNT, Member
from fragments_desktop.campaign.starter import new_campaign, starter_bestiary
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.weight import rough_weight
from tests.cases import cases_campaign

CAMPAIGN = cases_campaign()
WOLF, TROLL, PIP = (CAMPAIGN.creature_by_id[name] for name in ("Marsh Wolf", "Bog Troll", "Pip"))


def built(*creatures):
    encounter = replace(encounters.new_encounter(CAMPAIGN), members=())
    for creature in creatures:
        encounter, _ = encounters.with_creature(encounter, creature, Side.FOES)
    return encounter


def rows(encounter):
    return [(member.creature, member.count) for member in encounter.members]


def test_a_new_encounter_has_the_party_and_a_free_name():
    campaign = encounters.put_encounter(CAMPAIGN, encounters.new_encounter(CAMPAIGN))
    second = encounters.new_encounter(campaign)
    assert second.name == "New encounter 2"
    assert rows(second) == [(pc.id, 1) for pc in CAMPAIGN.party]


def test_more_of_a_kind_join_its_row_unless_that_is_adjusted():
    encounter = built(WOLF, TROLL, WOLF)
    assert rows(encounter) == [(WOLF.id, 2), (TROLL.id, 1)]
    encounter = encounters.with_member(encounter, replace(encounter.members[0], name="Alpha"))
    encounter, _ = encounters.with_creature(encounter, WOLF, Side.FOES, encounter.members[1].id)
    assert rows(encounter) == [(WOLF.id, 2), (WOLF.id, 1), (TROLL.id, 1)]


def test_a_pc_is_never_in_twice():
    encounter = built(PIP)
    encounter = encounters.with_member(encounter, replace(encounter.members[0], absent=True))
    [pip] = encounters.with_creature(encounter, PIP, Side.PARTY)[0].members
    assert (pip.side, pip.count, pip.absent) == (Side.PARTY, 1, False)


def test_counts_stop_at_the_limit_and_an_empty_row_goes():
    encounter = built(WOLF)
    ids = [encounter.members[0].id]
    assert encounters.recounted(encounter, ids, -1).members == ()
    full = encounters.recounted(encounter, ids, 999)
    assert rows(full) == [(WOLF.id, MAX_COUNT)]
    with pytest.raises(InputError, match="at most 200 of Marsh Wolf"):
        encounters.with_creature(full, WOLF, Side.FOES)


def test_moving_a_row_ahead_of_itself_changes_nothing():
    encounter = built(WOLF, TROLL, PIP)
    wolf, troll, _ = (member.id for member in encounter.members)
    assert encounters.moved_members(encounter, [wolf, troll], Side.FOES, troll) == encounter
    moved = encounters.moved_members(encounter, [wolf], Side.PARTY)
    assert (moved.members[-1].creature, moved.members[-1].side) == (WOLF.id, Side.PARTY)


def test_a_starter_creature_is_adopted_and_a_stranger_refused():
    starter = starter_bestiary()[5]
    campaign = encounters.put_encounter(new_campaign(), built(starter))
    assert [creature.name for creature in campaign.creatures] == [starter.name]
    stranger = Member(id="row", creature="elsewhere", side=Side.FOES)
    with pytest.raises(InputError, match="not in this campaign"):
        encounters.put_encounter(CAMPAIGN, replace(built(), members=(stranger,)))


def test_an_encounter_is_found_by_a_name_that_only_it_has():
    first, second = replace(built(), name="The Ford"), replace(built(), name="the ford")
    campaign = replace(CAMPAIGN, encounters=(first,))
    assert encounters.encounter_named(campaign, " THE  ford") is first
    with pytest.raises(InputError, match="Did you mean “The Ford”"):
        encounters.encounter_named(campaign, "The Fort")
    campaign = replace(CAMPAIGN, encounters=(first, second))
    assert encounters.encounter_named(campaign, "the ford") is second
    with pytest.raises(InputError, match="2 encounters are named"):
        encounters.encounter_named(campaign, "THE FORD")


def test_the_rough_weight_follows_the_house_rule():
    assert rough_weight([3] * 4, [5, 3], HouseRules()) == pytest.approx((1.9**2 + 1) / 4)
    assert rough_weight([1], [3], HouseRules(level_weight=3)) == pytest.approx(9)
    assert rough_weight([], [3], HouseRules()) is None
