"""Menu commands. Imported at start-up, so the dialog is imported on use."""

from functools import partial

from fragments_desktop.ui.workspace import Workspace


def install(workspace: Workspace) -> None:
    workspace.command(
        "party.loot",
        "Loot and &Stash…",
        partial(_open, workspace),
        menu="Campaign/party",
        shortcut="Ctrl+Shift+L",
    )
    workspace.screen_keys["In the loot dialog"] = [
        ("Give the selection to someone", "Enter"),
        ("Give it to the stash, or to the sheet with that number", "0, 1 to 9"),
        ("Go to the next or the previous list", "Right, Left"),
    ]


def _open(workspace: Workspace) -> None:
    from fragments_desktop.ui.loot.dialog import LootDialog
    from fragments_desktop.ui.loot.ledger import LiveLedger

    LootDialog(workspace.window, LiveLedger(workspace)).open()
