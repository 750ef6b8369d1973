"""What the GM wants to know before an ability is used: its odds, and what speaks against it."""

from msgspec import Struct

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.play import NO_DICE
from fragments_desktop.common.words import listed
from fragments_desktop.engine import reach
from fragments_desktop.engine.abilities import against, as_aimed
from fragments_desktop.engine.commands import Use
from fragments_desktop.engine.luck import dice_of
from fragments_desktop.engine.table_dice import roll_d20, share_of, situation
from fragments_desktop.engine.triggers import applies, uses_left
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.abilities import Who
from fragments_desktop.rules.checks import Check, CheckOdds, Outcome, outcome, range_penalty
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.ready_attack import AttackOdds, ReadyAttack, Situation
from fragments_desktop.rules.space.areas import Template, clear_to_point
from fragments_desktop.rules.terms import AttackKind, Defense
from fragments_desktop.rules.typed_dice import ROLLED, Parts, Typed


class Measured(Struct, frozen=True):
    """How one target, or the point that an area is aimed at, stands on the map."""

    feet: int  # The GM's distance, if one is given.
    limit: int | None  # Reach or range. None if distance only makes it harder.
    penalty: int
    clear: bool  # Whether there is a clear shot.

    @property
    def too_far(self) -> bool:
        return self.limit is not None and self.feet > self.limit

    def __str__(self) -> str:
        parts = [f"{self.feet} ft"]
        if self.limit is not None:
            parts.append(f"{'beyond' if self.too_far else 'within'} its {self.limit} ft")
        parts += [f"{self.penalty} for range"] * bool(self.penalty)
        return " · ".join((*parts, "clear shot" if self.clear else "no clear shot"))


class Verdict(Struct, frozen=True):
    target: str
    total: int
    dc: int
    outcome: Outcome


def measured(fight: Fight, use: Use, target_id: str = "") -> Measured | None:
    """With no target, of the point that it is aimed at. None if there is nothing to measure."""
    unit = fight.unit(use.unit)
    ready, board = unit.form.abilities[use.ability], unit.board
    targets, attack, limit = ready.ability.targets, ready.attack, reach.range_of(unit, ready)
    other = fight.battle.by_id.get(use.offer.other) if use.offer else None
    if board is None:
        return None
    if use.aim and reach.aim_range(ready) and targets.area:
        feet = board.grid.distance_to_point(unit.at, unit.span, use.aim)
        clear = clear_to_point(board.grid, unit.at, unit.span, use.aim)
    elif not target_id:
        return None
    else:
        target = fight.unit(target_id)
        whence = other if other and targets.who is Who.ANOTHER else unit
        feet, clear = reach.feet_between(whence, target), reach.is_within(whence, target, None)
        if reach.is_parting_blow(ready) and (target is other or not use.offer):
            feet, limit, clear = reach.attack_distance(unit, ready, target), None, True
        elif targets.area and limit is not None:
            limit = reach.aim_range(ready) + targets.area.feet
        elif targets.who in (Who.SELF, Who.OTHER) and not attack:
            limit, clear = None, True
    feet = use.declared.distance or feet
    far = _situation(fight, use, target_id).distance or 0
    penalty = range_penalty(attack.feet, far) if attack and attack.has_increment else 0
    return Measured(feet, limit, penalty, clear)


def area_of(fight: Fight, use: Use) -> Template | None:
    """Its shape and its squares on the map, as `use.aim` has it."""
    unit = fight.unit(use.unit)
    return reach.area_of(unit, unit.form.abilities[use.ability], use.aim)


def caught_by(fight: Fight, use: Use) -> tuple[str, ...] | None:
    """Whom it reaches if no targets are given. None if they have to be chosen."""
    battle, unit = fight.battle, fight.unit(use.unit)
    other = battle.by_id.get(use.offer.other) if use.offer else None
    found = reach.certain_targets(battle, unit, unit.form.abilities[use.ability], other, use.aim)
    return None if found is None else tuple(each.id for each in found)


def attack_of(fight: Fight, use: Use, target_id: str = "") -> ReadyAttack:
    """With what counts against that target, if one is given."""
    unit = fight.unit(use.unit)
    ready = unit.form.abilities[use.ability]
    if target_id:
        ready, _ = against(fight.battle, unit, ready, fight.unit(target_id))
    assert ready.attack is not None
    return ready.attack


