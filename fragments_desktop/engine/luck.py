"""Where a fight gets its results from: `TableDice`, or the fast `Stream`."""

from __future__ import annotations

from fragments_desktop.engine.commands import Declared
from fragments_desktop.engine.events import Attacked
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Harm, Heal, Step
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.dice import Roller, parse_dice
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.terms import DamageType
from fragments_desktop.rules.typed_dice import Parts, Thrown, Typed, throw


class Blow:
    """What one attack does to one target."""

    def __init__(
        self,
        outcome: Outcome,
        lost: int = 0,
        types: tuple[DamageType, ...] = (),
        event: Attacked | None = None,
    ) -> None:
        self.outcome = outcome
        self.hit = outcome is not Outcome.FAILURE
        self.critical = outcome is Outcome.CRITICAL
        self.lost = lost
        self.types = types  # Of the damage that took HP.
        self.event = event


class Luck:
    def blow(
        self,
        unit: Unit,
        ready: ReadyAbility,
        targets: list[Unit],
        index: int,
        declared: Declared,
        boons: tuple[ReadyAbility, ...],
    ) -> Blow:
        """Against `targets[index]`. The damage is rolled once for all of them (ruling)."""
        raise NotImplementedError

    def throw(self, unit: Unit, ready: ReadyAbility, step: int, typed: Typed) -> tuple[Thrown, ...]:
        """The damage or healing of that step."""
        return throw(dice_of(unit, ready.steps[step]), typed, self.roller(self.key(ready.id, unit)))

    def key(self, what: str, unit: Unit | None = None) -> str:
        """Names one roll or result of the command that is being played."""
        raise NotImplementedError

    def roller(self, key: str) -> Roller:
        raise NotImplementedError

    def ruled(self, key: str) -> int | None:
        """The amount that the GM has given that result."""
        return None


def dice_of(unit: Unit, step: Step) -> Parts:
    """Those of damage or healing, with the creature's numbers in them."""
    values = unit.stats.variables
    if isinstance(step, Harm):
        return [(parse_dice(part.dice).resolved(values), part.type) for part in step.damage]
    if isinstance(step, Heal):
        return [(parse_dice(step.dice).resolved(values), DamageType.PHYSICAL)]
    return []
