"""The File menu, and what the window shows first."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.record import checked
from fragments_desktop.storage.campaign_file import is_campaign_file
from fragments_desktop.ui.document import Place
from fragments_desktop.ui.files.session import Session, session_of
from fragments_desktop.ui.widgets.basics import label, no_mnemonic
from fragments_desktop.ui.widgets.dialogs import ask_text
from fragments_desktop.ui.widgets.fields import LineField
from fragments_desktop.ui.workspace import Workspace

_Key = QKeySequence.StandardKey


def install(workspace: Workspace) -> None:
    session = Session(workspace)
    always = partial(workspace.command, menu="File/open", needs_campaign=False)
    always("file.new", "&New Campaign", session.new, shortcut=_Key.New, icon="file-plus")
    always("file.open", "&Open…", session.choose, shortcut=_Key.Open, icon="folder-open")
    recent = workspace.submenu("File/open", "Open &Recent")
    recent.aboutToShow.connect(lambda: _list_recent(recent, session))
    always("file.sample", "Open the Sa&mple Campaign", session.sample)

    command = partial(workspace.command, menu="File/save")
    command("file.save", "&Save", session.saver.save, shortcut=_Key.Save, icon="save")
    command(
        "file.save_as", "Save &As…", session.saver.save_as, shortcut=(_Key.SaveAs, "Ctrl+Shift+S")
    )
    command(
        "file.backups",
        "Restore from a &Backup…",
        session.browse_backups,
        icon="history",
        needs_campaign=False,
    )
    command("file.close", "&Close Campaign", session.close)
    command(
        "file.rename", "Rename &Campaign…", partial(_rename, workspace), menu="Campaign/settings"
    )


def start(workspace: Workspace, path: Path | None) -> None:
    """Decides what the window shows first. Called just before it is shown."""
    session = session_of(workspace)
    if path is None:
        session.resume()
    elif is_campaign_file(path):
        session.open(path)
    else:  # Perhaps a table or a share file, whose dialog needs the window to be there.
        QTimer.singleShot(0, session, partial(workspace.open_file, path))
    if not workspace.document.is_open:
        workspace.go(Place("start"))


def _list_recent(menu: QMenu, session: Session) -> None:
    menu.clear()
    visits = session.recent.visits()
    for number, visit in enumerate(visits, start=1):
        text = f"&{number}  {no_mnemonic(visit.path.name)}  –  {no_mnemonic(visit.folder)}"
        menu.addAction(text, partial(session.open, visit.path))
    menu.addSeparator()
    menu.addAction("&Clear the List", session.recent.clear).setEnabled(bool(visits))


def _rename(workspace: Workspace) -> None:
    def rename(name: str) -> None:
        if not name:
            raise InputError("The campaign needs a name.")
        checked(Campaign(name=name), "The campaign")
        workspace.edit("Rename campaign", lambda campaign: replace(campaign, name=name))

    field, old = LineField("Campaign name"), workspace.campaign.name
    advice = label("Its file keeps its name. Save As gives it another.", "muted")
    ask_text(workspace.window, "Rename Campaign", "Rename", field, advice, text=old, then=rename)
