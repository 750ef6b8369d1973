"""The kinds of page, and what a game night needs of them. Imports no Qt."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct

from fragments_desktop.campaign.handouts import has_secrets
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.night import Night, Purpose
from fragments_desktop.campaign.nights import still_to_play, subject_of
from fragments_desktop.campaign.note import Note
from fragments_desktop.campaign.printed import changed_sheets


class Kind(StrEnum):
    """In the order that they print: the players' pages, then the GM's."""

    SHEET = "Character sheet"
    BLANK = "Blank character sheet"
    RULES_CARD = "Rules card"
    HANDOUT = "Handout"
    OVERVIEW = "Party overview"
    NOTE = "Note"
    ENCOUNTER = "Encounter sheet"
    MAP = "Map"
    TOKENS = "Token sheet"
    STAT_BLOCK = "Stat block"


FOR_THE_GM = (Kind.OVERVIEW, Kind.NOTE, Kind.ENCOUNTER, Kind.STAT_BLOCK)


class Item(Struct, frozen=True):
    kind: Kind
    subject: str = ""  # The id of a creature, a note, an encounter or a map.


def pack(campaign: Campaign, encounter_ids: Iterable[str]) -> list[Item]:
    """All that a game night needs, less the character sheets that players already hold."""
    return [
        *(Item(Kind.SHEET, creature.id) for creature in changed_sheets(campaign)),
        Item(Kind.RULES_CARD),
        *[Item(Kind.OVERVIEW)] * bool(campaign.party),
        *(Item(Kind.ENCOUNTER, each) for each in encounter_ids),
    ]


def night_pack(campaign: Campaign, night: Night | None) -> list[Item]:
    """Less the encounters that have been fought. With no night, it has all the others."""
    if night is None:
        return pack(campaign, (each.id for each in campaign.encounters if not each.fought))
    items = pack(campaign, ())
    for part in still_to_play(campaign, night.parts):
        subject = subject_of(campaign, part)
        if isinstance(subject, Note):
            handed = part.purpose is Purpose.HANDOUT
            items += [Item(Kind.HANDOUT, subject.id)] * handed
            items += [Item(Kind.NOTE, subject.id)] * (not handed or has_secrets(campaign, subject))
        elif subject:
            items.append(Item(Kind.ENCOUNTER, subject.id))
    return items
