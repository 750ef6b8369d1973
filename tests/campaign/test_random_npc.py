"""Random NPCs are legal, armed and varied, whatever the Library holds."""

import pytest
from msgspec.structs import astuple, replace

from fragments_desktop.campaign.creatures import new_creature, put_creature
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.random_npc import random_npc
from fragments_desktop.campaign.starter import new_campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.creature import Carried
from fragments_desktop.rules.dice import random_roller, typed_roller
from fragments_desktop.rules.entries import Feat, Gear, GearCategory, SkillFeat
from fragments_desktop.rules.flags import flags
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Role
from tests.cases import attacks, effects

NEW = new_campaign()


@pytest.mark.parametrize("level", [0, 1, 3, 10, 100])
@pytest.mark.parametrize("seed", range(4))
def test_it_is_legal_armed_and_unhurt(level, seed):
    npc = random_npc(NEW, level, random_roller(seed))
    stats = NEW.statistics(npc)
    assert (npc.role, npc.level, npc.attitude) == (Role.NPC, level, "Neutral")
    assert all(1 <= score <= 10 for score in astuple(npc.scores))
    assert flags(stats) == []
    assert any(attack.damage for attack in stats.attacks)
    assert 1 <= len(NEW.library.pick(Feat, npc.feats)) <= 1 + level
    assert len(NEW.library.pick(SkillFeat, npc.feats)) <= level
    assert bool(npc.spells) == stats.casts_spells
    assert (npc.hp, npc.energy) == (stats.max_hp.total, stats.max_energy.total)
    assert put_creature(NEW, npc).creatures == (npc,)


def test_the_same_rolls_give_the_same_npc_under_a_free_name():
    first, again = (random_npc(NEW, 2, random_roller(7)) for _ in range(2))
    assert replace(again, id=first.id) == first
    assert random_npc(put_creature(NEW, first), 2, random_roller(7)).name == f"{first.name} 2"


def test_they_differ():
    npcs = [random_npc(NEW, 2, random_roller(seed)) for seed in range(20)]
    for field in ("name", "personality", "scores", "gear", "feats"):
        assert len({getattr(npc, field) for npc in npcs}) >= 8


@pytest.mark.parametrize(
    ("faces", "weapon"), [([4, 4, 4, 1, 1, 1], "axe"), ([2, 2, 2, 4, 4, 4], "bow")]
)
def test_the_weapon_suits_the_attributes(faces, weapon):
    armory = tuple(
        Gear(id=key, name=key, category=GearCategory.WEAPON, attacks=attacks(f"{key}: {how} 1d6"))
        for key, how in (("axe", "melee"), ("bow", "ranged 30 ft"))
    )
    roller = typed_roller([1, 1, *faces], then=random_roller(0))  # Two names, then STR and DEX.
    npc = random_npc(Campaign(library=Library(armory)), 1, roller)
    assert [carried.id for carried in npc.gear] == [weapon]


def test_it_takes_nothing_that_would_be_flagged():
    entries = (
        Gear(
            id="slab",
            name="Slab",
            category=GearCategory.ARMOR,
            bulk=50,
            effects=effects("Physical Defense +9"),
        ),
        Feat(id="far", name="Far off", level=9),
    )
    npc = random_npc(Campaign(library=Library(entries)), 3, random_roller(0))
    assert list(npc.entry_ids()) == []


def test_an_empty_library_and_no_attitudes_still_give_a_fighter():
    npc = random_npc(Campaign(rules=HouseRules(wary_attitudes=())), 4, random_roller(0))
    assert [attack.name for attack in npc.attacks] == ["Fists"]
    assert npc.attitude == ""


@pytest.mark.parametrize("level", [-1, 101])
def test_an_impossible_level_is_refused(level):
    with pytest.raises(InputError, match="from 0 to 100"):
        random_npc(NEW, level, random_roller(0))


def test_it_takes_no_aura_and_nothing_that_was_made_for_a_boss():
    curse = Feat(id="curse", name="Curse", effects=effects("Damage +9"))
    blade = Gear(
        id="blade", name="Blade", category=GearCategory.WEAPON, attacks=attacks("Cut: melee 9d9")
    )
    campaign = put_entries(NEW, [curse, blade])
    boss = replace(new_creature(campaign, Role.MONSTER), feats=("curse",), gear=(Carried("blade"),))

    def taken(campaign):
        npcs = (random_npc(campaign, 6, random_roller(seed)) for seed in range(20))
        return {key for npc in npcs for key in npc.entry_ids()}

    special = {"curse", "blade", "feat-antimagic-aura", "feat-arcing-critical"}
    special.add("feat-beast-companion-1")
    campaign = put_creature(campaign, boss)
    assert not taken(campaign) & special
    hero = replace(boss, id="hero", name="Hero", role=Role.PC)
    assert taken(put_creature(campaign, hero)) & special == {"curse", "blade"}
