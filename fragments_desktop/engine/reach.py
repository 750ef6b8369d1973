"""Whom an ability can reach. With no map, everyone is in range (ruling)."""

from fragments_desktop.engine.allegiance import allies, are_allies, enemies, is_enemy, standing
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Among, Targets, Who
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.usage import Shape


def ally_in_reach(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether an Ally of `unit` has `target` within its Reach."""
    if not battle.exceptions and target.side is not unit.side:
        return len(unit.friends) > unit.up
    return any(ally is not target for ally in allies(battle, unit))


def is_among(unit: Unit, other: Unit, among: Among) -> bool:
    if among is Among.ANYONE:
        return True
    return is_enemy(unit, other) if among is Among.ENEMIES else are_allies(unit, other)


def in_aura(battle: Battle, owner: Unit, targets: Targets, other: Unit) -> bool:
    return other is not owner and battle.is_here(other) and is_among(owner, other, targets.among)


def settled_targets(unit: Unit, targets: Targets, other: Unit | None) -> tuple[Unit, ...] | None:
    """None if they are somebody's choice."""
    if targets.who is Who.SELF:
        return (unit,)
    if targets.who is Who.OTHER:
        return (other,) if other else ()
    return None


def candidates(battle: Battle, unit: Unit, targets: Targets, other: Unit | None) -> list[Unit]:
    """The standing creatures from which its targets would be chosen."""
    if targets.among is Among.ANYONE:
        found = standing(battle)
    else:
        found = (enemies if targets.among is Among.ENEMIES else allies)(battle, unit)
    if targets.who is Who.CHOSEN:
        return list(found)
    spared = other if targets.who is Who.ANOTHER else None
    return [each for each in found if each is not unit and each is not spared]


def most_targets(targets: Targets, rules: HouseRules) -> int:
    """For an area, how many it is taken to catch where there is no map to tell."""
    if targets.area:
        per = {Shape.BLAST: rules.blast_feet, Shape.CONE: rules.cone_feet}
        return 1 + targets.area.feet // per.get(targets.area.shape, rules.line_feet)
    return 1 + targets.feet // rules.blast_feet if targets.who is Who.ALL else targets.count
