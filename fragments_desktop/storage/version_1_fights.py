"""A running fight as format version 1 stored it, and the same fight in today's form."""

import re
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from fragments_desktop.campaign.fight import MAX_LOG, Fight
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import combatant_of
from fragments_desktop.campaign.player_view import is_concealed, noticed
from fragments_desktop.common.limits import (
    FEW,
    Amount,
    Count,
    Id,
    Label,
    Name,
    Points,
    Positive,
    Price,
    Signed,
    Text,
)
from fragments_desktop.common.record import Record, find
from fragments_desktop.common.words import name_key
from fragments_desktop.engine.combatant import (
    MAX_COMBATANTS,
    Applied,
    Combatant,
    Edge,
    Regard,
    Until,
)
from fragments_desktop.engine.events import Told, Tone
from fragments_desktop.engine.state import Numbering
from fragments_desktop.engine.turns import takes_turns
from fragments_desktop.rules.creature import Carried, Creature, Ids, Spent
from fragments_desktop.rules.entries import Condition
from fragments_desktop.rules.holdings import with_quantity
from fragments_desktop.rules.house_rules import HouseRules
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.vitals import clamped
from fragments_desktop.storage.fight_integrity import problems

# A typed effect was a condition of the fight's own, with an id that starts so.
_TYPED = "ruling "


class OldTimer(Record, frozen=True):
    id: Id  # Of the condition.
    whose: Id
    edge: Edge = Edge.START
    times: Positive = 1  # That this edge of that Turn has yet to come.
    in_rounds: bool = False


class OldCombatant(Record, frozen=True, kw_only=True):
    id: Id
    creature: Creature
    side: Side
    initiative: Points = 0
    hidden: bool = False
    arrives: Positive = 1
    started: Count = 0
    ended: Count = 0
    actions_used: Amount = 0
    reactions_used: Amount = 0
    timers: Annotated[tuple[OldTimer, ...], FEW] = ()
    regards: Annotated[tuple[Regard, ...], FEW] = ()
    table_due: bool = False
    individual: bool = False
    level_change: Signed = 0
    hp_change: Signed = 0
    used: Annotated[tuple[Carried, ...], FEW] = ()
    new_scars: Ids = ()
    came_with: Ids = ()


class OldLine(Record, frozen=True, kw_only=True):
    id: Id
    kind: Tone = Tone.NOTE
    text: Text
    working: Text = ""
    target: Label = ""
    amount: Count = 0
    corrected: bool = False
    inflicted: Ids = ()


class OldFight(Record, frozen=True, kw_only=True):
    id: Id
    name: Name
    round: Count = 0
    turn: Label = ""
    combatants: Annotated[tuple[OldCombatant, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    departed: Annotated[tuple[OldCombatant, ...], FEW] = ()
    ambush: Side | None = None
    notes: Text = ""
    reward: Price = 0
    log: Annotated[tuple[OldLine, ...], Meta(max_length=MAX_LOG)] = ()
    numbering: tuple[Numbering, ...] = ()
    serial: Count = 0
    rules: HouseRules = HouseRules()
    library: Library = Library()


def migrated_fight(old: OldFight, campaign: Campaign) -> Fight:
    """The campaign, and the fight's creatures and Library, must have been migrated already."""
    fight = Fight(
        id=old.id,
        name=old.name,
        round=old.round,
        turn=old.turn,
        ambush=old.ambush,
        combatants=tuple(_combatant(old, each, campaign) for each in old.combatants),
        departed=tuple(_combatant(old, each, campaign) for each in old.departed),
        numbering=old.numbering,
        serial=old.serial,
        notes=old.notes,
        reward=old.reward,
        log=tuple(map(_told, old.log)),
        rules=old.rules,
        library=Library(tuple(e for e in old.library.entries if not e.id.startswith(_TYPED))),
    )
    return fight if problems(fight) else _as_last_seen(fight)


def _told(line: OldLine) -> Told:
    told = Told(id=line.id, text=line.text, working=line.working, tone=line.kind)
    return replace(told, unit=line.target, amount=line.amount, ruled=line.corrected)


def _combatant(fight: OldFight, old: OldCombatant, campaign: Campaign) -> Combatant:
    stats = Statistics(old.creature, fight.library, fight.rules)
    creature = clamped(stats)
    # What it has used up is now counted apart from its sheet.
    for used in old.used:
        if left := find(creature.gear, used.id):
            creature = with_quantity(creature, used.id, left.quantity + used.quantity)
    stem, _, digits = creature.name.rpartition(" ")
    numbered = re.fullmatch("[1-9][0-9]{0,5}", digits) and find(fight.numbering, name_key(stem))
    new = replace(
        combatant_of(creature, old.side),
        number=int(digits) if numbered else 0,
        applied=tuple(_applied(fight, old, each.id, each.value) for each in creature.conditions),
        used=tuple(Spent(used.id, used.quantity) for used in old.used),
        **{field: getattr(old, field) for field in _UNCHANGED},
    )
    original = campaign.creature_by_id.get(creature.id)
    adjusted = old.individual and creature.role is Role.NPC and (old.level_change or old.hp_change)
    if not (original and adjusted):
        return new
    # An adjusted NPC came in at its maximums, whatever its sheet had.
    original = clamped(campaign.statistics(original))
    if original.dead:
        return replace(new, individual=False)
    offsets = (stats.max_hp.total - original.hp, stats.max_energy.total - original.energy)
    return replace(new, hp_offset=offsets[0], energy_offset=offsets[1])


_UNCHANGED = set(OldCombatant.__struct_fields__) - {"creature", "timers", "used"}


def _applied(fight: OldFight, holder: OldCombatant, condition_id: str, value: int) -> Applied:
    until = None
    if timer := find(holder.timers, condition_id):
        whose = find(fight.combatants, timer.whose) or holder
        to_come = (whose.started if timer.edge is Edge.START else whose.ended) < fight.round
        until = Until(timer.whose, fight.round + timer.times - to_come, timer.edge, timer.in_rounds)
    condition = fight.library.get(Condition, condition_id)
    if condition and condition_id.startswith(_TYPED) and condition.effects:
        return Applied(until=until, effect=condition.effects[0])
    return Applied(condition_id, value, until)


def _as_last_seen(fight: Fight) -> Fight:
    """The players' marker was on the last creature in their sight up to the acting one."""
    battle, marked = fight.battle, ""
    for unit in battle.units[: battle.units.index(battle.acting) + 1] if battle.acting else ():
        if takes_turns(battle, unit) and not is_concealed(battle, unit):
            marked = unit.id
    seen = replace(fight, seen_round=fight.round, seen_turn=marked)
    state = noticed(seen.battle)
    # Only the note of who has been seen: HP stays as it was stored.
    numbers = (
        replace(old, seen=new.seen)
        for old, new in zip(fight.combatants, state.combatants, strict=True)
    )
    return replace(seen, combatants=tuple(numbers), seen_turn=state.seen_turn)
