"""Reads and writes campaign files."""

from pathlib import Path

import msgspec

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.storage.atomic import write_atomically


def load_campaign(path: Path) -> Campaign:
    """Raises `InputError`, naming the file, the cause and the place."""
    return msgspec.json.decode(path.read_bytes(), type=Campaign)


def save_campaign(campaign: Campaign, path: Path) -> None:
    """Raises `InputError`, naming the cause, and leaves any old file as it was."""
    write_atomically(path, msgspec.json.format(msgspec.json.encode(campaign)))
