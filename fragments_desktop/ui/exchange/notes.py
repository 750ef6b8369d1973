"""Notes in from Markdown files, and out to them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fragments_desktop.campaign.note import Note
from fragments_desktop.common.errors import InputError
from fragments_desktop.exchange.notes.merging import merged, titles, with_copies
from fragments_desktop.exchange.notes.reading import Vault, read_vault
from fragments_desktop.exchange.notes.writing import export_notes
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.widgets.dialogs import ask, choose_folder
from fragments_desktop.ui.widgets.folder import last_folder, remember_folder
from fragments_desktop.ui.workspace import Workspace

_MOST_REMARKS = 8


def choose_vault(workspace: Workspace) -> None:
    then = partial(import_notes, workspace)
    choose_folder(workspace.window, "Import a folder of notes", then, last_folder(workspace))


def import_notes(workspace: Workspace, path: Path) -> None:
    try:
        vault = read_vault(path)
        workspace.need_campaign()
        trial = merged(workspace.campaign, vault)
    except InputError as error:
        ask(workspace.window, "Could not import the notes", str(error))
        return
    remember_folder(workspace, path)

    def take(**how: bool) -> None:
        workspace.attempt(partial(_take, workspace, vault, path.name, **how))

    if trial.doubtful:
        text = (
            f"The files would replace what this campaign has in {titles(trial.doubtful)}, "
            "which may have come from other files. Another adventure gets a folder of its own."
        )
        choices: dict[str, Callable[[], None]] = {
            "Another adventure": partial(take, apart=True),
            "The same one": partial(_settle, workspace, trial.overwritten, take),
        }
        ask(workspace.window, "Is this the same adventure?", text, choices, "Cancel")
    else:
        _settle(workspace, trial.overwritten, take)


def _settle(workspace: Workspace, clashing: list[Note], take: Callable[..., None]) -> None:
    if not clashing:
        take()
        return
    text = (
        f"The files would replace what this campaign has in {titles(clashing)}. "
        "If you keep both, the text that is here now goes to a note ending in “(mine)”."
    )
    choices: dict[str, Callable[[], None]] = {
        "Keep both": partial(take, copies=True),
        "Keep mine": partial(take, keep_mine=True),
        "Use the files": take,
    }
    ask(workspace.window, "Which text do you want?", text, choices, "Cancel")


def _take(
    workspace: Workspace, vault: Vault, name: str, *, copies: bool = False, **how: bool
) -> None:
    result = merged(workspace.campaign, vault, **how)
    first = (*result.added, *result.updated, *result.kept, *result.unchanged)[0]
    place = Place("notes", first.id)
    if not workspace.edit(
        f"Import {name}", lambda _: with_copies(result) if copies else result.campaign, place
    ):
        return
    workspace.go(place)
    if not (remarks := vault.remarks):
        workspace.notify(result.summary)
        return
    more = len(remarks) - _MOST_REMARKS
    lines = [*remarks[:_MOST_REMARKS], *[f"There are {more:,} more."] * (more > 0)]
    details = partial(ask, workspace.window, "What was left out", "\n".join(lines))
    workspace.notify(f"{result.summary} Some files were left out.", "Show", details)


def choose_destination(workspace: Workspace) -> None:
    def write(folder: Path) -> None:
        try:
            workspace.notify(export_notes(workspace.campaign, folder))
        except InputError as error:
            workspace.refuse(str(error))
        else:
            remember_folder(workspace, folder)

    if not workspace.campaign.notes:
        raise InputError("This campaign has no notes yet.")
    choose_folder(workspace.window, "Export notes to a folder", write, last_folder(workspace))
