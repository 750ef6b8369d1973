"""How creatures choose in a forecast. These are assumptions about play, not rules."""

from collections.abc import Sequence
from enum import StrEnum

from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.ready_attack import ReadyAttack
from fragments_desktop.rules.statistics import Statistics


class Targets(StrEnum):
    RANDOM = "random"
    WEAKEST = "weakest"  # The least HP; of equals, the first in the order.


def worth(attack: ReadyAttack, mean: float, hits: float, target: Statistics) -> float:
    """The `mean` HP that it takes, with one Turn of ongoing damage as often as it `hits`."""
    ongoing = sum(
        target.protections.against(infliction.value, condition.ongoing).total
        for infliction in attack.attack.inflicts
        if (condition := target.library.get(Condition, infliction.condition)) and condition.ongoing
    )
    return mean + hits * ongoing


def best_attack(
    options: Sequence[tuple[ReadyAttack, float]], attacker: Statistics, energy: int
) -> ReadyAttack | None:
    """Of attacks and their worth, the one that gives the most for each Action spent on it.

    If the attacker cannot pay for it yet it should Focus, and those Actions have been counted.
    """
    most, focus = attacker.max_energy.total, attacker.focus.total

    def worth_per_action(attack: ReadyAttack, value: float) -> float:
        short = attack.energy - energy
        if short <= 0:
            return value
        return value / (1 + -(-short // focus)) if focus and attack.energy <= most else 0

    rated = [(worth_per_action(attack, value), attack) for attack, value in options]
    useful = [pair for pair in rated if pair[0] > 0]
    return max(useful, key=lambda pair: (pair[0], -pair[1].energy))[1] if useful else None
