"""How a creature stands in the fights that are open."""

from collections.abc import Iterator

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.record import find
from fragments_desktop.engine.combatant import Combatant
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.ready_ability import ReadyAbility
from fragments_desktop.rules.usage import Period


def in_fights(campaign: Campaign, creature_id: str) -> Iterator[tuple[Fight, Combatant]]:
    """The open fights that will write back to that sheet, and the creature as it is in each."""
    for fight in campaign.fights:
        for combatant in (*fight.combatants, *fight.departed):
            if combatant.individual and combatant.sheet.id == creature_id:
                yield fight, combatant


def uses_today(campaign: Campaign, creature: Creature, ready: ReadyAbility) -> int | None:
    """Those left of an ability with so many a day, counting open fights. None for any other."""
    limit = ready.ability.limit
    if limit is None or limit.per is not Period.DAY:
        return None
    spent = (creature.spent, *(each.spent for _, each in in_fights(campaign, creature.id)))
    return max(limit.uses - max(getattr(find(s, ready.id), "times", 0) for s in spent), 0)
