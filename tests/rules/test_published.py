"""Each mechanical statement of the game's General Rules chapter, in the chapter's order."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from fragments_desktop.rules.allegiance import natural_side, opposing
from fragments_desktop.rules.breakdown import Breakdown, Line
from fragments_desktop.rules.checks import Check, Outcome, outcome, range_penalty
from fragments_desktop.rules.creature import Carried, Status
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import typed_roller
from fragments_desktop.rules.entries import Feat, Gear, GearCategory, Scar, SkillFeat, Spell
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.overrides import with_override
from fragments_desktop.rules.prerequisites import unmet
from fragments_desktop.rules.ready_attack import Situation
from fragments_desktop.rules.terms import CreatureType, DamageType, FeatList, Role, Side, Size
from fragments_desktop.rules.vitals import clamped, with_energy, within
from tests.cases import attacks, creature, effects, statistics
from tests.engine.table import abc, typed, who

# No two alike, so that a formula with the wrong Attribute fails.
SCORES = (7, 4, 9, 2)


def sheet(has="", *entries, **fields):
    return statistics(creature(**{"level": 3, "scores": SCORES, **fields}, has=has), *entries)


def lost(has, amount, kind=DamageType.FIRE):
    return Protections.of(effects(has)).against(amount, kind).total


def check(bonus=0, advantage=0, disadvantage=0):
    return Check(Breakdown("Check", (Line("Bonus", bonus),)), advantage, disadvantage)


def test_the_gms_word_wins():
    assert statistics(with_override(creature(), ("Speed", "", ""), 99)).speed.total == 99


def test_divisions_round_down():
    assert sheet(size=Size.SMALL).carrying_capacity.total == 3


@pytest.mark.parametrize("pool", [Feat, SkillFeat])
@pytest.mark.parametrize(
    ("kind", "lists"),
    [
        (CreatureType.HUMAN, {"Human", "Common"}),
        (CreatureType.BEAST, {"Beast", "Common"}),
        (CreatureType.MAGICAL, {"Human", "Beast", "Common"}),
    ],
)
def test_each_type_takes_feats_from_its_own_lists(pool, kind, lists):
    stats = sheet(type=kind)
    assert {n for n in FeatList if not unmet(pool(id="f", name="F", feat_list=n), stats)} == lists


@pytest.mark.parametrize(
    ("attitude", "side"),
    [
        ("Friendly", Side.PARTY),
        ("Loyal", Side.PARTY),
        ("Neutral", Side.FOES),
        ("Hostile", Side.FOES),
    ],
)
def test_friendly_and_loyal_npcs_are_allies(attitude, side):
    assert natural_side(creature(role=Role.NPC, attitude=attitude)) is side


def test_the_party_and_its_foes_oppose_each_other():
    assert natural_side(creature(role=Role.PC)) is opposing(natural_side(creature())) is Side.PARTY
    assert (opposing(Side.PARTY), opposing(Side.NEUTRAL)) == (Side.FOES, Side.NEUTRAL)


@pytest.mark.parametrize(
    ("attribute", "moved"),
    [
        ("STR", {"HP", "melee", "damage", "capacity"}),
        ("DEX", {"Physical Defense", "ranged", "Speed", "Initiative"}),
        ("ESS", {"Energy", "spell"}),
        ("MND", {"Mental Defense"}),
    ],
)
def test_what_each_attribute_determines(attribute, moved):
    def numbers(has):
        stats = sheet(has, fights="A: melee 1d6; B: ranged 30 ft 1d6; C: spell 1d6")
        return {
            "HP": stats.max_hp.total,
            "Energy": stats.max_energy.total,
            "Physical Defense": stats.physical_defense.total,
            "Mental Defense": stats.mental_defense.total,
            "Speed": stats.speed.total,
            "capacity": stats.carrying_capacity.total,
            "Initiative": stats.initiative.bonus.total,
            "damage": stats.attacks[0].damage[0].bonus.total,
            **{ready.attack.kind: ready.check.bonus.total for ready in stats.attacks},
        }

    before, after = numbers(""), numbers(f"{attribute} +1")
    assert {key for key in before if after[key] != before[key]} == moved


@pytest.mark.parametrize(("cap", "dex"), [(3, 3), (4, 4), (9, 4)])
def test_dex_above_the_armors_maximum_counts_as_that_maximum(cap, dex):
    assert sheet(f"Max DEX {cap}").physical_defense.total == 10 + 3 + dex


@pytest.mark.parametrize(
    ("field", "name", "base"),
    [
        ("max_hp", "Max HP", 3 * (10 + 7)),
        ("physical_defense", "Physical Defense", 10 + 3 + 4),
        ("mental_defense", "Mental Defense", 10 + 3 + 2),
        ("max_energy", "Max Energy", 3 + 9),
        ("speed", "Speed", 4 * 5),
        ("carrying_capacity", "Carrying Capacity", 7),
        ("reach", "Reach", 5),
    ],
)
def test_each_formula_and_that_a_feat_raises_it(field, name, base):
    feat = Feat(id="f", name="F", effects=effects(f"{name} +5"))
    assert getattr(sheet(), field).total == base
    assert getattr(sheet("", feat, feats=("f",)), field).total == base + 5


def test_a_level_0_creature_has_1_hp():
    assert sheet(level=0).max_hp.total == 1


def test_damage_takes_as_much_hp_and_goes_below_0():
    assert who(typed(abc(), "B", "=5, 12"), "B").hp == -7


@pytest.mark.parametrize(
    ("hp", "expected"),
    [
        (1, Status.STANDING),
        (0, Status.INCAPACITATED),
        (-23, Status.INCAPACITATED),
        (-24, Status.DEAD),
        (-25, Status.DEAD),
    ],
)
def test_incapacitated_at_0_and_dead_at_minus_the_maximum(hp, expected):
    assert within(creature(hp=hp), 24, 0).status is expected


def test_higher_maximums_leave_current_hp_and_energy():
    after = clamped(sheet("STR +2; ESS +2", hp=51, energy=12))
    assert (after.hp, after.energy) == (51, 12)


def test_gear_raises_physical_defense():
    shield = Gear(id="g", name="Shield", effects=effects("Physical Defense +1"))
    assert sheet("", shield, gear=(Carried("g", 1, True),)).physical_defense.total == 18


def test_spells_need_a_feat_and_magic_items_do_not():
    zap = attacks("Zap: spell 1d6")
    entries = (
        Gear(id="wand", name="Wand", category=GearCategory.MAGIC_ITEM, energy=2, attacks=zap),
        Spell(id="zap", name="Zap"),
        Feat(id="mage", name="Mage", effects=effects("Spellcasting")),
    )
    holder = sheet("", *entries, gear=(Carried("wand", 1, True),))
    assert (holder.attacks[0].energy, flags(holder)) == (2, [])
    assert flags(sheet("", *entries, spells=("zap",))) == [
        "Has Spells, but no Feat that allows casting them."
    ]
    assert flags(sheet("", *entries, spells=("zap",), feats=("mage",))) == []


def test_focus_replenishes_spent_energy_up_to_the_maximum():
    def focused(stats):
        return with_energy(stats, stats.focus.total)

    spent = with_energy(sheet(), -4)
    assert (spent.energy, focused(statistics(spent)).energy, focused(sheet()).energy) == (8, 9, 12)


def test_each_size_doubles_or_halves_carrying_capacity():
    capacities = [sheet(scores=(8, 5, 5, 5), size=size).carrying_capacity.total for size in Size]
    assert capacities == [1, 2, 4, 8, 16, 32, 64]


def test_initiative_adds_level_and_dex():
    assert sheet().initiative.roll(typed_roller([11])).total == 11 + 3 + 4


@pytest.mark.parametrize(
    ("has", "hp_lost"),
    [
        ("", 12),
        ("Resist Fire 5", 7),
        ("Resist Cold 5", 12),
        ("Resist Fire 5; Resist Fire 3", 4),
        ("Resist Fire 5; Resist All 2", 5),
        ("Vuln. Fire 5", 17),
        ("Vuln Cold 5", 12),
        ("Vuln Fire 5; Vuln Fire 3", 20),
        ("Vuln. Fire 5; Vuln All 2", 19),
        ("Immune Fire", 0),
        ("Immune Cold", 12),
    ],
)
def test_resistance_vulnerability_and_immunity(has, hp_lost):
    assert lost(has, 12) == hp_lost


def test_resistances_from_different_sources_add_up():
    feat = Feat(id="f", name="F", effects=effects("Resist Fire 4"))
    assert sheet("Resist Fire 1", feat, feats=("f",)).protections.effects == effects(
        "Resist Fire 5"
    )


def test_a_scar_is_a_standing_penalty():
    limp = Scar(id="limp", name="Limp", effects=effects("Speed -5"))
    assert sheet("", limp, scars=("limp",)).speed.lines[-1] == Line("Limp", -5)


def test_reach_is_how_far_a_melee_attack_hits():
    (bite,) = sheet(fights="Bite: melee 1d6").attacks
    assert [bite.out_of_reach(feet) for feet in (None, 5, 6)] == [False, False, True]


def test_the_seven_damage_types_are_separate_and_physical_is_the_default():
    assert " ".join(DamageType) == "Physical Acid Cold Electric Fire Poison Bleed"
    assert [kind for kind in DamageType if not lost("Immune Physical", 5, kind)] == ["Physical"]
    assert attacks("Bite: melee 1d6")[0].damage[0].type is DamageType.PHYSICAL


@pytest.mark.parametrize(
    ("total", "expected"),
    [(-5, "failure"), (14, "failure"), (15, "success"), (24, "success"), (25, "critical")],
)
def test_a_check_succeeds_at_the_dc_and_critically_at_10_over(total, expected):
    assert outcome(total, 15) is Outcome(expected)


def test_a_natural_20_or_1_means_nothing():
    assert check().odds(21).success == 0
    assert check(20).odds(11).critical == 1


def test_the_initiator_of_an_opposed_roll_wins_ties():
    assert check().opposed_odds(check()).success == Fraction(210, 400)


@pytest.mark.parametrize(
    ("has", "change"),
    [
        ("Attack +1; Attack +2; Melee Attack +1", 4),
        ("Attack -1; Attack -2", -3),
        ("Attack -1 (Size); Attack -3 (size); Melee Attack -2 (Size)", -3),
        ("Attack -2 (Size); Attack -2 (Size)", -2),
        ("Attack -1 (Size); Attack -2 (Morale); Attack -4", -7),
    ],
)
def test_everything_stacks_but_penalties_of_one_type(has, change):
    assert sheet(has, fights="A: melee 1d6").attacks[0].check.bonus.total == 10 + change


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "dice", "kept"),
    [
        (0, 0, 1, 9),
        (1, 0, 2, 14),
        (2, 0, 3, 14),
        (3, 0, 4, 20),
        (0, 1, 2, 9),
        (0, 2, 3, 2),
        (1, 1, 1, 9),
    ],
)
def test_advantage_and_disadvantage_stack_and_cancel(advantage, disadvantage, dice, kept):
    roll = check(0, advantage, disadvantage).roll(typed_roller([9, 14, 2, 20]))
    assert (len(roll.faces), roll.kept) == (dice, kept)


def test_the_gm_may_add_advantage_to_that_of_abilities():
    (attack,) = sheet("Advantage Attack", fights="A: melee 1d6").attacks
    assert attack.check_in(Situation(advantage=1)).advantage_words == ["Advantage 2"]
    assert attack.check_in(Situation(disadvantage=2)).advantage_words == ["Disadvantage"]


def test_each_range_increment_passed_costs_1():
    penalties = [range_penalty(30, feet) for feet in (0, 30, 31, 60, 61, 91)]
    assert penalties == [0, 0, -1, -1, -2, -3]


@pytest.mark.parametrize(
    ("kind", "penalty"), [("ranged", -2), ("thrown", -2), ("melee", 0), ("spell", 0)]
)
def test_only_ranged_and_thrown_attacks_have_increments(kind, penalty):
    (attack,) = sheet(fights=f"A: {kind} 10 ft 1d6").attacks
    assert attack.check_in(Situation(distance=25)).bonus.total == attack.check.bonus.total + penalty


def test_a_spells_level_is_its_costliest_part():
    spell = Spell(id="s", name="S", effect=2, duration=1, range=3)
    assert (spell.level, replace(spell, area=5).level) == (3, 5)
