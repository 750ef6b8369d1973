"""Steps that the tests of opening, saving and recovering share."""

import shutil

from msgspec.structs import replace

from fragments_desktop.storage.recovery import orphans
from fragments_desktop.ui.files.commands import start


def started(launch, path=None):
    """A window as the app starts it."""
    gm = launch()
    start(gm.workspace, path)
    gm.settle()
    return gm


def rename(gm, name):
    gm.workspace.edit("Rename campaign", lambda campaign: replace(campaign, name=name), merge="n")


def left_by_a_power_cut(gm, left):
    """Copies the files as they are now, without their locks. Gives the campaigns to recover."""
    shutil.rmtree(left, ignore_errors=True)
    try:
        shutil.copytree(gm.workspace.data_folder, left, ignore=shutil.ignore_patterns(".*"))
    except (shutil.Error, FileNotFoundError):  # In the middle of a write, or before the first.
        return []
    return [orphan.load() for orphan in orphans(left)]


def crash(gm):
    """The window goes, and nobody is asked about saving."""
    gm.workspace.close_guards.clear()
    gm.window.close()
