"""An encounter's rows become the creatures that would fight it."""

import pytest

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import muster, mustered
from fragments_desktop.rules.creature import Override
from fragments_desktop.rules.terms import Role, Side
from tests.cases import creature

CAMPAIGN = Campaign(
    creatures=(
        *(creature(role.value, role=role, level=2, hp=9, energy=1) for role in Role),
        creature("Boss", overrides=(Override("Max HP", 100),)),
    )
)


def member(key, **fields):
    return Member(id=key, creature=key, side=Side.FOES, **fields)


@pytest.mark.parametrize(
    ("name", "row", "individual", "hp", "energy"),
    [
        ("PC", {}, True, 9, 1),
        ("PC", {"level_change": 1}, True, 9, 1),
        ("PC", {"hp_change": -25}, True, 5, 1),
        ("NPC", {}, True, 9, 1),
        ("NPC", {"level_change": 1}, True, 9, 1),
        ("NPC", {"count": 3}, False, 30, 7),
        ("Monster", {}, False, 30, 7),
        ("Monster", {"level_change": -1, "hp_change": 4}, False, 19, 6),
        ("Monster", {"hp_change": -999}, False, 1, 7),
        ("Boss", {"hp_change": 20}, False, 120, 6),
    ],
)
def test_individuals_keep_their_wounds_and_kinds_come_fresh(name, row, individual, hp, energy):
    found = mustered(CAMPAIGN, member(name, **row))
    assert (found.individual, found.creature.hp, found.creature.energy) == (individual, hp, energy)


@pytest.mark.parametrize(("change", "level"), [(-9, 0), (500, 100)])
def test_a_level_change_stays_within_the_levels_there_are(change, level):
    assert mustered(CAMPAIGN, member("Monster", level_change=change)).creature.level == level


def test_rows_keep_their_order_and_names_and_the_absent_stay_away():
    members = (member("Monster", name="Alpha"), member("NPC", absent=True), member("PC"))
    rows = muster(CAMPAIGN, Encounter(id="e", name="E", members=members))
    assert [row.creature.name for row in rows] == ["Alpha", "PC"]
