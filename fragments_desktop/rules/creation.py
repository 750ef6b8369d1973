"""The three published ways to set a new character's Attributes."""

from msgspec.structs import astuple

from fragments_desktop.rules.creature import Scores
from fragments_desktop.rules.dice import Roller, parse_dice
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.terms import Attribute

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
