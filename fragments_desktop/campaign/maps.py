"""Adding, changing, finding and removing a campaign's maps."""

from collections.abc import Iterable

from msgspec.structs import replace

from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.common.record import checked, find, put, without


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
