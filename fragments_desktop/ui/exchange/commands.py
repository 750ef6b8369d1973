"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from fragments_desktop.storage.campaign_file import is_campaign_file
from fragments_desktop.ui.workspace import Shortcut, Workspace

_Key = QKeySequence.StandardKey


def install(workspace: Workspace) -> None:
    def add(menu: str, name: str, text: str, icon: str = "", *keys: Shortcut) -> QAction:
        run = partial(_run, workspace, name)
        return workspace.command(f"exchange.{name}", text, run, menu=menu, shortcut=keys, icon=icon)

    file, edit = partial(add, ""), partial(add, "Edit/clipboard")
    files = workspace.submenu("File/exchange", "&Import and Export")
    files.addAction(file("import", "&Import a File…", "import", "Ctrl+I"))
    files.addAction(file("import_notes", "Import a Fol&der of Notes…"))
    files.addSeparator()
    files.addAction(file("export", "&Export a Table…", "download"))
    files.addAction(file("export_notes", "Export No&tes…"))
    files.addAction(file("share", "S&hare with Another GM…", "share-2"))
    edit("copy", "&Copy", "copy", _Key.Copy)
    edit("copy_markdown", "Copy as &Markdown", "", "Ctrl+Shift+C")
    edit("paste", "&Paste", "clipboard-paste", _Key.Paste)
    workspace.field_keys.claim(workspace.actions["exchange.paste"], _table_for_one_line)

    workspace.file_handlers.append(partial(_take_file, workspace))


def _run(workspace: Workspace, name: str) -> None:
    from fragments_desktop.ui.exchange import export_dialog, incoming, notes, outgoing

    handlers: dict[str, Callable[[Workspace], object]] = {
        "import": incoming.choose,
        "import_notes": notes.choose_vault,
        "paste": incoming.paste,
        "export": lambda _: export_dialog.ExportDialog(workspace).open(),
        "export_notes": notes.choose_destination,
        "share": outgoing.share,
        "copy": outgoing.copy,
        "copy_markdown": outgoing.copy_markdown,
    }
    handlers[name](workspace)


def _take_file(workspace: Workspace, path: Path) -> bool:
    if is_campaign_file(path):
        return False
    from fragments_desktop.ui.exchange.incoming import take_file

    return take_file(workspace, path)


def _table_for_one_line(field: QWidget) -> bool:
    """Rows and columns are never meant for a search or a number, where the focus mostly is."""
    if not isinstance(field, QLineEdit | QAbstractSpinBox):
        return False
    text = QApplication.clipboard().text().strip()
    return "\t" in text and "\n" in text
