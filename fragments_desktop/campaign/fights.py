"""Starting a fight from an encounter, adding creatures to it, and refreshing it from the sheets."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from fragments_desktop.campaign.companions import companion_rows, with_companions
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.fight import MAX_LOG, Fight
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.muster import Mustered, combatant_of, muster, mustered
from fragments_desktop.campaign.play import NO_DICE, play, since
from fragments_desktop.campaign.player_view import is_concealed, noticed
from fragments_desktop.campaign.starts import starts
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked, find, new_id, put, without
from fragments_desktop.common.words import unused_name
from fragments_desktop.engine.abilities import resolve
from fragments_desktop.engine.combatant import MAX_COMBATANTS, Combatant
from fragments_desktop.engine.commands import Join, SetFog
from fragments_desktop.engine.events import Refreshed
from fragments_desktop.engine.forms import forms_of
from fragments_desktop.engine.scene import Fog, Scene
from fragments_desktop.engine.table_dice import TableDice
from fragments_desktop.engine.vitals import thawed
from fragments_desktop.rules.creature import S, Sheet
from fragments_desktop.rules.dice import Roller
from fragments_desktop.rules.entries import Condition, Scar, Skill, Spell
from fragments_desktop.rules.holdings import with_quantity
from fragments_desktop.rules.layout import Square
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Role, Side


def start_fight(campaign: Campaign, encounter: Encounter, roller: Roller) -> Fight:
    """In Round 0, with Initiative rolled for all. It is not yet in the campaign."""
    fight = Fight(
        id=new_id(),
        name=unused_name(encounter.name, (other.name for other in campaign.fights)),
        ambush=encounter.ambush,
        encounter=encounter.id,
        notes=encounter.notes,
        plain_notes=encounter.plain_notes,
        reward=encounter.reward,
        reward_items=encounter.reward_items,
        rules=campaign.rules,
    )
    if ground := find(campaign.maps, encounter.map):
        scene = Scene(layout=ground.layout)
        fight = replace(fight, scene=scene, backdrop=ground.backdrop, labels=ground.labels)
    places = {(each.member.id, each.number): each.square for each in starts(campaign, encounter)}
    return _joined(campaign, fight, muster(campaign, encounter), roller, places)


def fogged_if_unseen(fight: Fight) -> Fight:
    """Under fog if the PCs cannot see everyone: an open player view lists a fight at once."""

    def concealed(each: Fight) -> list[bool]:
        return [is_concealed(each.battle, unit) for unit in each.battle.units]

    fogged = play(fight, [SetFog(fog=Fog.SIGHT)], NO_DICE) if fight.scene else fight
    return fight if concealed(fogged) == concealed(fight) else fogged


def with_party(campaign: Campaign, encounter: Encounter) -> Encounter:
    """An encounter with nobody on the party's side is fought by all the PCs."""
    if any(member.side is Side.PARTY for member in encounter.members):
        return encounter
    listed = {member.creature for member in encounter.members}
    pcs = (pc for pc in campaign.party if pc.id not in listed)
    rows = (Member(id=pc.id, creature=pc.id, side=Side.PARTY) for pc in pcs)
    party = (row for row in with_companions(campaign, rows) if row.creature not in listed)
    return replace(encounter, members=(*party, *encounter.members))


def put_fight(campaign: Campaign, fight: Fight) -> Campaign:
    # Only what is new is checked, so that a long log or a crowd does not slow every command.
    old = find(campaign.fights, fight.id)
    known = set(map(id, old.combatants)) if old else set()
    new = replace(
        fight,
        combatants=tuple(each for each in fight.combatants if id(each) not in known),
        log=since(fight, old.serial) if old else fight.log,
        replay=None,
        scene=None if old and old.scene is fight.scene else fight.scene,
        library=Library() if old and old.library is fight.library else fight.library,
    )
    checked(new, "The fight")
    return replace(campaign, fights=put(campaign.fights, fight))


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
    member = Member(id="new", creature=creature_id, side=side, count=count, hidden=hidden)
    row = mustered(campaign, member)
    earlier = next((c for c in fight.departed if c.individual and c.sheet.id == creature_id), None)
    if earlier and row.individual:
        back = replace(earlier, side=side, hidden=hidden, lurking=False, arrives=1)
        return play(fight, [Join((back,))], roller)
    known = {each.sheet.id for each in (*fight.combatants, *fight.departed)}
    along = [
        mustered(campaign, m) for m in companion_rows(campaign, member) if m.creature not in known
    ]
    return _joined(campaign, fight, [row, *along], roller, {})


def with_new_entries(campaign: Campaign, fight: Fight) -> Fight:
    """With the conditions and Scars added to the Library since. No number changes."""
    return _with_entries(campaign, fight, ())


def refresh_fight(campaign: Campaign, fight: Fight, roller: Roller = NO_DICE) -> Fight:
    """Takes up today's sheets, Library and house rules, and keeps what the fight has done."""
    entries = tuple(campaign.library.by_id.get(e.id, e) for e in fight.library.entries)
    sheets = [_refreshed(campaign, combatant) for combatant in fight.combatants]
    after = replace(fight, rules=campaign.rules, library=Library(entries))
    after = _with_entries(campaign, after, sheets)
    combatants = tuple(
        _with_sheet(fight, after, combatant, sheet)
        for combatant, sheet in zip(fight.combatants, sheets, strict=True)
    )
    after = replace(after, combatants=combatants)
    if after == fight:
        return fight
    battle = thawed(after.state, after.library, after.rules, TableDice(roller))
    resolve(battle)
    battle.tell(Refreshed())
    log = (*fight.log, *(battle.log or ()))[-MAX_LOG:]
    return replace(after.with_state(noticed(battle)), log=log, replay=None)


