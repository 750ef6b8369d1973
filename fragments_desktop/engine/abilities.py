"""Using an ability: its cost, its attack, its steps, and all that it sets off."""

from typing import Final

from msgspec.structs import replace

from fragments_desktop.common.limits import MAX_MODIFIER
from fragments_desktop.engine import conditions, places
from fragments_desktop.engine.battle import Battle
from fragments_desktop.engine.blame import giver
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.commands import AS_IT_IS, Declared, Use
from fragments_desktop.engine.events import Pushed, Recharged, Reminded, Used
from fragments_desktop.engine.luck import dice_of
from fragments_desktop.engine.reach import aim_range, certain_targets, in_range
from fragments_desktop.engine.triggers import applies, can_answer, set_off
from fragments_desktop.engine.unit import Unit
from fragments_desktop.engine.vitals import change_energy, harm, heal, lose_hp
from fragments_desktop.rules.abilities import (
    Affect,
    End,
    Energize,
    Focus,
    Give,
    Harm,
    Heal,
    Push,
    Remind,
    Step,
    Trigger,
    When,
)
from fragments_desktop.rules.ready_ability import FOCUS, ReadyAbility
from fragments_desktop.rules.typed_dice import ROLLED, Thrown, Typed, refuse_one_total
from fragments_desktop.rules.usage import RECHARGE_DIE

_HIT: Final = Trigger.HIT
_MISSED: Final = Trigger.MISSED


def use(
    battle: Battle,
    unit: Unit,
    ready: ReadyAbility,
    targets: list[Unit],
    declared: Declared = AS_IT_IS,
) -> None:
    """Too few Actions and too little Energy never block it: the GM's word wins.

    What it sets off waits in the queue, for `resolve`.
    """
    if ready.actions and unit is battle.acting:
        unit.actions_used += ready.actions
    elif ready.actions or ready.reacts:
        unit.reactions_used += 1
    attack = ready.attack
    if attack is None and battle.log is not None and _is_announced(ready):
        ids = tuple([target.id for target in targets])
        entry = ready.entry.id if ready.entry else ""
        battle.tell(Used(unit=unit.id, name=ready.name, targets=ids, entry=entry, cast=ready.casts))
    if ready.costs:
        pay(battle, unit, ready)
    if attack is None:
        if len(unit.form.triggers) and ready.id == FOCUS:
            set_off(battle, unit, Trigger.FOCUS, None)
        _take_steps(battle, unit, ready, targets, declared.dice)
        return

    struck: list[Unit] | None = None
    for index, target in enumerate(targets):
        form, aimed = unit.form, ready
        if form.aimed or index:
            aimed, boons = against(battle, unit, ready, target)
        else:
            boons = form.boons
        blow = battle.luck.blow(unit, aimed, targets, index, declared, boons)
        if blow.event is not None:
            battle.tell(blow.event)
        if blow.lost:
            lose_hp(battle, target, blow.lost, blow.types, unit, ready.name, ready.condition)
        if blow.hit and ready.leaves and not target.dead:
            for condition_id, value, rounds in ready.inflicts:
                _give(battle, unit, ready, target, condition_id, value, rounds)
            struck = [*struck, target] if struck else target.alone
        kind = ready.kind_of_attack
        if target.form.answers_blows:
            set_off(battle, target, _HIT if blow.hit else _MISSED, unit, kind)
        if form.follows_blows:
            if blow.hit:
                set_off(battle, unit, Trigger.HITTING, target, kind)
            if blow.critical:
                set_off(battle, unit, Trigger.CRITICAL, target, kind)
            if not index:
                set_off(battle, unit, Trigger.ATTACKING, target, kind)
    if struck and ready.steps:
        _take_steps(battle, unit, ready, struck, ROLLED)


def against(
    battle: Battle, unit: Unit, ready: ReadyAbility, target: Unit
) -> tuple[ReadyAbility, tuple[ReadyAbility, ...]]:
    """The attack with what counts against that target, and all that is then in force."""
    form = unit.form
    aimed = tuple([each for each in form.aimed if applies(battle, unit, each, target)])
    if aimed:
        form = form.plus(aimed)
    return form.abilities.get(ready.id) or ready, form.boons


def as_aimed(unit: Unit, ready: ReadyAbility, command: Use) -> Declared:
    """What is thrown at a point has one range penalty for all whom it catches (ruling)."""
    declared = command.declared
    if unit.board is None or command.aim is None or declared.distance or not aim_range(ready):
        return declared
    feet = unit.board.grid.distance_to_point(unit.at, unit.span, command.aim)
    return replace(declared, distance=min(max(feet, 1), MAX_MODIFIER))


def resolve(battle: Battle) -> None:
    """Plays what is automatic, and leaves what is a choice among the battle's offers."""
    while battle.queue:
        offer = battle.queue.pop(0)
        ready = can_answer(battle, offer)
        if ready is None:
            continue
        unit, other = battle.by_id[offer.unit], battle.by_id.get(offer.other)
        targets = None if ready.reacts else certain_targets(battle, unit, ready, other)
        if targets is None:
            battle.offers.append(offer)
        elif targets:
            battle.depth = offer.depth
            use(battle, unit, ready, list(targets))
    battle.depth = 0
    if battle.offers:
        battle.offers[:] = [offer for offer in battle.offers if _is_open(battle, offer)]


