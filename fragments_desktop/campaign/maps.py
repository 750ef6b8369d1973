"""Adding, changing, finding and removing a campaign's maps."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.record import checked, find, new_id, put, without
from fragments_desktop.common.words import unused_name
from fragments_desktop.rules.layout import Ground, Layout

_COLUMNS, _ROWS = 30, 20


def new_map(campaign: Campaign, ground: Ground) -> Map:
    """A blank grid: of rock to dig rooms from, or of floor."""
    lines = (ground * _COLUMNS,) * _ROWS if ground is Ground.ROCK else ()
    layout = Layout(columns=_COLUMNS, rows=_ROWS, ground=lines)
    return arriving(campaign, Map(id=new_id(), name="New map", layout=layout))


def arriving(campaign: Campaign, new: Map) -> Map:
    """With an id and a name of its own, as a copy or an import needs."""
    return replace(new, id=new_id(), name=unused_name(new.name, (m.name for m in campaign.maps)))


def picture_of(campaign: Campaign, shown: Map) -> Picture | None:
    return find(campaign.pictures, shown.backdrop.picture) if shown.backdrop else None


def changed_map(campaign: Campaign, map_id: str, change: Callable[[Map], Map]) -> Campaign:
    found = find(campaign.maps, map_id)
    return put_map(campaign, change(found)) if found else campaign


def put_map(campaign: Campaign, new: Map, picture: Picture | None = None) -> Campaign:
    """Adds it, or replaces the one with its id. `picture` is its backdrop's, if that is new."""
    pictures = campaign.pictures
    if picture and picture not in pictures and (picture.data or not find(pictures, picture.id)):
        pictures = put(pictures, picture)
    return replace(campaign, maps=put(campaign.maps, checked(new, new.name)), pictures=pictures)


def remove_maps(campaign: Campaign, ids: Iterable[str]) -> Campaign:
    """Their encounters go on without one. A started fight has its own copy."""
    gone = set(ids)
    encounters = tuple(
        replace(each, map="", members=tuple(replace(m, places=()) for m in each.members))
        if each.map in gone
        else each
        for each in campaign.encounters
    )
    return replace(campaign, maps=without(campaign.maps, gone), encounters=encounters)
