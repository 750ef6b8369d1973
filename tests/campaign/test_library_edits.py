"""An edit of the Library or the house rules reaches everything that it concerns."""

import pytest
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.library_edits import (
    put_entries,
    put_entry,
    remove_entries,
    users_of,
    with_rules,
)
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.creature import Carried, Override, Suffered
from fragments_desktop.rules.entries import Condition, Feat, Gear, Skill, SkillFeat, Spell
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import attack_text, attacks_text, effects_text
from fragments_desktop.rules.prerequisites import prerequisites_text
from fragments_desktop.rules.terms import Attribute, Role
from tests.cases import LIBRARY, attacks, creature, effects

CLIMB, SNEAK, POISONED, BLEEDING = (
    LIBRARY.by_id[k] for k in ("climb", "sneak", "poisoned", "bleeding")
)
TOUGH = Feat(id="tough", name="Tough", effects=effects("Max HP +10"))
TOUGHER = Feat(id="tougher", name="Tougher", requires=(("tough",),))
KIT = Gear(id="kit", name="Kit", effects=effects("Climb +2; Speed +5"))
STING = Spell(id="sting", name="Sting", attack=attacks("Sting: spell 1d4, Poisoned 1")[0])
HERO = creature(
    "hero",
    role=Role.PC,
    scores=(5, 5, 8, 3),
    hp=25,
    energy=9,
    has="Advantage Climb; Sneak +1",
    fights="Cut: melee 1d4, Poisoned 2, Bleeding 1",
    feats=("tough", "tougher"),
    gear=(Carried("kit", 1, True),),
    conditions=(Suffered("poisoned", 1),),
    overrides=(Override("climb", 12),),
)
CAMPAIGN = put_creatures(
    Campaign(library=Library((*LIBRARY.entries, TOUGH, TOUGHER, KIT, STING))),
    [HERO, creature("ogre", hp=25, energy=6, feats=("tough",)), creature("bystander")],
)


def hero(campaign):
    return campaign.creature_by_id["hero"]


@pytest.mark.parametrize(
    ("entry", "creatures", "entries"),
    [
        (TOUGH, ["hero", "ogre"], ["tougher"]),
        (replace(TOUGH), ["hero", "ogre"], ["tougher"]),  # An equal copy, as from a reopened file.
        (CLIMB, ["hero"], ["kit"]),
        (POISONED, ["hero"], ["sting"]),
        (STING, [], []),
    ],
)
def test_users(entry, creatures, entries):
    users = users_of(CAMPAIGN, entry)
    assert ([c.id for c in users.creatures], [e.id for e in users.entries]) == (creatures, entries)


def test_the_users_of_several_entries_leave_those_entries_out():
    users = users_of(CAMPAIGN, TOUGH, CAMPAIGN.library.by_id["tougher"], POISONED)
    assert [entry.id for entry in users.entries] == ["sting"]


def test_renaming_a_skill_reaches_effects_and_overrides():
    after = put_entry(CAMPAIGN, replace(CLIMB, name="Scale"))
    assert (
        effects_text(after.library.by_id["kit"].effects, after.library.vocabulary)
        == "Scale +2; Speed +5"
    )
    scale = after.statistics(hero(after)).skills["Scale"]
    assert (scale.bonus.total, scale.advantage) == (12, 1)
    assert after.creature_by_id["bystander"] is CAMPAIGN.creature_by_id["bystander"]


def test_renaming_a_condition_reaches_attacks_and_spells():
    after = put_entry(CAMPAIGN, replace(POISONED, name="Sick"))
    assert (
        attacks_text(hero(after).attacks, after.library.vocabulary)
        == "Cut: melee 1d4, Sick 2, Bleeding 1"
    )
    assert (
        attack_text(after.library.by_id["sting"].attack, after.library.vocabulary)
        == "Sting: spell 1d4, Sick 1"
    )


