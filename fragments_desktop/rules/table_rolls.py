"""Rolls made outside a fight, each with its working in words."""

from collections.abc import Sequence

from msgspec import Struct

from fragments_desktop.rules.checks import Check, CheckRoll, Outcome, outcome
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import Dice, Roll, Roller
from fragments_desktop.rules.notation_text import typed_text
from fragments_desktop.rules.ready_attack import ReadyAttack

OUTCOME_WORDS = {
    Outcome.FAILURE: "Failure",
    Outcome.SUCCESS: "Success",
    Outcome.CRITICAL: "Critical Success",
}


class Rolled(Struct, frozen=True):
    title: str
    total: int
    working: str
    outcome: Outcome | None = None


def title_of(who: str, what: str, circumstances: Sequence[str] = ()) -> str:
    return ", ".join((f"{who}: {what}", *circumstances))


def roll_dice(dice: Dice, roller: Roller, title: str = "") -> Rolled:
    roll = dice.roll(roller)
    return Rolled(title or str(dice), roll.total, str(roll))


def roll_check(title: str, check: Check, roller: Roller, dc: int | None = None) -> Rolled:
    roll = check.roll(roller)
    if dc is None:
        return Rolled(title, roll.total, _working(roll))
    return Rolled(title, roll.total, f"{_working(roll)} against DC {dc}", outcome(roll.total, dc))


def roll_opposed(title: str, initiator: Check, other: Check, roller: Roller) -> Rolled:
    """The other creature's total is the initiator's DC."""
    first, second = initiator.roll(roller), other.roll(roller)
    working = f"{_working(first)} against {_working(second)} = {second.total}"
    return Rolled(title, first.total, working, outcome(first.total, second.total))


def roll_attack(title: str, attack: ReadyAttack, roller: Roller) -> Rolled:
    """With no target, so it gives the damage of both a hit and a critical hit."""
    roll = attack.check.roll(roller)
    lines = [f"{_working(roll)} against {attack.attack.defense} Defense"]
    if rolls := [(part.dice.roll(roller), part.type) for part in attack.damage]:
        amounts = [(each.total, kind) for each, kind in rolls]
        hit, critical = (
            Protections().receipt(amounts, times).hp_lost
            for times in (1, attack.critical_multiplier)
        )
        parts = " plus ".join(typed_text(each, kind) for each, kind in rolls)
        lines.append(f"{hit} damage ({critical} if critical)\n{parts}")
    return Rolled(title, roll.total, "\n".join(lines))


def _working(roll: CheckRoll) -> str:
    kept = str(Roll((roll.kept,), roll.bonus))
    return kept if len(roll.faces) == 1 else f"{kept} (rolled {', '.join(map(str, roll.faces))})"
