"""Using an ability from a sheet. The engine plays it, in a passing fight of its own."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from fragments_desktop.campaign.aftermath import Settlement, written_back
from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.in_fights import in_fights
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import combatant_of
from fragments_desktop.campaign.sheet_changes import played_in_fights
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import find
from fragments_desktop.engine import abilities
from fragments_desktop.engine.commands import Apply, Command, FollowSheet, Lasting, Lift
from fragments_desktop.engine.events import EnergyChanged, Event, Gained, Harmed, Healed
from fragments_desktop.engine.table_dice import TableDice
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.rules.abilities import End, Who
from fragments_desktop.rules.dice import Roller
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.terms import Side


def used_from_sheet(
    campaign: Campaign,
    user_id: str,
    ability_id: str,
    roller: Roller,
    *target_ids: str,
    aimed: bool = True,
) -> tuple[Campaign, list[str]]:
    """The campaign afterwards, and what happened. It is for its user unless targets are given.

    An attack is only paid for, and so is what is not `aimed` at anyone with a sheet.
    """
    target_ids = (target_ids or (user_id,)) * aimed
    people = [campaign.creature_by_id[key] for key in dict.fromkeys((user_id, *target_ids))]
    combatants = (replace(combatant_of(each, Side.NEUTRAL), id=each.id) for each in people)
    fight = Fight(
        id="-",
        name="-",
        combatants=tuple(combatants),
        rules=campaign.rules,
        library=campaign.library,
    )
    battle = thawed(fight.state, fight.library, fight.rules, TableDice(roller))
    user = battle.get(user_id)
    ready = user.form.abilities.get(ability_id)
    if ready is None:
        raise InputError(f"{user.name} has nothing like that left to use.")
    _refuse_used_up(campaign, user_id, ready)
    if ready.ability.targets.who is Who.SELF:
        target_ids = (user_id,)
    if ready.attack:
        abilities.pay(battle, user, ready)
    else:
        abilities.use(battle, user, ready, [battle.get(key) for key in target_ids])
    abilities.resolve(battle)
    fight, events = fight.with_state(battle.frozen()), battle.log or []

    kept = Settlement(keep_conditions=True)
    campaign = put_creatures(
        campaign, [written_back(campaign, fight, c, kept) for c in fight.combatants]
    )
    for each in people:
        ends = [step for step in ready.steps if isinstance(step, End)] * (each.id in target_ids)
        own = [event for event in events if event.unit == each.id]
        campaign = played_in_fights(campaign, each.id, partial(_rest_of_it, own, ends))
    return campaign, [_sentence(fight, event) for event in events]


def _sentence(fight: Fight, event: Event) -> str:
    line = line_of(fight, event)
    if line.working and isinstance(event, Healed | Harmed | EnergyChanged):
        return f"{line.text} ({line.working.splitlines()[0]})."
    return f"{line.text.removesuffix('.')}."


def _refuse_used_up(campaign: Campaign, user_id: str, ready: ReadyAbility) -> None:
    carried = find(campaign.creature_by_id[user_id].gear, ready.consumes)
    used = (find(each.used, ready.consumes) for _, each in in_fights(campaign, user_id))
    if carried and carried.quantity <= sum(each.times for each in used if each):
        raise InputError(f"The last {ready.name} was used in a fight that is still open.")


def _rest_of_it(events: Sequence[Event], ends: Sequence[End], unit_id: str) -> list[Command]:
    """What the sheet had no room for, and an open fight may have: more HP, and durations."""
    commands: list[Command] = [Lift((unit_id,), step.condition) for step in ends]
    for event in events:
        if isinstance(event, Healed) and not event.dead:
            spare = sum(part.total for part in event.healing) - event.amount
            commands.append(FollowSheet(unit_id, hp=max(spare, 0)))
        elif isinstance(event, EnergyChanged):
            commands.append(FollowSheet(unit_id, energy=event.wanted - event.change))
        elif isinstance(event, Gained) and (event.rounds or event.applied.effect is not None):
            given, lasting = event.applied, Lasting(event.rounds)
            commands.append(Apply((unit_id,), given.condition, given.value, lasting, given.effect))
    return commands
