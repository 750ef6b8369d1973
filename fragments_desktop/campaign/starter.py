"""The starter content: its Library, the sample, and a bestiary that every campaign can draw on."""

from collections.abc import Iterable
from functools import cache

from fragments_desktop.assets import RESOURCES
from fragments_desktop.campaign.creatures import put_creatures
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.library_edits import put_entries
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.campaign.note import Attachment, Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.starter_files import (
    Table,
    bestiary_parts,
    counted_name,
    read_bestiary,
    read_creatures,
    read_library,
    read_table,
    starter_id,
)
from fragments_desktop.campaign.starter_maps import read_map, read_places
from fragments_desktop.campaign.transplant import transplanted
from fragments_desktop.common.words import name_key
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import Carried, Creature
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.statistics import Statistics
from fragments_desktop.rules.terms import Role
from fragments_desktop.rules.vitals import restored

_CHART = "chart.png"


@cache
def starter_library() -> Library:
    return read_library()


@cache
def starter_bestiary() -> tuple[Creature, ...]:
    """By Level, then by name. Their entry ids are those of `starter_library`."""
    creatures = read_bestiary(bestiary_parts(), starter_library())
    return tuple(sorted(creatures, key=lambda creature: (creature.level, creature.name)))


@cache
def new_campaign() -> Campaign:
    return Campaign(library=starter_library())


@cache
def sample_campaign() -> Campaign:
    table, library = read_table("sample"), starter_library()
    people = read_creatures(table["people"], library)
    monsters = read_bestiary(table["bestiary"], library)
    cast = {creature.name: creature for creature in (*people, *monsters)}
    plans = read_table("maps")
    encounters = tuple(
        _encounter(name, row, cast, plans[name]) for name, row in table["encounters"].items()
    )
    notes = tuple(_note(path, text) for path, text in read_table("adventure").items())
    chart = Picture.of((RESOURCES / "starter" / _CHART).read_bytes())
    needed = {member.creature for encounter in encounters for member in encounter.members}
    return Campaign(
        name=table["name"],
        library=library,
        creatures=(*people, *(monster for monster in monsters if monster.id in needed)),
        encounters=encounters,
        maps=tuple(map(read_map, plans.values())),
        notes=notes,
        nights=(_night(table["night"], notes, encounters),),
        attachments=(Attachment(name=_CHART, folder="Handouts", picture=chart.id),),
        pictures=(chart,),
    )


def unused_bestiary(campaign: Campaign) -> list[Creature]:
    """Starter creatures that the campaign has neither copied nor given their name to another."""
    names = {name_key(creature.name) for creature in campaign.creatures}
    return [
        creature
        for creature in starter_bestiary()
        if creature.id not in campaign.creature_by_id and name_key(creature.name) not in names
    ]


def adopt(campaign: Campaign, creature_ids: Iterable[str]) -> Campaign:
    """Copies starter creatures in, with the entries they need. Other ids are ignored."""
    absent = [key for key in dict.fromkeys(creature_ids) if key not in campaign.creature_by_id]
    wanted = [_bestiary_by_id()[key] for key in absent if key in _bestiary_by_id()]
    if not wanted:
        return campaign
    creatures, entries = transplanted(wanted, starter_library(), campaign.library)
    if entries:
        campaign = put_entries(campaign, entries)
    return put_creatures(campaign, [restored(campaign.statistics(c)) for c in creatures])


def lookup(campaign: Campaign, creature_id: str) -> Statistics | None:
    """Of a campaign creature, or of a starter creature as it would be once adopted."""
    if creature := campaign.creature_by_id.get(creature_id):
        return campaign.statistics(creature)
    # The campaign's own creatures play no part, and copying thousands would be slow.
    trial = adopt(Campaign(library=campaign.library, rules=campaign.rules), [creature_id])
    return trial.statistics(trial.creatures[0]) if trial.creatures else None


@cache
def _bestiary_by_id() -> dict[str, Creature]:
    return {creature.id: creature for creature in starter_bestiary()}


def _night(row: Table, notes: Iterable[Note], encounters: Iterable[Encounter]) -> Night:
    ids = {note.title: note.id for note in notes} | {each.name: each.id for each in encounters}
    parts = (
        Part(starter_id("part", name), Purpose(purpose), ids[name])
        for purpose, name in row["parts"]
    )
    return Night(id=starter_id("night", row["name"]), name=row["name"], parts=tuple(parts))


def _note(path: str, text: str) -> Note:
    folder, _, title = path.rpartition("/")
    return Note(id=starter_id("note", title), title=title, folder=folder, text=text)


def _encounter(name: str, row: Table, cast: dict[str, Creature], plan: Table) -> Encounter:
    party = [(1, creature) for creature in cast.values() if creature.role is Role.PC]
    foes = [(count, cast[foe]) for count, foe in map(counted_name, row["foes"])]
    members = tuple(
        Member(
            id=starter_id(name, creature.name),
            creature=creature.id,
            side=natural_side(creature),
            count=count,
            temper=Temper(row.get("tempers", {}).get(creature.name, Temper.DEATH)),
            places=read_places(plan, creature.name),
        )
        for count, creature in party + foes
    )
    return Encounter(
        id=starter_id("encounter", name),
        name=name,
        members=members,
        map=starter_id("map", plan["name"]),
        notes=row["notes"],
        reward=row["reward"],
        reward_items=tuple(
            Carried(starter_id("gear", item), count)
            for count, item in map(counted_name, row["reward_items"])
        ),
    )
