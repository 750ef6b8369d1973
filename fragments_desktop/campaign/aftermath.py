"""After a fight: wounds reach the sheets, Gold is shared, the log becomes a note, and all rest."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import discard_fight, with_gains_and_losses
from fragments_desktop.campaign.log_text import line_of
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.notes import new_note, put_note
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME, MAX_POINTS, MAX_TEXT
from fragments_desktop.common.record import find, put, without
from fragments_desktop.common.words import counted, listed
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.events import Tone
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import INCAPACITATED_AT, Creature, Spent, Status, Suffered
from fragments_desktop.rules.entries import Condition, Scar
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.usage import Period
from fragments_desktop.rules.vitals import dead_at, is_restored, reapplied_value, restored


class Settlement(Struct, frozen=True):
    """The GM's choices on ending a fight."""

    gold: int = 0
    sharers: tuple[str, ...] = ()  # Ids of sheets.
    keep_conditions: bool = False  # Those that last until removed.
    recap: bool = False
    looted: bool = False  # The Gold includes the fallen foes', so their sheets lose it.
    untouched: tuple[str, ...] = ()  # Ids of sheets that keep their own HP and Energy.


def returning(campaign: Campaign, fight: Fight) -> list[Combatant]:
    """The individuals who still have a sheet to write to, PCs first."""
    everyone = (*fight.combatants, *fight.departed)
    found = [c for c in everyone if c.individual and c.sheet.id in campaign.creature_by_id]
    return sorted(found, key=lambda c: (c.sheet.role is not Role.PC, c.name.casefold()))


def usual_sharers(campaign: Campaign, fight: Fight) -> tuple[str, ...]:
    return tuple(
        c.sheet.id
        for c in returning(campaign, fight)
        if c.sheet.role is Role.PC and c.status is not Status.DEAD
    )


def lasting_conditions(campaign: Campaign, fight: Fight) -> list[str]:
    """The names of those that `Settlement.keep_conditions` would add to a sheet."""
    gained = (
        campaign.library.by_id[suffered.id].name
        for person in returning(campaign, fight)
        for suffered in _lasting(campaign, fight, person)
        if suffered.id not in person.came_with
    )
    return sorted(set(gained))


def _lasting(campaign: Campaign, fight: Fight, combatant: Combatant) -> list[Suffered]:
    values: dict[str, int] = {}
    for applied in combatant.applied:
        if applied.lasts and campaign.library.get(Condition, key := applied.condition):
            values[key] = reapplied_value(values.get(key, 0), applied.value, fight.rules)
    return [Suffered(key, value) for key, value in values.items()]


def loot(fight: Fight) -> int:
    """The Gold that the fallen foes carry."""
    return min(sum(max(c.sheet.gold, 0) for c in _fallen_foes(fight)), MAX_POINTS)


def _fallen_foes(fight: Fight) -> list[Combatant]:
    foes = (c for c in fight.combatants if c.side is Side.FOES and not c.hazard)
    return [foe for foe in foes if foe.status is not Status.STANDING]


def shares(gold: int, sharers: Sequence[str]) -> dict[str, int]:
    """Even shares. The first get the odd coins, so that none is lost."""
    each, odd = divmod(gold, len(sharers)) if sharers else (0, 0)
    return {sharer: each + (index < odd) for index, sharer in enumerate(sharers)}


def end_fight(campaign: Campaign, fight: Fight, settlement: Settlement) -> Campaign:
    if settlement.gold and not settlement.sharers:
        raise InputError("Choose who shares the Gold, or set it to 0.")
    gold = shares(settlement.gold, settlement.sharers)
    sheets = [written_back(campaign, fight, c, settlement) for c in returning(campaign, fight)]
    paid = [replace(sheet, gold=sheet.gold + gold.get(sheet.id, 0)) for sheet in sheets]
    campaign = put_creatures(discard_fight(campaign, fight.id), paid)
    if not settlement.recap:
        return campaign
    title = f"Recap: {fight.name}"[:MAX_NAME]
    return put_note(campaign, new_note(campaign, title, recap(campaign, fight, settlement)))


