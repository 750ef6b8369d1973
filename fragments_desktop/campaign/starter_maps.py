"""Reads the sample's maps and starting places. resources/starter/maps.toml explains its form."""

from itertools import pairwise

from fragments_desktop.campaign.map import Map, MapLabel
from fragments_desktop.campaign.starter_files import Table, starter_id
from fragments_desktop.rules.layout import Barrier, Layout, Point, Square, Wall


def read_map(row: Table) -> Map:
    ground = tuple(row["ground"].split())
    kinds = [(kind.value, kind, False) for kind in Barrier] + [("open door", Barrier.DOOR, True)]
    walls = tuple(
        Wall(start, end, kind, is_open)
        for key, kind, is_open in kinds
        for line in row.get(key, ())
        for start, end in pairwise(_points(line))
    )
    return Map(
        id=starter_id("map", row["name"]),
        name=row["name"],
        layout=Layout(columns=len(ground[0]), rows=len(ground), ground=ground, walls=walls),
        labels=tuple(
            MapLabel(text, _points(at)[0], public)
            for key, public in (("signs", True), ("notes", False))
            for text, at in row[key].items()
        ),
    )


def read_places(row: Table, creature: str) -> tuple[Square, ...]:
    return tuple((int(x), int(y)) for x, y in _points(row["places"][creature]))


def _points(text: str) -> list[Point]:
    return [(float(x), float(y)) for x, y in (each.split(",") for each in text.split())]
