"""Changes a campaign file from outside the window."""

from collections.abc import Callable
from pathlib import Path

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.storage.campaign_file import load_campaign, save_campaign


def edit_file(path: Path, change: Callable[[Campaign], Campaign]) -> None:
    """Raises `InputError` if a window has the campaign open, or if `change` does."""
    save_campaign(change(load_campaign(path)), path)
