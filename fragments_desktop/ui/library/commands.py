"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from functools import partial

from fragments_desktop.rules.entries import ENTRY_KINDS, Entry
from fragments_desktop.ui.document import HOUSE_RULES, Place
from fragments_desktop.ui.drafts import ENTRY_DIALOG
from fragments_desktop.ui.workspace import Workspace

RULES = "rules"


def install(workspace: Workspace) -> None:
    command = workspace.command
    kinds = workspace.submenu("Campaign/settings", "New Li&brary Entry")
    for kind in ENTRY_KINDS:
        name = f"library.new_{kind.noun.lower().replace(' ', '_')}"
        kinds.addAction(command(name, f"New {kind.noun}…", partial(_new_entry, workspace, kind)))
    command(
        "library.restore",
        "Restore Starter Entries…",
        partial(_restore, workspace),
        menu="Campaign/settings",
    )
    command(
        "library.house_rules",
        "&House Rules",
        partial(workspace.go, Place("library", HOUSE_RULES)),
        menu="Campaign/settings",
    )
    command(
        "library.rules",
        "&Rules",
        partial(workspace.go, Place("library", RULES)),
        menu="Help/help",
        shortcut="F1",
    )
    workspace.drafts.openers[ENTRY_DIALOG] = partial(_reopen_entry, workspace)
    workspace.screen_keys["In the Library"] = [
        ("Give the selected entries to a creature", "Enter"),
        ("Duplicate the entry", "Ctrl+D"),
        ("Delete the selected entries", "Del"),
    ]


def _new_entry(workspace: Workspace, kind: type[Entry]) -> None:
    from fragments_desktop.ui.library.entry_actions import create_in_dialog

    create_in_dialog(workspace, kind)


def _reopen_entry(workspace: Workspace, draft: str) -> None:
    from fragments_desktop.ui.editors.entry_dialog import reopen_entry_dialog

    reopen_entry_dialog(workspace, draft)


def _restore(workspace: Workspace) -> None:
    from fragments_desktop.ui.library.entry_actions import choose_starters

    choose_starters(workspace)
