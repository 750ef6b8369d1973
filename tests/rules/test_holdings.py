"""Giving, equipping, buying and selling."""

import pytest

from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.creature import Carried, Suffered
from fragments_desktop.rules.entries import Feat, Gear, GearCategory, Scar, SkillFeat, Spell
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.holdings import (
    bought,
    given,
    sold,
    stripped,
    with_equipped,
    with_quantity,
)
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from tests import cases
from tests.cases import attacks, creature, effects

RULES = HouseRules()
SWORD = Gear(
    id="sword",
    name="Sword",
    category=GearCategory.WEAPON,
    bulk=1,
    price=15,
    attacks=attacks("Sword: melee 1d8"),
)
MAIL = Gear(
    id="mail", name="Mail", category=GearCategory.ARMOR, effects=effects("Physical Defense +3")
)
COAT = Gear(
    id="coat", name="Coat", category=GearCategory.ARMOR, effects=effects("Physical Defense +1")
)
BOMB = Gear(
    id="bomb",
    name="Bomb",
    category=GearCategory.CONSUMABLE,
    bulk=0.1,
    attacks=attacks("Bomb: thrown 10 ft 2d6 Fire"),
)
ONCE_ONLY = tuple(kind(id=kind.noun, name=kind.noun) for kind in (Feat, SkillFeat, Spell, Scar))
ENTRIES = (SWORD, MAIL, COAT, BOMB, *ONCE_ONLY)
LIBRARY = Library(cases.LIBRARY.entries + ENTRIES)


def holding(*entries):
    made = creature()
    for entry in entries:
        made = given(made, entry, LIBRARY, RULES)
    return made


def sheet(made):
    return cases.statistics(made, *ENTRIES)


@pytest.mark.parametrize("entry", [*ENTRIES, LIBRARY.by_id["poisoned"]], ids=lambda e: e.id)
def test_what_is_given_can_be_taken_away(entry):
    assert list(holding(entry).entry_ids()) == [entry.id]
    assert stripped(holding(entry), entry.id) == creature()


@pytest.mark.parametrize("entry", ONCE_ONLY, ids=lambda e: e.id)
def test_some_things_are_held_once_only(entry):
    with pytest.raises(InputError, match=f"Test already has {entry.name}"):
        holding(entry, entry)


def test_a_skill_cannot_be_given():
    with pytest.raises(InputError, match="already has every Skill"):
        holding(LIBRARY.by_id["climb"])


def test_an_ongoing_condition_starts_at_1():
    assert holding(LIBRARY.by_id["poisoned"]).conditions == (Suffered("poisoned", 1),)


def test_a_second_item_adds_to_the_quantity_and_not_to_the_attacks():
    made = holding(SWORD, SWORD)
    assert made.gear == (Carried("sword", 2, True),)
    assert len(sheet(made).attacks) == 1


def test_unequipped_gear_only_weighs():
    stats = sheet(with_equipped(holding(SWORD), SWORD, False, LIBRARY))
    assert (stats.attacks, stats.bulk) == ((), 1)


def test_a_bomb_is_to_hand_until_none_is_left():
    assert [attack.entry for attack in sheet(holding(BOMB)).attacks] == [BOMB]
    assert sheet(with_quantity(holding(BOMB), "bomb", -1)).attacks == ()


def test_one_armor_is_worn_at_a_time():
    made = holding(MAIL, SWORD, COAT)
    assert sheet(made).physical_defense.total == 16 + 3
    changed = with_equipped(made, COAT, True, LIBRARY)
    assert [carried.id for carried in changed.gear if carried.equipped] == ["sword", "coat"]


def test_too_much_bulk_warns_and_tenths_add_up_exactly():
    assert flags(sheet(with_quantity(creature(), "bomb", 50))) == []
    assert flags(sheet(with_quantity(creature(), "bomb", 51))) == [
        "Carrying 5.1 Bulk, over a capacity of 5."
    ]


def test_buying_beyond_ones_means_leaves_a_flagged_debt():
    made = bought(creature(gold=20), SWORD, 2, LIBRARY)
    assert (made.gold, made.gear[0].quantity) == (-10, 2)
    assert flags(sheet(made)) == ["Owes 10 Gold."]


def test_selling_pays_the_house_share_rounded_down():
    one_left = sold(holding(SWORD, SWORD), SWORD, RULES)
    assert (one_left.gold, one_left.gear[0].quantity) == (7, 1)
    none_left = sold(one_left, SWORD, HouseRules(resale_percent=100))
    assert (none_left.gold, none_left.gear) == (22, ())
    with pytest.raises(InputError, match="no Sword to sell"):
        sold(none_left, SWORD, RULES)
