"""Menu commands. Imported at start-up, so anything heavy is imported on use."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence

from fragments_desktop.storage.campaign_file import is_campaign_file
from fragments_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from fragments_desktop.ui.exchange.actions import Exchange

_Key = QKeySequence.StandardKey


def install(workspace: Workspace) -> None:
    def exchange() -> Exchange:
        from fragments_desktop.ui.exchange.actions import Exchange

        return Exchange(workspace)

    command, files, clipboard = workspace.command, "File/exchange", "Edit/clipboard"
    command(
        "exchange.import",
        "&Import a Table or Share File…",
        lambda: exchange().choose_import(),
        menu=files,
        shortcut="Ctrl+I",
        icon="import",
    )
    command(
        "exchange.export",
        "&Export a Table…",
        lambda: exchange().export(),
        menu=files,
        icon="download",
    )
    command(
        "exchange.share",
        "S&hare with Another GM…",
        lambda: exchange().share(),
        menu=files,
        icon="share-2",
    )
    command(
        "exchange.copy",
        "&Copy",
        lambda: exchange().copy(),
        menu=clipboard,
        shortcut=_Key.Copy,
        icon="copy",
    )
    command(
        "exchange.copy_markdown",
        "Copy as &Markdown",
        lambda: exchange().copy_markdown(),
        menu=clipboard,
        shortcut="Ctrl+Shift+C",
    )
    command(
        "exchange.paste",
        "&Paste",
        lambda: exchange().paste(),
        menu=clipboard,
        shortcut=_Key.Paste,
        icon="clipboard-paste",
    )

    def take_file(path: Path) -> bool:
        return not is_campaign_file(path) and exchange().take_file(path)

    workspace.file_handlers.append(take_file)
