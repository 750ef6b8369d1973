"""Making an attack: a d20 against each target, and one roll of damage for all (ruling)."""

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.combat.actions import energy_warning, pay
from fragments_desktop.combat.conditions import Held, held_by, inflict
from fragments_desktop.combat.fight import Event, Fight, Happening
from fragments_desktop.combat.health import joined, lose_hp
from fragments_desktop.combat.typed_dice import ROLLED, Typed, roll_all, rolls_text
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.rules.checks import Check, CheckOdds, Outcome, outcome
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.dice import Roller, spaced, typed_roller
from fragments_desktop.rules.ready_attack import AttackOdds, ReadyAttack, Situation
from fragments_desktop.rules.terms import AttackKind, Defense


class Strike(Struct, frozen=True):
    """An attack as the GM declares it."""

    attacker: str
    attack: int  # Its index among the attacker's `Statistics.attacks`.
    targets: tuple[str, ...]
    situation: Situation = Situation()
    defense: Defense | None = None  # None is the attack's own.
    to_hit: Typed = ROLLED
    damage: Typed = ROLLED
    ruled: Outcome | None = None  # The GM's word, whatever the d20 says.


def attack_of(fight: Fight, strike: Strike) -> ReadyAttack:
    attacker = fight.get(strike.attacker)
    attacks = fight.statistics(attacker).attacks
    if not 0 <= strike.attack < len(attacks):
        raise InputError(f"{attacker.name} does not have that attack.")
    return attacks[strike.attack]


def ambushing(fight: Fight, combatant_id: str) -> bool:
    return fight.round <= 1 and fight.get(combatant_id).side is fight.ambush


def check_of(fight: Fight, strike: Strike) -> Check:
    return attack_of(fight, strike).check_in(_situation(fight, strike))


def defense_of(fight: Fight, strike: Strike, target_id: str) -> tuple[Defense, int]:
    which = strike.defense or attack_of(fight, strike).attack.defense
    return which, fight.statistics(fight.get(target_id)).defense(which).total


def chance_of(fight: Fight, strike: Strike, target_id: str) -> CheckOdds:
    """Much cheaper than `odds_of`, as it leaves the damage out."""
    return check_of(fight, strike).odds(defense_of(fight, strike, target_id)[1])


def odds_of(fight: Fight, strike: Strike, target_id: str) -> AttackOdds:
    protections = fight.statistics(fight.get(target_id)).protections
    _, defense = defense_of(fight, strike, target_id)
    return attack_of(fight, strike).odds(defense, protections, _situation(fight, strike))


def warnings(fight: Fight, strike: Strike) -> list[str]:
    """What the rules would say against it. None of it blocks."""
    attacker, attack = fight.get(strike.attacker), attack_of(fight, strike)
    found = []
    if attack.out_of_reach(strike.situation.distance):
        limit = "Reach" if attack.attack.kind is AttackKind.MELEE else "range"
        found.append(f"{strike.situation.distance} ft is beyond its {limit} of {attack.feet} ft.")
    if short := energy_warning(attacker, attack.energy):
        found.append(short)
    if (status := fight.status(attacker)) is not Status.STANDING:
        found.append(f"{attacker.name} is {status}.")
    return found


def resolve(fight: Fight, strike: Strike, roller: Roller) -> Fight:
    if not strike.targets:
        raise InputError("Choose a target.")
    attack, check = attack_of(fight, strike), check_of(fight, strike)
    name = fight.get(strike.attacker).name
    totals = _to_hit(attack, check, strike, roller)
    defenses = [defense_of(fight, strike, target_id) for target_id in strike.targets]
    results = [
        strike.ruled or outcome(total, dc)
        for (total, _), (_, dc) in zip(totals, defenses, strict=True)
    ]
    damage, dice = [], ""
    if strike.damage.numbers or any(result is not Outcome.FAILURE for result in results):
        parts = [part.dice for part in attack.damage]
        rolls = roll_all(parts, strike.damage, roller)
        damage = [(roll.total, part.type) for part, roll in zip(attack.damage, rolls, strict=True)]
        dice = rolls_text(parts, rolls)

    fight = pay(fight, strike.attacker, attack.name, attack.energy, attack.entry)
    for target_id, (_, rolled), (which, dc), result in zip(
        strike.targets, totals, defenses, results, strict=True
    ):
        target = fight.get(target_id)
        working = f"{rolled} vs {which} {dc}" + (", as the GM rules" if strike.ruled else "")
        if result is Outcome.FAILURE:
            text = f"{name}’s {attack.name} misses {target.name}"
            fight = fight.logged(text, working, Happening.MISS, target_id)
            continue
        critical = result is Outcome.CRITICAL
        multiplier = attack.critical_multiplier if critical else 1
        receipt = fight.statistics(target).protections.receipt(damage, multiplier)
        text = f"{name}’s {attack.name} {'critically ' * critical}hits {target.name}"
        text += f" for {receipt.hp_lost}" if damage else ""
        doubled = f"Critical Success: damage × {multiplier}" if critical and damage else ""
        working = joined(working, dice, doubled, str(receipt))
        fight = _hit(fight, target_id, receipt.hp_lost, text, working, attack)
    return fight


def left_by(fight: Fight, hit: Event) -> list[Held]:
    """The conditions that came with a hit, and that its target still has."""
    held = held_by(fight, fight.get(hit.target))
    return [each for each in held if each.condition.id in hit.inflicted]


def _hit(
    fight: Fight, target_id: str, lost: int, text: str, working: str, attack: ReadyAttack
) -> Fight:
    had, line = fight.get(target_id).creature.conditions, fight.next_id
    fight = lose_hp(fight, target_id, lost, text, working)
    if not attack.attack.inflicts or fight.status(fight.get(target_id)) is Status.DEAD:
        return fight
    for infliction in attack.attack.inflicts:
        fight = inflict(fight, target_id, infliction)
    new = tuple(s.id for s in fight.get(target_id).creature.conditions if not find(had, s.id))
    log = tuple(replace(e, inflicted=new) if e.id == line else e for e in fight.log)
    return replace(fight, log=log)


def _situation(fight: Fight, strike: Strike) -> Situation:
    given = strike.situation
    return replace(given, advantage=given.advantage + ambushing(fight, strike.attacker))


def _to_hit(
    attack: ReadyAttack, check: Check, strike: Strike, roller: Roller
) -> list[tuple[int, str]]:
    """For each target, the total and its working."""
    typed, count = strike.to_hit, len(strike.targets)
    results: list[tuple[int, str]] = []
    if typed.totals:
        typed.refuse_more_than(count)
        results = [(total, f"{total} (typed)") for total in typed.numbers]
    else:
        typed.refuse_more_than(count * check.dice_count)
        # One face for each target is the die that the player kept.
        repeat = check.dice_count if len(typed.numbers) == count else 1
        roller = typed_roller([face for face in typed.numbers for _ in range(repeat)], roller)
    added = check.bonus.lines[len(attack.check.bonus.lines) :]
    notes = check.advantage_words + [
        f"{line.label} {line.value:+}" for line in added if not line.suppressed
    ]
    for _ in range(count - len(results)):
        roll = check.roll(roller)
        text = f"[{', '.join(map(str, roll.faces))}]{spaced(roll.bonus)} = {roll.total}"
        results.append((roll.total, text + (f" ({', '.join(notes)})" if notes else "")))
    return results
