"""Whom an ability is likeliest meant for. The GM can always select others."""

from collections.abc import Sequence

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.player_view import is_concealed
from fragments_desktop.common.record import find
from fragments_desktop.engine.allegiance import are_allies, enemies, is_enemy
from fragments_desktop.engine.combatant import Offer
from fragments_desktop.engine.reach import (
    candidates,
    certain_targets,
    feet_between,
    is_within,
    most_targets,
)
from fragments_desktop.engine.triggers import applies
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import (
    Affect,
    Among,
    End,
    Energize,
    Give,
    Harm,
    Heal,
    Push,
    Strike,
    Who,
)
from fragments_desktop.rules.effects import Disadvantage, Effect, MaxDex, Modifier, Vulnerability
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.ready_ability import ReadyAbility


def likely_enemy(fight: Fight, unit: Unit, last: str) -> Unit | None:
    """The one that it last attacked, or else the nearest in sight. Any within Reach come first."""
    battle = fight.battle
    standing = enemies(battle, unit)
    standing = sorted(standing, key=lambda e: (is_concealed(battle, e), _remoteness(unit, e)))
    near = within_reach(fight, unit) if unit.board else []
    return find(near or standing, last) or next(iter(near or standing), None)


def within_reach(fight: Fight, unit: Unit) -> list[Unit]:
    """Those of its Enemies that are no secret."""
    near = (e for e in enemies(fight.battle, unit) if is_within(unit, e, unit.form.reach))
    return [each for each in near if not is_concealed(fight.battle, each)]


def _remoteness(unit: Unit, other: Unit) -> tuple[bool, int]:
    """With no map, all are alike."""
    return not is_within(unit, other, None), feet_between(unit, other)


def likely_targets(
    fight: Fight,
    unit: Unit,
    ready: ReadyAbility,
    offer: Offer | None,
    selected_ids: Sequence[str],
    last: str,
) -> list[str]:
    battle, targets = fight.battle, ready.ability.targets
    other = battle.by_id.get(offer.other) if offer else None
    # What is selected when an offer comes up was chosen for something else.
    selected_ids = [key for key in selected_ids if not fight.unit(key).hazard]
    selected = [] if offer else [fight.unit(key) for key in selected_ids]
    several = targets.who in (Who.ALL, Who.AREA)
    settled = certain_targets(battle, unit, ready, other)
    if settled is not None and (settled or several):
        return [each.id for each in settled]
    most = most_targets(targets, fight.rules)
    if _is_hostile(ready, fight.library):
        chosen = [each for each in selected if each is not unit]
        if chosen[1:] or (chosen and not several):
            return [each.id for each in chosen]
        found = [each for each in candidates(battle, unit, targets, other) if each is not unit]
        found = [each for each in found if is_enemy(unit, each)] or found * bool(offer)
        found.sort(key=lambda each: (is_concealed(battle, each), _remoteness(unit, each)))
        found.sort(
            key=lambda e: (not applies(battle, unit, ready, e), e is not other, e.id != last)
        )
        found = list(dict.fromkeys(chosen + found))
    else:
        # An Enemy is selected as a rule, and is seldom who a potion is for.
        if not all(is_enemy(unit, each) for each in selected) and (selected[1:] or not several):
            return list(selected_ids)
        found = _in_need(fight, unit, ready, other)
    return [each.id for each in found[: most if several or offer else 1]]


def _is_hostile(ready: ReadyAbility, library: Library) -> bool:
    """By whom it is written for, or else by its first step that tells."""
    if (among := ready.ability.targets.among) is not Among.ANYONE:
        return among is Among.ENEMIES
    for step in ready.ability.steps:
        if isinstance(step, Strike | Harm | Push):
            return True
        if isinstance(step, Energize):
            return step.change < 0
        if isinstance(step, Affect):
            return _hinders(step.effect)
        if isinstance(step, Give) and (given := library.get(Condition, step.condition)):
            bad = given.ongoing or given.holds or given.prone
            return bool(bad) or any(map(_hinders, given.effects))
        if isinstance(step, Heal | End):
            return False
    return False


def _hinders(effect: Effect) -> bool:
    if isinstance(effect, Modifier):
        return effect.value < 0
    return isinstance(effect, Disadvantage | Vulnerability | MaxDex)


def _in_need(fight: Fight, unit: Unit, ready: ReadyAbility, other: Unit | None) -> list[Unit]:
    """The user and its Allies: first who has what it ends, then the most hurt if it heals."""
    battle, who = fight.battle, ready.ability.targets.who
    living = (each for each in battle.units if battle.is_here(each) and not each.dead)
    found = [unit] * (who not in (Who.ALL, Who.ANOTHER))
    found += [each for each in living if are_allies(unit, each)]
    ends = [step.condition for step in ready.steps if isinstance(step, End)]
    heals = any(isinstance(step, Heal) for step in ready.steps)
    return sorted(
        (each for each in found if each is not other or who is not Who.ANOTHER),
        key=lambda each: (not any(map(each.has, ends)), heals * each.hp / each.form.max_hp),
    )
