"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit, QWidget

from fragments_desktop.storage.campaign_file import is_campaign_file
from fragments_desktop.ui.workspace import Shortcut, Workspace

if TYPE_CHECKING:
    from fragments_desktop.ui.exchange.actions import Exchange

Run = Callable[["Exchange"], None]
_Key = QKeySequence.StandardKey


def install(workspace: Workspace) -> None:
    def exchange() -> Exchange:
        from fragments_desktop.ui.exchange.actions import Exchange

        return Exchange(workspace)

    def add(menu: str, name: str, text: str, run: Run, icon: str, *keys: Shortcut) -> None:
        workspace.command(
            f"exchange.{name}", text, lambda: run(exchange()), menu=menu, shortcut=keys, icon=icon
        )

    file, edit = partial(add, "File/exchange"), partial(add, "Edit/clipboard")
    file("import", "&Import a File…", lambda x: x.choose(), "import", "Ctrl+I")
    file("import_notes", "Import a Fol&der of Notes…", lambda x: x.choose_notes(), "")
    file("export", "&Export a Table…", lambda x: x.export(), "download")
    file("export_notes", "Export No&tes…", lambda x: x.export_notes(), "")
    file("share", "S&hare with Another GM…", lambda x: x.share(), "share-2")
    edit("copy", "&Copy", lambda x: x.copy(), "copy", _Key.Copy)
    edit("copy_markdown", "Copy as &Markdown", lambda x: x.copy_markdown(), "", "Ctrl+Shift+C")
    edit("paste", "&Paste", lambda x: x.paste(), "clipboard-paste", _Key.Paste)
    workspace.field_keys.claim(workspace.actions["exchange.paste"], _table_for_one_line)

    def take_file(path: Path) -> bool:
        return not is_campaign_file(path) and exchange().take_file(path)

    workspace.file_handlers.append(take_file)


def _table_for_one_line(field: QWidget) -> bool:
    """Rows and columns are never meant for a search or a number, where the focus mostly is."""
    if not isinstance(field, QLineEdit | QAbstractSpinBox):
        return False
    text = QApplication.clipboard().text().strip()
    return "\t" in text and "\n" in text
