"""Damage, healing and Energy in a fight, each with its receipt in the log."""

from collections.abc import Sequence

from msgspec.structs import replace

from fragments_desktop.combat.fight import Event, Fight, Happening
from fragments_desktop.combat.typed_dice import ROLLED, Typed, roll_all, rolls_text
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find, put
from fragments_desktop.rules import vitals
from fragments_desktop.rules.creature import Creature, Status
from fragments_desktop.rules.damage import falling_damage
from fragments_desktop.rules.dice import Dice, Roller
from fragments_desktop.rules.terms import DamageType

Damage = Sequence[tuple[int, DamageType]]

_NEWS = {
    Status.STANDING: "is back on their feet",
    Status.INCAPACITATED: "is Incapacitated",
    Status.DEAD: "dies",
}


def with_creature(fight: Fight, combatant_id: str, creature: Creature) -> Fight:
    """Every change to a combatant's creature comes through here, so no drop goes unnoticed."""
    before = fight.get(combatant_id)
    after = replace(before, creature=creature)
    after = replace(after, creature=vitals.clamped(fight.statistics(after)))
    was, now = fight.status(before), fight.status(after)
    if was is now:
        return fight.with_combatant(after)
    if now is not Status.STANDING:
        after = replace(after, table_due=now is Status.INCAPACITATED and was is Status.STANDING)
    kind = Happening.NOTE if now is Status.STANDING else Happening.DROP
    return fight.with_combatant(after).logged(f"{after.name} {_NEWS[now]}", kind=kind)


def lose_hp(fight: Fight, target_id: str, amount: int, text: str, working: str) -> Fight:
    fight = fight.logged(text, working, Happening.HARM, target_id, amount)
    return with_creature(fight, target_id, vitals.hurt(fight.get(target_id).creature, amount))


def harm(fight: Fight, target_id: str, damage: Damage, cause: str = "", dice: str = "") -> Fight:
    """`cause` ends the sentence, as in "from Poisoned"; `dice` is how the damage was rolled."""
    target = fight.get(target_id)
    receipt = fight.statistics(target).protections.receipt(damage)
    text = f"{target.name} loses {receipt.hp_lost} HP {cause}".rstrip()
    return lose_hp(fight, target_id, receipt.hp_lost, text, joined(dice, str(receipt)))


def harm_all(
    fight: Fight,
    target_ids: Sequence[str],
    parts: Sequence[tuple[Dice, DamageType]],
    roller: Roller,
    typed: Typed = ROLLED,
    cause: str = "",
) -> Fight:
    """One roll, which each target's own protections then meet."""
    dice = [each for each, _ in parts]
    rolls = roll_all(dice, typed, roller)
    damage = [(roll.total, kind) for (_, kind), roll in zip(parts, rolls, strict=True)]
    for target_id in target_ids:
        fight = harm(fight, target_id, damage, cause, rolls_text(dice, rolls))
    return fight


def fall(
    fight: Fight, target_ids: Sequence[str], feet: int, roller: Roller, typed: Typed = ROLLED
) -> Fight:
    parts = [(falling_damage(feet, fight.rules), DamageType.PHYSICAL)]
    return harm_all(fight, target_ids, parts, roller, typed, f"to a fall of {feet} ft")


def heal(fight: Fight, target_id: str, amount: int, dice: str = "") -> Fight:
    target = fight.get(target_id)
    if fight.status(target) is Status.DEAD:
        return fight.logged(f"{target.name} is dead, and past healing", "Set its HP to overrule.")
    amount = max(amount, 0)
    healed = vitals.healed(fight.statistics(target), amount)
    gained = healed.hp - target.creature.hp
    working = joined(dice, f"{amount} healing stops at max HP" if gained < amount else "")
    text = f"{target.name} regains {gained} HP"
    fight = fight.logged(text, working, Happening.HEALING, target_id, gained)
    return with_creature(fight, target_id, healed)


def heal_all(
    fight: Fight, target_ids: Sequence[str], dice: Dice, roller: Roller, typed: Typed = ROLLED
) -> Fight:
    [roll] = roll_all([dice], typed, roller)
    for target_id in target_ids:
        fight = heal(fight, target_id, roll.total, rolls_text([dice], [roll]))
    return fight


def set_hp(fight: Fight, target_id: str, hp: int) -> Fight:
    """The GM's word, which even raises the dead."""
    target = fight.get(target_id)
    hp = min(hp, fight.statistics(target).max_hp.total)
    fight = fight.logged(f"{target.name} is set to {hp} HP", f"Was {target.creature.hp}")
    return with_creature(fight, target_id, replace(target.creature, hp=hp))


def change_energy(fight: Fight, target_id: str, change: int, cause: str = "") -> Fight:
    """Too little Energy is noted, and never blocks."""
    target = fight.get(target_id)
    stats = fight.statistics(target)
    after = vitals.with_energy(stats, change)
    moved = after.energy - target.creature.energy
    verb = "spends" if change < 0 else "regains"
    working = f"{after.energy} of {stats.max_energy.total} left"
    if change < moved:
        working = f"{moved - change} short of the {-change} needed"
    fight = fight.logged(f"{target.name} {verb} {abs(moved)} Energy {cause}".rstrip(), working)
    return with_creature(fight, target_id, after)


def can_correct(fight: Fight, event: Event) -> bool:
    return find(fight.combatants, event.target) is not None


def correct(fight: Fight, event_id: str, amount: int) -> Fight:
    """Changes a logged result to `amount` HP, and moves the target's HP by the difference."""
    event = find(fight.log, event_id)
    if event is None or not can_correct(fight, event):
        raise InputError(
            "Only damage and healing can be changed, while the target is in the fight."
        )
    if amount == event.amount:
        return fight
    target = fight.get(event.target)
    lost = amount - event.amount
    if event.kind is Happening.HEALING:
        lost = -lost
    fight = replace(fight, log=put(fight.log, replace(event, amount=amount, corrected=True)))
    fight = with_creature(fight, target.id, vitals.hurt(target.creature, lost))
    after = fight.get(target.id)
    if fight.status(after) is Status.STANDING and target.creature.hp <= 0:
        # Less damage means that the drop never happened; more healing does not.
        due = after.table_due and event.kind is Happening.HEALING
        fight = fight.with_combatant(replace(after, table_due=due))
    return fight


def correction_text(event: Event) -> str:
    if not event.corrected:
        return ""
    return f"GM: {event.amount} HP {'regained' if event.kind is Happening.HEALING else 'lost'}"


def joined(*workings: str) -> str:
    """The steps of one result, a line each."""
    return "\n".join(filter(None, workings))