def take(battle: Battle, offer: Offer, targets: list[Unit], declared: Declared = AS_IT_IS) -> None:
    unit = battle.by_id[offer.unit]
    battle.offers.remove(offer)
    battle.depth = offer.depth
    use(battle, unit, unit.form.abilities[offer.ability], targets, declared)
    resolve(battle)


def recharge(battle: Battle, unit: Unit) -> None:
    for ready in unit.form.recharging:
        limit = ready.ability.limit
        if limit and ready.id in unit.spent:
            key = battle.luck.key(f"recharge {ready.id}", unit)
            ruled = battle.luck.ruled(key)
            face = battle.luck.roller(key)(RECHARGE_DIE) if ruled is None else ruled
            if face >= limit.recharge:
                unit.spent = {k: times for k, times in unit.spent.items() if k != ready.id}
            if battle.log is not None:
                event = Recharged(unit=unit.id, key=key, name=ready.name, needed=limit.recharge)
                battle.tell(replace(event, amount=face, ruled=ruled is not None))


def _is_open(battle: Battle, offer: Offer) -> bool:
    """Whether it can still be taken, and has anyone to reach."""
    ready = can_answer(battle, offer)
    if ready is None:
        return False
    unit, other = battle.by_id[offer.unit], battle.by_id.get(offer.other)
    targets = certain_targets(battle, unit, ready, other)
    if targets is None:
        return bool(in_range(battle, unit, ready, other))
    return any(target.up or target is unit for target in targets)


def _is_announced(ready: ReadyAbility) -> bool:
    """The results of the others name them."""
    if ready.id == FOCUS:
        return False
    named = all(isinstance(step, Harm | Heal | Remind | Energize) for step in ready.steps)
    return ready.ability.kind is not When.AUTOMATIC or not named


def pay(battle: Battle, unit: Unit, ready: ReadyAbility) -> None:
    if ready.energy:
        change_energy(battle, unit, -ready.energy, ready.name)
    if ready.consumes:
        unit.used = {**unit.used, ready.consumes: unit.used.get(ready.consumes, 0) + 1}
    if ready.most_uses:
        unit.spent = {**unit.spent, ready.id: unit.spent.get(ready.id, 0) + 1}
    if ready.casts and len(unit.form.triggers):
        set_off(battle, unit, Trigger.CASTING, None)


def _give(
    battle: Battle, unit: Unit, ready: ReadyAbility, target: Unit, key: str, value: int, rounds: int
) -> None:
    name = "" if target.givers is None else giver(battle, unit, ready.condition)
    conditions.give(battle, target, key, value, conditions.in_rounds(battle, rounds), name)


def _take_steps(
    battle: Battle, unit: Unit, ready: ReadyAbility, targets: list[Unit], typed: Typed
) -> None:
    for index, step in enumerate(ready.steps):
        thrown: tuple[Thrown, ...] = ()
        if type(step) is Remind:
            battle.tell(Reminded(unit=unit.id, name=ready.name, text=step.text))
            continue
        if battle.board is not None and type(step) is Push:
            places.push(battle, unit, targets, step.feet)
            continue
        if type(step) is Harm or type(step) is Heal:
            for target in targets if typed.totals else ():
                refuse_one_total(dice_of(unit, step), typed, target.stats.protections, target.name)
            thrown, typed = battle.luck.throw(unit, ready, index, typed), ROLLED
        for target in targets:
            _take_step(battle, unit, ready, step, target, thrown)


def _take_step(
    battle: Battle,
    unit: Unit,
    ready: ReadyAbility,
    step: Step,
    target: Unit,
    thrown: tuple[Thrown, ...],
) -> None:
    if type(step) is Harm:
        harm(battle, target, thrown, ready.name, unit, ready.condition)
    elif type(step) is Heal:
        # One that mends itself every Turn would otherwise fill the log with nothing.
        if ready.ability.kind is not When.AUTOMATIC or target.hp < target.form.max_hp:
            heal(battle, target, thrown, ready.name)
    elif type(step) is End:
        conditions.end(battle, target, step.condition)
    elif target.dead:
        return
    elif type(step) is Give:
        _give(battle, unit, ready, target, step.condition, step.value, step.rounds)
    elif type(step) is Affect:
        until = conditions.in_rounds(battle, step.rounds)
        conditions.affect(battle, target, step.effect, until, ready.name)
    elif type(step) is Energize:
        change_energy(battle, target, step.change, ready.name, step.change < 0)
    elif type(step) is Focus:
        change_energy(battle, target, target.stats.focus.total, ready.name)
    elif type(step) is Push:
        battle.tell(Pushed(unit=target.id, by=unit.id, feet=step.feet))
