"""What companion a creature is allowed. As with every limit, this warns and never blocks."""

from collections.abc import Sequence

from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.effects import Companion
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role


def grant(owner: Statistics) -> Companion | None:
    given = (e for source in owner.sources for e in source.effects if isinstance(e, Companion))
    return max(given, key=lambda effect: effect.level, default=None)


def allowance_text(allowed: Companion) -> str:
    return f"A {allowed.type or 'creature'} of up to Level {allowed.level}"


def allows(allowed: Companion, creature: Creature) -> bool:
    return creature.level <= allowed.level and allowed.type in (None, creature.type)


def unfit(owner: Statistics, companion: Creature) -> list[str]:
    """Why it is more than the owner is allowed. A bandit needs no Feat to keep a dog."""
    name, allowed = owner.creature.name, grant(owner)
    if allowed is None:
        lacking = f"{companion.name} is {name}'s companion, but no Feat grants {name} one."
        return [lacking] * (owner.creature.role is Role.PC)
    found = []
    if companion.level > allowed.level:
        found.append(
            f"{companion.name} is Level {companion.level}, "
            f"and {name}'s companion may be up to Level {allowed.level}."
        )
    if allowed.type and companion.type is not allowed.type:
        found.append(
            f"{companion.name} is a {companion.type}, "
            f"and {name}'s companion must be a {allowed.type}."
        )
    return found


def too_many(owner: Statistics, companions: Sequence[Creature]) -> list[str]:
    living = sum(not each.dead for each in companions)
    over = living > 1 and grant(owner)
    return [f"{owner.creature.name} has {living} companions, and is allowed one."] if over else []
