"""After a fight: wounds reach the sheets, the loot is shared, and all rest."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import discard_fight, with_gains_and_losses
from fragments_desktop.campaign.in_fights import in_fights
from fragments_desktop.campaign.looting import SHEET, Step
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.recap import recap, with_recap
from fragments_desktop.campaign.sheet_changes import played_on
from fragments_desktop.campaign.spoils import handed_out, marked_fought, spoils_of, with_spoils
from fragments_desktop.common.record import find, put, without
from fragments_desktop.engine.allegiance import victor
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.commands import FollowSheet
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import INCAPACITATED_AT, Creature, Spent, Status, Suffered
from fragments_desktop.rules.entries import Condition, Scar
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.usage import Period
from fragments_desktop.rules.vitals import dead_at, is_restored, reapplied_value, restored


class Settlement(Struct, frozen=True):
    """The GM's choices on ending a fight."""

    keep_conditions: bool = False  # Those that last until removed.
    looting: tuple[Step, ...] = ()  # Done to the campaign that `before_looting` gives.
    hand_out: bool = False  # What is left of the reward after that.
    recap: date | None = None  # The day that a recap note is to bear.
    blow_by_blow: bool = False
    untouched: tuple[str, ...] = ()  # Ids of sheets that keep their own HP and Energy.


def returning(campaign: Campaign, fight: Fight) -> list[Combatant]:
    """The individuals who still have a sheet to write to, PCs first."""
    everyone = (*fight.combatants, *fight.departed)
    found = [c for c in everyone if c.individual and c.sheet.id in campaign.creature_by_id]
    return sorted(found, key=lambda c: (c.sheet.role is not Role.PC, c.name.casefold()))


def sharers(campaign: Campaign, fight: Fight) -> list[str]:
    """The keys, as holders, of the PCs who fought on the party's side and lived."""
    pcs = (c for c in returning(campaign, fight) if c.sheet.role is Role.PC)
    return [SHEET + c.sheet.id for c in pcs if c.side is not Side.FOES and not c.dead]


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


def reward_withheld(campaign: Campaign, fight: Fight) -> str:
    """Why the party would not usually get the reward, if there is a reason."""
    if victor(fight.battle) is Side.FOES:
        return "The party lost."
    encounter = find(campaign.encounters, fight.encounter)
    return "This encounter has been fought before." if encounter and encounter.fought else ""


def before_looting(campaign: Campaign, fight: Fight, settlement: Settlement) -> Campaign:
    """With the fight over, and its own spoils in place of any older ones."""
    sheets = [written_back(campaign, fight, c, settlement) for c in returning(campaign, fight)]
    campaign = put_creatures(discard_fight(campaign, fight.id), sheets)
    return marked_fought(replace(campaign, spoils=spoils_of(campaign, fight)), [fight.encounter])


def end_fight(campaign: Campaign, fight: Fight, settlement: Settlement) -> Campaign:
    after = ended = before_looting(campaign, fight, settlement)
    for step in settlement.looting:
        after = step(after)
    if settlement.hand_out:
        after = handed_out(after, fight, sharers(after, fight))
    if settlement.recap:
        note = recap(ended, after, fight, settlement.recap, settlement.blow_by_blow)
        after = with_recap(after, note)
    return with_spoils(replace(after, spoils=campaign.spoils), after.spoils)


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


def resting(campaign: Campaign) -> list[Creature]:
    """The living PCs and their Friendly and Loyal NPCs who lack something, if only in a fight."""
    party = (c for c in campaign.creatures if natural_side(c) is Side.PARTY and not c.dead)
    return [c for c in party if not is_restored(campaign.statistics(c)) or _lacks(campaign, c)]


def rest(campaign: Campaign) -> Campaign:
    """Restores HP, Energy and uses a day (starter). Conditions are the GM's to lift."""
    sheets = [restored(campaign.statistics(each)) for each in resting(campaign)]
    campaign = put_creatures(campaign, sheets)
    for sheet in sheets:
        for fight, combatant, lack in _lacks(campaign, sheet):
            campaign = played_on(campaign, fight, combatant, [lack])
    return campaign


def _lacks(campaign: Campaign, sheet: Creature) -> list[tuple[Fight, Combatant, FollowSheet]]:
    """What it has lost in open fights, which its sheet knows nothing of until they end."""
    found = []
    for fight, each in in_fights(campaign, sheet.id):
        here = each in fight.combatants
        forms = forms_of(each.sheet, fight.library, fight.rules)
        form = fight.unit(each.id).form if here else forms.plain
        lack = FollowSheet(
            each.id,
            hp=max(form.max_hp - each.hp, 0),
            energy=max(form.max_energy - each.energy, 0),
            regained=_spent_today(fight, each, sheet),
        )
        if not each.dead and lack != FollowSheet(each.id):
            found.append((fight, each, lack))
    return found
