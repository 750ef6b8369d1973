"""Adding, changing, finding and removing creatures."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import (
    creature_named,
    duplicate_of,
    new_creature,
    put_creature,
    put_creatures,
    remove_creatures,
)
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign, Printed
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Origin, Role, Side
from tests.cases import creature


def test_a_new_creature_is_unhurt_and_only_a_pc_has_starting_gold():
    campaign = Campaign(rules=HouseRules(starting_gold=70))
    made = [new_creature(campaign, role) for role in Role]
    assert [(c.hp, c.energy, c.gold) for c in made] == [(15, 6, 70), (15, 6, 0), (15, 6, 0)]
    assert new_creature(put_creatures(campaign, made), Role.PC).name == "New PC 2"


def test_a_duplicate_is_the_gms_own_under_the_next_free_name():
    wolves = [creature("Wolf", origin=Origin.STARTER), creature("wolf 2")]
    copy = duplicate_of(put_creatures(Campaign(), wolves), wolves[0])
    assert (copy.name, copy.origin) == ("Wolf 3", Origin.CUSTOM)
    assert copy.id != wolves[0].id


@pytest.mark.parametrize(
    ("role", "hp", "after"),
    [(Role.MONSTER, 15, 30), (Role.MONSTER, 9, 9), (Role.NPC, 15, 15), (Role.PC, 15, 15)],
)
def test_only_an_unhurt_monster_stays_unhurt_as_it_grows(role, hp, after):
    made = creature(role=role, hp=hp, energy=6)
    campaign = put_creature(put_creature(Campaign(), made), replace(made, level=2))
    assert [c.hp for c in campaign.creatures] == [after]


def test_a_monsters_sheet_can_be_hurt_on_purpose():
    campaign = put_creature(put_creature(Campaign(), creature()), replace(creature(), hp=-3))
    assert campaign.creatures[0].hp == -3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": ""}, "cannot be empty"),
        ({"level": -1}, "at least 0"),
        ({"notes": "\ud800"}, "broken character"),
    ],
)
def test_what_could_not_be_reopened_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        put_creature(Campaign(), replace(creature(), **change))


def test_a_removed_creature_leaves_encounters_and_the_print_record():
    members = tuple(Member(id=name, creature=name, side=Side.FOES) for name in "AB")
    campaign = Campaign(
        creatures=(creature("A"), creature("B")),
        encounters=(Encounter(id="e", name="E", members=members),),
        printed=(Printed("A", "digest"),),
    )
    after = remove_creatures(campaign, ["A"])
    assert (after.creatures, after.printed) == ((creature("B"),), ())
    assert after.encounters[0].members == members[1:]


def test_finding_by_name():
    campaign = Campaign(creatures=tuple(map(creature, ("Zoë", "Wolf", "WOLF"))))
    assert creature_named(campaign, " zoe\u0308").name == "Zoë"
    assert creature_named(campaign, "WOLF").name == "WOLF"
    with pytest.raises(InputError, match="2 creatures are named “wolf”"):
        creature_named(campaign, "wolf")
    with pytest.raises(InputError, match="Did you mean “Wolf”"):
        creature_named(campaign, "Wolff")
