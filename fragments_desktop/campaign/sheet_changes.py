"""Carries a change on a sheet into that creature's open fights, so that both count."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import with_new_entries, with_room_for
from fragments_desktop.campaign.in_fights import in_fights
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.play import play
from fragments_desktop.common.record import put
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.commands import Command, FollowSheet
from fragments_desktop.rules.creature import Carried, Creature, Spent
from fragments_desktop.rules.dice import Roller, random_roller

# Given the id that the creature has in a fight, the commands to play there.
Commands = Callable[[str], Sequence[Command]]


def followed(
    campaign: Campaign, changes: Sequence[tuple[Creature, Creature, Creature]]
) -> Campaign:
    """Each change is a creature as it was, as the GM asked for it, and as that came out."""
    for old, asked, new in changes:
        if (change := _difference(old, asked, new)) != FollowSheet("?"):
            for fight, combatant in list(in_fights(campaign, old.id)):
                roomy = with_room_for(campaign, fight, combatant, change.hp, change.energy)
                campaign = replace(campaign, fights=put(campaign.fights, roomy))
            campaign = played_in_fights(campaign, old.id, _for(change))
    return campaign


def played_in_fights(campaign: Campaign, creature_id: str, commands: Commands) -> Campaign:
    for fight, combatant in list(in_fights(campaign, creature_id)):
        campaign = played_on(campaign, fight, combatant, commands(combatant.id))
    return campaign


def played_on(
    campaign: Campaign, fight: Fight, combatant: Combatant, commands: Sequence[Command]
) -> Campaign:
    fight = with_new_entries(campaign, fight)
    roller = random_roller()  # A drop may set off an ability with dice of its own.
    if combatant in fight.combatants:
        fight = play(fight, commands, roller)
    else:
        fight = _played_away(fight, combatant, commands, roller)
    return replace(campaign, fights=put(campaign.fights, fight))


def _played_away(
    fight: Fight, departed: Combatant, commands: Sequence[Command], roller: Roller
) -> Fight:
    """On one who has left the fight, and has no Turns by which anything could run out."""
    away = Fight(id="-", name="-", combatants=(departed,), rules=fight.rules, library=fight.library)
    (after,) = play(away, commands, roller).combatants
    lasting = tuple(each for each in after.applied if each.until is None)
    after = replace(after, applied=lasting, seen=departed.seen)
    return replace(fight, departed=put(fight.departed, after), replay=None)


def _for(change: FollowSheet) -> Commands:
    return lambda unit_id: [replace(change, unit=unit_id)]


def _difference(old: Creature, asked: Creature, new: Creature) -> FollowSheet:
    """What a lower maximum takes is no damage, and the fight has maximums of its own."""
    meant = (asked.hp, asked.dead) != (old.hp, old.dead)
    died = meant and new.dead != old.dead
    return FollowSheet(
        "?",
        hp=(new.hp - old.hp) * (meant and not died),
        energy=(new.energy - old.energy) * (asked.energy != old.energy),
        dead=new.dead if died else None,
        set_to=new.hp * died,
        gained=tuple(each for each in new.conditions if each not in old.conditions),
        lost=tuple(each.id for each in old.conditions if each not in new.conditions),
        gear=_new_quantities(old, new),
        spent=_more(new, old),
        regained=_more(old, new),
    )


def _new_quantities(old: Creature, new: Creature) -> tuple[Carried, ...]:
    was, now = ({each.id: each.quantity for each in sheet.gear} for sheet in (old, new))
    changed = (key for key in was | now if was.get(key, 0) != now.get(key, 0))
    return tuple(Carried(key, now.get(key, 0)) for key in changed)


def _more(one: Creature, other: Creature) -> tuple[Spent, ...]:
    known = {each.id: each.times for each in other.spent}
    gaps = ((each.id, each.times - known.get(each.id, 0)) for each in one.spent)
    return tuple(Spent(key, gap) for key, gap in gaps if gap > 0)
