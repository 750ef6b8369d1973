"""After a fight: wounds reach the sheets, Gold is shared, the log becomes a note, and all rest."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.fights import discard_fight, with_gains_and_losses
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.notes import new_note, put_note
from fragments_desktop.combat.allegiance import victor
from fragments_desktop.combat.fight import Combatant, Fight, Happening
from fragments_desktop.combat.health import correction_text
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.limits import MAX_NAME, MAX_POINTS, MAX_TEXT
from fragments_desktop.common.record import find, put, without
from fragments_desktop.common.words import counted, listed
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import INCAPACITATED_AT, Creature, Status, Suffered
from fragments_desktop.rules.entries import Condition, Scar
from fragments_desktop.rules.terms import Role, Side
from fragments_desktop.rules.vitals import dead_at, is_restored, restored


class Ending(Struct, frozen=True):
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
    found = [c for c in everyone if c.individual and c.creature.id in campaign.creature_by_id]
    return sorted(found, key=lambda c: (c.creature.role is not Role.PC, c.name.casefold()))


def usual_sharers(campaign: Campaign, fight: Fight) -> tuple[str, ...]:
    return tuple(
        c.creature.id
        for c in returning(campaign, fight)
        if c.creature.role is Role.PC and fight.status(c) is not Status.DEAD
    )


def lasting_conditions(campaign: Campaign, fight: Fight) -> list[str]:
    """The names of those that `Ending.keep_conditions` would add to a sheet."""
    gained = (
        campaign.library.by_id[suffered.id].name
        for person in returning(campaign, fight)
        for suffered in _lasting(campaign, person)
        if suffered.id not in person.came_with
    )
    return sorted(set(gained))


def _lasting(campaign: Campaign, combatant: Combatant) -> list[Suffered]:
    untimed = without(combatant.creature.conditions, (timer.id for timer in combatant.timers))
    return [suffered for suffered in untimed if campaign.library.get(Condition, suffered.id)]


def loot(fight: Fight) -> int:
    """The Gold that the fallen foes carry."""
    return min(sum(max(c.creature.gold, 0) for c in _fallen_foes(fight)), MAX_POINTS)


def _fallen_foes(fight: Fight) -> list[Combatant]:
    foes = (c for c in fight.combatants if c.side is Side.FOES)
    return [foe for foe in foes if fight.status(foe) is not Status.STANDING]


def shares(gold: int, sharers: Sequence[str]) -> dict[str, int]:
    """Even shares. The first get the odd coins, so that none is lost."""
    each, odd = divmod(gold, len(sharers)) if sharers else (0, 0)
    return {sharer: each + (index < odd) for index, sharer in enumerate(sharers)}


def end_fight(campaign: Campaign, fight: Fight, ending: Ending) -> Campaign:
    if ending.gold and not ending.sharers:
        raise InputError("Choose who shares the Gold, or set it to 0.")
    gold = shares(ending.gold, ending.sharers)
    sheets = [written_back(campaign, fight, c, ending) for c in returning(campaign, fight)]
    paid = [replace(sheet, gold=sheet.gold + gold.get(sheet.id, 0)) for sheet in sheets]
    campaign = discard_fight(put_creatures(campaign, paid), fight.id)
    if not ending.recap:
        return campaign
    title = f"Recap: {fight.name}"[:MAX_NAME]
    return put_note(campaign, new_note(campaign, title, recap(campaign, fight, ending)))


def written_back(
    campaign: Campaign, fight: Fight, combatant: Combatant, ending: Ending
) -> Creature:
    """Its sheet as the fight leaves it. Other edits than to HP and Energy stay."""
    now, library = combatant.creature, campaign.library
    sheet = with_gains_and_losses(campaign.creature_by_id[now.id], combatant)
    lifted = [held for held in combatant.came_with if not find(now.conditions, held)]
    conditions = without(sheet.conditions, lifted)
    if ending.keep_conditions:
        for suffered in _lasting(campaign, combatant):
            conditions = put(conditions, suffered)
    scars = tuple(scar.id for scar in library.pick(Scar, sheet.scars))
    sheet = replace(sheet, conditions=conditions, scars=scars)
    if ending.looted and combatant in _fallen_foes(fight):
        sheet = replace(sheet, gold=sheet.gold - max(now.gold, 0))
    return (
        sheet if sheet.id in ending.untouched else _with_vitals(campaign, fight, combatant, sheet)
    )


def _with_vitals(
    campaign: Campaign, fight: Fight, combatant: Combatant, sheet: Creature
) -> Creature:
    now = combatant.creature
    # The encounter may have given it another max HP, which must not change how it came out.
    death = dead_at(campaign.statistics(sheet).max_hp.total)
    match fight.status(combatant):
        case Status.DEAD:
            return replace(sheet, hp=min(now.hp, death), energy=now.energy)
        case Status.INCAPACITATED:
            return replace(
                sheet, hp=min(max(now.hp, death + 1), INCAPACITATED_AT), energy=now.energy
            )
    adjusted = combatant.level_change or combatant.hp_change
    if adjusted and is_restored(fight.statistics(combatant)):
        return sheet
    return replace(sheet, hp=now.hp, energy=now.energy)


def recap(campaign: Campaign, fight: Fight, ending: Ending) -> str:
    """The outcome, then the log without its dice."""
    won = {Side.PARTY: "The party won", Side.FOES: "The foes won", None: "The fight ended"}
    lines = [f"{won[victor(fight)]} after {counted(fight.round, 'Round')}."]
    for state, words in ((Status.DEAD, "Dead"), (Status.INCAPACITATED, "Incapacitated")):
        if names := [c.name for c in fight.combatants if fight.status(c) is state]:
            lines.append(f"{words}: {listed(names, most=40)}.")
    if ending.gold:
        names = [campaign.creature_by_id[sharer].name for sharer in ending.sharers]
        lines.append(f"{ending.gold:,} Gold went to {listed(names)}.")
    before_round_1 = next((i for i, e in enumerate(fight.log) if e.kind is Happening.ROUND), 0)
    for event in fight.log[before_round_1:]:
        if event.kind is Happening.ROUND:
            lines += ["", event.text]
        elif event.kind is not Happening.TURN:
            changed = f" ({correction_text(event)})" if event.corrected else ""
            lines.append(f"- {event.text}{changed}")
    return "\n".join(lines)[:MAX_TEXT]


def resting(campaign: Campaign) -> list[Creature]:
    """The PCs and their Friendly and Loyal NPCs who have something to regain, and are alive."""
    party = (campaign.statistics(c) for c in campaign.creatures if natural_side(c) is Side.PARTY)
    return [s.creature for s in party if not is_restored(s) and not s.creature.dead]


def rest(campaign: Campaign) -> Campaign:
    """Restores HP and Energy (starter). Conditions are the GM's to lift."""
    return put_creatures(campaign, [restored(campaign.statistics(c)) for c in resting(campaign)])
