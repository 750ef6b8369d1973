"""Carries a change on a sheet into that creature's open fights, so that both count."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.fights import with_new_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.play import play
from fragments_desktop.common.record import find, put
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.engine.commands import Command, FollowSheet
from fragments_desktop.rules.creature import Creature, Spent
from fragments_desktop.rules.dice import random_roller

# Given the id that the creature has in a fight, the commands to play there.
Commands = Callable[[str], Sequence[Command]]


def in_fights(campaign: Campaign, creature_id: str) -> Iterator[tuple[Fight, Combatant]]:
    """The open fights that will write back to that sheet, and the creature as it is in each."""
    for fight in campaign.fights:
        for combatant in (*fight.combatants, *fight.departed):
            if combatant.individual and combatant.sheet.id == creature_id:
                yield fight, combatant


def followed(
    campaign: Campaign, changes: Sequence[tuple[Creature, Creature, Creature]]
) -> Campaign:
    """Each change is a creature as it was, as the GM asked for it, and as that came out."""
    for old, asked, new in changes if campaign.fights else ():
        if (change := _difference(old, asked, new)) != FollowSheet("?"):
            campaign = played_in_fights(campaign, old.id, _for(change))
    return campaign


def played_in_fights(campaign: Campaign, creature_id: str, commands: Commands) -> Campaign:
    for fight, combatant in list(in_fights(campaign, creature_id)):
        fight = with_new_entries(campaign, fight)
        # A drop may set off an ability with dice of its own.
        orders, roller = commands(combatant.id), random_roller()
        if combatant in fight.combatants:
            fight = play(fight, orders, roller)
        else:
            alone = Fight(
                id="-", name="-", combatants=(combatant,), rules=fight.rules, library=fight.library
            )
            (after,) = play(alone, orders, roller).combatants
            lasting = tuple(each for each in after.applied if each.until is None)
            departed = put(fight.departed, replace(after, applied=lasting))
            fight = replace(fight, departed=departed, replay=None)
        campaign = replace(campaign, fights=put(campaign.fights, fight))
    return campaign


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
        gear=tuple(
            replace(was, quantity=quantity)
            for was in old.gear
            if (quantity := getattr(find(new.gear, was.id), "quantity", 0)) != was.quantity
        ),
        spent=_more(new, old),
        regained=_more(old, new),
    )


def _more(one: Creature, other: Creature) -> tuple[Spent, ...]:
    known = {each.id: each.times for each in other.spent}
    gaps = ((each.id, each.times - known.get(each.id, 0)) for each in one.spent)
    return tuple(Spent(key, gap) for key, gap in gaps if gap > 0)
