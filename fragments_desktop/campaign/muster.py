"""Turns an encounter's rows into the creatures that would fight it."""

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.effects import Modifier
from fragments_desktop.rules.overrides import with_override
from fragments_desktop.rules.terms import Role, Stat
from fragments_desktop.rules.vitals import clamped, restored


class Mustered(Struct, frozen=True):
    """`member.count` copies of `creature`, which has the row's name and adjustments."""

    member: Member
    creature: Creature
    # One particular person, not a kind: it keeps its wounds from fight to fight.
    individual: bool


def muster(campaign: Campaign, encounter: Encounter) -> list[Mustered]:
    """Every row that is present, in order."""
    return [mustered(campaign, member) for member in encounter.members if not member.absent]


def mustered(campaign: Campaign, member: Member) -> Mustered:
    creature = campaign.creature_by_id[member.creature]
    individual = creature.role is not Role.MONSTER and member.count == 1
    level = min(max(creature.level + member.level_change, 0), MAX_LEVEL)
    creature = replace(creature, name=member.name or creature.name, level=level)
    if member.hp_change:
        max_hp = campaign.statistics(creature).max_hp
        if max_hp.overridden:
            creature = with_override(creature, max_hp.key, max_hp.total + member.hp_change)
        else:
            change = Modifier(Stat.MAX_HP.value, member.hp_change)
            creature = replace(creature, effects=(*creature.effects, change))
    stats = campaign.statistics(creature)
    adjusted = member.level_change or member.hp_change
    keeps_wounds = individual and (creature.role is Role.PC or not adjusted)
    return Mustered(member, clamped(stats) if keeps_wounds else restored(stats), individual)
