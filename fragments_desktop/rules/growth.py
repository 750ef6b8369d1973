"""Gaining Levels, and the advice that goes with them."""

from msgspec.structs import replace

from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Feat, SkillFeat
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.prerequisites import unmet
from fragments_desktop.rules.statistics import Statistics


def level_price(level: int, rules: HouseRules) -> int:
    """The Gold that reaching `level` costs: none unless the campaign uses Purchasing levels."""
    if not rules.purchasing_levels:
        return 0
    return rules.level_prices[min(max(level, 1), len(rules.level_prices)) - 1]


def levelled_up(creature: Creature, rules: HouseRules, *, charge: bool = True) -> Creature:
    """One Level higher. Current HP and Energy stay as they are."""
    if creature.level >= MAX_LEVEL:
        raise InputError(f"Level {MAX_LEVEL} is the highest there is.")
    level = creature.level + 1
    return replace(creature, level=level, gold=creature.gold - charge * level_price(level, rules))


def feat_allowance(level: int, pool: type[Feat], rules: HouseRules) -> int:
    """How many of a pool's Feats a creature of this Level is advised to have."""
    if pool is SkillFeat:
        return level * rules.skill_feats_per_level
    return rules.starting_feats + level * rules.feats_per_level


def newly_in_reach(before: Statistics, after: Statistics) -> list[Feat]:
    return [
        feat
        for feat in after.library.entries
        if isinstance(feat, Feat)
        and feat.id not in after.creature.feats
        and not unmet(feat, after)
        and unmet(feat, before)
    ]
