"""Creates and changes campaign files from outside the window."""

import os
from collections.abc import Callable
from pathlib import Path

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import new_id
from fragments_desktop.storage.backups import Reason, shelf_for
from fragments_desktop.storage.claim import Claim
from fragments_desktop.storage.folders import data_folder


def create_file(path: Path, campaign: Campaign) -> None:
    """Raises `InputError` if anything has that name already."""
    if os.path.lexists(path):
        raise InputError(f"“{path}” already exists. Choose another name.")
    with Claim(path) as claim:
        claim.save(campaign, new_id())


def edit_file(path: Path, change: Callable[[Campaign], Campaign]) -> None:
    """Raises `InputError` if a window has the campaign, if `change` does, or without a backup."""
    with Claim(path) as claim:
        before, data = claim.read()
        if (after := change(before)) != before:
            shelf = shelf_for(data_folder(), path, data)
            try:
                shelf.add(data, Reason.IMPORT, path, before)
            except InputError as error:  # The command line has no undo.
                raise InputError(
                    f"“{path.name}” was not changed, as it cannot be backed up first. {error}"
                ) from error
            claim.save(after, shelf.campaign_id)
