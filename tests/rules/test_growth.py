"""Gaining Levels."""

import pytest

from fragments_desktop.campaign.creatures import put_creature
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.rules.entries import Feat, SkillFeat
from fragments_desktop.rules.growth import feat_allowance, level_price, levelled_up, newly_in_reach
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Role
from fragments_desktop.rules.vitals import restored
from tests.cases import creature, statistics

RULES = HouseRules()
PURCHASING = HouseRules(purchasing_levels=True, level_prices=(10, 20, 30))


def test_scenario_12_a_new_level_raises_max_hp_and_healing_is_a_separate_choice():
    pc = creature(level=2, scores=(2, 5, 5, 5), hp=10, role=Role.PC)
    campaign = put_creature(Campaign(), pc)
    assert campaign.statistics(pc).max_hp.total == 24
    campaign = put_creature(campaign, levelled_up(pc, RULES))
    stats = campaign.statistics(campaign.party[0])
    assert (stats.creature.level, stats.creature.hp, stats.max_hp.total) == (3, 10, 36)
    assert restored(stats).hp == 36


def test_levels_cost_gold_only_under_purchasing_levels():
    made = creature(gold=15)
    assert levelled_up(made, RULES).gold == 15
    assert levelled_up(made, PURCHASING).gold == -5
    assert levelled_up(made, PURCHASING, charge=False).gold == 15


def test_later_levels_cost_the_last_price():
    assert [level_price(level, PURCHASING) for level in (1, 3, 50)] == [10, 30, 30]


def test_there_is_a_highest_level():
    with pytest.raises(InputError, match="Level 100 is the highest"):
        levelled_up(creature(level=100), RULES)


def test_feat_allowances():
    own = HouseRules(starting_feats=0, feats_per_level=2, skill_feats_per_level=3)
    assert [feat_allowance(4, pool, RULES) for pool in (Feat, SkillFeat)] == [5, 4]
    assert [feat_allowance(4, pool, own) for pool in (Feat, SkillFeat)] == [8, 12]


def test_newly_in_reach_leaves_out_the_old_the_held_and_the_distant():
    levels = {"old": 1, "new": 2, "held": 2, "distant": 3}
    feats = [Feat(id=name, name=name, level=level) for name, level in levels.items()]
    feats.append(SkillFeat(id="knack", name="knack", level=2))
    made = creature(feats=("held",))
    found = newly_in_reach(statistics(made, *feats), statistics(levelled_up(made, RULES), *feats))
    assert [feat.name for feat in found] == ["new", "knack"]