def check_of(fight: Fight, use: Use, target_id: str = "") -> Check:
    return attack_of(fight, use, target_id).check_in(_situation(fight, use, target_id))


def defense_of(fight: Fight, use: Use, target_id: str) -> tuple[Defense, int]:
    which = use.declared.defense or attack_of(fight, use).attack.defense
    return which, fight.unit(target_id).stats.defense(which).total


def chance_of(fight: Fight, use: Use, target_id: str) -> CheckOdds:
    """Much cheaper than `odds_of`, as it leaves the damage out."""
    return check_of(fight, use, target_id).odds(defense_of(fight, use, target_id)[1])


def odds_of(fight: Fight, use: Use, target_id: str) -> AttackOdds:
    protections = fight.unit(target_id).stats.protections
    _, dc = defense_of(fight, use, target_id)
    return attack_of(fight, use, target_id).odds(dc, protections, _situation(fight, use, target_id))


def verdicts(fight: Fight, use: Use) -> list[Verdict]:
    """For each target whose d20 has been typed. Raises `InputError` if one cannot be right."""
    found = []
    for index, key in enumerate(use.targets):
        check, (_, dc) = check_of(fight, use, key), defense_of(fight, use, key)
        typed = share_of(use.declared.to_hit, index, len(use.targets), check.dice_count)
        if typed.numbers:
            total = roll_d20(check, typed, NO_DICE).total
            found.append(Verdict(key, total, dc, use.declared.ruled or outcome(total, dc)))
    return found


def has_dice(unit: Unit, ready: ReadyAbility) -> bool:
    return bool(ready.attack) or lacks_dice(first_dice(unit, ready), ROLLED)


def first_dice(unit: Unit, ready: ReadyAbility) -> Parts:
    """Those that can be typed, of an ability with no attack."""
    return next(filter(None, (dice_of(unit, step) for step in ready.steps)), ())


def lacks_dice(parts: Parts, typed: Typed) -> bool:
    """Whether the app would have to roll any of them."""
    needed = sum(abs(pool.count) for dice, _ in parts for pool in dice.pools)
    return not typed.totals and len(typed.numbers) < needed


def warnings(fight: Fight, use: Use) -> list[str]:
    """What the rules would say against it. None of it blocks."""
    unit, feet = fight.unit(use.unit), use.declared.distance
    ready, found = unit.form.abilities[use.ability], []
    if unit.board is not None:
        found += _of_places(fight, use)
    elif (attack := ready.attack) and attack.out_of_reach(feet or None):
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
        if not (unit.up or unit.hazard):
            found.append(f"{unit.name} is {unit.status}.")
    return found


def _situation(fight: Fight, use: Use, target_id: str) -> Situation:
    unit = fight.unit(use.unit)
    ready = unit.form.abilities[use.ability]
    feet = reach.attack_distance(unit, ready, fight.unit(target_id)) if target_id else 0
    return situation(as_aimed(unit, ready, use), feet)


def _of_places(fight: Fight, use: Use) -> list[str]:
    ready = fight.unit(use.unit).form.abilities[use.ability]
    targets, attack, found = ready.ability.targets, ready.attack, []
    melee = attack.attack.kind is AttackKind.MELEE if attack else True
    limit = "Reach" if melee and not (targets.feet or targets.area) else "range"
    caught = caught_by(fight, use) if targets.who in (Who.ALL, Who.AREA) else None
    if caught is None:
        places = [(fight.names[key], measured(fight, use, key)) for key in use.targets]
    else:
        places = [("that point", measured(fight, use))]
        if spared := [fight.names[key] for key in use.targets if key not in caught]:
            found.append(f"It does not catch {listed(spared)}.")
        elif not caught:
            found.append("It catches nobody.")
    for name, each in places:
        if each and each.too_far:
            found.append(f"At {each.feet} ft, {name} is beyond its {limit} of {each.limit} ft.")
    if blocked := [name for name, each in places if each and not each.clear]:
        found.append(f"There is no clear shot at {listed(blocked, 'or')}.")
    return found
