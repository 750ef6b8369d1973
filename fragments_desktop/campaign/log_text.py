"""Words a fight's events, for the log, the typed line's preview and the recap."""

from typing import assert_never

from msgspec import Struct

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine import conditions
from fragments_desktop.engine import events as e
from fragments_desktop.engine.combatant import Applied, Stance, Until
from fragments_desktop.engine.events import Tone
from fragments_desktop.engine.scene import Fog
from fragments_desktop.engine.unit import Unit
from fragments_desktop.rules.checks import Outcome, advantage_words
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.damage import Protections
from fragments_desktop.rules.dice import spaced
from fragments_desktop.rules.entries import Condition, Scar
from fragments_desktop.rules.notation_text import condition_text, effect_text, effects_text
from fragments_desktop.rules.terms import Side
from fragments_desktop.rules.typed_dice import Thrown
from fragments_desktop.rules.usage import RECHARGE_DIE

OUTCOMES = {
    Outcome.FAILURE: "Failure",
    Outcome.SUCCESS: "Success",
    Outcome.CRITICAL: "Critical Success",
}
_NEWS = {
    Status.STANDING: "is back on their feet",
    Status.INCAPACITATED: "is Incapacitated",
    Status.DEAD: "dies",
}

_BREACHES = {
    e.Breach.HELD: "Its Speed is 0.",
    e.Breach.WALL: "A wall or a door is in the way, or there is no room for it.",
    e.Breach.ENEMY: "An Enemy is in the way.",
    e.Breach.CROWDED: "Another creature is there.",
    e.Breach.ACTIONS: "It has too few Actions left.",
    e.Breach.OUT_OF_TURN: "It is not its Turn.",
    e.Breach.LOCKED: "The door is locked.",
    e.Breach.FAR: "It is not beside the door.",
}


class LogLine(Struct, frozen=True):
    text: str
    working: str = ""  # The dice and the receipt.
    tone: Tone = Tone.NOTE
    correction: str = ""  # Where the text does not have the GM's amount.

    def __str__(self) -> str:
        return _joined(self.text, self.working, self.correction)


