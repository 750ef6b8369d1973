"""A new character: the three published ways to set its Attributes, and its purse."""

from msgspec.structs import astuple, replace

from fragments_desktop.common.limits import MAX_POINTS
from fragments_desktop.rules.creature import Creature, Scores
from fragments_desktop.rules.dice import Roller, parse_dice
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Attribute, Role

BLOCK = (8, 6, 5, 3)
ROLLED_SCORE = "3d4-2"
POINT_BUDGET = 4
LOWEST_SCORE = 1
HIGHEST_SCORE = 10


def rolled_scores(roller: Roller) -> Scores:
    return Scores(*(parse_dice(ROLLED_SCORE).roll(roller).total for _ in Attribute))


def point_cost(score: int, rules: HouseRules) -> int:
    return rules.point_costs[min(max(score, LOWEST_SCORE), HIGHEST_SCORE) - LOWEST_SCORE]


def points_left(scores: Scores, rules: HouseRules) -> int:
    """Of the Point Buy budget; below 0 if overspent."""
    return POINT_BUDGET - sum(point_cost(score, rules) for score in astuple(scores))


def assigned(scores: Scores, attribute: Attribute, score: int) -> Scores:
    """Gives `attribute` one of the four scores, by swapping with the Attribute that has it."""
    values = list(astuple(scores))
    here, there = list(Attribute).index(attribute), values.index(score)
    values[here], values[there] = values[there], values[here]
    return Scores(*values)


def starting_purse(level: int, rules: HouseRules) -> int:
    """The Gold of a new character of that Level (starter)."""
    return min(rules.starting_gold * max(level, 1), MAX_POINTS)


def starting_at(creature: Creature, level: int, rules: HouseRules) -> Creature:
    """A new character at another Level, with that Level's purse less what it has spent."""
    spent = starting_purse(creature.level, rules) - creature.gold
    gold = max(starting_purse(level, rules) - spent, -MAX_POINTS)
    return replace(creature, level=level, gold=min(gold, MAX_POINTS))


def with_level(creature: Creature, level: int, rules: HouseRules) -> Creature:
    """A PC with no gear and an untouched purse is still being made, so the purse follows."""
    untouched = creature.gold == starting_purse(creature.level, rules) and not creature.gear
    if creature.role is Role.PC and untouched:
        return starting_at(creature, level, rules)
    return replace(creature, level=level)