def written_back(
    campaign: Campaign, fight: Fight, combatant: Combatant, settlement: Settlement
) -> Creature:
    """Its sheet with what happened in the fight. Changes to the sheet have reached that already."""
    sheet = with_gains_and_losses(campaign.creature_by_id[combatant.sheet.id], combatant)
    lasting = _lasting(campaign, fight, combatant)
    conditions = without(sheet.conditions, (k for k in combatant.came_with if not find(lasting, k)))
    for suffered in lasting if settlement.keep_conditions else ():
        conditions = put(conditions, suffered)
    scars = tuple(scar.id for scar in campaign.library.pick(Scar, sheet.scars))
    spent = _spent_today(fight, combatant, sheet)
    sheet = replace(sheet, conditions=conditions, scars=scars, spent=spent)
    if settlement.looted and combatant in _fallen_foes(fight):
        sheet = replace(sheet, gold=sheet.gold - max(combatant.sheet.gold, 0))
    return sheet if sheet.id in settlement.untouched else _with_vitals(campaign, combatant, sheet)


def _spent_today(fight: Fight, combatant: Combatant, sheet: Creature) -> tuple[Spent, ...]:
    """The sheet may count the uses of an ability that its copy lacks."""
    abilities = forms_of(combatant.sheet, fight.library, fight.rules).plain.abilities
    limits = ((key, ready.ability.limit) for key, ready in abilities.items())
    daily = {key for key, limit in limits if limit and limit.per is Period.DAY}
    return tuple(each for each in combatant.spent if each.id in daily or find(sheet.spent, each.id))


def _with_vitals(campaign: Campaign, combatant: Combatant, sheet: Creature) -> Creature:
    # The encounter may have given it another max HP, which must not change how it came out.
    hp, death = combatant.hp - combatant.hp_offset, dead_at(campaign.statistics(sheet).max_hp.total)
    if combatant.status is Status.STANDING:
        hp = max(hp, INCAPACITATED_AT + 1)
    elif not combatant.dead:
        hp = min(max(hp, death + 1), INCAPACITATED_AT)
    elif combatant.hp_offset:
        hp = min(hp, death)
    energy = max(combatant.energy - combatant.energy_offset, 0)
    return replace(sheet, hp=hp, energy=energy, dead=combatant.dead)


def recap(campaign: Campaign, fight: Fight, settlement: Settlement) -> str:
    """The outcome, then the log without its dice."""
    won = {Side.PARTY: "The party won", Side.FOES: "The foes won", None: "The fight ended"}
    lines = [f"{won[victor(fight.battle)]} after {counted(fight.round, 'Round')}."]
    for state, words in ((Status.DEAD, "Dead"), (Status.INCAPACITATED, "Incapacitated")):
        if names := [c.name for c in fight.combatants if c.status is state and not c.hazard]:
            lines.append(f"{words}: {listed(names, most=40)}.")
    if settlement.gold:
        names = [campaign.creature_by_id[sharer].name for sharer in settlement.sharers]
        lines.append(f"{settlement.gold:,} Gold went to {listed(names)}.")
    log = [line_of(fight, event) for event in fight.log]
    round_1 = next((index for index, line in enumerate(log) if line.tone is Tone.ROUND), 0)
    for line in log[round_1:]:
        if line.tone is Tone.ROUND:
            lines += ["", line.text]
        elif line.tone is not Tone.TURN:
            lines.append(f"- {line.text}" + f" ({line.correction})" * bool(line.correction))
    return "\n".join(lines)[:MAX_TEXT]


def resting(campaign: Campaign) -> list[Creature]:
    """The PCs and their Friendly and Loyal NPCs who have something to regain, and are alive."""
    party = (campaign.statistics(c) for c in campaign.creatures if natural_side(c) is Side.PARTY)
    return [s.creature for s in party if not is_restored(s) and not s.creature.dead]


def rest(campaign: Campaign) -> Campaign:
    """Restores HP, Energy and uses a day (starter). Conditions are the GM's to lift."""
    return put_creatures(campaign, [restored(campaign.statistics(c)) for c in resting(campaign)])