def line_of(fight: Fight, event: e.Event) -> LogLine:
    who = _name(fight, event.unit)
    match event:
        case e.RoundBegan():
            return LogLine(f"Round {event.round}", tone=Tone.ROUND)
        case e.TurnBegan():
            return LogLine(f"{who}’s Turn", tone=Tone.TURN)
        case e.Delayed():
            return LogLine(f"{who} Delays until after {_name(fight, event.after)}")
        case e.CountdownSet():
            return LogLine(
                f"Countdown: {countdown_text(event.text, event.rounds)}", _who_sees(event.shown)
            )
        case e.CountdownDue():
            return LogLine(f"Time is up: {event.text}", tone=Tone.REMINDER)
        case e.CountdownStopped():
            return LogLine(f"Countdown stopped: {event.text}")
        case e.Joined():
            names = [_name(fight, key) for key, _ in event.rolls]
            rolls = (f"{_name(fight, key)} {_d20(roll)}" for key, roll in event.rolls)
            text = f"{listed(names)} {'join' if names[1:] else 'joins'} the fight"
            return LogLine(text if event.late else "Initiative is rolled", _joined(*rolls))
        case e.InitiativeSet():
            roll = event.roll
            return LogLine(f"{who} has Initiative {roll.total}", _d20(roll) if roll.faces else "")
        case e.Arrived():
            return LogLine(f"{who} arrives")
        case e.Left():
            return LogLine(f"{who} leaves the fight")
        case e.Fled():
            return LogLine(f"{who} flees", tone=Tone.DROP)
        case e.SideChanged():
            verb = "turns" if event.side is Side.NEUTRAL else "goes over to the"
            return LogLine(f"{who} {verb} {event.side.lower()}")
        case e.Regarded():
            neither = event.stance is Stance.NEITHER
            seen_as = "neither Enemy nor Ally" if neither else f"an {event.stance}"
            return LogLine(f"{who} regards {_name(fight, event.other)} as {seen_as}")
        case e.Used():
            return _used(fight, event, who)
        case e.Attacked():
            return _attacked(event, _name(fight, event.attacker), who)
        case e.Harmed():
            cause = f"a fall of {event.fall} ft" if event.fall else event.cause
            text = f"{who} loses {event.amount} HP" + f" to {cause}" * bool(cause)
            working = _joined(_dice(event.damage), _receipt(event, 1))
            return LogLine(text, working, Tone.HARM, _ruled(event))
        case e.Healed():
            return _healed(event, who)
        case e.HpSet():
            text = "has {} HP, after a change on its sheet" if event.by_sheet else "is set to {} HP"
            return LogLine(f"{who} {text.format(event.hp)}", f"Was {event.before}")
        case e.EnergyChanged():
            return _energy(event, who)
        case e.StatusChanged():
            tone = Tone.NOTE if event.status is Status.STANDING else Tone.DROP
            return LogLine(f"{who} {_NEWS[event.status]}", tone=tone)
        case e.Gained():
            return _gained(fight, event, who)
        case e.Ended():
            return _ended(fight, event, who)
        case e.TableRolled():
            return _table(fight, event, who)
        case e.Recharged():
            news = "is ready again" if event.amount >= event.needed else "is not ready yet"
            working = f"d{RECHARGE_DIE}: [{event.amount}], and it needs {event.needed}"
            return LogLine(f"{_owned(who, event.name)} {news}", working, correction=_ruled(event))
        case e.Pushed():
            text = f"{who} is pushed {event.feet} ft away from {_name(fight, event.by)}"
            return LogLine(text, tone=Tone.REMINDER)
        case e.PushedBack():
            by, short = _name(fight, event.by), event.feet < event.wanted
            text = (
                f"is pushed {event.feet} ft away from"
                if event.feet
                else "cannot be pushed away from"
            )
            return LogLine(f"{who} {text} {by}", f"Stopped short of {event.wanted} ft" * short)
        case e.Moved():
            cost = counted(event.actions, "Action") * bool(event.actions)
            return _flagged(f"{who} moves {event.feet} ft", cost, event.breaches)
        case e.Placed():
            return LogLine(f"{who} is put in a new place")
        case e.DoorSet():
            verb = "opens" if event.open else "closes"
            text = f"{who} {verb} a door" if event.unit else f"A door {verb}"
            return _flagged(text, "", event.breaches)
        case e.Revealed():
            verb = "covers" if event.covered else "reveals"
            return LogLine(f"The GM {verb} {counted(event.squares, 'square')}")
        case e.FogSet():
            return LogLine(_fog(event))
        case e.Reminded():
            return LogLine(f"{_owned(who, event.name)}: {event.text}", tone=Tone.REMINDER)
        case e.Checked():
            text = f"{who}’s {event.skill} Check: {OUTCOMES[event.outcome]}"
            tone = Tone.MISS if event.outcome is Outcome.FAILURE else Tone.HEALING
            return LogLine(text, f"{_d20(event.roll)} vs DC {event.dc}", tone)
        case e.Unscarred():
            return LogLine(f"{who} never got the Scar {_entry_name(fight, event.scar)}")
        case e.Refreshed():
            return LogLine("Refreshed from the sheets")
        case e.Told():
            way = "regained" if event.tone is Tone.HEALING else "lost"
            correction = f"GM: {event.amount} HP {way}" * event.ruled
            return LogLine(event.text, event.working, event.tone, correction)
        case _:
            assert_never(event)


def breaches_text(breaches: tuple[e.Breach, ...]) -> str:
    return " ".join(_BREACHES[each] for each in breaches)


def countdown_text(text: str, rounds: int) -> str:
    return f"{text} in {counted(rounds, 'Round')}" if rounds else f"{text} now"


def _who_sees(shown: bool) -> str:
    return "Shown to the players" if shown else "Secret"


