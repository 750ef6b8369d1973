"""Adding, changing, finding and removing a campaign's creatures."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.companions import bonded, with_owners_followed
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.search import one_named
from fragments_desktop.common.record import checked, new_id, without
from fragments_desktop.common.words import unused_name
from fragments_desktop.rules.creature import Creature, Scores
from fragments_desktop.rules.entries import Entry, Feat, Spell, SpellEffect
from fragments_desktop.rules.prerequisites import unmet
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import CreatureType, Origin, Role
from fragments_desktop.rules.vitals import clamped, is_restored, restored, within


def new_creature(campaign: Campaign, role: Role) -> Creature:
    """An average Level 1 creature with a free name, not yet in the campaign."""
    name = "New monster" if role is Role.MONSTER else f"New {role}"
    creature = Creature(
        id=new_id(),
        name=free_name(campaign, name),
        role=role,
        type=CreatureType.BEAST if role is Role.MONSTER else CreatureType.HUMAN,
        level=1,
        scores=Scores(),
        hp=0,
        energy=0,
        gold=campaign.rules.starting_gold if role is Role.PC else 0,
    )
    return restored(campaign.statistics(creature))


def free_name(campaign: Campaign, name: str) -> str:
    return unused_name(name, (creature.name for creature in campaign.creatures))


def duplicate_of(campaign: Campaign, creature: Creature) -> Creature:
    # A starter creature's name is taken too, though it is not in the campaign.
    name = unused_name(creature.name, (each.name for each in (creature, *campaign.creatures)))
    return replace(creature, id=new_id(), name=name, origin=Origin.CUSTOM, owner="")


def new_companion(campaign: Campaign, owner: Creature, creature: Creature, name: str) -> Creature:
    """An NPC becomes the companion itself. A monster is a pattern, so a copy of it does."""
    if creature.role is Role.MONSTER:
        creature = restored(
            campaign.statistics(replace(duplicate_of(campaign, creature), dead=False))
        )
    others = (each.name for each in campaign.creatures if each.id != creature.id)
    return bonded(campaign, replace(creature, name=unused_name(name, others)), owner)


def put_creature(campaign: Campaign, creature: Creature) -> Campaign:
    return put_creatures(campaign, [creature])


def put_creatures(campaign: Campaign, creatures: Iterable[Creature]) -> Campaign:
    """Adds each creature, or replaces the one with its id. Its open fights follow."""
    by_id, changes, moved = dict(campaign.creature_by_id), [], []
    for creature in creatures:
        old = by_id.get(creature.id)
        before = campaign.statistics(old) if old else None
        after = settled(before, campaign.statistics(creature))
        after = replace(after, owner="") if after.owner and after.role is Role.PC else after
        moved += [after.id] * (after.owner != (old.owner if old else ""))
        by_id[creature.id] = checked(after, creature.name or "The creature")
        changes += [(old, creature, after)] if old else []
    changed = replace(campaign, creatures=tuple(by_id.values()))
    changed = with_owners_followed(campaign, changed, moved)
    if not changed.fights:
        return changed
    from fragments_desktop.campaign.sheet_changes import followed

    return followed(changed, changes)


def settled(before: Statistics | None, after: Statistics) -> Creature:
    """The creature with current HP and Energy that fit its new maximums.

    A monster's sheet is the pattern for many, so one that was unhurt stays so (ruling).
    """
    if before and after.creature.role is Role.MONSTER:
        old, new = before.creature, after.creature
        if (old.hp, old.energy, old.spent) == (new.hp, new.energy, new.spent) and is_restored(
            before
        ):
            return restored(after)
    return clamped(after)


def with_sound_vitals(campaign: Campaign) -> Campaign:
    """A file edited by hand may have HP or Energy above the maximum, or a death unmarked."""
    known: dict[object, tuple[int, int]] = {}
    creatures = []
    for c in campaign.creatures:
        # A large bestiary has many alike, and statistics are most of the cost of opening it.
        key = (c.level, c.scores, c.effects, c.feats, c.scars, c.gear, c.conditions, c.overrides)
        if (most := known.get(key)) is None:
            stats = campaign.statistics(c)
            most = known[key] = (stats.max_hp.total, stats.max_energy.total)
        creatures.append(within(c, *most))
    return replace(campaign, creatures=tuple(creatures))


def remove_creatures(campaign: Campaign, ids: Sequence[str]) -> Campaign:
    """They leave prepared encounters too. A started fight has its own copies.

    Their companions stay in the campaign, as nobody's.
    """
    gone = set(ids)
    freed = [replace(c, owner="") for key in gone for c in campaign.companions.get(key, ())]
    campaign = put_creatures(campaign, freed) if freed else campaign
    encounters = tuple(
        replace(encounter, members=tuple(m for m in encounter.members if m.creature not in gone))
        for encounter in campaign.encounters
    )
    return replace(
        campaign,
        creatures=without(campaign.creatures, gone),
        encounters=encounters,
        printed=without(campaign.printed, gone),
    )


def creature_named(campaign: Campaign, name: str) -> Creature:
    return one_named(campaign.creatures, name, "creature")


def lacking(entry: Entry, stats: Statistics) -> list[str]:
    """Why the creature should not take the entry, as phrases."""
    if isinstance(entry, Feat):
        return unmet(entry, stats)
    if isinstance(entry, Spell | SpellEffect) and not stats.casts_spells:
        return ["needs a Feat"]
    if isinstance(entry, Spell) and entry.level > (stats.spell_level or entry.level):
        return [f"needs Spell Level {entry.level}"]
    return []
