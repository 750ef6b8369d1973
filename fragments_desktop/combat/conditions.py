"""Conditions in a fight, and how long they last."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.combat.fight import Combatant, Edge, Fight, Timer
from fragments_desktop.combat.health import harm, with_creature
from fragments_desktop.common.limits import MAX_MODIFIER, MAX_NAME
from fragments_desktop.common.record import find, put, without
from fragments_desktop.common.words import counted
from fragments_desktop.rules.attacks import Infliction
from fragments_desktop.rules.creature import Status
from fragments_desktop.rules.effects import Effect
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.holdings import stripped
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.notation_text import condition_text, effect_text, effects_text
from fragments_desktop.rules.vitals import with_condition


class Lasting(Struct, frozen=True):
    """For `rounds`, or until an edge of the next Turn of `whose`; with neither, until removed."""

    rounds: int = 0
    whose: str = ""
    edge: Edge = Edge.START
    this_turn: bool = False  # If `whose` is acting, the end of the Turn in progress counts.


UNTIL_REMOVED = Lasting()
SUFFERER = "the sufferer"  # For `whose`, where each target waits for its own Turn.
_AD_HOC = "ruling "


class Held(Struct, frozen=True):
    """A condition as a creature has it."""

    condition: Condition
    value: int
    timer: Timer | None

    @property
    def text(self) -> str:
        return condition_text(self.condition.name, self.value)


def held_by(fight: Fight, combatant: Combatant) -> Iterator[Held]:
    for suffered in combatant.creature.conditions:
        if condition := fight.library.get(Condition, suffered.id):
            yield Held(condition, suffered.value, find(combatant.timers, suffered.id))


def lasting_text(fight: Fight, timer: Timer | None) -> str:
    if timer is None:
        return "until removed"
    if timer.in_rounds:
        return f"for {counted(timer.times, 'Round')}"
    later = " next" if timer.times > 1 else ""
    return f"until the {timer.edge} of {fight.get(timer.whose).name}’s{later} Turn"


def ad_hoc(effect: Effect, fight: Fight) -> Condition:
    """One effect as a condition of its own, for a ruling such as cover."""
    name = effect_text(effect, fight.library.vocabulary)[: MAX_NAME - 10]
    return Condition(id=_AD_HOC + name, name=name, effects=(effect,))


def is_ad_hoc(condition: Condition) -> bool:
    return condition.id.startswith(_AD_HOC)


def offered(fight: Fight) -> list[Condition]:
    """The Library's conditions, by name."""
    found = (each for each in fight.library.all(Condition) if not is_ad_hoc(each))
    return sorted(found, key=lambda condition: condition.name.casefold())


def apply_condition(
    fight: Fight,
    target_id: str,
    condition: Condition,
    value: int = 0,
    lasting: Lasting = UNTIL_REMOVED,
) -> Fight:
    """The GM's duration replaces any that the condition had."""
    if lasting.whose == SUFFERER:
        lasting = replace(lasting, whose=target_id)
    if condition.id not in fight.library.by_id:
        fight = replace(fight, library=Library((*fight.library.entries, condition)))
    return _applied(fight, target_id, condition, value, _timer(fight, condition.id, lasting))


def inflict(fight: Fight, target_id: str, infliction: Infliction) -> Fight:
    """From a hit. If the target has the condition already, the longer duration stays (ruling)."""
    target = fight.get(target_id)
    condition = fight.library.get(Condition, infliction.condition)
    if condition is None:
        return fight.logged(f"{infliction.condition} is not a condition in the Library")
    timer = _timer(fight, condition.id, Lasting(infliction.rounds))
    if timer and find(target.creature.conditions, condition.id):
        old = find(target.timers, condition.id)
        timer = timer if old and old.times <= timer.times else old
    return _applied(fight, target_id, condition, infliction.value, timer)


def remove_condition(fight: Fight, target_id: str, condition_id: str) -> Fight:
    target = fight.get(target_id)
    condition = fight.library.get(Condition, condition_id)
    if condition is None or not find(target.creature.conditions, condition_id):
        return fight
    fight = fight.with_combatant(replace(target, timers=without(target.timers, [condition_id])))
    fight = fight.logged(f"{condition.name} ends on {target.name}")
    return with_creature(fight, target_id, stripped(target.creature, condition_id))


def deal_ongoing(fight: Fight, combatant_id: str) -> Fight:
    for held in list(held_by(fight, fight.get(combatant_id))):
        alive = fight.status(fight.get(combatant_id)) is not Status.DEAD
        if held.condition.ongoing and held.value and alive:
            damage = [(held.value, held.condition.ongoing)]
            fight = harm(fight, combatant_id, damage, f"to {held.text}")
    return fight


def run_timers(fight: Fight, whose: str, edge: Edge) -> Fight:
    """That edge of that creature's Turn has come."""
    due = [(c.id, t) for c in fight.combatants for t in c.timers if t.whose == whose]
    for holder_id, timer in due:
        if timer.edge is edge and timer.times == 1:
            fight = remove_condition(fight, holder_id, timer.id)
        elif timer.edge is edge:
            holder = fight.get(holder_id)
            timers = put(holder.timers, replace(timer, times=timer.times - 1))
            fight = fight.with_combatant(replace(holder, timers=timers))
    return fight


def _timer(fight: Fight, condition_id: str, lasting: Lasting) -> Timer | None:
    if lasting.rounds:
        # Rounds run from this place in the order back to it. Before Round 1, that is the top.
        times = min(lasting.rounds + (not fight.turn), MAX_MODIFIER)
        return Timer(condition_id, fight.turn or fight.combatants[0].id, Edge.START, times, True)
    if not lasting.whose:
        return None
    whose = fight.get(lasting.whose)
    under_way = whose.started > whose.ended and lasting.edge is Edge.END
    return Timer(condition_id, whose.id, lasting.edge, 1 + (under_way and not lasting.this_turn))


def _applied(
    fight: Fight, target_id: str, condition: Condition, value: int, timer: Timer | None
) -> Fight:
    target = fight.get(target_id)
    value = value or int(condition.ongoing is not None)
    creature = with_condition(target.creature, condition.id, value, fight.rules)
    timers = put(target.timers, timer) if timer else without(target.timers, [condition.id])
    now = next(suffered.value for suffered in creature.conditions if suffered.id == condition.id)
    text = f"{target.name}: {condition_text(condition.name, now)} {lasting_text(fight, timer)}"
    effects = effects_text(condition.effects, fight.library.vocabulary)
    fight = fight.with_combatant(replace(target, timers=timers))
    fight = fight.logged(text, "" if effects == condition.name else effects)
    return with_creature(fight, target_id, creature)