def applied_text(fight: Fight, applied: Applied, *, valued: bool = True) -> str:
    if applied.marker:
        return applied.marker
    if applied.effect is None:
        return condition_text(_entry_name(fight, applied.condition), applied.value * valued)
    return effect_text(applied.effect, fight.library.vocabulary)


def condition_texts(fight: Fight, unit: Unit) -> list[str]:
    """Each condition once, with the value that counts, and then its passing effects and markers."""
    values = conditions.values(fight.battle, unit)
    named = [condition_text(_entry_name(fight, key), value) for key, value in values.items()]
    return named + [applied_text(fight, each) for each in unit.applied if not each.condition]


def timed_texts(fight: Fight, unit: Unit) -> list[tuple[str, str]]:
    """`condition_texts`, each with the time until the last of it ends, in a few letters."""
    held = [
        [a for a in unit.applied if a.condition == key]
        for key in conditions.values(fight.battle, unit)
    ]
    held += [[each] for each in unit.applied if not each.condition]
    times = (_briefly(fight, [each.until for each in group]) for group in held)
    return list(zip(condition_texts(fight, unit), times, strict=True))


def _briefly(fight: Fight, untils: list[Until | None]) -> str:
    if not all(untils):
        return ""
    last = max(filter(None, untils), key=lambda until: conditions.rounds_left(fight.battle, until))
    if not last.in_rounds:
        return f"to {last.edge}"
    return counted(conditions.rounds_left(fight.battle, last), "Round")


def time_left(fight: Fight, until: Until | None) -> str:
    """As things stand now."""
    if until is None:
        return "until removed"
    times = conditions.rounds_left(fight.battle, until)
    if until.in_rounds:
        return f"for {counted(times, 'Round')}"
    return f"until the {until.edge} of {fight.names[until.whose]}’s{' next' * (times > 1)} Turn"


def _name(fight: Fight, unit_id: str) -> str:
    return fight.names.get(unit_id, "Someone")


def _owned(owner: str, ability: str) -> str:
    """A hazard has the name of its ability."""
    return ability if owner == ability else f"{owner}’s {ability}"


def _entry_name(fight: Fight, entry_id: str) -> str:
    entry = fight.library.by_id.get(entry_id)
    return entry.name if entry else entry_id


