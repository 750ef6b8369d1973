"""Starting a fight from an encounter, adding creatures to it, and refreshing it from the sheets."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.creatures import settled
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import Mustered, muster, mustered
from fragments_desktop.combat import roster
from fragments_desktop.combat.fight import Combatant, Fight
from fragments_desktop.combat.health import with_creature
from fragments_desktop.common.record import checked, find, new_id, put, without
from fragments_desktop.common.words import name_key, unused_name
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.dice import Roller
from fragments_desktop.rules.entries import Condition, Scar, Skill
from fragments_desktop.rules.holdings import with_quantity
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Side


def start_fight(campaign: Campaign, encounter: Encounter, roller: Roller) -> Fight:
    """In Round 0, with Initiative rolled for all. It is not yet in the campaign."""
    fight = Fight(
        id=new_id(),
        name=unused_name(encounter.name, (other.name for other in campaign.fights)),
        ambush=encounter.ambush,
        notes=encounter.notes,
        reward=encounter.reward,
        rules=campaign.rules,
    )
    return _joined(campaign, fight, muster(campaign, encounter), roller)


def with_party(campaign: Campaign, encounter: Encounter) -> Encounter:
    """An encounter with nobody on the party's side is fought by all the PCs."""
    if any(member.side is Side.PARTY for member in encounter.members):
        return encounter
    listed = {member.creature for member in encounter.members}
    pcs = (pc for pc in campaign.party if pc.id not in listed)
    rows = (Member(id=pc.id, creature=pc.id, side=Side.PARTY) for pc in pcs)
    return replace(encounter, members=(*rows, *encounter.members))


def put_fight(campaign: Campaign, fight: Fight) -> Campaign:
    return replace(campaign, fights=put(campaign.fights, checked(fight, "The fight")))


def discard_fight(campaign: Campaign, fight_id: str) -> Campaign:
    """Nothing reaches the sheets."""
    return replace(campaign, fights=without(campaign.fights, [fight_id]))


def join_fight(
    campaign: Campaign,
    fight: Fight,
    creature_id: str,
    side: Side,
    roller: Roller,
    count: int = 1,
    hidden: bool = False,
) -> Fight:
    """An individual who left earlier comes back as they left."""
    row = mustered(campaign, Member(id="new", creature=creature_id, side=side, count=count))
    earlier = next((c for c in fight.departed if c.creature.id == creature_id), None)
    if earlier and row.individual:
        fight = replace(
            fight,
            departed=without(fight.departed, [earlier.id]),
            numbering=without(fight.numbering, [name_key(earlier.name)]),
        )
        return roster.join(fight, [replace(earlier, side=side, hidden=hidden)], roller)
    return _joined(campaign, fight, [row], roller, hidden)


def with_new_entries(campaign: Campaign, fight: Fight) -> Fight:
    """With the conditions and Scars added to the Library since. No number changes."""
    return _with_entries(campaign, fight, ())


def refresh_fight(campaign: Campaign, fight: Fight) -> Fight:
    """Takes up today's sheets, Library and house rules, and keeps what the fight has done."""
    fresh = {c.id: _refreshed(campaign, c) for c in fight.combatants}
    entries = tuple(campaign.library.by_id.get(e.id, e) for e in fight.library.entries)
    after = replace(fight, rules=campaign.rules, library=Library(entries))
    after = _with_entries(campaign, after, fresh.values())
    for combatant in fight.combatants:
        stats = after.statistics(replace(combatant, creature=fresh[combatant.id]))
        after = with_creature(after, combatant.id, settled(fight.statistics(combatant), stats))
    return fight if after == fight else after.logged("Refreshed from the sheets")


def with_gains_and_losses(creature: Creature, combatant: Combatant) -> Creature:
    """A sheet's creature with the Scars that it got in the fight, less the items that it used."""
    for used in combatant.used:
        if carried := find(creature.gear, used.id):
            creature = with_quantity(creature, used.id, carried.quantity - used.quantity)
    return replace(creature, scars=tuple(dict.fromkeys((*creature.scars, *combatant.new_scars))))


def _joined(
    campaign: Campaign, fight: Fight, rows: Sequence[Mustered], roller: Roller, hidden: bool = False
) -> Fight:
    # A sheet can take back the wounds of one copy only.
    people = {c.creature.id for c in (*fight.combatants, *fight.departed) if c.individual}
    newcomers: list[Combatant] = []
    for row in rows:
        member, creature = row.member, _without_story(row.creature)
        newcomer = Combatant(
            id="new",
            creature=creature,
            side=member.side,
            hidden=hidden,
            arrives=member.arrives,
            individual=row.individual and creature.id not in people,
            level_change=member.level_change,
            hp_change=member.hp_change,
            came_with=tuple(suffered.id for suffered in creature.conditions),
        )
        if newcomer.individual:
            people.add(creature.id)
        newcomers += [newcomer] * member.count
    fight = _with_entries(campaign, fight, (row.creature for row in rows))
    return roster.join(fight, newcomers, roller)


def _without_story(creature: Creature) -> Creature:
    return replace(creature, portrait=b"", personality="", backstory="", notes="", gm_notes="")


def _with_entries(campaign: Campaign, fight: Fight, creatures: Iterable[Creature]) -> Fight:
    """What the creatures hold, and all that a fight can hand out. Its own copies stay."""
    held = {entry_id for creature in creatures for entry_id in creature.entry_ids()}
    added = tuple(
        entry
        for entry in campaign.library.entries
        if entry.id not in fight.library.by_id
        and (entry.id in held or isinstance(entry, Condition | Scar | Skill))
    )
    return replace(fight, library=Library(fight.library.entries + added)) if added else fight


def _refreshed(campaign: Campaign, combatant: Combatant) -> Creature:
    now = combatant.creature
    if now.id not in campaign.creature_by_id:
        return now
    member = Member(
        id=combatant.id,
        creature=now.id,
        side=combatant.side,
        name=now.name,
        level_change=combatant.level_change,
        hp_change=combatant.hp_change,
    )
    sheet = with_gains_and_losses(_without_story(mustered(campaign, member).creature), combatant)
    return replace(sheet, hp=now.hp, energy=now.energy, conditions=now.conditions)