def outdated(campaign: Campaign, fight: Fight) -> list[str]:
    """The names of whatever a refresh would change in the play of the fight."""
    names = [
        each.sheet.name
        for each in fight.combatants
        if _in_play(_refreshed(campaign, each)) != _in_play(_with_scars(each.sheet, each))
    ]
    names += [e.name for e in fight.library.entries if campaign.library.by_id.get(e.id, e) != e]
    return list(dict.fromkeys(names + ["the house rules"] * (campaign.rules != fight.rules)))


def _in_play(sheet: Sheet) -> Sheet:
    return replace(sheet, gold=0, attitude="", tags=(), player="")


def with_room_for(
    campaign: Campaign, fight: Fight, combatant: Combatant, hp: int, energy: int
) -> Fight:
    """A gain that fits only under its sheet's new maximums brings that sheet into the fight."""
    old = forms_of(combatant.sheet, fight.library, fight.rules).plain
    more_hp, more_energy = (
        combatant.hp + hp > old.max_hp,
        combatant.energy + energy > old.max_energy,
    )
    if not ((hp > 0 and more_hp) or (energy > 0 and more_energy)):
        return fight
    fresh = replace(combatant, sheet=_refreshed(campaign, combatant))
    after = replace(_with_entries(campaign, fight, [fresh.sheet]), replay=None)
    new = forms_of(fresh.sheet, after.library, after.rules).plain
    if new.max_hp <= old.max_hp and new.max_energy <= old.max_energy:
        return fight
    if find(fight.departed, fresh.id):
        return replace(after, departed=put(fight.departed, fresh))
    return replace(after, combatants=put(fight.combatants, fresh))


def with_gains_and_losses(sheet: S, combatant: Combatant) -> S:
    """With the Scars that it got in the fight, and less the items that it used."""
    for used in combatant.used:
        if carried := find(sheet.gear, used.id):
            sheet = with_quantity(sheet, used.id, carried.quantity - used.times)
    return _with_scars(sheet, combatant)


def _with_scars(sheet: S, combatant: Combatant) -> S:
    return replace(sheet, scars=tuple(dict.fromkeys((*sheet.scars, *combatant.new_scars))))


def _joined(
    campaign: Campaign,
    fight: Fight,
    rows: Sequence[Mustered],
    roller: Roller,
    places: Mapping[tuple[str, int], Square],
) -> Fight:
    if len(fight.combatants) + sum(row.member.count for row in rows) > MAX_COMBATANTS:
        raise InputError(f"A fight can have at most {MAX_COMBATANTS} creatures.")
    # A sheet can take back the wounds of one copy only.
    people = {c.sheet.id for c in (*fight.combatants, *fight.departed) if c.individual}
    # A party's ambush hides nobody, and late arrivals are past surprising anyone.
    ambush = fight.ambush is Side.FOES and not fight.round
    newcomers: list[Combatant] = []
    for row in rows:
        member, creature = row.member, row.creature
        original = campaign.creature_by_id[creature.id]
        individual = row.individual and creature.id not in people
        newcomer = replace(
            row.combatant(),
            hidden=member.hidden,
            lurking=ambush and member.side is Side.FOES and member.arrives == 1,
            individual=individual,
            level_change=member.level_change,
            hp_change=member.hp_change,
            hp_offset=(creature.hp - original.hp) * individual,
            energy_offset=(creature.energy - original.energy) * individual,
        )
        if individual:
            people.add(creature.id)
        newcomers += [
            replace(newcomer, place=places.get((member.id, n))) for n in range(member.count)
        ]
    fight = _with_entries(campaign, fight, (row.creature for row in rows))
    return play(fight, [Join(tuple(newcomers))], roller)


def _with_entries(campaign: Campaign, fight: Fight, sheets: Iterable[Sheet]) -> Fight:
    """What the creatures hold, and all that a fight can hand out. Its own copies stay."""
    held = {entry_id for sheet in sheets for entry_id in sheet.entry_ids()}
    held |= {spell.spell_effect for spell in campaign.library.pick(Spell, held)}
    added = tuple(
        entry
        for entry in campaign.library.entries
        if entry.id not in fight.library.by_id
        and (entry.id in held or isinstance(entry, Condition | Scar | Skill))
    )
    return replace(fight, library=Library(fight.library.entries + added)) if added else fight


def _refreshed(campaign: Campaign, combatant: Combatant) -> Sheet:
    if combatant.sheet.id not in campaign.creature_by_id:
        return combatant.sheet
    member = Member(
        id=combatant.id,
        creature=combatant.sheet.id,
        side=combatant.side,
        name=combatant.sheet.name,
        level_change=combatant.level_change,
        hp_change=combatant.hp_change,
    )
    sheet = combatant_of(mustered(campaign, member).creature, combatant.side).sheet
    return _with_scars(sheet, combatant)


def _with_sheet(before: Fight, after: Fight, combatant: Combatant, sheet: Sheet) -> Combatant:
    """An unhurt monster stays so under its new maximums, as its sheet does."""
    old, new = before.unit(combatant.id).form, replace(combatant, sheet=sheet)
    if sheet.role is Role.MONSTER and (new.hp, new.energy) == (old.max_hp, old.max_energy):
        form = forms_of(sheet, after.library, after.rules).under(new.applied).plus(old.boons)
        return replace(new, hp=form.max_hp, energy=form.max_energy)
    return new
