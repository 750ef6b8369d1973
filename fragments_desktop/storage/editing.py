"""Creates and changes campaign files from outside the window."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.storage.backups import Reason, shelf_for
from fragments_desktop.storage.claim import Claim
from fragments_desktop.storage.folders import data_folder


def create_file(path: Path, campaign: Campaign) -> None:
    """Raises `InputError` if anything has that name already."""
    if os.path.lexists(path):
        raise InputError(f"“{path}” already exists. Choose another name.")
    with Claim(path) as claim:
        claim.save(campaign)


def edit_file(path: Path, change: Callable[[Campaign], Campaign]) -> None:
    """Raises `InputError` if a window has the campaign open, or if `change` does."""
    with Claim(path) as claim:
        before, data = claim.read()
        if (after := change(before)) != before:
            claim.save(after)
            # The command line has no undo. Yet a script with no home folder must still work.
            with suppress(InputError):
                shelf_for(data_folder(), path).add(data, Reason.IMPORT)
