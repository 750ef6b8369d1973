"""Our readings of the places where the game is unclear, as resources/rules.toml lists them."""

import pytest

from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.entries import Feat, Gear, GearCategory, Spell
from fragments_desktop.rules.ready_attack import Situation
from fragments_desktop.rules.terms import Attribute, DamageType, Size
from fragments_desktop.rules.vitals import clamped, with_energy
from tests.cases import attacks, creature, effects, statistics
from tests.engine.table import abc, hp, typed

FIRE, PHYSICAL = DamageType.FIRE, DamageType.PHYSICAL


def sheet(has="", *entries, **fields):
    return statistics(creature(has=has, **fields), *entries)


def receipt(has, *damage, multiplier=1):
    return Protections.of(effects(has)).receipt(damage, multiplier)


def test_max_energy_uses_ess_unless_the_house_rule_says_mnd():
    made = creature(level=2, scores=(5, 5, 8, 3))
    assert statistics(made).max_energy.total == 10
    assert statistics(made, energy_attribute=Attribute.MND).max_energy.total == 5


@pytest.mark.parametrize(
    ("has", "dex"),
    [
        ("Max DEX 6; DEX +4", 6),
        ("Max DEX 4; DEX -2", 3),
        ("Max DEX 4; Max DEX 2", 2),
        ("Max DEX 0", 0),
        ("DEX +4", 9),
    ],
)
def test_the_lowest_max_dex_applies_last(has, dex):
    assert sheet(has).attributes[Attribute.DEX].total == dex


def test_max_dex_lowers_everything_that_uses_dex():
    stats = sheet("Max DEX 2", fights="Bow: ranged 30 ft 1d6 + DEX")
    assert stats.speed.total == 10
    checks = (stats.initiative, stats.skills["Sneak"], stats.attacks[0].check)
    assert [check.bonus.total for check in checks] == [3, 3, 3]
    assert stats.attacks[0].damage_text == "1d6+8"


def test_armor_is_worn_armor_or_a_bare_max_dex():
    training = "Physical Defense +1 in Armor"
    coat = Gear(id="coat", name="Coat", category=GearCategory.ARMOR)
    packed = sheet(training, coat, gear=(Carried("coat"),)).physical_defense
    assert (packed.total, packed.lines[-1].suppressed) == (16, "only in Armor")
    assert sheet(training, coat, gear=(Carried("coat", 1, True),)).physical_defense.total == 17
    assert sheet(f"{training}; Max DEX 9").physical_defense.total == 17


def test_attributes_pass_10_and_stop_at_0():
    scores = sheet("STR +9; DEX -9").variables
    assert (scores["STR"], scores["DEX"]) == (14, 0)


def test_speed_energy_and_capacity_stop_at_0_and_hp_at_1():
    stats = sheet("Speed -99; Max Energy -99; Carrying Capacity -99; Max HP -99")
    numbers = (stats.speed, stats.max_energy, stats.carrying_capacity, stats.max_hp)
    assert [number.total for number in numbers] == [0, 0, 0, 1]


@pytest.mark.parametrize(("size", "capacity"), [(Size.LARGE, 12), (Size.SMALL, 4)])
def test_capacity_bonuses_come_after_size(size, capacity):
    assert sheet("Carrying Capacity +2", size=size).carrying_capacity.total == capacity


def test_a_lowered_maximum_clamps_the_current_value():
    after = clamped(sheet("STR -2; ESS -2", hp=15, energy=6))
    assert (after.hp, after.energy) == (13, 4)


def test_healing_adds_to_negative_hp_and_stops_at_the_maximum():
    assert [hp(typed(abc(), "A", f"=-8, +{amount}"), "A") for amount in (5, 10, 99)] == [-3, 2, 15]


def test_energy_never_goes_below_0():
    assert with_energy(sheet(), -99).energy == 0


def test_a_spell_costs_the_sum_of_its_parts_whatever_its_attack_says():
    (bolt,) = attacks("Bolt: spell 1d6, 1 Energy")
    spell = Spell(id="s", name="S", effect=2, duration=1, range=3, area=4, attack=bolt)
    assert spell.cost == sheet("", spell, spells=("s",)).attacks[0].energy == 10


def test_advantage_and_disadvantage_cancel_one_for_one():
    check = Check(Breakdown("Check"), advantage=3, disadvantage=1)
    assert (check.net_advantage, check.dice_count) == (2, 3)


def test_the_range_penalty_stacks_with_typed_penalties():
    (bow,) = sheet("Attack -1 (Range)", fights="Bow: ranged 30 ft 1d6").attacks
    situation = Situation(distance=61, modifiers=(Line("Fog", -3, "Range"),))
    assert bow.check_in(situation).bonus.total == 6 - 2 - 3


def test_a_type_on_a_bonus_changes_nothing():
    assert sheet("Speed +5 (Magic); Speed +5 (Magic); Speed -5 (Magic)").speed.total == 30


@pytest.mark.parametrize(
    ("has", "amount", "hp_lost"),
    [
        ("Resist Fire 9", 4, 0),
        ("Resist Fire 9; Vuln Fire 7", 4, 2),
        ("Immune Fire; Vuln Fire 5", 4, 0),
        ("Immune All; Vuln All 5", 4, 0),
        ("Vuln Fire 5", 0, 0),
        ("Vuln Fire 5", -2, 0),
    ],
)
def test_hp_lost(has, amount, hp_lost):
    assert receipt(has, (amount, FIRE)).hp_lost == hp_lost


def test_doubling_comes_before_resistance():
    assert str(receipt("Resist Fire 5", (6, FIRE), multiplier=2)) == "12 Fire - 5 Resist Fire = 7"


def test_like_types_are_added_and_all_applies_to_each_type():
    hit = receipt("Resist All 2", (5, PHYSICAL), (1, FIRE), (4, PHYSICAL))
    assert [part.total for part in hit.parts] == [7, 0]


def test_extra_damage_joins_weapons_that_deal_damage_and_no_spells():
    fights = (
        "A: melee 1d4; B: ranged 9 ft 1d4; C: thrown 9 ft 1d4; D: spell 1d4; E: melee, Poisoned 1"
    )
    texts = [a.damage_text for a in sheet("Extra Damage 1d6 Acid", fights=fights).attacks]
    assert texts == [*["1d4+6 plus 1d6 Acid"] * 3, "1d4", ""]


def test_a_ranged_bonus_counts_for_thrown_attacks():
    fights = "A: melee 1d4; B: ranged 9 ft 1d4; C: thrown 9 ft 1d4; D: spell 1d4"
    ready = sheet("Ranged Attack +2", fights=fights).attacks
    assert [attack.check.bonus.total for attack in ready] == [6, 8, 8, 6]


@pytest.mark.parametrize(("size", "feet"), [(Size.MEDIUM, 10), (Size.HUGE, 15)])
def test_a_long_weapon_uses_its_length_or_the_reach(size, feet):
    assert sheet(size=size, fights="Pike: melee 10 ft 1d8").attacks[0].feet == feet


@pytest.mark.parametrize(("strength", "bonus"), [(8, 9), (2, 6)])
def test_a_skill_uses_the_higher_of_its_attributes(strength, bonus):
    scary = Feat(id="f", name="F", effects=effects("Intimidate uses STR"))
    stats = sheet("", scary, feats=("f",), scores=(strength, 5, 5, 5))
    assert stats.skills["Intimidate"].bonus.total == bonus
