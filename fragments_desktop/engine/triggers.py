"""Whether an ability applies, and the queue of those that have been set off."""

from typing import Final

from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.reach import ally_in_reach
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import (
    AllyInReach,
    AtHalfHp,
    TargetHas,
    Trigger,
    UnlessHurt,
)
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.terms import AttackKind

# Abilities that set each other off stop at this depth, and no more than so many wait at once.
MAX_DEPTH: Final = 10
MAX_WAITING: Final = 200

# These are for the fallen too.
_EVEN_IF_DOWN = (Trigger.HIT, Trigger.INCAPACITATED)
_RANGED: Final = AttackKind.RANGED
_THROWN: Final = AttackKind.THROWN
_NONE: Final[list[ReadyAbility]] = []


def set_off(
    battle: Battle, unit: Unit, trigger: Trigger, other: Unit | None, by: AttackKind | None = None
) -> None:
    for ready in unit.form.triggers.get(trigger, _NONE):
        wanted = ready.ability.by
        if wanted and wanted is not by and not (wanted is _RANGED and by is _THROWN):
            continue
        if battle.depth < MAX_DEPTH and len(battle.queue) + len(battle.offers) < MAX_WAITING:
            battle.queue.append(
                Offer(unit.id, ready.id, other.id if other else "", battle.depth + 1)
            )


def applies(battle: Battle, unit: Unit, ready: ReadyAbility, target: Unit | None) -> bool:
    """Whether all of its provisos hold."""
    for proviso in ready.provisos:
        if type(proviso) is AllyInReach:
            holds = target is not None and ally_in_reach(battle, unit, target)
        elif type(proviso) is AtHalfHp:
            holds = unit.hp <= unit.base.max_hp // 2
        elif type(proviso) is UnlessHurt:
            holds = unit.hurt_by.isdisjoint(proviso.types)
        elif type(proviso) is TargetHas:
            holds = target is not None and target.has(proviso.condition)
        else:
            holds = ready.id in unit.record.ticked
        if not holds:
            return False
    return True


def uses_left(unit: Unit, ready: ReadyAbility) -> int | None:
    """None if there is no end to them."""
    limit = ready.ability.limit
    left = max(limit.most - unit.spent.get(ready.id, 0), 0) if limit else None
    if not ready.consumes:
        return left
    stock = unit.stock(ready.consumes)
    return stock if left is None else min(left, stock)


def is_spent(unit: Unit, ready: ReadyAbility) -> bool:
    if ready.most_uses and unit.spent.get(ready.id, 0) >= ready.most_uses:
        return True
    return bool(ready.consumes) and not unit.stock(ready.consumes)


def can_pay(unit: Unit, ready: ReadyAbility) -> bool:
    return not ready.costs or (ready.energy <= unit.energy and not is_spent(unit, ready))


def can_answer(battle: Battle, offer: Offer) -> ReadyAbility | None:
    """The ability, if its owner can use it as things stand."""
    unit, other = battle.by_id.get(offer.unit), battle.by_id.get(offer.other)
    ready = unit.form.abilities.get(offer.ability) if unit else None
    if unit is None or ready is None or not can_pay(unit, ready):
        return None
    trigger = ready.ability.trigger
    if ready.reacts:
        able = unit.up or trigger is Trigger.INCAPACITATED
        able = able and unit.reactions_used < unit.form.reactions
    else:
        able = unit.up or unit.hazard or trigger in _EVEN_IF_DOWN
    return ready if able and applies(battle, unit, ready, other) else None
