"""Steps that the tests of opening, saving and recovering share."""

from msgspec.structs import replace

from fragments_desktop.ui.files.commands import start


def started(launch, path=None):
    """A window as the app starts it."""
    gm = launch()
    start(gm.workspace, path)
    gm.settle()
    return gm


def rename(gm, name):
    gm.workspace.edit("Rename campaign", lambda campaign: replace(campaign, name=name), merge="n")


def crash(gm):
    """The window goes, and nobody is asked about saving."""
    gm.workspace.close_guards.clear()
    gm.window.close()