def test_renaming_a_feat_reaches_prerequisites():
    after = put_entry(CAMPAIGN, replace(TOUGH, name="Hardy"))
    assert prerequisites_text(after.library.by_id["tougher"], after.library) == "Hardy"
    assert flags(after.statistics(hero(after))) == []


def test_entries_can_trade_names_in_one_edit():
    pairs = (
        (POISONED, BLEEDING),
        (BLEEDING, POISONED),
        (CLIMB, SNEAK),
        (SNEAK, CLIMB),
        (TOUGH, TOUGHER),
        (TOUGHER, TOUGH),
    )
    after = put_entries(CAMPAIGN, [replace(entry, name=other.name) for entry, other in pairs])
    assert (
        attacks_text(hero(after).attacks, after.library.vocabulary)
        == "Cut: melee 1d4, Bleeding 2, Poisoned 1"
    )
    assert (
        effects_text(hero(after).effects, after.library.vocabulary) == "Advantage Sneak; Climb +1"
    )
    assert prerequisites_text(after.library.by_id["tougher"], after.library) == "Tougher"


@pytest.mark.parametrize(("bonus", "hit_points"), [(2, [17, 17, 15]), (20, [25, 35, 15])])
def test_an_edit_clamps_everyone_and_heals_only_unhurt_monsters(bonus, hit_points):
    after = put_entry(CAMPAIGN, replace(TOUGH, effects=effects(f"Max HP +{bonus}")))
    assert [c.hp for c in after.creatures] == hit_points


def test_removing_a_feat_strips_it_and_flags_what_needed_it():
    after = remove_entries(CAMPAIGN, [TOUGH])
    assert (hero(after).feats, hero(after).hp) == (("tougher",), 15)
    assert flags(after.statistics(hero(after))) == ["Tougher: needs Tough."]


def test_removing_a_skill_or_condition_drops_its_mentions():
    after = remove_entries(CAMPAIGN, [CLIMB, POISONED])
    assert (effects_text(hero(after).effects, after.library.vocabulary), hero(after).overrides) == (
        "Sneak +1",
        (),
    )
    assert (
        attacks_text(hero(after).attacks, after.library.vocabulary),
        hero(after).conditions,
    ) == (
        "Cut: melee 1d4, Bleeding 1",
        (),
    )
    assert effects_text(after.library.by_id["kit"].effects, after.library.vocabulary) == "Speed +5"
    assert after.library.by_id["sting"].attack.inflicts == ()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (replace(TOUGH, requires=(("Tougher",),)), "circle: Tough needs Tougher needs Tough"),
        (Feat(id="x", name=" TOUGH"), "“Tough” is already among the Library's Feats"),
        (Feat(id="x", name="  "), "needs a name"),
        (Feat(id="x", name="High", level=101), r"High \(level\): must be at most 100"),
        (Skill(id="x", name="Climb 2"), "no digit"),
        (Condition(id="x", name="Hot; cold"), "no digit or ;"),
        (Skill(id="x", name="Speed Reading"), "cannot start with “Speed”"),
        (Skill(id="x", name="max dex"), "cannot start with “Max DEX”"),
        (Condition(id="x", name="Vs Mental"), "cannot start with “vs”"),
    ],
)
def test_refusals_name_the_cause(entry, message):
    with pytest.raises(InputError, match=message):
        put_entry(CAMPAIGN, entry)


def test_a_name_may_repeat_in_another_kind():
    after = put_entry(CAMPAIGN, SkillFeat(id="x", name="Tough"))
    assert [after.library.named(kind, "tough").id for kind in (Feat, SkillFeat)] == ["tough", "x"]


def test_switching_the_energy_attribute_clamps_and_switching_back_does_not_refill():
    after = with_rules(CAMPAIGN, HouseRules(energy_attribute=Attribute.MND))
    assert hero(after).energy == hero(with_rules(after, HouseRules())).energy == 4


def test_house_rules_out_of_range_are_refused():
    with pytest.raises(InputError, match=r"critical multiplier\): must be at least 1"):
        with_rules(CAMPAIGN, HouseRules(critical_multiplier=0))