def _joined(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _ruled(result: e.Result) -> str:
    return "As the GM rules" * result.ruled


def _flagged(text: str, working: str, breaches: tuple[e.Breach, ...]) -> LogLine:
    ruled = f"{breaches_text(breaches)} As the GM rules" * bool(breaches)
    return LogLine(text, working, correction=ruled)


def _fog(event: e.FogSet) -> str:
    if event.fog is not None:
        return "Fog is off" if event.fog is Fog.OFF else f"Fog is on, and {event.fog}"
    if event.shown is not None:
        return f"The map is {'shown to' if event.shown else 'taken away from'} the players"
    return f"Changes to the map are {'held back from' if event.held else 'released to'} the players"


def _d20(roll: e.D20) -> str:
    if not roll.faces:
        return f"{roll.total} (typed)"
    notes = advantage_words(roll.advantage)
    notes += [f"{name} {value:+}" if value else name for name, value in roll.reasons]
    text = f"[{', '.join(map(str, roll.faces))}]{spaced(roll.bonus)} = {roll.total}"
    return text + f" ({', '.join(notes)})" * bool(notes)


def _dice(thrown: tuple[Thrown, ...]) -> str:
    """Like "1d8+11: [5] + 11, 1d4: [2]", leaving out the parts where no die was rolled."""
    return ", ".join(f"{part.dice}: {part.roll}" for part in thrown if part.faces)


def _receipt(event: e.Attacked | e.Harmed, multiplier: int) -> str:
    damage = ((part.total, part.type) for part in event.damage)
    return str(Protections(event.protections).receipt(damage, multiplier))


def _used(fight: Fight, event: e.Used, who: str) -> LogLine:
    others = event.targets not in ((), (event.unit,))
    on = f" on {listed([_name(fight, key) for key in event.targets])}" * others
    entry = fight.library.by_id.get(event.entry)
    verb = "casts" if event.cast else "uses"
    return LogLine(f"{who} {verb} {event.name}{on}", entry.text[:300] if entry else "")


def _attacked(event: e.Attacked, attacker: str, target: str) -> LogLine:
    working = f"{_d20(event.roll)} vs {event.defense} {event.dc}"
    working += ", as the GM rules" * event.called
    what = _owned(attacker, event.name)
    if event.outcome is Outcome.FAILURE:
        return LogLine(f"{what} misses {target}", working, Tone.MISS)
    critical = event.outcome is Outcome.CRITICAL
    text = f"{what} {'critically ' * critical}hits {target}"
    text += f" for {event.amount}" * bool(event.damage or event.amount)
    doubled = f"Critical Success: damage × {event.multiplier}" * bool(critical and event.damage)
    working = _joined(working, _dice(event.damage), doubled, _receipt(event, event.multiplier))
    return LogLine(text, working, Tone.HARM, _ruled(event))


def _healed(event: e.Healed, who: str) -> LogLine:
    if event.dead:
        return LogLine(f"{who} is dead, and past healing", "Set its HP to overrule.")
    rolled = sum(part.total for part in event.healing)
    capped = f"{rolled} healing stops at max HP" * (event.amount < rolled and not event.ruled)
    text = f"{who} regains {event.amount} HP" + f" by {event.cause}" * bool(event.cause)
    return LogLine(text, _joined(_dice(event.healing), capped), Tone.HEALING, _ruled(event))


def _energy(event: e.EnergyChanged, who: str) -> LogLine:
    verb, word = ("spends", "on") if event.wanted < 0 else ("regains", "by")
    working = f"{event.left} of {event.most} left"
    if event.drained:
        verb, word = "loses", "to"
    elif event.wanted < event.change:
        working = f"{event.change - event.wanted} short of the {-event.wanted} needed"
    cause = f" {word} {event.cause}" * bool(event.cause)
    return LogLine(f"{who} {verb} {abs(event.change)} Energy{cause}", working)


def _gained(fight: Fight, event: e.Gained, who: str) -> LogLine:
    applied, until = event.applied, event.applied.until
    if until is None:
        lasts = "" if applied.marker else "until removed"
    elif until.in_rounds:
        lasts = f"for {counted(event.rounds, 'Round')}"
    else:
        whose = _name(fight, until.whose)
        lasts = f"until the {until.edge} of {whose}’s Turn in Round {until.round}"
    working = _who_sees(applied.shown) if applied.marker else applied.source
    if condition := fight.library.get(Condition, applied.condition):
        working = effects_text(condition.effects, fight.library.vocabulary)
    return LogLine(f"{who}: {applied_text(fight, applied)} {lasts}".rstrip(), working)


def _ended(fight: Fight, event: e.Ended, who: str) -> LogLine:
    name = applied_text(fight, event.applied, valued=False)
    if event.applied.readied:
        return LogLine(f"{who} is no longer Ready")
    if event.applied.marker:
        return LogLine(f"{who} loses the marker “{name}”")
    if event.left is None:
        return LogLine(f"{name} ends on {who}")
    left = condition_text(name, event.left) if event.left else "another"
    return LogLine(f"{applied_text(fight, event.applied)} ends on {who}, leaving {left}")


def _table(fight: Fight, event: e.TableRolled, who: str) -> LogLine:
    working = f"Incapacitation table, d{event.sides}: [{event.amount}]"
    if not event.scarring:
        return LogLine(f"{who} escapes without a Scar", working, correction=_ruled(event))
    text = f"{who} is due a Scar, but the Library has no new one"
    if scar := fight.library.get(Scar, event.scar):
        text = f"{who} gains the Scar {scar.name}"
        working = _joined(working, effects_text(scar.effects, fight.library.vocabulary))
    return LogLine(text, working, Tone.DROP, _ruled(event))
