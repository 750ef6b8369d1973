"""A share file: some of a campaign, with all that it depends on. The clipboard holds the same."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from msgspec.structs import asdict, replace

from fragments_desktop.campaign.encounter import Encounter
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.note import Attachment
from fragments_desktop.campaign.notes import shown_attachments
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.campaign.starter import adopt
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import Record
from fragments_desktop.rules.creature import Creature
from fragments_desktop.rules.entries import Entry
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.references import referred_to
from fragments_desktop.storage.campaign_file import VERSION, is_campaign_file, stated_version
from fragments_desktop.storage.integrity import check_campaign
from fragments_desktop.storage.json_records import (
    as_utf8,
    decode_record,
    read_limited,
    refuse_oversized,
)
from fragments_desktop.storage.version_1 import OldCampaign, migrated

SUFFIX = ".share.json"
FORMAT: Literal["fragments-share"] = "fragments-share"

_SIGNATURE = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())


class Parcel(Record, frozen=True):
    format: Literal["fragments-share"]
    version: int
    encounters: tuple[Encounter, ...] = ()
    creatures: tuple[Creature, ...] = ()
    entries: tuple[Entry, ...] = ()
    maps: tuple[Map, ...] = ()
    pictures: tuple[Picture, ...] = ()
    attachments: tuple[Attachment, ...] = ()  # Those that its encounters and creatures show.

    @property
    def things(self) -> tuple[Encounter | Map | Creature | Entry, ...]:
        return (*self.encounters, *self.maps, *self.creatures, *self.entries)


def pack(
    campaign: Campaign,
    creatures: Sequence[str] = (),
    encounters: Sequence[str] = (),
    entries: Sequence[str] = (),
    maps: Sequence[str] = (),
    *,
    party: bool = True,
) -> Parcel:
    """Of the things with those ids. Without `party`, the encounters go without their PCs.

    An owner brings its companions. A companion without its owner goes as nobody's. An
    encounter goes as not yet fought.
    """
    campaign = adopt(campaign, creatures)
    staying = set() if party else {pc.id for pc in campaign.party}
    staying |= {each.id for key in staying for each in campaign.companions.get(key, ())}
    prepared = tuple(
        replace(
            each, members=tuple(m for m in each.members if m.creature not in staying), fought=False
        )
        for each in campaign.encounters
        if each.id in encounters
    )
    ids = dict.fromkeys((*creatures, *(m.creature for each in prepared for m in each.members)))
    ids |= dict.fromkeys([each.id for key in ids for each in campaign.companions.get(key, ())])
    found = filter(None, map(campaign.creature_by_id.get, ids))
    cast = tuple(replace(c, owner="") if c.owner and c.owner not in ids else c for c in found)
    library = campaign.library
    pending = [library.by_id.get(key) for key in entries]
    pending += [entry for creature in cast for entry in referred_to(creature, library)]
    pending += [library.by_id.get(item.id) for each in prepared for item in each.reward_items]
    needed: dict[str, Entry] = {}
    for entry in pending:  # Grows as entries bring needs of their own.
        if entry and entry.id not in needed:
            needed[entry.id] = entry
            pending += referred_to(entry, library)
    map_ids = {*maps, *(each.map for each in prepared)}
    grounds = tuple(each for each in campaign.maps if each.id in map_ids)
    texts = Campaign(creatures=cast, encounters=prepared, attachments=campaign.attachments)
    shown = shown_attachments(texts)
    files = tuple(each for each in campaign.attachments if each in shown)
    used = Campaign(maps=grounds, attachments=files, pictures=campaign.pictures).shown_pictures()
    return Parcel(FORMAT, VERSION, prepared, cast, tuple(needed.values()), grounds, used, files)


def is_share_file(path: Path) -> bool:
    if path.suffix.lower() != ".json":
        return False
    try:
        signed = _SIGNATURE.search(as_utf8(read_limited(path))) is not None
    except InputError:
        signed = False
    return signed or (path.name.lower().endswith(SUFFIX) and not is_campaign_file(path))


def read_parcel(path: Path) -> Parcel:
    """Raises `InputError`, naming the file, the cause and the place."""
    try:
        return decode_parcel(read_limited(path))
    except InputError as error:
        raise InputError(f"Cannot import {path.name}. {error}") from error


def decode_parcel(data: bytes) -> Parcel:
    data = as_utf8(data)
    refuse_oversized(data)
    version = stated_version(data, FORMAT, "share file")
    parcel = decode_record(data, Parcel)
    library = Library(parcel.entries)
    whole = Campaign(creatures=parcel.creatures, encounters=parcel.encounters, library=library)
    if version == 1:
        whole = migrated(OldCampaign(**asdict(whole)))
    check_campaign(
        replace(whole, maps=parcel.maps, pictures=parcel.pictures, attachments=parcel.attachments)
    )
    parcel = replace(
        parcel,
        version=VERSION,
        encounters=whole.encounters,
        creatures=whole.creatures,
        entries=whole.library.entries,
    )
    if not parcel.things:
        raise InputError("There is nothing in it.")
    return parcel
