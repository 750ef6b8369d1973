"""Copies of a campaign for backups and recovery, cheap enough to make while the GM works."""

import time
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import asdict

from fragments_desktop.campaign.fight import Fight
from fragments_desktop.campaign.map import Map
from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.picture import Picture
from fragments_desktop.storage.campaign_file import VERSION, CampaignFile, decode_campaign, wrapped

_SLICE = 100


def encode_snapshot(campaign: Campaign, campaign_id: str) -> bytes:
    """An unindented campaign file, for a second thread to make. It only names its pictures."""
    named = tuple(Picture(picture.id) for picture in campaign.shown_pictures())
    fields = {
        key: _sliced(value) for key, value in (asdict(campaign) | {"pictures": named}).items()
    }
    fields["library"] = {key: _sliced(value) for key, value in asdict(campaign.library).items()}
    return msgspec.json.encode(asdict(wrapped(campaign, campaign_id)) | {"campaign": fields})


def decode_snapshot(data: bytes) -> Campaign:
    """A campaign that could not be saved, even one too large for a file, must still come back."""
    with suppress(ValueError, RecursionError):
        if (file := msgspec.json.decode(data, type=CampaignFile)).version == VERSION:
            return file.campaign
    return decode_campaign(data, whole=False)


def _sliced(value: Any) -> Any:
    """msgspec holds the interpreter while it encodes, so it gets a slice of a list at a time."""
    if not isinstance(value, tuple):
        return value
    slices = []
    step = 1 if value and isinstance(value[0], Map | Fight) else _SLICE  # These can be large.
    for start in range(0, len(value), step):
        slices.append(msgspec.Raw(msgspec.json.encode(value[start : start + step])[1:-1]))
        time.sleep(0)
    return slices
