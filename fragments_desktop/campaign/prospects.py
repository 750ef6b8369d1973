"""What the GM wants to know before an ability is used: its odds, and what speaks against it."""

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.engine.abilities import against
from fragments_desktop.engine.commands import Use
from fragments_desktop.engine.table_dice import situation
from fragments_desktop.engine.triggers import applies, uses_left
from fragments_desktop.rules.checks import Check, CheckOdds
from fragments_desktop.rules.ready_attack import AttackOdds, ReadyAttack
from fragments_desktop.rules.terms import AttackKind, Defense


def attack_of(fight: Fight, use: Use, target_id: str = "") -> ReadyAttack:
    """With what counts against that target, if one is given."""
    unit = fight.unit(use.unit)
    ready = unit.form.abilities[use.ability]
    if target_id:
        ready, _ = against(fight.battle, unit, ready, fight.unit(target_id))
    assert ready.attack is not None
    return ready.attack


def check_of(fight: Fight, use: Use, target_id: str = "") -> Check:
    return attack_of(fight, use, target_id).check_in(situation(use.declared))


def defense_of(fight: Fight, use: Use, target_id: str) -> tuple[Defense, int]:
    which = use.declared.defense or attack_of(fight, use).attack.defense
    return which, fight.unit(target_id).stats.defense(which).total


def chance_of(fight: Fight, use: Use, target_id: str) -> CheckOdds:
    """Much cheaper than `odds_of`, as it leaves the damage out."""
    return check_of(fight, use, target_id).odds(defense_of(fight, use, target_id)[1])


def odds_of(fight: Fight, use: Use, target_id: str) -> AttackOdds:
    protections = fight.unit(target_id).stats.protections
    _, dc = defense_of(fight, use, target_id)
    return attack_of(fight, use, target_id).odds(dc, protections, situation(use.declared))


def warnings(fight: Fight, use: Use) -> list[str]:
    """What the rules would say against it. None of it blocks."""
    unit, feet = fight.unit(use.unit), use.declared.distance
    ready, found = unit.form.abilities[use.ability], []
    if (attack := ready.attack) and attack.out_of_reach(feet or None):
        limit = "Reach" if attack.attack.kind is AttackKind.MELEE else "range"
        found.append(f"{feet} ft is beyond its {limit} of {attack.feet} ft.")
    if ready.energy > unit.energy:
        found.append(f"It costs {ready.energy} Energy, and {unit.name} has {unit.energy}.")
    if uses_left(unit, ready) == 0:
        recharges = ready.ability.limit and ready.ability.limit.recharge
        found.append(
            f"{ready.name} has not recharged." if recharges else f"No {ready.name} is left."
        )
    if use.offer is None:
        targets = [fight.unit(key) for key in use.targets] or [unit]
        if not all(applies(fight.battle, unit, ready, target) for target in targets):
            found.append(f"What {ready.name} depends on does not hold.")
        if not unit.up:
            found.append(f"{unit.name} is {unit.status}.")
    return found
