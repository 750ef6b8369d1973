"""Turns an encounter's rows into the creatures that would fight it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.limits import MAX_LEVEL
from fragments_desktop.common.words import listed
from fragments_desktop.engine.combatant import Applied, Combatant, Temper
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.effects import Modifier
from fragments_desktop.rules.overrides import with_override
from fragments_desktop.rules.terms import Role, Side, Stat
from fragments_desktop.rules.vitals import dead_at, restored, within


class Mustered(Struct, frozen=True):
    """`member.count` copies of `creature`, which has the row's name and adjustments."""

    member: Member
    creature: Creature
    # One particular person, not a kind: it keeps its wounds from fight to fight.
    individual: bool

    def combatant(self) -> Combatant:
        member = self.member
        temper = member.temper if member.side is Side.FOES else Temper.DEATH
        alone = combatant_of(self.creature, member.side)
        return replace(alone, arrives=member.arrives, temper=temper)


def muster(campaign: Campaign, encounter: Encounter) -> list[Mustered]:
    """Every row that is present, in order. Dead PCs and companions are left out."""
    present = (member for member in encounter.members if not member.absent)
    return [mustered(campaign, m) for m in present if not is_dead_pc(campaign, m)]


def dead_pcs(campaign: Campaign, encounter: Encounter) -> list[Creature]:
    """Those that `muster` leaves out, and that the GM should be told of."""
    dead = (m for m in encounter.members if not m.absent and is_dead_pc(campaign, m))
    return [campaign.creature_by_id[member.creature] for member in dead]


def foes_text(campaign: Campaign, encounter: Encounter) -> str:
    return ", ".join(
        f"{member.count} × " * (member.count > 1)
        + (member.name or campaign.creature_by_id[member.creature].name)
        for member in encounter.members
        if member.side is Side.FOES and not member.absent
    )


def left_out_text(dead: Sequence[Creature]) -> str:
    names = [creature.name for creature in dead]
    verb = "are" if names[1:] else "is"
    return f"{listed(names, most=4)} {verb} dead, and left out." if names else ""


def mustered(campaign: Campaign, member: Member) -> Mustered:
    creature = original = campaign.creature_by_id[member.creature]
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
    stats = campaign.statistics(creature if individual else replace(creature, dead=False))
    if not individual:
        return Mustered(member, restored(stats), individual)
    # An adjustment neither heals nor kills. Only an NPC who was at a maximum follows it.
    before, npc = campaign.statistics(original), creature.role is Role.NPC and not creature.dead
    hp, energy, most = creature.hp, creature.energy, stats.max_hp.total
    hp = most if npc and hp >= before.max_hp.total else hp
    energy = stats.max_energy.total if npc and energy >= before.max_energy.total else energy
    hp = hp if creature.dead else max(hp, dead_at(most) + 1)
    creature = within(replace(creature, hp=hp, energy=energy), most, stats.max_energy.total)
    return Mustered(member, creature, individual)


def combatant_of(creature: Creature, side: Side) -> Combatant:
    """As it would come into a fight, which then gives it an id. Its story stays behind."""
    story = dict.fromkeys(("personality", "backstory", "notes", "gm_notes"), "")
    return Combatant(
        id="new",
        name=creature.name,
        sheet=replace(creature.sheet(), conditions=(), portrait=b"", plain_notes=False, **story),
        side=side,
        hp=creature.hp,
        energy=creature.energy,
        dead=creature.dead,
        applied=tuple(Applied(each.id, each.value) for each in creature.conditions),
        spent=creature.spent,
        came_with=tuple(each.id for each in creature.conditions),
    )


def is_dead_pc(campaign: Campaign, member: Member) -> bool:
    creature = campaign.creature_by_id[member.creature]
    return creature.dead and creature.one_of_a_kind
