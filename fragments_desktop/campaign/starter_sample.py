"""Reads the sample campaign from resources/starter/."""

from collections.abc import Iterable, Sequence

from fragments_desktop.assets import RESOURCES
from fragments_desktop.campaign.encounter import Encounter, Member
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Night, Part, Purpose
from fragments_desktop.campaign.note import Attachment, Note
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.starter_files import (
    Table,
    counted_name,
    read_creatures,
    read_table,
    starter_id,
)
from fragments_desktop.campaign.starter_maps import read_map, read_places
from fragments_desktop.engine.combatant import Temper
from fragments_desktop.rules.allegiance import natural_side
from fragments_desktop.rules.creature import Carried, Creature
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Role

_CHART = "chart.png"


def read_sample(library: Library, bestiary: Sequence[Creature]) -> Campaign:
    table = read_table("sample")
    people = read_creatures(table["people"], library)
    cast = {creature.name: creature for creature in (*people, *bestiary)}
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
        creatures=(*people, *(monster for monster in bestiary if monster.id in needed)),
        encounters=encounters,
        maps=tuple(map(read_map, plans.values())),
        notes=notes,
        nights=(_night(table["night"], notes, encounters),),
        attachments=(Attachment(name=_CHART, folder="Handouts", picture=chart.id),),
        pictures=(chart,),
    )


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
