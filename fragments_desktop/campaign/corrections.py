"""Changing a result. A recent one is played again, and an older one put right where it can be."""

from collections.abc import Callable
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
    new = _amended(fight, event, outcome, amount)
    if (new.amount, getattr(new, "outcome", None)) == (
        event.amount,
        getattr(event, "outcome", None),
    ):
        return fight
    after = play(fight, _amends(fight, event, new))
    return replace(after, log=put(after.log, new))


def consequences(
    fight: Fight, event: Changeable, outcome: Outcome | None, amount: int | None
) -> list[str]:
    """What changing it so will and will not undo, in sentences."""
    if is_recent(fight, event) or not isinstance(event, OfHp):
        return ["It is played again with the same dice, so conditions, drops and Scars follow."]
    new, name = (
        _amended(fight, event, _outcome(event, outcome, amount), amount),
        fight.names[event.unit],
    )
    done = []
    for command in _amends(fight, event, new):
        if isinstance(command, Lift) and command.applied:
            done.append(f"ends {applied_text(fight, command.applied)}")
        elif isinstance(command, Amend):
            done += [f"moves {name}’s HP by {command.hp:+}"] * bool(command.hp)
            done += ["takes back the death"] * command.revive + [
                "takes back the drop"
            ] * command.undrop
            if command.scar:
                done.append(f"removes the Scar {fight.library.by_id[command.scar].name}")
    return [
        f"This is an older result. The change {listed(done) or 'does nothing yet'}.",
        "It gives no condition, and undoes no Turn, cost or ability that came after.",
    ]


def _outcome(event: Changeable, outcome: Outcome | None, amount: int | None) -> Outcome | None:
    """HP lost to a miss means that it hit."""
    if not isinstance(event, Attacked):
        return None
    outcome = outcome or event.outcome
    return Outcome.SUCCESS if amount and outcome is Outcome.FAILURE else outcome


def _amended(fight: Fight, event: OfHp, outcome: Outcome | None, amount: int | None) -> OfHp:
    if not isinstance(event, Attacked) or outcome is None or outcome is event.outcome:
        return event if amount is None else replace(event, amount=amount, ruled=True)
    multiplier = fight.rules.critical_multiplier if outcome is Outcome.CRITICAL else 1
    damage = () if outcome is Outcome.FAILURE else event.damage
    receipt = Protections(event.protections).receipt(
        ((p.total, p.type) for p in damage), multiplier
    )
    ruled = amount is not None and outcome is not Outcome.FAILURE
    lost = amount if amount is not None and ruled else receipt.hp_lost
    changes = {"outcome": outcome, "damage": damage, "multiplier": multiplier, "amount": lost}
    return replace(event, called=True, ruled=ruled, **changes)


def _amends(fight: Fight, old: OfHp, new: OfHp) -> list[Command]:
    unit, later = fight.unit(old.unit), fight.log[fight.log.index(old) + 1 :]
    if is_healing(old):
        return [Amend(unit.id, 0 if unit.dead else new.amount - old.amount)]
    gain, own = old.amount - new.amount, [event for event in later if event.unit == unit.id]
    died = isinstance(old, Told) or any(_becomes(event, Status.DEAD) for event in own)
    revive = died and unit.dead and gain > 0 and unit.hp + gain > unit.form.dead_at
    if isinstance(old, Told):
        return [Amend(unit.id, gain, revive, undrop=unit.hp <= 0 < unit.hp + gain)]
    # Up to when it first stood again, or the GM set its HP.
    spell = list(
        takewhile(lambda e: not (_becomes(e, Status.STANDING) or isinstance(e, HpSet)), own)
    )
    losses = [event for event in (old, *spell) if isinstance(event, Attacked | Harmed)]
    lowest = min(event.before - event.amount for event in losses)
    undrop = losses[0].before > 0 and lowest <= 0 < lowest + gain
    rolls = [e for e in takewhile(_first_drop(), own) if isinstance(e, TableRolled)]
    scar = rolls[0].scar if undrop and rolls and rolls[0].scar in unit.record.new_scars else ""
    commands: list[Command] = [Amend(unit.id, gain, revive, undrop, scar)]
    if isinstance(new, Attacked) and new.outcome is Outcome.FAILURE:
        for event in takewhile(lambda e: isinstance(e, Gained | StatusChanged), later):
            if isinstance(event, Gained) and not event.again and event.applied in unit.applied:
                commands.append(Lift((unit.id,), applied=event.applied))
    return commands


def _becomes(event: Event, status: Status) -> bool:
    return isinstance(event, StatusChanged) and event.status is status


def _first_drop() -> Callable[[Event], bool]:
    """Holds of a creature's events until it drops a second time."""
    drops = 0

    def holds(event: Event) -> bool:
        nonlocal drops
        drops += _becomes(event, Status.INCAPACITATED)
        return drops < 2

    return holds
