"""Whom an ability can reach. With no map, everyone is in range (ruling)."""

from typing import Final

from fragments_desktop.engine.allegiance import allies, are_allies, enemies, is_enemy, standing
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Among, Targets, Trigger, Who
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.layout import Point
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.space.areas import Template, aimed
from fragments_desktop.rules.terms import AttackKind
from fragments_desktop.rules.usage import Shape

_ENEMY_LEAVES: Final = Trigger.ENEMY_LEAVES


def ally_in_reach(battle: Battle, unit: Unit, target: Unit) -> bool:
    """Whether an Ally of `unit` has `target` within its Reach."""
    if battle.board is not None:
        others = [ally for ally in allies(battle, unit) if ally is not target]
        return any(is_within(ally, target, ally.form.reach) for ally in others)
    if not battle.exceptions and target.side is not unit.side:
        return len(unit.friends) > unit.up
    return any(ally is not target for ally in allies(battle, unit))


def is_among(unit: Unit, other: Unit, among: Among) -> bool:
    if among is Among.ANYONE:
        return True
    return is_enemy(unit, other) if among is Among.ENEMIES else are_allies(unit, other)


def in_aura(battle: Battle, owner: Unit, targets: Targets, other: Unit) -> bool:
    if battle.board is not None and not is_within(owner, other, radius_of(owner, targets)):
        return False
    return other is not owner and battle.is_here(other) and is_among(owner, other, targets.among)


def settled_targets(unit: Unit, targets: Targets, other: Unit | None) -> tuple[Unit, ...] | None:
    """None if they are somebody's choice."""
    if targets.who is Who.SELF:
        return (unit,)
    if targets.who is Who.OTHER:
        return (other,) if other else ()
    return None


def certain_targets(
    battle: Battle, unit: Unit, ready: ReadyAbility, other: Unit | None, aim: Point | None = None
) -> tuple[Unit, ...] | None:
    """Those that are settled, or that a map settles. The fallen are caught, but not the dead."""
    targets = ready.ability.targets
    if battle.board is None or not (targets.who is Who.ALL or targets.who is Who.AREA):
        return settled_targets(unit, targets, other)
    living = [each for each in battle.units if not each.dead and battle.is_here(each)]
    living = [each for each in living if is_among(unit, each, targets.among)]
    if targets.who is Who.ALL:
        feet = radius_of(unit, targets)
        return tuple([each for each in living if each is not unit and is_within(unit, each, feet)])
    template = area_of(unit, ready, aim)
    if template is None:
        return None
    caught, space = set(template.squares), battle.board.grid.space
    return tuple([each for each in living if not caught.isdisjoint(space(each.at, each.span))])


def area_of(unit: Unit, ready: ReadyAbility, aim: Point | None) -> Template | None:
    """Its area on the map. Only a blast around its owner needs no point to aim at."""
    area, remote = ready.ability.targets.area, aim_range(ready) > 0
    if unit.board is None or area is None:
        return None
    if aim is None and (remote or area.shape is not Shape.BLAST):
        return None
    grid = unit.board.grid
    return aimed(grid, area, unit.at, unit.span, aim or grid.middle(unit.at), remote=remote)


def aim_range(ready: ReadyAbility) -> int:
    """How far off its area can start, or the Range Increment for that. 0 is from its owner."""
    return ready.ability.targets.feet or (ready.attack.attack.range if ready.attack else 0)


def range_of(unit: Unit, ready: ReadyAbility) -> int | None:
    """How far off one that it chooses can be. None if distance only makes it harder."""
    attack = ready.attack
    if ready.ability.targets.feet:
        return ready.ability.targets.feet
    if attack is None:
        return unit.stats.reach.total
    if attack.attack.kind is AttackKind.MELEE:
        return attack.feet
    return None if attack.has_increment or not attack.feet else attack.feet


def feet_between(one: Unit, other: Unit) -> int:
    board = one.board
    return 0 if board is None else board.grid.distance(one.at, one.span, other.at, other.span)


def is_within(one: Unit, other: Unit, feet: int | None) -> bool:
    """By distance, with a clear shot. None is at any distance."""
    if one.board is None:
        return True
    if feet is not None and feet_between(one, other) > feet:
        return False
    return one.board.grid.clear_shot(one.at, one.span, other.at, other.span)


def is_parting_blow(ready: ReadyAbility) -> bool:
    """It lands as its target leaves Reach, wherever that has got to since."""
    return ready.ability.trigger is _ENEMY_LEAVES


def attack_distance(unit: Unit, ready: ReadyAbility, target: Unit) -> int:
    """What the range penalty goes by, unless the GM says otherwise. With no map it is 0."""
    if unit.board is None:
        return 0
    feet = feet_between(unit, target)
    return min(feet, unit.form.reach) if is_parting_blow(ready) else feet


def can_reach(unit: Unit, ready: ReadyAbility, target: Unit, other: Unit | None = None) -> bool:
    """Whether it could be used on that creature from where they stand."""
    targets = ready.ability.targets
    if targets.who is Who.SELF or (targets.who is Who.OTHER and ready.attack is None):
        return True
    if target is other and is_parting_blow(ready):
        return True
    if targets.area:
        unlimited = ready.attack is not None and ready.attack.has_increment
        return is_within(unit, target, None if unlimited else aim_range(ready) + targets.area.feet)
    if targets.who is Who.ANOTHER and other is not None:
        return is_within(other, target, radius_of(unit, targets))
    return is_within(unit, target, range_of(unit, ready))


def in_range(battle: Battle, unit: Unit, ready: ReadyAbility, other: Unit | None) -> list[Unit]:
    """Those of its `candidates` that it can reach."""
    found = candidates(battle, unit, ready.ability.targets, other)
    if battle.board is None:
        return found
    return [each for each in found if can_reach(unit, ready, each, other)]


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


def radius_of(unit: Unit, targets: Targets) -> int:
    return targets.feet or unit.base.stats.reach.total
