"""Changing a result. A recent one is played again, and an older one put right where it can be."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.log_text import applied_text
from fragments_desktop.campaign.play import play, played_again, since
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import put
from fragments_desktop.common.words import listed
from fragments_desktop.engine.commands import Amend, Command, Lift, Ruling
from fragments_desktop.engine.events import (
    Attacked,
    Event,
    Gained,
    Harmed,
    Healed,
    HpSet,
    Recharged,
    StatusChanged,
    TableRolled,
    Told,
    Tone,
)
from fragments_desktop.rules.checks import Outcome
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import Roller
from fragments_desktop.rules.typed_dice import ROLLED, throw
from fragments_desktop.rules.usage import RECHARGE_DIE

OfHp = Attacked | Harmed | Healed | Told
Changeable = OfHp | TableRolled | Recharged


def is_recent(fight: Fight, event: Event) -> bool:
    """Whether its command can still be played again."""
    return fight.replay is not None and event in since(fight, fight.replay.before.serial)


def changeable(fight: Fight, event: Event) -> Changeable | None:
    if isinstance(event, TableRolled | Recharged):
        return event if is_recent(fight, event) else None
    return event if isinstance(event, OfHp) and event.unit in fight.battle.by_id else None


def last_result(fight: Fight) -> Changeable | None:
    """The last damage or healing. A die that came after it is changed from the log."""
    found = (changeable(fight, e) for e in reversed(fight.log) if isinstance(e, OfHp))
    return next(filter(None, found), None)


def is_healing(event: Event) -> bool:
    return isinstance(event, Healed) or (isinstance(event, Told) and event.tone is Tone.HEALING)


def corrected(
    fight: Fight, event: Changeable, roller: Roller, outcome: Outcome | None, amount: int | None
) -> Fight:
    """With no `amount`, the dice say how much follows from the outcome."""
    if isinstance(event, Recharged) and amount is not None and not 1 <= amount <= RECHARGE_DIE:
        raise InputError(f"A d{RECHARGE_DIE} cannot show {amount}.")
    outcome = _outcome(event, outcome, amount)
    if is_recent(fight, event):
        same = isinstance(event, Attacked) and outcome is event.outcome and not event.called
        return played_again(fight, Ruling(event.key, None if same else outcome, amount), roller)
    if not isinstance(event, OfHp) or changeable(fight, event) is None:
        raise InputError("That can no longer be changed. Undo takes it back.")
    basis = event
    if isinstance(event, Attacked) and _needs_damage(event, outcome, amount):
        basis = _with_damage(fight, event, roller)
    new = _amended(fight, basis, outcome, amount)
    if new.amount == event.amount and outcome is _outcome(event, None, None):
        return fight
    after = play(fight, _amends(fight, event, new), roller)
    return replace(after, log=put(after.log, new))


def consequences(
    fight: Fight, event: Changeable, outcome: Outcome | None, amount: int | None
) -> list[str]:
    """What changing it so will and will not undo, in sentences."""
    if is_recent(fight, event) or not isinstance(event, OfHp):
        return ["It is played again with the same dice, so conditions, drops and Scars follow."]
    outcome = _outcome(event, outcome, amount)
    commands = _amends(fight, event, _amended(fight, event, outcome, amount))
    done = [words for command in commands for words in _in_words(fight, command)]
    if isinstance(event, Attacked) and _needs_damage(event, outcome, amount):
        done.insert(0, "rolls its damage")
    return [
        f"This is an older result. The change {listed(done) or 'does nothing yet'}.",
        "It gives no condition, and undoes no Turn, cost or ability that came after.",
    ]


def _in_words(fight: Fight, command: Command) -> Iterator[str]:
    if isinstance(command, Lift) and command.applied:
        yield f"ends {applied_text(fight, command.applied)}"
    if not isinstance(command, Amend):
        return
    if command.hp:
        yield f"moves {fight.names[command.unit]}’s HP by {command.hp:+}"
    if command.revive:
        yield "takes back the death"
    if command.undrop:
        yield "takes back the drop"
    if command.scar:
        yield f"removes the Scar {fight.library.by_id[command.scar].name}"


def _needs_damage(event: Attacked, outcome: Outcome | None, amount: int | None) -> bool:
    """None is rolled for a miss."""
    now_hits = event.outcome is Outcome.FAILURE and outcome is not Outcome.FAILURE
    return now_hits and amount is None and not event.damage


def _with_damage(fight: Fight, miss: Attacked, roller: Roller) -> Attacked:
    attacker = fight.battle.by_id.get(miss.attacker)
    ready = attacker.form.abilities.get(miss.ability) if attacker else None
    if ready is None or ready.attack is None:
        raise InputError(f"{miss.name} can no longer be rolled. Give the HP that it takes.")
    damage = throw([(part.dice, part.type) for part in ready.attack.damage], ROLLED, roller)
    return replace(miss, damage=damage, protections=fight.unit(miss.unit).stats.protections.effects)


def _outcome(event: Changeable, outcome: Outcome | None, amount: int | None) -> Outcome | None:
    """HP lost to a miss means that it hit."""
    if not isinstance(event, Attacked):
        return None
    outcome = outcome or event.outcome
    return Outcome.SUCCESS if amount and outcome is Outcome.FAILURE else outcome


def _amended(fight: Fight, event: OfHp, outcome: Outcome | None, amount: int | None) -> OfHp:
    if isinstance(event, Attacked) and outcome and outcome is not event.outcome:
        multiplier = fight.rules.critical_multiplier if outcome is Outcome.CRITICAL else 1
        # A miss keeps its dice, in case it is changed back.
        event = replace(event, outcome=outcome, called=True, multiplier=multiplier, ruled=False)
        if outcome is Outcome.FAILURE:
            return replace(event, amount=0)
        damage = ((part.total, part.type) for part in event.damage)
        receipt = Protections(event.protections).receipt(damage, multiplier)
        event = replace(event, amount=receipt.hp_lost)
    return event if amount is None else replace(event, amount=amount, ruled=True)


def _amends(fight: Fight, old: OfHp, new: OfHp) -> list[Command]:
    unit, later = fight.unit(old.unit), fight.log[fight.log.index(old) + 1 :]
    if isinstance(old, Healed) or is_healing(old):
        return [Amend(unit.id, 0 if unit.dead else new.amount - old.amount)]
    gain, own = old.amount - new.amount, [event for event in later if event.unit == unit.id]
    died = isinstance(old, Told) or any(_becomes(event, Status.DEAD) for event in own)
    revive = died and unit.dead and gain > 0 and unit.hp + gain > unit.form.dead_at
    if isinstance(old, Told):
        return [Amend(unit.id, gain, revive, undrop=unit.hp <= 0 < unit.hp + gain)]
    undrop = _spares_a_drop(old, own, gain)
    scar = _scar_of_first_drop(own) if undrop else ""
    scar = scar if scar in unit.record.new_scars else ""
    commands: list[Command] = [Amend(unit.id, gain, revive, undrop, scar)]
    if isinstance(new, Attacked) and new.outcome is Outcome.FAILURE:
        for event in takewhile(lambda e: isinstance(e, Gained | StatusChanged), later):
            if isinstance(event, Gained) and not event.again and event.applied in unit.applied:
                commands.append(Lift((unit.id,), applied=event.applied))
    return commands


def _becomes(event: Event, status: Status) -> bool:
    return isinstance(event, StatusChanged) and event.status is status


def _spares_a_drop(loss: Attacked | Harmed, later: Sequence[Event], gain: int) -> bool:
    """It looks as far as when the creature stood again, or the GM set its HP."""
    hp = lowest = loss.before - loss.amount
    for event in later:
        if _becomes(event, Status.STANDING) or (isinstance(event, HpSet) and not event.by_sheet):
            break
        if isinstance(event, HpSet):
            hp += event.hp - event.before
        elif isinstance(event, Attacked | Harmed | Healed):
            hp += event.amount if isinstance(event, Healed) else -event.amount
        lowest = min(lowest, hp)
    return loss.before > 0 and lowest <= 0 < lowest + gain


def _scar_of_first_drop(events: Sequence[Event]) -> str:
    drops = 0
    for event in events:
        drops += _becomes(event, Status.INCAPACITATED)
        if isinstance(event, TableRolled) and drops == 1:
            return event.scar
    return ""
