"""What goes out to another GM or another program: a share file, or the clipboard."""

from pathlib import Path

from PySide6.QtCore import QMimeData, QStringListModel
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPlainTextEdit, QTextEdit, QWidget

from fragments_desktop.campaign.model import Campaign
from fragments_desktop.campaign.starter import lookup
from fragments_desktop.common.errors import InputError
from fragments_desktop.common.words import listed
from fragments_desktop.exchange.sharing.markdown import stat_block_markdown
from fragments_desktop.exchange.sharing.parcel import (
    SUFFIX,
    Parcel,
    pack,
)
from fragments_desktop.exchange.tables.export import table_text
from fragments_desktop.exchange.tables.kinds import CREATURES
from fragments_desktop.rules.library import Library
from fragments_desktop.rules.terms import Role
from fragments_desktop.storage.atomic import write_atomically
from fragments_desktop.storage.file_names import legal_file_name
from fragments_desktop.storage.json_records import encode_record
from fragments_desktop.ui.widgets.dialogs import ask
from fragments_desktop.ui.widgets.folder import export_file
from fragments_desktop.ui.workspace import Workspace

PARCEL = "application/x-fragments-share"


def share(workspace: Workspace) -> None:
    parcel = _selected(workspace, "share")
    if parcel.encounters and any(each.role is Role.PC for each in parcel.creatures):
        ask(
            workspace.window,
            "Send your PCs too?",
            "Without them, the other GM's own party takes their place in the encounter.",
            {
                "Without the PCs": lambda: _save(
                    workspace, _selected(workspace, "share", party=False)
                ),
                "With the PCs": lambda: _save(workspace, parcel),
            },
            "Cancel",
        )
    else:
        _save(workspace, parcel)


def _save(workspace: Workspace, parcel: Parcel) -> None:
    names = _names(workspace, parcel)
    stem = names[0] + f" and {len(names) - 1} more" * (len(names) > 1)

    def write(path: Path) -> str:
        write_atomically(path, encode_record(parcel))
        return f"Saved {path.name}. The other GM drops it on their window."

    name = legal_file_name(stem, SUFFIX)
    export_file(workspace, "Share", "Share files (*.json)", name, write)


def copy(workspace: Workspace) -> None:
    if text := _selected_text(QApplication.focusWidget()):
        QApplication.clipboard().setText(text)
        return
    parcel = _selected(workspace, "copy")
    names = _names(workspace, parcel)
    data = _lasting_mime_data()
    data.setData(PARCEL, encode_record(parcel))
    # For other programs: a spreadsheet takes the creatures as rows.
    if parcel.creatures and not parcel.encounters:
        rules, library = workspace.campaign.rules, Library(parcel.entries)
        alone = Campaign(rules=rules, library=library, creatures=parcel.creatures)
        data.setText(table_text(alone, CREATURES, parcel.creatures, "\t"))
    else:
        data.setText("\n".join(names))
    QApplication.clipboard().setMimeData(data)
    workspace.notify(f"Copied {listed(names, most=3)}. Paste into any campaign.")


def copy_markdown(workspace: Workspace) -> None:
    selection = workspace.selection()
    ids = selection.creatures or [
        creature.id
        for creature in pack(workspace.campaign, (), selection.encounters, party=False).creatures
    ]
    blocks = [stats for key in ids if (stats := lookup(workspace.campaign, key))]
    if not blocks:
        raise InputError("Select a creature to copy its stat block.")
    QApplication.clipboard().setText("\n".join(map(stat_block_markdown, blocks)))
    names = listed([stats.creature.name for stats in blocks], most=3)
    workspace.notify(f"Copied {names} as Markdown, without GM notes.")


def _selected(workspace: Workspace, verb: str, *, party: bool = True) -> Parcel:
    chosen = workspace.selection()
    # An encounter's own creatures come along anyway.
    creatures = () if chosen.encounters else chosen.creatures
    campaign = workspace.campaign
    parcel = pack(campaign, creatures, chosen.encounters, chosen.entries, chosen.maps, party=party)
    if not parcel.things:
        raise InputError(f"Select creatures, encounters, maps or Library entries to {verb}.")
    return parcel


def _names(workspace: Workspace, parcel: Parcel) -> list[str]:
    """Of what was selected, and not of what only comes along."""
    entries = parcel.entries[: len(workspace.selection().entries) or None]
    return [each.name for each in parcel.encounters or parcel.maps or parcel.creatures or entries]


def _lasting_mime_data() -> QMimeData:
    """Made by Qt: the clipboard may outlive Python, and deleting one of Python's then crashes."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


def _selected_text(widget: QWidget | None) -> str:
    """Read-only text leaves its Copy key to the window, and so does any field for the menu."""
    if isinstance(widget, QLineEdit | QLabel):
        return widget.selectedText()
    if isinstance(widget, QPlainTextEdit | QTextEdit):
        return widget.textCursor().selection().toPlainText()
    return ""
